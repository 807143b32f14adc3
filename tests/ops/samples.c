#include "ops/samples.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLOATS = 1 << HST_F32 | 1 << HST_F16 | 1 << HST_BF16 | 1 << HST_F64,
    NUMBERS = FLOATS | 1 << HST_I64 | 1 << HST_I32 | 1 << HST_U8,
};

static _Noreturn void stop(const char *place, const char *problem, const char *word) {
    fprintf(stderr, "%s: %s: %s\n", place, problem, word);
    exit(1);
}

static uint32_t read_dtypes(const char *place, char *names) {
    uint32_t dtypes = 0;
    for (char *name; (name = strsep(&names, ","));) {
        if (strcmp(name, "floats") == 0) {
            dtypes |= FLOATS;
        } else if (strcmp(name, "numbers") == 0) {
            dtypes |= NUMBERS;
        } else if (strcmp(name, "all") == 0) {
            dtypes |= NUMBERS | 1 << HST_BOOL;
        } else if (dtype_from_name(name) != HST_DTYPE_NONE) {
            dtypes |= 1u << dtype_from_name(name);
        } else {
            stop(place, "unknown type", name);
        }
    }
    return dtypes;
}

static void read_setting(const char *place, struct settings *settings, char *value) {
    const struct {
        const char *name;
        bool *flag;
    } flags[] = {
        {"specials", &settings->specials},
        {"contiguous", &settings->contiguous},
        {"random", &settings->random},
        {"unset", &settings->unset},
        {"first_order", &settings->first_order},
        {"no_gradient", &settings->no_gradient},
        {"channels_last", &settings->channels_last},
    };
    const char *name = strsep(&value, "=");
    for (int i = 0; i < COUNT_OF(flags); i++) {
        if (strcmp(name, flags[i].name) == 0) {
            *flags[i].flag = !value || strcmp(value, "False") != 0;
            return;
        }
    }
    if (value && strcmp(name, "types") == 0) {
        settings->dtypes = read_dtypes(place, value);
    } else if (value && strcmp(name, "error") == 0) {
        settings->error = strtod(value, NULL);
    } else if (value && strcmp(name, "roundings") == 0) {
        settings->roundings = strtod(value, NULL);
    } else {
        stop(place, "unknown setting", name);
    }
}

static void read_settings(const char *place, struct settings *settings, char *words) {
    for (char *word; (word = strsep(&words, " "));) {
        if (word[0]) {
            read_setting(place, settings, word);
        }
    }
}

static void read_heading(struct sample *heading, char *words) {
    const char *name = strsep(&words, " ");
    hst_ctx *c = hst_ctx_new();
    heading->op = op_of_handle(hst_op_find(c, name));
    hst_ctx_free(c);
    if (!heading->op) {
        stop(heading->place, "unknown op", name);
    }
    heading->settings = (struct settings){.dtypes = FLOATS, .error = 4};
    read_settings(heading->place, &heading->settings, words);
}

static void add_sample(struct samples *samples, struct sample sample, char *line) {
    sample.arguments = strdup(strsep(&line, ";"));
    struct sample *grown = realloc(samples->at, (samples->count + 1) * sizeof sample);
    if (!sample.op || !sample.arguments || !grown) {
        stop(sample.place, "cannot add the sample", sample.op ? "out of memory" : "no op above it");
    }
    read_settings(sample.place, &sample.settings, line);
    samples->at = grown;
    samples->at[samples->count++] = sample;
}

static void read_file(struct samples *samples, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        stop(path, "cannot open", "");
    }
    struct sample heading = {0};
    char line[2048];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        snprintf(heading.place, sizeof heading.place, "%s:%d", strrchr(path, '/') + 1, number);
        line[strcspn(line, "#\n")] = '\0';
        if (strncmp(line, "op ", 3) == 0) {
            read_heading(&heading, line + 3);
        } else if (line[strspn(line, " ")]) {
            add_sample(samples, heading, line + strspn(line, " "));
        }
    }
    fclose(file);
}

struct samples samples_read(const char *folder) {
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/*.txt", folder);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        stop(folder, "no samples match", pattern);
    }
    struct samples samples = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        read_file(&samples, found.gl_pathv[i]);
    }
    globfree(&found);
    return samples;
}

void samples_free(struct samples *samples) {
    for (int i = 0; i < samples->count; i++) {
        free(samples->at[i].arguments);
    }
    free(samples->at);
}
