#include "data/order.h"

#include "base/compiler.h"

#include <halfstep/context.h>
#include <halfstep/ops.h>
#include <halfstep/random.h>

/* Weights and dropout draw from the start of the same seed's sequence, and never get this far. */
static const uint64_t first_position = UINT64_C(1) << 62;

static hst_tensor *shuffle(hst_ctx *c, const struct data_order *order) {
    hst_randperm_options options;
    hst_randperm_options_init(&options, sizeof options);
    options.generator = hst_generator_new(c, 0);
    hst_generator_set_position(c, options.generator, order->seed,
                               first_position + (uint64_t)order->epoch);
    return hst_randperm_with(c, order->count, &options);
}

hst_tensor *data_order_next(hst_ctx *c, struct data_order *order, int64_t most) {
    if (!order->shuffle) {
        order->shuffle = hst_retain(shuffle(c, order));
    }
    int64_t count = min_i64(most, order->count - order->sample);
    hst_tensor *indices = hst_narrow(c, order->shuffle, 0, order->sample, count);
    order->sample += indices ? count : 0;
    if (order->sample == order->count) {
        order->epoch++;
        order->sample = 0;
        data_order_release(order);
    }
    return indices;
}

void data_order_release(struct data_order *order) {
    hst_release(order->shuffle);
    order->shuffle = NULL;
}
