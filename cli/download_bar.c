#include "download_bar.h"

#include "base/clock.h"
#include "base/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double seconds_between_redraws = 0.1;
static const double seconds_between_lines = 5;

enum {
    BAR_WIDTH = 20,
    NAME_WIDTH = 24, /* enough for the usual files, so that their bars line up */
};

/* 0 if standard error cannot redraw a line. */
static int terminal_columns(void) {
    const char *terminal = getenv("TERM");
    struct winsize size = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 ||
        (terminal && strcmp(terminal, "dumb") == 0)) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

static void describe(int64_t done, int64_t total, char *text, size_t size) {
    bool is_small = max_i64(done, total) < 1000000;
    double unit = is_small ? 1e3 : 1e6;
    const char *symbol = is_small ? "kB" : "MB";
    if (done == 0 && total >= 0) {
        snprintf(text, size, "%.1f %s", (double)total / unit, symbol);
    } else if (total < 0) {
        snprintf(text, size, "%.1f %s", (double)done / unit, symbol);
    } else {
        snprintf(text, size, "%.1f of %.1f %s", (double)done / unit, (double)total / unit, symbol);
    }
}

static void redraw(const char *file, const char *figures, double share, int columns) {
    char filling[BAR_WIDTH + 1] = "";
    memset(filling, '=', (size_t)(share * BAR_WIDTH));
    char line[512];
    snprintf(line, sizeof line, "[%-*s] %-*s %s", BAR_WIDTH, filling, NAME_WIDTH, file, figures);
    fprintf(stderr, "\r%.*s\033[K", columns - 1, line); /* the last column would wrap */
}

void download_bar_show(struct download_bar *bar, int64_t done, int64_t total) {
    double now = clock_seconds();
    double pause = bar->line_is_open ? seconds_between_redraws : seconds_between_lines;
    bool is_last = bar->line_is_open && done == total;
    if (bar->has_begun && !is_last && now - bar->last_shown < pause) {
        return;
    }
    char figures[64];
    describe(done, total, figures, sizeof figures);
    int columns = terminal_columns();
    if (columns > 0) {
        redraw(bar->file, figures, total > 0 ? (double)min_i64(done, total) / (double)total : 0,
               columns);
    } else {
        fprintf(stderr, "downloading %s of %s: %s\n", bar->file, bar->repository, figures);
    }
    bar->has_begun = true;
    bar->line_is_open = columns > 0;
    bar->last_shown = now;
}

void download_bar_end(struct download_bar *bar) {
    if (bar->line_is_open) {
        fputc('\n', stderr);
    }
    bar->has_begun = false;
    bar->line_is_open = false;
}
