#include "data/npy_set.h"

#include "core/tensor.h"
#include "io/folder.h"

#include <halfstep/io.h>
#include <halfstep/ops.h>

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Finding the files */

void npy_files_from_list(hst_ctx *c, const char *list, struct npy_files *files) {
    *files = (struct npy_files){0};
    char *paths[] = {files->train.inputs, files->train.labels, files->test.inputs,
                     files->test.labels};
    const char *rest = list;
    for (int i = 0; i < COUNT_OF(paths); i++) {
        size_t length = strcspn(rest, ",");
        if (length == 0 || length >= PATH_MAX) {
            break;
        }
        memcpy(paths[i], rest, length);
        if (!rest[length] && i % 2 == 1) {
            return;
        }
        rest += length + (rest[length] == ',');
    }
    context_fail(c, HST_ERR_ARGUMENT, NULL,
                 "name the examples and then their labels, as in x.npy,y.npy, and perhaps a test "
                 "pair after them, not \"%s\"",
                 list);
}

enum part {
    PART_TRAIN,
    PART_VALIDATION,
    PART_TEST,
    PART_COUNT,
};

enum content {
    CONTENT_INPUTS,
    CONTENT_LABELS,
    CONTENT_COUNT,
};

static const char *const part_words[PART_COUNT] = {" train training ", " val valid validation ",
                                                   " test testing "};
static const char *const content_words[CONTENT_COUNT] = {" x images imgs data features inputs ",
                                                         " y labels targets "};

/* The index of the list that has the word, in either case; -1 if none has. */
static int find_word(const char *const *lists, int count, const char *word, size_t length) {
    char spaced[NAME_MAX + 3];
    snprintf(spaced, sizeof spaced, " %.*s ", (int)length, word);
    for (char *letter = spaced; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    for (int i = 0; i < count; i++) {
        if (strstr(lists[i], spaced)) {
            return i;
        }
    }
    return -1;
}

/* A name is a content, with or without a part before or after it, and ".npy". */
static bool read_name(const char *name, int *part, int *content) {
    const char *end = strrchr(name, '.');
    if (!end || find_word((const char *[]){" .npy "}, 1, end, strlen(end)) < 0) {
        return false;
    }
    size_t first_length = strcspn(name, "_-.");
    const char *second = name + first_length + 1;
    *part = PART_TRAIN;
    *content = find_word(content_words, CONTENT_COUNT, name, first_length);
    if (second < end && *content >= 0) {
        *part = find_word(part_words, PART_COUNT, second, (size_t)(end - second));
    } else if (second < end) {
        *part = find_word(part_words, PART_COUNT, name, first_length);
        *content = find_word(content_words, CONTENT_COUNT, second, (size_t)(end - second));
    }
    return *part >= 0 && *content >= 0;
}

bool npy_files_from_folder(hst_ctx *c, const char *folder, struct npy_files *files) {
    *files = (struct npy_files){0};
    DIR *listing = opendir(folder);
    if (!listing) {
        error_set_system(&c->error, errno, "open the folder", folder);
        return false;
    }
    char names[PART_COUNT][CONTENT_COUNT][NAME_MAX + 1] = {0};
    bool has_any = false;
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        int part = 0;
        int content = 0;
        if (!read_name(entry->d_name, &part, &content)) {
            continue;
        }
        if (names[part][content][0]) {
            context_fail(c, HST_ERR_ARGUMENT, NULL,
                         "%s has both %s and %s; name the files to use, as in x.npy,y.npy", folder,
                         names[part][content], entry->d_name);
        }
        snprintf(names[part][content], NAME_MAX + 1, "%s", entry->d_name);
        has_any = true;
    }
    closedir(listing);

    for (int part = 0; has_any && part < PART_COUNT; part++) {
        struct npy_pair *pair = part == PART_TRAIN ? &files->train : &files->test;
        bool has_inputs = names[part][CONTENT_INPUTS][0];
        bool has_labels = names[part][CONTENT_LABELS][0];
        if (has_inputs && has_labels && !pair->inputs[0]) {
            folder_file(c, folder, names[part][CONTENT_INPUTS], pair->inputs);
            folder_file(c, folder, names[part][CONTENT_LABELS], pair->labels);
        } else if (part == PART_TRAIN) {
            context_fail(c, HST_ERR_NOT_FOUND, NULL,
                         "%s has no pair such as x.npy and y.npy, or train_images.npy and "
                         "train_labels.npy; name the files to use, as in x.npy,y.npy",
                         folder);
        } else if (has_inputs != has_labels && context_ok(c)) {
            context_warn(c, NULL, "%s in %s lacks the other half of its pair, so it is not used",
                         names[part][has_inputs ? CONTENT_INPUTS : CONTENT_LABELS], folder);
        }
    }
    return has_any;
}

/* Reading them */

/* How well a size passes for a count of channels. Four is RGBA, but also a small side. */
static int likeness_to_channels(int64_t size) {
    return size == 1 || size == 3 ? 2 : size == 4;
}

