/* The environment variables of huggingface_hub, with the meanings that it gives them. */
#ifndef CLI_HUB_SETTINGS_H
#define CLI_HUB_SETTINGS_H

#include "core/context.h"

#include <limits.h>

enum {
    HUB_TOKEN_SIZE = 4096
};

void hub_settings_cache(hst_ctx *c, char folder[PATH_MAX]);

/* The variable that forbids the network, or NULL if none does. */
const char *hub_settings_offline(void);

const char *hub_settings_endpoint(void);

/* Empty if there is none. */
void hub_settings_token(hst_ctx *c, char token[HUB_TOKEN_SIZE]);

/* For how many seconds a server may be silent. */
double hub_settings_timeout(void);

#endif
