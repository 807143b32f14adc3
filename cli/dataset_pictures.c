#include "dataset_pictures.h"

#include "picture.h"

#include "base/pool.h"
#include "base/text.h"
#include "core/tensor.h"
#include "io/json.h"
#include "models/classifier_config.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MOST_LISTED_FAULTS = 20
};

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool starts_class(const struct picture_run *run, int64_t index) {
    size_t length = picture_class_length(run, index);
    return length > 0 && (index == 0 || strncmp(run->paths[index], run->paths[index - 1],
                                                run->prefix + length + 1) != 0);
}

void pictures_name_classes(hst_ctx *c, const struct picture_run *run, struct dataset *set) {
    struct names names = {0};
    for (int64_t i = 0; i < run->count; i++) {
        if (starts_class(run, i)) {
            names_add(c, &names, run->paths[i] + run->prefix, picture_class_length(run, i));
        }
    }
    if (names.count < 2) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%.*s has pictures in %s; training needs a folder for each of two or more "
                     "classes",
                     (int)run->prefix, run->paths[0],
                     names.count ? "one subfolder" : "no subfolder");
    } else {
        qsort(names.at, (size_t)names.count, sizeof *names.at, compare_texts);
    }
    set->class_names = json_array();
    set->classes = names.count;
    for (int64_t i = 0; hst_ok(c) && i < names.count; i++) {
        if (is_malformed_utf8(names.at[i])) {
            context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                         "the name of the class folder %.*s%s is not UTF-8; rename it",
                         (int)run->prefix, run->paths[0], names.at[i]);
        }
        append_json(c, NULL, set->class_names, json_string(names.at[i]));
    }
    names_free(&names);
}

static int64_t find_class(hst_ctx *c, const struct dataset *set, const struct picture_run *run,
                          int64_t index) {
    const char *path = run->paths[index];
    size_t length = picture_class_length(run, index);
    for (int64_t label = 0; label < set->classes; label++) {
        char room[CLASS_NUMBER_ROOM];
        const char *name = class_name(set->class_names, label, room);
        if (strlen(name) == length && memcmp(name, path + run->prefix, length) == 0) {
            return label;
        }
    }
    char first[CLASS_NUMBER_ROOM];
    char last[CLASS_NUMBER_ROOM];
    context_fail(c, HST_ERR_NOT_FOUND, NULL,
                 "the folder %.*s is named for none of the model's %" PRId64
                 " classes, which run from \"%s\" to \"%s\"",
                 (int)(run->prefix + length), path, set->classes,
                 class_name(set->class_names, 0, first),
                 class_name(set->class_names, set->classes - 1, last));
    return 0;
}

struct data_part pictures_part(hst_ctx *c, const struct dataset *set,
                               const struct picture_run *run) {
    struct data_part part = {.all.count = run->count, .paths = run->paths};
    int64_t labelled = pictures_count_labelled(run);
    part.all.labels =
        labelled ? hst_zeros_like(c, tensor_empty(c, NULL, HST_I64, INTS(run->count))) : NULL;
    int64_t *labels = labelled ? hst_tensor_data(c, part.all.labels) : NULL;
    int64_t *rows = data_part_begin(c, &part, run->count);
    const char *loose = NULL;
    for (int64_t i = 0; hst_ok(c) && i < run->count; i++) {
        if (labels && picture_class_length(run, i) == 0) {
            loose = loose ? loose : run->paths[i];
            continue;
        }
        if (labels) {
            labels[i] = starts_class(run, i) ? find_class(c, set, run, i) : labels[i - 1];
        }
        rows[part.count++] = i;
    }
    if (loose && hst_ok(c)) {
        context_warn(c, NULL,
                     "passed over the pictures in no class folder (%" PRId64 "), such as %s",
                     run->count - labelled, loose);
    }
    return part;
}

struct finding {
    int64_t height;
    int64_t width;
    int64_t channels; /* 0 if it cannot be read */
    uint32_t checksum;
};

struct survey {
    char **paths;
    const int64_t *rows;
    struct finding *findings;
};

static void survey_picture(void *job, int64_t index, int worker) {
    (void)worker;
    struct survey *survey = job;
    struct error error = {0};
    struct picture_file file;
    if (picture_open(&error, survey->paths[survey->rows[index]], &file)) {
        survey->findings[index] = (struct finding){file.picture.height, file.picture.width,
                                                   file.picture.channels, file.checksum};
        picture_close(&file);
    }
}

/* Each is named, so that one round of mending is enough. */
static void refuse_faults(hst_ctx *c, const struct survey *survey, int64_t count) {
    struct error error = {0};
    int64_t faults = 0;
    for (int64_t i = 0; i < count; i++) {
        if (survey->findings[i].channels > 0 || faults++ >= MOST_LISTED_FAULTS) {
            continue;
        }
        if (error.status != HST_OK) {
            context_warn(c, NULL, "%s", error.message);
            error_clear(&error);
        }
        const char *path = survey->paths[survey->rows[i]];
        struct picture_file file;
        if (picture_open(&error, path, &file)) {
            picture_close(&file);
            error_set(&error, HST_ERR_IO, NULL, "%s could be read only at a second try", path);
        }
    }
    if (faults == 1) {
        context_fail(c, error.status, NULL, "%s", error.message);
    } else if (faults > 1) {
        context_fail(c, error.status, NULL, "%s; %" PRId64 " pictures in all cannot be read",
                     error.message, faults);
    }
}

void pictures_survey(hst_ctx *c, struct dataset *set, struct data_part *part) {
    if (!hst_ok(c) || !part->paths || part->count == 0) {
        return;
    }
    const int64_t *labels = hst_tensor_data(c, part->all.labels);
    struct survey survey = {part->paths, hst_tensor_data(c, part->rows),
                            context_allocate(c, NULL, part->count, sizeof *survey.findings)};
    if (hst_ok(c)) {
        pool_run((int)hst_threads(c), part->count, survey_picture, &survey);
        refuse_faults(c, &survey, part->count);
    }
    for (int64_t i = 0; hst_ok(c) && i < part->count; i++) {
        const struct finding *found = &survey.findings[i];
        bool is_alike = set->channels == 0 || /* the first of all */
                        (found->height == set->height && found->width == set->width);
        set->height = is_alike ? found->height : 0;
        set->width = is_alike ? found->width : 0;
        set->channels = max_i64(set->channels, found->channels);

        char room[CLASS_NUMBER_ROOM];
        const char *name = class_name(set->class_names, labels[survey.rows[i]], room);
        uLong sum = crc32_z(part->checksum, (const Bytef *)&found->checksum, sizeof(uint32_t));
        part->checksum = (uint32_t)crc32_z(sum, (const Bytef *)name, strlen(name));
    }
    free(survey.findings);
}
