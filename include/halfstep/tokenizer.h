/* Byte-level BPE tokenizers, read from the tokenizer.json of a Hugging Face model. */
#ifndef HALFSTEP_TOKENIZER_H
#define HALFSTEP_TOKENIZER_H

#include <halfstep/types.h>

/* A handle. It never changes, so contexts may share it. */
typedef struct hst_tokenizer hst_tokenizer;

/* `path` is a model's folder, or a tokenizer.json. Fails with HST_ERR_UNSUPPORTED, naming the
 * feature, for a tokenizer of another kind, and with HST_ERR_CORRUPT for a damaged file. */
HST_API hst_tokenizer *hst_tokenizer_load(hst_ctx *c, const char *path);

/* The i64 ids [count] that the `tokenizers` library gives by default, so with the tokens that the
 * post-processor adds. `length` is in bytes, or -1 for a terminated text. Fails with
 * HST_ERR_ARGUMENT if the text is not UTF-8. */
HST_API hst_tensor *hst_tokenizer_encode(hst_ctx *c, hst_tokenizer *tokenizer, const char *text,
                                         int64_t length);

/* The bytes of i64 or i32 ids, special ones too, as a u8 tensor. They may end within a character.
 * An id past the vocabulary has none, since models pad their tables; a negative one fails with
 * HST_ERR_ARGUMENT. */
HST_API hst_tensor *hst_tokenizer_decode(hst_ctx *c, hst_tokenizer *tokenizer, hst_tensor *ids);

#endif
