#include "hub_cache.h"

#include "hub_settings.h"

#include "io/draft.h"
#include "io/folder.h"

#include <errno.h>
#include <jansson.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

PRINTF_LIKE(4, 5)
static void entry_path(hst_ctx *c, const char *folder, char path[PATH_MAX], const char *format,
                       ...) {
    char entry[PATH_MAX]; /* a few names, of at most NAME_MAX bytes each */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry, sizeof entry, format, arguments);
    va_end(arguments);
    folder_file(c, folder, entry, path);
}

static bool make_parent(hst_ctx *c, const char *path) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    folder_make(c, dirname(copy));
    return context_ok(c);
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void write_text(hst_ctx *c, const char *path, const char *text) {
    if (make_parent(c, path)) {
        draft_save(c, path, text, strlen(text));
    }
}

/* A damaged ref counts as none, so that a download mends it. */
static void read_ref(const char *path, char commit[NAME_MAX + 1]) {
    FILE *file = fopen(path, "re");
    commit[file ? fread(commit, 1, NAME_MAX, file) : 0] = '\0';
    commit[strcspn(commit, " \r\n")] = '\0';
    if (!hub_is_file_name(commit)) {
        commit[0] = '\0';
    }
    if (file) {
        fclose(file);
    }
}

void hub_cache_find(hst_ctx *c, const struct hub_name *name, struct hub_cache *cache) {
    char root[PATH_MAX] = "";
    hub_settings_cache(c, root);
    const char *slash = strchr(name->repository, '/');
    char model[PATH_MAX];
    entry_path(c, "", model, "models--%.*s%s%s", (int)strcspn(name->repository, "/"),
               name->repository, slash ? "--" : "", slash ? slash + 1 : "");
    folder_file(c, root, model, cache->folder);
    entry_path(c, root, cache->locks, ".locks/%s", model);

    char ref[PATH_MAX];
    entry_path(c, cache->folder, ref, "refs/%s", name->revision);
    cache->commit[0] = '\0';
    if (hub_is_commit(name->revision)) {
        memcpy(cache->commit, name->revision, sizeof cache->commit);
    } else if (context_ok(c)) {
        read_ref(ref, cache->commit);
    }
}

void hub_cache_snapshot(hst_ctx *c, const struct hub_cache *cache, char folder[PATH_MAX]) {
    entry_path(c, cache->folder, folder, "snapshots/%s", cache->commit);
}

void hub_cache_file(hst_ctx *c, const struct hub_cache *cache, const char *file,
                    char path[PATH_MAX]) {
    entry_path(c, cache->folder, path, "snapshots/%s/%s", cache->commit, file);
}

bool hub_cache_has(hst_ctx *c, const struct hub_cache *cache, const char *file) {
    char path[PATH_MAX];
    hub_cache_file(c, cache, file, path);
    return context_ok(c) && cache->commit[0] && is_file(path);
}

static bool listing_lacks(hst_ctx *c, const struct hub_cache *cache, const char *file) {
    char path[PATH_MAX];
    entry_path(c, cache->folder, path, "trees/%s.json", cache->commit);
    json_t *listing = json_load_file(path, 0, NULL);
    json_t *files = json_object_get(listing, "files");
    bool lacks = json_integer_value(json_object_get(listing, "format_version")) == 1 &&
                 json_is_object(files) && !json_object_get(files, file);
    json_decref(listing);
    return lacks;
}

bool hub_cache_rules_out(hst_ctx *c, const struct hub_cache *cache, const char *file) {
    char mark[PATH_MAX];
    entry_path(c, cache->folder, mark, ".no_exist/%s/%s", cache->commit, file);
    return context_ok(c) && cache->commit[0] && (is_file(mark) || listing_lacks(c, cache, file));
}

void hub_cache_blob(hst_ctx *c, const struct hub_cache *cache, const char *name, const char *ending,
                    char path[PATH_MAX]) {
    entry_path(c, cache->folder, path, "blobs/%s%s", name, ending);
    make_parent(c, path);
}

void hub_cache_lock_file(hst_ctx *c, const struct hub_cache *cache, const char *blob,
                         char path[PATH_MAX]) {
    entry_path(c, cache->locks, path, "%s.lock", blob);
    make_parent(c, path);
}

void hub_cache_link(hst_ctx *c, const struct hub_cache *cache, const char *file, const char *blob) {
    char path[PATH_MAX];
    char target[PATH_MAX];
    hub_cache_file(c, cache, file, path);
    entry_path(c, "../..", target, "blobs/%s", blob);
    if (!make_parent(c, path) || symlink(target, path) == 0) {
        return;
    }
    int code = errno;
    if (is_file(path)) {
        return;
    }
    if (code == EEXIST) { /* a link whose blob was deleted */
        unlink(path);
        code = symlink(target, path) == 0 ? 0 : errno;
    } else if (code == EPERM || code == EOPNOTSUPP) { /* a file system with no links */
        hub_cache_blob(c, cache, blob, "", target);
        code = rename(target, path) == 0 ? 0 : errno;
    }
    if (code != 0 && !is_file(path)) {
        error_set_system(&c->error, code, "write", path);
    }
}

void hub_cache_rule_out(hst_ctx *c, const struct hub_cache *cache, const char *file) {
    char mark[PATH_MAX];
    entry_path(c, cache->folder, mark, ".no_exist/%s/%s", cache->commit, file);
    write_text(c, mark, "");
}

void hub_cache_set_ref(hst_ctx *c, const struct hub_cache *cache, const char *revision) {
    char ref[PATH_MAX];
    entry_path(c, cache->folder, ref, "refs/%s", revision);
    if (!hub_is_commit(revision)) {
        write_text(c, ref, cache->commit);
    }
}
