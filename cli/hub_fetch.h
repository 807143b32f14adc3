/* Downloads what a model's snapshot lacks. */
#ifndef CLI_HUB_FETCH_H
#define CLI_HUB_FETCH_H

#include "hub_files.h"

/* A snapshot that `suffices` is completed at its own commit, if the hub still has that. Otherwise
 * the revision is looked up afresh. After an error `cache` is as it was. */
void hub_fetch(hst_ctx *c, const struct hub_name *name, enum hub_need need, bool suffices,
               struct hub_cache *cache);

#endif
