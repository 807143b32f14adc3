#include "hub/mock.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct mock mock;

static const char config[] =
    "{\"model_type\":\"gpt2\",\"architectures\":[\"GPT2LMHeadModel\"],\"n_embd\":8,\"n_head\":2,"
    "\"n_layer\":1,\"n_positions\":8,\"vocab_size\":16}";

/* The linker sends the command's calls here. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __wrap_nanosleep(const struct timespec *duration, struct timespec *left);
void *__wrap_dlopen(const char *name, int flags);
void *__real_dlopen(const char *name, int flags);

int __wrap_nanosleep(const struct timespec *duration, struct timespec *left) {
    (void)duration;
    (void)left;
    return usleep(1000);
}

void *__wrap_dlopen(const char *name, int flags) {
    return mock.lacks_libcurl ? NULL : __real_dlopen(name, flags);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* The first free entry, if there is no such file. */
static struct mock_file *find_file(const char *name) {
    struct mock_file *file = mock.files;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    return file;
}

void mock_put(const char *name, const char *text) {
    *find_file(name) = (struct mock_file){name, text, text ? strlen(text) : 0, "made-up"};
}

void mock_put_weights(const char *name, const char *etag) {
    *find_file(name) = (struct mock_file){name, mock.weights, WEIGHTS_SIZE, etag};
}

void mock_misbehave(const char *path, void (*odd)(const struct request *request, int turn)) {
    mock.odd_path = path;
    mock.odd = odd;
    mock.turns = 0;
    mock.answers_head = false;
}

static bool is_head(const struct request *request) {
    return strcmp(request->method, "HEAD") == 0;
}

static void send_file(const struct request *request, const struct mock_file *file,
                      const char *commit) {
    char headers[512] = "";
    int length = 0;
    bool describes = mock.describes_on_get || is_head(request);
    if (commit && describes) {
        length += snprintf(headers, 128, "X-Repo-Commit: %s\r\n", commit);
    }
    if (file->etag && describes) {
        length += snprintf(headers + length, 128, "etag: \"%s\"\r\n", file->etag);
    }
    size_t offset = (size_t)request->offset;
    if (offset > 0) {
        snprintf(headers + length, 128, "Content-Range: bytes %zu-%zu/%zu\r\n", offset,
                 file->size - 1, file->size);
    }
    reply_head(request, offset > 0 ? 206 : 200, "%sContent-Length: %zu\r\n", headers,
               file->size - offset);
    reply_body(request, file->bytes + offset, file->size - offset);
}

void mock_answer(const struct request *request) {
    char revision[64] = "";
    char name[128] = "";
    const char *rest = strstr(request->path, "/acme/tiny/resolve/");
    sscanf(rest ? rest : "", "/acme/tiny/resolve/%63[^/]/%127s", revision, name);
    bool is_branch = strcmp(revision, "main") == 0 || strcmp(revision, "refs%2Fpr%2F1") == 0;
    bool is_commit = strcmp(revision, COMMIT) == 0 || strcmp(revision, NEXT_COMMIT) == 0;
    const struct mock_file *file = find_file(name);
    if (file->bytes && (is_branch || (is_commit && mock.serves_commits))) {
        send_file(request, file, is_branch ? mock.head : revision);
    } else {
        reply_head(request, 404, "Content-Length: 4\r\n");
        reply_body(request, "none", 4);
    }
}

static void answer_as_hub(const struct request *request) {
    if (is_head(request) && !mock.answers_head) {
        reply_head(request, 501, "Content-Length: 0\r\n");
    } else if (!is_head(request) && mock.odd && strstr(request->path, mock.odd_path)) {
        mock.odd(request, mock.turns++);
    } else {
        mock_answer(request);
    }
}

static void answer_as_storage(const struct request *request) {
    static const char other_hash[] =
        "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
    if (strcmp(request->path, "/onward") == 0) {
        reply_head(request, 302, "Location: /weights\r\n");
    } else {
        send_file(request, &(struct mock_file){"", mock.weights, WEIGHTS_SIZE, other_hash}, NULL);
    }
}

static void keep_warning(const char *message, void *user) {
    (void)user;
    snprintf(mock.warning, sizeof mock.warning, "%s", message);
}

static void make_weights(void) {
    static const char header[] =
        "{\"w\":{\"dtype\":\"U8\",\"shape\":[4000],\"data_offsets\":[0,4000]}}";
    mock.weights[0] = 88;
    snprintf(mock.weights + 8, 89, "%-88s", header);
    for (int i = 0; i < 4000; i++) {
        mock.weights[96 + i] = (char)(i % 251);
    }
}

int mock_set_up(void **state) {
    if (scratch_enter(state) != 0 || context_setup(state) != 0) {
        return -1;
    }
    hst_set_warning_callback(*state, keep_warning, NULL, NULL);
    mock = (struct mock){
        .head = COMMIT, .serves_commits = true, .describes_on_get = true, .answers_head = true};
    make_weights();
    mock.files[0] = (struct mock_file){"config.json", config, strlen(config), CONFIG_HASH};
    mock_put("tokenizer.json", "{\"model\":{}}");
    mock_put("chat_template.jinja", TEMPLATE);
    mock_put_weights("model.safetensors", WEIGHTS_HASH);
    server_start(&mock.hub, answer_as_hub);
    server_start(&mock.storage, answer_as_storage);
    server_start(&mock.down, NULL);

    /* No proxy, token or cache of the user's is within reach. */
    clearenv();
    setenv("HOME", "user", 1);
    setenv("HF_HOME", "home", 1);
    return setenv("HF_ENDPOINT", mock.hub.url, 1);
}

int mock_tear_down(void **state) {
    server_stop(&mock.hub);
    server_stop(&mock.storage);
    server_stop(&mock.down);
    return context_teardown(state) | scratch_leave(state);
}

void resolve(hst_ctx *c, const char *name, enum hub_need need) {
    int kept = dup(STDERR_FILENO);
    int file = open("stderr", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    dup2(file, STDERR_FILENO);
    close(file);
    mock.warning[0] = '\0';
    hub_resolve(c, name, need, mock.folder);
    dup2(kept, STDERR_FILENO);
    close(kept);
}

void expect_model(hst_ctx *c) {
    resolve(c, "acme/tiny", HUB_MODEL);
    expect_ok(c);
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/model.safetensors", mock.folder);
    struct contents weights = file_read(path);
    assert_int_equal(weights.size, WEIGHTS_SIZE);
    assert_memory_equal(weights.data, mock.weights, WEIGHTS_SIZE);
    free(weights.data);
}

void expect_no_model(hst_ctx *c, hst_status status, const char *fragment) {
    resolve(c, "acme/tiny", HUB_MODEL);
    expect_error(c, status, fragment);
    assert_string_equal(mock.folder, "");
    assert_false(exists(SNAPSHOT "/model.safetensors"));
    assert_false(exists(CACHE "/blobs/" WEIGHTS_HASH));
}

bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}
