#include "fuzz/harness.h"

#include "core/context.h"
#include "support/check.h"
#include "support/files.h"
#include "support/tokenizers.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_TENSOR_BYTES = 64 << 20
};

const struct harness *const harnesses[] = {
    &tokenizer_harness, &model_harness,  &checkpoint_harness, &text_harness,
    &json_harness,      &schema_harness, &policy_harness,     &safetensors_harness,
    &npy_harness,       &idx_harness,    &picture_harness,    NULL,
};

void broken(const char *promise, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, promise);
    abort();
}

void harness_prepare(const struct harness *harness) {
    require(mkdir("seeds", 0777) == 0);
    hst_ctx *c = hst_ctx_new();
    harness->prepare(c);
    expect_ok(c);
    hst_ctx_free(c);
}

struct error harness_run(const struct harness *harness, struct input input) {
    int64_t tensors = live_tensors();
    hst_memory_set_limit(HST_CPU, MOST_TENSOR_BYTES);
    hst_ctx *c = hst_ctx_new();
    hst_set_threads(c, 1);
    harness->read(c, input);
    struct error answer = c->error;
    require(answer.status != HST_ERR_NO_MEMORY);
    require(answer.status == HST_OK || answer.message[0] != '\0');
    hst_ctx_free(c);
    require(live_tensors() == tensors);
    return answer;
}

void add_seed(struct input seed) {
    char path[32];
    snprintf(path, sizeof path, "seeds/%d", folder_entry_count("seeds"));
    put_file(path, seed);
}

void add_quoted_seed(const char *format, ...) {
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vappend(&text, format, arguments);
    va_end(arguments);
    char *seed = with_quotes(text.bytes);
    add_seed((struct input){seed, text.length});
    free(seed);
    text_free(&text);
}

static struct input up_to_mark(const char *start, const char *end) {
    const char *mark = memmem(start, (size_t)(end - start), PART_MARK, strlen(PART_MARK));
    return (struct input){start, (size_t)((mark ? mark : end) - start)};
}

struct input part_named(struct input input, const char *name) {
    const char *end = input.bytes + input.size;
    if (!name[0]) {
        return up_to_mark(input.bytes, end);
    }
    char heading[64];
    size_t length = (size_t)snprintf(heading, sizeof heading, PART("%s"), name);
    const char *found = memmem(input.bytes, input.size, heading, length);
    return found ? up_to_mark(found + length, end) : (struct input){0};
}

struct input part_at(struct input input, size_t offset) {
    const char *end = input.bytes + input.size;
    struct input part = up_to_mark(input.bytes, end);
    for (const char *mark; (mark = part.bytes + part.size) < input.bytes + offset;) {
        const char *newline = memchr(mark + 1, '\n', (size_t)(end - mark - 1));
        part = up_to_mark(newline ? newline + 1 : end, end);
    }
    return part;
}

json_t *json_of(struct input input) {
    return input.bytes ? json_loadb(input.bytes, input.size, JSON_ALLOW_NUL, NULL) : NULL;
}

char *text_of(struct input input) {
    char *text = strndup(input.bytes ? input.bytes : "", input.size);
    require(text);
    return text;
}

/* A new file each time, since some file systems flush one that is written over. */
void put_file(const char *path, struct input input) {
    unlink(path);
    if (input.bytes) {
        int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        require(file >= 0 && write(file, input.bytes, input.size) == (ssize_t)input.size);
        close(file);
    }
}

void collect_bytes(hst_ctx *c, const void *bytes, int64_t count, void *text) {
    (void)c;
    text_append_bytes(text, bytes, (size_t)count);
}
