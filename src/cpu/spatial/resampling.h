/* Linear maps between planes that treat rows and columns apart: result = Y plane X', for sparse Y
 * and X. Average pooling and upsampling are such maps, and their gradients are the transposes. */
#ifndef CPU_SPATIAL_RESAMPLING_H
#define CPU_SPATIAL_RESAMPLING_H

#include "cpu/simd/simd.h"
#include "dispatch/kernel.h"

#define axis_map_make ISA_NAME(axis_map_make)
#define resample ISA_NAME(resample)

/* A sparse matrix by rows: output i sums the terms from starts[i] up to starts[i + 1]. */
struct axis_map {
    int64_t outputs;
    int64_t *starts;
    struct term {
        int64_t input;
        double weight;
    } * terms;
};

/* An empty map in the call's scratch memory, with room for `terms` terms. False after an error. */
bool axis_map_make(struct kernel_call *k, struct axis_map *map, int64_t outputs, int64_t terms);

/* Starts the next output, which has no terms yet. */
static inline void axis_map_add_output(struct axis_map *map) {
    map->starts[map->outputs + 1] = map->starts[map->outputs];
    map->outputs++;
}

static inline void axis_map_add_term(struct axis_map *map, int64_t input, double weight) {
    map->terms[map->starts[map->outputs]++] = (struct term){input, weight};
}

static inline int64_t plane_height(const struct array *array) {
    return array->rank == 4 ? array->sizes[2] : 1;
}

/* Applies the maps of rows and of columns, or their transposes. Both arrays are [N, C, H, W] or, as
 * planes of one row, [N, C, W]. The result is row-major or channels-last. */
void resample(struct kernel_call *k, const struct array *source, const struct axis_map maps[2],
              bool transposes, const struct array *result);

#endif
