#include "doctor/trail.h"

#include <stdio.h>
#include <stdlib.h>

enum taint {
    TAINT_NONE,
    TAINT_NEGATIVE, /* -inf alone */
    TAINT_OTHER,
};

static enum taint taint_of(hst_ctx *c, hst_tensor *tensor) {
    struct histogram found = histogram_of(c, tensor);
    return found.at[BIN_NAN] || found.at[BIN_PLUS_INFINITY] ? TAINT_OTHER
           : found.at[BIN_MINUS_INFINITY]                   ? TAINT_NEGATIVE
                                                            : TAINT_NONE;
}

static int64_t add_source(hst_ctx *c, struct trail *trail, const hst_call *call,
                          enum source_kind kind, const hst_tensor *holder, enum taint taint) {
    if (!context_reserve(c, "hst_diagnose", &trail->sources, &trail->capacity, trail->count + 1,
                         sizeof *trail->sources)) {
        return -1;
    }
    struct tensor_walk inputs = call_inputs(call);
    const hst_tensor *input = next_floats(&inputs);
    struct source *source = &trail->sources[trail->count];
    *source = (struct source){.kind = kind,
                              .call = trail->calls,
                              .module = call->module,
                              .phase = (hst_phase)call->phase,
                              .input = input ? input->array.dtype : HST_DTYPE_NONE,
                              .result = holder->array.dtype,
                              .is_negative = taint == TAINT_NEGATIVE};
    snprintf(source->op, sizeof source->op, "%s", call_title(call));
    return trail->count++;
}

/* Of an input that no op was seen to make. In backward that is a copy which forward saved, so its
 * source is left to the op that reads it. */
static int64_t add_outside_source(hst_ctx *c, struct trail *trail, const hst_call *call,
                                  const hst_tensor *input, enum taint taint) {
    if (call->phase == HST_PHASE_BACKWARD) {
        return -1;
    }
    enum source_kind kind = input->storage->holds_parameter ? SOURCE_WEIGHT
                            : taint == TAINT_NEGATIVE       ? SOURCE_MASK
                                                            : SOURCE_INPUT;
    int64_t index = add_source(c, trail, call, kind, input, taint);
    if (index >= 0) {
        trail->sources[index].mask_is_outside = kind == SOURCE_MASK;
    }
    return index;
}

/* What spreads counts for more than what may vanish, and a mask for least. */
static int gravity(const struct source *source, enum taint taint) {
    return source->kind == SOURCE_MASK ? 1 : taint == TAINT_NEGATIVE ? 2 : 3;
}

/* The gravest source among the call's inputs, and the earliest of those; -1 if all are finite. */
static int64_t inherited(hst_ctx *c, struct trail *trail, const hst_call *call) {
    int64_t worst = -1;
    int worst_gravity = 0;
    struct tensor_walk inputs = call_inputs(call);
    inputs.value += op_overwrites_self(op_of_handle(call->op));
    for (hst_tensor *input; (input = next_floats(&inputs));) {
        enum taint taint = taint_of(c, input);
        int64_t index = taint ? keyed_get(&trail->source_of_storage, key_of(input->storage)) : -1;
        index = taint && index < 0 ? add_outside_source(c, trail, call, input, taint) : index;
        int own = index < 0 ? 0 : gravity(&trail->sources[index], taint);
        if (own > worst_gravity || (own == worst_gravity && index < worst)) {
            worst = index;
            worst_gravity = own;
        }
    }
    return worst;
}

/* A NaN or a -inf among the call's numbers is no work of the op's. */
static enum source_kind kind_by_numbers(const hst_call *call, bool may_be_mask) {
    for (int64_t i = 0; i < call->argument_count; i++) {
        double number = call->arguments[i].kind == HST_KIND_FLOAT ? call->arguments[i].as.real : 0;
        if (isnan(number) || (number == -INFINITY && may_be_mask)) {
            return isnan(number) ? SOURCE_INPUT : SOURCE_MASK;
        }
    }
    return SOURCE_MADE;
}

void trail_before(hst_ctx *c, struct trail *trail, const hst_call *call) {
    if (call_makes_values(call) && op_of_handle(call->op)->form != FORM_FUNCTIONAL) {
        trail->before_write = inherited(c, trail, call);
    }
}

static int64_t source_of_result(hst_ctx *c, struct trail *trail, const hst_call *call,
                                const hst_tensor *result, enum taint taint) {
    bool is_functional = op_of_handle(call->op)->form == FORM_FUNCTIONAL;
    int64_t given = is_functional ? inherited(c, trail, call) : trail->before_write;
    bool follows_mask = given >= 0 && trail->sources[given].kind == SOURCE_MASK;
    bool stays_mask = taint == TAINT_NEGATIVE && call->phase == HST_PHASE_FORWARD;
    if (given >= 0 && (!follows_mask || stays_mask)) {
        return given;
    }
    int64_t index = add_source(c, trail, call, kind_by_numbers(call, stays_mask), result, taint);
    if (index >= 0 && follows_mask) {
        trail->sources[index].follows_mask = true;
        trail->sources[index].mask_is_outside = trail->sources[given].mask_is_outside;
    }
    return index;
}

/* `scores - 1e9 * mask` overflows to +inf in f16, and is a mask all the same. */
static void note_masks(hst_ctx *c, struct trail *trail, const hst_call *call) {
    struct tensor_walk inputs = call_inputs(call);
    for (hst_tensor *input; (input = next_floats(&inputs));) {
        int64_t index = keyed_get(&trail->source_of_storage, key_of(input->storage));
        if (index >= 0 && taint_of(c, input) == TAINT_NEGATIVE) {
            trail->sources[index].serves_as_mask = true;
        }
    }
}

void trail_after(hst_ctx *c, struct trail *trail, const hst_call *call) {
    if (call->phase == HST_PHASE_FORWARD && call->depth == 0 && op_takes_masks(call_title(call))) {
        note_masks(c, trail, call);
    }
    struct tensor_walk results = call_results(call);
    for (hst_tensor *result; call_makes_values(call) && (result = next_floats(&results));) {
        enum taint taint = taint_of(c, result);
        int64_t index = taint ? source_of_result(c, trail, call, result, taint) : -1;
        if (index >= 0) {
            keyed_set(c, &trail->source_of_storage, key_of(result->storage), index);
        }
    }
    trail->calls += call->depth == 0;
}

const struct source *trail_source(const struct trail *trail, const hst_tensor *tensor) {
    int64_t index = keyed_get(&trail->source_of_storage, key_of(tensor->storage));
    return index < 0 ? NULL : &trail->sources[index];
}

const struct source *trail_first(const struct trail *trail, hst_phase phase) {
    for (int64_t i = 0; i < trail->count; i++) {
        if (trail->sources[i].phase == phase && !trail->sources[i].is_negative) {
            return &trail->sources[i];
        }
    }
    return NULL;
}

void trail_free(struct trail *trail) {
    keyed_free(&trail->source_of_storage);
    free(trail->sources);
    *trail = (struct trail){0};
}
