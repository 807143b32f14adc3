/* The allocator's counters, its limit and its cache. */
#include "support/check.h"

enum {
    MEBIBYTE = 1 << 20
};

static void the_counters_follow_a_block_through_the_cache(void **state) {
    hst_ctx *c = *state;
    hst_memory_empty_cache();
    hst_memory_reset_peak(HST_CPU);
    int64_t before = live_bytes();
    int64_t blocks = hst_memory_read(HST_CPU, HST_MEMORY_SYSTEM_BLOCKS);
    for (int round = 0; round < 2; round++) {
        hst_tensor *x = hst_empty(c, SIZES(MEBIBYTE), HST_F32);
        assert_int_equal(live_bytes(), before + 4 * MEBIBYTE);
        hst_drop(c, x);
    }
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_SYSTEM_BLOCKS), blocks + 1);
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES), before + 4 * MEBIBYTE);
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_CACHED_BYTES), 4 * MEBIBYTE);
    hst_memory_empty_cache();
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_CACHED_BYTES), 0);
    assert_int_equal(hst_memory_read(HST_CPU, (hst_memory_counter)99), -1);
}

static void blocks_are_aligned_and_waste_at_most_an_eighth(void **state) {
    hst_ctx *c = *state;
    for (int64_t bytes = 1; bytes < 8 * MEBIBYTE; bytes += bytes / 3 + 1) {
        int64_t before = live_bytes();
        hst_tensor *x = hst_empty(c, &bytes, 1, HST_U8);
        assert_int_equal((uintptr_t)hst_tensor_data(c, x) % 64, 0);
        assert_in_range(live_bytes() - before, bytes, bytes + (bytes < 512 ? 63 : bytes / 8));
        hst_drop(c, x);
    }
}

static void the_limit_can_be_reached_but_not_passed(void **state) {
    hst_ctx *c = *state;
    hst_memory_set_limit(HST_CPU, live_bytes() + MEBIBYTE);
    assert_non_null(hst_empty(c, SIZES(MEBIBYTE), HST_U8));
    assert_null(hst_empty(c, SIZES(1), HST_U8));
    expect_error(c, HST_ERR_NO_MEMORY, "would pass the limit");
    hst_memory_set_limit(HST_CPU, 0);
    assert_non_null(hst_empty(c, SIZES(1), HST_U8));
    assert_null(hst_empty(c, SIZES(INT64_C(1) << 58), HST_U8));
    expect_error(c, HST_ERR_NO_MEMORY, "cannot allocate");
}

static void sizes_that_never_return_do_not_fill_the_cache(void **state) {
    hst_ctx *c = *state;
    hst_memory_empty_cache();
    hst_memory_reset_peak(HST_CPU);
    for (int64_t bytes = MEBIBYTE; bytes < 64 * MEBIBYTE; bytes += bytes / 7) {
        hst_drop(c, hst_empty(c, &bytes, 1, HST_U8));
        assert_in_range(hst_memory_read(HST_CPU, HST_MEMORY_CACHED_BYTES), bytes,
                        2 * hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) + 16 * MEBIBYTE);
    }
}

static void large_blocks_are_split_and_joined(void **state) {
    hst_ctx *c = *state;
    hst_memory_empty_cache();
    hst_drop(c, hst_empty(c, SIZES(16 * MEBIBYTE), HST_U8));
    int64_t blocks = hst_memory_read(HST_CPU, HST_MEMORY_SYSTEM_BLOCKS);
    for (int64_t parts = 64; parts >= 1; parts /= 4) {
        hst_scope scope = hst_scope_begin(c);
        for (int64_t i = 0; i < parts; i++) {
            assert_non_null(hst_empty(c, SIZES(16 * MEBIBYTE / parts), HST_U8));
        }
        hst_scope_end(c, scope);
    }
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_SYSTEM_BLOCKS), blocks);
}

static void live_blocks_never_overlap(void **state) {
    hst_ctx *c = *state;
    enum {
        PLACES = 24
    };
    hst_tensor *live[PLACES] = {NULL};
    uint32_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        seed = seed * 1664525 + 1013904223;
        int place = (int)(seed >> 8) % PLACES;
        int64_t bytes = MEBIBYTE / 16 + (seed >> 10 >> seed % 5);
        hst_drop(c, live[place]);
        if (round % 100 == 0) {
            hst_memory_empty_cache();
        }
        live[place] = hst_empty(c, &bytes, 1, HST_U8);
        uint8_t *data = hst_tensor_data(c, live[place]);
        data[0] = data[bytes - 1] = 1;
        for (int other = 0; other < PLACES; other++) {
            if (other != place && live[other]) {
                uintptr_t start = (uintptr_t)hst_tensor_data(c, live[other]);
                uintptr_t end = start + hst_tensor_count(c, live[other]);
                assert_true(end <= (uintptr_t)data || start >= (uintptr_t)data + bytes);
            }
        }
    }
}

static void a_steady_step_asks_the_system_for_nothing(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 64, 256, 10);
    hst_optim *optim = hst_optim_scaled(
        c, hst_optim_adamw(c, hst_module_parameters(c, model), 1e-3), hst_scaler_new(c));
    hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(128, 64));
    hst_tensor *labels = hst_zeros(c, SIZES(128), HST_I64);
    int64_t blocks = 0;
    for (int step = 0; step < 8; step++) {
        blocks = step == 2 ? hst_memory_read(HST_CPU, HST_MEMORY_SYSTEM_BLOCKS) : blocks;
        hst_scope scope = hst_scope_begin(c);
        hst_optim_backward_step(c, optim, loss_in_region(c, HST_F16, model, inputs, labels));
        hst_scope_end(c, scope);
    }
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_SYSTEM_BLOCKS), blocks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(the_counters_follow_a_block_through_the_cache),
        CONTEXT_TEST(blocks_are_aligned_and_waste_at_most_an_eighth),
        CONTEXT_TEST(the_limit_can_be_reached_but_not_passed),
        CONTEXT_TEST(sizes_that_never_return_do_not_fill_the_cache),
        CONTEXT_TEST(large_blocks_are_split_and_joined),
        CONTEXT_TEST(live_blocks_never_overlap),
        CONTEXT_TEST(a_steady_step_asks_the_system_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
