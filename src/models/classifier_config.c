#include "models/classifier_config.h"

#include "io/folder.h"
#include "io/json_file.h"
#include "models/config.h"
#include "models/pretrained.h"
#include "models/weights.h"

#include <halfstep/module.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_CLASSES = 1 << 20,
    MOST_INPUTS = 1 << 28,
};

const char *class_name(const json_t *names, int64_t label, char room[CLASS_NUMBER_ROOM]) {
    snprintf(room, CLASS_NUMBER_ROOM, "%" PRId64, label);
    return names ? json_string_value(json_array_get(names, (size_t)label)) : room;
}

struct classifier_config classifier_config_plain(const struct architecture *architecture,
                                                 struct model_shape shape) {
    return (struct classifier_config){
        .architecture = architecture,
        .classes = shape.classes,
        .input = {shape.channels, shape.height, shape.width, .crop_share = 1, .is_squashed = true,
                  .deviation = {1, 1, 1}},
    };
}

/* Reading */

/* Whether it is `other` rather than `usual`, which is also the default. `other` may be NULL. */
static bool read_choice(hst_ctx *c, struct config *file, const char *key, const char *usual,
                        const char *other) {
    const char *text = config_text(c, file, key, usual);
    bool is_other = other && strcmp(text, other) == 0;
    if (!is_other && strcmp(text, usual) != 0) {
        char offer[64];
        snprintf(offer, sizeof offer, "%s%s%s", usual, other ? " and " : "", other ? other : "");
        config_refuse(c, file, key, offer);
    }
    return is_other;
}

static void read_channel_numbers(hst_ctx *c, struct config *file, const char *key, int64_t channels,
                                 bool is_divisor, double numbers[3]) {
    const json_t *list = config_value(file, key);
    bool is_sound = json_array_size(list) == (size_t)channels || json_array_size(list) == 1;
    for (size_t i = 0; list && is_sound && i < (size_t)channels; i++) {
        const json_t *number = json_array_get(list, i % json_array_size(list));
        numbers[i] = json_number_value(number);
        is_sound = json_is_number(number) && (!is_divisor || numbers[i] > 0);
    }
    if (list && !is_sound) {
        config_refuse(c, file, key,
                      is_divisor ? "a number above 0 for each channel"
                                 : "a number for each channel");
    }
}

static void read_input(hst_ctx *c, struct config *file, bool is_for_photos,
                       struct image_input *input) {
    /* timm's defaults */
    *input = (struct image_input){3, 224, 224, .mean = {0.485, 0.456, 0.406},
                                  .deviation = {0.229, 0.224, 0.225}};
    input->crop_share = config_number(c, file, "crop_pct", 0.875, 0.1, 1);
    input->is_squashed = read_choice(c, file, "crop_mode", "center", "squash");
    input->is_bilinear = read_choice(c, file, "interpolation", "bicubic", "bilinear");

    const json_t *sizes = config_value(file, "input_size");
    if (sizes) {
        input->channels = json_integer_value(json_array_get(sizes, 0));
        input->height = json_integer_value(json_array_get(sizes, 1));
        input->width = json_integer_value(json_array_get(sizes, 2));
    }
    if ((sizes && json_array_size(sizes) != 3) || input->height < 1 || input->width < 1 ||
        input->height > MOST_INPUTS / input->width ||
        (input->channels != 3 && (input->channels != 1 || is_for_photos))) {
        config_refuse(c, file, "input_size", "[3, height, width], of up to 2^28 pixels");
        return;
    }
    if (!input->is_squashed && input->height != input->width) {
        config_refuse(c, file, "input_size", "only square centre crops");
    }
    read_channel_numbers(c, file, "mean", input->channels, false, input->mean);
    read_channel_numbers(c, file, "std", input->channels, true, input->deviation);
}

/* Some keys may be at the top of the file or in "pretrained_cfg", and the top has the last word. */
static struct config *holder_of(struct config *file, struct config *part, const char *key) {
    return config_value(file, key) ? file : part;
}

