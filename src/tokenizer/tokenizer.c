/* The handle, and the calls on whole texts. */
#include "core/tensor.h"
#include "io/folder.h"
#include "io/json_file.h"
#include "tokenizer/steps.h"

#include <halfstep/tensor.h>

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void destroy_tokenizer(void *object) {
    hst_tokenizer *tokenizer = object;
    vocabulary_free(&tokenizer->vocabulary);
    added_free(&tokenizer->raw_added);
    added_free(&tokenizer->normalized_added);
    for (int i = 0; i < tokenizer->step_count; i++) {
        pattern_free(&tokenizer->steps[i].pattern);
    }
    free(tokenizer->frame[FRAME_BEFORE].at);
    free(tokenizer->frame[FRAME_AFTER].at);
}

static struct object_class tokenizer_class = {
    .name = "tokenizer",
    .size = sizeof(hst_tokenizer),
    .destroy = destroy_tokenizer,
};

static void fail_for_missing_file(hst_ctx *c, const char *folder) {
    char path[PATH_MAX];
    if (folder_has(c, folder, "merges.txt", path)) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s has merges.txt but no tokenizer.json; transformers writes one with "
                     "AutoTokenizer.from_pretrained(folder).save_pretrained(folder)",
                     folder);
    } else if (folder_has(c, folder, "tokenizer.model", path)) {
        context_fail(c, HST_ERR_UNSUPPORTED, path,
                     "SentencePiece is not supported, only byte-level BPE in a tokenizer.json");
    } else {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s has no tokenizer.json", folder);
    }
}

hst_tokenizer *hst_tokenizer_load(hst_ctx *c, const char *path) {
    if (!context_accepts_pointer(c, __func__, "path", path)) {
        return NULL;
    }
    char file[PATH_MAX];
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (is_folder && !folder_has(c, path, "tokenizer.json", file)) {
        fail_for_missing_file(c, path);
        return NULL;
    }
    const struct source source = {c, is_folder ? file : path};
    json_t *root = read_json_file(c, source.path);
    hst_tokenizer *tokenizer = root ? object_new(c, &tokenizer_class, __func__) : NULL;
    if (tokenizer) {
        tokenizer_read(&source, root, tokenizer);
    }
    json_decref(root);
#ifdef __GLIBC__
    /* The tree was ten times the size of the file, in small blocks that tensors never reuse. */
    malloc_trim(0);
#endif
    return scope_adopt(c, tokenizer);
}

void token_ids_append(hst_ctx *c, struct token_ids *ids, const int32_t *more, int64_t count) {
    if (context_ok(c) && context_reserve(c, TOKENIZER, &ids->at, &ids->capacity, ids->count + count,
                                         sizeof *ids->at)) {
        for (int64_t i = 0; i < count; i++) {
            ids->at[ids->count++] = more[i];
        }
    }
}

void tokenizer_frame(hst_ctx *c, const hst_tokenizer *tokenizer, enum frame_side side,
                     struct token_ids *ids) {
    if (context_ok(c)) {
        token_ids_append(c, ids, tokenizer->frame[side].at, tokenizer->frame[side].count);
    }
}

void tokenizer_encode(hst_ctx *c, const hst_tokenizer *tokenizer, const char *text, size_t length,
                      bool framed, struct token_ids *ids) {
    if (framed) {
        tokenizer_frame(c, tokenizer, FRAME_BEFORE, ids);
    }
    struct token_stream *stream = token_stream_new(c, tokenizer);
    token_stream_feed(c, stream, text, length, true, ids);
    token_stream_free(stream);
    if (framed) {
        tokenizer_frame(c, tokenizer, FRAME_AFTER, ids);
    }
}

int64_t tokenizer_size(const hst_tokenizer *tokenizer) {
    return tokenizer->vocabulary.size;
}

const char *tokenizer_bytes(const hst_tokenizer *tokenizer, int64_t id, size_t *length) {
    const struct vocabulary *vocabulary = &tokenizer->vocabulary;
    *length = id >= 0 && id < vocabulary->size ? vocabulary->tokens[id].length : 0;
    return *length > 0 ? vocabulary->bytes.bytes + vocabulary->tokens[id].start : "";
}

bool tokenizer_is_special(const hst_tokenizer *tokenizer, int64_t id) {
    return id >= 0 && id < tokenizer->vocabulary.size &&
           tokenizer->vocabulary.tokens[id].is_special;
}

int64_t tokenizer_find(const hst_tokenizer *tokenizer, const char *text) {
    /* From the end, where added tokens are. */
    size_t wanted = strlen(text);
    for (int64_t id = tokenizer_size(tokenizer) - 1; id >= 0 && wanted > 0; id--) {
        size_t length;
        const char *bytes = tokenizer_bytes(tokenizer, id, &length);
        if (length == wanted && memcmp(bytes, text, length) == 0) {
            return id;
        }
    }
    return -1;
}

hst_tensor *hst_tokenizer_encode(hst_ctx *c, hst_tokenizer *tokenizer, const char *text,
                                 int64_t length) {
    if (!context_accepts(c, __func__, "tokenizer", tokenizer, &tokenizer_class) ||
        (length != 0 && !context_accepts_pointer(c, __func__, "text", text))) {
        return NULL;
    }
    if (length < -1) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "length must be at least -1, not %" PRId64,
                     length);
        return NULL;
    }
    struct token_ids ids = {0};
    tokenizer_encode(c, tokenizer, text, length < 0 ? strlen(text) : (size_t)length, true, &ids);
    int64_t *wide = context_allocate(c, __func__, ids.count, sizeof *wide);
    for (int64_t i = 0; wide && i < ids.count; i++) {
        wide[i] = ids.at[i];
    }
    hst_tensor *tensor = hst_tensor_from(c, wide, ids.count, HST_I64, &ids.count, 1);
    free(wide);
    free(ids.at);
    return tensor;
}

hst_tensor *hst_tokenizer_decode(hst_ctx *c, hst_tokenizer *tokenizer, hst_tensor *ids) {
    if (!context_accepts(c, __func__, "tokenizer", tokenizer, &tokenizer_class) ||
        !context_accepts(c, __func__, "ids", ids, &tensor_class)) {
        return NULL;
    }
    hst_dtype dtype = hst_tensor_dtype(c, ids);
    if (dtype != HST_I64 && dtype != HST_I32) {
        context_fail(c, HST_ERR_TYPE, __func__, "ids must be i64 or i32, not %s",
                     hst_dtype_name(dtype));
        return NULL;
    }
    int64_t count = hst_tensor_count(c, ids);
    int64_t *values = context_allocate(c, __func__, count, sizeof *values);
    hst_tensor_read(c, ids, values, count, HST_I64);
    struct text text = {0};
    text_append_bytes(&text, "", 0);
    for (int64_t i = 0; values && i < count && context_ok(c); i++) {
        if (values[i] < 0) {
            context_fail(c, HST_ERR_ARGUMENT, __func__, "the id %" PRId64 " is negative",
                         values[i]);
        }
        size_t length;
        const char *bytes = tokenizer_bytes(tokenizer, values[i], &length);
        text_append_bytes(&text, bytes, length);
    }
    if (text.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, __func__, "out of memory for the text");
    }
    int64_t length = (int64_t)text.length;
    hst_tensor *tensor = hst_tensor_from(c, text.bytes, length, HST_U8, &length, 1);
    text_free(&text);
    free(values);
    return tensor;
}
