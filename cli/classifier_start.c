#include "classifier_start.h"

#include "hub.h"

#include "models/pretrained.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

/* A built-in model takes small pictures of one size as they are, and resizes any others. */
enum {
    LARGEST_KEPT_SIDE = 64,
    DEFAULT_SIDE = 32,
};

const struct architecture *built_in_architecture(const char *name) {
    const struct architecture *architecture = architecture_named(name);
    return architecture && !architecture->is_for_photos ? architecture : NULL;
}

static bool is_same_folder(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

void classifier_start_open(hst_ctx *c, const char *name, const char *out,
                           struct classifier_start *start, struct classifier_config *config) {
    *start = (struct classifier_start){0};
    *config = (struct classifier_config){.architecture = built_in_architecture(name)};
    if (config->architecture) {
        return;
    }
    hub_resolve(c, name, HUB_MODEL, start->folder);
    if (out && is_same_folder(start->folder, out)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "--out is the folder of --model, whose weights would be lost; choose another");
    }
    if (hst_ok(c) && pretrained_is_language_model(c, start->folder)) {
        pretrained_check_config(c, start->folder);
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s is a language model, which `halfstep finetune` trains", name);
    }
    classifier_config_read(c, start->folder, config);
}

static struct model_shape shape_for(const struct dataset *set, int64_t image_size) {
    struct model_shape shape = {set->height, set->width, set->classes, set->channels};
    bool is_kept = !set->train.paths || (min_i64(set->height, set->width) > 1 &&
                                         max_i64(set->height, set->width) <= LARGEST_KEPT_SIDE);
    if (image_size || !is_kept) {
        shape.height = shape.width = image_size ? image_size : DEFAULT_SIDE;
    }
    return shape;
}

void classifier_start_fit(hst_ctx *c, struct classifier_start *start, const struct dataset *set,
                          int64_t image_size, struct classifier_config *config) {
    struct image_input *input = &config->input;
    if (!start->folder[0]) {
        *config = classifier_config_plain(config->architecture, shape_for(set, image_size));
    } else if (image_size && config->architecture->is_for_photos) {
        input->height = input->width = image_size;
    } else if (image_size && (image_size != input->height || image_size != input->width)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "--image-size cannot change a trained %s, which takes %" PRId64 "x%" PRId64,
                     config->architecture->name, input->height, input->width);
    }
    start->needs_head = classifier_config_relabel(config, set->classes, set->class_names);
}

/* A head of zeros sends no noise back into the pretrained layers while it finds its feet. */
static hst_module *with_fresh_head(hst_ctx *c, hst_module *pretrained,
                                   const struct classifier_config *config) {
    hst_module *model = classifier_config_build(c, config);
    hst_scope scope = hst_no_grad_begin(c);
    for (int64_t i = 0; hst_ok(c) && i < hst_module_child_count(c, model); i++) {
        const char *name = hst_module_child_name(c, model, i);
        hst_module *child = hst_module_child(c, model, name);
        if (strcmp(name, config->architecture->head) == 0) {
            hst_zero_(c, hst_module_parameter(c, child, "weight"));
            hst_zero_(c, hst_module_parameter(c, child, "bias"));
        } else {
            hst_module_copy_state(c, child, hst_module_child(c, pretrained, name));
        }
    }
    hst_scope_end(c, scope);
    return model;
}

hst_module *classifier_start_model(hst_ctx *c, const struct classifier_start *start,
                                   const struct classifier_config *config) {
    if (!start->folder[0]) {
        return classifier_config_build(c, config);
    }
    hst_scope scope = hst_scope_begin(c);
    hst_module *model = classifier_load(c, start->folder);
    if (start->needs_head) {
        model = with_fresh_head(c, model, config);
    }
    /* In eval mode a ResNet's batch norms keep their statistics. A short run on small batches could
     * not learn new ones, and would test as another model than it trained. */
    hst_module_set_training(c, model, !config->architecture->is_for_photos);
    return hst_scope_return(c, scope, model);
}
