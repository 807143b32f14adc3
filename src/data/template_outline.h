/* The outline of a Jinja chat template: one fixed spelling of what it does to a chat with no tools.
 * Nothing is evaluated. Templates with equal outlines render such chats alike.
 *
 * - Comments go, and white space is treated as transformers' Jinja treats it.
 * - Branches go whose conditions are listed as never holding for such a chat.
 * - A statement is {%...%}, with a space only between words, 'single quotes', and message.role for
 *   message['role'].
 * - Output is split at each +. Strings then stand bare, and other terms are {{...}}.
 * - In strings and bare text, { and ' are the two characters below. */
#ifndef DATA_TEMPLATE_OUTLINE_H
#define DATA_TEMPLATE_OUTLINE_H

#include "base/text.h"

#define OUTLINE_BRACE '\1'
#define OUTLINE_QUOTE '\2'

/* Appends the outline. False if the template is malformed, or too odd to have one. */
bool template_outline(const char *template, struct text *outline);

#endif
