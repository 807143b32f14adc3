#include "conversation.h"

#include "interrupt.h"

#include "core/array.h"
#include "data/chat.h"
#include "io/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char origin[] = "standard input";

/* It owns the contents. */
struct history {
    struct chat_message *messages;
    int64_t count, capacity;
    int64_t lasting; /* 1 with a system message, which is never forgotten */
};

static void remember(hst_ctx *c, struct history *history, const char *role, const char *content) {
    char *copy = context_copy_text(c, origin, content);
    if (copy && context_reserve(c, origin, &history->messages, &history->capacity,
                                history->count + 1, sizeof *history->messages)) {
        history->messages[history->count++] = (struct chat_message){role, copy};
    } else {
        free(copy);
    }
}

static void forget(struct history *history, int64_t first, int64_t count) {
    for (int64_t i = first; i < first + count; i++) {
        free((char *)history->messages[i].content);
    }
    history->count -= count;
    for (int64_t i = first; i < history->count; i++) {
        history->messages[i] = history->messages[i + count];
    }
}

/* Forgets the oldest exchanges until the prompt has at most `most` tokens, or none is left. */
static void lay_out(hst_ctx *c, const struct text_format *format, struct history *history,
                    int64_t most, struct token_ids *prompt) {
    int64_t forgotten = 0;
    while (true) {
        prompt->count = 0;
        chat_prompt(c, format, history->messages, history->count, prompt);
        if (!context_ok(c) || prompt->count <= most || history->count - history->lasting < 3) {
            break;
        }
        forget(history, history->lasting, 2);
        forgotten++;
    }
    if (forgotten > 0) {
        context_warn(c, NULL,
                     "the conversation outgrows the model's positions, so it forgets the oldest "
                     "%" PRId64 " exchange%s",
                     forgotten, forgotten == 1 ? "" : "s");
    }
}

struct lines {
    bool on_terminal;
    char *buffer;
    size_t capacity;
    int64_t number;
};

/* The next line that is not blank, or NULL. text_file.h will not do: it waits for a whole block. */
static const char *next_line(hst_ctx *c, struct lines *lines) {
    while (context_ok(c)) {
        fputs(lines->on_terminal ? "> " : "", stderr);
        ssize_t read = getline(&lines->buffer, &lines->capacity, stdin);
        if (read < 0) {
            if (!feof(stdin)) {
                error_set_system(&c->error, errno, "read", origin);
            }
            fputs(lines->on_terminal ? "\n" : "", stderr);
            break;
        }
        char *line = lines->buffer;
        size_t end = (size_t)read;
        lines->number++;
        if (strlen(line) < end || utf8_valid_length(line, end) < end) {
            context_fail(c, HST_ERR_CORRUPT, origin, "line %" PRId64 " is not UTF-8 text",
                         lines->number);
            break;
        }
        while (end > 0 && (line[end - 1] == '\n' || line[end - 1] == '\r')) {
            line[--end] = '\0';
        }
        size_t start = strncmp(line, "\uFEFF", 3) == 0 ? 3 : 0;
        if (utf8_skip(line, start, end, is_white_space) < end) {
            return line + start;
        }
    }
    return NULL;
}

void converse(hst_ctx *c, struct generation *generation, const struct text_format *format,
              const char *system, struct reply_settings settings) {
    int64_t positions = generation->config->positions;
    int64_t longest_prompt = positions - min_i64(settings.max_tokens, positions / 2);
    struct lines lines = {.on_terminal = isatty(STDIN_FILENO)};
    struct history history = {.lasting = system != NULL};
    struct token_ids prompt = {0};
    if (system) {
        remember(c, &history, "system", system);
    }
    if (lines.on_terminal && context_ok(c)) {
        fputs("Each line is a message. Ctrl-C stops a reply, and Ctrl-D ends the chat.\n", stderr);
    }
    for (const char *line; (line = next_line(c, &lines)) != NULL;) {
        struct text reply = {0};
        remember(c, &history, "user", line);
        lay_out(c, format, &history, longest_prompt, &prompt);
        reply_to(c, generation, &prompt, settings, &reply);
        remember(c, &history, "assistant", reply.bytes ? reply.bytes : "");
        text_free(&reply);
        if (interrupt_pending() && !(lines.on_terminal && interrupt_pending() == SIGINT)) {
            break;
        }
        interrupt_allow();
    }
    forget(&history, 0, history.count);
    free(history.messages);
    free(prompt.at);
    free(lines.buffer);
}
