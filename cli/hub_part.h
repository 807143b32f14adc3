/* A file on its way into the cache. It grows under a name that nothing reads, and becomes a blob
 * only once it has been checked. */
#ifndef CLI_HUB_PART_H
#define CLI_HUB_PART_H

#include "digest.h"
#include "hub_cache.h"

struct hub_part {
    const struct hub_cache *cache;
    const char *file;
    bool is_open;           /* this and the rest start as zeros */
    char hash[DIGEST_SIZE]; /* what the server says of the whole file; may be empty */
    int64_t size;
    int lock; /* -1 on a file system with no locks */
    int descriptor;
    char path[PATH_MAX];
};

/* Links the file into the snapshot if the cache has it already, and says whether it has. `size` is
 * -1 if it is not known. */
bool hub_part_reuse(hst_ctx *c, const struct hub_part *part, const char *hash, int64_t size);

/* Waits for any other writer. If there is a hash, it keeps what an earlier download left. */
void hub_part_open(hst_ctx *c, struct hub_part *part, const char *hash);

void hub_part_write(hst_ctx *c, struct hub_part *part, const char *bytes, int64_t count);
void hub_part_empty(hst_ctx *c, struct hub_part *part);

/* Whether the hash or the file's format would show that its end is missing. */
bool hub_part_is_checkable(const struct hub_part *part);

/* Puts the file in the snapshot if it passes the check. Otherwise it says what is wrong. */
const char *hub_part_finish(hst_ctx *c, struct hub_part *part);

/* Leaves an unfinished part on the disk only if a later download can go on with it. */
void hub_part_close(hst_ctx *c, struct hub_part *part);

#endif
