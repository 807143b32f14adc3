/* Checks a foreach op against the loop that it stands for. The lists are made from a sample of the
 * op that it applies: the sample's own tensors, and others of several lengths from its elements. */
#include "core/list.h"
#include "generated/op_table.h"
#include "ops/checks.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The elements at each place. The long one crosses a chunk's edge, and the list ends empty. */
enum {
    AS_SAMPLED = -1,
    LONG = 17000,
    PLACES = 4,
};

static const int64_t lengths[PLACES] = {AS_SAMPLED, 1, LONG, 0};

struct lists {
    struct trial trial;
    const struct op *op;
    hst_value arguments[OP_MAX_ARGUMENTS];
    hst_value own[PLACES][OP_MAX_ARGUMENTS]; /* the loop's arguments */
    hst_tensor *tensors[OP_MAX_ARGUMENTS][PLACES];
    hst_scalar numbers[OP_MAX_ARGUMENTS][PLACES];
    hst_list *leaves;
};

/* The tensor's elements over and over, or ones if it has none. */
static hst_tensor *cycled(struct trial *trial, hst_tensor *tensor, struct ints sizes) {
    struct plain from = plain_of(trial->c, tensor);
    struct plain to = plain_new(trial->c, sizes);
    for (int64_t i = 0; i < to.count; i++) {
        to.at[i] = from.count > 0 ? from.at[i % from.count] : 1;
    }
    return trial_tensor(trial, to, tensor->array.dtype, trial->variant.layout);
}

/* A leaf cannot be written, so the op gets a copy. */
static hst_tensor *tracked(struct lists *lists, hst_tensor *tensor) {
    hst_ctx *c = lists->trial.c;
    if (!lists->leaves || !dtype_is_float(tensor->array.dtype)) {
        return tensor;
    }
    hst_set_requires_grad(c, tensor, true);
    hst_list_append_tensor(c, lists->leaves, NULL, tensor);
    hst_tensor *copy = hst_clone(c, tensor);
    trial_expect_ok(&lists->trial);
    return copy;
}

static void spread_tensor(struct lists *lists, int index, int source, int64_t longest) {
    struct trial *trial = &lists->trial;
    hst_tensor *sampled = trial->arguments[index].as.tensor;
    bool is_list = lists->op->arguments[source].type == ARGUMENT_TENSORS;
    hst_tensor *shared = is_list ? NULL : tracked(lists, cycled(trial, sampled, EMPTY_INTS));
    for (int place = 0; place < PLACES; place++) {
        hst_tensor *tensor = shared;
        if (is_list) {
            int64_t length = min_i64(lengths[place], longest);
            tensor = tracked(lists,
                             length == AS_SAMPLED ? sampled : cycled(trial, sampled, INTS(length)));
        }
        lists->tensors[source][place] = tensor;
        lists->own[place][index] = box_tensor(tensor);
    }
    lists->arguments[source] = is_list
                                   ? box_tensors((struct tensors){lists->tensors[source], PLACES})
                                   : box_tensor(shared);
}

/* Every other place gets 1, which every op takes, so that a number read at the wrong place shows.
 */
static void spread_number(struct lists *lists, int index, int source) {
    hst_scalar sampled = unbox_scalar(&lists->trial.arguments[index]);
    hst_dtype dtype = sampled.kind == HST_KIND_FLOAT ? HST_F64
                      : sampled.kind == HST_KIND_INT ? HST_I64
                                                     : HST_BOOL;
    hst_tensor *packed = tensor_empty(lists->trial.c, __func__, dtype, INTS(PLACES));
    for (int place = 0; place < PLACES; place++) {
        element_store(dtype, packed->array.data, place, place % 2 ? hst_int(1) : sampled);
        lists->numbers[source][place] = element_load(dtype, packed->array.data, place);
        lists->own[place][index] = box_scalar(lists->numbers[source][place]);
    }
    lists->arguments[source] = lists->op->arguments[source].type == ARGUMENT_TENSOR
                                   ? box_tensor(packed)
                                   : box_scalars((struct scalars){lists->numbers[source], PLACES});
}

static void lists_make(struct lists *lists, hst_ctx *c, const struct op *op,
                       const struct sample *sample, struct variant variant, bool records) {
    trial_make(&lists->trial, c, sample, variant);
    lists->op = op;
    lists->leaves = records ? hst_list_new(c) : NULL;
    for (int index = 0; index < op->argument_count; index++) {
        lists->arguments[index] = op->arguments[index].default_value;
    }
    /* The long place is slow to make, and only the fast route cuts it differently. */
    bool is_cut = !records && variant.layout == LAYOUT_ROW_MAJOR && !variant.specials &&
                  (variant.dtype == HST_F16 || variant.dtype == HST_F64);
    for (int index = 0; index < op->element->argument_count; index++) {
        int source = op->element_sources[index];
        const struct op_argument *schema = &op->element->arguments[index];
        if (schema->type == ARGUMENT_TENSOR && source >= 0) {
            spread_tensor(lists, index, source, is_cut ? LONG : 75);
        } else if (source >= 0 && op->arguments[source].type != schema->type) {
            spread_number(lists, index, source);
        } else {
            hst_value value = source < 0 ? schema->default_value : lists->trial.arguments[index];
            for (int place = 0; place < PLACES; place++) {
                lists->own[place][index] = value;
            }
            if (source >= 0) {
                lists->arguments[source] = value;
            }
        }
    }
    trial_expect_ok(&lists->trial);
}

struct outcome {
    hst_status status;
    bool is_deferred; /* the device found the error in its queue, after the call had returned */
    hst_tensor *results[PLACES];
};

