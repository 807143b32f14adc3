/* The ids of training examples, in which those that the loss does not predict are marked. */
#ifndef DATA_EXAMPLE_H
#define DATA_EXAMPLE_H

#include "tokenizer/tokenizer.h"

/* Set on a token that the loss does not predict. */
#define TOKEN_UNCOUNTED (UINT32_C(1) << 31)

static inline bool token_is_counted(int32_t token) {
    return ((uint32_t)token & TOKEN_UNCOUNTED) == 0;
}

/* Marks the ids from `start` up to `end`. */
void mark_uncounted(struct token_ids *ids, int64_t start, int64_t end);

/* Appends the ids of `text`, encoded as a whole, and marks those that lie within its first
 * `prompt_length` bytes. A token that straddles the prompt's end counts. */
void encode_with_prompt(hst_ctx *c, const hst_tokenizer *tokenizer, struct token_stream *stream,
                        const char *text, size_t length, size_t prompt_length,
                        struct token_ids *ids);

#endif
