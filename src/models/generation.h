/* Continuing a text token by token, on a cache of the keys and values of what has been read. */
#ifndef MODELS_GENERATION_H
#define MODELS_GENERATION_H

#include "core/philox.h"
#include "models/language.h"
#include "models/sampling.h"
#include "tokenizer/tokenizer.h"

/* The caller sets the first group, and leaves the rest zero. */
struct generation {
    hst_module *model; /* borrowed, in eval mode and on `device` */
    const struct language_config *config;
    hst_device device;
    hst_dtype precision;
    struct sampling sampling;
    struct random_stream random;
    struct token_ids end_tokens; /* freed with the rest */

    hst_tensor *cache;
    struct token_ids cached; /* the tokens that it stands for */
    int64_t draws;
    int64_t tokens_read; /* by the model, in all */
};

void generation_free(struct generation *generation);

/* Adds the end tokens that the folder's config.json and generation_config.json name. */
void generation_read_end_tokens(hst_ctx *c, struct generation *generation, const char *folder);

/* About what the cache and the activations take at most, for a text of `length` tokens. */
double generation_bytes(const struct language_config *config, hst_dtype precision, int64_t length);

/* Fails, with false, if it is empty or does not fit the model's positions or vocabulary. */
bool generation_check_prompt(hst_ctx *c, const struct language_config *config,
                             const struct token_ids *prompt);

enum generation_stop {
    STOP_AT_END_TOKEN,
    STOP_AT_MAX_TOKENS,
    STOP_AT_LAST_POSITION,
    STOP_EARLY, /* by the listener, or by an error */
};

struct token_listener {
    /* Gets each new token but an end token, and -1 between the parts of a long prompt. It returns
     * false to stop. */
    bool (*hear)(hst_ctx *c, int32_t token, void *user);
    void *user;
};

/* Continues `prompt` by up to `max_tokens` tokens. What it shares with the start of the last text
 * is not read again. */
enum generation_stop generation_continue(hst_ctx *c, struct generation *generation,
                                         const struct token_ids *prompt, int64_t max_tokens,
                                         struct token_listener listener);

#endif
