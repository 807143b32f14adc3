#include "autograd/leaf.h"

#include "autograd/hook.h"
#include "autograd/record.h"
#include "autograd/streams.h"
#include "core/device_allocator.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>
#include <halfstep/device.h>

static const struct node_class leaf_class = {NULL, NULL};

void leaf_set_gradient(struct leaf *leaf, hst_tensor *gradient) {
    hst_tensor *old = atomic_exchange(&leaf->gradient, object_retain(gradient));
    leaf->is_spoiled = leaf->is_spoiled && gradient;
    object_release(old);
}

void leaf_orphan(struct node *node) {
    struct leaf *leaf = (struct leaf *)node;
    leaf->is_orphan = true;
    /* A pass on another thread may be reading the leaf, so nothing is written without need. */
    if (leaf->watch) {
        leaf->watch = NULL;
    }
    object_release(atomic_exchange(&leaf->gradient, NULL));
}

bool gradient_is_exclusive(const hst_tensor *gradient) {
    return object_references(gradient) == 1 && gradient->storage->references == 1 &&
           gradient->storage->block.data && !gradient->edge.node &&
           array_is_dense(&gradient->array) && !block_is_shared(gradient->storage->block);
}

/* A gradient is laid out as its leaf is, so that an optimizer can walk both in step. */
static hst_tensor *first_gradient(hst_ctx *c, const struct leaf *leaf, hst_tensor *gradient) {
    if (!gradient) {
        return NULL;
    }
    if (tensor_is_sparse(gradient)) {
        bool is_exclusive = object_references(gradient) == 1 &&
                            gradient->storage->references == 1 &&
                            gradient_is_exclusive(gradient->storage->sparse->values);
        return is_exclusive ? gradient : op_clone(c, gradient);
    }
    struct array layout = leaf->node.results[0];
    array_set_strides_like(&layout, &leaf->node.results[0]);
    if (gradient_is_exclusive(gradient) && gradient->array.dtype == layout.dtype &&
        array_same_layout(&gradient->array, &layout)) {
        gradient->is_unrecorded_view = false;
        return gradient;
    }
    hst_tensor *copy = scope_adopt(c, tensor_new(c, "backward", &layout, tensor_device(gradient)));
    op_copy_(c, copy, gradient);
    return copy;
}

static hst_tensor *add_gradient(hst_ctx *c, const struct leaf *leaf, hst_tensor *total,
                                hst_tensor *gradient) {
    if (!total) {
        return first_gradient(c, leaf, gradient);
    }
    if (tensor_is_sparse(total) && !tensor_is_sparse(gradient)) {
        return first_gradient(c, leaf, op_add(c, gradient, total, hst_int(1)));
    }
    if (c->modes.grad_enabled || total->edge.node) {
        return op_to(c, op_add(c, total, gradient, hst_int(1)), total->array.dtype);
    }
    op_add_(c, total, gradient, hst_int(1));
    return total;
}

/* Passes on several threads may reach one leaf. Each takes the total out while it adds to it, and
 * then adds whatever another has put there meanwhile. */
void leaf_accumulate(hst_ctx *c, struct leaf *leaf, hst_tensor *gradient,
                     const struct stream_set *readers) {
    hst_scope scope = hst_scope_begin(c);
    while (gradient && !leaf->is_orphan) {
        hst_tensor *total = atomic_exchange(&leaf->gradient, NULL);
        if (total) {
            storage_record_use(c, total->storage, c->modes.streams);
        }
        hst_tensor *sum = add_gradient(c, leaf, total, gradient);
        if (context_ok(c)) {
            storage_record_use(c, sum->storage, readers);
        }
        hst_tensor *kept = object_retain(context_ok(c) ? sum : total);
        object_release(total);
        gradient = scope_adopt(c, atomic_exchange(&leaf->gradient, kept));
    }
    /* A finalizer may have released the leaf's tensor while the total was out. */
    if (leaf->is_orphan) {
        object_release(atomic_exchange(&leaf->gradient, NULL));
    }
    hst_scope_end(c, scope);
}

static struct node *new_holder(hst_ctx *c, const hst_tensor *tensor) {
    struct leaf *leaf = node_new(c, &leaf_class, "leaf", sizeof *leaf, 0, 1);
    if (!leaf) {
        return NULL;
    }
    leaf->node.sequence =
        UINT64_MAX; /* runs as soon as it can, which frees its gradient's buffer */
    leaf->node.results[0] = tensor->array;
    leaf->is_holder = true;
    return &leaf->node;
}

bool leaf_give_holder(hst_ctx *c, hst_tensor *tensor) {
    if (!tensor->holder) {
        tensor->holder = new_holder(c, tensor);
    }
    return tensor->holder != NULL;
}

