#include "hub_fetch.h"

#include "hub_download.h"

#include "models/pretrained.h"

/* Whatever can be used has one of these. */
static const char *const first_files[] = {HUB_CONFIG, HUB_ADAPTER_CONFIG, HUB_VOCABULARY};

static const char *const pickles[] = {"pytorch_model.bin", "pytorch_model.bin.index.json",
                                      "adapter_model.bin"};

/* Names the commit in all later requests, so that a branch may move meanwhile. False for a mirror
 * that knows only branches. */
static bool pin(hst_ctx *c, struct hub_client *client) {
    client->revision = client->cache.commit;
    for (int i = 0; i < COUNT_OF(first_files); i++) {
        if (hub_cache_has(c, &client->cache, first_files[i])) {
            if (hub_is_commit(client->revision) && hub_offers(c, client, first_files[i])) {
                return true;
            }
            break;
        }
    }
    client->revision = client->name->revision;
    return false;
}

static void look_up_revision(hst_ctx *c, struct hub_client *client) {
    const struct hub_name *name = client->name;
    bool is_commit = hub_is_commit(name->revision);
    if (!is_commit) {
        client->cache.commit[0] = '\0';
    }
    for (int i = 0; i < COUNT_OF(first_files); i++) {
        /* A cached file is no proof that this server has the commit. */
        if ((!is_commit || hub_offers(c, client, first_files[i])) &&
            hub_download(c, client, first_files[i])) {
            if (!is_commit) {
                pin(c, client);
            }
            return;
        }
    }
    context_fail(c, HST_ERR_NOT_FOUND, NULL,
                 "%s is not a local folder, and %s has no such model at the revision %s (it "
                 "answered 404 for " HUB_CONFIG "). Check the name",
                 name->repository, http_origin(client->http), name->revision);
}

static void download_if_any(hst_ctx *c, struct hub_client *client, const char *file) {
    if (hub_files_in_doubt(c, &client->cache, file) && !hub_download(c, client, file)) {
        hub_cache_rule_out(c, &client->cache, file);
    }
}

static void download_shards(hst_ctx *c, struct hub_client *client) {
    json_t *shards = hub_files_shards(c, &client->cache);
    for (void *at = json_object_iter(shards); at; at = json_object_iter_next(shards, at)) {
        if (!hub_download(c, client, json_object_iter_key(at))) {
            context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s has no %s, which its index names",
                         client->name->repository, json_object_iter_key(at));
        }
    }
    json_decref(shards);
}

static bool download_model(hst_ctx *c, struct hub_client *client) {
    if (!hub_cache_has(c, &client->cache, HUB_CONFIG) ||
        hub_cache_has(c, &client->cache, HUB_ADAPTER_CONFIG)) {
        return false;
    }
    /* A refusal should not cost a download of gigabytes. */
    char snapshot[PATH_MAX];
    hub_cache_snapshot(c, &client->cache, snapshot);
    pretrained_check_config(c, snapshot);
    if (hub_download(c, client, HUB_WEIGHTS)) {
        return true;
    }
    bool is_sharded = hub_download(c, client, HUB_INDEX);
    if (is_sharded) {
        download_shards(c, client);
    }
    return is_sharded;
}

static void download_weights(hst_ctx *c, struct hub_client *client) {
    if (download_model(c, client) || (hub_download(c, client, HUB_ADAPTER_CONFIG) &&
                                      hub_download(c, client, HUB_ADAPTER_WEIGHTS))) {
        return;
    }
    for (int i = 0; i < COUNT_OF(pickles); i++) {
        if (hub_offers(c, client, pickles[i])) {
            context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                         "%s has its weights only as a pickle (%s), which Halfstep does not read. "
                         "Convert them to safetensors, or name a revision that has those, as in "
                         "%s@refs/pr/1",
                         client->name->repository, pickles[i], client->name->repository);
        }
    }
}

static void fill_snapshot(hst_ctx *c, struct hub_client *client, enum hub_need need) {
    const struct hub_cache *cache = &client->cache;
    char missing[NAME_MAX + 1];
    for (const char *const *file = hub_small_files; *file; file++) {
        download_if_any(c, client, *file);
    }
    if (hub_files_suffice(c, cache, need, missing)) {
        return;
    }
    if (need == HUB_MODEL) {
        download_weights(c, client);
    } else {
        download_if_any(c, client, HUB_ADAPTER_CONFIG);
    }
    if (!hub_files_suffice(c, cache, need, missing)) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s at %s has no %s", client->name->repository,
                     http_origin(client->http), missing);
    }
}

void hub_fetch(hst_ctx *c, const struct hub_name *name, enum hub_need need, bool suffices,
               struct hub_cache *cache) {
    struct hub_client client = {
        .http = http_open(c),
        .name = name,
        .revision = name->revision,
        .cache = *cache,
        .is_impatient = suffices,
    };
    if (!client.http) {
        return;
    }
    if (!suffices || !pin(c, &client)) {
        look_up_revision(c, &client);
    }
    fill_snapshot(c, &client, need);
    hub_cache_set_ref(c, &client.cache, name->revision);
    if (context_ok(c)) {
        *cache = client.cache;
    }
    http_close(client.http);
}
