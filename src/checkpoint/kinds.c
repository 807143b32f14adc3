#include "checkpoint/kinds.h"

#include "amp/scaler.h"
#include "amp/state.h"
#include "checkpoint/format.h"
#include "core/generator.h"
#include "core/tensor.h"
#include "dispatch/boxed.h"
#include "nn/module.h"
#include "nn/state.h"
#include "optim/state.h"

const char *const position_keys[] = {"seed", "epoch", "sample", NULL};

hst_list *state_of_integers(hst_ctx *c, const char *const *keys, const int64_t *integers) {
    hst_list *state = hst_list_new(c);
    for (int i = 0; keys[i]; i++) {
        hst_value value = box_int(integers[i]);
        hst_list_append(c, state, keys[i], &value);
    }
    return state;
}

bool integers_of_state(hst_ctx *c, const char *origin, const hst_list *state,
                       const char *const *keys, int64_t *integers) {
    for (int i = 0; keys[i] && context_ok(c); i++) {
        int64_t at = list_find(state, keys[i]);
        if (at >= 0 && state->entries[at].value.kind == HST_KIND_INT) {
            integers[i] = state->entries[at].value.as.integer;
        } else {
            context_fail(c, HST_ERR_CORRUPT, origin, "the state has no int \"%s\"", keys[i]);
        }
    }
    return context_ok(c);
}

static hst_list *state_of_module(hst_ctx *c, const char *origin, void *module) {
    return module_tensors(c, origin, module, ROLE_STATE, EVERY_PATH);
}

static void *prepare_module(hst_ctx *c, const char *origin, const struct item *item,
                            hst_list *state) {
    return module_prepare_load(c, origin, item->handle, state, true);
}

static hst_list *state_of_tensor(hst_ctx *c, const char *origin, void *tensor) {
    (void)origin;
    hst_list *state = hst_list_new(c);
    hst_list_append_tensor(c, state, NULL, tensor);
    return state;
}

static void *prepare_tensor(hst_ctx *c, const char *origin, const struct item *item,
                            hst_list *state) {
    hst_value source = state->count == 1 ? state->entries[0].value : box_none();
    return tensor_prepare_load(c, origin, item->name, item->handle, &source);
}

static void commit_copies(void *copies) {
    copies_commit(copies);
}

static hst_list *state_of_generator(hst_ctx *c, const char *origin, void *generator) {
    hst_list *state = generator_state(c, origin, generator);
    for (int64_t i = 0; state && i < state->count; i++) {
        const hst_value *value = &state->entries[i].value;
        if (value->kind != HST_KIND_TENSOR && !value_is_plain(value)) {
            context_fail(c, HST_ERR_TYPE, origin,
                         "a generator's state holds %s, which a file cannot",
                         kind_phrase(value->kind));
        }
    }
    return state;
}

struct generator_loading {
    hst_ctx *c;
    const char *origin;
    hst_generator *generator;
    hst_list *state;
};

/* Only a supplied generator can judge its state, so it tries the new one and goes back. */
static void *prepare_generator(hst_ctx *c, const char *origin, const struct item *item,
                               hst_list *state) {
    struct generator_loading *loading = scope_allocate(c, origin, 1, sizeof *loading);
    hst_list *present = generator_state(c, origin, item->handle);
    if (!generator_load_state(c, origin, item->handle, state) ||
        !generator_load_state(c, origin, item->handle, present)) {
        return NULL;
    }
    *loading = (struct generator_loading){c, origin, item->handle, state};
    return loading;
}

static void commit_generator(void *prepared) {
    const struct generator_loading *loading = prepared;
    generator_load_state(loading->c, loading->origin, loading->generator, loading->state);
}

static hst_list *state_of_scaler(hst_ctx *c, const char *origin, void *scaler) {
    (void)origin;
    return hst_scaler_state(c, scaler);
}

static void *prepare_scaler(hst_ctx *c, const char *origin, const struct item *item,
                            hst_list *state) {
    return scaler_prepare_load(c, origin, item->handle, state);
}

static void commit_scaler(void *loading) {
    scaler_commit_load(loading);
}

static hst_list *state_of_optimizer(hst_ctx *c, const char *origin, void *optim) {
    return optim_state(c, origin, optim, false);
}

static void *prepare_optimizer(hst_ctx *c, const char *origin, const struct item *item,
                               hst_list *state) {
    return optim_prepare_load(c, origin, item->handle, state, false);
}

static void commit_optimizer(void *loading) {
    optim_commit_load(loading);
}

const struct item_class item_classes[ITEM_KIND_COUNT] = {
    [ITEM_MODULE] = {"module", &module_class, state_of_module, prepare_module, commit_copies},
    [ITEM_TENSOR] = {"tensor", &tensor_class, state_of_tensor, prepare_tensor, commit_copies},
    [ITEM_GENERATOR] = {"generator", &generator_class, state_of_generator, prepare_generator,
                        commit_generator},
    [ITEM_SCALER] = {"scaler", &scaler_class, state_of_scaler, prepare_scaler, commit_scaler},
    [ITEM_OPTIMIZER] = {"optimizer", &optim_class, state_of_optimizer, prepare_optimizer,
                        commit_optimizer},
    [ITEM_VALUE] = {.name = "value"},
    [ITEM_POSITION] = {.name = "position"},
};
