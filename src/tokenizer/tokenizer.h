/* What the rest of the library asks of a tokenizer. */
#ifndef TOKENIZER_TOKENIZER_H
#define TOKENIZER_TOKENIZER_H

#include "core/context.h"

#include <halfstep/tokenizer.h>

/* All zeros is empty. Give `at` to free(). */
struct token_ids {
    int32_t *at;
    int64_t count, capacity;
};

void token_ids_append(hst_ctx *c, struct token_ids *ids, const int32_t *more, int64_t count);

/* Appends the ids of a text, which must be UTF-8. `framed`: with the post-processor's tokens. */
void tokenizer_encode(hst_ctx *c, const hst_tokenizer *tokenizer, const char *text, size_t length,
                      bool framed, struct token_ids *ids);

enum frame_side {
    FRAME_BEFORE,
    FRAME_AFTER,
};

/* Appends the tokens that the post-processor puts on one side of a text. */
void tokenizer_frame(hst_ctx *c, const hst_tokenizer *tokenizer, enum frame_side side,
                     struct token_ids *ids);

/* A token's bytes; length 0 for an id that has none (models pad their tables). */
const char *tokenizer_bytes(const hst_tokenizer *tokenizer, int64_t id, size_t *length);

bool tokenizer_is_special(const hst_tokenizer *tokenizer, int64_t id);

/* One more than the largest id. */
int64_t tokenizer_size(const hst_tokenizer *tokenizer);

/* The id of the token that stands for exactly this text, or -1. */
int64_t tokenizer_find(const hst_tokenizer *tokenizer, const char *text);

/* Encodes one text after another, each in any number of fragments, and gives the ids that
 * tokenizer_encode() would, with no frame. It holds back only what later text could change, and it
 * remembers common words. */
struct token_stream;

/* The tokenizer must outlive it. */
struct token_stream *token_stream_new(hst_ctx *c, const hst_tokenizer *tokenizer);

/* Takes whole characters, and appends the ids that are settled. `ends`: the text ends here, so all
 * are. After an error the stream can only be freed. */
void token_stream_feed(hst_ctx *c, struct token_stream *stream, const char *text, size_t length,
                       bool ends, struct token_ids *ids);

/* Feeds it the next part of a file. False once the text has ended, and after an error. */
struct text_file;
bool token_stream_read(hst_ctx *c, struct token_stream *stream, struct text_file *file,
                       struct token_ids *ids);

/* Accepts NULL. */
void token_stream_free(struct token_stream *stream);

#endif
