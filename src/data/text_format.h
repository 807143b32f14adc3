/* How one model wants its text. */
#ifndef DATA_TEXT_FORMAT_H
#define DATA_TEXT_FORMAT_H

#include "data/chat_template.h"
#include "tokenizer/tokenizer.h"

struct text_format {
    hst_tokenizer *tokenizer; /* owned by the scope that was innermost at loading */
    /* eos_token of tokenizer_config.json or special_tokens_map.json, else config.json's (first)
     * eos_token_id; -1 if none. */
    int64_t end_token;
    int64_t begin_token; /* the same for bos */

    struct chat_template chat;
    int64_t turn_end_token;
    char *chat_fault; /* why there can be no chats, or NULL; an error only once one is wanted */
};

void text_format_load(hst_ctx *c, const char *folder, struct text_format *format);

/* Accepts all zeros, and a format whose loading failed. */
void text_format_free(struct text_format *format);

#endif
