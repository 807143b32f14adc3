/* Moves elements between a tensor and a selection from it. gather, the scatters and advanced
 * indexing differ only in how they work out the route. */
#ifndef CPU_KERNELS_ROUTES_H
#define CPU_KERNELS_ROUTES_H

#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"

#define route_read ISA_NAME(route_read)
#define route_target ISA_NAME(route_target)
#define route_write ISA_NAME(route_write)
#define contiguous_scratch ISA_NAME(contiguous_scratch)

/* Both arrays have the sizes of the selection. Its element at some place is the one that lies
 * `positions[place] * step` elements past `origins[place]`. */
struct route {
    struct array origins;
    struct array positions; /* i64, and in range */
    int64_t step;
};

void route_read(struct kernel_call *k, const struct route *route, const struct array *selection);

/* Where a write to `result` is carried out: in `result` itself, or in f32 scratch for 16-bit sums.
 * False after an error. */
bool route_target(struct kernel_call *k, const struct array *result, bool adds,
                  struct array *target);

struct route_update {
    const struct array *self;   /* the elements to start from */
    const struct array *target; /* from route_target(); the route's origins lie in it */
    const struct array *result;
    const struct array *selection;
    int dim; /* only places that differ in this dimension alone can name one element */
    bool adds;
};

/* Writes or adds the selection along the route, in the order of `dim`. */
void route_write(struct kernel_call *k, const struct route *route,
                 const struct route_update *update);

/* The one element at `data`, seen with the sizes of `model`. */
static inline struct array array_repeating(void *data, hst_dtype dtype, const struct array *model) {
    struct array array = {.data = data, .dtype = dtype, .rank = model->rank};
    memcpy(array.sizes, model->sizes, sizeof array.sizes);
    return array;
}

/* Gives `array`, whose type and sizes are set, row-major scratch memory. False after an error. */
bool contiguous_scratch(struct kernel_call *k, struct array *array);

#endif
