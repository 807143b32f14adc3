#include "progress.h"

#include "base/clock.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double seconds_between_redraws = 0.1;
static const double seconds_between_lines = 5;

enum {
    SHORTEST_BAR = 5,
    LONGEST_BAR = 30,
    BAR_FRAME = 3, /* two brackets and a space */
};

static bool line_is_open;

struct line {
    char text[256];
    int length;
    int room;
};

/* Appends a field if all of it fits. */
PRINTF_LIKE(2, 3) static void add_field(struct line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t free_bytes = sizeof line->text - (size_t)line->length;
    int length = vsnprintf(line->text + line->length, free_bytes, format, arguments);
    va_end(arguments);
    if (line->length + length <= line->room && (size_t)length < free_bytes) {
        line->length += length;
    }
    line->text[line->length] = '\0';
}

static void add_duration(struct line *line, double seconds, const char *word) {
    int64_t whole = seconds < 1e9 ? (int64_t)(seconds + 0.5) : 1000000000;
    int minute = (int)(whole / 60 % 60);
    int second = (int)(whole % 60);
    if (whole >= 3600) {
        add_field(line, "  %" PRId64 ":%02d:%02d %s", whole / 3600, minute, second, word);
    } else {
        add_field(line, "  %d:%02d %s", minute, second, word);
    }
}

/* The fields come in order of worth, as a narrow terminal loses the last ones. */
static struct line describe(const struct progress *progress, struct progress_figures figures,
                            int room) {
    double elapsed = progress->last_shown - progress->started;
    int64_t steps_left = progress->total_steps - figures.steps;
    int digits = snprintf(NULL, 0, "%" PRId64, progress->total_steps);

    struct line line = {.room = room};
    add_field(&line, "%*" PRId64 "/%" PRId64, digits, figures.steps, progress->total_steps);
    add_field(&line, "  loss %#.4g", figures.loss);
    if (steps_left > 0) {
        double step_seconds = elapsed / (double)(figures.steps - progress->steps_before);
        add_duration(&line, step_seconds * (double)steps_left, "left");
    } else {
        add_duration(&line, elapsed, "done");
    }
    if (figures.scale > 0) {
        add_field(&line, "  scale %.7g", figures.scale);
    }
    if (figures.skipped_steps >= 0) {
        add_field(&line, "  skipped %" PRId64, figures.skipped_steps);
    }
    add_field(&line, "  %.0f%s%s/s", (double)figures.units / elapsed,
              progress->on_terminal ? "" : " ", progress->on_terminal ? "" : figures.unit);
    return line;
}

static int terminal_columns(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void redraw(const struct progress *progress, struct progress_figures figures) {
    int room = terminal_columns() - 1; /* writing the last column wraps on some terminals */
    struct line line = describe(progress, figures, room);

    /* Steps of five keep the bar from twitching as the figures gain and lose digits. */
    int width = (int)min_i64(LONGEST_BAR, room - line.length - BAR_FRAME) / 5 * 5;
    char bar[LONGEST_BAR + BAR_FRAME + 1] = "";
    if (width >= SHORTEST_BAR) {
        snprintf(bar, sizeof bar, "[%*s] ", width, "");
        double share = (double)figures.steps / (double)progress->total_steps;
        memset(bar + 1, '=', (size_t)(share * width));
    }
    fprintf(stderr, "\r%s%s\033[K", bar, line.text);
}

struct progress progress_begin(int64_t steps_before, int64_t total_steps) {
    const char *terminal = getenv("TERM");
    double now = clock_seconds();
    return (struct progress){
        .steps_before = steps_before,
        .total_steps = total_steps,
        .on_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
        .started = now,
        .last_shown = now,
    };
}

bool progress_is_due(const struct progress *progress, int64_t steps) {
    double pause = progress->on_terminal ? seconds_between_redraws : seconds_between_lines;
    return steps == progress->steps_before + 1 || steps == progress->total_steps ||
           clock_seconds() - progress->last_shown >= pause;
}

void progress_show(struct progress *progress, struct progress_figures figures) {
    progress->last_shown = clock_seconds();
    if (progress->on_terminal) {
        redraw(progress, figures);
        line_is_open = true;
    } else {
        fprintf(stderr, "step %s\n", describe(progress, figures, INT32_MAX).text);
    }
}

void progress_end(void) {
    if (line_is_open) {
        fputc('\n', stderr);
        line_is_open = false;
    }
}
