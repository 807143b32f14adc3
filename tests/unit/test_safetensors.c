#include "io/draft.h"
#include "support/files.h"

#include <halfstep/halfstep.h>

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static hst_tensor *matrix(hst_ctx *c) {
    return hst_tensor_from(c, (float[]){1, 2, 3, 4, 5, 6}, 6, HST_F32, (int64_t[]){2, 3}, 2);
}

static hst_list *list_of(hst_ctx *c, const char *name, hst_tensor *tensor) {
    hst_list *list = hst_list_new(c);
    hst_list_append_tensor(c, list, name, tensor);
    return list;
}

/* `entries` is the header's text after the metadata. */
static void expect_file(hst_ctx *c, hst_list *list, const char *entries, const void *elements,
                        size_t size) {
    hst_safetensors_write(c, "model", list);
    assert_string_equal(hst_error_message(c), "");
    assert_int_equal(folder_entry_count("."), 1);

    struct contents file = file_read("model");
    uint64_t length = 0;
    memcpy(&length, file.data, sizeof length);
    assert_int_equal(length % 8, 0);
    assert_int_equal(file.size, 8 + length + size);
    char *header = file.data + 8;
    assert_memory_equal(header + length, elements, size);

    do {
        header[length--] = '\0';
    } while (header[length] == ' ');
    const char metadata[] = "{\"__metadata__\":{\"format\":\"pt\"}";
    assert_memory_equal(header, metadata, strlen(metadata));
    assert_string_equal(header + strlen(metadata), entries);
    free(file.data);
}

static void expect_refusal(hst_ctx *c, const char *path, hst_list *list, hst_status status,
                           const char *cause) {
    assert_string_equal(hst_error_message(c), "");
    int entries = folder_entry_count(".");
    if (hst_safetensors_write(c, path, list) != status || !strstr(hst_error_message(c), cause)) {
        fail_msg("expected status %d and \"%s\", got: %s", status, cause, hst_error_message(c));
    }
    assert_int_equal(folder_entry_count("."), entries);
    hst_error_clear(c);
}

static void views_are_written_row_major(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_tensor *weight = matrix(c);
    hst_set_requires_grad(c, weight, true);
    hst_list *list = list_of(c, "turned", hst_transpose(c, weight, 0, 1));
    hst_list_append_tensor(c, list, "row", hst_narrow(c, weight, 0, 1, 1));
    expect_file(c, list,
                ",\"turned\":{\"dtype\":\"F32\",\"shape\":[3,2],\"data_offsets\":[0,24]}"
                ",\"row\":{\"dtype\":\"F32\",\"shape\":[1,3],\"data_offsets\":[24,36]}}",
                (float[]){1, 4, 2, 5, 3, 6, 4, 5, 6}, 36);
    hst_ctx_free(c);
}

static void every_type_is_written_aligned(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_list *list = hst_list_new(c);
    for (hst_dtype dtype = HST_F32; dtype <= HST_BOOL; dtype++) {
        hst_list_append_tensor(c, list, hst_dtype_name(dtype),
                               hst_full(c, NULL, 0, hst_int(1), dtype));
    }
    expect_file(c, list,
                ",\"f32\":{\"dtype\":\"F32\",\"shape\":[],\"data_offsets\":[16,20]}"
                ",\"f16\":{\"dtype\":\"F16\",\"shape\":[],\"data_offsets\":[24,26]}"
                ",\"bf16\":{\"dtype\":\"BF16\",\"shape\":[],\"data_offsets\":[26,28]}"
                ",\"f64\":{\"dtype\":\"F64\",\"shape\":[],\"data_offsets\":[0,8]}"
                ",\"i64\":{\"dtype\":\"I64\",\"shape\":[],\"data_offsets\":[8,16]}"
                ",\"i32\":{\"dtype\":\"I32\",\"shape\":[],\"data_offsets\":[20,24]}"
                ",\"u8\":{\"dtype\":\"U8\",\"shape\":[],\"data_offsets\":[28,29]}"
                ",\"bool\":{\"dtype\":\"BOOL\",\"shape\":[],\"data_offsets\":[29,30]}}",
                "\0\0\0\0\0\0\xf0\x3f\1\0\0\0\0\0\0\0\0\0\x80\x3f\1\0\0\0\0\x3c\x80\x3f\1\1", 30);
    hst_ctx_free(c);
}

