/* Reads and writes at a list of points, and finds the points of a mask. */
#include "cpu/kernels/routes.h"
#include "generated/cpu_kernels.h"

#include <inttypes.h>

/* Adds to each point's offset in `whole` its share from one dimension. */
static bool add_offsets(struct kernel_call *k, const struct array *whole, int64_t dim,
                        const struct array *index, int64_t *offsets) {
    int64_t size = whole->sizes[dim];
    for (int64_t i = 0; i < index->sizes[0]; i++) {
        int64_t at = i * index->strides[0];
        int64_t position = index->dtype == HST_I64 ? ((const int64_t *)index->data)[at]
                                                   : ((const int32_t *)index->data)[at];
        if (position < -size || position >= size) {
            kernel_fail(k, HST_ERR_INDEX,
                        "index %" PRId64 " is out of range for dimension %" PRId64
                        " of the sizes %s",
                        position, dim, describe_ints(array_sizes(whole)).text);
            return false;
        }
        offsets[i] += (position < 0 ? position + size : position) * whole->strides[dim];
    }
    return true;
}

static bool find_route(struct kernel_call *k, const struct array *whole, struct ints dims,
                       struct arrays indices, int64_t place, struct route *route) {
    int64_t count = arrays_at(indices, 0)->sizes[0];
    int64_t *offsets = kernel_scratch(k, count, sizeof *offsets);
    if (!offsets) {
        return false;
    }
    memset(offsets, 0, count * sizeof *offsets);
    uint32_t indexed = 0;
    for (int64_t i = 0; i < dims.count; i++) {
        indexed |= 1u << dims.at[i];
        if (!add_offsets(k, whole, dims.at[i], arrays_at(indices, i), offsets)) {
            return false;
        }
    }
    struct array origins = {whole->data, whole->dtype, .rank = whole->rank - (int)dims.count + 1};
    origins.sizes[place] = count;
    for (int dim = 0, next = 0; dim < whole->rank; dim++) {
        next += next == place;
        if (!mask_has(indexed, dim)) {
            origins.sizes[next] = whole->sizes[dim];
            origins.strides[next++] = whole->strides[dim];
        }
    }
    route->origins = origins;
    route->positions = array_repeating(offsets, HST_I64, &origins);
    route->positions.strides[place] = 1;
    route->step = 1;
    return true;
}

void cpu_index_points(struct kernel_call *k, const struct array *self, struct ints dims,
                      struct arrays indices, int64_t place, const struct array *result) {
    struct route route;
    if (find_route(k, self, dims, indices, place, &route)) {
        route_read(k, &route, result);
    }
}

void cpu_put_points(struct kernel_call *k, const struct array *self, struct ints dims,
                    struct arrays indices, int64_t place, const struct array *values,
                    bool accumulate, const struct array *result) {
    struct array target;
    struct route route;
    if (route_target(k, result, accumulate, &target) &&
        find_route(k, &target, dims, indices, place, &route)) {
        struct array selection = values->rank > 0
                                     ? *values
                                     : array_repeating(values->data, values->dtype, &route.origins);
        route_write(
            k, &route,
            &(struct route_update){self, &target, result, &selection, (int)place, accumulate});
    }
}

void cpu_first_nonzero(struct kernel_call *k, const struct array *mask, int64_t count,
                       const struct array *result) {
    (void)k;
    const uint8_t *is_set = mask->data;
    int64_t *found = result->data;
    int64_t *end = found + count * mask->rank;
    int last = mask->rank - 1;
    int64_t row[HST_MAX_RANK] = {0};
    for (int64_t left = array_count(mask); left > 0 && found < end; left -= mask->sizes[last]) {
        /* Each element is written down and kept only if set, as a branch would be mispredicted. */
        for (int64_t column = 0; column < mask->sizes[last] && found < end; column++) {
            for (int dim = 0; dim < last; dim++) {
                found[dim] = row[dim];
            }
            found[last] = column;
            found += *is_set++ ? mask->rank : 0;
        }
        for (int dim = last - 1; dim >= 0 && ++row[dim] == mask->sizes[dim]; dim--) {
            row[dim] = 0;
        }
    }
    while (found < end) {
        *found++ = -1;
    }
}
