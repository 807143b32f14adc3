#include "support/runs.h"

#include "io/text_file.h"

#include <stdlib.h>

#define WRITE(literal) file_write("a.txt", literal, sizeof(literal) - 1)

static void expect_text(hst_ctx *c, const char *path, const char *wanted) {
    char *text = read_text_file(c, path, 1 << 20);
    expect_ok(c);
    assert_string_equal(text, wanted);
    free(text);
}

static void expect_refusal(hst_ctx *c, const char *cause) {
    assert_null(read_text_file(c, "a.txt", 1 << 20));
    expect_error(c, HST_ERR_CORRUPT, cause);
}

static void every_marked_encoding_gives_the_same_text(void **state) {
    hst_ctx *c = *state;
    const char *wanted = "é\n😀";
    WRITE("\xEF\xBB\xBFé\r\n😀");
    expect_text(c, "a.txt", wanted);
    WRITE("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\0\xDE");
    expect_text(c, "a.txt", wanted);
    WRITE("\xFE\xFF\0\xE9\0\r\xD8\x3D\xDE\0");
    expect_text(c, "a.txt", wanted);
    WRITE("\xFF\xFE\0\0\xE9\0\0\0\n\0\0\0\0\xF6\x01\0");
    expect_text(c, "a.txt", wanted);
    WRITE("\0\0\xFE\xFF\0\0\0\xE9\0\0\0\n\0\x01\xF6\0");
    expect_text(c, "a.txt", wanted);
    file_write("a.txt.gz", wanted, strlen(wanted));
    expect_text(c, "a.txt.gz", wanted);
    WRITE("\xFF\xFE");
    expect_text(c, "a.txt", "");
}

static void lines_end_in_any_way_and_the_last_in_none(void **state) {
    static const char *const lines[] = {"one", "", "two", "", "three", "four"};
    hst_ctx *c = *state;
    WRITE("one\r\n\r\ntwo\r\rthree\nfour");
    struct text_file *file = text_file_open(c, "a.txt");
    struct text line = {0};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_true(text_file_read_line(c, file, &line));
        assert_string_equal(line.bytes, lines[i]);
        assert_int_equal(text_file_line_number(file), i + 1);
    }
    assert_false(text_file_read_line(c, file, &line));
    text_free(&line);
    text_file_close(file);
}

/* The file is read 65536 bytes at a time. */
static void a_character_or_a_crlf_may_straddle_two_reads(void **state) {
    static char saved[65600];
    static char wanted[sizeof saved];
    for (size_t start = 65529; start <= 65536; start++) {
        memset(saved, 'x', start);
        memset(wanted, 'x', start);
        memcpy(saved + start, "😀\r\ny", 8);
        memcpy(wanted + start, "😀\ny", 7);
        file_write("a.txt", saved, strlen(saved));
        expect_text(*state, "a.txt", wanted);
    }
}

/* U+4E2D grows from two bytes to three, and a pair of surrogates lies across the first cut. */
static void long_utf16_is_converted_whole(void **state) {
    enum {
        COUNT = 32766
    };
    struct text saved = {0};
    struct text wanted = {0};
    text_append(&saved, "\xFF\xFE");
    for (int i = 0; i < 3 * COUNT; i++) {
        text_append_bytes(&saved, i == COUNT ? "\x3D\xD8\0\xDE" : "\x2D\x4E", i == COUNT ? 4 : 2);
        text_append(&wanted, "%s", i == COUNT ? "😀" : "中");
    }
    file_write("a.txt", saved.bytes, saved.length);
    expect_text(*state, "a.txt", wanted.bytes);
    text_free(&saved);
    text_free(&wanted);
}

static void what_is_not_text_is_refused_with_its_line(void **state) {
    hst_ctx *c = *state;
    WRITE("one\r\ncaf\xE9 au lait\n");
    expect_refusal(c, "a.txt:2: the byte 0xE9 is not valid UTF-8");
    WRITE("one\ntwo\n\xF0\x9F\x98");
    expect_refusal(c, "a.txt:3: the byte 0xF0");
    WRITE("\xC0\xAF");
    expect_refusal(c, "a.txt:1: the byte 0xC0");
    WRITE("\xED\xA0\x80");
    expect_refusal(c, "a.txt:1: the byte 0xED");
    WRITE("o\0n\0e\0");
    expect_refusal(c, "a.txt:1: there is a NUL byte, so this is not text, or it is UTF-16");
    WRITE("\xFF\xFEx\0\n\0\x3D\xD8x\0");
    expect_refusal(c, "a.txt:2: this is not the UTF-16LE");
    WRITE("\xFE\xFF\0x\0");
    expect_refusal(c, "a.txt:1: this is not the UTF-16BE");
}

static void a_missing_or_overlong_file_is_named(void **state) {
    hst_ctx *c = *state;
    assert_null(text_file_open(c, "a.txt"));
    expect_error(c, HST_ERR_NOT_FOUND, "a.txt");
    WRITE("12345");
    assert_null(read_text_file(c, "a.txt", 4));
    expect_error(c, HST_ERR_UNSUPPORTED, "a.txt is longer than 4 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(every_marked_encoding_gives_the_same_text),
        FILE_TEST(lines_end_in_any_way_and_the_last_in_none),
        FILE_TEST(a_character_or_a_crlf_may_straddle_two_reads),
        FILE_TEST(long_utf16_is_converted_whole),
        FILE_TEST(what_is_not_text_is_refused_with_its_line),
        FILE_TEST(a_missing_or_overlong_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
