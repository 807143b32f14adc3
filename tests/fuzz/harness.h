/* A harness hands one input to a reader, and aborts if the reader breaks a promise. libFuzzer and
 * test_replay both run these, in a scratch folder.
 *
 * An input that stands for several files has parts, each after a line "\n--- NAME\n". What comes
 * before the first such line is the part "". A harness adds lengths and checksums itself, so that a
 * mutation gets past them. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "base/error.h"
#include "base/text.h"

#include <halfstep/halfstep.h>

#include <jansson.h>

#define PART_MARK "\n--- "
#define PART(name) PART_MARK name "\n"

struct input {
    const char *bytes; /* NULL for a part that is absent */
    size_t size;
};

#define LITERAL(text) ((struct input){text, sizeof(text) - 1})

struct harness {
    const char *name;
    /* Calls add_seed(), and makes any files that `read` counts on. */
    void (*prepare)(hst_ctx *c);
    /* Leaves an error on the context if the input is refused. */
    void (*read)(hst_ctx *c, struct input input);
};

extern const struct harness safetensors_harness, npy_harness, idx_harness, picture_harness,
    json_harness, schema_harness, policy_harness, tokenizer_harness, text_harness, model_harness,
    checkpoint_harness;

/* It ends with NULL. */
extern const struct harness *const harnesses[];

/* Prepares the working folder, with the seeds in seeds/. */
void harness_prepare(const struct harness *harness);

/* Says how the reader answered. Whatever the input, nothing may leak, and memory must suffice. */
struct error harness_run(const struct harness *harness, struct input input);

#define require(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
_Noreturn void broken(const char *promise, const char *file, int line);

/* A seed is an input that the reader accepts. In the second form ` stands for ". */
void add_seed(struct input seed);
void add_quoted_seed(const char *format, ...) PRINTF_LIKE(1, 2);

/* The first part with this name. */
struct input part_named(struct input input, const char *name);

/* The part that holds byte `offset`. */
struct input part_at(struct input input, size_t offset);

/* To be given to json_decref(); NULL if the input is not JSON. */
json_t *json_of(struct input input);

/* A terminated copy, to be given to free(). */
char *text_of(struct input input);

/* Writes the file, or removes it for a part that is absent. */
void put_file(const char *path, struct input input);

/* A callback for hst_safetensors_write_to(), whose user data is a `struct text`. */
void collect_bytes(hst_ctx *c, const void *bytes, int64_t count, void *text);

#endif
