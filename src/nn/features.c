/* The layer that lays sparse features out in columns. */
#include "nn/layer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

DEFINE_OPTIONS(hst_nn_sparse_to_dense_options, .kind = "float")

static const char origin[] = "sparse_to_dense";

struct feature_kind {
    const char *name;
    int input_count;
    const char *inputs;
};

enum {
    FLOAT_INPUTS = 3,
    MOST_INPUTS = 5
};

static const struct feature_kind kinds[] = {
    {"float", FLOAT_INPUTS, "lengths, ids and values"},
    {"id_list", 4, "lengths, ids, value_lengths and values"},
    {"id_score_list", MOST_INPUTS, "lengths, ids, value_lengths, values and scores"},
};

struct layout {
    const struct feature_kind *kind;
    hst_scalar default_value;
    bool presence;
    int64_t count;
    int64_t wanted[];
};

static bool read_inputs(hst_ctx *c, const struct feature_kind *kind, const hst_list *inputs,
                        hst_tensor *tensors[MOST_INPUTS]) {
    bool fits = inputs->count == kind->input_count;
    for (int i = 0; fits && i < kind->input_count; i++) {
        tensors[i] = list_tensor_at(inputs, i);
        fits = tensors[i] != NULL;
    }
    if (!fits) {
        context_fail(c, HST_ERR_TYPE, origin,
                     "%s features take the %d tensors %s, but it was given %" PRId64 " %s",
                     kind->name, kind->input_count, kind->inputs, inputs->count,
                     inputs->count == kind->input_count ? "values, not all tensors" : "inputs");
    }
    return fits;
}

static void lay_out(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs, void *user) {
    (void)self;
    const struct layout *layout = user;
    hst_tensor *given[MOST_INPUTS] = {0};
    if (!read_inputs(c, layout->kind, inputs, given)) {
        return;
    }
    hst_tensor *lengths = given[0], *ids = given[1];
    struct ints wanted = {layout->wanted, layout->count};
    struct results found = {0}; /* the dense values, and the rows that they came from */
    if (layout->kind->input_count == FLOAT_INPUTS) {
        found = op_find_features(c, lengths, ids, given[2], wanted, layout->default_value);
        hst_list_append_tensor(c, outputs, "dense", found.at[0]);
    } else {
        hst_tensor *value_lengths = given[2], *values = given[3], *scores = given[4];
        hst_tensor *ranges =
            op_sparse_to_ranges(c, lengths, ids, value_lengths, values, wanted, scores);
        hst_list_append_tensor(c, outputs, "ranges", ranges);
        hst_list_append_tensor(c, outputs, "values", values);
        if (scores) {
            hst_list_append_tensor(c, outputs, "scores", scores);
        }
        /* The range (0, 0) may be an empty list too, so presence takes a search of its own. */
        if (layout->presence) {
            found = op_find_features(c, lengths, ids, value_lengths, wanted, hst_int(0));
        }
    }
    if (layout->presence) {
        hst_list_append_tensor(c, outputs, "presence", op_ge_scalar(c, found.at[1], hst_int(0)));
    }
}

static const struct feature_kind *find_kind(hst_ctx *c, const char *name) {
    if (!context_accepts_pointer(c, origin, "kind", name)) {
        return NULL;
    }
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(name, kinds[i].name) == 0) {
            return &kinds[i];
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin,
                 "kind must be \"float\", \"id_list\" or \"id_score_list\", but is \"%s\"", name);
    return NULL;
}

/* Runs the op on an empty batch, so that a repeated id is refused before the first real one. */
static bool check_wanted(hst_ctx *c, struct ints wanted) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *none = op_empty(c, INTS(0), HST_I64, HST_CPU);
    op_sparse_to_dense(c, none, none, none, wanted, hst_int(0));
    hst_scope_end(c, scope);
    return context_ok(c);
}

hst_module *hst_nn_sparse_to_dense_with(hst_ctx *c, const int64_t *wanted, int64_t count,
                                        const hst_nn_sparse_to_dense_options *options) {
    READ_OPTIONS(c, origin, hst_nn_sparse_to_dense_options, chosen, options);
    const struct feature_kind *kind = find_kind(c, chosen.kind);
    if (kind && kind->input_count > FLOAT_INPUTS && chosen.default_value != 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "%s features take no default_value: a missing one is the range (0, 0)",
                     kind->name);
    }
    if (!layer_check_least(c, origin, "count", count, 0) ||
        !check_wanted(c, (struct ints){wanted, count})) {
        return NULL;
    }
    struct layout *layout = context_allocate(c, origin, 1, sizeof *layout + count * sizeof *wanted);
    if (layout) {
        *layout =
            (struct layout){kind, hst_float(chosen.default_value), chosen.presence != 0, count};
        for (int64_t i = 0; i < count; i++) {
            layout->wanted[i] = wanted[i];
        }
    }
    return hst_module_new(c, origin, lay_out, layout, free);
}

hst_module *hst_nn_sparse_to_dense(hst_ctx *c, const int64_t *wanted, int64_t count) {
    return hst_nn_sparse_to_dense_with(c, wanted, count, NULL);
}
