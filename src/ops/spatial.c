#include "ops/spatial.h"

#include "ops/formulas.h"

enum {
    LARGEST_NUMBER = 1 << 30
};

bool expect_spatial_numbers(struct error *error, const char *origin, const char *name,
                            struct ints values, int64_t count, int64_t least) {
    if (values.count != count) {
        error_set(error, HST_ERR_ARGUMENT, origin,
                  "%s must hold %" PRId64 " number%s, not %" PRId64, name, count,
                  count == 1 ? "" : "s", max_i64(values.count, 0));
    }
    for (int64_t i = 0; i < values.count; i++) {
        if (values.at[i] < least || values.at[i] > LARGEST_NUMBER) {
            error_set(error, HST_ERR_ARGUMENT, origin,
                      "%s must lie between %" PRId64 " and 2^30, but is %s", name, least,
                      describe_ints(values).text);
        }
    }
    return error->status == HST_OK;
}

bool shape_expect_images(struct shaping *s, const char *name, const struct array *array,
                         int64_t least) {
    if (!shape_expect_rank(s, name, array, 4)) {
        return false;
    }
    if (min_i64(array->sizes[2], array->sizes[3]) < least ||
        max_i64(array->sizes[2], array->sizes[3]) > LARGEST_NUMBER) {
        shape_fail(s, HST_ERR_SHAPE,
                   "the height and width of %s, %s, must lie between %" PRId64 " and 2^30", name,
                   describe_array(array).text, least);
    }
    return shape_ok(s);
}

void shape_images(struct shaping *s, hst_dtype dtype, struct ints sizes, bool channels_last) {
    struct array *result = shape_result(s, dtype, sizes);
    if (result && channels_last) {
        array_set_channels_last_strides(result);
    }
}

bool spatial_begin(struct spatial_call *call, hst_ctx *c, const char *name, int dims,
                   hst_tensor *input) {
    const struct array *array = &input->array;
    int rank = array->rank;
    *call = (struct spatial_call){c, name, dims, rank == dims + 2, input};
    if (rank != dims + 1 && rank != dims + 2) {
        const char *plane = dims == 1 ? "L" : "H, W";
        context_fail(c, HST_ERR_SHAPE, name, "input must be [N, C, %s] or [C, %s], but is %s",
                     plane, plane, describe_array(array).text);
    } else if (expect_spatial_numbers(&c->error, name,
                                      dims == 1 ? "the length of input" : "the size of an image",
                                      (struct ints){array->sizes + rank - dims, dims}, dims, 1) &&
               rank < 4) {
        /* Only a batch of images has a memory format to pass on to the result. */
        call->images =
            op_reshape(c, op_contiguous(c, input),
                       INTS(call->is_batched ? array->sizes[0] : 1, array->sizes[rank - dims - 1],
                            dims == 2 ? array->sizes[rank - 2] : 1, array->sizes[rank - 1]));
    }
    return context_ok(c);
}

hst_tensor *spatial_end(const struct spatial_call *call, hst_tensor *images) {
    if (!images || (call->is_batched && call->dims == 2)) {
        return images;
    }
    const int64_t *sizes = images->array.sizes;
    int64_t kept[] = {sizes[0], sizes[1], sizes[call->dims == 2 ? 2 : 3], sizes[3]};
    return op_view(call->c, images,
                   (struct ints){kept + !call->is_batched, call->is_batched + 1 + call->dims});
}

struct pair spatial_pair(const struct spatial_call *call, const char *name, struct ints values,
                         int64_t least, int64_t for_signal) {
    if (!expect_spatial_numbers(&call->c->error, call->name, name, values, call->dims, least)) {
        return (struct pair){{1, 1}};
    }
    return (struct pair){{call->dims == 2 ? values.at[0] : for_signal, values.at[call->dims - 1]}};
}

struct description spatial_describe(const struct spatial_call *call, struct pair pair) {
    return describe_ints((struct ints){pair.at + 2 - call->dims, call->dims});
}

struct ints plane_sizes(const struct array *images) {
    return (struct ints){images->sizes + 2, images->rank - 2};
}
