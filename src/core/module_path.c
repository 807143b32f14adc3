#include "core/module_path.h"

#include "base/c_locale.h"
#include "core/context.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_COUNT = 2048
};

struct entry {
    struct entry *next;
    alignas(MODULE_PATH_ALIGNMENT) char text[];
};

/* Entries are only ever pushed on the front of a chain, so readers need no lock. */
static struct entry *_Atomic buckets[BUCKET_COUNT];

alignas(MODULE_PATH_ALIGNMENT) const char module_path_root[] = "";

/* The path that `head`, `dot` and `tail` spell, without their being joined. */
struct spelling {
    const char *head, *dot, *tail;
};

/* FNV-1a. */
static uint32_t hash_more(uint32_t hash, const char *text) {
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 16777619u;
    }
    return hash;
}

/* What follows `prefix` in `text`; NULL if `text` is NULL or starts otherwise. */
static const char *after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return text && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static const char *find(const struct entry *entry, struct spelling path) {
    for (; entry; entry = entry->next) {
        const char *rest = after(after(entry->text, path.head), path.dot);
        if (rest && strcmp(rest, path.tail) == 0) {
            return entry->text;
        }
    }
    return NULL;
}

static const char *intern(hst_ctx *c, const char *origin, struct spelling path) {
    uint32_t hash = hash_more(hash_more(hash_more(2166136261u, path.head), path.dot), path.tail);
    struct entry *_Atomic *bucket = &buckets[hash % BUCKET_COUNT];
    struct entry *first = atomic_load(bucket);
    const char *known = find(first, path);
    if (known) {
        return known;
    }
    size_t length = strlen(path.head) + strlen(path.dot) + strlen(path.tail);
    struct entry *entry = context_allocate(c, origin, (int64_t)(sizeof *entry + length + 1), 1);
    if (!entry) {
        return NULL;
    }
    stpcpy(stpcpy(stpcpy(entry->text, path.head), path.dot), path.tail);
    entry->next = first;
    while (!atomic_compare_exchange_weak(bucket, &entry->next, entry)) {
        /* The thread that got in first may have brought the same path. */
        if ((known = find(entry->next, path))) {
            free(entry);
            return known;
        }
    }
    return entry->text;
}

static bool enter(hst_ctx *c, const char *origin, const char *parent, const char *name) {
    const char *path =
        name[0] ? intern(c, origin, (struct spelling){parent, parent[0] ? "." : "", name}) : parent;
    if (path) {
        c->modes.path = path;
    }
    return path != NULL;
}

bool module_path_append(hst_ctx *c, const char *origin, const char *name) {
    return context_ok(c) && enter(c, origin, c->modes.path, name);
}

int64_t module_path_match(hst_ctx *c, const char *origin, const char *pattern, const char *path) {
    if (c_matches(pattern, "")) {
        return 0;
    }
    char *prefix = path[0] ? context_copy_text(c, origin, path) : NULL;
    int64_t found = -1;
    for (int64_t depth = 1, end = 0; prefix && found < 0 && (end == 0 || path[end - 1]); depth++) {
        end += (int64_t)strcspn(path + end, ".");
        prefix[end] = '\0';
        found = c_matches(pattern, prefix) ? depth : -1;
        prefix[end++] = '.';
    }
    free(prefix);
    return found;
}

static bool accepts_path(hst_ctx *c, const char *origin, const char *argument, const char *path) {
    if (context_accepts_pointer(c, origin, argument, path) && path[0] &&
        (path[0] == '.' || path[strlen(path) - 1] == '.' || strstr(path, ".."))) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the path \"%s\" has an empty name in it", path);
    }
    return path && context_ok(c);
}

hst_scope hst_module_path_begin(hst_ctx *c, const char *name) {
    hst_scope scope =
        accepts_path(c, __func__, "name", name) ? scope_begin(c, SCOPE_MODULE_PATH) : 0;
    if (scope && !module_path_append(c, __func__, name)) {
        hst_scope_end(c, scope);
        return 0;
    }
    return scope;
}

hst_status hst_module_path_set(hst_ctx *c, const char *path) {
    if (accepts_path(c, __func__, "path", path)) {
        enter(c, __func__, module_path_root, path);
    }
    return hst_error(c);
}

const char *hst_module_path(hst_ctx *c) {
    return c ? c->modes.path : NULL;
}