/* As [count, height, width], and then 3 for colour. */
static hst_tensor *arrange(hst_ctx *c, const char *path, hst_tensor *inputs, bool as_pictures) {
    const struct array *array = &inputs->array;
    const char *fault = NULL;
    int first = array->rank == 4 ? likeness_to_channels(array->sizes[1]) : 0;
    int last = array->rank == 4 ? likeness_to_channels(array->sizes[3]) : 0;
    if (array->rank < 2 || array->rank > 4) {
        fault = "but examples have 2 to 4 dimensions; their file comes before that of the labels";
    } else if (array_count(array) == 0) {
        fault = "which is empty";
    } else if (array->rank == 2 && as_pictures) {
        fault = "but this model needs images; reshape it to [count, height, width]";
    } else if (array->rank == 4 && first == last) {
        fault = first ? "whose channels could come first or last"
                      : "which has no 1, 3 or 4 channels, first or last";
    }
    if (fault) {
        context_fail(c, HST_ERR_SHAPE, NULL, "%s holds %s, %s", path, describe_array(array).text,
                     fault);
        return NULL;
    }
    if (array->rank < 4) {
        return array->rank == 2 ? hst_unsqueeze(c, inputs, 1) : inputs;
    }
    hst_tensor *images = first > last ? hst_permute(c, inputs, (int64_t[]){0, 2, 3, 1}, 4) : inputs;
    return array->sizes[first > last ? 1 : 3] == 1 ? hst_select(c, images, 3, 0)
                                                   : hst_narrow(c, images, 3, 0, 3);
}

struct range {
    double least;
    double most;
    bool is_whole;
};

static struct range range_of(hst_ctx *c, const char *path, hst_tensor *inputs) {
    const struct array *array = &inputs->array;
    const void *elements = hst_tensor_data(c, inputs);
    int64_t count = array_count(array);
    struct range range = {INFINITY, -INFINITY, true};
    for (int64_t i = 0; elements && i < count; i++) {
        double value = element_load_f64(array->dtype, elements, i);
        if (!(fabs(value) <= FLT_MAX)) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s has the value %g in the example at index %" PRId64, path, value,
                         i / (count / array->sizes[0]));
            break;
        }
        range.least = value < range.least ? value : range.least;
        range.most = value > range.most ? value : range.most;
        range.is_whole = range.is_whole && value == floor(value);
    }
    return range;
}

/* As bytes, which stand for 0 to 1, or as f32. */
static hst_tensor *read_inputs(hst_ctx *c, const char *path, bool as_pictures) {
    hst_tensor *inputs = hst_npy_read(c, path);
    hst_tensor *images = inputs ? arrange(c, path, inputs, as_pictures) : NULL;
    if (!images || images->array.dtype == HST_U8) {
        return hst_contiguous(c, images);
    }
    struct range range = range_of(c, path, inputs);
    bool is_integer = dtype_class_of(inputs->array.dtype) == CLASS_INTEGER;
    if (!as_pictures && (!is_integer || inputs->array.rank == 2)) {
        images = hst_to(c, images, HST_F32);
    } else if (!is_integer && range.least >= 0 && range.most <= 1) {
        hst_tensor *scaled = hst_mul_scalar(c, hst_to(c, images, HST_F32), hst_int(UINT8_MAX));
        hst_round_(c, scaled);
        images = hst_to(c, scaled, HST_U8);
    } else if (range.is_whole && range.least >= 0 && range.most <= UINT8_MAX) {
        images = hst_to(c, images, HST_U8);
    } else {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s has pixels from %g to %g; save them as whole numbers from 0 to 255, or as "
                     "floats from 0 to 1",
                     path, range.least, range.most);
    }
    return hst_contiguous(c, images);
}

/* `classes` is that of the training pair, or 0 when this is the training pair, which sets it. */
static struct examples read_pair(hst_ctx *c, const struct npy_pair *pair, bool as_pictures,
                                 int64_t *classes) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *images = hst_scope_return(c, scope, read_inputs(c, pair->inputs, as_pictures));
    hst_tensor *labels = hst_npy_read(c, pair->labels);
    if (!labels) {
        return (struct examples){0};
    }
    const struct array *array = &labels->array;
    int64_t count = images->array.sizes[0];
    if (array->rank != 1 && (array->rank != 2 || array->sizes[1] != 1)) {
        context_fail(c, HST_ERR_SHAPE, NULL,
                     "%s holds %s, not one label for each example; take the argmax of one-hot rows",
                     pair->labels, describe_array(array).text);
    } else if (array->sizes[0] != count) {
        context_fail(c, HST_ERR_SHAPE, NULL,
                     "%s has %" PRId64 " labels, but %s has %" PRId64 " examples", pair->labels,
                     array->sizes[0], pair->inputs, count);
    }
    *classes = max_i64(*classes, labels_count_classes(c, pair->labels, labels, *classes));
    return (struct examples){images, hst_to(c, hst_flatten(c, labels, 0), HST_I64), count};
}

void npy_set_load(hst_ctx *c, const struct npy_files *files, bool as_pictures,
                  struct image_set *set) {
    *set = (struct image_set){0};
    int64_t classes = 0;
    struct examples train = read_pair(c, &files->train, as_pictures, &classes);
    struct examples test = files->test.inputs[0] ? read_pair(c, &files->test, as_pictures, &classes)
                                                 : (struct examples){0};
    if (!context_ok(c) || !train.images) {
        return;
    }
    const struct array *images = &train.images->array;
    struct array alike = *images;
    alike.sizes[0] = test.count;
    if (test.images && (!array_same_sizes(&alike, &test.images->array) ||
                        alike.dtype != test.images->array.dtype)) {
        context_fail(c, HST_ERR_SHAPE, NULL, "%s gives %s, but the training examples are %s",
                     files->test.inputs, describe_array(&test.images->array).text,
                     describe_array(images).text);
        return;
    }
    *set = (struct image_set){
        train, test, images->sizes[1], images->sizes[2], classes, images->rank == 4 ? 3 : 1};
}