static void take_error(const struct trial *trial, struct outcome *outcome) {
    hst_ctx *c = trial->c;
    if (hst_error(c) == HST_ERR_UNSUPPORTED) {
        trial_expect_ok(trial);
    }
    hst_status at_once = hst_error(c);
    hst_error_clear(c);
    hst_status later = hst_device_synchronize(c, trial->variant.device);
    hst_error_clear(c);
    outcome->is_deferred = later != HST_OK;
    outcome->status = outcome->is_deferred ? later : at_once;
}

static struct outcome run_loop(struct lists *lists) {
    const struct op *element = lists->op->element;
    bool is_functional = element->form == FORM_FUNCTIONAL;
    struct outcome outcome;
    for (int place = 0; place < PLACES; place++) {
        hst_value result = lists->own[place][0];
        hst_op_call(lists->trial.c, (const hst_op *)element, lists->own[place],
                    element->argument_count, &result, is_functional);
        outcome.results[place] = unbox_tensor(&result);
    }
    take_error(&lists->trial, &outcome);
    return outcome;
}

static struct outcome run_foreach(struct lists *lists) {
    bool is_functional = lists->op->form == FORM_FUNCTIONAL;
    hst_value result = box_none();
    hst_op_call(lists->trial.c, (const hst_op *)lists->op, lists->arguments,
                lists->op->argument_count, &result, is_functional);
    struct outcome outcome;
    take_error(&lists->trial, &outcome);
    for (int place = 0; place < PLACES; place++) {
        outcome.results[place] =
            unbox_list(&result) ? list_tensor_at(result.as.list, place) : lists->tensors[0][place];
    }
    return outcome;
}

static void expect_bits(const struct lists *lists, const char *what, int64_t place, hst_tensor *got,
                        hst_tensor *expected) {
    const struct trial *trial = &lists->trial;
    if (got->array.dtype != expected->array.dtype ||
        !array_same_layout(&got->array, &expected->array)) {
        trial_fail(trial, "%s: %s %" PRId64 " is %s, not %s, or has other strides",
                   lists->op->full_name, what, place, describe_array(&got->array).text,
                   describe_array(&expected->array).text);
    }
    struct plain a = plain_of(trial->c, got);
    struct plain b = plain_of(trial->c, expected);
    for (int64_t i = 0; i < a.count; i++) {
        bool is_same = a.at[i] == b.at[i] && !signbit(a.at[i]) == !signbit(b.at[i]);
        if (!is_same && !(isnan(a.at[i]) && isnan(b.at[i]))) {
            trial_fail(trial, "%s: element %" PRId64 " of %s %" PRId64 " is %.17g, not %.17g",
                       lists->op->full_name, i, what, place, a.at[i], b.at[i]);
        }
    }
}

static void backward_from(struct lists *lists, const struct outcome *outcome) {
    hst_ctx *c = lists->trial.c;
    hst_tensor *total = hst_sum(c, hst_to_device(c, outcome->results[0], HST_CPU));
    for (int place = 1; place < PLACES; place++) {
        total = hst_add(c, total, hst_sum(c, hst_to_device(c, outcome->results[place], HST_CPU)));
    }
    hst_backward(c, total);
    trial_expect_ok(&lists->trial);
}

static void expect_same_gradients(const struct lists *got, const struct lists *expected) {
    hst_ctx *c = got->trial.c;
    for (int64_t i = 0; i < got->leaves->count; i++) {
        expect_bits(got, "gradient", i, hst_grad(c, list_tensor_at(got->leaves, i)),
                    hst_grad(c, list_tensor_at(expected->leaves, i)));
    }
}

static void check_form(hst_ctx *c, const struct op *op, const struct sample *sample,
                       struct variant variant, bool records) {
    struct lists loop, lists;
    lists_make(&loop, c, op, sample, variant, records);
    lists_make(&lists, c, op, sample, variant, records);
    hst_set_threads(c, 1);
    struct outcome expected = run_loop(&loop);
    hst_set_threads(c, 3);
    struct outcome got = run_foreach(&lists);
    if (got.status != expected.status) {
        trial_fail(&lists.trial, "%s gives \"%s\", but the loop \"%s\"", op->full_name,
                   hst_status_text(got.status), hst_status_text(expected.status));
    }
    if (got.is_deferred) {
        return;
    }
    if (got.status != HST_OK) {
        /* Unlike the loop, it must have written nothing. */
        lists_make(&loop, c, op, sample, variant, records);
        memcpy(expected.results, loop.tensors[0], sizeof expected.results);
    }
    for (int place = 0; place < PLACES && (got.status == HST_OK || op->form != FORM_FUNCTIONAL);
         place++) {
        expect_bits(&lists, "result", place, got.results[place], expected.results[place]);
        if (storage_version(got.results[place]->storage) !=
            storage_version(expected.results[place]->storage)) {
            trial_fail(&lists.trial, "%s leaves another version than the loop", op->full_name);
        }
    }
    if (records && got.status == HST_OK) {
        backward_from(&loop, &expected);
        backward_from(&lists, &got);
        expect_same_gradients(&lists, &loop);
    }
}

void check_foreach(hst_ctx *c, const struct op *foreach, const struct sample *sample,
                   struct variant variant) {
    bool is_plain = variant.layout == LAYOUT_ROW_MAJOR && !variant.specials;
    for (int i = 0; i < OP_COUNT; i++) {
        if (op_table[i]->entry != foreach->entry) {
            continue;
        }
        check_form(c, op_table[i], sample, variant, false);
        if (is_plain && variant.dtype == HST_F32) {
            check_form(c, op_table[i], sample, variant, true);
        }
        if (is_plain && variant.dtype == HST_BF16) {
            hst_scope region = hst_autocast_begin(c, HST_BF16);
            check_form(c, op_table[i], sample, variant, false);
            hst_scope_end(c, region);
        }
    }
}
