/* A chat whose user's turns are the lines of standard input. */
#ifndef CLI_CONVERSATION_H
#define CLI_CONVERSATION_H

#include "reply.h"

#include "data/text_format.h"

/* Replies to each line until the input ends. `system` may be NULL. */
void converse(hst_ctx *c, struct generation *generation, const struct text_format *format,
              const char *system, struct reply_settings settings);

#endif
