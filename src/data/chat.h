/* Chats, laid out by the model's template. Each call fails, by name, with HST_ERR_UNSUPPORTED if
 * that is missing or unknown. */
#ifndef DATA_CHAT_H
#define DATA_CHAT_H

#include "data/text_format.h"

/* `role` is "system", "user" or "assistant". */
struct chat_message {
    const char *role;
    const char *content;
};

bool chat_role_is_known(const char *role);

/* Appends the ids of apply_chat_template(messages, add_generation_prompt=True). */
void chat_prompt(hst_ctx *c, const struct text_format *format, const struct chat_message *messages,
                 int64_t count, struct token_ids *ids);

/* Appends the ids of apply_chat_template(messages), marked as example.h says. What counts is the
 * content and end token of each assistant's turn from message `first_counted` on. */
void chat_example(hst_ctx *c, const struct text_format *format, struct token_stream *stream,
                  const struct chat_message *messages, int64_t count, int64_t first_counted,
                  struct token_ids *ids);

/* The token that ends an assistant's turn. */
int64_t chat_end_token(hst_ctx *c, const struct text_format *format);

#endif
