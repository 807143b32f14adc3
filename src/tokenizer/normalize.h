/* Unicode's normal forms, and lower case. */
#ifndef TOKENIZER_NORMALIZE_H
#define TOKENIZER_NORMALIZE_H

#include "base/text.h"
#include "core/context.h"

enum normal_form {
    FORM_NFC,
    FORM_NFD,
    FORM_NFKC,
    FORM_NFKD,
    FORM_LOWERCASE,
};

/* Replaces `result`, and gives the number of bytes that it used: all if the text `ends` here, and
 * otherwise those that no later character could change. */
size_t normalize(hst_ctx *c, enum normal_form form, const char *text, size_t length, bool ends,
                 struct text *result);

#endif
