/* Which files make up a model, and how many of them a snapshot has. */
#ifndef CLI_HUB_FILES_H
#define CLI_HUB_FILES_H

#include "hub.h"
#include "hub_cache.h"

#include <jansson.h>

#define HUB_CONFIG "config.json"
#define HUB_VOCABULARY "tokenizer.json"
#define HUB_WEIGHTS "model.safetensors"
#define HUB_INDEX "model.safetensors.index.json"
#define HUB_ADAPTER_CONFIG "adapter_config.json"
#define HUB_ADAPTER_WEIGHTS "adapter_model.safetensors"

/* The small files that are wanted wherever they exist, and then NULL. */
extern const char *const hub_small_files[];

/* An object whose keys are the shards that the snapshot's index names; give it to json_decref(). */
json_t *hub_files_shards(hst_ctx *c, const struct hub_cache *cache);

/* Whether the snapshot has all that cannot be done without. If not, `missing` gets one file. */
bool hub_files_suffice(hst_ctx *c, const struct hub_cache *cache, enum hub_need need,
                       char missing[NAME_MAX + 1]);

/* Whether the snapshot lacks `file`, though the hub may have it. */
bool hub_files_in_doubt(hst_ctx *c, const struct hub_cache *cache, const char *file);

#endif
