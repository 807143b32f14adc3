/* Runs examples/gan.c on images of two kinds: bright in the top half, or in the left half. */
#include "support/check.h"
#include "support/programs.h"

#include <stdlib.h>

enum {
    KINDS = 2,
    SIDE = 4,
    SHEET = 10,
    WIDTH = SHEET * SIDE,
};

static const char images_path[] = "train-images-idx3-ubyte";

static uint8_t pixel_of(int kind, int row, int column) {
    return (kind ? column : row) < SIDE / 2 ? 224 : 32;
}

/* Whether the tile that starts at `corner` is like that kind in every pixel. */
static bool is_of_kind(const uint8_t *corner, int kind) {
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            if (abs(corner[row * WIDTH + column] - pixel_of(kind, row, column)) > 48) {
                return false;
            }
        }
    }
    return true;
}

static void write_both_kinds(void) {
    uint8_t images[KINDS * SIDE * SIDE];
    for (int i = 0; i < KINDS * SIDE * SIDE; i++) {
        images[i] = pixel_of(i / SIDE / SIDE, i / SIDE % SIDE, i % SIDE);
    }
    file_write_idx(images_path, (uint32_t[]){KINDS, SIDE, SIDE}, 3, images);
}

static void it_learns_to_draw_both_kinds(void **state) {
    (void)state;
    write_both_kinds();
    RUN_EXAMPLE(0, "gan", ".", "sheet.pgm", "300");

    static const char header[] = "P5\n40 40\n255\n";
    struct contents sheet = file_read("sheet.pgm");
    assert_int_equal(sheet.size, strlen(header) + (size_t)WIDTH * WIDTH);
    assert_memory_equal(sheet.data, header, strlen(header));
    const uint8_t *pixels = (const uint8_t *)sheet.data + strlen(header);
    for (int kind = 0; kind < KINDS; kind++) {
        int count = 0;
        for (int64_t tile = 0; tile < (int64_t)SHEET * SHEET; tile++) {
            count += is_of_kind(pixels + (tile / SHEET * WIDTH + tile % SHEET) * SIDE, kind);
        }
        /* Half of the hundred would be ideal. An untrained generator draws none. */
        assert_in_range(count, 20, 80);
    }
    free(sheet.data);
}

static void bad_input_is_named(void **state) {
    (void)state;
    RUN_EXAMPLE(1, "gan", "nowhere");
    expect_in_file("stderr", "nowhere/train-images-idx3-ubyte.gz");
    RUN_EXAMPLE(2, "gan", ".", "sheet.pgm", "1e3");
    expect_in_file("stderr", "usage");

    file_write_idx(images_path, (uint32_t[]){1, 6, 6}, 3, (uint8_t[36]){0});
    RUN_EXAMPLE(1, "gan", ".");
    expect_in_file("stderr", "a side that 4 divides");

    write_both_kinds();
    RUN_EXAMPLE(1, "gan", ".", "nowhere/sheet.pgm", "1");
    expect_in_file("stderr", "nowhere/sheet.pgm: No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_learns_to_draw_both_kinds),
        scratch_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
