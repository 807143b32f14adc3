/* Ops that pad, mirror or blank parts of a tensor. */
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <string.h>

enum pad_mode {
    PAD_CONSTANT,
    PAD_REFLECT,
    PAD_REPLICATE,
    PAD_CIRCULAR,
    PAD_MODE_COUNT
};

static const char *const mode_names[PAD_MODE_COUNT] = {"constant", "reflect", "replicate",
                                                       "circular"};

/* Gives `padded` the sizes of `self` after padding. */
static bool padded_shape(struct error *error, const struct array *self, struct ints pad,
                         struct array *padded) {
    if (pad.count % 2 != 0 || pad.count / 2 > self->rank) {
        error_set(error, HST_ERR_ARGUMENT, "pad",
                  "pad, %s, must hold two numbers for each of some dimensions of %s",
                  describe_ints(pad).text, describe_array(self).text);
        return false;
    }
    *padded = *self;
    for (int64_t i = 0; i < pad.count; i += 2) {
        int64_t *size = &padded->sizes[self->rank - 1 - i / 2];
        int64_t before = pad.at[i];
        int64_t after = pad.at[i + 1];
        if (before < -*size || after < -(*size + min_i64(before, 0))) {
            error_set(error, HST_ERR_SHAPE, "pad", "pad, %s, crops more than %s has",
                      describe_ints(pad).text, describe_array(self).text);
            return false;
        }
        if (__builtin_add_overflow(*size, before, size) ||
            __builtin_add_overflow(*size, after, size) || !sizes_are_valid(array_sizes(padded))) {
            error_set(error, HST_ERR_SHAPE, "pad", "%s padded by %s overflows the count of bytes",
                      describe_array(self).text, describe_ints(pad).text);
            return false;
        }
    }
    return true;
}

void pad_constant_shape(struct shaping *s, const struct array *self, struct ints pad,
                        hst_scalar value) {
    struct array padded;
    fill_shape(s, self, value);
    if (padded_shape(s->error, self, pad, &padded)) {
        shape_result(s, self->dtype, array_sizes(&padded));
    }
}

hst_tensor *pad_constant_backward(hst_ctx *c, hst_tensor *gradient, struct ints pad) {
    int64_t opposite[2 * HST_MAX_RANK];
    for (int64_t i = 0; i < pad.count; i++) {
        opposite[i] = -pad.at[i];
    }
    return op_pad_constant(c, gradient, (struct ints){opposite, pad.count}, hst_int(0));
}

/* The `length` positions that go before `line`, or after it. */
static hst_tensor *border_of(hst_ctx *c, hst_tensor *line, enum pad_mode mode, int64_t length,
                             bool is_after) {
    int64_t size = hst_tensor_size(c, line, 0);
    if (length <= 0) {
        return op_narrow(c, line, 0, 0, 0);
    }
    if (length > size - (mode == PAD_REFLECT) && (mode != PAD_REPLICATE || size == 0)) {
        context_fail(c, HST_ERR_SHAPE, "pad",
                     "a dimension of size %" PRId64 " is too short for %s padding of %" PRId64,
                     size, mode_names[mode], length);
    }
    if (mode == PAD_REPLICATE) {
        return op_expand(c, op_narrow(c, line, 0, is_after ? -1 : 0, 1), INTS(length));
    }
    if (mode == PAD_CIRCULAR) {
        return op_narrow(c, line, 0, is_after ? 0 : -length, length);
    }
    return op_flip(c, op_narrow(c, line, 0, is_after ? -length - 1 : 1, length), INTS(0));
}

/* For each position of a padded dimension, the position of the input that it copies. */
static hst_tensor *source_positions(hst_ctx *c, hst_device device, int64_t size, enum pad_mode mode,
                                    int64_t before, int64_t after) {
    hst_tensor *all = op_arange(c, hst_int(size), HST_I64, device);
    int64_t start = -min_i64(before, 0);
    hst_tensor *kept = op_narrow(c, all, 0, start, size - start + min_i64(after, 0));
    /* As in PyTorch, only circular padding cannot see what is cropped. */
    hst_tensor *line = mode == PAD_CIRCULAR ? kept : all;
    hst_tensor *head = border_of(c, line, mode, before, false);
    hst_tensor *tail = border_of(c, line, mode, after, true);
    return op_cat(c, TENSORS(head, kept, tail), 0);
}

/* Indexing all the dimensions at once takes one pass, and rounds each gradient's sum once. */
static hst_tensor *pad_from_edges(hst_ctx *c, hst_tensor *input, struct ints pad,
                                  enum pad_mode mode) {
    struct array padded;
    if (!padded_shape(&c->error, &input->array, pad, &padded)) {
        return NULL;
    }
    int64_t count = pad.count / 2;
    int64_t dims[HST_MAX_RANK];
    hst_tensor *positions[HST_MAX_RANK];
    for (int64_t i = 0; i < count; i++) {
        int64_t later = count - 1 - i;
        dims[i] = padded.rank - 1 - later;
        positions[i] = source_positions(c, tensor_device(input), input->array.sizes[dims[i]], mode,
                                        pad.at[2 * later], pad.at[2 * later + 1]);
        for (; later > 0; later--) {
            positions[i] = op_unsqueeze(c, positions[i], -1);
        }
    }
    return op_index(c, input, (struct ints){dims, count}, (struct tensors){positions, count});
}

hst_tensor *pad_composite(hst_ctx *c, hst_tensor *input, struct ints pad, const char *mode,
                          hst_scalar value) {
    enum pad_mode chosen = PAD_CONSTANT;
    while (chosen < PAD_MODE_COUNT && strcmp(mode, mode_names[chosen]) != 0) {
        chosen++;
    }
    hst_scalar filling = value.kind == HST_KIND_NONE ? hst_int(0) : value;
    if (chosen == PAD_MODE_COUNT) {
        context_fail(c, HST_ERR_ARGUMENT, "pad",
                     "mode must be constant, reflect, replicate or circular, but is \"%s\"", mode);
        return NULL;
    }
    if (chosen != PAD_CONSTANT && scalar_to_f64(filling) != 0) {
        context_fail(c, HST_ERR_ARGUMENT, "pad", "the mode %s takes no value", mode);
        return NULL;
    }
    return chosen == PAD_CONSTANT || pad.count == 0 ? op_pad_constant(c, input, pad, filling)
                                                    : pad_from_edges(c, input, pad, chosen);
}

void flip_shape(struct shaping *s, const struct array *self, struct ints dims) {
    uint32_t flipped;
    if (mask_of_dims(s->error, "flip", self, dims, &flipped)) {
        shape_result(s, self->dtype, array_sizes(self));
    }
}

void tril_shape(struct shaping *s, const struct array *self, int64_t diagonal) {
    (void)diagonal;
    if (self->rank < 2) {
        shape_fail(s, HST_ERR_SHAPE, "self needs two dimensions or more, but is %s",
                   describe_array(self).text);
    }
    shape_result(s, self->dtype, array_sizes(self));
}
