/* Elements in and out of tensors, and lists of values. */
#include "support/check.h"

static void from_copies_and_read_converts_in_row_major_order(void **state) {
    hst_ctx *c = *state;
    int32_t data[] = {1, 2, 3, 4, 5, 6};
    hst_tensor *x = hst_tensor_from(c, data, 6, HST_I32, SIZES(2, 3));
    data[0] = 9;
    assert_int_equal(hst_tensor_dtype(c, x), HST_I32);
    assert_int_equal(hst_tensor_size(c, x, -1), 3);
    assert_int_equal(hst_tensor_stride(c, x, 0), 3);
    expect_elements(c, hst_transpose(c, x, 0, 1), 1, 4, 2, 5, 3, 6);
    hst_tensor_write(c, hst_narrow(c, x, 1, 1, 1), VALUES(7, 8), HST_F64);
    expect_elements(c, x, 1, 7, 3, 4, 8, 6);
    assert_int_equal(hst_tensor_size(c, x, 2), -1);
    expect_error(c, HST_ERR_INDEX, "i32[2, 3]");
}

static void a_wrong_count_is_a_wrong_shape_however_large_the_sizes(void **state) {
    hst_ctx *c = *state;
    float data[3] = {0};
    assert_null(hst_tensor_from(c, data, 3, HST_F32, SIZES(1 << 29, 1 << 29)));
    expect_error(c, HST_ERR_SHAPE, "the buffer has 3 elements");
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_tensor_read(c, x, data, 3, HST_F32);
    expect_error(c, HST_ERR_SHAPE, "f32[2]");
    hst_tensor_write(c, x, data, 1, HST_F32);
    expect_error(c, HST_ERR_SHAPE, "f32[2]");
    assert_true(isnan(hst_item(c, x)));
    expect_error(c, HST_ERR_SHAPE, "one element");
}

static void impossible_tensors_are_refused_and_empty_ones_are_not(void **state) {
    hst_ctx *c = *state;
    float data = 0;
    hst_tensor_from(c, &data, 1, HST_F32, SIZES(-1, -1));
    expect_error(c, HST_ERR_SHAPE, "negative");
    hst_tensor_from(c, &data, 0, HST_F32, SIZES(INT64_C(1) << 32, INT64_C(1) << 32));
    expect_error(c, HST_ERR_SHAPE, "overflow");
    hst_tensor_from(c, &data, 1, HST_F32, SIZES(1, 1, 1, 1, 1, 1, 1, 1, 1));
    expect_error(c, HST_ERR_SHAPE, "not 9");
    hst_tensor_from(c, &data, 1, (hst_dtype)99, SIZES(1));
    expect_error(c, HST_ERR_TYPE, "99");
    hst_tensor_from(c, NULL, 1, HST_F32, SIZES(1));
    expect_error(c, HST_ERR_ARGUMENT, "data is NULL");
    assert_int_equal(hst_tensor_count(c, hst_tensor_from(c, NULL, 0, HST_F32, SIZES(3, 0))), 0);
}

static void a_wrapped_buffer_is_shared_and_released_with_its_last_view(void **state) {
    hst_ctx *c = *state;
    float data[] = {1, 2, 3, 4};
    int releases = 0;
    hst_scope scope = hst_no_grad_begin(c);
    hst_tensor *x =
        hst_tensor_wrap(c, data, HST_F32, (int64_t[]){2}, SIZES(2), &releases, count_call);
    hst_mul_scalar_(c, x, hst_int(10));
    assert_memory_equal(data, ((float[]){10, 2, 30, 4}), sizeof data);
    hst_tensor *view = hst_scope_return(c, scope, hst_narrow(c, x, 0, 1, 1));
    assert_int_equal(releases, 0);
    hst_drop(c, view);
    assert_int_equal(releases, 1);
}

static void a_failed_wrap_releases_once(void **state) {
    hst_ctx *c = *state;
    float data[2];
    int releases = 0;
    const int64_t one[] = {1};
    hst_tensor_wrap(c, data, HST_F32, one, SIZES(-1), &releases, count_call);
    hst_tensor_wrap(c, data, HST_F32, one, NULL, 1, &releases, count_call);
    expect_error(c, HST_ERR_ARGUMENT, "strides");
    hst_tensor_wrap(c, (char *)data + 1, HST_F32, one, NULL, 1, &releases, count_call);
    expect_error(c, HST_ERR_ARGUMENT, "not aligned");
    hst_tensor_wrap(NULL, data, HST_F32, one, NULL, 1, &releases, count_call);
    assert_int_equal(releases, 4);
}

static void a_list_keeps_copies_of_its_names_and_values(void **state) {
    hst_ctx *c = *state;
    char text[] = "word";
    hst_list *list = hst_list_new(c);
    hst_scope scope = hst_scope_begin(c);
    hst_list_append(c, list, text, &(hst_value){.kind = HST_KIND_TEXT, .as.text = text});
    hst_list_append_tensor(c, list, "x", VECTOR(c, HST_F32, 5));
    hst_scope_end(c, scope);
    text[0] = 'c';

    hst_value value;
    hst_list_peek(c, list, 0, &value);
    assert_string_equal(value.as.text, "word");
    assert_string_equal(hst_list_name(c, list, 0), "word");
    expect_elements(c, hst_list_find_tensor(c, list, "x"), 5);
    hst_list_tensor(c, list, 0);
    expect_error(c, HST_ERR_TYPE, "is text, not a tensor");
    hst_list_tensor(c, list, 2);
    expect_error(c, HST_ERR_INDEX, "index 2");
    hst_list_find_tensor(c, list, "y");
    expect_error(c, HST_ERR_NOT_FOUND, "\"y\"");
    hst_list_append(c, list, NULL, &(hst_value){.kind = HST_KIND_LIST, .as.list = list});
    expect_error(c, HST_ERR_TYPE, "cannot hold a list");
    assert_int_equal(hst_list_count(c, list), 2);
}

static void every_read_by_the_host_is_counted_and_nothing_else_is(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = LEAF(c, 1, -2, 3);
    hst_tensor *loss = hst_sum(c, hst_square(c, x));
    hst_backward(c, loss);
    hst_tensor_write(c, x, VALUES(4, -5, 6), HST_F64);
    assert_int_equal(hst_tensor_count(c, x), 3);
    assert_int_equal(hst_host_reads(c), 0);

    float elements[3];
    hst_item(c, loss);
    hst_tensor_read(c, x, elements, 3, HST_F32);
    hst_tensor_data(c, x);
    assert_int_equal(hst_host_reads(c), 3);

    /* The size of this result depends on the values of the mask. */
    hst_masked_select(c, x, hst_gt_scalar(c, x, hst_int(0)));
    assert_int_equal(hst_host_reads(c), 4);

    hst_item(c, x);
    assert_int_equal(hst_host_reads(c), 4);
    expect_error(c, HST_ERR_SHAPE, "one element");
    assert_int_equal(hst_host_reads(NULL), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(from_copies_and_read_converts_in_row_major_order),
        CONTEXT_TEST(a_wrong_count_is_a_wrong_shape_however_large_the_sizes),
        CONTEXT_TEST(impossible_tensors_are_refused_and_empty_ones_are_not),
        CONTEXT_TEST(a_wrapped_buffer_is_shared_and_released_with_its_last_view),
        CONTEXT_TEST(a_failed_wrap_releases_once),
        CONTEXT_TEST(a_list_keeps_copies_of_its_names_and_values),
        CONTEXT_TEST(every_read_by_the_host_is_counted_and_nothing_else_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
