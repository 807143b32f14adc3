#include "support/queues.h"

int queue_setup(void **state) {
    int status = context_setup(state);
    async_device(*state, 0);
    return status;
}

int queue_teardown(void **state) {
    hst_ctx *c = *state;
    async_device_set_capacity(0);
    for (int index = 0; index < 2; index++) {
        hst_memory_set_limit(async_device(c, index), 0);
        hst_device_synchronize(c, async_device(c, index));
    }
    int status = context_teardown(state);
    hst_memory_empty_cache();
    struct async_counts left = async_device_counts();
    assert_int_equal(left.device_bytes, 0);
    assert_int_equal(left.pinned_bytes, 0);
    assert_int_equal(left.events, 0);
    return status;
}

hst_tensor *filled_on(hst_ctx *c, hst_device device, int64_t count, double value) {
    hst_full_options options;
    hst_full_options_init(&options, sizeof options);
    options.device = device;
    return hst_full_with(c, &count, 1, hst_float(value), HST_F32, &options);
}

void *address_of(hst_ctx *c, hst_tensor *tensor) {
    hst_array array;
    return hst_tensor_describe(c, tensor, &array) == HST_OK ? array.data : NULL;
}
