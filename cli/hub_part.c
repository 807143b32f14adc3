#include "hub_part.h"

#include "interrupt.h"

#include "io/json_file.h"

#include <halfstep/halfstep.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool hub_part_reuse(hst_ctx *c, const struct hub_part *part, const char *hash, int64_t size) {
    if (hash[0] && !hub_cache_has(c, part->cache, part->file)) {
        char path[PATH_MAX];
        struct stat status;
        hub_cache_blob(c, part->cache, hash, "", path);
        if (context_ok(c) && stat(path, &status) == 0 && (size < 0 || status.st_size == size)) {
            hub_cache_link(c, part->cache, part->file, hash);
        }
    }
    return hub_cache_has(c, part->cache, part->file);
}

/* Gives the descriptor that holds the lock, or -1 if there can be none. */
static int wait_for_lock(const char *path, const char *file) {
    for (bool has_said = false; !interrupt_pending();) {
        int lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
        if (lock < 0) {
            break;
        }
        int code = flock(lock, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        struct stat status;
        if (code == 0 && fstat(lock, &status) == 0 && status.st_nlink > 0) {
            return lock; /* and Python, which may remove the file as it lets go, has not */
        }
        close(lock);
        if (code != 0 && code != EWOULDBLOCK) {
            break;
        }
        if (!has_said) {
            fprintf(stderr, "waiting for another download of %s\n", file);
            has_said = true;
        }
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
    return -1;
}

void hub_part_open(hst_ctx *c, struct hub_part *part, const char *hash) {
    char name[DIGEST_SIZE];
    snprintf(part->hash, sizeof part->hash, "%s", hash);
    memcpy(name, part->hash, sizeof name);
    if (!hash[0]) {
        digest_lines((const char *[]){part->cache->commit, part->file, NULL}, name);
    }
    hub_cache_lock_file(c, part->cache, name, part->path);
    if (!context_ok(c)) {
        return;
    }
    part->lock = wait_for_lock(part->path, part->file);

    /* With no lock, the name must be one that no other process or machine takes. */
    char ending[64] = ".incomplete";
    if (part->lock < 0) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        snprintf(ending, sizeof ending, ".%d-%ld.incomplete", getpid(), now.tv_nsec);
    }
    hub_cache_blob(c, part->cache, name, ending, part->path);
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC | (hash[0] ? 0 : O_TRUNC);
    part->descriptor = context_ok(c) ? open(part->path, flags, DEFFILEMODE) : -1;
    part->size = part->descriptor < 0 ? -1 : lseek(part->descriptor, 0, SEEK_END);
    part->is_open = true;
    if (part->size < 0) {
        error_set_system(&c->error, errno, "write", part->path);
    }
}

void hub_part_write(hst_ctx *c, struct hub_part *part, const char *bytes, int64_t count) {
    while (count > 0 && context_ok(c)) {
        ssize_t written = write(part->descriptor, bytes, (size_t)count);
        if (written >= 0) {
            bytes += written;
            count -= written;
            part->size += written;
        } else if (errno != EINTR) {
            error_set_system(&c->error, errno, "write", part->path);
        }
    }
}

void hub_part_empty(hst_ctx *c, struct hub_part *part) {
    if (part->size > 0 && ftruncate(part->descriptor, 0) != 0) {
        error_set_system(&c->error, errno, "write", part->path);
    }
    part->size = 0;
}

static bool has_ending(const struct hub_part *part, const char *ending) {
    const char *dot = strrchr(part->file, '.');
    return dot && strcmp(dot, ending) == 0;
}

bool hub_part_is_checkable(const struct hub_part *part) {
    return part->hash[0] || has_ending(part, ".json") || has_ending(part, ".safetensors");
}

static bool has_digest(hst_ctx *c, const struct hub_part *part, enum digest_kind kind) {
    char digest[DIGEST_SIZE];
    digest_file(c, part->path, kind, digest);
    return strcmp(digest, part->hash) == 0;
}

/* The hub's short hashes are git's, but some mirrors state a plain SHA-1. */
static bool matches_hash(hst_ctx *c, const struct hub_part *part) {
    return strlen(part->hash) == SHA256_DIGITS
               ? has_digest(c, part, DIGEST_SHA256)
               : has_digest(c, part, DIGEST_GIT) || has_digest(c, part, DIGEST_SHA1);
}

/* This also keeps a proxy's log-in page out of the cache. */
static bool matches_format(hst_ctx *c, const struct hub_part *part) {
    if (has_ending(part, ".json")) {
        json_decref(read_json_file(c, part->path));
    } else if (has_ending(part, ".safetensors")) {
        hst_drop(c, hst_safetensors_open(c, part->path));
    }
    if (hst_error(c) == HST_ERR_CORRUPT) {
        hst_error_clear(c);
        return false;
    }
    return true;
}

const char *hub_part_finish(hst_ctx *c, struct hub_part *part) {
    char name[DIGEST_SIZE];
    memcpy(name, part->hash, sizeof name);
    if (fsync(part->descriptor) != 0 && errno != EINVAL) {
        error_set_system(&c->error, errno, "write", part->path);
    } else if (part->hash[0] && !matches_hash(c, part)) {
        return "what arrived does not match its checksum";
    } else if (!part->hash[0]) {
        if (!matches_format(c, part)) {
            return "what arrived is cut short, or is another kind of file";
        }
        digest_file(c, part->path, DIGEST_SHA256, name);
    }
    char blob[PATH_MAX];
    hub_cache_blob(c, part->cache, name, "", blob);
    if (context_ok(c) && rename(part->path, blob) != 0) {
        error_set_system(&c->error, errno, "write", blob);
    }
    hub_cache_link(c, part->cache, part->file, name);
    return NULL;
}

void hub_part_close(hst_ctx *c, struct hub_part *part) {
    if (!part->is_open) {
        return;
    }
    if (part->descriptor >= 0) {
        if (!part->hash[0] || part->lock < 0 || part->size == 0 ||
            hst_error(c) == HST_ERR_NO_SPACE) {
            unlink(part->path);
        }
        close(part->descriptor);
    }
    if (part->lock >= 0) {
        close(part->lock);
    }
    part->is_open = false;
    part->size = 0;
}
