#include "io/folder.h"

#include "base/c_locale.h"
#include "io/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

int folder_make(hst_ctx *c, const char *folder) {
    int made = 0;
    char path[PATH_MAX];
    folder_file(c, folder, "", path);
    for (char *slash = strchr(path + (path[0] == '/'), '/'); slash && hst_ok(c);
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = mkdir(path, 0777) == 0 ? made + 1 : 0;
        if (!made && errno != EEXIST) {
            error_set_system(&c->error, errno, "make the folder", path);
        }
        *slash = '/';
    }
    return made;
}

void folder_unmake(const char *folder, int made) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *last = path; made > 0 && rmdir(last) == 0; made--) {
        last = dirname(last);
    }
}

int folder_lock(hst_ctx *c, const char *folder) {
    if (!hst_ok(c)) {
        return -1;
    }
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        error_set_system(&c->error, errno, "open the folder", folder);
        return -1;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return descriptor;
    }
    if (errno != EWOULDBLOCK) {
        /* Some network file systems have no locks, and are no reason to refuse. */
        context_warn(c, NULL, "cannot lock %s (%s), so take care that no other run uses it", folder,
                     c_strerror(errno).text);
        return descriptor;
    }
    close(descriptor);
    context_fail(c, HST_ERR_STATE, NULL, "%s is in use by a run that is still going", folder);
    return -1;
}

void folder_file(hst_ctx *c, const char *folder, const char *name, char path[PATH_MAX]) {
    const char *joint = !folder[0] || folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, joint, name) >= PATH_MAX && hst_ok(c)) {
        error_set_system(&c->error, ENAMETOOLONG, "use the folder", folder);
    }
}

bool folder_has(hst_ctx *c, const char *folder, const char *name, char path[PATH_MAX]) {
    struct stat status;
    folder_file(c, folder, name, path);
    return hst_ok(c) && lstat(path, &status) == 0;
}

void folder_try_file(hst_ctx *c, const char *path) {
    struct draft trial;
    if (hst_ok(c) && draft_open(c, &trial, path)) {
        draft_discard(&trial);
    }
}
