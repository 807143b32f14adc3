/* State dicts: a tree's tensors out under PyTorch's keys, and in again. */
#include "nn/state.h"

#include "core/misfits.h"
#include "core/options.h"
#include "core/tensor.h"
#include "cpu/backend.h"
#include "dispatch/copy.h"
#include "generated/op_functions.h"
#include "nn/module.h"

#include <halfstep/autograd.h>

#include <stdlib.h>

hst_list *hst_module_state(hst_ctx *c, hst_module *module) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *own = module_tensors(c, __func__, module, ROLE_STATE, EVERY_PATH);
    hst_list *state = hst_list_new(c);
    for (int64_t i = 0; context_ok(c) && i < own->count; i++) {
        hst_list_append_tensor(c, state, own->entries[i].name,
                               op_detach(c, list_tensor_at(own, i)));
    }
    return hst_scope_return(c, scope, state);
}

struct loading {
    const char *origin;
    const char *owner;   /* "module" or "tensor" */
    const hst_list *own; /* its tensors, under every path */
    const hst_list *given;
    hst_tensor **sources; /* for each of `own`, what to copy into it, or NULL */
    struct misfits misfits;
};

static void note_unfit(struct loading *loading, enum misfit kind, const char *key,
                       const char *given, const hst_tensor *own) {
    misfits_note(&loading->misfits, kind, key, given, describe_array(&own->array).text);
}

static void match_given(struct loading *loading, int64_t index) {
    const struct list_entry *entry = &loading->given->entries[index];
    const char *key = entry->name ? entry->name : "";
    int64_t at = list_find(loading->own, key);
    if (at < 0 || list_find(loading->given, key) != index) {
        misfits_note(&loading->misfits, MISFIT_EXTRA, key, NULL, NULL);
        return;
    }
    const hst_tensor *own = list_tensor_at(loading->own, at);
    hst_tensor *source = loading->sources[at] = list_tensor_at(loading->given, index);
    if (!source) {
        note_unfit(loading, MISFIT_TYPE, key, kind_phrase(entry->value.kind), own);
    } else if (!array_same_sizes(&source->array, &own->array)) {
        note_unfit(loading, MISFIT_SIZES, key, describe_array(&source->array).text, own);
    } else if (dtype_is_float(source->array.dtype) && !dtype_is_float(own->array.dtype)) {
        note_unfit(loading, MISFIT_TYPE, key, describe_array(&source->array).text, own);
    }
}

static bool is_given_under_some_path(const struct loading *loading, const hst_tensor *tensor) {
    for (int64_t i = 0; i < loading->own->count; i++) {
        if (list_tensor_at(loading->own, i) == tensor &&
            list_find(loading->given, loading->own->entries[i].name) >= 0) {
            return true;
        }
    }
    return false;
}

static void match(hst_ctx *c, struct loading *loading) {
    for (int64_t i = 0; i < loading->given->count; i++) {
        match_given(loading, i);
    }
    for (int64_t i = 0; i < loading->own->count; i++) {
        const hst_tensor *own = list_tensor_at(loading->own, i);
        const char *key = loading->own->entries[i].name;
        if (!loading->sources[i] && !is_given_under_some_path(loading, own)) {
            misfits_note(&loading->misfits, MISFIT_MISSING, key, NULL, NULL);
        } else if (loading->sources[i] && tensor_is_sparse(loading->sources[i])) {
            tensor_refuse_sparse(c, loading->origin, key, loading->sources[i]);
        } else if (loading->sources[i] && array_repeats_elements(&own->array)) {
            context_fail(c, HST_ERR_ARGUMENT, loading->origin,
                         "\"%s\" cannot be written, since several of its elements share one place "
                         "in memory",
                         key);
        }
    }
}

/* A source may be one of the module's own tensors, which an earlier copy would overwrite. */
static void set_aside_aliases(hst_ctx *c, const struct loading *loading) {
    for (int64_t i = 0; i < loading->own->count; i++) {
        hst_tensor **source = &loading->sources[i];
        for (int64_t other = 0; *source && other < loading->own->count; other++) {
            if (array_may_overlap(&(*source)->array, &list_tensor_at(loading->own, other)->array)) {
                *source = op_clone(c, *source);
            }
        }
    }
}

struct copies {
    hst_ctx *context;
    int64_t count;
    struct copy {
        hst_tensor *target, *source;
    } at[];
};

