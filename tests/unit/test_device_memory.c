/* The allocator of devices' memory: reuse by stream, record_stream, limits and staging. */
#include "support/queues.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MEBIBYTE = 1 << 20,
    FLOATS_PER_MEBIBYTE = MEBIBYTE / 4,
};

static int64_t counter(hst_ctx *c, int index, hst_memory_counter which) {
    return hst_memory_read(async_device(c, index), which);
}

/* A side stream doubles a tensor of ones that is freed before it gets there. Meanwhile the tensor's
 * own stream makes one of sevens. */
static double double_a_freed_tensor(hst_ctx *c, hst_device device, bool records) {
    hst_stream *main_stream = hst_current_stream(c, device);
    hst_stream *side = hst_stream_new(c, device);
    hst_tensor *ones = filled_on(c, device, 1, 1);
    hst_stream_wait_stream(c, side, main_stream);
    hst_scope scope = hst_stream_begin(c, side);
    hst_tensor *doubled = hst_scope_return(c, scope, hst_add(c, ones, ones));
    if (records) {
        hst_record_stream(c, ones, side);
    }
    hst_drop(c, ones);

    filled_on(c, device, 1, 7);
    hst_stream_wait_stream(c, main_stream, side);
    return hst_item(c, doubled);
}

static void record_stream_keeps_a_freed_tensor_for_the_other_stream(void **state) {
    assert_true(double_a_freed_tensor(*state, async_device(*state, 0), true) == 2);
}

static void without_record_stream_the_other_stream_reads_the_next_tensor(void **state) {
    assert_true(double_a_freed_tensor(*state, async_device(*state, 0), false) == 14);
}

static void record_stream_never_takes_the_fallback(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_bare_device(c, 0);
    hst_tensor *x = VECTOR_ON(c, device, 1);
    int64_t calls = hst_cpu_fallback_calls(device, NULL);
    assert_int_equal(hst_record_stream(c, x, hst_stream_new(c, device)), HST_OK);
    assert_int_equal(hst_cpu_fallback_calls(device, NULL), calls);
    int64_t events = async_device_counts().events;
    hst_drop(c, x);
    assert_int_equal(async_device_counts().events, events + 1);
}

static void a_block_serves_its_own_stream_at_once_and_no_other(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    int64_t waits = async_device_counts().waits;
    hst_tensor *x = filled_on(c, device, 100, 1);
    void *address = address_of(c, x);
    hst_record_stream(c, x, hst_current_stream(c, device));
    hst_drop(c, x);

    hst_scope scope = hst_stream_begin(c, hst_stream_new(c, device));
    assert_ptr_not_equal(address_of(c, filled_on(c, device, 100, 2)), address);
    hst_scope_end(c, scope);
    assert_ptr_equal(address_of(c, filled_on(c, device, 100, 3)), address);
    assert_int_equal(async_device_counts().waits, waits);
}

static void a_block_is_held_until_each_stream_has_passed_the_free(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *sides[] = {hst_stream_new(c, device), hst_stream_new(c, async_device(c, 1))};
    hst_scope owner = hst_scope_begin(c);
    hst_tensor *x = filled_on(c, device, 1000, 1);
    void *address = address_of(c, x);
    for (int i = 0; i < 2; i++) {
        /* A view stands for the whole storage, and work queued after the call counts too. */
        hst_record_stream(c, hst_narrow(c, x, 0, 500, 1), sides[i]);
        hst_scope scope = hst_stream_begin(c, sides[i]);
        filled_on(c, hst_stream_device(c, sides[i]), 1, 0);
        hst_scope_end(c, scope);
    }
    hst_scope_end(c, owner);

    for (int i = 0; i < 2; i++) {
        assert_ptr_not_equal(address_of(c, filled_on(c, device, 1000, 2)), address);
        hst_stream_synchronize(c, sides[i]);
        hst_scope scope = hst_stream_begin(c, sides[i]);
        filled_on(c, hst_stream_device(c, sides[i]), 1,
                  0); /* after the free, so it holds nothing */
        hst_scope_end(c, scope);
    }
    x = filled_on(c, device, 1000, 2);
    assert_ptr_equal(address_of(c, x), address);
    hst_drop(c, x);
    assert_ptr_equal(address_of(c, filled_on(c, device, 1000, 3)), address);
}

static void each_device_has_its_own_counters_and_limit(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 1);
    int64_t host_bytes = live_bytes();
    int64_t blocks = counter(c, 1, HST_MEMORY_SYSTEM_BLOCKS);
    hst_memory_reset_peak(device);
    hst_memory_set_limit(device, MEBIBYTE);
    for (int round = 0; round < 2; round++) {
        hst_tensor *x = filled_on(c, device, FLOATS_PER_MEBIBYTE, 1);
        assert_int_equal(counter(c, 1, HST_MEMORY_LIVE_BYTES), MEBIBYTE);
        assert_int_equal(counter(c, 0, HST_MEMORY_LIVE_BYTES), 0);
        assert_int_equal(live_bytes(), host_bytes);
        assert_null(filled_on(c, device, 1, 1));
        expect_error(c, HST_ERR_NO_MEMORY,
                     "on async:1: 4 more bytes, with 1048576 in use, would pass the limit");
        hst_drop(c, x);
    }
    assert_non_null(filled_on(c, async_device(c, 0), INT64_C(2) * FLOATS_PER_MEBIBYTE, 1));
    assert_int_equal(counter(c, 1, HST_MEMORY_SYSTEM_BLOCKS), blocks + 1);
    assert_int_equal(counter(c, 1, HST_MEMORY_PEAK_BYTES), MEBIBYTE);
    assert_int_equal(counter(c, 1, HST_MEMORY_CACHED_BYTES), MEBIBYTE);
    hst_memory_empty_cache();
    assert_int_equal(counter(c, 1, HST_MEMORY_CACHED_BYTES), 0);

    assert_int_equal(hst_memory_read(12345, HST_MEMORY_LIVE_BYTES), -1);
    assert_int_equal(hst_memory_set_limit(12345, 1), HST_ERR_UNSUPPORTED);
    assert_int_equal(hst_memory_reset_peak(HST_DEVICE_NONE), HST_ERR_UNSUPPORTED);
}