/* timm keeps the names in a list, or in an object whose keys are the classes' numbers. */
static void read_class_names(hst_ctx *c, struct config *file, struct classifier_config *config) {
    const char *key =
        config_value(file, "label_names") ? "label_names" : "labels"; /* older files */
    const json_t *names = config_value(file, key);
    config->class_names = names ? json_array() : NULL;
    for (int64_t i = 0; names && context_ok(c) && i < config->classes; i++) {
        char room[CLASS_NUMBER_ROOM];
        json_t *name = json_is_array(names) ? json_array_get(names, (size_t)i)
                                            : json_object_get(names, class_name(NULL, i, room));
        if (!json_is_string(name) || json_array_size(names) > (size_t)config->classes) {
            config_refuse(c, file, key, "one name for each class");
        }
        append_json(c, NULL, config->class_names, json_incref(name));
    }
}

/* timm records the arguments that it was given, and adds some that repeat the rest of the file. */
static bool changes_nothing(const char *key, const json_t *value,
                            const struct classifier_config *config) {
    if (strcmp(key, "num_classes") == 0) {
        return json_number_value(value) == (double)config->classes;
    }
    if (strcmp(key, "in_chans") == 0) {
        return json_number_value(value) == (double)config->input.channels;
    }
    if (strcmp(key, "global_pool") == 0) {
        return json_is_string(value) && strcmp(json_string_value(value), "avg") == 0;
    }
    if (strcmp(key, "drop_rate") == 0 || strcmp(key, "drop_path_rate") == 0 ||
        strcmp(key, "drop_block_rate") == 0) {
        return json_is_null(value) || (json_is_number(value) && json_number_value(value) == 0);
    }
    return strcmp(key, "zero_init_last") == 0; /* of weights that the saved ones replace */
}

static void check_arguments(hst_ctx *c, struct config *file,
                            const struct classifier_config *config) {
    struct config arguments;
    config_open_part(c, &arguments, file, "model_args");
    const char *key;
    json_t *value;
    json_object_foreach(arguments.root, key, value) {
        if (!changes_nothing(key, value, config)) {
            config_refuse(c, &arguments, key, "only the plain architecture");
        }
    }
    config_close(&arguments);
}

static void read_settings(hst_ctx *c, struct config *file, struct classifier_config *config) {
    struct config nested;
    config_open_part(c, &nested, file, "pretrained_cfg");
    struct config *part = config_value(file, "pretrained_cfg") ? &nested : file; /* older files */
    read_input(c, part, config->architecture->is_for_photos, &config->input);
    config->classes = config_integer(c, holder_of(file, part, "num_classes"), "num_classes",
                                     CONFIG_REQUIRED, 1, MOST_CLASSES);
    read_class_names(c, holder_of(file, part, "label_names"), config);
    check_arguments(c, file, config);
    read_choice(c, file, "global_pool", "avg", NULL);
    config_refuse_if_set(c, part, NAMES("label_offset"));
    config_close(&nested);
}

void classifier_config_read(hst_ctx *c, const char *folder, struct classifier_config *config) {
    struct config file;
    config_open(c, &file, folder, CONFIG_NAME);
    *config = (struct classifier_config){
        .architecture = architecture_named(config_text(c, &file, "architecture", ""))};
    if (config->architecture) {
        read_settings(c, &file, config);
    } else if (config_value(&file, "architecture") || config_value(&file, "model_type")) {
        config_refuse(c, &file, config_value(&file, "architecture") ? "architecture" : "model_type",
                      "timm's resnet18 and resnet34 for images");
    } else {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has no \"architecture\"", file.path);
    }
    config_close(&file);
}

/* Writing */

static json_t *list_channel_numbers(const struct image_input *input, const double numbers[3]) {
    return input->channels == 1 ? json_pack("[f]", numbers[0])
                                : json_pack("[fff]", numbers[0], numbers[1], numbers[2]);
}

