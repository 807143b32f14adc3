#include "models/lora.h"

#include "base/text.h"
#include "models/transformer.h"

#include <halfstep/autograd.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char kind[] = "lora_linear";

static double scale_of(struct lora lora) {
    return lora.alpha / (lora.is_rank_stabilized ? sqrt((double)lora.rank) : (double)lora.rank);
}

/* B's product is added as it is stored, so the adapter costs one pass over the result. */
static void adapted_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                            void *user) {
    const struct lora *lora = user;
    hst_tensor *x = hst_list_tensor(c, inputs, 0);
    hst_tensor *weight = module_own_tensor(self, "weight");
    hst_tensor *dropped =
        lora->dropout > 0 ? op_dropout(c, x, lora->dropout, self->is_training, NULL) : x;
    hst_tensor *low = op_flatten(c, run_child(c, self, "lora_A", dropped), 0, -2);
    product_widen(c, weight);
    hst_tensor *frozen = op_linear(c, x, weight, module_own_tensor(self, "bias"));
    hst_tensor *sum = op_addmm(c, op_flatten(c, frozen, 0, -2), low,
                               op_t(c, hst_module_parameter(c, self, "lora_B.weight")), hst_int(1),
                               hst_float(scale_of(*lora)));
    hst_list_append_tensor(c, outputs, NULL,
                           sum ? op_view(c, sum, array_sizes(&frozen->array)) : NULL);
}

static hst_module *factor_new(hst_ctx *c, hst_tensor *weight) {
    hst_module *factor = layer_of_op(c, "linear", "linear", 1, NO_SETTINGS);
    hst_module_add_parameter(c, factor, "weight", weight);
    return factor;
}

static hst_module *adapt(hst_ctx *c, const hst_module *linear, struct lora lora, bool is_fresh) {
    hst_tensor *weight = module_own_tensor(linear, "weight");
    int64_t in_features = hst_tensor_size(c, weight, 1);
    struct lora *own = context_allocate(c, kind, 1, sizeof *own);
    if (own) {
        *own = lora;
    }
    hst_module *adapted = hst_module_new(c, kind, adapted_forward, own, free);
    for (int64_t i = 0; context_ok(c) && i < linear->member_count; i++) {
        const struct member *member = &linear->members[i];
        module_append_member(c, kind, adapted, member->name, member->tensor, member->role);
    }
    const struct ints of_a = INTS(lora.rank, in_features);
    const struct ints of_b = INTS(hst_tensor_size(c, weight, 0), lora.rank);
    hst_tensor *a = is_fresh ? layer_uniform(c, of_a, 1 / sqrt((double)in_features))
                             : layer_stand_in(c, of_a, HST_F32);
    hst_tensor *b = is_fresh ? layer_constant(c, of_b, 0) : layer_stand_in(c, of_b, HST_F32);
    hst_module_add(c, adapted, "lora_A", factor_new(c, a));
    hst_module_add(c, adapted, "lora_B", factor_new(c, b));
    return adapted;
}

static bool is_of_kind(const hst_module *module, const char *wanted) {
    return strcmp(module_kind(module), wanted) == 0;
}

/* The walk goes round the head, which is the root's child, and round the adapters' own layers. */
static bool holds_projections(const hst_module *module, const char *path) {
    return path[0] && !is_of_kind(module, kind);
}

struct attachment {
    struct lora lora;
    lora_chooser choose;
    const void *user;
    bool is_fresh; /* else A and B are stand-ins */
};

static bool adapt_children(hst_ctx *c, hst_module *module, const char *path, void *argument) {
    const struct attachment *job = argument;
    for (int64_t i = 0; holds_projections(module, path) && i < module->child_count; i++) {
        struct child *child = &module->children[i];
        char own_path[PATH_MAX];
        snprintf(own_path, sizeof own_path, "%s.%s", path, child->name);
        if (is_of_kind(child->module, "linear") && job->choose(own_path, job->user)) {
            hst_scope scope = hst_scope_begin(c);
            hst_module *adapted = adapt(c, child->module, job->lora, job->is_fresh);
            if (context_ok(c)) {
                object_release(child->module);
                child->module = object_retain(adapted);
            }
            hst_scope_end(c, scope);
        }
    }
    return context_ok(c);
}

static void attach(hst_ctx *c, hst_module *model, struct attachment job) {
    if (hst_module_set_requires_grad(c, model, false) == HST_OK) {
        module_walk(c, model, adapt_children, &job);
    }
}

void lora_attach_stand_ins(hst_ctx *c, hst_module *model, struct lora lora, lora_chooser choose,
                           const void *user) {
    attach(c, model, (struct attachment){lora, choose, user, .is_fresh = false});
}

