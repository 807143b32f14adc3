#include "support/files.h"

#include <halfstep/halfstep.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

#define WRITE_BYTES(path, ...) \
    file_write(path, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static const uint8_t matrix[] = {0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 3, 1, 2, 3, 4, 5, 255};
static const double matrix_values[] = {1, 2, 3, 4, 5, 255};

static void expect_values(const char *path, hst_dtype dtype, const double *expected, int count) {
    hst_ctx *c = hst_ctx_new();
    hst_tensor *tensor = hst_idx_read(c, path);
    double values[8];
    hst_tensor_read(c, tensor, values, count, HST_F64);
    assert_string_equal(hst_error_message(c), "");
    assert_int_equal(hst_tensor_dtype(c, tensor), dtype);
    assert_memory_equal(values, expected, count * sizeof *values);
    hst_ctx_free(c);
}

static void expect_refusal(const char *path, hst_status status, const char *cause) {
    hst_ctx *c = hst_ctx_new();
    assert_null(hst_idx_read(c, path));
    const char *message = hst_error_message(c);
    if (hst_error(c) != status || !strstr(message, path) || !strstr(message, cause)) {
        fail_msg("expected status %d and \"%s\", got %d: %s", status, cause, hst_error(c), message);
    }
    hst_ctx_free(c);
}

static void gzip_is_told_by_content_not_by_name(void **state) {
    (void)state;
    file_write("plain", matrix, sizeof matrix);
    file_write("packed.gz", matrix, sizeof matrix);
    assert_int_equal(rename("plain", "plain.gz") | rename("packed.gz", "packed"), 0);
    expect_values("plain.gz", HST_U8, matrix_values, 6);
    expect_values("packed", HST_U8, matrix_values, 6);
}

static void gzip_members_are_joined(void **state) {
    (void)state;
    file_write("head.gz", matrix, 7);
    file_write("tail.gz", matrix + 7, sizeof matrix - 7);
    struct contents head = file_read("head.gz");
    struct contents tail = file_read("tail.gz");
    char joined[256];
    memcpy(joined, head.data, head.size);
    memcpy(joined + head.size, tail.data, tail.size);
    file_write("joined", joined, head.size + tail.size);
    expect_values("joined", HST_U8, matrix_values, 6);
    free(head.data);
    free(tail.data);
}

static void every_element_type_is_read_big_endian(void **state) {
    (void)state;
    WRITE_BYTES("i8", 0, 0, 0x09, 1, 0, 0, 0, 3, 0x80, 0xff, 0x7f);
    expect_values("i8", HST_I32, (double[]){-128, -1, 127}, 3);
    WRITE_BYTES("i16", 0, 0, 0x0b, 1, 0, 0, 0, 2, 0x80, 0x00, 0x01, 0x02);
    expect_values("i16", HST_I32, (double[]){-32768, 258}, 2);
    WRITE_BYTES("i32", 0, 0, 0x0c, 1, 0, 0, 0, 2, 0xff, 0xff, 0xff, 0xfe, 1, 2, 3, 4);
    expect_values("i32", HST_I32, (double[]){-2, 0x01020304}, 2);
    WRITE_BYTES("f32", 0, 0, 0x0d, 1, 0, 0, 0, 1, 0xbf, 0xc0, 0, 1);
    expect_values("f32", HST_F32, (double[]){-0x1.800002p0}, 1);
    WRITE_BYTES("f64", 0, 0, 0x0e, 0, 0x40, 0x04, 0, 0, 0, 0, 0, 1);
    expect_values("f64", HST_F64, (double[]){0x1.4000000000001p1}, 1);
    WRITE_BYTES("empty", 0, 0, 0x08, 2, 0, 0, 0, 0, 0, 0, 0, 5);
    expect_values("empty", HST_U8, matrix_values, 0);
}

static void a_file_larger_than_every_buffer_keeps_its_shape_and_bytes(void **state) {
    (void)state;
    enum {
        COUNT = 2 * 1024 * 1024
    };
    static uint8_t elements[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) {
        elements[i] = (uint8_t)(i * i % 65521);
    }
    const char *paths[] = {"large", "large.gz"};
    for (int i = 0; i < 2; i++) {
        file_write_idx(paths[i], (uint32_t[]){2, 512, 2048}, 3, elements);
        hst_ctx *c = hst_ctx_new();
        hst_tensor *tensor = hst_idx_read(c, paths[i]);
        assert_int_equal(hst_tensor_count(c, tensor), COUNT);
        assert_int_equal(hst_tensor_size(c, tensor, 1), 512);
        assert_int_equal(hst_tensor_size(c, tensor, 2), 2048);
        assert_memory_equal(hst_tensor_data(c, tensor), elements, COUNT);
        hst_ctx_free(c);
    }
}

static void a_file_cut_at_any_byte_is_truncated(void **state) {
    (void)state;
    const char *paths[] = {"cut", "cut.gz"};
    for (int i = 0; i < 2; i++) {
        file_write(paths[i], matrix, sizeof matrix);
        struct contents whole = file_read(paths[i]);
        for (size_t size = whole.size; size > 0; size--) {
            file_shorten(paths[i], 1);
            expect_refusal(paths[i], HST_ERR_CORRUPT, "truncated");
        }
        free(whole.data);
    }
}

static void a_wrong_checksum_or_length_is_corrupt(void **state) {
    (void)state;
    file_write("good.gz", matrix, sizeof matrix);
    struct contents file = file_read("good.gz");
    for (size_t at = file.size - 8; at < file.size; at++) {
        file.data[at] ^= 1;
        file_write("bad", file.data, file.size);
        expect_refusal("bad", HST_ERR_CORRUPT, "damaged gzip data");
        file.data[at] ^= 1;
    }
    free(file.data);
}

static void a_wrong_header_is_named(void **state) {
    (void)state;
    WRITE_BYTES("long", 0, 0, 8, 1, 0, 0, 0, 1, 7, 7);
    expect_refusal("long", HST_ERR_CORRUPT, "too long");
    file_write("page", "<html>", 6);
    expect_refusal("page", HST_ERR_CORRUPT, "not an IDX file");
    WRITE_BYTES("type", 0, 0, 0x0a, 1, 0, 0, 0, 0);
    expect_refusal("type", HST_ERR_CORRUPT, "00 00 0a 01");
    WRITE_BYTES("rank", 0, 0, 8, 9);
    expect_refusal("rank", HST_ERR_UNSUPPORTED, "9 dimensions");
}

/* Allocating what these claim would fail, with another status. */
static void huge_sizes_are_not_believed(void **state) {
    (void)state;
    WRITE_BYTES("huge", 0, 0, 8, 2, 255, 255, 255, 255, 0, 255, 255, 255, 1);
    expect_refusal("huge", HST_ERR_CORRUPT, "truncated");
    WRITE_BYTES("wraps", 0, 0, 8, 3, 128, 0, 0, 0, 128, 0, 0, 0, 0, 0, 0, 4);
    expect_refusal("wraps", HST_ERR_CORRUPT, "impossible sizes");
}

static void a_path_that_is_no_file_is_named(void **state) {
    (void)state;
    expect_refusal("absent", HST_ERR_NOT_FOUND, "No such file");
    assert_int_equal(mkdir("folder", 0777), 0);
    expect_refusal("folder", HST_ERR_IO, "Is a directory");

    hst_ctx *c = hst_ctx_new();
    assert_null(hst_idx_read(c, NULL));
    assert_int_equal(hst_error(c), HST_ERR_ARGUMENT);
    hst_ctx_free(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(gzip_is_told_by_content_not_by_name),
        scratch_test(gzip_members_are_joined),
        scratch_test(every_element_type_is_read_big_endian),
        scratch_test(a_file_larger_than_every_buffer_keeps_its_shape_and_bytes),
        scratch_test(a_file_cut_at_any_byte_is_truncated),
        scratch_test(a_wrong_checksum_or_length_is_corrupt),
        scratch_test(a_wrong_header_is_named),
        scratch_test(huge_sizes_are_not_believed),
        scratch_test(a_path_that_is_no_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