static void a_full_device_waits_and_empties_its_cache_before_it_fails(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    async_device_set_capacity(INT64_C(4) * MEBIBYTE);
    hst_stream *side = hst_stream_new(c, device);
    hst_tensor *held = filled_on(c, device, FLOATS_PER_MEBIBYTE, 1);
    hst_stream_wait_stream(c, side, hst_current_stream(c, device));
    hst_scope scope = hst_stream_begin(c, side);
    hst_tensor *total = hst_sum(c, hst_add(c, held, held));
    total = hst_scope_return(c, scope, total);
    hst_record_stream(c, held, side);
    hst_drop(c, held);

    hst_tensor *large = filled_on(c, device, INT64_C(7) * FLOATS_PER_MEBIBYTE / 2, 1);
    expect_ok(c);
    assert_true(hst_item(c, total) == 2.0 * FLOATS_PER_MEBIBYTE);
    assert_null(filled_on(c, device, FLOATS_PER_MEBIBYTE, 1));
    expect_error(c, HST_ERR_NO_MEMORY,
                 "out of memory on async:0: cannot allocate 1048576 bytes, with 3670080 in use");
    hst_drop(c, large);
    assert_non_null(filled_on(c, device, FLOATS_PER_MEBIBYTE, 1));
}

static void sizes_that_never_return_leave_with_no_wait(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    int64_t waits = async_device_counts().waits;
    for (int64_t count = FLOATS_PER_MEBIBYTE; count < 8 * FLOATS_PER_MEBIBYTE; count += count / 7) {
        hst_drop(c, filled_on(c, device, count, 1));
        async_device_catch_up();
    }
    /* The sizes add up to over 50 MiB. */
    assert_in_range(async_device_counts().device_bytes, 1, (2 * 8 + 16) * MEBIBYTE);
    assert_int_equal(async_device_counts().waits, waits);
}

static void an_upload_does_not_wait_and_its_buffer_is_free_at_once(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    int64_t waits = async_device_counts().waits;
    hst_tensor *tensors[3];
    float buffer[2];
    for (int i = 0; i < 3; i++) {
        tensors[i] = filled_on(c, device, 2, 0);
        buffer[0] = buffer[1] = (float)i;
        hst_tensor_write(c, tensors[i], buffer, 2, HST_F32);
    }
    buffer[0] = buffer[1] = -1;
    assert_int_equal(async_device_counts().waits, waits);
    assert_int_equal(async_device_counts().queued, 6);
    for (int i = 0; i < 3; i++) {
        expect_elements(c, tensors[i], i, i);
    }

    int64_t pinned = async_device_counts().pinned_bytes;
    for (int i = 0; i < 10; i++) {
        hst_tensor_write(c, tensors[0], buffer, 2, HST_F32);
        async_device_catch_up();
    }
    assert_int_equal(async_device_counts().pinned_bytes, pinned);
}

enum {
    WORKERS = 3,
    ROUNDS = 300
};

struct exchange {
    hst_device device;
    hst_tensor *_Atomic slot;
    _Atomic int wrong;
};

/* Each thread has its own streams, and frees what another has left in the slot. */
static void *make_and_free(void *user) {
    struct exchange *exchange = user;
    hst_ctx *c = hst_ctx_new();
    hst_stream *own = hst_stream_new(c, exchange->device);
    hst_stream *side = hst_stream_new(c, exchange->device);
    hst_stream_begin(c, side);
    hst_tensor *total = filled_on(c, exchange->device, 1, 0);
    for (int round = 0; round < ROUNDS; round++) {
        hst_scope scope = hst_stream_begin(c, own);
        hst_tensor *x = hst_retain(filled_on(c, exchange->device, 1, round));
        hst_stream_wait_stream(c, side, own);
        hst_scope_end(c, scope);
        hst_add_(c, total, x);
        hst_record_stream(c, x, side);
        hst_release(atomic_exchange(&exchange->slot, x));
        if (round % 64 == 63) {
            hst_memory_empty_cache();
        }
    }
    exchange->wrong += hst_item(c, total) != ROUNDS * (ROUNDS - 1) / 2.0;
    hst_ctx_free(c);
    return NULL;
}

static void blocks_can_be_freed_on_any_thread(void **state) {
    struct exchange exchange = {.device = async_device(*state, 0)};
    pthread_t threads[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, make_and_free, &exchange), 0);
    }
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(threads[i], NULL);
    }
    hst_release(exchange.slot);
    assert_int_equal(exchange.wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(record_stream_keeps_a_freed_tensor_for_the_other_stream),
        QUEUE_TEST(without_record_stream_the_other_stream_reads_the_next_tensor),
        QUEUE_TEST(record_stream_never_takes_the_fallback),
        QUEUE_TEST(a_block_serves_its_own_stream_at_once_and_no_other),
        QUEUE_TEST(a_block_is_held_until_each_stream_has_passed_the_free),
        QUEUE_TEST(each_device_has_its_own_counters_and_limit),
        QUEUE_TEST(a_full_device_waits_and_empties_its_cache_before_it_fails),
        QUEUE_TEST(sizes_that_never_return_leave_with_no_wait),
        QUEUE_TEST(an_upload_does_not_wait_and_its_buffer_is_free_at_once),
        QUEUE_TEST(blocks_can_be_freed_on_any_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