static void make_leaf(hst_ctx *c, hst_tensor *tensor) {
    if (!leaf_give_holder(c, tensor)) {
        return;
    }
    struct node *node = tensor->holder;
    tensor->holder = NULL;
    ((struct leaf *)node)->is_holder = false;
    tensor_set_edge(tensor, (struct edge){node, 0});
    node_release(node);
    tensor->is_leaf = true;
    tensor->is_unrecorded_view = false;
    tensor->storage->holds_parameter = true;
    object_release(tensor->base);
    tensor->base = NULL;
}

void leaf_freeze(hst_tensor *tensor) {
    struct leaf *leaf = leaf_of(tensor);
    node_retain(&leaf->node);
    leaf->is_holder = true;
    tensor->is_leaf = false;
    tensor_set_edge(tensor, (struct edge){NULL, 0});
    tensor->holder = &leaf->node;
}

hst_status hst_set_requires_grad(hst_ctx *c, hst_tensor *tensor, bool requires_grad) {
    if (!tensor_accepts_any_layout(c, __func__, "tensor", tensor) ||
        tensor_requires_grad(tensor) == requires_grad ||
        !tensor_accepts(c, __func__, "tensor", tensor)) {
        return hst_error(c);
    }
    if (requires_grad && !dtype_is_float(tensor->array.dtype)) {
        return context_fail(c, HST_ERR_TYPE, __func__,
                            "only a floating tensor can have a gradient, and this is %s",
                            describe_array(&tensor->array).text);
    }
    if (!requires_grad && !tensor->is_leaf) {
        return context_fail(
            c, HST_ERR_GRADIENT, __func__,
            "the tensor is the recorded result of %s, not a leaf; detach it instead",
            tensor->object.origin);
    }
    if (requires_grad) {
        make_leaf(c, tensor);
    } else {
        leaf_freeze(tensor);
    }
    return hst_error(c);
}

bool hst_requires_grad(hst_ctx *c, hst_tensor *tensor) {
    return object_check(c, __func__, "tensor", tensor, &tensor_class) &&
           tensor_requires_grad(tensor);
}

bool hst_is_leaf(hst_ctx *c, hst_tensor *tensor) {
    return object_check(c, __func__, "tensor", tensor, &tensor_class) &&
           (tensor->is_leaf || !tensor_requires_grad(tensor));
}

hst_tensor *hst_grad(hst_ctx *c, hst_tensor *tensor) {
    if (!tensor_accepts_any_layout(c, __func__, "tensor", tensor) || !leaf_of(tensor)) {
        return NULL;
    }
    return scope_share(c, leaf_of(tensor)->gradient);
}

hst_status hst_retain_grad(hst_ctx *c, hst_tensor *tensor) {
    if (!tensor_accepts(c, __func__, "tensor", tensor) || tensor->is_leaf) {
        return hst_error(c);
    }
    if (!tensor_edge(c, tensor).node) {
        return context_fail(c, HST_ERR_GRADIENT, __func__,
                            "the tensor does not require a gradient");
    }
    if (leaf_give_holder(c, tensor)) {
        hooks_add_retainer(c, __func__, tensor);
    }
    return hst_error(c);
}

/* It holds no other tensor, as a leaf or a view does, so it cannot close a cycle of references. */
static hst_tensor *alias_with_history(hst_ctx *c, const char *origin, hst_tensor *tensor) {
    struct edge edge = tensor_edge(c, tensor);
    hst_tensor *alias = tensor_alias(c, origin, tensor->storage, &tensor->array);
    if (alias) {
        tensor_set_edge(alias, edge);
    }
    return alias;
}

/* An unscale leaves an f32 gradient in a 16-bit leaf, and a result of that one may replace it. */
static bool is_type_of_gradient(const hst_tensor *tensor, const hst_tensor *gradient) {
    hst_dtype dtype = gradient->array.dtype;
    const struct leaf *leaf = leaf_of(tensor);
    const hst_tensor *present = leaf ? leaf->gradient : NULL;
    return dtype == gradient_type(gradient, &tensor->array) ||
           (present && dtype == present->array.dtype);
}

