/* Running the halfstep command on a small data set in which each class lights one row. */
#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include "support/programs.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    CLASSES = 4,
    WIDTH = 6,
    TRAIN_COUNT = 100,
    TEST_COUNT = 300, /* more than one batch of the evaluation */
};

/* Enters a scratch folder, and writes the data there. A tenth of the test labels are wrong. */
int command_set_up(void **state);

#define command_test(test) cmocka_unit_test_setup_teardown(test, command_set_up, scratch_leave)

/* The last `mislabelled` examples get a wrong label. */
void write_split(const char *images_path, const char *labels_path, uint32_t count,
                 uint32_t mislabelled);

#define COMMAND(...) ((char *[]){HALFSTEP_PATH, __VA_ARGS__, NULL})
#define TRAINING(...) COMMAND("train", "--model", "mlp-tiny", "--data", ".", __VA_ARGS__)
#define RUN(status, ...) program_run(status, COMMAND(__VA_ARGS__))
#define TRAIN(status, ...) program_run(status, TRAINING(__VA_ARGS__))

/* A number from the file "stdout", which must be one JSON object and nothing else. NaN stands for
 * null. */
double reported(const char *key);

/* Fails the test unless that object has each of `keys`, which have spaces between them. */
void expect_keys(const char *keys);

bool file_has(const char *path, const char *text);
bool files_are_equal(const char *left_path, const char *right_path);

#endif
