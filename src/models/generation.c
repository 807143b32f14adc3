#include "models/generation.h"

#include "io/folder.h"
#include "models/pretrained.h"
#include "nn/layer.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    PART_LENGTH = 256, /* a prompt is read so many tokens at a time, which bounds the activations */
};

void generation_free(struct generation *generation) {
    hst_release(generation->cache);
    free(generation->cached.at);
    free(generation->end_tokens.at);
    *generation = (struct generation){0};
}

static void read_end_tokens(hst_ctx *c, const char *folder, const char *name,
                            struct token_ids *ids) {
    struct config file;
    if (!folder_has(c, folder, name, file.path)) {
        return;
    }
    config_open(c, &file, folder, name);
    json_t *value = config_value(&file, "eos_token_id");
    size_t count = json_is_array(value) ? json_array_size(value) : value != NULL;
    for (size_t i = 0; i < count; i++) {
        const json_t *id = json_is_array(value) ? json_array_get(value, i) : value;
        if (!json_is_integer(id)) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s: \"eos_token_id\" must be a token's id, or a list of them", file.path);
        } else if (json_integer_value(id) >= 0 && json_integer_value(id) < MOST_TOKENS) {
            token_ids_append(c, ids, &(int32_t){(int32_t)json_integer_value(id)}, 1);
        }
    }
    config_close(&file);
}

void generation_read_end_tokens(hst_ctx *c, struct generation *generation, const char *folder) {
    read_end_tokens(c, folder, CONFIG_NAME, &generation->end_tokens);
    read_end_tokens(c, folder, "generation_config.json", &generation->end_tokens);
}

/* The cache doubles, so that a model of many positions pays only for those that it uses. */
static int64_t capacity_for(const struct language_config *config, int64_t length) {
    int64_t capacity = PART_LENGTH;
    while (capacity < length) {
        capacity *= 2;
    }
    return min_i64(capacity, config->positions);
}

double generation_bytes(const struct language_config *config, hst_dtype precision, int64_t length) {
    int64_t capacity = capacity_for(config, min_i64(length, config->positions));
    double slots = (double)capacity + (double)capacity_for(config, capacity / 2); /* as it grows */
    double slot = 2 * (double)(config->layers * config->key_heads * config->head_width);
    double block = (double)(config->family->saved_values(config, true) + capacity); /* and a mask */
    return slots * slot * (double)dtype_size(precision) + PART_LENGTH * block * sizeof(float);
}

static void make_room(hst_ctx *c, struct generation *generation, int64_t length) {
    if (generation->cache && hst_tensor_size(c, generation->cache, -2) >= length) {
        return;
    }
    hst_tensor *larger = language_cache(c, generation->config, generation->cache,
                                        capacity_for(generation->config, length),
                                        generation->precision, generation->device);
    if (context_ok(c)) {
        hst_release(generation->cache);
        generation->cache = hst_retain(larger);
    }
}

/* Adds the tokens to the cache, and gives the logits of the next, in f32 on the CPU. */
static hst_tensor *read_tokens(hst_ctx *c, struct generation *generation, const int32_t *tokens,
                               int64_t count) {
    hst_scope scope = hst_no_grad_begin(c);
    make_room(c, generation, generation->cached.count + count);
    hst_tensor *ids = hst_tensor_from(c, tokens, count, HST_I32, (int64_t[]){1, count}, 2);
    hst_value offset = box_int(generation->cached.count);
    hst_list *inputs = hst_list_new(c);
    hst_list_append_tensor(c, inputs, NULL,
                           hst_to_device(c, hst_to(c, ids, HST_I64), generation->device));
    hst_list_append_tensor(c, inputs, "cache", generation->cache);
    hst_list_append(c, inputs, "offset", &offset);
    hst_autocast_begin(c, generation->precision);
    hst_tensor *logits = hst_list_tensor(c, hst_module_call(c, generation->model, inputs), 0);
    logits = hst_contiguous(c, hst_to(c, hst_to_device(c, logits, HST_CPU), HST_F32));
    if (context_ok(c)) {
        token_ids_append(c, &generation->cached, tokens, count);
        generation->tokens_read += count;
    }
    return hst_scope_return(c, scope, logits);
}

bool generation_check_prompt(hst_ctx *c, const struct language_config *config,
                             const struct token_ids *prompt) {
    if (prompt->count == 0) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "the prompt is empty, and the model has no token to begin a text with");
    } else if (prompt->count > config->positions) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "the prompt has %" PRId64 " tokens, but the model has only %" PRId64
                     " positions",
                     prompt->count, config->positions);
    }
    for (int64_t i = 0; i < prompt->count && context_ok(c); i++) {
        if (prompt->at[i] >= config->vocabulary) {
            context_fail(c, HST_ERR_INDEX, NULL,
                         "the tokenizer does not fit the model: it gives the id %" PRId32
                         " for the prompt, but \"vocab_size\" is %" PRId64,
                         prompt->at[i], config->vocabulary);
        }
    }
    return context_ok(c);
}

/* NULL if it was stopped. The last token is always read, as its logits are not kept. */
static hst_tensor *read_prompt(hst_ctx *c, struct generation *generation,
                               const struct token_ids *prompt, struct token_listener listener) {
    struct token_ids *cached = &generation->cached;
    int64_t shared = 0;
    while (shared < min_i64(cached->count, prompt->count - 1) &&
           cached->at[shared] == prompt->at[shared]) {
        shared++;
    }
    cached->count = shared;
    while (prompt->count - cached->count > PART_LENGTH) {
        hst_drop(c, read_tokens(c, generation, prompt->at + cached->count, PART_LENGTH));
        if (!context_ok(c) || !listener.hear(c, -1, listener.user)) {
            return NULL;
        }
    }
    return read_tokens(c, generation, prompt->at + cached->count, prompt->count - cached->count);
}

static bool is_end_token(const struct generation *generation, int32_t token) {
    for (int64_t i = 0; i < generation->end_tokens.count; i++) {
        if (generation->end_tokens.at[i] == token) {
            return true;
        }
    }
    return false;
}

enum generation_stop generation_continue(hst_ctx *c, struct generation *generation,
                                         const struct token_ids *prompt, int64_t max_tokens,
                                         struct token_listener listener) {
    const struct language_config *config = generation->config;
    hst_tensor *logits = generation_check_prompt(c, config, prompt)
                             ? read_prompt(c, generation, prompt, listener)
                             : NULL;
    for (int64_t count = 1; logits; count++) {
        int32_t token =
            sample_token(c, hst_tensor_data(c, logits), config->vocabulary, generation->sampling,
                         random_unit(generation->random, generation->draws++));
        hst_drop(c, logits);
        if (is_end_token(generation, token)) {
            return STOP_AT_END_TOKEN;
        }
        if (!context_ok(c) || !listener.hear(c, token, listener.user)) {
            break;
        }
        if (count >= max_tokens) {
            return STOP_AT_MAX_TOKENS;
        }
        if (generation->cached.count == config->positions) {
            return STOP_AT_LAST_POSITION;
        }
        logits = read_tokens(c, generation, &token, 1);
    }
    return STOP_EARLY;
}