void classifier_config_write(hst_ctx *c, const struct classifier_config *config,
                             const char *folder) {
    const struct image_input *input = &config->input;
    /* clang-format off */
    json_t *root = json_pack("{ss sI sO* s{s[III] ss sf ss so so sI ss}}",
        "architecture", config->architecture->name,
        "num_classes", (json_int_t)config->classes,
        "label_names", config->class_names,
        "pretrained_cfg",
            "input_size", (json_int_t)input->channels, (json_int_t)input->height,
                          (json_int_t)input->width,
            "interpolation", input->is_bilinear ? "bilinear" : "bicubic",
            "crop_pct", input->crop_share,
            "crop_mode", input->is_squashed ? "squash" : "center",
            "mean", list_channel_numbers(input, input->mean),
            "std", list_channel_numbers(input, input->deviation),
            "num_classes", (json_int_t)config->classes,
            "classifier", config->architecture->head);
    /* clang-format on */
    json_t *pretrained = json_object_get(root, "pretrained_cfg");
    if (!root || config->architecture->is_for_photos) {
        put_json(c, NULL, pretrained, "first_conv", json_string("conv1"));
    }
    char path[PATH_MAX];
    folder_file(c, folder, CONFIG_NAME, path);
    if (context_ok(c)) {
        write_json_file(c, path, root);
    }
    json_decref(root);
}

bool classifier_config_relabel(struct classifier_config *config, int64_t classes, json_t *names) {
    bool differs = classes != config->classes;
    for (int64_t i = 0; !differs && i < classes; i++) {
        char old[CLASS_NUMBER_ROOM];
        char new[CLASS_NUMBER_ROOM];
        differs = strcmp(class_name(config->class_names, i, old), class_name(names, i, new)) != 0;
    }
    json_decref(config->class_names);
    config->class_names = json_incref(names);
    config->classes = classes;
    return differs;
}

struct model_shape classifier_config_shape(const struct classifier_config *config) {
    const struct image_input *input = &config->input;
    return (struct model_shape){input->height, input->width, config->classes, input->channels};
}

hst_module *classifier_config_build(hst_ctx *c, const struct classifier_config *config) {
    if (!context_ok(c)) {
        return NULL;
    }
    const struct image_input *input = &config->input;
    const struct architecture *architecture = config->architecture;
    if (min_i64(input->height, input->width) < architecture->least_side) {
        context_fail(c, HST_ERR_SHAPE, NULL,
                     "%s needs images of at least %" PRId64 " pixels a side, not %" PRId64
                     "x%" PRId64,
                     architecture->name, architecture->least_side, input->height, input->width);
        return NULL;
    }
    return architecture->build(c, classifier_config_shape(config));
}

hst_module *classifier_load(hst_ctx *c, const char *folder) {
    struct classifier_config config;
    classifier_config_read(c, folder, &config);
    struct weights *weights = weights_open(c, folder);
    if (context_ok(c)) {
        struct model_shape shape = classifier_config_shape(&config);
        weights_expect_about(c, weights, config.architecture->footprint(shape).parameters);
    }
    hst_module *model = classifier_config_build(c, &config);
    hst_list *named = hst_module_parameters(c, model);
    hst_list *buffers = hst_module_buffers(c, model);
    for (int64_t i = 0; context_ok(c) && i < hst_list_count(c, buffers); i++) {
        hst_list_append_tensor(c, named, hst_list_name(c, buffers, i),
                               hst_list_tensor(c, buffers, i));
    }
    if (context_ok(c)) {
        struct weight_rules rules = {.optional = NAMES("*.num_batches_tracked")};
        weights_load(c, weights, named, rules, NULL);
    }
    hst_module_to_channels_last(c, model);
    weights_close(weights);
    classifier_config_free(&config);
    return model;
}

void classifier_config_free(struct classifier_config *config) {
    json_decref(config->class_names);
    config->class_names = NULL;
}
