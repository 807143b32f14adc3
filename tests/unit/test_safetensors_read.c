#include "support/check.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A file that is spelled out, with ' for ". Its data is the bytes 0, 1, 2 and so on. */
static hst_safetensors *open_spelled(hst_ctx *c, const char *header, size_t data_size) {
    uint64_t length = strlen(header);
    char *bytes = malloc(8 + length + data_size);
    memcpy(bytes, &length, 8);
    for (size_t i = 0; i < length; i++) {
        bytes[8 + i] = (char)(header[i] == '\'' ? '"' : header[i]);
    }
    for (size_t i = 0; i < data_size; i++) {
        bytes[8 + length + i] = (char)i;
    }
    return hst_safetensors_open_memory(c, bytes, (int64_t)(8 + length + data_size), bytes, free);
}

#define ENTRY(name, type, shape, offsets) \
    "'" name "':{'dtype':'" type "','shape':[" shape "],'data_offsets':[" offsets "]}"
#define ONLY(type, shape, offsets) "{" ENTRY("a", type, shape, offsets) "}"
#define PAIR(first, second) "{" ENTRY("a", "U8", "2", first) "," ENTRY("b", "U8", "2", second) "}"

static void damaged_headers_are_refused_with_their_cause(void **state) {
    hst_ctx *c = *state;
    static const struct {
        const char *header;
        size_t data_size;
        const char *cause;
    } cases[] = {
        {ONLY("F32", "1024,1024", "0,4"), 4, "F32[1024, 1024], needs 4194304 bytes, but has 4"},
        {ONLY("F32", "1024,1024", "0,4194304"), 4, "truncated: its tensors need 4194304 bytes"},
        {ONLY("U8", "2", "0,2"), 3, "too long"},
        {ONLY("U8", "2", "1,3"), 3, "a hole of 1 bytes before \"a\""},
        {PAIR("0,2", "3,5"), 5, "a hole of 1 bytes before \"b\""},
        {PAIR("1,3", "0,2"), 3, "\"a\" overlaps \"b\""},
        {PAIR("0,2", "0,2"), 2, "overlaps"},
        {ONLY("F32", "4294967296,4294967296", "0,0"), 0, "impossible shape"},
        {ONLY("F32", "4611686018427387905", "0,4"), 4, "impossible shape"},
        {ONLY("F4", "3", "0,1"), 1, "impossible shape"},
        {ONLY("U8", "2", "9223372036854775805,9223372036854775807"), 2, "a hole"},
        {ONLY("U8", "2", "0,18446744073709551618"), 2, "too big"},
        {ONLY("U8", "-1,-2", "0,2"), 2, "no valid shape"},
        {ONLY("U8", "2.0", "0,2"), 2, "no valid shape"},
        {ONLY("U8", "2", "-2,0"), 2, "no valid data_offsets"},
        {ONLY("U8", "2", "2,0"), 2, "no valid data_offsets"},
        {ONLY("U8", "2", "0,2,2"), 2, "no valid data_offsets"},
        {"{'a':{'dtype':'U8','data_offsets':[0,1]}}", 1, "no valid shape"},
        {"{'a':3}", 0, "no valid dtype"},
        {"{" ENTRY("a", "U8", "1", "0,1") "," ENTRY("a", "U8", "1", "0,1") "}", 1, "duplicate"},
        {"{" ENTRY("a\\u0000b", "U8", "1", "0,1") "}", 1, "of its header"},
        {"{'\xff':3}", 0, "of its header"},
        {"{'__metadata__':{'a':1}}", 0, "\"a\" is not text"},
        {"{'__metadata__':[]}", 0, "metadata is not a JSON object"},
        {"{'__metadata__':{'halfstep.crc32':'{}'}}", 0, "checksums"},
        {"[]", 0, "header is not a JSON object"},
        {"{}{}", 0, "of its header"},
        {"", 0, "of its header"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(open_spelled(c, cases[i].header, cases[i].data_size));
        expect_error(c, HST_ERR_CORRUPT, cases[i].cause);
    }
    open_spelled(c, ONLY("F31", "1", "0,4"), 4);
    expect_error(c, HST_ERR_UNSUPPORTED, "unknown type \"F31\"");
    open_spelled(c, ONLY("U8", "1,1,1,1,1,1,1,1,1", "0,1"), 1);
    expect_error(c, HST_ERR_UNSUPPORTED, "9 dimensions");
}

static void other_formats_are_named_and_their_bytes_given_back(void **state) {
    hst_ctx *c = *state;
    static const char *const cases[][2] = {
        {"", "truncated"},
        {"PK\3\4 and the rest", "zip archive"},
        {"\x80\4 and the rest", "a pickle"},
        {"version of a pointer", "Git LFS"},
        {"\xff\xff\xff\xff\xff\xff\xff\xff{}", "a header of 18446744073709551615 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int releases = 0;
        hst_safetensors_open_memory(c, cases[i][0], (int64_t)strlen(cases[i][0]), &releases,
                                    count_call);
        expect_error(c, HST_ERR_CORRUPT, cases[i][1]);
        assert_int_equal(releases, 1);
    }
    int releases = 0;
    hst_safetensors_open_memory(c, NULL, 8, &releases, count_call);
    expect_error(c, HST_ERR_ARGUMENT, "bytes is NULL");
    assert_int_equal(releases, 1);
}

static void any_alignment_and_order_loads(void **state) {
    hst_ctx *c = *state;
    for (int padding = 0; padding < 8; padding++) {
        char header[256];
        snprintf(header, sizeof header, "{%s,'__metadata__':null,%s,%s}%*s",
                 ENTRY("wide", "I32", "2", "3,11"), ENTRY("empty", "F64", "0,2", "3,3"),
                 ENTRY("flags", "BOOL", "3", "0,3"), padding, "");
        hst_list *tensors = hst_safetensors_tensors(c, open_spelled(c, header, 11));
        expect_elements(c, hst_list_find_tensor(c, tensors, "wide"), 0x06050403, 0x0a090807);
        assert_int_equal(hst_tensor_size(c, hst_list_tensor(c, tensors, 1), 1), 2);
        assert_memory_equal(hst_tensor_data(c, hst_list_tensor(c, tensors, 2)), "\0\1\1", 3);
    }
}

static void a_type_that_halfstep_lacks_blocks_only_its_tensor(void **state) {
    hst_ctx *c = *state;
    hst_safetensors *file =
        open_spelled(c, "{" ENTRY("a", "I16", "2,1", "0,4") "," ENTRY("b", "U8", "", "4,5") "}", 5);
    expect_elements(c, hst_safetensors_tensor(c, file, "b"), 4);
    assert_int_equal(hst_safetensors_dtype(c, file, "b"), HST_U8);
    hst_value sizes;
    hst_list_peek(c, hst_safetensors_shapes(c, file), 0, &sizes);
    assert_true(sizes.count == 2 && sizes.as.integers[0] == 2 && sizes.as.integers[1] == 1);

    assert_null(hst_safetensors_tensors(c, file));
    expect_error(c, HST_ERR_UNSUPPORTED, "the type I16");
    assert_int_equal(hst_safetensors_dtype(c, file, "c"), HST_DTYPE_NONE);
    expect_error(c, HST_ERR_NOT_FOUND, "no tensor \"c\"");
}

static void write_checked(hst_ctx *c, const char *path, hst_list *tensors, const char *note) {
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.checksums = true;
    options.metadata = hst_list_new(c);
    hst_list_append(c, options.metadata, "note",
                    &(hst_value){.kind = HST_KIND_TEXT, .as.text = note});
    hst_safetensors_write_with(c, path, tensors, &options);
}

static void metadata_comes_back_without_the_checksums(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    write_checked(c, "model", hst_list_new(c), "\"é\n");
    hst_list *metadata = hst_safetensors_metadata(c, hst_safetensors_open(c, "model"));
    hst_value note;
    assert_int_equal(hst_list_peek(c, metadata, 0, &note), HST_OK);
    assert_string_equal(note.as.text, "\"é\n");
    assert_int_equal(hst_list_count(c, metadata), 2);
    assert_string_equal(hst_list_name(c, metadata, 1), "format");

    write_checked(c, "model", hst_list_new(c), "\xff");
    expect_error(c, HST_ERR_ARGUMENT, "the text of \"note\" is not UTF-8");
    hst_ctx_free(c);
}

static void large_tensors_pass_through_little_memory(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_tensor *turned = hst_transpose(c, random_tensor(c, HST_F32, SIZES(1, 2001, 2001)), 1, 2);
    int64_t bytes = 4 * hst_tensor_count(c, turned);
    hst_list *list = hst_list_new(c);
    hst_list_append_tensor(c, list, "large", turned);
    hst_list_append_tensor(c, list, "small", VECTOR(c, HST_F16, 1, 2));

    hst_memory_set_limit(HST_CPU, live_bytes() + bytes / 3);
    write_checked(c, "model", list, "");
    hst_safetensors *file = hst_safetensors_open(c, "model");
    hst_tensor *small = hst_safetensors_tensor(c, file, "small");
    hst_memory_set_limit(HST_CPU, live_bytes() + bytes + bytes / 8);
    hst_tensor *large = hst_safetensors_tensor(c, file, "large");
    hst_memory_set_limit(HST_CPU, 0);

    expect_elements(c, small, 1, 2);
    assert_true(same_bits(c, large, hst_contiguous(c, turned)));
    hst_ctx_free(c);
}

static void files_that_are_absent_odd_or_cut_short_are_errors(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_safetensors_open(c, "absent");
    expect_error(c, HST_ERR_NOT_FOUND, "cannot open absent");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    hst_safetensors_open(c, "pipe");
    expect_error(c, HST_ERR_IO, "not a regular file");

    hst_list *list = hst_list_new(c);
    hst_list_append_tensor(c, list, "a", VECTOR(c, HST_F32, 1, 2));
    hst_safetensors_write(c, "model", list);
    hst_safetensors *file = hst_safetensors_open(c, "model");
    for (struct stat status; stat("model", &status) == 0 && status.st_size > 0;) {
        file_shorten("model", 1);
        hst_safetensors_open(c, "model");
        expect_error(c, HST_ERR_CORRUPT, "model is truncated");
    }
    hst_safetensors_tensor(c, file, "a");
    expect_error(c, HST_ERR_CORRUPT, "truncated while it was open");
    hst_ctx_free(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(damaged_headers_are_refused_with_their_cause),
        CONTEXT_TEST(other_formats_are_named_and_their_bytes_given_back),
        CONTEXT_TEST(any_alignment_and_order_loads),
        CONTEXT_TEST(a_type_that_halfstep_lacks_blocks_only_its_tensor),
        scratch_test(metadata_comes_back_without_the_checksums),
        scratch_test(large_tensors_pass_through_little_memory),
        scratch_test(files_that_are_absent_odd_or_cut_short_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
