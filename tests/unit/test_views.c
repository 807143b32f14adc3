/* Views, writes through them, and copies of permuted tensors. */
#include "support/check.h"

#include <stdlib.h>

/* [[1, 2, 3], [4, 5, 6]] */
static hst_tensor *matrix_leaf(hst_ctx *c) {
    return as_leaf(c, hst_clone(c, hst_view(c, VECTOR(c, HST_F32, 1, 2, 3, 4, 5, 6), SIZES(2, 3))));
}

static hst_tensor *view_of_kind(hst_ctx *c, hst_tensor *base, int kind) {
    hst_diagonal_options above;
    hst_diagonal_options_init(&above, sizeof above);
    above.offset = 1;
    switch (kind) {
    case 0:
        return hst_select(c, base, 1, -1);
    case 1:
        return hst_slice(c, base, 1, NULL, NULL, 2);
    case 2:
        return hst_diagonal_with(c, base, &above);
    case 3:
        return hst_select(c, hst_permute(c, hst_unsqueeze(c, base, 1), SIZES(2, 1, 0)), 0, 1);
    case 4:
        return hst_list_tensor(c, hst_split(c, base, 2, 1), 0);
    case 5:
        return hst_list_tensor(c, hst_unbind(c, hst_t(c, base), 1), 1);
    default:
        return hst_select(c, hst_unflatten(c, hst_flatten(c, base, 0), 0, SIZES(-1, 2)), 1, 0);
    }
}

static void a_write_through_any_view_reaches_the_base_and_its_gradient(void **state) {
    hst_ctx *c = *state;
    static const bool seen[][6] = {{0, 0, 1, 0, 0, 1}, {1, 0, 1, 1, 0, 1}, {0, 1, 0, 0, 0, 1},
                                   {0, 1, 0, 0, 1, 0}, {1, 1, 0, 1, 1, 0}, {0, 0, 0, 1, 1, 1},
                                   {1, 0, 1, 0, 1, 0}};
    for (int kind = 0; kind < (int)(sizeof seen / sizeof *seen); kind++) {
        hst_tensor *x = matrix_leaf(c);
        hst_tensor *w = LEAF(c, 10);
        hst_tensor *base = hst_clone(c, x);
        hst_mul_(c, view_of_kind(c, base, kind), w);
        hst_backward(c, hst_sum(c, base));

        double values[6];
        double slopes[6];
        double total = 0;
        for (int i = 0; i < 6; i++) {
            slopes[i] = seen[kind][i] ? 10 : 1;
            values[i] = slopes[i] * (i + 1);
            total += seen[kind][i] ? i + 1 : 0;
        }
        check_elements(c, base, values, 6, __FILE__, __LINE__);
        check_elements(c, hst_grad(c, x), slopes, 6, __FILE__, __LINE__);
        expect_elements(c, hst_grad(c, w), total);
    }
}

static void the_parts_of_a_split_follow_writes_to_each_other_and_to_the_base(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, 2, 3);
    hst_tensor *base = hst_clone(c, x);
    hst_list *parts = hst_chunk(c, base, 3, 0);
    hst_mul_(c, hst_list_tensor(c, parts, 0), VECTOR(c, HST_F32, 5));
    hst_add_(c, hst_list_tensor(c, parts, 1), hst_list_tensor(c, parts, 0));
    hst_mul_scalar_(c, base, hst_int(2));
    expect_elements(c, base, 10, 14, 6);
    hst_backward(c, hst_list_tensor(c, parts, 1));
    expect_elements(c, hst_grad(c, x), 10, 2, 0);
}

static void an_unused_part_of_a_split_gets_zeros(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = matrix_leaf(c);
    hst_list *columns = hst_unbind(c, x, 1);
    hst_tensor *product =
        hst_mul(c, hst_list_tensor(c, columns, 0), hst_list_tensor(c, columns, 2));
    hst_backward(c, hst_sum(c, product));
    expect_elements(c, hst_grad(c, x), 3, 0, 1, 6, 0, 4);
}

