#include "commands.h"
#include "conversation.h"
#include "interrupt.h"
#include "text_model.h"

#include "core/array.h"
#include "data/chat.h"
#include "io/text_file.h"
#include "io/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_PROMPT = 1 << 26 /* in bytes */
};

struct generate_settings {
    struct trainer_flags trainer;
    struct sampling sampling;
    const char *model, *base, *prompt, *system;
    int64_t max_tokens, samples;
    bool chat;
};

/* `echo` and editors end a text with a newline, which would change what the model expects next. */
static char *read_prompt(hst_ctx *c) {
    if (context_ok(c) && isatty(STDIN_FILENO)) {
        fputs("Type the prompt, and then Ctrl-D on a line of its own.\n", stderr);
    }
    char *text = read_text_file(c, "/dev/stdin", LONGEST_PROMPT);
    size_t length = text ? strlen(text) : 0;
    if (length > 0 && text[length - 1] == '\n') {
        text[length - 1] = '\0';
    }
    return text;
}

static void encode_prompt(hst_ctx *c, const struct generate_settings *settings,
                          const struct text_format *format, struct token_ids *ids) {
    if (settings->chat) {
        const struct chat_message messages[] = {{"system", settings->system},
                                                {"user", settings->prompt}};
        int first = settings->system ? 0 : 1;
        chat_prompt(c, format, messages + first, COUNT_OF(messages) - first, ids);
        return;
    }
    tokenizer_frame(c, format->tokenizer, FRAME_BEFORE, ids);
    tokenizer_encode(c, format->tokenizer, settings->prompt, strlen(settings->prompt), false, ids);

    /* In training, a text follows the end of the last. */
    int32_t first = (int32_t)(format->begin_token >= 0 ? format->begin_token : format->end_token);
    if (ids->count == 0 && first >= 0) {
        token_ids_append(c, ids, &first, 1);
    }
}

static struct generation generation_for(hst_ctx *c, const struct generate_settings *settings,
                                        const struct text_model *model) {
    struct generation generation = {
        .model = model->module,
        .config = &model->source.config,
        .device = model->device,
        .precision = model->precision,
        .sampling = settings->sampling,
        .random = {.seed = (uint64_t)settings->trainer.seed},
    };
    generation_read_end_tokens(c, &generation, model->source.base);
    const int64_t ends[] = {model->format.end_token,
                            settings->chat ? chat_end_token(c, &model->format) : -1};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        token_ids_append(c, &generation.end_tokens, &(int32_t){(int32_t)ends[i]}, ends[i] >= 0);
    }
    return generation;
}

static void write_samples(hst_ctx *c, struct generation *generation, const struct token_ids *prompt,
                          struct reply_settings reply, int64_t count) {
    for (int64_t i = 0; i < count && context_ok(c) && !interrupt_pending(); i++) {
        struct text text = {0};
        fputs(i > 0 && !reply.as_json ? "---\n" : "", stdout);
        reply_to(c, generation, prompt, reply, &text);
        text_free(&text);
    }
}

/* With no prompt it holds a conversation. */
static void generate(hst_ctx *c, const struct generate_settings *settings,
                     struct text_model *model) {
    struct generation generation = generation_for(c, settings, model);
    struct token_ids prompt = {0};
    if (settings->prompt) {
        encode_prompt(c, settings, &model->format, &prompt);
        generation_check_prompt(c, generation.config, &prompt);
    }
    text_model_load(
        c, model,
        generation_bytes(generation.config, model->precision, prompt.count + settings->max_tokens),
        "a shorter prompt or a lower --max-tokens shrinks the rest");
    struct reply_settings reply = {model->format.tokenizer, settings->max_tokens,
                                   settings->trainer.json,
                                   settings->chat ? NULL : settings->prompt};
    if (settings->prompt) {
        write_samples(c, &generation, &prompt, reply, settings->samples);
    } else {
        converse(c, &generation, &model->format, settings->system, reply);
    }
    free(prompt.at);
    generation_free(&generation);
}

static void check_settings(const struct generate_settings *settings, const struct syntax *syntax) {
    if (settings->sampling.top_p > 1) {
        usage_error("generate", "--top-p is a share of the probability, so at most 1");
    }
    flags_require(syntax, "--system", "--chat");
    if (settings->chat) {
        flags_require(syntax, "--samples", "--prompt");
    }
    if (settings->prompt && is_malformed_utf8(settings->prompt)) {
        usage_error("generate", "--prompt is not UTF-8");
    }
    if (settings->system && is_malformed_utf8(settings->system)) {
        usage_error("generate", "--system is not UTF-8");
    }
}

static void parse(struct generate_settings *settings, char **words) {
    /* clang-format off */
    struct flag flags[] = {
        MODEL_FLAGS(&settings->model, &settings->base),
        {"--prompt", "TEXT", "what to continue or reply to", .otherwise = "standard input",
         .text = &settings->prompt},
        {"--chat", NULL, "reply as the assistant; with no --prompt, to each line of input",
         .on = &settings->chat},
        {"--system", "TEXT", "the chat's system message", .text = &settings->system},
        {"--max-tokens", "N", "the most new tokens in a sample or a reply", "256",
         .integer = &settings->max_tokens, .least = 1, .most = INT32_MAX},
        {"--temperature", "X", "divides the logits; 0 always takes the likeliest token", "0.8",
         .amount = &settings->sampling.temperature},
        {"--top-k", "N", "draw from so many of the likeliest tokens; 0 for all", "50",
         .integer = &settings->sampling.top_k},
        {"--top-p", "SHARE", "and from the fewest of those that hold this share", "1",
         .positive = &settings->sampling.top_p},
        {"--seed", "N", "fixes the draws", "0", .integer = &settings->trainer.seed},
        {"--samples", "N", "how many texts to draw for the prompt", "1",
         .integer = &settings->samples, .least = 1},
        PRECISION_FLAG(&settings->trainer, "f32"),
        DEVICE_FLAGS(&settings->trainer),
        {"--json", NULL, "print each sample or reply as a JSON object on a line",
         .on = &settings->trainer.json},
    };
    /* clang-format on */
    struct syntax syntax = {"generate",
                            "Continues a text with a language model, or chats with one.", flags,
                            COUNT_OF(flags)};
    flags_parse(&syntax, words);
    check_settings(settings, &syntax);
}

void command_generate(hst_ctx *c, char **words) {
    struct generate_settings settings = {0};
    parse(&settings, words);
    trainer_open_device(c, &settings.trainer, "generate");
    struct model_folders folders;
    struct text_model model;
    model_folders_resolve(c, settings.model, settings.base, &folders);
    text_model_open(c, &folders, &settings.trainer, &model);
    char *input = settings.prompt || settings.chat ? NULL : read_prompt(c);
    settings.prompt = input ? input : settings.prompt;
    if (context_ok(c)) {
        generate(c, &settings, &model);
    }
    free(input);
    text_model_close(&model);
}