/* Lists the path of each projection, with whether it is adapted. */
static bool list_children(hst_ctx *c, hst_module *module, const char *path, void *list) {
    for (int64_t i = 0; holds_projections(module, path) && i < module->child_count; i++) {
        const struct child *child = &module->children[i];
        hst_value is_adapted = box_bool(is_of_kind(child->module, kind));
        if (is_adapted.as.integer || is_of_kind(child->module, "linear")) {
            char own_path[PATH_MAX];
            snprintf(own_path, sizeof own_path, "%s.%s", path, child->name);
            hst_list_append(c, list, own_path, &is_adapted);
        }
    }
    return context_ok(c);
}

static hst_list *projections_of(hst_ctx *c, hst_module *model) {
    hst_list *list = hst_list_new(c);
    return list && module_walk(c, model, list_children, list) ? list : NULL;
}

static bool ends_in(const char *path, const char *target, size_t length) {
    size_t start = strlen(path) - length;
    return length <= strlen(path) && strncmp(path + start, target, length) == 0 &&
           (start == 0 || path[start - 1] == '.');
}

#define SEPARATORS ", "

static bool is_target(const char *path, const void *user) {
    for (const char *target = user; target && *target;) {
        size_t length = strcspn(target, SEPARATORS);
        if (length > 0 && ends_in(path, target, length)) {
            return true;
        }
        target += length + (target[length] != '\0');
    }
    return !user;
}

static const char *last_name(const char *path) {
    return strrchr(path, '.') + 1;
}

static void check_target(hst_ctx *c, const hst_list *projections, const char *target,
                         size_t length) {
    for (int64_t i = 0; i < projections->count; i++) {
        if (ends_in(projections->entries[i].name, target, length)) {
            return;
        }
    }
    struct text names = {0};
    for (int64_t i = 0; i < projections->count && strstr(projections->entries[i].name, ".0.");
         i++) {
        text_append(&names, "%s%s", i ? ", " : "", strstr(projections->entries[i].name, ".0.") + 3);
    }
    context_fail(c, HST_ERR_NOT_FOUND, NULL,
                 "--lora-targets: no linear layer of a block is called \"%.*s\"; they are %s",
                 (int)length, target, names.bytes ? names.bytes : "");
    text_free(&names);
}

void lora_attach_to(hst_ctx *c, hst_module *model, struct lora lora, const char *targets) {
    hst_list *projections = projections_of(c, model);
    for (const char *target = targets; projections && target;) {
        size_t length = strcspn(target, SEPARATORS);
        check_target(c, projections, target, length);
        target += length + strspn(target + length, SEPARATORS);
        target = *target ? target : NULL;
    }
    hst_drop(c, projections);
    attach(c, model, (struct attachment){lora, is_target, targets, .is_fresh = true});
}

hst_list *lora_tensors(hst_ctx *c, hst_module *model, bool of_adapters) {
    hst_list *all = context_ok(c) ? module_tensors(c, kind, model, ROLE_STATE, EVERY_PATH) : NULL;
    hst_list *chosen = hst_list_new(c);
    for (int64_t i = 0; all && i < all->count; i++) {
        if ((strstr(all->entries[i].name, ".lora_") != NULL) == of_adapters) {
            hst_list_append(c, chosen, all->entries[i].name, &all->entries[i].value);
        }
    }
    hst_drop(c, all);
    return chosen;
}

hst_tensor *lora_change(hst_ctx *c, struct lora lora, hst_tensor *a, hst_tensor *b) {
    return op_mm(c, op_mul_scalar(c, b, hst_float(scale_of(lora))), a);
}

/* A layer goes by its last name if all of that name are adapted, and otherwise by its path. */
json_t *lora_target_names(hst_ctx *c, hst_module *model) {
    hst_list *projections = projections_of(c, model);
    json_t *seen = json_object(); /* names that are listed, or that an unadapted layer has */
    json_t *names = json_array();
    for (int64_t i = 0; projections && i < projections->count; i++) {
        if (!unbox_bool(&projections->entries[i].value)) {
            put_json(c, kind, seen, last_name(projections->entries[i].name), json_false());
        }
    }
    for (int64_t i = 0; projections && i < projections->count; i++) {
        const char *path = projections->entries[i].name;
        const json_t *state = json_object_get(seen, last_name(path));
        if (!state) {
            append_json(c, kind, names, json_string(last_name(path)));
            put_json(c, kind, seen, last_name(path), json_true());
        } else if (json_is_false(state) && unbox_bool(&projections->entries[i].value)) {
            append_json(c, kind, names, json_string(path));
        }
    }
    json_decref(seen);
    hst_drop(c, projections);
    return names;
}
