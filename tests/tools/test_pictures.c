/* `train` and `eval` on folders of pictures. */
#include "support/check.h"
#include "support/command.h"
#include "support/pictures.h"

#include "base/compiler.h"
#include "models/classifier_config.h"
#include "models/pretrained.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHORT "--batch-size=8", "--lr=1e-2", "--epochs=6", "--json"

static const struct picture_style colour = {".png", .channels = 3};

static void write_text(const char *path, const char *text) {
    file_write(path, text, strlen(text));
}

static void expect_same_weights(void) {
    assert_true(files_are_equal("clean/model.safetensors", "run/model.safetensors"));
}

static void classes_are_learnt_and_named_in_byte_order(void **state) {
    (void)state;
    write_pictures("pets", colour);
    write_pictures("more", (struct picture_style){".JPG", .channels = 3, .orientation = 6});
    TRAIN(0, SHORT, "--model=cnn", "--lr=1e-3", "--epochs=10", "--data=pets", "--out=run");
    expect_in_file("stderr", "on 27 images of 6x8 in 3 classes");
    expect_in_file("stderr", " eval --model run --data pets\n");
    assert_true(reported("test_accuracy") == 1);
    struct contents config = file_read("run/config.json");
    assert_true(strstr(config.data, "\"Zebra\"") < strstr(config.data, "\"ant\""));
    assert_true(strstr(config.data, "\"ant\"") < strstr(config.data, "\"ant eater\""));
    free(config.data);

    assert_int_equal(rename("more/Zebra", "flat"), 0);
    RUN(0, "eval", "--model=run", "--data=more", "--json");
    assert_true(reported("test_accuracy") == 1 && reported("examples") == 20);
    RUN(0, "eval", "--model=run", "--data=flat");
    expect_in_file("stdout", "flat/9.JPG\tZebra\t");
    assert_false(file_has("stdout", "\tant"));
    RUN(0, "eval", "--model=run", "--data=more/ant/3.JPG", "--json");
    expect_in_file("stdout", "\"file\": \"more/ant/3.JPG\", \"class\": \"ant\", \"probability\"");
    assert_int_equal(rename("flat", "more/bee"), 0);
    RUN(1, "eval", "--model=run", "--data=more");
    expect_in_file("stderr", "more/bee is named for none of the model's 3 classes");
}

static void turned_and_clear_pictures_train_as_plain_ones_do(void **state) {
    (void)state;
    write_pictures("pets", colour);
    TRAIN(0, SHORT, "--data=pets", "--out=clean");
    for (int orientation = 1; orientation <= 8; orientation++) {
        write_pictures("other", (struct picture_style){".PNG", 3 + orientation % 2,
                                                       .orientation = orientation});
        TRAIN(0, SHORT, "--data=other", "--out=run", "--overwrite");
        expect_same_weights();
    }
}

static void grey_is_repeated_in_each_channel(void **state) {
    (void)state;
    write_pictures("pets", (struct picture_style){".png", 3, .is_grey = true});
    TRAIN(0, SHORT, "--data=pets", "--out=run");
    RUN(0, "eval", "--model=run", "--data=pets", "--json");
    double loss = reported("loss");
    for (int channels = 1; channels <= 2; channels++) {
        write_pictures("grey", (struct picture_style){".png", channels, .is_grey = true});
        RUN(0, "eval", "--model=run", "--data=grey", "--json");
        assert_true(reported("loss") == loss);
    }
}

static void clutter_is_passed_over_and_strays_are_counted(void **state) {
    (void)state;
    write_pictures("pets", colour);
    TRAIN(0, SHORT, "--data=pets", "--out=clean");
    write_pictures("pets/.cache", colour);
    write_pictures("pets/__MACOSX", colour);
    write_text("pets/ant/._0.png", "resource fork");
    write_text("pets/ant/Thumbs.db", "thumbnails");
    TRAIN(0, SHORT, "--data=pets/", "--out=run");
    assert_false(file_has("stderr", "warning"));
    expect_same_weights();

    write_text("pets/README", "pets");
    write_text("pets/ant/notes.txt", "small");
    assert_int_equal(mkdir("pets/unicorn", 0777) + link("pets/ant/0.png", "pets/cover.png"), 0);
    TRAIN(0, SHORT, "--data=pets", "--out=run", "--overwrite");
    expect_in_file("stderr", "passed over 3 other files or empty folders, such as pets/README");
    expect_in_file("stderr", "in no class folder (1), such as pets/cover.png");
    expect_same_weights();
}

