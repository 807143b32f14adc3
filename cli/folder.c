#include "folder.h"

#include "io/draft.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void folder_prepare(hst_ctx *c, const char *folder, const char *name, char path[PATH_MAX]) {
    if (!hst_ok(c)) {
        return;
    }
    const char *joint = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, joint, name) >= PATH_MAX) {
        error_set_system(&c->error, ENAMETOOLONG, "make the folder", folder);
        return;
    }
    for (char *slash = strchr(path + 1, '/'); slash && hst_ok(c); slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST) {
            error_set_system(&c->error, errno, "make the folder", path);
        }
        *slash = '/';
    }
    struct draft trial;
    if (hst_ok(c) && draft_open(c, &trial, path)) {
        draft_discard(&trial);
    }
}
