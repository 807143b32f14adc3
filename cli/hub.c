#include "hub.h"

#include "hub_files.h"

#include "io/folder.h"

#include <sys/stat.h>

static void find_snapshot(hst_ctx *c, const char *text, enum hub_need need, char folder[PATH_MAX]) {
    struct hub_name name;
    struct hub_cache cache;
    char missing[NAME_MAX + 1];
    hub_name_parse(c, text, &name);
    hub_cache_find(c, &name, &cache);
    if (!hub_files_suffice(c, &cache, need, missing)) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s is no folder, and %s lacks its %s", text,
                     cache.folder, missing);
    }
    hub_cache_snapshot(c, &cache, folder);
}

void hub_resolve(hst_ctx *c, const char *name, enum hub_need need, char folder[PATH_MAX]) {
    struct stat status;
    if (!context_ok(c)) {
        folder[0] = '\0';
        return;
    }
    if (stat(name, &status) != 0) {
        find_snapshot(c, name, need, folder);
    } else if (S_ISDIR(status.st_mode)) {
        folder_file(c, "", name, folder);
    } else {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s is a file; a model is the folder that holds its " HUB_CONFIG, name);
    }
    if (!context_ok(c)) {
        folder[0] = '\0';
    }
}
