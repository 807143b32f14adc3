/* Ops that cut a tensor into views. On its own, each view's gradient would be a whole tensor of
 * zeros with one part written, and those would then be added. So the views share one node instead,
 * which joins their gradients in a single pass. */
#include "autograd/node.h"
#include "core/list.h"
#include "ops/views.h"

struct split_node {
    struct node node;
    int dim;
    bool drops_dim; /* the views lack the dimension, as those of unbind do */
    hst_device device;
};

static void join_gradients(hst_ctx *c, struct node *node, const struct node_run *run) {
    const struct split_node *split = (const struct split_node *)node;
    hst_tensor **parts = scope_allocate(c, node->name, node->result_count, sizeof(void *));
    if (!parts || !run->wanted[0]) {
        return;
    }
    hst_tensor *zero = op_zeros(c, EMPTY_INTS, node->results[0].dtype, split->device);
    for (int i = 0; i < node->result_count; i++) {
        hst_tensor *arrived = run->result_gradients[i];
        parts[i] = arrived ? arrived : op_expand(c, zero, array_sizes(&node->results[i]));
    }
    struct tensors all = {parts, node->result_count};
    run->input_gradients[0] =
        object_retain(split->drops_dim ? op_stack(c, all, split->dim) : op_cat(c, all, split->dim));
}

static void release_nothing(struct node *node) {
    (void)node;
}

static const struct node_class split_class = {.backward = join_gradients,
                                              .release_saved = release_nothing};

/* `views` must tile `dim` of `self` in order. Returns them. */
static hst_list *share_node(hst_ctx *c, const char *origin, hst_tensor *self, hst_list *views,
                            int dim) {
    if (!context_ok(c) || views->count == 0 || views->count > INT32_MAX ||
        !list_tensor_at(views, 0)->edge.node) {
        return views;
    }
    struct split_node *split =
        node_new(c, &split_class, origin, sizeof *split, 1, (int)views->count);
    if (!split) {
        return NULL;
    }
    split->dim = dim;
    split->drops_dim = list_tensor_at(views, 0)->array.rank < self->array.rank;
    split->device = tensor_device(self);
    split->node.edges[0] = edge_retain(self->edge);
    for (int i = 0; i < views->count; i++) {
        hst_tensor *view = list_tensor_at(views, i);
        split->node.results[i] = view->array;
        tensor_set_edge(view, (struct edge){&split->node, i});
    }
    node_release(&split->node);
    return views;
}

static hst_list *split_evenly(hst_ctx *c, const char *origin, hst_tensor *self, int dim,
                              int64_t count, int64_t each) {
    hst_list *views = hst_list_new(c);
    for (int64_t i = 0; i < count && context_ok(c); i++) {
        int64_t length = min_i64(each, self->array.sizes[dim] - i * each);
        hst_list_append_tensor(c, views, NULL, op_narrow(c, self, dim, i * each, length));
    }
    return share_node(c, origin, self, views, dim);
}

hst_list *split_composite(hst_ctx *c, hst_tensor *self, int64_t split_size, int64_t dim) {
    int along = existing_dim(&c->error, "split", &self->array, dim);
    if (along < 0) {
        return NULL;
    }
    int64_t size = self->array.sizes[along];
    if (split_size < (size > 0 ? 1 : 0)) {
        context_fail(c, HST_ERR_ARGUMENT, "split", "split_size must be positive, but is %" PRId64,
                     split_size);
        return NULL;
    }
    int64_t count = size > 0 ? (size - 1) / split_size + 1 : 1;
    return split_evenly(c, "split", self, along, count, split_size);
}

hst_list *split_sizes_composite(hst_ctx *c, hst_tensor *self, struct ints split_size, int64_t dim) {
    int along = existing_dim(&c->error, "split", &self->array, dim);
    if (along < 0) {
        return NULL;
    }
    int64_t left = self->array.sizes[along];
    for (int64_t i = 0; i < split_size.count && left >= 0; i++) {
        left = split_size.at[i] < 0 ? -1 : left - split_size.at[i];
    }
    if (left != 0) {
        context_fail(c, HST_ERR_SHAPE, "split", "the sizes %s do not add up to dimension %d of %s",
                     describe_ints(split_size).text, along, describe_array(&self->array).text);
        return NULL;
    }
    hst_list *views = hst_list_new(c);
    for (int64_t i = 0, start = 0; i < split_size.count; start += split_size.at[i++]) {
        hst_list_append_tensor(c, views, NULL, op_narrow(c, self, along, start, split_size.at[i]));
    }
    return share_node(c, "split", self, views, along);
}

hst_list *chunk_composite(hst_ctx *c, hst_tensor *self, int64_t chunks, int64_t dim) {
    int along = existing_dim(&c->error, "chunk", &self->array, dim);
    if (along < 0) {
        return NULL;
    }
    if (chunks <= 0) {
        context_fail(c, HST_ERR_ARGUMENT, "chunk", "chunks must be positive, but is %" PRId64,
                     chunks);
        return NULL;
    }
    int64_t size = self->array.sizes[along];
    int64_t each = size > 0 ? (size - 1) / chunks + 1 : 0;
    return split_evenly(c, "chunk", self, along, size > 0 ? divide_up(size, each) : chunks, each);
}

hst_list *unbind_composite(hst_ctx *c, hst_tensor *self, int64_t dim) {
    int along = existing_dim(&c->error, "unbind", &self->array, dim);
    if (along < 0) {
        return NULL;
    }
    hst_list *views = hst_list_new(c);
    for (int64_t i = 0; i < self->array.sizes[along] && context_ok(c); i++) {
        hst_list_append_tensor(c, views, NULL, op_select(c, self, along, i));
    }
    return share_node(c, "unbind", self, views, along);
}