hst_status hst_set_grad(hst_ctx *c, hst_tensor *tensor, hst_tensor *gradient) {
    if (!tensor_accepts(c, __func__, "tensor", tensor) || (!gradient && !leaf_of(tensor)) ||
        (gradient && !tensor_accepts_any_layout(c, __func__, "gradient", gradient))) {
        return hst_error(c);
    }
    if (!dtype_is_float(tensor->array.dtype) || gradient == tensor) {
        return context_fail(c, HST_ERR_GRADIENT, __func__, "%s",
                            gradient == tensor ? "a tensor cannot be its own gradient"
                                               : "only a floating tensor can have a gradient");
    }
    bool same_type = !gradient || is_type_of_gradient(tensor, gradient);
    if (gradient && !(same_type && array_same_sizes(&gradient->array, &tensor->array))) {
        return context_fail(c, same_type ? HST_ERR_SHAPE : HST_ERR_TYPE, __func__,
                            "the tensor is %s, but the gradient is %s",
                            describe_array(&tensor->array).text,
                            describe_array(&gradient->array).text);
    }
    if (gradient && tensor_device(gradient) != tensor_device(tensor)) {
        return context_fail(
            c, HST_ERR_ARGUMENT, __func__, "the tensor is on %s, but the gradient is on %s",
            hst_device_name(tensor_device(tensor)), hst_device_name(tensor_device(gradient)));
    }
    hst_tensor *alias = gradient ? alias_with_history(c, __func__, gradient) : NULL;
    if (context_ok(c) && (tensor->is_leaf || leaf_give_holder(c, tensor))) {
        leaf_set_gradient(leaf_of(tensor), alias);
    }
    object_release(alias);
    return hst_error(c);
}

static void replace_holder(hst_tensor *tensor, struct node *holder) {
    if (tensor->holder) {
        leaf_orphan(tensor->holder);
        node_release(tensor->holder);
    }
    tensor->holder = holder;
}

/* A graph that was recorded earlier has the old sizes, type and device, so it keeps the old node.
 */
static void renew_leaf(hst_ctx *c, hst_tensor *tensor, struct node *leaf) {
    struct node *old = &leaf_of(tensor)->node;
    leaf->hooks = old->hooks;
    old->hooks = NULL;
    ((struct leaf *)leaf)->watch = ((struct leaf *)old)->watch;
    replace_holder(tensor, leaf);
    if (tensor->is_leaf) {
        make_leaf(c, tensor);
    }
}

static bool is_alike(const hst_tensor *a, const hst_tensor *b) {
    return a->array.dtype == b->array.dtype && array_same_sizes(&a->array, &b->array) &&
           tensor_device(a) == tensor_device(b);
}

struct replacement replacement_prepare(hst_ctx *c, const char *origin, hst_tensor *tensor,
                                       hst_tensor *data) {
    struct replacement replacement = {tensor, data, NULL};
    if (!tensor_accepts(c, origin, "tensor", tensor) || !tensor_accepts(c, origin, "data", data) ||
        is_alike(tensor, data)) {
        return replacement;
    }
    bool is_float = dtype_is_float(data->array.dtype);
    if (!tensor_edge(c, tensor).node) {
        replacement.leaf = tensor->holder && is_float ? new_holder(c, tensor) : NULL;
    } else if (tensor->is_leaf && is_float) {
        replacement.leaf = new_holder(c, tensor);
    } else if (!tensor->is_leaf && tensor_device(data) != tensor_device(tensor)) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the tensor is the recorded result of %s, so it cannot leave %s; detach it",
                     tensor->object.origin, hst_device_name(tensor_device(tensor)));
    } else {
        context_fail(c, data->array.dtype == tensor->array.dtype ? HST_ERR_SHAPE : HST_ERR_TYPE,
                     origin, "the tensor is %s and requires a gradient, so it cannot become %s",
                     describe_array(&tensor->array).text, describe_array(&data->array).text);
    }
    return replacement;
}

void replacement_finish(hst_ctx *c, struct replacement replacement) {
    hst_tensor *tensor = replacement.tensor;
    const hst_tensor *data = replacement.data;
    if (!context_ok(c)) {
        node_release(replacement.leaf);
        return;
    }
    if (replacement.leaf) {
        renew_leaf(c, tensor, replacement.leaf);
    } else if (!is_alike(tensor, data)) {
        replace_holder(tensor, NULL);
    }
    struct storage *old = tensor->storage;
    tensor->storage = storage_retain(data->storage);
    tensor->array = data->array;
    tensor->placement++;
    if (leaf_of(tensor)) {
        leaf_of(tensor)->node.results[0] = tensor->array;
    }
    if (tensor->is_leaf) {
        tensor->storage->holds_parameter = true;
    }
    hst_tensor *base = tensor->base;
    tensor->base = NULL;
    object_release(base);
    storage_release(old);
}

hst_status hst_set_data(hst_ctx *c, hst_tensor *tensor, hst_tensor *data) {
    replacement_finish(c, replacement_prepare(c, __func__, tensor, data));
    return hst_error(c);
}
