/* A chat is encoded in parts that each stop at the end token of a turn. Loading the format has made
 * sure that this gives the ids of the whole text. */
#include "data/chat.h"

#include "base/text.h"
#include "data/example.h"
#include "io/utf8.h"

#include <inttypes.h>
#include <string.h>

#define ORIGIN "chat"

bool chat_role_is_known(const char *role) {
    return strcmp(role, "system") == 0 || strcmp(role, "user") == 0 ||
           strcmp(role, "assistant") == 0;
}

int64_t chat_end_token(hst_ctx *c, const struct text_format *format) {
    if (format->chat_fault) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s", format->chat_fault);
    }
    return context_ok(c) ? format->turn_end_token : -1;
}

static bool accepts(hst_ctx *c, const struct text_format *format,
                    const struct chat_message *messages, int64_t count) {
    chat_end_token(c, format);
    if (count < 1) {
        context_fail(c, HST_ERR_ARGUMENT, ORIGIN, "there are no messages");
    }
    for (int64_t i = 0; i < count && context_ok(c); i++) {
        size_t length = strlen(messages[i].content);
        if (!chat_role_is_known(messages[i].role)) {
            context_fail(c, HST_ERR_ARGUMENT, ORIGIN, "the role \"%s\" is unknown",
                         excerpt(messages[i].role).text);
        } else if (utf8_valid_length(messages[i].content, length) < length) {
            context_fail(c, HST_ERR_ARGUMENT, ORIGIN, "message %" PRId64 " is not UTF-8", i + 1);
        }
    }
    return context_ok(c);
}

/* Jinja's trim is Python's, which also takes the four separator controls. */
static bool is_trimmed(int32_t character) {
    return is_white_space(character) || (character >= 0x1C && character <= 0x1F);
}

static void write_content(struct text *text, const struct turn_style *style, const char *content) {
    size_t start = 0;
    size_t end = strlen(content);
    if (style->trims) {
        start = utf8_skip(content, start, end, is_trimmed);
        end = utf8_skip_back(content, start, end, is_trimmed);
    }
    text_append_bytes(text, content + start, end - start);
    text_append(text, "%s", style->end);
}

static void write_header(struct text *text, const struct turn_style *style, const char *role) {
    text_append(text, "%s%s%s", style->before_role, role, style->after_role);
}

/* All that comes before the first turn that has no special treatment, and that turn's index. */
static int64_t write_opening(struct text *text, const struct text_format *format,
                             const struct chat_message *first) {
    const struct chat_template *chat = &format->chat;
    size_t length;
    const char *begin = tokenizer_bytes(format->tokenizer, format->begin_token, &length);
    text_append_bytes(text, begin, chat->has_begin_token ? length : 0);
    if (!chat->default_system) {
        return 0;
    }
    bool is_given = strcmp(first->role, "system") == 0;
    write_header(text, chat->style, "system");
    text_append(text, "%s", chat->system_preface ? chat->system_preface : "");
    write_content(text, chat->style, is_given ? first->content : chat->default_system);
    text_append(text, "%s", chat->style->after_end);
    return is_given;
}

static bool is_written(hst_ctx *c, const struct text *text) {
    if (text->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, ORIGIN, "out of memory for the text");
    }
    return context_ok(c);
}

void chat_prompt(hst_ctx *c, const struct text_format *format, const struct chat_message *messages,
                 int64_t count, struct token_ids *ids) {
    if (!accepts(c, format, messages, count)) {
        return;
    }
    const struct turn_style *style = format->chat.style;
    struct text text = {0};
    for (int64_t i = write_opening(&text, format, messages); i < count; i++) {
        write_header(&text, style, messages[i].role);
        write_content(&text, style, messages[i].content);
        text_append(&text, "%s", style->after_end);
    }
    write_header(&text, style, "assistant");
    if (is_written(c, &text)) {
        tokenizer_encode(c, format->tokenizer, text.bytes, text.length, false, ids);
    }
    text_free(&text);
}

static void flush_uncounted(hst_ctx *c, struct token_stream *stream, struct text *text,
                            struct token_ids *ids) {
    int64_t start = ids->count;
    if (is_written(c, text)) {
        token_stream_feed(c, stream, text->bytes, text->length, true, ids);
    }
    mark_uncounted(ids, start, ids->count);
    text->length = 0;
}

void chat_example(hst_ctx *c, const struct text_format *format, struct token_stream *stream,
                  const struct chat_message *messages, int64_t count, int64_t first_counted,
                  struct token_ids *ids) {
    if (!accepts(c, format, messages, count)) {
        return;
    }
    const struct turn_style *style = format->chat.style;
    struct text text = {0};
    for (int64_t i = write_opening(&text, format, messages); i < count && context_ok(c); i++) {
        write_header(&text, style, messages[i].role);
        size_t prompt_length = text.length;
        write_content(&text, style, messages[i].content);
        if (i < first_counted || strcmp(messages[i].role, "assistant") != 0) {
            flush_uncounted(c, stream, &text, ids);
        } else if (is_written(c, &text)) {
            encode_with_prompt(c, format->tokenizer, stream, text.bytes, text.length, prompt_length,
                               ids);
            text.length = 0;
        }
        text_append(&text, "%s", style->after_end);
    }
    flush_uncounted(c, stream, &text, ids);
    text_free(&text);
}
