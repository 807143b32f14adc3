/* The ops that carry gradients across a write through a view. Each rebuilds the memory of the
 * view's base, with the base's strides, and looks at it through the view's strides and offset. */
#include "ops/formulas.h"
#include "ops/shapes.h"

static const char origin[] = "a write through a view";

/* A tensor over `memory` with any geometry that stays inside it. */
static hst_tensor *window_on(hst_ctx *c, hst_tensor *memory, struct ints sizes, struct ints strides,
                             int64_t offset) {
    struct array window;
    if (!memory || !array_init(&c->error, origin, &window, memory->array.dtype, sizes)) {
        return NULL;
    }
    int64_t last = offset;
    bool fits = strides.count == sizes.count && offset >= 0;
    for (int dim = 0; fits && dim < window.rank; dim++) {
        int64_t reach;
        window.strides[dim] = strides.at[dim];
        fits = strides.at[dim] >= 0 &&
               !__builtin_mul_overflow(strides.at[dim], max_i64(sizes.at[dim] - 1, 0), &reach) &&
               !__builtin_add_overflow(last, reach, &last);
    }
    bool is_empty = array_count(&window) == 0;
    if (!fits || (!is_empty && last >= array_count(&memory->array))) {
        context_fail(c, HST_ERR_INDEX, origin,
                     "the window %s with the strides %s lies outside its base",
                     describe_ints(sizes).text, describe_ints(strides).text);
        return NULL;
    }
    window.data = array_at(&memory->array, is_empty ? 0 : offset);
    return scope_adopt(c, tensor_alias(c, origin, memory->storage, &window));
}

/* Zeros enough to hold a tensor of these sizes and strides. */
static hst_tensor *memory_for(hst_ctx *c, const hst_tensor *model, struct ints sizes,
                              struct ints strides) {
    uint64_t span = 1; /* if it wraps, window_on() refuses what does not fit */
    for (int64_t dim = 0; dim < min_i64(sizes.count, strides.count); dim++) {
        span += sizes.at[dim] > 0 ? (uint64_t)(sizes.at[dim] - 1) * (uint64_t)strides.at[dim] : 0;
    }
    return op_zeros(c, INTS((int64_t)span), model->array.dtype, tensor_device(model));
}

hst_tensor *window_read_generic(hst_ctx *c, hst_tensor *self, struct ints layout, struct ints size,
                                struct ints stride, int64_t offset) {
    struct ints sizes = array_sizes(&self->array);
    hst_tensor *memory = memory_for(c, self, sizes, layout);
    op_copy_(c, window_on(c, memory, sizes, layout, 0), self);
    return op_clone(c, window_on(c, memory, size, stride, offset));
}

hst_tensor *window_spread_generic(hst_ctx *c, hst_tensor *self, struct ints size,
                                  struct ints layout, struct ints stride, int64_t offset) {
    /* The places along an expanded dimension are all one element, which takes their sum. */
    for (int dim = 0; self && dim < min_i64(self->array.rank, stride.count); dim++) {
        if (stride.at[dim] == 0 && self->array.sizes[dim] > 1) {
            self = op_sum(c, self, INTS(dim), true, self->array.dtype);
        }
    }
    if (!self) {
        return NULL;
    }
    hst_tensor *memory = memory_for(c, self, size, layout);
    op_copy_(c, window_on(c, memory, array_sizes(&self->array), stride, offset), self);
    return window_on(c, memory, size, layout, 0);
}

hst_tensor *window_write_generic(hst_ctx *c, hst_tensor *self, hst_tensor *src, struct ints layout,
                                 struct ints stride, int64_t offset) {
    hst_tensor *memory = memory_for(c, self, array_sizes(&self->array), layout);
    hst_tensor *whole = window_on(c, memory, array_sizes(&self->array), layout, 0);
    op_copy_(c, whole, self);
    op_copy_(c, window_on(c, memory, array_sizes(&src->array), stride, offset), src);
    return whole;
}
