#include "data/order.h"
#include "support/check.h"

enum {
    COUNT = 50,
    BATCH = 16,
};

/* Draws what is left of the epoch into its place in `indices`. */
static void finish_epoch(hst_ctx *c, struct data_order *order, int64_t indices[COUNT]) {
    for (int64_t at = order->sample; at < COUNT; at += BATCH) {
        int64_t count = COUNT - at < BATCH ? COUNT - at : BATCH;
        hst_tensor_read(c, data_order_next(c, order, BATCH), indices + at, count, HST_I64);
    }
    expect_ok(c);
}

static void each_epoch_and_seed_is_another_shuffle_of_all_examples(void **state) {
    hst_ctx *c = *state;
    int64_t indices[3][COUNT] = {0};
    struct data_order order = {.seed = 3, .count = COUNT};
    finish_epoch(c, &order, indices[0]);
    finish_epoch(c, &order, indices[1]);
    assert_true(order.epoch == 2 && order.sample == 0);
    finish_epoch(c, &(struct data_order){.seed = 4, .count = COUNT}, indices[2]);

    for (int i = 0; i < 3; i++) {
        uint64_t seen = 0;
        for (int j = 0; j < COUNT; j++) {
            seen |= UINT64_C(1) << indices[i][j];
        }
        assert_int_equal(seen, (UINT64_C(1) << COUNT) - 1);
        assert_memory_not_equal(indices[i], indices[(i + 1) % 3], sizeof indices[i]);
    }
}

static void a_place_is_enough_to_continue_whatever_else_was_drawn(void **state) {
    hst_ctx *c = *state;
    int64_t whole[COUNT];
    struct data_order order = {.seed = 3, .count = COUNT};
    finish_epoch(c, &order, whole);
    finish_epoch(c, &order, whole);

    hst_randperm(c, COUNT);
    int64_t rest[COUNT];
    finish_epoch(c, &(struct data_order){.seed = 3, .count = COUNT, .epoch = 1, .sample = 7}, rest);
    assert_memory_equal(rest + 7, whole + 7, (COUNT - 7) * sizeof *rest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(each_epoch_and_seed_is_another_shuffle_of_all_examples),
        CONTEXT_TEST(a_place_is_enough_to_continue_whatever_else_was_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
