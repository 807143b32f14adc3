#include "data/mnist.h"
#include "support/files.h"

#include <halfstep/halfstep.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

/* Each of the four spellings of a name. */
static const char train_images[] = "train-images-idx3-ubyte";
static const char train_labels[] = "train-labels-idx1-ubyte.gz";
static const char test_images[] = "t10k-images.idx3-ubyte";
static const char test_labels[] = "t10k-labels.idx1-ubyte.gz";

static const uint8_t pixels[] = {0, 51, 102, 153, 204, 255};

/* Three training images and two test images, of 1x2 pixels, in five classes. */
static void write_folder(void) {
    file_write_idx(train_images, (uint32_t[]){3, 1, 2}, 3, pixels);
    file_write_idx(train_labels, (uint32_t[]){3}, 1, (uint8_t[]){1, 4, 0});
    file_write_idx(test_images, (uint32_t[]){2, 1, 2}, 3, pixels);
    file_write_idx(test_labels, (uint32_t[]){2}, 1, (uint8_t[]){4, 2});
}

/* Mends the folder afterwards, for the next case. */
static void expect_refusal(const char *folder, hst_status status, const char *cause) {
    hst_ctx *c = hst_ctx_new();
    struct image_set set;
    if (mnist_load(c, folder, &set) != status || !strstr(hst_error_message(c), cause)) {
        fail_msg("expected status %d and \"%s\", got: %s", status, cause, hst_error_message(c));
    }
    assert_null(set.train.images);
    hst_ctx_free(c);
    write_folder();
}

static void sizes_and_classes_come_from_the_files(void **state) {
    (void)state;
    write_folder();
    hst_ctx *c = hst_ctx_new();
    struct image_set set;
    assert_int_equal(mnist_load(c, ".", &set), HST_OK);
    assert_int_equal(set.train.count, 3);
    assert_int_equal(set.test.count, 2);
    assert_int_equal(set.height, 1);
    assert_int_equal(set.width, 2);
    assert_int_equal(set.classes, 5);
    hst_ctx_free(c);
}

static void labels_come_with_pixels_over_255(void **state) {
    (void)state;
    write_folder();
    hst_ctx *c = hst_ctx_new();
    struct image_set set;
    mnist_load(c, ".", &set);
    float images[6];
    int64_t labels[3];
    hst_tensor_read(c, images_to_floats(c, set.train.images, HST_CPU), images, 6, HST_F32);
    hst_tensor_read(c, set.train.labels, labels, 3, HST_I64);
    assert_string_equal(hst_error_message(c), "");
    assert_memory_equal(images, ((float[]){0, 0.2f, 0.4f, 0.6f, 0.8f, 1}), sizeof images);
    assert_memory_equal(labels, ((int64_t[]){1, 4, 0}), sizeof labels);
    hst_ctx_free(c);
}

static void what_is_missing_is_named(void **state) {
    (void)state;
    expect_refusal("absent", HST_ERR_NOT_FOUND, "absent: No such file");
    expect_refusal(train_images, HST_ERR_NOT_FOUND, "Not a directory");
    assert_int_equal(remove(test_labels), 0);
    expect_refusal(".", HST_ERR_NOT_FOUND, "no file t10k-labels-idx1-ubyte");
}

static void files_that_do_not_fit_together_are_refused(void **state) {
    (void)state;
    write_folder();
    file_write_idx(train_labels, (uint32_t[]){2}, 1, pixels);
    expect_refusal(".", HST_ERR_CORRUPT, "has 2 labels, but ./train-images-idx3-ubyte has 3");
    file_write_idx(train_labels, (uint32_t[]){3, 1}, 2, pixels);
    expect_refusal(".", HST_ERR_CORRUPT, "u8[3, 1], not one integer label");
    file_write_idx(train_images, (uint32_t[]){3, 2}, 2, pixels);
    expect_refusal(".", HST_ERR_CORRUPT, "u8[3, 2], not images");
    file_write_idx(test_images, (uint32_t[]){0, 1, 2}, 3, pixels);
    expect_refusal(".", HST_ERR_CORRUPT, "is empty");
    file_write_idx(test_images, (uint32_t[]){2, 2, 1}, 3, pixels);
    expect_refusal(".", HST_ERR_CORRUPT, "images of 2x1, but the training images are 1x2");
}

static void labels_out_of_range_are_refused(void **state) {
    (void)state;
    write_folder();
    file_write_idx(test_labels, (uint32_t[]){2}, 1, (uint8_t[]){4, 5});
    expect_refusal(".", HST_ERR_CORRUPT, "label 5 at index 1");
    file_write(train_labels, (uint8_t[]){0, 0, 0x09, 1, 0, 0, 0, 3, 4, 0, 0xff}, 11);
    expect_refusal(".", HST_ERR_CORRUPT, "label -1 at index 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(sizes_and_classes_come_from_the_files),
        scratch_test(labels_come_with_pixels_over_255),
        scratch_test(what_is_missing_is_named),
        scratch_test(files_that_do_not_fit_together_are_refused),
        scratch_test(labels_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
