/* opgen OUT_DIR TABLE.yaml...
 *
 * Turns the op table into C and JSON; docs/op-table.md describes both ends. */
#include "opgen/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const struct {
    const char *path;
    void (*write)(struct text *out, const struct table *table);
} outputs[] = {
    {"include/halfstep/ops.h", write_public_header},
    {"generated/op_functions.h", write_functions_header},
    {"generated/op_table.h", write_table_header},
    {"generated/op_implementations.h", write_implementations_header},
    {"generated/wrappers.c", write_wrappers},
    {DESCRIPTORS_PATH, write_descriptors},
    {"generated/cpu_kernels.h", write_kernels_header},
    {"generated/cpu_kernels.c", write_kernels},
    {"ops.json", write_json},
};

static _Noreturn void fail_for_system(const char *action, const char *path) {
    fail((struct location){path, 0}, "cannot %s: %s", action, strerror(errno));
}

static void make_parent_folders(const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = string("%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
            fail_for_system("make the folder", folder);
        }
    }
}

static bool file_holds(const char *path, const char *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    size_t length = strlen(contents);
    char *found = allocate(length + 1, 1);
    bool same = fread(found, 1, length + 1, file) == length && memcmp(found, contents, length) == 0;
    fclose(file);
    return same;
}

/* A file that would not change keeps its time, so that the build does not recompile its users. The
 * rename keeps an interrupted run from leaving half a file with a fresh time. */
static void update_file(const char *path, const char *contents) {
    if (file_holds(path, contents)) {
        return;
    }
    make_parent_folders(path);
    const char *partial = string("%s.partial", path);
    FILE *file = fopen(partial, "wb");
    if (!file || fputs(contents, file) == EOF || fclose(file) != 0 || rename(partial, path) != 0) {
        fail_for_system("write", path);
    }
}

int main(int argc, char **argv) {
    if (argc < 3 || argv[1][0] == '\0') {
        fprintf(stderr, "usage: opgen OUT_DIR TABLE.yaml...\n");
        return 2;
    }
    atexit(release_all);
    struct table table = table_read((const char *const *)argv + 2, argc - 2);
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        struct text out = {0};
        outputs[i].write(&out, &table);
        update_file(string("%s/%s", argv[1], outputs[i].path), keep_text(&out));
    }
    return 0;
}