/* The source, or a copy from which the target can be filled with no more memory. */
static hst_tensor *staged(hst_ctx *c, hst_tensor *target, hst_tensor *source) {
    hst_device device = tensor_device(target);
    bool is_ready = tensor_device(source) == device &&
                    (device == HST_CPU || (source->array.dtype == target->array.dtype &&
                                           array_same_layout(&source->array, &target->array)));
    if (!is_ready) {
        hst_tensor *copy = op_empty_like(c, target, HST_DTYPE_NONE, HST_DEVICE_NONE);
        op_copy_(c, copy, source);
        source = copy;
    }
    return context_ok(c) && copy_find_kernel(c, target, source) ? source : NULL;
}

static struct copies *list_copies(hst_ctx *c, const struct loading *loading) {
    struct copies *copies = scope_allocate(
        c, loading->origin, 1, sizeof *copies + loading->own->count * sizeof(struct copy));
    if (!copies || !cpu_backend_start(c)) {
        return NULL;
    }
    copies->context = c;
    copies->count = 0;
    for (int64_t i = 0; i < loading->own->count; i++) {
        hst_tensor *target = list_tensor_at(loading->own, i);
        if (loading->sources[i]) {
            copies->at[copies->count++] =
                (struct copy){target, staged(c, target, loading->sources[i])};
        }
    }
    return context_ok(c) ? copies : NULL;
}

static struct copies *prepare(hst_ctx *c, struct loading *loading, bool strict) {
    if (!context_accepts(c, loading->origin, "state", loading->given, &list_class)) {
        return NULL;
    }
    loading->sources =
        context_allocate(c, loading->origin, loading->own->count, sizeof(hst_tensor *));
    if (!loading->sources) {
        return NULL;
    }
    match(c, loading);
    misfits_report(c, loading->origin, &loading->misfits, loading->owner, strict);
    set_aside_aliases(c, loading);
    struct copies *copies = list_copies(c, loading);
    free(loading->sources);
    return copies;
}

struct copies *module_prepare_load(hst_ctx *c, const char *origin, hst_module *module,
                                   const hst_list *state, bool strict) {
    hst_list *own = module_tensors(c, origin, module, ROLE_STATE, EVERY_PATH);
    struct loading loading = {.origin = origin, .owner = "module", .own = own, .given = state};
    return own ? prepare(c, &loading, strict) : NULL;
}

struct copies *tensor_prepare_load(hst_ctx *c, const char *origin, const char *name,
                                   hst_tensor *tensor, const hst_value *source) {
    hst_list *own = hst_list_new(c);
    hst_list *given = hst_list_new(c);
    hst_list_append_tensor(c, own, name, tensor);
    hst_list_append(c, given, name, source);
    struct loading loading = {.origin = origin, .owner = "tensor", .own = own, .given = given};
    return context_ok(c) ? prepare(c, &loading, true) : NULL;
}

/* The path of a call may need memory, so this goes round it. Only a device that breaks can fail. */
void copies_commit(const struct copies *copies) {
    hst_ctx *c = copies->context;
    for (const struct copy *copy = copies->at; copy < copies->at + copies->count; copy++) {
        copy_directly(c, copy->target, copy->source, &c->error);
        tensor_mark_written(copy->target);
    }
}

static hst_status load(hst_ctx *c, const char *origin, hst_module *module, hst_list *state,
                       bool strict) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    const struct copies *copies = module_prepare_load(c, origin, module, state, strict);
    if (copies) {
        copies_commit(copies);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}

static const hst_module_load_options load_defaults = {.strict = true};

void hst_module_load_options_init(hst_module_load_options *options, size_t size) {
    options_init(options, size, &load_defaults, sizeof load_defaults);
}

hst_status hst_module_load_state_with(hst_ctx *c, hst_module *module, hst_list *state,
                                      const hst_module_load_options *options) {
    static const char origin[] = "hst_module_load_state";
    hst_module_load_options chosen = load_defaults;
    options_read(c, origin, &chosen, sizeof chosen, options);
    return load(c, origin, module, state, chosen.strict);
}

hst_status hst_module_load_state(hst_ctx *c, hst_module *module, hst_list *state) {
    return hst_module_load_state_with(c, module, state, NULL);
}

hst_status hst_module_copy_state(hst_ctx *c, hst_module *module, hst_module *source) {
    context_accepts(c, __func__, "source", source, &module_class);
    hst_scope scope = hst_scope_begin(c);
    load(c, __func__, module, module_tensors(c, __func__, source, ROLE_STATE, EVERY_PATH), true);
    hst_scope_end(c, scope);
    return hst_error(c);
}
