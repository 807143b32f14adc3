/* Converting a model's parameters for level O2. */
#include "autograd/leaf.h"
#include "base/suggest.h"
#include "core/module_path.h"
#include "generated/op_functions.h"
#include "nn/module.h"

#include <halfstep/autocast.h>
#include <halfstep/optim.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char origin[] = "hst_amp_decorate";

static bool is_norm_layer(const hst_module *module) {
    const char *kind = module_kind(module);
    size_t length = strlen(kind);
    return length >= 4 && strcmp(kind + length - 4, "norm") == 0;
}

static bool keep_if_norm(hst_ctx *c, hst_module *module, const char *path, void *kept) {
    (void)path;
    for (int64_t i = 0; is_norm_layer(module) && i < module->member_count; i++) {
        hst_list_append_tensor(c, kept, NULL, module->members[i].tensor);
    }
    return context_ok(c);
}

struct module_search {
    const char *pattern;
    struct suggestion nearest;
};

static bool does_not_match(hst_ctx *c, hst_module *module, const char *path, void *job) {
    (void)module;
    struct module_search *search = job;
    if (path[0]) {
        suggestion_consider(&search->nearest, path);
    }
    return module_path_match(c, origin, search->pattern, path) < 0;
}

/* Appends the parameters at or within the paths that match `pattern`. */
static void keep_matching(hst_ctx *c, hst_module *module, const hst_list *parameters,
                          const char *pattern, hst_list *kept) {
    bool matches_any = false;
    for (int64_t i = 0; pattern[0] && i < parameters->count; i++) {
        if (module_path_match(c, origin, pattern, parameters->entries[i].name) >= 0) {
            hst_list_append_tensor(c, kept, NULL, list_tensor_at(parameters, i));
            matches_any = true;
        }
    }
    struct module_search search = {pattern, {.typed = pattern}};
    if (!matches_any && (!pattern[0] || module_walk(c, module, does_not_match, &search))) {
        context_fail(c, HST_ERR_NOT_FOUND, origin,
                     "no module or parameter matches the exclusion \"%s\"%s", pattern,
                     search.nearest.text);
    }
}

/* The parameters to convert, each once. */
static hst_list *choose(hst_ctx *c, hst_module *module, hst_dtype dtype,
                        const char *const *excluded, int64_t excluded_count) {
    hst_list *parameters = module_tensors(c, origin, module, ROLE_PARAMETER, EVERY_PATH);
    hst_list *kept = hst_list_new(c);
    hst_list *chosen = hst_list_new(c);
    if (!chosen) {
        return NULL;
    }
    module_walk(c, module, keep_if_norm, kept);
    for (int64_t i = 0; i < excluded_count; i++) {
        if (context_accepts_pointer(c, origin, "an exclusion", excluded[i])) {
            keep_matching(c, module, parameters, excluded[i], kept);
        }
    }
    for (int64_t i = 0; i < parameters->count; i++) {
        hst_tensor *parameter = list_tensor_at(parameters, i);
        if (dtype_fits_f32(parameter->array.dtype) && parameter->array.dtype != dtype &&
            !list_holds(kept, parameter) && !list_holds(chosen, parameter)) {
            hst_list_append_tensor(c, chosen, parameters->entries[i].name, parameter);
        }
    }
    return context_ok(c) ? chosen : NULL;
}

/* An infinite weight would make every step a skipped one, and its value would be lost. */
static void check_range(hst_ctx *c, const char *name, hst_tensor *parameter, hst_tensor *rounded) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *is_lost = op_ne(c, op_isfinite(c, parameter), op_isfinite(c, rounded));
    if (hst_item(c, op_any(c, is_lost, NO_INTS, false)) == 1) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "\"%s\" has a value beyond the range of %s; exclude it", name,
                     hst_dtype_name(rounded->array.dtype));
    }
    hst_scope_end(c, scope);
}

/* Everything that can fail comes before the first parameter changes. */
static void convert(hst_ctx *c, const hst_list *parameters, hst_dtype dtype,
                    hst_optim *const *optims, int64_t optim_count) {
    struct replacement *replacements =
        context_allocate(c, origin, parameters->count, sizeof *replacements);
    for (int64_t i = 0; replacements && i < parameters->count; i++) {
        hst_tensor *parameter = list_tensor_at(parameters, i);
        hst_tensor *rounded = op_to(c, parameter, dtype);
        check_range(c, parameters->entries[i].name, parameter, rounded);
        replacements[i] = replacement_prepare(c, origin, parameter, rounded);
    }
    for (int64_t i = 0; i < optim_count; i++) {
        hst_optim_take_masters(c, optims[i]);
    }
    for (int64_t i = 0; replacements && i < parameters->count; i++) {
        replacement_finish(c, replacements[i]);
    }
    free(replacements);
}

static bool accepts_array(hst_ctx *c, const char *name, const void *items, int64_t count) {
    if (count < 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the count of %s is %" PRId64, name, count);
    }
    return count > 0 ? context_accepts_pointer(c, origin, name, items) : context_ok(c);
}

hst_status hst_amp_decorate(hst_ctx *c, hst_module *module, hst_dtype dtype,
                            hst_optim *const *optims, int64_t optim_count,
                            const char *const *excluded, int64_t excluded_count) {
    if (!module_accepts(c, origin, module) || !accepts_array(c, "optims", optims, optim_count) ||
        !accepts_array(c, "excluded", excluded, excluded_count)) {
        return hst_error(c);
    }
    if (!dtype_is_low(dtype)) {
        return context_fail(c, HST_ERR_TYPE, origin, "the type must be f16 or bf16, but is %s",
                            hst_dtype_name(dtype));
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_list *parameters = choose(c, module, dtype, excluded, excluded_count);
    if (parameters) {
        convert(c, parameters, dtype, optims, optim_count);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}
