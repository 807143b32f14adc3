/* The chat templates that are known, and how one is recognised. */
#ifndef DATA_CHAT_TEMPLATE_H
#define DATA_CHAT_TEMPLATE_H

#include "core/context.h"

/* A turn is: before_role, the role, after_role, the content, end, after_end. */
struct turn_style {
    const char *before_role, *after_role;
    const char *end; /* one token */
    const char *after_end;
    bool trims; /* white space round the content goes */
};

struct chat_template {
    const struct turn_style *style; /* NULL if it is not recognised */
    bool has_begin_token;           /* bos_token comes first */
    char *default_system;           /* for a chat that starts with no system turn, or NULL */
    char *system_preface;           /* comes before the content of that first turn, or NULL */
};

/* `source` is the Jinja text. Not to recognise it is no error. */
void chat_template_recognize(hst_ctx *c, const char *source, struct chat_template *template);

/* For a message about a template that was not recognised: its likely family, or NULL. */
const char *chat_template_guess(const char *source);

void chat_template_free(struct chat_template *template);

#endif
