/* A hub on loopback that holds the model "acme/tiny", and can be made to misbehave. */
#ifndef HUB_MOCK_H
#define HUB_MOCK_H

#include "support/check.h"
#include "support/files.h"
#include "support/programs.h"
#include "support/server.h"

#include "hub.h"

#define COMMIT "1111111111111111111111111111111111111111"
#define NEXT_COMMIT "2222222222222222222222222222222222222222"
#define CACHE "home/hub/models--acme--tiny"
#define SNAPSHOT CACHE "/snapshots/" COMMIT
#define TEMPLATE "{{ messages }}"

/* From `git hash-object`, `sha256sum` and `sha1sum`. */
#define CONFIG_HASH "203e148d898f75fc413bb9b1bbf281ae61f535a5"
#define WEIGHTS_HASH "4c217343ad452154816a81355252255bedf48a794c891e199caf31a2e9e50101"
#define WEIGHTS_SHA1 "8deeafd9bbee68922b4d7b42a80b85fec20d1bad"

enum {
    WEIGHTS_SIZE = 4096
};

struct mock_file {
    const char *name;
    const char *bytes;
    size_t size;
    const char *etag; /* may be NULL */
};

/* Before each test, this is a well-behaved hub with a config, a tokenizer, a template and weights.
 */
extern struct mock {
    struct server hub;
    struct server storage; /* another origin, which has the weights at every path */
    struct server down;
    struct mock_file files[12];
    char weights[WEIGHTS_SIZE];
    const char *_Atomic head; /* what the hub says `main` is; NULL for a mirror that says nothing */
    bool serves_commits;
    bool describes_on_get; /* with an ETag and a commit, and not only in answer to HEAD */
    bool answers_head;
    bool lacks_libcurl;

    /* Answers each GET whose path holds `odd_path`. `turn` counts them from 0. */
    const char *odd_path;
    void (*odd)(const struct request *request, int turn);
    atomic_int turns;

    char folder[PATH_MAX];
    char warning[1024];
} mock;

int mock_set_up(void **state);
int mock_tear_down(void **state);

#define mock_test(test) cmocka_unit_test_setup_teardown(test, mock_set_up, mock_tear_down)

/* Adds or replaces a file; NULL removes it. */
void mock_put(const char *name, const char *text);
void mock_put_weights(const char *name, const char *etag);

/* This also turns HEAD off. */
void mock_misbehave(const char *path, void (*odd)(const struct request *request, int turn));

/* The well-behaved answer. */
void mock_answer(const struct request *request);

/* Fills mock.folder and mock.warning, and the file "stderr". */
void resolve(hst_ctx *c, const char *name, enum hub_need need);

/* Resolves the model, and checks that it ends up with the right weights. */
void expect_model(hst_ctx *c);

/* Resolves the model, and checks that this fails and leaves no weights that would pass. */
void expect_no_model(hst_ctx *c, hst_status status, const char *fragment);

bool exists(const char *path);

#endif
