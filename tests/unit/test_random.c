/* Philox, seeds, and the draws made of them. */
#include "support/check.h"

#include "core/philox.h"

static void expect_block(struct philox_block block, const uint32_t wanted[4]) {
    assert_memory_equal(block.words, wanted, sizeof block.words);
}

static void philox_gives_the_known_answers_of_random123(void **state) {
    hst_ctx *c = *state;
    (void)c;
    expect_block(philox(0, 0, 0), (uint32_t[]){0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
    expect_block(philox(UINT64_MAX, UINT64_MAX, UINT64_MAX),
                 (uint32_t[]){0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
    expect_block(philox(0x299f31d0a4093822, 0x85a308d3243f6a88, 0x0370734413198a2e),
                 (uint32_t[]){0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

static hst_tensor *draw(hst_ctx *c) {
    return random_tensor(c, HST_F32, SIZES(200003));
}

static void a_seed_fixes_the_draws_at_any_thread_count(void **state) {
    hst_ctx *c = *state;
    hst_tensor *first = draw(c);
    assert_false(same_bits(c, first, draw(c)));
    for (int threads = 1; threads <= 3; threads++) {
        hst_set_threads(c, threads);
        hst_seed(c, 0);
        assert_true(same_bits(c, first, draw(c)));
    }
    hst_seed(c, UINT64_C(1) << 32);
    assert_false(same_bits(c, first, draw(c)));
}

static void another_generator_leaves_the_default_one_alone(void **state) {
    hst_ctx *c = *state;
    hst_randperm_options options;
    hst_randperm_options_init(&options, sizeof options);
    options.generator = hst_generator_new(c, 7);
    hst_seed(c, 7);
    hst_tensor *own = hst_randperm_with(c, 50, &options);
    assert_true(same_bits(c, own, hst_randperm(c, 50)));
    hst_generator_seed(c, options.generator, 7);
    assert_true(same_bits(c, own, hst_randperm_with(c, 50, &options)));
}

/* On [-1, 1) the variance of x is 1/3 and that of its square 4/45. Bounds are five sigmas. */
static void uniform_draws_have_the_right_range_and_moments(void **state) {
    hst_ctx *c = *state;
    hst_tensor *tensor = draw(c);
    const float *x = hst_tensor_data(c, tensor);
    int64_t count = hst_tensor_count(c, tensor);
    double n = (double)count;
    double sum = 0;
    double squares = 0;
    for (int64_t i = 0; i < count; i++) {
        assert_true(x[i] >= -1 && x[i] < 1);
        sum += (double)x[i];
        squares += (double)(x[i] * x[i]);
    }
    expect_near(sum / n, 0, 5 * sqrt(1.0 / 3 / n));
    expect_near(squares / n, 1.0 / 3, 5 * sqrt(4.0 / 45 / n));
}

static void randperm_gives_every_order_equally_often(void **state) {
    hst_ctx *c = *state;
    int counts[3][3] = {{0}};
    for (int round = 0; round < 6000; round++) {
        int64_t order[3];
        assert_int_equal(hst_tensor_read(c, hst_randperm(c, 3), order, 3, HST_I64), HST_OK);
        assert_int_equal(1 << order[0] | 1 << order[1] | 1 << order[2], 7);
        counts[order[0]][order[1]]++;
    }
    for (int first = 0; first < 3; first++) {
        expect_near(counts[first][(first + 1) % 3], 1000, 5 * sqrt(1000 * 5.0 / 6));
        expect_near(counts[first][(first + 2) % 3], 1000, 5 * sqrt(1000 * 5.0 / 6));
    }
}

static void a_saved_state_repeats_the_draws_that_followed(void **state) {
    hst_ctx *c = *state;
    hst_seed(c, 7);
    draw(c);
    uint64_t seed, position;
    hst_generator_get_position(c, hst_default_generator(c), &seed, &position);
    assert_true(seed == 7 && position == 1);
    hst_tensor *second = draw(c);
    hst_seed(c, 8);
    hst_generator_set_position(c, hst_default_generator(c), seed, position);
    assert_true(same_bits(c, second, draw(c)));

    hst_generator_get_position(c, NULL, &seed, &position);
    expect_error(c, HST_ERR_HANDLE, "generator");
    assert_true(seed == 0 && position == 0);
}

static void contexts_that_share_a_generator_continue_one_sequence(void **state) {
    hst_ctx *c = *state;
    hst_tensor *first = draw(c);
    hst_tensor *second = draw(c);
    hst_seed(c, 0);
    hst_ctx *other = hst_ctx_new();
    hst_set_default_generator(other, hst_default_generator(c));
    assert_true(same_bits(c, first, draw(other)));
    hst_ctx_free(other);
    assert_true(same_bits(c, second, draw(c)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(philox_gives_the_known_answers_of_random123),
        CONTEXT_TEST(a_seed_fixes_the_draws_at_any_thread_count),
        CONTEXT_TEST(another_generator_leaves_the_default_one_alone),
        CONTEXT_TEST(a_saved_state_repeats_the_draws_that_followed),
        CONTEXT_TEST(contexts_that_share_a_generator_continue_one_sequence),
        CONTEXT_TEST(uniform_draws_have_the_right_range_and_moments),
        CONTEXT_TEST(randperm_gives_every_order_equally_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
