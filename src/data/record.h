/* One line of a JSON Lines file of training examples. */
#ifndef DATA_RECORD_H
#define DATA_RECORD_H

#include "data/chat.h"

#include <jansson.h>

enum record_kind {
    RECORD_DOCUMENT,
    RECORD_COMPLETION,
    RECORD_CHAT_COMPLETION,
    RECORD_CHAT,
};

/* All zeros is ready for the first line. The texts last until the next. */
struct record {
    enum record_kind kind;
    const char *prompt; /* of a completion */
    const char *text;   /* of a document or a completion */
    struct chat_message *messages;
    int64_t message_count, message_capacity;
    int64_t prompt_count; /* how many of the messages are the prompt */
    json_t *object;
};

/* Reads a line that is not blank. A message starts with `place`, which names file and line. */
void record_parse(hst_ctx *c, const char *place, const char *line, struct record *record);

/* The keys that a line of this kind has, for a message. */
const char *record_keys(enum record_kind kind);

void record_free(struct record *record);

#endif
