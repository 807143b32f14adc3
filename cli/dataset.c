#include "dataset.h"

#include "picture.h"

#include "base/pool.h"
#include "base/text.h"
#include "core/tensor.h"
#include "data/mnist.h"
#include "data/npy_set.h"
#include "io/json.h"
#include "models/classifier_config.h"

#include <halfstep/halfstep.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    HELD_OUT_ONE_IN = 10,
    MOST_LISTED_FAULTS = 20,
};

/* Parts */

/* Room for `most` rows, of which none is taken yet. */
static int64_t *part_begin(hst_ctx *c, struct data_part *part, int64_t most) {
    part->count = 0;
    part->rows = tensor_empty(c, NULL, HST_I64, INTS(most));
    return hst_tensor_data(c, part->rows);
}

static struct data_part part_of_arrays(hst_ctx *c, struct examples all) {
    struct data_part part = {.all = all};
    if (all.images) {
        part.all.labels = hst_to(c, all.labels, HST_I64);
        int64_t *rows = part_begin(c, &part, all.count);
        for (; rows && part.count < all.count; part.count++) {
            rows[part.count] = part.count;
        }
    }
    return part;
}

/* The ones held out are spread evenly through their class, whatever the seed. */
static void hold_out(hst_ctx *c, struct dataset *set) {
    struct data_part whole = set->train;
    set->test = whole;
    const int64_t *rows = hst_tensor_data(c, whole.rows);
    const int64_t *labels = hst_tensor_data(c, whole.all.labels);
    int64_t *kept = part_begin(c, &set->train, whole.count);
    int64_t *held = part_begin(c, &set->test, whole.count);
    struct {
        int64_t size;
        int64_t seen;
    } *classes = context_allocate(c, NULL, set->classes, sizeof *classes);
    for (int64_t i = 0; hst_ok(c) && i < whole.count; i++) {
        classes[labels[rows[i]]].size++;
    }
    for (int64_t i = 0; hst_ok(c) && i < whole.count; i++) {
        int64_t size = classes[labels[rows[i]]].size;
        int64_t place = classes[labels[rows[i]]].seen++;
        int64_t share = size < 2 ? 0 : max_i64(size / HELD_OUT_ONE_IN, 1);
        if ((place + 1) * share / size > place * share / size) {
            held[set->test.count++] = rows[i];
        } else {
            kept[set->train.count++] = rows[i];
        }
    }
    free(classes);
}

void data_part_describe(hst_ctx *c, const struct data_part *part,
                        char text[PART_DESCRIPTION_ROOM]) {
    char kind[64] = "pictures";
    hst_tensor *images = part->all.images;
    if (images) {
        snprintf(kind, sizeof kind, "images of %" PRId64 "x%" PRId64, images->array.sizes[1],
                 images->array.sizes[2]);
    }
    snprintf(text, PART_DESCRIPTION_ROOM, "%" PRId64 " %s with the checksum %08" PRIx32,
             part->count, kind, images ? examples_checksum(c, &part->all) : part->checksum);
}

/* Pictures */

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool starts_class(const struct picture_run *run, int64_t index) {
    size_t length = picture_class_length(run, index);
    return length > 0 && (index == 0 || strncmp(run->paths[index], run->paths[index - 1],
                                                run->prefix + length + 1) != 0);
}