/* The gradients of the parts are expanded numbers, so all that backward needs is the result. */
static void the_backward_of_a_split_makes_one_whole_tensor(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = as_leaf(c, hst_zeros(c, SIZES(64, 3072), HST_F32));
    hst_list *parts = hst_split(c, x, 1024, 1);
    hst_tensor *loss = hst_zeros(c, NULL, 0, HST_F32);
    for (int i = 0; i < 3; i++) {
        loss = hst_add(c, loss, hst_sum(c, hst_list_tensor(c, parts, i)));
    }
    int64_t whole = hst_tensor_count(c, x) * (int64_t)sizeof(float);
    int64_t before = live_bytes();
    hst_memory_reset_peak(HST_CPU);
    hst_backward(c, loss);
    assert_in_range(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - before, whole, whole * 3 / 2);
}

static void bad_dimensions_and_positions_are_named(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_zeros(c, SIZES(2, 3), HST_F32);
    hst_tensor *number = hst_zeros(c, NULL, 0, HST_F32);
    hst_permute(c, x, SIZES(0));
    expect_error(c, HST_ERR_ARGUMENT, "must list each dimension of f32[2, 3]");
    hst_permute(c, x, SIZES(1, -1));
    expect_error(c, HST_ERR_ARGUMENT, "name 1 twice");
    hst_movedim(c, x, SIZES(0, 1), SIZES(0));
    expect_error(c, HST_ERR_ARGUMENT, "equally long");
    hst_t(c, hst_unsqueeze(c, x, 0));
    expect_error(c, HST_ERR_SHAPE, "more than two dimensions");
    hst_select(c, x, 1, 3);
    expect_error(c, HST_ERR_INDEX, "index 3 is out of range for dimension 1");
    hst_select(c, number, 0, 0);
    expect_error(c, HST_ERR_SHAPE, "has no dimensions");
    hst_slice(c, x, 0, NULL, NULL, -1);
    expect_error(c, HST_ERR_ARGUMENT, "step must be positive");
    hst_unsqueeze(c, x, 3);
    expect_error(c, HST_ERR_INDEX, "takes a new one at -3 to 2");
    hst_squeeze(c, x, SIZES(2));
    expect_error(c, HST_ERR_INDEX, "dimension 2 is out of range");
    hst_unflatten(c, x, 1, SIZES(2, -1));
    expect_error(c, HST_ERR_SHAPE, "cannot take the sizes [2, -1]");
    hst_diagonal(c, hst_select(c, x, 0, 0));
    expect_error(c, HST_ERR_INDEX, "dimension 1 is out of range");
    hst_split(c, x, 0, 0);
    expect_error(c, HST_ERR_ARGUMENT, "split_size must be positive");
    hst_split_sizes(c, x, SIZES(4, -1), 1);
    expect_error(c, HST_ERR_SHAPE, "do not add up");
    hst_chunk(c, x, 0, 0);
    expect_error(c, HST_ERR_ARGUMENT, "chunks must be positive");
}

static void no_view_exceeds_the_largest_rank(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_zeros(c, NULL, 0, HST_F32);
    for (int i = 0; i < HST_MAX_RANK; i++) {
        x = hst_unsqueeze(c, x, 0);
    }
    expect_ok(c);
    hst_unsqueeze(c, x, 0);
    expect_error(c, HST_ERR_SHAPE, "as many dimensions as a tensor can have");
    hst_unflatten(c, x, 0, SIZES(1, 1));
    expect_error(c, HST_ERR_SHAPE, "unflatten");
}

