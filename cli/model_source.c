#include "model_source.h"

#include "hub.h"

#include "core/context.h"
#include "models/lora.h"

#include <stdio.h>

static void resolve_named_base(hst_ctx *c, const char *model, struct model_folders *folders) {
    lora_read_base(c, folders->model, folders->base_name);
    if (!context_ok(c)) {
        return;
    }
    hub_resolve(c, folders->base_name, HUB_MODEL, folders->base);
    if (!context_ok(c)) {
        struct error cause = c->error;
        hst_error_clear(c);
        context_fail(c, cause.status, NULL,
                     "cannot get the model that the adapter %s names (--base gives another): %s",
                     model, cause.message);
    }
}

void model_folders_resolve(hst_ctx *c, const char *model, const char *base,
                           struct model_folders *folders) {
    folders->base[0] = folders->base_name[0] = '\0';
    hub_resolve(c, model, HUB_MODEL, folders->model);
    if (!lora_is_in(c, folders->model)) {
        if (base) {
            context_fail(c, HST_ERR_ARGUMENT, NULL, "--base is for an adapter, and %s has no %s",
                         model, ADAPTER_CONFIG_NAME);
        }
        return;
    }
    /* An adapter that would be refused must not cost the download of its model. */
    lora_read_config(c, folders->model);
    if (base) {
        snprintf(folders->base_name, PATH_MAX, "%s", base);
        hub_resolve(c, base, HUB_MODEL, folders->base);
    } else {
        resolve_named_base(c, model, folders);
    }
}