static void broken_pictures_are_named_before_training(void **state) {
    (void)state;
    write_pictures("pets", colour);
    write_pictures("pets", (struct picture_style){".jpg", .channels = 3});
    file_shorten("pets/ant/1.jpg", 20);
    file_shorten("pets/ant/2.png", 20);
    write_text("pets/ant/3.jpg", "<html>");
    write_text("pets/ant/4.jpg", "RIFF....WEBP");
    write_text("pets/ant/5.png", "");
    struct contents png = file_read("pets/ant/6.png");
    png.data[60] ^= 1;
    file_write("pets/ant/6.png", png.data, png.size);
    free(png.data);
    const char vast[] = "\xff\xd8\xff\xc0\0\x08\x08\xff\xff\xff\xff\3\xff\xda\0\2\xff\xd9";
    file_write("pets/ant/7.jpg", vast, sizeof vast);

    TRAIN(1, "--data=pets", "--out=run");
    const char *faults[] = {"1.jpg is truncated",
                            "2.png is truncated",
                            "3.jpg is not a JPEG",
                            "4.jpg is a WebP",
                            "5.png is empty",
                            "6.png is damaged",
                            "7.jpg has 65535x65535 pixels",
                            "7 pictures in all"};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        expect_in_file("stderr", faults[i]);
    }
    assert_int_not_equal(access("run", F_OK), 0);
}

static void a_test_folder_is_used_by_train_and_eval_alike(void **state) {
    (void)state;
    write_pictures("pets/train", colour);
    write_pictures("pets/Val", (struct picture_style){".jpeg", .channels = 3});
    TRAIN(0, SHORT, "--data=pets", "--out=run", "--image-size=5");
    expect_in_file("stderr", "the test set is pets/Val\n");
    expect_in_file("stderr", "on 30 images of 5x5");
    double loss = reported("test_loss");
    RUN(0, "eval", "--model=run", "--data=pets", "--precision=f16", "--json");
    assert_true(reported("loss") == loss);

    assert_int_equal(rename("pets/Val", "pets/bus"), 0);
    TRAIN(0, "--data=pets");
    expect_in_file("stderr", "in 2 classes");
}

static void folders_that_cannot_be_trained_on_are_explained(void **state) {
    (void)state;
    write_pictures("pets", colour);
    TRAIN(1, "--data=pets/ant");
    expect_in_file("stderr", "pets/ant/ has pictures in no subfolder");
    TRAIN(1, "--data=pets/ant/0.png");
    expect_in_file("stderr", "is a file; training takes a folder");
    assert_int_equal(mkdir("none", 0777), 0);
    TRAIN(1, "--data=none");
    expect_in_file("stderr", "none has no JPEG or PNG pictures");
    TRAIN(1, "--data=pets", "--model=cnn", "--image-size=3");
    expect_in_file("stderr", "cnn needs images of at least 4 pixels a side");
    TRAIN(1, "--data=pets", "--model=mlp", "--image-size=16384");
    expect_in_file("stderr", "are available; try a smaller --batch-size or --image-size");
    write_text("none/config.json", "mine");
    TRAIN(1, "--data=pets", "--out=none");
    expect_in_file("stderr", "none/config.json would be replaced");
    assert_int_equal(symlink("..", "pets/ant/up"), 0);
    TRAIN(1, "--data=pets");
    expect_in_file("stderr", "pets/ant/up is a link to a folder that holds it");
}

static void an_augmented_run_resumes_exactly_on_unchanged_pictures(void **state) {
    (void)state;
    write_pictures("pets", colour);
    TRAIN(0, SHORT, "--data=pets", "--augment=crop+flip", "--threads=1", "--out=clean");
    TRAIN(0, SHORT, "--data=pets", "--augment=crop", "--out=unflipped");
    assert_false(files_are_equal("clean/model.safetensors", "unflipped/model.safetensors"));

    /* An epoch has four steps, so the run resumes at the first, the second and the last of one. */
    TRAIN(0, SHORT, "--data=pets", "--augment=crop+flip", "--out=run", "--stop-after=4");
    RUN(0, "train", "--resume", "--out=run", "--threads=9", "--stop-after=9");
    RUN(0, "train", "--resume", "--out=run", "--threads=2", "--stop-after=15");
    write_pictures("pets", (struct picture_style){".png", 3, .is_grey = true});
    RUN(1, "train", "--resume", "--out=run");
    expect_in_file("stderr", "the training set of --data was 27 pictures with the checksum");
    write_pictures("moved", colour);
    RUN(0, "train", "--resume", "--out=run", "--data=moved");
    expect_same_weights();
}

