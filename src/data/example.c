#include "data/example.h"

void mark_uncounted(struct token_ids *ids, int64_t start, int64_t end) {
    for (int64_t i = start; i < end; i++) {
        ids->at[i] = (int32_t)((uint32_t)ids->at[i] | TOKEN_UNCOUNTED);
    }
}

static int64_t byte_count(const hst_tokenizer *tokenizer, int32_t id) {
    size_t length;
    tokenizer_bytes(tokenizer, id, &length);
    return (int64_t)length;
}

void encode_with_prompt(hst_ctx *c, const hst_tokenizer *tokenizer, struct token_stream *stream,
                        const char *text, size_t length, size_t prompt_length,
                        struct token_ids *ids) {
    int64_t start = ids->count;
    token_stream_feed(c, stream, text, length, true, ids);
    int64_t end = ids->count;

    /* Normalising changes lengths, so the prompt is measured in its own tokens, which sit after the
     * text's for a moment. The two agree up to a word or so before the prompt's end. */
    token_stream_feed(c, stream, text, prompt_length, true, ids);
    int64_t next = start;
    int64_t own = end;
    while (next < end && own < ids->count && ids->at[next] == ids->at[own]) {
        next++;
        own++;
    }
    int64_t bytes_left = 0;
    for (; own < ids->count; own++) {
        bytes_left += byte_count(tokenizer, ids->at[own]);
    }
    for (; next < end && byte_count(tokenizer, ids->at[next]) <= bytes_left; next++) {
        bytes_left -= byte_count(tokenizer, ids->at[next]);
    }
    ids->count = end;
    mark_uncounted(ids, start, next);
}
