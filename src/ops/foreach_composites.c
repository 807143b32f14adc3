/* The foreach ops that are no variant of another entry. */
#include "dispatch/foreach.h"
#include "ops/foreach.h"
#include "ops/shapes.h"
#include "ops/undo.h"

#include <halfstep/context.h>

hst_status foreach_zero_composite(hst_ctx *c, struct tensors self) {
    return op_foreach_fill_scalar_(c, self, hst_int(0));
}

static void expect_one_float(struct shaping *s, const char *name, const struct array *array) {
    if (shape_expect_float(s, name, array) && array_count(array) != 1) {
        shape_fail(s, HST_ERR_SHAPE, "%s must have one element, but is %s", name,
                   describe_array(array).text);
    }
}

void unscale_by_inverse_shape(struct shaping *s, struct arrays self, const struct array *found_inf,
                              const struct array *inv_scale) {
    for (int64_t i = 0; i < self.count; i++) {
        shape_expect_float(s, "each tensor", arrays_at(self, i));
    }
    expect_one_float(s, "found_inf", found_inf);
    expect_one_float(s, "inv_scale", inv_scale);
}

static void unscale_one_by_one(hst_ctx *c, const char *origin, struct tensors self,
                               hst_tensor *found_inf, hst_tensor *inv_scale) {
    struct undo tensors, flag;
    undo_begin(c, &tensors, origin, self);
    undo_begin(c, &flag, origin, TENSORS(found_inf));
    for (int64_t i = 0; i < self.count; i++) {
        op_unscale_by_inverse_(c, TENSORS(self.at[i]), found_inf, inv_scale);
    }
    undo_end(c, &flag);
    undo_end(c, &tensors);
}

hst_status foreach_unscale_composite(hst_ctx *c, struct tensors self, hst_tensor *found_inf,
                                     hst_tensor *inv_scale) {
    const struct op *op = &descriptor_foreach_unscale_;
    hst_value arguments[] = {box_tensors(self), box_tensor(found_inf), box_tensor(inv_scale)};
    struct shaping s = {.op = op, .error = &c->error};
    unscale_by_inverse_shape(&s, unbox_arrays(&arguments[0]), &found_inf->array, &inv_scale->array);
    if (!context_ok(c) || self.count == 0) {
        return hst_error(c);
    }
    bool is_fast = true;
    for (int64_t i = 0; i < self.count; i++) {
        is_fast = is_fast && array_is_contiguous(&self.at[i]->array);
    }
    is_fast = is_fast && foreach_writes_are_independent(c, op, arguments);
    if (is_fast) {
        op_unscale_by_inverse_(c, self, found_inf, inv_scale);
    } else {
        unscale_one_by_one(c, op_title(op), self, found_inf, inv_scale);
    }
    foreach_count_call(c, is_fast);
    return hst_error(c);
}
