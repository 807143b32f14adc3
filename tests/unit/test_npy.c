#include "support/arrays.h"
#include "support/runs.h"

#include <stdlib.h>

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

static hst_tensor *read_as(hst_ctx *c, hst_dtype dtype) {
    hst_tensor *tensor = hst_npy_read(c, "a.npy");
    expect_ok(c);
    assert_int_equal(hst_tensor_dtype(c, tensor), dtype);
    return tensor;
}

static void expect_refusal(hst_ctx *c, hst_status status, const char *cause) {
    assert_null(hst_npy_read(c, "a.npy"));
    assert_non_null(strstr(hst_error_message(c), "a.npy"));
    expect_error(c, status, cause);
}

static void integers_keep_their_values_in_either_byte_order(void **state) {
    hst_ctx *c = *state;
    npy_write("a.npy", "|u1", "2,", BYTES(7, 255));
    expect_elements(c, read_as(c, HST_U8), 7, 255);
    npy_write("a.npy", "|i1", "2,", BYTES(7, 255));
    expect_elements(c, read_as(c, HST_I32), 7, -1);
    npy_write("a.npy", "|b1", "3,", BYTES(0, 1, 2));
    assert_memory_equal(hst_tensor_data(c, read_as(c, HST_BOOL)), "\0\1\1", 3);
    npy_write("a.npy", "<i2", "2,", BYTES(1, 2, 0, 128));
    expect_elements(c, read_as(c, HST_I32), 513, -32768);
    npy_write("a.npy", ">u2", "2,", BYTES(1, 2, 255, 255));
    expect_elements(c, read_as(c, HST_I32), 258, 65535);
    npy_write("a.npy", ">i4", "1,", BYTES(255, 255, 255, 254));
    expect_elements(c, read_as(c, HST_I32), -2);
    npy_write("a.npy", "<u4", "1,", BYTES(255, 255, 255, 255));
    expect_elements(c, read_as(c, HST_I64), 4294967295.0);
    npy_write("a.npy", "<i8", "1,", (int64_t[]){-5}, 8);
    expect_elements(c, read_as(c, HST_I64), -5);
    npy_write("a.npy", ">u8", "1,", BYTES(0, 0, 0, 1, 0, 0, 0, 0));
    expect_elements(c, read_as(c, HST_I64), 0x1p32);
}

static void floats_keep_their_values_in_either_byte_order(void **state) {
    hst_ctx *c = *state;
    npy_write("a.npy", ">f2", "1,", BYTES(0xbe, 0));
    expect_elements(c, read_as(c, HST_F16), -1.5);
    npy_write("a.npy", "<f4", "2,", (float[]){0.25f, -3}, 8);
    expect_elements(c, read_as(c, HST_F32), 0.25, -3);
    npy_write("a.npy", ">f8", "1,", BYTES(0xc0, 4, 0, 0, 0, 0, 0, 0));
    expect_elements(c, read_as(c, HST_F64), -2.5);
}

static void a_long_array_is_widened_to_its_end(void **state) {
    hst_ctx *c = *state;
    static int16_t values[20000];
    for (int i = 0; i < 20000; i++) {
        values[i] = (int16_t)(i - 10000);
    }
    npy_write("a.npy", "<i2", "20000,", values, sizeof values);
    const int32_t *read = hst_tensor_data(c, read_as(c, HST_I32));
    for (int i = 0; i < 20000; i++) {
        assert_int_equal(read[i], i - 10000);
    }
}

static void fortran_order_becomes_row_major_in_every_version(void **state) {
    hst_ctx *c = *state;
    for (int version = 1; version <= 3; version++) {
        npy_write_with("a.npy", version,
                       "{\"shape\": (2L, 3L, 2L), \"fortran_order\": True, \"descr\": \"|u1\"}",
                       BYTES(0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11));
        hst_tensor *tensor = read_as(c, HST_U8);
        assert_int_equal(hst_tensor_size(c, tensor, 1), 3);
        assert_memory_equal(hst_tensor_data(c, tensor), "\0\1\2\3\4\5\6\7\10\11\12\13", 12);
    }
}