static void empty_lists_empty_tensors_and_odd_names_are_written(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    expect_file(c, hst_list_new(c), "}", "", 0);
    expect_file(c, list_of(c, "\"é\n", hst_empty(c, (int64_t[]){0, 3}, 2, HST_F16)),
                ",\"\\\"é\\n\":{\"dtype\":\"F16\",\"shape\":[0,3],\"data_offsets\":[0,0]}}", "", 0);
    hst_ctx_free(c);
}

static void bad_entries_are_refused(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_tensor *tensor = matrix(c);
    expect_refusal(c, "model", list_of(c, NULL, tensor), HST_ERR_ARGUMENT, "has no name");
    expect_refusal(c, "model", list_of(c, "", tensor), HST_ERR_ARGUMENT, "has no name");
    expect_refusal(c, "model", list_of(c, "\xff", tensor), HST_ERR_ARGUMENT, "not UTF-8");
    expect_refusal(c, "model", list_of(c, "__metadata__", tensor), HST_ERR_ARGUMENT, "reserves");
    expect_refusal(c, "model", NULL, HST_ERR_HANDLE, "named_tensors");

    hst_list *list = list_of(c, "twin", tensor);
    hst_list_append_tensor(c, list, "twin", tensor);
    expect_refusal(c, "model", list, HST_ERR_ARGUMENT, "\"twin\" is repeated");

    list = hst_list_new(c);
    hst_list_append(c, list, "count", &(hst_value){.kind = HST_KIND_INT});
    expect_refusal(c, "model", list, HST_ERR_TYPE, "not a tensor");
    hst_ctx_free(c);
}

static void bad_paths_are_refused(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_list *list = list_of(c, "weight", matrix(c));
    expect_refusal(c, NULL, list, HST_ERR_ARGUMENT, "path");
    expect_refusal(c, "absent/model", list, HST_ERR_NOT_FOUND, "absent/model");
    assert_int_equal(mkdir("folder", 0777), 0);
    expect_refusal(c, "folder", list, HST_ERR_IO, "not a regular file");
    hst_ctx_free(c);
}

static void a_full_disk_leaves_the_earlier_file(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_list *list = list_of(c, "weight", hst_zeros(c, (int64_t[]){4096}, 1, HST_F32));
    file_write("model", "earlier", 7);

    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, limit.rlim_max});
    hst_status status = hst_safetensors_write(c, "model", list);
    setrlimit(RLIMIT_FSIZE, &limit);

    assert_int_equal(status, HST_ERR_NO_SPACE);
    assert_int_equal(folder_entry_count("."), 1);
    struct contents file = file_read("model");
    assert_string_equal(file.data, "earlier");
    free(file.data);
    hst_ctx_free(c);
}

static void abandoned_drafts_are_removed_and_live_ones_left(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    struct draft live;
    assert_true(draft_open(c, &live, "model"));
    draft_write(c, &live, "later", 5);
    file_write("model.halfstep-draft3", "killed", 6);
    file_write("model.draft0", "a user's", 8);

    assert_int_equal(hst_safetensors_write(c, "model", hst_list_new(c)), HST_OK);
    assert_int_not_equal(access("model.halfstep-draft3", F_OK), 0);
    assert_int_equal(draft_commit(c, &live), HST_OK);
    assert_int_equal(folder_entry_count("."), 2);
    struct contents file = file_read("model");
    assert_string_equal(file.data, "later");
    free(file.data);
    hst_ctx_free(c);
}

static void a_replaced_file_keeps_its_links_and_permissions(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    file_write("model", "", 0);
    assert_int_equal(chmod("model", 0660), 0);
    assert_int_equal(symlink("model", "link"), 0);
    assert_int_equal(hst_safetensors_write(c, "link", hst_list_new(c)), HST_OK);

    struct stat status;
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("model", &status) == 0 && status.st_size > 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0660);
    hst_ctx_free(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(views_are_written_row_major),
        scratch_test(every_type_is_written_aligned),
        scratch_test(empty_lists_empty_tensors_and_odd_names_are_written),
        scratch_test(bad_entries_are_refused),
        scratch_test(bad_paths_are_refused),
        scratch_test(a_full_disk_leaves_the_earlier_file),
        scratch_test(abandoned_drafts_are_removed_and_live_ones_left),
        scratch_test(a_replaced_file_keeps_its_links_and_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
