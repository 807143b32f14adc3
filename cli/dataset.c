#include "dataset.h"

#include "dataset_pictures.h"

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

enum {
    HELD_OUT_ONE_IN = 10
};

/* Parts */

int64_t *data_part_begin(hst_ctx *c, struct data_part *part, int64_t most) {
    part->count = 0;
    part->rows = tensor_empty(c, NULL, HST_I64, INTS(most));
    return hst_tensor_data(c, part->rows);
}

static struct data_part part_of_arrays(hst_ctx *c, struct examples all) {
    struct data_part part = {.all = all};
    if (all.images) {
        part.all.labels = hst_to(c, all.labels, HST_I64);
        int64_t *rows = data_part_begin(c, &part, all.count);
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
    int64_t *kept = data_part_begin(c, &set->train, whole.count);
    int64_t *held = data_part_begin(c, &set->test, whole.count);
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
        pictures_name_classes(c, &layout.train, set);
        set->train = pictures_part(c, set, &layout.train);
    } else if (set->classes == 1) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "every training label of %s is 0; training needs two or more classes", data);
    }
    if (hst_ok(c) && layout.test.count > 0) {
        say_test_folder(&layout.test);
        set->test = pictures_part(c, set, &layout.test);
    }
    if (hst_ok(c) && set->paths.count > 0) {
        fprintf(stderr, "checking %" PRId64 " pictures\n", set->train.count + set->test.count);
    }
    pictures_survey(c, set, &set->train);
    pictures_survey(c, set, &set->test);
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
        set->test = pictures_part(c, set, layout.test.count ? &layout.test : &layout.train);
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
