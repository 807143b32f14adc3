/* The reader and the writer of JSON, against Jansson's. */
#include "base/json_text.h"
#include "support/check.h"

#include <errno.h>
#include <stdlib.h>

static const char *const samples[] = {
    "{\"b\": [1, -0, 2.5, -1e-7, 1E+22, 0.1, 3e0], \"a\": {\"a\": {}, \"\": []}, \"c\": null}",
    "[\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u001f\x7F\", \"\\u00e9\\uD83D\\uDE00\", true, false]\r\n",
    "{\"\xC3\xA9\xE2\x82\xAC\": \"\xF0\x9F\x98\x80\xED\x9F\xBF\xF4\x8F\xBF\xBF\", \"x\\u0010\": 0}",
    "[9223372036854775807, -9223372036854775808, 1.7e308, 4e-324, 1e-400, \"a\\u0000b\"]",
    "{\"a\": 1, \"a\": {\"a long key, which is longer than the first buffer\": [[\"b\"], {}]}}",
};

static void expect_same_text(const json_t *value, size_t flags) {
    struct text text = {0};
    json_text_append(&text, value, flags);
    char *wanted = json_dumps(value, flags);
    assert_string_equal(text.bytes, wanted);
    free(wanted);
    text_free(&text);
}

/* Whether the text was read. The copy has no terminator, so ASan sees a read past its end. */
static bool compare_readers(const char *text, size_t length, size_t flags) {
    char *exact = malloc(length + !length);
    memcpy(exact, text, length);
    json_error_t error;
    json_t *value = json_text_parse(exact, length, flags, &error);
    assert_int_equal(errno, 0);
    /* Jansson passes over a NUL byte that follows a number or a word. */
    json_t *wanted = memchr(text, 0, length) ? NULL : json_loadb(text, length, flags, NULL);
    if (value ? !json_equal(value, wanted) : wanted != NULL) {
        fail_msg("the readers differ on %.*s", (int)length, text);
    }
    if (value) {
        expect_same_text(value, JSON_COMPACT | JSON_ENSURE_ASCII);
    } else {
        assert_in_range(error.position, 0, length);
    }
    json_decref(value);
    json_decref(wanted);
    free(exact);
    return value != NULL;
}

static void every_cut_and_change_of_a_byte_reads_as_in_jansson(void **state) {
    (void)state;
    static const char bytes[] = "\"\\,:[]{} \n-+.019eEuDda\x80\xA0\xC0\xED\xF5";
    int read = 0;
    int refused = 0;
    for (int i = 0; i < COUNT_OF(samples); i++) {
        char text[128];
        size_t length = strlen(samples[i]);
        assert_true(length < sizeof text);
        for (size_t at = 0; at < length; at++) {
            memcpy(text, samples[i], length);
            compare_readers(text, at, 0);
            for (size_t k = 0; k < sizeof bytes; k++) {
                text[at] = bytes[k];
                compare_readers(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL);
                ++*(compare_readers(text, length, JSON_ALLOW_NUL) ? &read : &refused);
            }
        }
    }
    assert_true(read > 1000 && refused > 1000);
}

static void every_layout_is_janssons(void **state) {
    (void)state;
    const size_t layouts[] = {0, JSON_COMPACT | JSON_SORT_KEYS, JSON_REAL_PRECISION(9),
                              JSON_INDENT(2) | JSON_REAL_PRECISION(15)};
    for (int i = 0; i < COUNT_OF(samples); i++) {
        json_t *value = json_loads(samples[i], JSON_ALLOW_NUL, NULL);
        assert_non_null(value);
        for (int k = 0; k < COUNT_OF(layouts); k++) {
            expect_same_text(value, layouts[k]);
        }
        json_decref(value);
    }
}

static void a_fault_has_its_place_and_its_code(void **state) {
    (void)state;
    static const struct {
        const char *text;
        enum json_error_code code;
        int line, column;
        const char *message;
    } cases[] = {
        {"[1,\n\"\xC3\xA9\", NaN]", json_error_invalid_syntax, 2, 6,
         "a value is expected at 'NaN]'"},
        {"{\"a\": [1", json_error_premature_end_of_input, 1, 9, "the text ends too soon"},
        {"[\"\xFF\"]", json_error_invalid_utf8, 1, 3, "a string is not UTF-8"},
        {"[1e999]", json_error_numeric_overflow, 1, 2, "a number is too big at '1e999]'"},
        {"[] x", json_error_end_of_input_expected, 1, 4, "more text follows the value at 'x'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_error_t error;
        assert_null(json_text_parse(cases[i].text, strlen(cases[i].text), 0, &error));
        assert_int_equal(json_error_code(&error), cases[i].code);
        assert_int_equal(error.line, cases[i].line);
        assert_int_equal(error.column, cases[i].column);
        assert_string_equal(error.text, cases[i].message);
    }
}

static void endless_nesting_is_refused(void **state) {
    (void)state;
    static char text[1 << 20];
    memset(text, '[', sizeof text);
    json_error_t error;
    assert_null(json_text_parse(text, sizeof text, 0, &error));
    assert_int_equal(json_error_code(&error), json_error_stack_overflow);
}

static void only_a_huge_integer_becomes_a_real_and_only_when_asked(void **state) {
    (void)state;
    const char text[] = "[9223372036854775807, 9223372036854775808, -100000000000000000000]";
    assert_null(json_text_parse(text, strlen(text), 0, NULL));
    json_t *array = json_text_parse(text, strlen(text), JSON_TEXT_HUGE_AS_REAL, NULL);
    assert_true(json_integer_value(json_array_get(array, 0)) == INT64_MAX);
    assert_true(json_real_value(json_array_get(array, 1)) == 0x1p63);
    assert_true(json_real_value(json_array_get(array, 2)) == -1e20);
    json_decref(array);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_huge_integer_becomes_a_real_and_only_when_asked),
        cmocka_unit_test(every_cut_and_change_of_a_byte_reads_as_in_jansson),
        cmocka_unit_test(every_layout_is_janssons),
        cmocka_unit_test(a_fault_has_its_place_and_its_code),
        cmocka_unit_test(endless_nesting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
