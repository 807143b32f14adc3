#include "support/command.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void write_split(const char *images_path, const char *labels_path, uint32_t count,
                 uint32_t mislabelled) {
    uint8_t images[TEST_COUNT][CLASSES][WIDTH];
    uint8_t labels[TEST_COUNT];
    uint32_t noise = count;
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = (uint8_t)((i + (i >= count - mislabelled)) % CLASSES);
        for (uint32_t row = 0; row < CLASSES; row++) {
            for (int column = 0; column < WIDTH; column++) {
                noise = noise * 1664525 + 1013904223;
                images[i][row][column] = (uint8_t)((noise >> 26) + (row == i % CLASSES ? 192 : 0));
            }
        }
    }
    file_write_idx(images_path, (uint32_t[]){count, CLASSES, WIDTH}, 3, (uint8_t *)images);
    file_write_idx(labels_path, &count, 1, labels);
}

int command_set_up(void **state) {
    if (scratch_enter(state) != 0) {
        return -1;
    }
    write_split("train-images-idx3-ubyte.gz", "train-labels-idx1-ubyte.gz", TRAIN_COUNT, 0);
    write_split("t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte", TEST_COUNT, TEST_COUNT / 10);
    return 0;
}

double reported(const char *key) {
    struct contents out = file_read("stdout");
    json_t *report = json_loads(out.data, JSON_REJECT_DUPLICATES, NULL);
    json_t *value = json_object_get(report, key);
    if (!json_is_number(value) && !json_is_null(value)) {
        fail_msg("expected a number \"%s\" in: %s", key, out.data);
    }
    double number = json_is_null(value) ? NAN : json_number_value(value);
    json_decref(report);
    free(out.data);
    return number;
}

void expect_keys(const char *keys) {
    while (*keys) {
        int length = (int)strcspn(keys, " ");
        char member[64];
        snprintf(member, sizeof member, "\"%.*s\": ", length, keys);
        expect_in_file("stdout", member);
        keys += length + (keys[length] == ' ');
    }
}

bool file_has(const char *path, const char *text) {
    struct contents contents = file_read(path);
    bool has = strstr(contents.data, text) != NULL;
    free(contents.data);
    return has;
}

bool files_are_equal(const char *left_path, const char *right_path) {
    struct contents left = file_read(left_path);
    struct contents right = file_read(right_path);
    bool equal = left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
    free(left.data);
    free(right.data);
    return equal;
}
