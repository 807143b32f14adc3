#include "data/record.h"

#include "base/json_text.h"
#include "base/text.h"
#include "io/json_file.h"
#include "io/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define KINDS "\"text\", or \"prompt\" and \"completion\", or \"messages\""

const char *record_keys(enum record_kind kind) {
    static const char *const keys[] = {
        [RECORD_DOCUMENT] = "\"text\"",
        [RECORD_COMPLETION] = "\"prompt\" and \"completion\" as strings",
        [RECORD_CHAT_COMPLETION] = "\"prompt\" and \"completion\" as lists of messages",
        [RECORD_CHAT] = "\"messages\"",
    };
    return keys[kind];
}

static json_t *parse_object(hst_ctx *c, const char *place, const char *line) {
    const char *start = line + strspn(line, " \t");
    if (*start == '[') {
        context_fail(c, HST_ERR_CORRUPT, place,
                     "this is a JSON array, but JSON Lines has one object on each line; "
                     "jq -c '.[]' converts a file");
        return NULL;
    }
    json_error_t error = {0};
    /* As reals, the numbers under other keys cannot be too large. */
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL;
    json_t *object = *start == '{' ? json_text_parse(line, strlen(line), flags, &error) : NULL;
    if (object) {
        return object;
    }
    if (*start != '{') {
        context_fail(c, HST_ERR_CORRUPT, place, "each line must be a JSON object, not: %s",
                     excerpt(start).text);
    } else if (errno == ENOMEM) {
        error_set_system(&c->error, ENOMEM, "read", place);
    } else if (json_error_code(&error) == json_error_null_character) {
        context_fail(c, HST_ERR_CORRUPT, place, "a string has a NUL (\\u0000) before column %d",
                     error.column);
    } else {
        bool is_cut = json_error_code(&error) == json_error_premature_end_of_input;
        context_fail(c, HST_ERR_CORRUPT, place, "bad JSON at column %d: %s%s", error.column,
                     excerpt(error.text).text,
                     is_cut ? "; each object must be whole on one line, as jq -c writes it" : "");
    }
    return NULL;
}

/* Refuses keys that would change how a chat is laid out. Exports of tables have them empty. */
static void refuse_keys(hst_ctx *c, const char *place, const json_t *object,
                        const char *const *keys, int count) {
    for (int i = 0; i < count; i++) {
        json_t *value = get_json(object, keys[i]);
        size_t size = json_array_size(value) + json_object_size(value) + json_string_length(value);
        if (size > 0) {
            context_fail(c, HST_ERR_UNSUPPORTED, place, "\"%s\" is not supported", keys[i]);
        }
    }
}

static void read_message(hst_ctx *c, const char *place, const json_t *message, size_t number,
                         struct record *record) {
    static const char *const unsupported[] = {"tool_calls", "function_call"};
    refuse_keys(c, place, message, unsupported, COUNT_OF(unsupported));
    const char *role = json_string_value(get_json(message, "role"));
    const char *content = json_string_value(get_json(message, "content"));
    json_t *weight = get_json(message, "weight");
    if (!role) {
        context_fail(c, HST_ERR_CORRUPT, place,
                     "message %zu must be an object with a \"role\" and a \"content\"", number);
    } else if (!chat_role_is_known(role)) {
        context_fail(c, HST_ERR_UNSUPPORTED, place,
                     "message %zu has the role \"%s\", not system, user or assistant", number,
                     excerpt(role).text);
    } else if (!content) {
        context_fail(c, HST_ERR_CORRUPT, place, "the \"content\" of message %zu must be a string",
                     number);
    } else if (weight && json_number_value(weight) != 1) {
        context_fail(c, HST_ERR_UNSUPPORTED, place, "a \"weight\" other than 1 is not supported");
    } else if (context_reserve(c, place, &record->messages, &record->message_capacity,
                               record->message_count + 1, sizeof *record->messages)) {
        record->messages[record->message_count++] = (struct chat_message){role, content};
    }
}

