#include "reply.h"

#include "interrupt.h"
#include "output.h"

#include "base/clock.h"
#include "io/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct reply {
    struct reply_settings settings;
    bool on_terminal;
    bool has_begun; /* something is written */
    struct token_ids ids;
    struct text bytes; /* of the tokens, which may end within a character */
    size_t bytes_taken;
    struct text *text;
};

static void flush(hst_ctx *c) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (context_ok(c)) {
            error_set_system(&c->error, errno, "write to", "standard output");
        }
        clearerr(stdout);
    }
}

/* A model must not steer the terminal. */
static void write_text(const struct reply *reply, const char *text) {
    for (size_t at = 0, next = 0; text[at]; at = next) {
        int32_t character = utf8_next(text, &next);
        bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
        if (reply->on_terminal && is_control && character != '\n' && character != '\t') {
            printf("\\x%02" PRIx32, (uint32_t)character);
        } else {
            fwrite(text + at, 1, next - at, stdout);
        }
    }
}

/* The echo waits for this, so that a prompt that is refused prints nothing. */
static void take_characters(hst_ctx *c, struct reply *reply, bool ends) {
    size_t start = reply->text->length;
    if (reply->bytes.length > reply->bytes_taken) {
        reply->bytes_taken +=
            utf8_mend(reply->bytes.bytes + reply->bytes_taken,
                      reply->bytes.length - reply->bytes_taken, ends, reply->text);
    }
    if (reply->bytes.failed || reply->text->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL, "out of memory for the reply");
    }
    if (context_ok(c) && !reply->settings.as_json) {
        write_text(reply, reply->has_begun || !reply->settings.echo ? "" : reply->settings.echo);
        write_text(reply, reply->text->length > start ? reply->text->bytes + start : "");
        reply->has_begun = true;
        flush(c);
    }
}

static bool hear(hst_ctx *c, int32_t token, void *user) {
    struct reply *reply = user;
    if (token >= 0) {
        size_t length;
        const char *bytes = tokenizer_bytes(reply->settings.tokenizer, token, &length);
        text_append_bytes(&reply->bytes, bytes, length);
        token_ids_append(c, &reply->ids, &token, 1);
        take_characters(c, reply, false);
    }
    return context_ok(c) && !interrupt_pending();
}

static json_t *id_array(hst_ctx *c, const struct token_ids *ids) {
    json_t *array = json_array();
    for (int64_t i = 0; i < ids->count; i++) {
        append_json(c, NULL, array, json_integer(ids->at[i]));
    }
    return array;
}

static void report(hst_ctx *c, const struct reply *reply, const struct token_ids *prompt,
                   enum generation_stop stop, double seconds) {
    static const char *const stops[] = {[STOP_AT_END_TOKEN] = "end",
                                        [STOP_AT_MAX_TOKENS] = "max_tokens",
                                        [STOP_AT_LAST_POSITION] = "positions",
                                        [STOP_EARLY] = "interrupted"};
    /* clang-format off */
    output_json(c, json_pack("{ss so ss sI sI sf}",
        "text", reply->text->bytes ? reply->text->bytes : "",
        "ids", id_array(c, &reply->ids),
        "stop", stops[stop],
        "prompt_tokens", (json_int_t)prompt->count,
        "tokens", (json_int_t)reply->ids.count,
        "seconds", seconds));
    /* clang-format on */
}

void reply_to(hst_ctx *c, struct generation *generation, const struct token_ids *prompt,
              struct reply_settings settings, struct text *text) {
    struct reply reply = {.settings = settings, .on_terminal = isatty(STDOUT_FILENO), .text = text};
    interrupt_defer();
    /* There is nothing to save, so `| head` may end the command in the usual, quiet way. */
    signal(SIGPIPE, SIG_DFL);

    double started = clock_seconds();
    enum generation_stop stop = generation_continue(c, generation, prompt, settings.max_tokens,
                                                    (struct token_listener){hear, &reply});
    take_characters(c, &reply, true);
    if (reply.has_begun) {
        putchar('\n');
    } else if (context_ok(c)) {
        report(c, &reply, prompt, stop, clock_seconds() - started);
    }
    flush(c);
    if (stop == STOP_AT_LAST_POSITION) {
        context_warn(c, NULL, "the text stops here, as it fills the model's %" PRId64 " positions",
                     generation->config->positions);
    }
    free(reply.ids.at);
    text_free(&reply.bytes);
}
