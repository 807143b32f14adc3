#include "finetune/metrics.h"

#include "base/c_locale.h"
#include "base/json_text.h"
#include "io/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_ROOM = 1024
};

void metrics_open(hst_ctx *c, struct metrics *metrics, const char *folder, int64_t last_step,
                  void (*recall)(const json_t *line, void *user), void *user) {
    folder_file(c, folder, METRICS_NAME, metrics->path);
    metrics->file = context_ok(c) ? fopen(metrics->path, "a+e") : NULL;
    if (!metrics->file) {
        if (context_ok(c)) {
            error_set_system(&c->error, errno, "write", metrics->path);
        }
        return;
    }
    off_t kept = 0;
    char text[LINE_ROOM];
    for (bool stays = true; stays && fgets(text, sizeof text, metrics->file);) {
        json_t *line = strchr(text, '\n') ? json_text_parse(text, strlen(text), 0, NULL) : NULL;
        const json_t *step = json_object_get(line, "step");
        stays = json_is_integer(step) && json_integer_value(step) <= last_step;
        if (stays) {
            recall(line, user);
            kept = ftello(metrics->file);
        }
        json_decref(line);
    }
    if (ftruncate(fileno(metrics->file), kept) != 0 || fseeko(metrics->file, 0, SEEK_END) != 0) {
        error_set_system(&c->error, errno, "write", metrics->path);
    }
}

void metrics_add(hst_ctx *c, struct metrics *metrics, json_t *line) {
    struct text text = {0};
    json_text_append(&text, line, JSON_REAL_PRECISION(9)); /* enough to tell f32 values apart */
    if (context_ok(c) && metrics->file &&
        (text.failed || fprintf(metrics->file, "%s\n", text.bytes) < 0 ||
         fflush(metrics->file) != 0)) {
        context_warn(c, NULL, "cannot write %s (%s); training goes on without it", metrics->path,
                     c_strerror(errno).text);
        metrics_close(metrics);
    }
    text_free(&text);
    json_decref(line);
}

void metrics_close(struct metrics *metrics) {
    if (metrics->file) {
        fclose(metrics->file);
        metrics->file = NULL;
    }
}
