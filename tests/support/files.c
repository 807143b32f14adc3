#include "support/files.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cmocka.h>

static char scratch[PATH_MAX];

int scratch_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/halfstep-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void folder_remove(const char *path) {
    assert_int_equal(nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

int scratch_leave(void **state) {
    (void)state;
    return chdir("/") == 0 ? nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

static size_t file_size(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return (size_t)status.st_size;
}

struct contents file_read(const char *path) {
    struct contents contents = {.size = file_size(path)};
    contents.data = calloc(contents.size + 1, 1);
    FILE *file = fopen(path, "rbe");
    assert_true(contents.data && file);
    assert_int_equal(fread(contents.data, 1, contents.size, file), contents.size);
    fclose(file);
    return contents;
}

static gzFile create(const char *path) {
    const char *ending = strrchr(path, '.');
    gzFile file = gzopen(path, ending && strcmp(ending, ".gz") == 0 ? "wb" : "wbT");
    assert_non_null(file);
    return file;
}

static void append(gzFile file, const void *bytes, size_t size) {
    assert_int_equal(gzfwrite(bytes, 1, size, file), size);
}

void file_write(const char *path, const void *bytes, size_t size) {
    gzFile file = create(path);
    append(file, bytes, size);
    assert_int_equal(gzclose(file), Z_OK);
}

void file_write_idx(const char *path, const uint32_t *sizes, int rank, const uint8_t *elements) {
    gzFile file = create(path);
    append(file, (const uint8_t[]){0, 0, 0x08, (uint8_t)rank}, 4);
    size_t count = 1;
    for (int dim = 0; dim < rank; dim++) {
        uint32_t size = htonl(sizes[dim]);
        append(file, &size, sizeof size);
        count *= sizes[dim];
    }
    append(file, elements, count);
    assert_int_equal(gzclose(file), Z_OK);
}

bool same_files(const char *first, const char *second) {
    struct contents a = file_read(first);
    struct contents b = file_read(second);
    bool same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    free(a.data);
    free(b.data);
    return same;
}

void file_shorten(const char *path, size_t count) {
    assert_int_equal(truncate(path, (off_t)(file_size(path) - count)), 0);
}

int folder_entry_count(const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, NULL);
    assert_true(count >= 2);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return count - 2; /* "." and ".." */
}
