#include "io/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* As many writers of one destination may be killed at once with none of their drafts missed. */
    NAMES_SWEPT = 8
};

static bool name_draft(const char *target, int number, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s.halfstep-draft%d", target, number) < PATH_MAX;
}

static bool is_at(int descriptor, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && lstat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* A writer locks its draft, and the lock dies with it. Only the lock's holder renames or removes a
 * draft, so one that is still at `path` once it is locked here stays there. */
static void remove_if_abandoned(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_at(descriptor, path)) {
        unlink(path);
    }
    close(descriptor);
}

/* False if another writer took the new draft for abandoned before it was locked. On a file system
 * with no locks, none ever does. */
static bool claim(int descriptor) {
    struct stat status;
    return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
           (fstat(descriptor, &status) != 0 || status.st_nlink > 0);
}

/* Takes the first free name. mkstemp() would ignore the umask, and leave the file private. */
static int create_beside(const char *target, mode_t mode, char path[PATH_MAX]) {
    for (int number = 0; number < NAMES_SWEPT && name_draft(target, number, path); number++) {
        remove_if_abandoned(path);
    }
    for (int number = 0; name_draft(target, number, path); number++) {
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor < 0 ? errno != EEXIST : claim(descriptor)) {
            return descriptor;
        }
        if (descriptor >= 0) {
            close(descriptor);
        }
    }
    errno = ENAMETOOLONG;
    return -1;
}

bool draft_open(hst_ctx *c, struct draft *draft, const char *destination) {
    struct stat existing;
    bool exists = stat(destination, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode)) {
        context_fail(c, HST_ERR_IO, NULL, "cannot write %s: it exists, and is not a regular file",
                     destination);
        return false;
    }
    if (!destination[0]) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "cannot write a file whose path is empty");
        return false;
    }
    draft->destination = destination;
    if (!exists || !realpath(destination, draft->target)) {
        snprintf(draft->target, PATH_MAX, "%s", destination);
    }
    mode_t mode = exists ? existing.st_mode & ACCESSPERMS : DEFFILEMODE;
    draft->descriptor = create_beside(draft->target, mode, draft->path);
    if (draft->descriptor < 0) {
        error_set_system(&c->error, errno, "write", destination);
        return false;
    }
    if (exists) {
        fchmod(draft->descriptor, mode); /* the umask may have taken some of it */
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
        (fsync(draft->descriptor) != 0 || rename(draft->path, draft->target) != 0)) {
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
    unlink(draft->path);
    close(draft->descriptor);
}

hst_status draft_save(hst_ctx *c, const char *destination, const void *bytes, size_t count) {
    struct draft draft;
    if (!context_ok(c) || !draft_open(c, &draft, destination)) {
        return hst_error(c);
    }
    draft_write(c, &draft, bytes, (int64_t)count);
    return draft_commit(c, &draft);
}
