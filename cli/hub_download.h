/* Brings one file of a model into its snapshot, over a network that may fail. */
#ifndef CLI_HUB_DOWNLOAD_H
#define CLI_HUB_DOWNLOAD_H

#include "hub_cache.h"
#include "hub_http.h"

struct hub_client {
    struct http *http;
    const struct hub_name *name;
    const char *revision; /* the one that requests name */
    /* If it has no commit, the first file that arrives decides it. A file of any other commit is an
     * error from then on. */
    struct hub_cache cache;
    bool is_impatient; /* the cache would do, so a server that never answered is not asked again */
};

/* Both are false after an error, and also if the server has no such file, which is no error. */
bool hub_download(hst_ctx *c, struct hub_client *client, const char *file);
bool hub_offers(hst_ctx *c, struct hub_client *client, const char *file);

#endif
