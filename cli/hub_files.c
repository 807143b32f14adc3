#include "hub_files.h"

#include "io/json_file.h"

#include <stdio.h>
#include <string.h>

const char *const hub_small_files[] = {
    HUB_CONFIG,
    HUB_VOCABULARY,
    "tokenizer_config.json",
    "special_tokens_map.json",
    "generation_config.json",
    "chat_template.jinja",
    NULL,
};

static bool is_shard_name(const json_t *value) {
    const char *name = json_string_value(value);
    const char *ending = name ? strrchr(name, '.') : NULL;
    return ending && strcmp(ending, ".safetensors") == 0 && hub_is_file_name(name) &&
           strlen(name) == json_string_length(value);
}

json_t *hub_files_shards(hst_ctx *c, const struct hub_cache *cache) {
    char path[PATH_MAX];
    hub_cache_file(c, cache, HUB_INDEX, path);
    json_t *index = context_ok(c) ? read_json_file(c, path) : NULL;
    json_t *map = json_object_get(index, "weight_map");
    if (json_object_size(map) == 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has no weight_map that names a shard", path);
    }
    json_t *shards = json_object();
    const char *tensor = NULL;
    json_t *shard = NULL;
    json_object_foreach(map, tensor, shard) {
        if (!is_shard_name(shard)) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s: the shard of '%.100s' is not a .safetensors file beside the index",
                         path, tensor);
            break;
        }
        put_json(c, path, shards, json_string_value(shard), json_true());
    }
    json_decref(index);
    if (!context_ok(c)) {
        json_decref(shards);
        return NULL;
    }
    return shards;
}

static bool require(hst_ctx *c, const struct hub_cache *cache, const char *file,
                    char missing[NAME_MAX + 1]) {
    snprintf(missing, NAME_MAX + 1, "%s", file);
    return hub_cache_has(c, cache, file);
}

static bool has_shards(hst_ctx *c, const struct hub_cache *cache, char missing[NAME_MAX + 1]) {
    json_t *shards = hub_files_shards(c, cache);
    bool has_all = context_ok(c);
    for (void *at = json_object_iter(shards); at && has_all;
         at = json_object_iter_next(shards, at)) {
        has_all = require(c, cache, json_object_iter_key(at), missing);
    }
    json_decref(shards);
    return has_all;
}

bool hub_files_suffice(hst_ctx *c, const struct hub_cache *cache, enum hub_need need,
                       char missing[NAME_MAX + 1]) {
    bool is_adapter = hub_cache_has(c, cache, HUB_ADAPTER_CONFIG);
    if (need == HUB_TOKENIZER) {
        /* An adapter may leave the tokenizer to its base model. */
        return require(c, cache, HUB_VOCABULARY, missing) ||
               (is_adapter && hub_cache_rules_out(c, cache, HUB_VOCABULARY));
    }
    if (is_adapter) {
        return require(c, cache, HUB_ADAPTER_WEIGHTS, missing);
    }
    return require(c, cache, HUB_CONFIG, missing) &&
           (require(c, cache, HUB_WEIGHTS, missing) ||
            (hub_cache_has(c, cache, HUB_INDEX) && has_shards(c, cache, missing)));
}

bool hub_files_in_doubt(hst_ctx *c, const struct hub_cache *cache, const char *file) {
    return !hub_cache_has(c, cache, file) && !hub_cache_rules_out(c, cache, file);
}
