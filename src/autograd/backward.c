/* The public ways into the engine. */
#include "autograd/engine.h"
#include "autograd/record.h"
#include "core/options.h"
#include "core/value.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <stdlib.h>

static const hst_backward_options default_options = {0};

void hst_backward_options_init(hst_backward_options *options, size_t size) {
    options_init(options, size, &default_options, sizeof default_options);
}

static hst_tensor *root_gradient(hst_ctx *c, const char *origin, hst_tensor *root,
                                 hst_tensor *given) {
    const struct array *shape = &root->array;
    if (given && tensor_accepts(c, origin, "options.gradient", given) &&
        !array_same_sizes(&given->array, shape)) {
        context_fail(c, HST_ERR_SHAPE, origin, "the root is %s, but its gradient is %s",
                     describe_array(shape).text, describe_array(&given->array).text);
    } else if (!given && array_count(shape) != 1) {
        context_fail(c, HST_ERR_SHAPE, origin,
                     "the root is %s; reduce it to one element, or give its gradient",
                     describe_array(shape).text);
    }
    return given ? gradient_on_device(c, origin, given, tensor_device(root))
                 : op_full(c, array_sizes(shape), hst_int(1), shape->dtype, tensor_device(root));
}

/* The edges of `inputs`, in room that the innermost scope owns. */
static struct edge *target_edges(hst_ctx *c, const char *origin, struct tensors inputs,
                                 bool only_leaves) {
    hst_value boxed = box_tensors(inputs);
    if (!context_ok(c) || !value_check(c, origin, "inputs", &boxed)) {
        return NULL;
    }
    struct edge *edges = scope_allocate(c, origin, inputs.count, sizeof *edges);
    for (int64_t i = 0; edges && i < inputs.count; i++) {
        edges[i] = tensor_edge(c, inputs.at[i]);
        if (!edges[i].node || (only_leaves && !inputs.at[i]->is_leaf)) {
            context_fail(c, HST_ERR_GRADIENT, origin, "inputs[%" PRId64 "] %s", i,
                         edges[i].node ? "is not a leaf" : "does not require a gradient");
        }
    }
    return edges;
}

/* Sets the roots of `pass` and their gradients, in room that the innermost scope owns. */
static void set_roots(hst_ctx *c, const char *origin, struct backward_pass *pass, hst_tensor *first,
                      const hst_backward_options *options) {
    hst_value more = box_tensors((struct tensors){options->more_roots, options->more_count});
    if (!value_check(c, origin, "more_roots", &more)) {
        return;
    }
    int64_t count = 1 + more.count;
    struct edge *edges = scope_allocate(c, origin, count, sizeof *edges);
    hst_tensor **gradients = scope_allocate(c, origin, count, sizeof(void *));
    for (int64_t i = 0; edges && gradients && i < count; i++) {
        hst_tensor *root = i == 0 ? first : options->more_roots[i - 1];
        hst_tensor *given = i == 0 ? options->gradient : NULL;
        given = i > 0 && options->more_gradients ? options->more_gradients[i - 1] : given;
        edges[i] = tensor_edge(c, root);
        if (!edges[i].node) {
            context_fail(
                c, HST_ERR_GRADIENT, origin,
                "the root, made by %s, does not require a gradient: it depends on no leaf, "
                "or was made in a no-grad scope",
                root->object.origin);
        }
        gradients[i] = root_gradient(c, origin, root, given);
    }
    pass->roots = edges;
    pass->root_gradients = gradients;
    pass->root_count = count;
}

static void run(hst_ctx *c, const char *origin, hst_tensor *root,
                const hst_backward_options *options, hst_tensor **captured) {
    struct backward_pass pass = {
        .target_count = -1,
        .captured = captured,
        .keep_graph = options->keep_graph || options->create_graph,
        .create_graph = options->create_graph != 0,
    };
    struct activity outer = c->activity;
    c->activity = (struct activity){HST_PHASE_BACKWARD, NULL, outer.depth};
    set_roots(c, origin, &pass, root, options);
    if (options->inputs || captured) {
        pass.targets = target_edges(
            c, origin, (struct tensors){options->inputs, options->inputs_count}, !captured);
        pass.target_count = options->inputs_count;
    }
    engine_run(c, &pass);
    c->activity = outer;
}

hst_status hst_backward_with(hst_ctx *c, hst_tensor *root, const hst_backward_options *options) {
    static const char origin[] = "hst_backward";
    hst_backward_options chosen = default_options;
    if (tensor_accepts(c, origin, "root", root) &&
        options_read(c, origin, &chosen, sizeof chosen, options)) {
        hst_scope scope = hst_scope_begin(c);
        run(c, origin, root, &chosen, NULL);
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}

hst_status hst_backward(hst_ctx *c, hst_tensor *root) {
    return hst_backward_with(c, root, NULL);
}

hst_list *hst_gradients(hst_ctx *c, hst_tensor *root, const hst_backward_options *options) {
    hst_backward_options chosen = default_options;
    if (!tensor_accepts(c, __func__, "root", root) ||
        !options_read(c, __func__, &chosen, sizeof chosen, options) ||
        !context_accepts_pointer(c, __func__, "options.inputs", chosen.inputs)) {
        return NULL;
    }
    int64_t count = max_i64(chosen.inputs_count, 0);
    hst_tensor **captured = context_allocate(c, __func__, count, sizeof(void *));
    if (!captured) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    run(c, __func__, root, &chosen, captured);
    hst_list *gradients = hst_list_new(c);
    for (int64_t i = 0; i < count; i++) {
        hst_value value = box_tensor(captured[i]);
        hst_list_append(c, gradients, NULL, &value);
        object_release(captured[i]);
    }
    free(captured);
    return hst_scope_return(c, scope, gradients);
}
