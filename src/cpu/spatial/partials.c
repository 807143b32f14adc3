#include "cpu/spatial/partials.h"

#include "cpu/parallel.h"

static int64_t count_blocks(const struct partials *partials) {
    return partials->weights->sizes[0] * partials->blocking.blocks;
}

struct partials partials_make(struct kernel_call *k, const struct array *weights, int64_t parts) {
    const int64_t *sizes = weights->sizes;
    struct partials partials = {.weights = weights,
                                .blocking = blocking_make(sizes[1]),
                                .parts = parts,
                                .taps = sizes[2] * sizes[3] * sizes[4],
                                .channels_last = weights->strides[2] == 1};
    int64_t floats = count_blocks(&partials) * parts * partials.taps * partials.blocking.width;
    partials.sums = kernel_scratch(k, floats, sizeof(float));
    return partials;
}

/* An item is LANES taps of one block. */
static void join_taps(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct partials *partials = argument;
    const struct array *weights = partials->weights;
    int64_t taps = partials->taps, width = partials->blocking.width;
    for (int64_t item = begin; item < end; item++) {
        int64_t index = item / divide_up(taps, LANES), tap = item % divide_up(taps, LANES) * LANES;
        struct channel_block block = blocking_at(partials->blocking, index);
        for (int64_t output = 0; output < block.count; output += LANES) {
            vf32 square[LANES] = {{0}};
            for (int64_t part = 0; part < partials->parts; part++) {
                const float *sums = partials_at(partials, index, part) + tap * width + output;
                for (int64_t i = 0; i < min_i64(taps - tap, LANES); i++) {
                    square[i] += vf32_load_part(HST_F32, sums, i * width, block.count - output);
                }
            }
            vf32_transpose(square);
            for (int64_t i = 0; i < min_i64(block.count - output, LANES); i++) {
                vf32_store_part(weights->dtype, weights->data,
                                (block.first + output + i) * taps + tap, taps - tap, square[i]);
            }
        }
    }
}

void partials_join(struct kernel_call *k, struct partials *partials) {
    parallel_for(k->threads, count_blocks(partials) * divide_up(partials->taps, LANES),
                 partials->parts * LANES * partials->blocking.width, join_taps, partials);
}
