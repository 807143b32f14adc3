#include "io/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Takes the first free name. mkstemp() would ignore the umask, and leave the file private. */
static int create_beside(const char *destination, char path[PATH_MAX]) {
    for (int attempt = 0;; attempt++) {
        if (snprintf(path, PATH_MAX, "%s.draft%d", destination, attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
}

bool draft_open(hst_ctx *c, struct draft *draft, const char *destination) {
    struct stat existing;
    if (stat(destination, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        context_fail(c, HST_ERR_IO, NULL, "cannot write %s: it exists, and is not a regular file",
                     destination);
        return false;
    }
    draft->destination = destination;
    draft->descriptor = create_beside(destination, draft->path);
    if (draft->descriptor < 0) {
        error_set_system(&c->error, errno, "write", destination);
        return false;
    }
    return true;
}

void draft_write(hst_ctx *c, struct draft *draft, const void *bytes, int64_t count) {
    for (int64_t done = 0; done < count && context_ok(c);) {
        ssize_t written =
            write(draft->descriptor, (const char *)bytes + done, (size_t)(count - done));
        if (written >= 0) {
            done += written;
        } else if (errno != EINTR) {
            error_set_system(&c->error, errno, "write", draft->destination);
        }
    }
}

/* Makes a rename outlast a power cut. Not every file system can, and the file is whole either way,
 * so a failure is no error. */
static void sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

hst_status draft_commit(hst_ctx *c, struct draft *draft) {
    if (context_ok(c) &&
        (fsync(draft->descriptor) != 0 || rename(draft->path, draft->destination) != 0)) {
        error_set_system(&c->error, errno, "write", draft->destination);
    }
    if (!context_ok(c)) {
        draft_discard(draft);
        return hst_error(c);
    }
    close(draft->descriptor);
    sync_folder(dirname(draft->path));
    return HST_OK;
}

void draft_discard(struct draft *draft) {
    close(draft->descriptor);
    unlink(draft->path);
}
