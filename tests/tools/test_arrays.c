/* `train` and `eval` on .npy files. */
#include "support/arrays.h"
#include "support/check.h"
#include "support/command.h"
#include "support/pictures.h"

#include <stdio.h>
#include <sys/stat.h>

#define SHORT "--batch-size=8", "--lr=1e-2", "--epochs=6", "--json"
#define TRAIN_ON(status, data) TRAIN(status, SHORT, "--out=run", "--overwrite", "--data", data)

enum {
    COUNT = PICTURE_CLASSES * PICTURES_PER_CLASS,
    PLANE = PICTURE_HEIGHT * PICTURE_WIDTH,
};

/* The pictures of write_pictures(), in several types and layouts. */
static struct {
    uint8_t last[COUNT][PLANE][3];
    int64_t first[COUNT][3][PLANE];
    double fractions[COUNT][3][PLANE];
    uint8_t grey[COUNT][PLANE];
    int64_t labels[COUNT];
    float real_labels[COUNT];
} data;

#define WRITE(path, type, shape, field) npy_write(path, type, shape, data.field, sizeof data.field)

static int set_up(void **state) {
    for (int i = 0; i < COUNT; i++) {
        int label = 2 * (i / PICTURES_PER_CLASS) % 3; /* "ant eater/" sorts before "ant/" */
        data.labels[i] = label;
        data.real_labels[i] = (float)label;
        for (int j = 0; j < PLANE * 3; j++) {
            int at = j / 3;
            uint8_t pixel = picture_pixel(label, i % PICTURES_PER_CLASS, at / PICTURE_WIDTH,
                                          at % PICTURE_WIDTH, j % 3);
            data.first[i][j % 3][at] = data.last[i][at][j % 3] = pixel;
            data.fractions[i][j % 3][at] = pixel / 255.0;
            data.grey[i][at] = data.last[i][at][0];
        }
    }
    if (scratch_enter(state) != 0) {
        return -1;
    }
    WRITE("x.npy", "|u1", "30, 6, 8, 3", last);
    WRITE("y.npy", "<i8", "30,", labels);
    return 0;
}

static void expect_same_weights(void) {
    assert_true(files_are_equal("clean/model.safetensors", "run/model.safetensors"));
}

static void colour_arrays_train_as_the_same_pictures_do(void **state) {
    (void)state;
    write_pictures("pets", (struct picture_style){".png", .channels = 3});
    TRAIN(0, SHORT, "--data=pets", "--out=clean");
    TRAIN_ON(0, "x.npy,y.npy");
    assert_true(reported("test_accuracy") == 1);
    expect_same_weights();
    WRITE("a.npy", "<i8", "30, 3, 6, 8", first);
    WRITE("b.npy", "<f4", "30, 1", real_labels);
    TRAIN(0, SHORT, "--data", "a.npy", "b.npy", "--out=run", "--overwrite");
    expect_same_weights();
    WRITE("a.npy", "<f8", "30, 3, 6, 8", fractions);
    TRAIN_ON(0, "a.npy,b.npy");
    expect_same_weights();
}

static void grey_arrays_and_features_train_alike(void **state) {
    (void)state;
    write_pictures("pets", (struct picture_style){".png", .channels = 1});
    TRAIN(0, SHORT, "--data=pets", "--out=clean");
    const char *shapes[] = {"30, 6, 8", "30, 1, 6, 8", "30, 6, 8, 1", "30, 48"};
    for (int i = 0; i < 4; i++) {
        WRITE("x.npy", "|u1", shapes[i], grey);
        TRAIN_ON(0, ".");
        expect_same_weights();
    }
    RUN(0, "eval", "--model=run", "--data", "x.npy", "y.npy", "--json");
    assert_true(reported("test_accuracy") == 1 && reported("examples") == COUNT);
    RUN(1, "eval", "--model=run", "--data=pets/ant");
    expect_in_file("stderr", "the data holds pictures, and the model takes 1x48");
}

