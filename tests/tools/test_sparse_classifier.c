/* Runs examples/sparse_classifier.c on made-up texts. Their classes differ only in the order of two
 * words, so nothing but the bag's word pairs can tell them apart. */
#include "support/check.h"
#include "support/programs.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TEXTS = 600
};

#define CLASSIFY(status, ...) RUN_EXAMPLE(status, "sparse_classifier", __VA_ARGS__)

static const char *const labels[] = {"news", "no news"};
static const char *const phrases[] = {"man bites dog", "dog bites man"};

static void write_labelled(const char *start, const char *between_lines, const char *end) {
    FILE *file = fopen("texts", "wb");
    assert_non_null(file);
    for (int i = 0; i < TEXTS; i++) {
        fprintf(file, "%s%s\tDay %d: %s.", i ? between_lines : start, labels[i % 2], i,
                phrases[i % 2]);
    }
    fputs(end, file);
    assert_int_equal(fclose(file), 0);
}

static double printed_after(const char *words) {
    struct contents output = file_read("stdout");
    const char *at = strstr(output.data, words);
    assert_non_null(at);
    double number = strtod(at + strlen(words), NULL);
    free(output.data);
    return number;
}

static void it_learns_word_order_with_each_type_of_table(void **state) {
    (void)state;
    write_labelled("", "\n", "\n");
    char *const types[] = {"f32", "f16", "bf16"};
    for (int i = 0; i < 3; i++) {
        CLASSIFY(0, "--table", types[i], "texts");
        assert_true(printed_after("majority class") < 60);
        assert_true(printed_after("test accuracy") == 100);
        /* The moments are one number a row, and nothing else is nearly as large as the table. */
        double table = printed_after(" table");
        assert_true(table == (i == 0 ? 64 : 32));
        assert_true(printed_after("all else") < table + 3);
    }
}

static void a_file_from_windows_reads_like_a_clean_one(void **state) {
    (void)state;
    write_labelled("", "\n", "\n");
    CLASSIFY(0, "--epochs", "1", "texts");
    assert_int_equal(rename("stdout", "clean"), 0);
    write_labelled("\xEF\xBB\xBF", " \r\n\r\n\t\r\n", "");
    CLASSIFY(0, "--epochs", "1", "texts");
    assert_true(same_files("stdout", "clean"));
}

/* Each text is in both classes, spelled differently. Only if the two copies always fall into one
 * part are exactly half of the test's texts of each class. */
static void copies_of_a_fortune_stay_on_one_side_of_the_split(void **state) {
    (void)state;
    FILE *plain = fopen("plain", "w"), *loud = fopen("loud", "w");
    assert_true(plain && loud);
    for (int i = 0; i < TEXTS; i++) {
        fprintf(plain, "Saying %d is true.\n%%\n", i);
        fprintf(loud, "%%\n“SAYING  %d\nIS TRUE”!\n\t\t-- Source %d\n", i, i);
    }
    assert_true(fclose(plain) == 0 && fclose(loud) == 0);
    file_write("plain.dat", "", 0);
    file_write("loud.dat", "", 0);
    CLASSIFY(0, "--epochs", "1", ".");
    assert_true(printed_after("majority class") == 50);
    double parts[] = {printed_after("classes;"), printed_after("training,"),
                      printed_after("validation and")};
    assert_true(parts[0] + parts[1] + parts[2] == 2 * TEXTS);
    for (int i = 0; i < 3; i++) {
        assert_true(fmod(parts[i], 2) == 0);
    }
}

#define expect_refusal(bytes, message)             \
    file_write("texts", bytes, sizeof(bytes) - 1); \
    CLASSIFY(1, "texts");                          \
    expect_in_file("stderr", message)

static void bad_input_is_named(void **state) {
    (void)state;
    expect_refusal("a\tone\r\n\r\na two\r\n", "texts:3: expected a label, a tab and a text");
    expect_refusal("a\tone\n\ttwo\n",
                   "texts:2: expected a label, a tab and a text, but found no label");
    expect_refusal("a\t \n", "texts:1: expected a label, a tab and a text, but found no text");
    expect_refusal("\nlabel\ttext\na\tone\na\ttwo\n",
                   "texts:2: no other line has the label \"label\"");
    expect_refusal("\xFF\xFEx\0\t\0y\0", "texts: the file is UTF-16");
    expect_refusal("a\tone\nb\tt\0wo\n", "texts:2: a zero byte");
    expect_refusal("", "texts: the file is empty");
    expect_refusal("\n\n", "texts: no examples");
    expect_refusal("a\tone\na\ttwo\n", "one label");
    expect_refusal("a\tone\na\tone\nb\tone\n", "too few different texts");
    CLASSIFY(1, "nowhere");
    expect_in_file("stderr", "nowhere: No such file");
    CLASSIFY(1, ".");
    expect_in_file("stderr", "a folder must hold fortune files");
    CLASSIFY(2, "--table", "f8");
    expect_in_file("stderr", "--table f32|f16|bf16");
    CLASSIFY(2, "--epochs", "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_learns_word_order_with_each_type_of_table),
        scratch_test(a_file_from_windows_reads_like_a_clean_one),
        scratch_test(copies_of_a_fortune_stay_on_one_side_of_the_split),
        scratch_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
