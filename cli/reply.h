/* One continuation of a prompt, written to standard output as it is made. */
#ifndef CLI_REPLY_H
#define CLI_REPLY_H

#include "base/text.h"
#include "models/generation.h"

struct reply_settings {
    const hst_tokenizer *tokenizer;
    int64_t max_tokens;
    bool as_json;     /* one object on a line, once it is whole */
    const char *echo; /* NULL, or what goes before the plain text */
};

/* Appends the reply to `text` too. A signal cuts it short, and stays pending. */
void reply_to(hst_ctx *c, struct generation *generation, const struct token_ids *prompt,
              struct reply_settings settings, struct text *text);

#endif
