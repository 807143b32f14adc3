/* Files for tests. Each function fails the running test if the system refuses. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A cmocka set-up that moves into a new, empty folder, and the teardown that removes it. */
int scratch_enter(void **state);
int scratch_leave(void **state);

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/* `data` has a zero after its last byte, so it can be read as text. Give it to free(). */
struct contents {
    char *data;
    size_t size;
};

struct contents file_read(const char *path);

/* Gzips the bytes if `path` ends in ".gz". */
void file_write(const char *path, const void *bytes, size_t size);

/* An IDX file of unsigned bytes. */
void file_write_idx(const char *path, const uint32_t *sizes, int rank, const uint8_t *elements);

bool same_files(const char *first, const char *second);

/* Cuts the last `count` bytes off. */
void file_shorten(const char *path, size_t count);

int folder_entry_count(const char *path);

/* With all that it holds. */
void folder_remove(const char *path);

#endif
