#include "hub.h"

#include "hub_fetch.h"
#include "hub_settings.h"
#include "interrupt.h"

#include "base/text.h"
#include "io/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Names the small files that the snapshot lacks though the hub may have them. */
static void list_doubts(hst_ctx *c, const struct hub_cache *cache, char *list, size_t size) {
    list[0] = '\0';
    for (const char *const *file = hub_small_files; *file; file++) {
        size_t length = strlen(list);
        if (hub_files_in_doubt(c, cache, *file)) {
            snprintf(list + length, size - length, "%s%s", length ? ", " : "", *file);
        }
    }
}

/* A message may quote a downloaded file. */
static void make_error_printable(hst_ctx *c) {
    struct text message = {0};
    text_append_printable(&message, c->error.message);
    snprintf(c->error.message, sizeof c->error.message, "%s",
             message.bytes && !message.failed ? message.bytes : hst_status_text(c->error.status));
    text_free(&message);
}

static void complete(hst_ctx *c, const struct hub_name *name, enum hub_need need,
                     struct hub_cache *cache) {
    char missing[NAME_MAX + 1];
    char doubts[256];
    bool suffices = hub_files_suffice(c, cache, need, missing);
    list_doubts(c, cache, doubts, sizeof doubts);
    if (!context_ok(c) || (suffices && !doubts[0])) {
        return;
    }
    const char *offline = hub_settings_offline();
    if (!offline) {
        hub_fetch(c, name, need, suffices, cache);
    } else if (suffices) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s is set", offline);
    } else {
        context_fail(c, HST_ERR_NOT_FOUND, NULL,
                     "%s is not a local folder, its %s is not in the cache (%s), and %s forbids a "
                     "download",
                     name->repository, missing, cache->folder, offline);
    }
    if (!context_ok(c) && suffices && !interrupt_pending()) {
        make_error_printable(c);
        struct error cause = c->error;
        hst_error_clear(c);
        list_doubts(c, cache, doubts, sizeof doubts);
        if (doubts[0]) {
            context_warn(c, NULL, "using the cached %s without %s, which the hub may have: %s",
                         name->repository, doubts, cause.message);
        }
    }
}

static void find_snapshot(hst_ctx *c, const char *text, enum hub_need need, char folder[PATH_MAX]) {
    struct hub_name name;
    struct hub_cache cache;
    hub_name_parse(c, text, &name);
    if (context_ok(c)) {
        hub_cache_find(c, &name, &cache);
        complete(c, &name, need, &cache);
        hub_cache_snapshot(c, &cache, folder);
    }
}

void hub_resolve(hst_ctx *c, const char *name, enum hub_need need, char folder[PATH_MAX]) {
    if (!context_ok(c)) {
        folder[0] = '\0';
        return;
    }
    struct stat status;
    int code = stat(name, &status) == 0 ? 0 : errno;
    if (code == 0 && S_ISDIR(status.st_mode)) {
        folder_file(c, "", name, folder);
    } else if (code == 0) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s is a file; a model is the folder that holds its " HUB_CONFIG, name);
    } else if (lstat(name, &status) == 0 || (code != ENOENT && code != ENOTDIR)) {
        error_set_system(&c->error, code, "open the folder", name);
    } else {
        find_snapshot(c, name, need, folder);
    }
    if (!context_ok(c)) {
        make_error_printable(c);
        folder[0] = '\0';
    }
}
