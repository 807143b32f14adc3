/* gather and the scatters. */
#include "cpu/indices.h"
#include "cpu/kernels/routes.h"
#include "generated/cpu_kernels.h"

static struct array at_least_vector(const struct array *array) {
    return array->rank > 0 ? *array
                           : (struct array){array->data, array->dtype, .rank = 1, .sizes = {1}};
}

/* The first elements of `array`, as many in each dimension as `model` has. */
static struct array corner_like(const struct array *array, const struct array *model) {
    struct array corner = array_repeating(array->data, array->dtype, model);
    memcpy(corner.strides, array->strides, array->rank * sizeof *array->strides);
    return corner;
}

/* `index` as checked i64. An expanded one stays expanded, so that whole runs can be moved. */
static bool find_positions(struct kernel_call *k, const struct array *index, int64_t limit,
                           struct array *positions) {
    struct array distinct = *index;
    for (int dim = 0; dim < index->rank; dim++) {
        distinct.sizes[dim] =
            index->strides[dim] == 0 ? min_i64(index->sizes[dim], 1) : index->sizes[dim];
    }
    *positions = distinct;
    positions->dtype = HST_I64;
    if (index->dtype != HST_I64 || !array_is_contiguous(&distinct)) {
        if (!contiguous_scratch(k, positions)) {
            return false;
        }
        cpu_copy(k, positions, &distinct);
    }
    if (!checked_indices(k, "index", positions, limit, NULL)) {
        return false;
    }
    for (int dim = 0; dim < index->rank; dim++) {
        positions->sizes[dim] = index->sizes[dim];
        positions->strides[dim] = index->strides[dim] == 0 ? 0 : positions->strides[dim];
    }
    return true;
}

/* Returns the index of `dim`, or -1 after an error. */
static int find_route(struct kernel_call *k, const struct array *whole, int64_t dim,
                      const struct array *index, struct route *route) {
    struct array source = at_least_vector(whole);
    struct array selection = at_least_vector(index);
    int along = (int)(dim < 0 ? dim + source.rank : dim);
    route->step = source.strides[along];
    route->origins = corner_like(&source, &selection);
    route->origins.strides[along] = 0;
    return find_positions(k, &selection, source.sizes[along], &route->positions) ? along : -1;
}

void cpu_gather(struct kernel_call *k, const struct array *self, int64_t dim,
                const struct array *index, const struct array *result) {
    struct route route;
    if (find_route(k, self, dim, index, &route) >= 0) {
        struct array selection = at_least_vector(result);
        route_read(k, &route, &selection);
    }
}

static void scatter(struct kernel_call *k, const struct array *self, int64_t dim,
                    const struct array *index, const struct array *src, const struct array *result,
                    bool adds) {
    struct array target;
    struct route route;
    int along =
        route_target(k, result, adds, &target) ? find_route(k, &target, dim, index, &route) : -1;
    if (along >= 0) {
        struct array selection = corner_like(src, &route.origins);
        route_write(k, &route,
                    &(struct route_update){self, &target, result, &selection, along, adds});
    }
}

void cpu_scatter(struct kernel_call *k, const struct array *self, int64_t dim,
                 const struct array *index, const struct array *src, const struct array *result) {
    scatter(k, self, dim, index, src, result, false);
}

void cpu_scatter_value(struct kernel_call *k, const struct array *self, int64_t dim,
                       const struct array *index, hst_scalar value, const struct array *result) {
    union element element;
    element_store(self->dtype, &element, 0, value);
    scatter(k, self, dim, index, &(struct array){.data = &element, .dtype = self->dtype}, result,
            false);
}

void cpu_scatter_add(struct kernel_call *k, const struct array *self, int64_t dim,
                     const struct array *index, const struct array *src,
                     const struct array *result) {
    scatter(k, self, dim, index, src, result, true);
}
