/* A download's progress on standard error: a bar on a terminal, and elsewhere a line at the start
 * and then now and again. */
#ifndef CLI_DOWNLOAD_BAR_H
#define CLI_DOWNLOAD_BAR_H

#include <stdbool.h>
#include <stdint.h>

struct download_bar {
    const char *repository;
    const char *file;
    bool has_begun; /* this and the rest start as zeros */
    bool line_is_open;
    double last_shown;
};

/* `total` is -1 if it is not known. It is cheap to call this often. */
void download_bar_show(struct download_bar *bar, int64_t done, int64_t total);

/* Leaves the cursor on a fresh line. The bar may go on afterwards. */
void download_bar_end(struct download_bar *bar);

#endif