static void scalars_and_empty_arrays_are_read(void **state) {
    hst_ctx *c = *state;
    npy_write("a.npy", "|u1", "", BYTES(9));
    assert_int_equal(hst_tensor_rank(c, read_as(c, HST_U8)), 0);
    npy_write("a.npy", "<f4", "0, 4", "", 0);
    assert_int_equal(hst_tensor_size(c, read_as(c, HST_F32), 1), 4);
}

static void what_is_unsupported_is_named(void **state) {
    hst_ctx *c = *state;
    const char *types[][2] = {
        {"|O", "pickled"}, {"<c8", "complex"}, {"<U3", "strings"}, {"<f16", "'<f16'"}};
    for (int i = 0; i < 4; i++) {
        npy_write("a.npy", types[i][0], "1,", BYTES(0));
        expect_refusal(c, HST_ERR_UNSUPPORTED, types[i][1]);
    }
    npy_write_with("a.npy", 1, "{'descr': [('x', '|u1')], 'fortran_order': False, 'shape': (1,)}",
                   BYTES(0));
    expect_refusal(c, HST_ERR_UNSUPPORTED, "structured");
    npy_write_with("a.npy", 4, "{}", BYTES(0));
    expect_refusal(c, HST_ERR_UNSUPPORTED, "version 4.0");
    npy_write("a.npy", "<u8", "1,", (uint64_t[]){UINT64_MAX}, 8);
    expect_refusal(c, HST_ERR_UNSUPPORTED, "too large for i64");
    npy_write("a.npy", "|u1", "1, 1, 1, 1, 1, 1, 1, 1, 1", BYTES(0));
    expect_refusal(c, HST_ERR_UNSUPPORTED, "dimensions");
    file_write("a.npy", BYTES('P', 'K', 3, 4, 0, 0, 0, 0));
    expect_refusal(c, HST_ERR_UNSUPPORTED, ".npz");
    file_write("a.npy", BYTES(0x80, 4, 0, 0, 0, 0, 0, 0));
    expect_refusal(c, HST_ERR_UNSUPPORTED, "pickle");
}

static void damage_is_named(void **state) {
    hst_ctx *c = *state;
    expect_refusal(c, HST_ERR_NOT_FOUND, "No such file");
    file_write("a.npy", "1,2,3\n4,5,6\n", 12);
    expect_refusal(c, HST_ERR_CORRUPT, "not an .npy file");
    npy_write("a.npy", "|u1", "1,", BYTES(1, 2));
    expect_refusal(c, HST_ERR_CORRUPT, "too long");
    npy_write("a.npy", "<f8", "1000000, 1000000", BYTES(1, 2));
    expect_refusal(c, HST_ERR_CORRUPT, "need 8000000000000 bytes, but it has 2");
    const char *shapes[] = {"-1,", "1 1", "99999999999999999999,", "4294967296, 4294967296"};
    for (int i = 0; i < 4; i++) {
        npy_write("a.npy", "|u1", shapes[i], BYTES(1));
        expect_refusal(c, HST_ERR_CORRUPT, "damaged .npy header");
    }
    npy_write_with("a.npy", 1, "{'descr': '|u1', 'shape': (1,)}", BYTES(1));
    expect_refusal(c, HST_ERR_CORRUPT, "damaged .npy header");
}

static void a_file_that_is_cut_anywhere_is_refused(void **state) {
    hst_ctx *c = *state;
    npy_write("a.npy", "<i2", "2,", BYTES(1, 2, 3, 4));
    struct contents whole = file_read("a.npy");
    for (size_t size = 0; size < whole.size; size++) {
        file_write("a.npy", whole.data, size);
        expect_refusal(c, HST_ERR_CORRUPT, "truncated");
    }
    free(whole.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(integers_keep_their_values_in_either_byte_order),
        FILE_TEST(floats_keep_their_values_in_either_byte_order),
        FILE_TEST(a_long_array_is_widened_to_its_end),
        FILE_TEST(fortran_order_becomes_row_major_in_every_version),
        FILE_TEST(scalars_and_empty_arrays_are_read),
        FILE_TEST(what_is_unsupported_is_named),
        FILE_TEST(damage_is_named),
        FILE_TEST(a_file_that_is_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
