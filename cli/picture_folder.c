#include "picture_folder.h"

#include "io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    DEEPEST_FOLDER = 32
};

void names_add(hst_ctx *c, struct names *names, const char *text, size_t length) {
    if (!context_reserve(c, NULL, &names->at, &names->capacity, names->count + 1,
                         sizeof *names->at)) {
        return;
    }
    char *copy = context_allocate(c, NULL, (int64_t)length + 1, 1);
    if (copy) {
        names->at[names->count++] = memcpy(copy, text, length);
    }
}

void names_free(struct names *names) {
    for (int64_t i = 0; i < names->count; i++) {
        free(names->at[i]);
    }
    free(names->at);
    *names = (struct names){0};
}

static bool is_among(const char *name, const char *const *list) {
    while (*list && strcasecmp(name, *list) != 0) {
        list++;
    }
    return *list != NULL;
}

static bool is_clutter(const char *name) {
    static const char *const clutter[] = {"Thumbs.db", "desktop.ini", "__MACOSX",
                                          "@eaDir",    "Icon\r",      NULL};
    return name[0] == '.' || is_among(name, clutter);
}

static bool is_picture(const char *name) {
    static const char *const extensions[] = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", NULL};
    return strrchr(name, '.') && is_among(strrchr(name, '.'), extensions);
}

struct search {
    struct names *paths;
    int64_t strays;
    char first_stray[PATH_MAX];
    struct stat open_folders[DEEPEST_FOLDER];
};

static void note_stray(struct search *search, const char *path) {
    if (search->strays++ == 0 || strcmp(path, search->first_stray) < 0) {
        snprintf(search->first_stray, sizeof search->first_stray, "%s", path);
    }
}

static bool can_enter(hst_ctx *c, const struct search *search, const char *path,
                      const struct stat *status, int depth) {
    for (int i = 0; i < depth; i++) {
        if (search->open_folders[i].st_dev == status->st_dev &&
            search->open_folders[i].st_ino == status->st_ino) {
            context_fail(c, HST_ERR_IO, NULL, "%s is a link to a folder that holds it", path);
        }
    }
    if (depth == DEEPEST_FOLDER) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s lies more than %d folders deep", path,
                     DEEPEST_FOLDER);
    }
    return context_ok(c);
}

static void search_folder(hst_ctx *c, struct search *search, const char *folder, int depth) {
    DIR *listing = opendir(folder);
    if (!listing) {
        error_set_system(&c->error, errno, "open the folder", folder);
        return;
    }
    fstat(dirfd(listing), &search->open_folders[depth]);
    int64_t found_before = search->paths->count + search->strays;
    for (struct dirent *entry = readdir(listing); entry && hst_ok(c); entry = readdir(listing)) {
        if (is_clutter(entry->d_name)) {
            continue;
        }
        char path[PATH_MAX];
        folder_file(c, folder, entry->d_name, path);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (can_enter(c, search, path, &status, depth + 1)) {
                search_folder(c, search, path, depth + 1);
            }
        } else if (is_picture(entry->d_name)) {
            names_add(c, search->paths, path, strlen(path));
        } else {
            note_stray(search, path);
        }
    }
    closedir(listing);
    if (search->paths->count + search->strays == found_before) {
        note_stray(search, folder);
    }
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void pictures_find(hst_ctx *c, const char *folder, struct names *paths) {
    struct search search = {.paths = paths};
    search_folder(c, &search, folder, 0);
    if (!hst_ok(c) || paths->count == 0) {
        return;
    }
    qsort(paths->at, (size_t)paths->count, sizeof *paths->at, compare_paths);
    if (search.strays) {
        context_warn(c, NULL,
                     "passed over %" PRId64 " other file%s or empty folder%s, such as %s; only "
                     "JPEG and PNG files are read",
                     search.strays, search.strays == 1 ? "" : "s", search.strays == 1 ? "" : "s",
                     search.first_stray);
    }
}

size_t picture_class_length(const struct picture_run *run, int64_t index) {
    const char *name = run->paths[index] + run->prefix;
    return strchr(name, '/') ? strcspn(name, "/") : 0;
}

int64_t pictures_count_labelled(const struct picture_run *run) {
    int64_t count = 0;
    for (int64_t i = 0; i < run->count; i++) {
        count += picture_class_length(run, i) > 0;
    }
    return count;
}

/* The pictures of the first subfolder that has one of these names, in any case. */
static struct picture_run find_subfolder(const struct picture_run *all, const char *const *names) {
    for (; *names; names++) {
        size_t length = strlen(*names);
        for (int64_t first = 0; first < all->count; first++) {
            const char *path = all->paths[first];
            if (picture_class_length(all, first) != length ||
                strncasecmp(path + all->prefix, *names, length) != 0) {
                continue;
            }
            struct picture_run run = {all->paths + first, 1, all->prefix + length + 1};
            while (first + run.count < all->count &&
                   strncmp(run.paths[run.count], path, run.prefix) == 0) {
                run.count++;
            }
            return run;
        }
    }
    return (struct picture_run){0};
}

struct picture_layout pictures_lay_out(hst_ctx *c, const char *folder, const struct names *paths) {
    char prefix[PATH_MAX];
    folder_file(c, folder, "", prefix);
    struct picture_run all = {paths->at, paths->count, strlen(prefix)};
    struct picture_layout layout = {
        find_subfolder(&all, (const char *[]){"train", "training", NULL}),
        find_subfolder(&all,
                       (const char *[]){"val", "valid", "validation", "test", "testing", NULL}),
    };
    /* Beside "bus" and "car", "train" is a class. */
    if (layout.train.count == 0 ||
        (layout.test.count == 0 && layout.train.count < pictures_count_labelled(&all))) {
        return (struct picture_layout){.train = all};
    }
    if (layout.test.count > 0 && pictures_count_labelled(&layout.test) == 0) {
        context_warn(c, NULL, "%.*s has no class folders, so it is not used",
                     (int)layout.test.prefix - 1, layout.test.paths[0]);
        layout.test = (struct picture_run){0};
    }
    return layout;
}