static void extreme_bounds_and_offsets_do_not_overflow(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = matrix_leaf(c);
    expect_elements(c, hst_slice(c, x, 0, &(int64_t){INT64_MIN}, &(int64_t){INT64_MAX}, INT64_MAX),
                    1, 2, 3);
    hst_diagonal_options options;
    hst_diagonal_options_init(&options, sizeof options);
    options.offset = INT64_MIN;
    assert_int_equal(hst_tensor_count(c, hst_diagonal_with(c, x, &options)), 0);
    assert_int_equal(hst_list_count(c, hst_split(c, x, INT64_MAX, 1)), 1);
    assert_int_equal(hst_list_count(c, hst_chunk(c, x, INT64_MAX, 1)), 3);
}

/* Copies [planes, rows, columns] with its last two dimensions swapped, and checks each element. */
static void check_transposed_copy(hst_ctx *c, hst_dtype to, hst_dtype from,
                                  const int64_t sizes[3]) {
    int64_t rows = sizes[1];
    int64_t columns = sizes[2];
    int64_t count = sizes[0] * rows * columns;
    int64_t *values = malloc(count * sizeof *values);
    assert_non_null(values);
    for (int64_t i = 0; i < count; i++) {
        values[i] = i % 251; /* exact in every type */
    }
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *source = hst_empty(c, sizes, 3, from);
    hst_tensor *target = hst_full(c, SIZES(sizes[0], columns, rows), hst_int(255), to);
    hst_tensor_write(c, source, values, count, HST_I64);
    hst_copy_(c, target, hst_transpose(c, source, 1, 2));
    hst_tensor_read(c, target, values, count, HST_I64);
    hst_scope_end(c, scope);
    expect_ok(c);
    for (int64_t i = 0; i < count; i++) {
        int64_t plane = i / (rows * columns);
        assert_int_equal(values[i],
                         ((plane * rows + i % rows) * columns + i / rows % columns) % 251);
    }
    free(values);
}

static void a_transposing_copy_places_every_element(void **state) {
    hst_ctx *c = *state;
    static const int64_t sizes[][3] = {
        {1, 16, 16}, {2, 67, 130}, {3, 3, 1500}, {2, 1500, 3}, {5, 7, 5}};
    static const hst_dtype types[][2] = {
        {HST_F32, HST_F32}, {HST_F16, HST_F16}, {HST_I32, HST_I32}, {HST_BF16, HST_F32},
        {HST_F32, HST_F16}, {HST_F64, HST_F64}, {HST_F32, HST_U8}};
    hst_set_threads(c, 3);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (size_t j = 0; j < sizeof types / sizeof *types; j++) {
            check_transposed_copy(c, types[j][0], types[j][1], sizes[i]);
        }
    }
}

static void a_transposing_copy_keeps_every_16_bit_pattern(void **state) {
    hst_ctx *c = *state;
    hst_tensor *patterns = hst_empty(c, SIZES(256, 256), HST_BF16);
    uint16_t *bits = hst_tensor_data(c, patterns);
    for (int i = 0; i < 1 << 16; i++) {
        bits[i] = (uint16_t)i;
    }
    bits = hst_tensor_data(c, hst_contiguous(c, hst_t(c, patterns)));
    for (int i = 0; i < 1 << 16; i++) {
        assert_int_equal(bits[i], i % 256 * 256 + i / 256);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_write_through_any_view_reaches_the_base_and_its_gradient),
        CONTEXT_TEST(the_parts_of_a_split_follow_writes_to_each_other_and_to_the_base),
        CONTEXT_TEST(an_unused_part_of_a_split_gets_zeros),
        CONTEXT_TEST(the_backward_of_a_split_makes_one_whole_tensor),
        CONTEXT_TEST(bad_dimensions_and_positions_are_named),
        CONTEXT_TEST(no_view_exceeds_the_largest_rank),
        CONTEXT_TEST(extreme_bounds_and_offsets_do_not_overflow),
        CONTEXT_TEST(a_transposing_copy_places_every_element),
        CONTEXT_TEST(a_transposing_copy_keeps_every_16_bit_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