static void a_resnet_gets_a_head_for_new_classes_and_keeps_its_statistics(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    assert_int_equal(mkdir("base", 0777), 0);
    write_text(
        "base/config.json",
        "{\"architecture\": \"resnet18\", \"num_classes\": 7, \"model_args\": "
        "{\"in_chans\": 3, \"num_classes\": 7, \"global_pool\": \"avg\", \"drop_rate\": 0.0}}");
    hst_module *base = resnet18_architecture.build(c, (struct model_shape){224, 224, 7, 3});
    hst_forward(c, base, random_tensor(c, HST_F32, SIZES(4, 3, 8, 8)));
    hst_safetensors_write(c, "base/model.safetensors", hst_module_state(c, base));
    write_pictures("pets", colour);

    TRAIN(0, "--model=base", "--data=pets", "--image-size=8", "--batch-size=26", "--max-steps=3",
          "--lr=1e-4", "--out=run", "--json");
    assert_true(reported("skipped_steps") == 0 && reported("test_loss") < log(3));
    hst_module *tuned = hst_pretrained_load(c, "run");
    assert_int_equal(hst_tensor_size(c, hst_module_parameter(c, tuned, "fc.weight"), 0), 3);
    const char *buffer = "layer4.0.downsample.1.running_var";
    assert_true(
        same_bits(c, hst_module_buffer(c, tuned, buffer), hst_module_buffer(c, base, buffer)));
    hst_tensor *change = hst_sub(c, hst_module_parameter(c, tuned, "conv1.weight"),
                                 hst_module_parameter(c, base, "conv1.weight"));
    double largest = hst_item(c, hst_max(c, hst_abs(c, change)));
    assert_true(largest > 0 && largest < 3e-4);
    expect_ok(c);
    hst_ctx_free(c);
}

static void training_goes_on_from_a_saved_model(void **state) {
    (void)state;
    write_pictures("pets", colour);
    TRAIN(0, SHORT, "--data=pets", "--out=run");
    double loss = reported("test_loss");
    TRAIN(0, "--model=run", "--data=pets", "--lr=1e-30", "--json");
    assert_true(reported("test_loss") == loss);
    TRAIN(1, "--model=run", "--data=pets", "--out=./run", "--overwrite");
    expect_in_file("stderr", "--out is the folder of --model");
    assert_int_equal(rename("pets/ant", "pets/bee"), 0);
    TRAIN(0, "--model=run", "--data=pets", "--lr=1e-30", "--json");
    expect_near(reported("test_loss"), log(3), 1e-6);
}

static void what_a_config_asks_in_vain_is_named(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"\"architecture\": \"resnet50\"", "\"resnet50\" is not supported"},
        {"\"model_type\": \"resnet\"", "\"model_type\": \"resnet\""},
        {"\"architecture\": \"resnet18\", \"model_args\": {\"stem_type\": \"deep\"}", "stem_type"},
        {"\"architecture\": \"resnet18\", \"model_args\": {\"drop_rate\": 0.2}", "drop_rate"},
        {"\"architecture\": \"resnet18\", \"labels\": [\"a\"]", "\"labels\""},
        {"\"architecture\": \"resnet18\", \"global_pool\": \"max\"", "\"global_pool\": \"max\""},
        {"\"architecture\": \"resnet18\", \"label_names\": [\"a\"]", "\"label_names\""},
        {"\"architecture\": \"resnet18\", \"pretrained_cfg\": {\"crop_mode\": \"border\"}",
         "border"},
        {"\"architecture\": \"resnet18\", \"input_size\": [1, 8, 8]", "\"input_size\""},
        {"\"architecture\": \"resnet18\", \"std\": [1, 0, 1]", "\"std\""},
    };
    hst_ctx *c = hst_ctx_new();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "{\"num_classes\": 2, %s}", cases[i][0]);
        write_text("config.json", text);
        assert_null(hst_pretrained_load(c, "."));
        expect_error(c, HST_ERR_UNSUPPORTED, cases[i][1]);
        pretrained_check_config(c, "."); /* which spares a download */
        expect_error(c, HST_ERR_UNSUPPORTED, cases[i][1]);
    }
    hst_ctx_free(c);
    write_text("config.json", "{\"model_type\": \"gpt2\"}");
    TRAIN(1, "--model=.");
    expect_in_file("stderr", "is a language model, which `halfstep finetune` trains");
    TRAIN(2, "--model=cmn");
    expect_in_file("stderr", "did you mean cnn?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(classes_are_learnt_and_named_in_byte_order),
        scratch_test(turned_and_clear_pictures_train_as_plain_ones_do),
        scratch_test(grey_is_repeated_in_each_channel),
        scratch_test(clutter_is_passed_over_and_strays_are_counted),
        scratch_test(broken_pictures_are_named_before_training),
        scratch_test(a_test_folder_is_used_by_train_and_eval_alike),
        scratch_test(folders_that_cannot_be_trained_on_are_explained),
        scratch_test(an_augmented_run_resumes_exactly_on_unchanged_pictures),
        scratch_test(a_resnet_gets_a_head_for_new_classes_and_keeps_its_statistics),
        scratch_test(training_goes_on_from_a_saved_model),
        scratch_test(what_a_config_asks_in_vain_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