static void read_messages(hst_ctx *c, const char *place, const char *key, struct record *record) {
    static const char *const unsupported[] = {"tools", "functions", "chat_template_kwargs"};
    refuse_keys(c, place, record->object, unsupported, COUNT_OF(unsupported));
    json_t *list = get_json(record->object, key);
    if (!json_is_array(list)) {
        context_fail(c, HST_ERR_CORRUPT, place, "\"%s\" must be a list of messages", key);
    }
    for (size_t i = 0; i < json_array_size(list) && context_ok(c); i++) {
        read_message(c, place, json_array_get(list, i), (size_t)record->message_count + 1, record);
    }
}

static void read_completion(hst_ctx *c, const char *place, struct record *record) {
    json_t *prompt = get_json(record->object, "prompt");
    json_t *completion = get_json(record->object, "completion");
    if (!prompt || !completion) {
        context_fail(c, HST_ERR_CORRUPT, place, "there is a \"%s\" but no \"%s\"",
                     prompt ? "prompt" : "completion", prompt ? "completion" : "prompt");
    } else if (json_is_string(prompt) && json_is_string(completion)) {
        record->kind = RECORD_COMPLETION;
        record->prompt = json_string_value(prompt);
        record->text = json_string_value(completion);
    } else if (json_is_array(prompt) && json_is_array(completion)) {
        record->kind = RECORD_CHAT_COMPLETION;
        read_messages(c, place, "prompt", record);
        record->prompt_count = record->message_count;
        read_messages(c, place, "completion", record);
    } else {
        context_fail(
            c, HST_ERR_CORRUPT, place,
            "\"prompt\" and \"completion\" must both be strings, or both lists of messages");
    }
}

static void fail_for_keys(hst_ctx *c, const char *place, json_t *object) {
    struct text keys = {0};
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        text_append(&keys, "%s\"%s\"%s", keys.length ? ", " : "", key,
                    json_is_null(value) ? " (null)" : "");
    }
    context_fail(c, HST_ERR_CORRUPT, place, "a line needs " KINDS ", but this has %s",
                 excerpt(keys.bytes ? keys.bytes : "no keys").text);
    text_free(&keys);
}

void record_parse(hst_ctx *c, const char *place, const char *line, struct record *record) {
    json_decref(record->object);
    json_t *object = record->object = parse_object(c, place, line);
    record->message_count = record->prompt_count = 0;
    if (!object) {
        return;
    }
    json_t *text = get_json(object, "text");
    bool is_chat = get_json(object, "messages") != NULL;
    /* Many sets of chats repeat the first question as a "prompt". */
    bool has_prompt = get_json(object, "prompt") && !is_chat;
    const char *pair_key = has_prompt                       ? "prompt"
                           : get_json(object, "completion") ? "completion"
                                                            : NULL;
    if ((text != NULL) + is_chat + (pair_key != NULL) > 1) {
        context_fail(c, HST_ERR_CORRUPT, place,
                     "there are both \"%s\" and \"%s\", so it is unclear what to learn; keep one",
                     text ? "text" : pair_key, is_chat ? "messages" : pair_key);
    } else if (text) {
        record->kind = RECORD_DOCUMENT;
        record->text = json_string_value(text);
        if (!record->text) {
            context_fail(c, HST_ERR_CORRUPT, place, "\"text\" must be a string");
        }
    } else if ((is_chat || pair_key) && json_string_length(get_json(object, "system")) > 0) {
        context_fail(c, HST_ERR_UNSUPPORTED, place,
                     "a \"system\" key is not supported; make its text the first message, with the "
                     "role system, or the start of the prompt");
    } else if (is_chat) {
        record->kind = RECORD_CHAT;
        read_messages(c, place, "messages", record);
    } else if (pair_key) {
        read_completion(c, place, record);
    } else {
        fail_for_keys(c, place, object);
    }
}

void record_free(struct record *record) {
    json_decref(record->object);
    free(record->messages);
}