static void a_test_pair_is_found_by_its_names(void **state) {
    (void)state;
    assert_int_equal(mkdir("set,1", 0777), 0);
    WRITE("set,1/X_train.npy", "|u1", "30, 6, 8, 3", last);
    WRITE("set,1/train-labels.NPY", "<i8", "30,", labels);
    npy_write("set,1/test_images.npy", "|u1", "4, 6, 8, 3", data.last, 4 * sizeof data.last[0]);
    npy_write("set,1/y_test.npy", "|u1", "4,", (uint8_t[]){0, 0, 0, 2}, 4);
    TRAIN_ON(0, "set,1");
    expect_in_file("stderr", "on 30 images of 6x8 in 3 classes");
    assert_true(reported("test_accuracy") == 0.75);
    npy_write("set,1/y_test.npy", "|u1", "4,", (uint8_t[]){0, 0, 0, 3}, 4);
    TRAIN_ON(1, "set,1");
    expect_in_file("stderr", "the label 3 at index 3, but the training labels run from 0 to 2");
    WRITE("set,1/images.npy", "|u1", "30, 6, 8, 3", last);
    TRAIN_ON(1, "set,1");
    expect_in_file("stderr", "set,1 has both");
}

static void expect_refusal(char *list, const char *cause) {
    TRAIN_ON(1, list);
    expect_in_file("stderr", cause);
}

static void what_is_ambiguous_or_wrong_is_explained(void **state) {
    (void)state;
    expect_refusal("x.npy", "as in x.npy,y.npy");
    expect_refusal("y.npy,x.npy", "their file comes before that of the labels");
    expect_refusal("x.npy,z.npy", "z.npy: No such file");
    WRITE("a.npy", "|u1", "30, 3, 16, 3", last);
    expect_refusal("a.npy,y.npy", "channels could come first or last");
    WRITE("a.npy", "|u1", "30, 2, 8, 9", last);
    expect_refusal("a.npy,y.npy", "has no 1, 3 or 4 channels");
    WRITE("a.npy", "|u1", "15, 6, 16, 3", last);
    expect_refusal("a.npy,y.npy", "y.npy has 30 labels, but a.npy has 15 examples");
    WRITE("a.npy", "|u1", "30, 6, 8", grey);
    expect_refusal("x.npy,y.npy,a.npy,y.npy", "but the training examples are u8[30, 6, 8, 3]");
    WRITE("b.npy", "|u1", "30, 48", grey);
    expect_refusal("x.npy,b.npy", "one-hot");
    npy_write("b.npy", "|u1", "30,", (uint8_t[COUNT]){0}, COUNT);
    expect_refusal("x.npy,b.npy", "every training label of x.npy,b.npy is 0");
    data.real_labels[4] = 0.5f;
    WRITE("b.npy", "<f4", "30,", real_labels);
    expect_refusal("x.npy,b.npy", "the label 0.5 at index 4");
    data.first[0][0][0] = 256;
    WRITE("a.npy", "<i8", "30, 3, 6, 8", first);
    expect_refusal("a.npy,y.npy", "to 256; save them as whole numbers from 0 to 255");
    WRITE("a.npy", "<f8", "30, 3, 6, 8", fractions);
    TRAIN(1, "--data=a.npy,y.npy", "--image-size=4");
    expect_in_file("stderr", "only images of bytes can be resized");
    data.fractions[7][1][2] = NAN;
    WRITE("a.npy", "<f8", "30, 3, 6, 8", fractions);
    expect_refusal("a.npy,y.npy", "nan in the example at index 7");
}

#define array_test(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        array_test(colour_arrays_train_as_the_same_pictures_do),
        array_test(grey_arrays_and_features_train_alike),
        array_test(a_test_pair_is_found_by_its_names),
        array_test(what_is_ambiguous_or_wrong_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