static void name_classes(hst_ctx *c, const struct picture_run *run, struct dataset *set) {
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

/* It has labels if any picture is in a class folder, and then takes only those that are. */
static struct data_part part_of_pictures(hst_ctx *c, const struct dataset *set,
                                         const struct picture_run *run) {
    struct data_part part = {.all.count = run->count, .paths = run->paths};
    int64_t labelled = pictures_count_labelled(run);
    part.all.labels =
        labelled ? hst_zeros_like(c, tensor_empty(c, NULL, HST_I64, INTS(run->count))) : NULL;
    int64_t *labels = labelled ? hst_tensor_data(c, part.all.labels) : NULL;
    int64_t *rows = part_begin(c, &part, run->count);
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

/* Decodes each picture, and takes in its size and its checksum. */
static void survey_part(hst_ctx *c, struct dataset *set, struct data_part *part) {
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

/* Telling the kinds apart */

static bool has_extension(const char *path, const char *extension) {
    return strrchr(path, '.') && strcasecmp(strrchr(path, '.'), extension) == 0;
}

/* Fills the parts with arrays, or else finds the pictures and returns how they lie. */
static struct picture_layout open_any(hst_ctx *c, const char *data, bool as_pictures,
                                      struct dataset *set) {
    struct image_set arrays = {0};
    struct npy_files files;
    struct stat status;
    int refusal = stat(data, &status) == 0 ? 0 : errno;
    if (refusal && !(strchr(data, ',') && strchr(data, '.'))) {
        error_set_system(&c->error, refusal, "open the data", data);
    } else if (refusal || (!S_ISDIR(status.st_mode) && has_extension(data, ".npy"))) {
        npy_files_from_list(c, data, &files);
        npy_set_load(c, &files, as_pictures, &arrays);
    } else if (!S_ISDIR(status.st_mode) && has_extension(data, ".npz")) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s is an .npz archive; unzip it, and give the .npy files in it", data);
    } else if (!S_ISDIR(status.st_mode)) {
        names_add(c, &set->paths, data, strlen(data));
        return (struct picture_layout){.train = {set->paths.at, set->paths.count, strlen(data)}};
    } else if (mnist_is_in(c, data)) {
        mnist_load(c, data, &arrays);
    } else if (npy_files_from_folder(c, data, &files)) {
        npy_set_load(c, &files, as_pictures, &arrays);
    } else {
        pictures_find(c, data, &set->paths);
        if (set->paths.count > 0) {
            return pictures_lay_out(c, data, &set->paths);
        }
        context_fail(c, HST_ERR_NOT_FOUND, NULL,
                     "%s has no JPEG or PNG pictures, no pair such as x.npy and y.npy, and no file "
                     "train-images-idx3-ubyte",
                     data);
    }
    *set = (struct dataset){.train = part_of_arrays(c, arrays.train),
                            .test = part_of_arrays(c, arrays.test),
                            .classes = arrays.classes,
                            .height = arrays.height,
                            .width = arrays.width,
                            .channels = arrays.channels};
    return (struct picture_layout){0};
}

static void say_test_folder(const struct picture_run *test) {
    struct text line = {0};
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)test->prefix - 1, test->paths[0]);
    text_append_printable(&line, folder);
    fprintf(stderr, "the test set is %s\n", line.failed ? "a subfolder" : line.bytes);
    text_free(&line);
}

void dataset_open_for_training(hst_ctx *c, const char *data, bool as_pictures,
                               struct dataset *set) {
    *set = (struct dataset){0};
    struct picture_layout layout =
        hst_ok(c) ? open_any(c, data, as_pictures, set) : (struct picture_layout){0};
    if (layout.train.count > 0 && !layout.train.paths[0][layout.train.prefix]) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s is a file; training takes a folder, or a pair such as x.npy,y.npy", data);
    } else if (layout.train.count > 0) {
        name_classes(c, &layout.train, set);
        set->train = part_of_pictures(c, set, &layout.train);
    } else if (set->classes == 1) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "every training label of %s is 0; training needs two or more classes", data);
    }
    if (hst_ok(c) && layout.test.count > 0) {
        say_test_folder(&layout.test);
        set->test = part_of_pictures(c, set, &layout.test);
    }
    if (hst_ok(c) && set->paths.count > 0) {
        fprintf(stderr, "checking %" PRId64 " pictures\n", set->train.count + set->test.count);
    }
    survey_part(c, set, &set->train);
    survey_part(c, set, &set->test);
    if (hst_ok(c) && set->test.count == 0) {
        hold_out(c, set);
        fprintf(stderr, "holding out %" PRId64 " of the %" PRId64 " examples as the test set\n",
                set->test.count, set->train.count + set->test.count);
    }
}

void dataset_open_for_testing(hst_ctx *c, const char *data, bool as_pictures, int64_t classes,
                              json_t *class_names, struct dataset *set) {
    *set = (struct dataset){0};
    struct picture_layout layout =
        hst_ok(c) ? open_any(c, data, as_pictures, set) : (struct picture_layout){0};
    if (!hst_ok(c)) {
        return;
    }
    set->classes = classes;
    set->class_names = json_incref(class_names);
    if (layout.test.count > 0) {
        say_test_folder(&layout.test);
    }
    if (layout.train.count > 0) {
        set->test = part_of_pictures(c, set, layout.test.count ? &layout.test : &layout.train);
    } else {
        set->test = set->test.count ? set->test : set->train;
        labels_count_classes(c, data, set->test.all.labels, classes);
    }
    set->train = (struct data_part){0};
}

void dataset_close(struct dataset *set) {
    json_decref(set->class_names);
    names_free(&set->paths);
}
