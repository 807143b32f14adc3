/* One model's part of the cache that huggingface_hub keeps:
 *
 *   models--OWNER--MODEL/refs/REVISION          holds the name of a commit
 *                        blobs/HASH             a file's contents, always whole
 *                        snapshots/COMMIT/FILE  a relative link to a blob
 *                        .no_exist/COMMIT/FILE  says that the commit has no such file
 *                        trees/COMMIT.json      lists the commit's files; only read here
 *   .locks/models--OWNER--MODEL/HASH.lock       held by whoever writes the blob
 */
#ifndef CLI_HUB_CACHE_H
#define CLI_HUB_CACHE_H

#include "hub_name.h"

struct hub_cache {
    char folder[PATH_MAX];
    char locks[PATH_MAX];
    char commit[NAME_MAX + 1]; /* of the snapshot in use; empty if there is none yet */
};

/* Finds the model's folder and the commit that its revision last stood for. Writes nothing. */
void hub_cache_find(hst_ctx *c, const struct hub_name *name, struct hub_cache *cache);

void hub_cache_snapshot(hst_ctx *c, const struct hub_cache *cache, char folder[PATH_MAX]);
void hub_cache_file(hst_ctx *c, const struct hub_cache *cache, const char *file,
                    char path[PATH_MAX]);

/* Both are false for a file that nobody has asked the hub for. */
bool hub_cache_has(hst_ctx *c, const struct hub_cache *cache, const char *file);
bool hub_cache_rules_out(hst_ctx *c, const struct hub_cache *cache, const char *file);

/* These give the path of a file, and make the folder that it belongs in. */
void hub_cache_blob(hst_ctx *c, const struct hub_cache *cache, const char *name, const char *ending,
                    char path[PATH_MAX]);
void hub_cache_lock_file(hst_ctx *c, const struct hub_cache *cache, const char *blob,
                         char path[PATH_MAX]);

void hub_cache_link(hst_ctx *c, const struct hub_cache *cache, const char *file, const char *blob);
void hub_cache_rule_out(hst_ctx *c, const struct hub_cache *cache, const char *file);

/* Records that `revision` stands for the commit in use. */
void hub_cache_set_ref(hst_ctx *c, const struct hub_cache *cache, const char *revision);

#endif
