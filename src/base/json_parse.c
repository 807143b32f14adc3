/* Reads JSON as RFC 8259 gives it. */
#include "base/c_locale.h"
#include "base/json_text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    END = -1,
    DEEPEST = 512, /* both reading a value and freeing it recurse, perhaps on a small stack */
};

struct parser {
    const char *at;
    const char *end;
    size_t flags;
    int depth;
    /* The key of each open object, with its terminator, and then the string or number in hand. */
    struct text stack;
    const char *fault; /* at `at`; a failure without one is for want of memory */
    enum json_error_code code;
};

static int peek(const struct parser *p) {
    return p->at < p->end ? (unsigned char)*p->at : END;
}

static bool accept_byte(struct parser *p, char wanted) {
    bool is_there = peek(p) == wanted;
    p->at += is_there;
    return is_there;
}

static void skip_space(struct parser *p) {
    while (peek(p) == ' ' || peek(p) == '\n' || peek(p) == '\t' || peek(p) == '\r') {
        p->at++;
    }
}

static bool accept_mark(struct parser *p, char wanted) {
    skip_space(p);
    return accept_byte(p, wanted);
}

static bool refuse_at(struct parser *p, const char *at, enum json_error_code code,
                      const char *fault) {
    p->at = at;
    p->code = at < p->end ? code : json_error_premature_end_of_input;
    p->fault = at < p->end ? fault : "the text ends too soon";
    return false;
}

static bool refuse(struct parser *p, const char *fault) {
    return refuse_at(p, p->at, json_error_invalid_syntax, fault);
}

/* Strings */

static bool read_code_unit(struct parser *p, int32_t *unit) {
    *unit = 0;
    for (int i = 0; i < 4; i++, p->at++) {
        int digit = c_tolower((char)peek(p));
        bool is_letter = digit >= 'a' && digit <= 'f';
        if (!is_letter && (digit < '0' || digit > '9')) {
            return refuse(p, "\\u needs four hexadecimal digits");
        }
        *unit = 16 * *unit + (is_letter ? digit - 'a' + 10 : digit - '0');
    }
    return true;
}

static bool push_unicode_escape(struct parser *p, bool allows_nul) {
    const char *start = p->at - strlen("\\u");
    int32_t character;
    if (!read_code_unit(p, &character)) {
        return false;
    }
    if (character >= 0xD800 && character < 0xE000) {
        int32_t low = 0;
        if (character < 0xDC00 && accept_byte(p, '\\') && accept_byte(p, 'u') &&
            !read_code_unit(p, &low)) {
            return false;
        }
        if (low < 0xDC00 || low >= 0xE000) {
            return refuse_at(p, start, json_error_invalid_syntax, "a surrogate lacks its pair");
        }
        character = 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
    }
    if (character == 0 && !allows_nul) {
        return refuse_at(p, p->at - 1, json_error_null_character, "a NUL is not allowed here");
    }
    utf8proc_uint8_t bytes[4];
    size_t count = (size_t)utf8proc_encode_char(character, bytes);
    text_append_bytes(&p->stack, (const char *)bytes, count);
    return true;
}

static bool push_escape(struct parser *p, bool allows_nul) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (accept_byte(p, 'u')) {
        return push_unicode_escape(p, allows_nul);
    }
    const char *letter = peek(p) > 0 ? strchr(letters, peek(p)) : NULL;
    if (!letter) {
        return refuse(p, "this escape is unknown");
    }
    p->at++;
    text_append_bytes(&p->stack, &meanings[letter - letters], 1);
    return true;
}

/* From after the opening quote. */
static bool push_string(struct parser *p, bool allows_nul) {
    for (;;) {
        const char *start = p->at;
        while (peek(p) >= ' ' && peek(p) != '"' && peek(p) != '\\') {
            utf8proc_int32_t character;
            utf8proc_ssize_t count =
                peek(p) < 0x80
                    ? 1
                    : utf8proc_iterate((const utf8proc_uint8_t *)p->at, p->end - p->at, &character);
            if (count < 0) {
                return refuse_at(p, p->at, json_error_invalid_utf8, "a string is not UTF-8");
            }
            p->at += count;
        }
        text_append_bytes(&p->stack, start, (size_t)(p->at - start));
        if (accept_byte(p, '"')) {
            return !p->stack.failed;
        }
        if (!accept_byte(p, '\\')) {
            return refuse(p, "a string holds a line break or another control character");
        }
        if (!push_escape(p, allows_nul)) {
            return false;
        }
    }
}

static json_t *read_string(struct parser *p) {
    size_t base = p->stack.length;
    json_t *string = push_string(p, p->flags & JSON_ALLOW_NUL)
                         ? json_stringn_nocheck(p->stack.bytes + base, p->stack.length - base)
                         : NULL;
    p->stack.length = base;
    return string;
}

/* Numbers and words */

static bool skip_digits(struct parser *p) {
    const char *start = p->at;
    while (peek(p) >= '0' && peek(p) <= '9') {
        p->at++;
    }
    return p->at > start || refuse(p, "a digit is expected");
}

static bool skip_number(struct parser *p, bool *is_whole) {
    accept_byte(p, '-');
    if (!accept_byte(p, '0') && !skip_digits(p)) {
        return false;
    }
    const char *whole_end = p->at;
    if (accept_byte(p, '.') && !skip_digits(p)) {
        return false;
    }
    if (accept_byte(p, 'e') || accept_byte(p, 'E')) {
        p->at += peek(p) == '+' || peek(p) == '-';
        if (!skip_digits(p)) {
            return false;
        }
    }
    *is_whole = p->at == whole_end;
    return true;
}

static json_t *read_number(struct parser *p) {
    const char *start = p->at;
    bool is_whole = false;
    if (!skip_number(p, &is_whole)) {
        return NULL;
    }
    size_t base = p->stack.length;
    text_append_bytes(&p->stack, start, (size_t)(p->at - start));
    p->stack.length = base;
    if (p->stack.failed) {
        return NULL;
    }
    bool is_integer = is_whole && !(p->flags & JSON_DECODE_INT_AS_REAL);
    if (is_integer) {
        errno = 0;
        json_int_t integer = strtoll(p->stack.bytes + base, NULL, 10);
        if (errno != ERANGE) {
            return json_integer(integer);
        }
    }
    if (!is_integer || p->flags & JSON_TEXT_HUGE_AS_REAL) {
        double real = c_strtod(p->stack.bytes + base, NULL);
        if (isfinite(real)) {
            return json_real(real);
        }
    }
    refuse_at(p, start, json_error_numeric_overflow, "a number is too big");
    return NULL;
}

static bool accept_word(struct parser *p, const char *word) {
    size_t length = strlen(word);
    bool is_there = (size_t)(p->end - p->at) >= length && memcmp(p->at, word, length) == 0;
    p->at += is_there ? length : 0;
    return is_there;
}

/* Arrays and objects */

static json_t *read_value(struct parser *p);

static bool read_item(struct parser *p, json_t *array) {
    return json_array_append_new(array, read_value(p)) == 0;
}

static bool read_member(struct parser *p, json_t *object) {
    size_t key = p->stack.length;
    if (!accept_mark(p, '"')) {
        return refuse(p, "a key in double quotes is expected");
    }
    const char *start = p->at - 1;
    if (!push_string(p, false)) {
        return false;
    }
    if (p->flags & JSON_REJECT_DUPLICATES && json_object_get(object, p->stack.bytes + key)) {
        return refuse_at(p, start, json_error_duplicate_key, "duplicate object key");
    }
    if (!accept_mark(p, ':')) {
        return refuse(p, "':' is expected");
    }
    p->stack.length++; /* keeps the terminator */
    json_t *value = read_value(p);
    p->stack.length = key;
    return value && json_object_set_new_nocheck(object, p->stack.bytes + key, value) == 0;
}

static json_t *read_container(struct parser *p) {
    if (p->depth == DEEPEST) {
        refuse_at(p, p->at, json_error_stack_overflow,
                  "arrays and objects are nested more than 512 deep");
        return NULL;
    }
    p->depth++;
    bool is_object = *p->at++ == '{';
    char closer = is_object ? '}' : ']';
    json_t *container = is_object ? json_object() : json_array();
    bool is_good = container != NULL;
    if (is_good && !accept_mark(p, closer)) {
        do {
            is_good = is_object ? read_member(p, container) : read_item(p, container);
        } while (is_good && accept_mark(p, ','));
        if (is_good && !accept_byte(p, closer)) {
            is_good = refuse(p, is_object ? "',' or '}' is expected" : "',' or ']' is expected");
        }
    }
    p->depth--;
    if (!is_good) {
        json_decref(container);
        return NULL;
    }
    return container;
}

static json_t *read_value(struct parser *p) {
    skip_space(p);
    if (peek(p) == '{' || peek(p) == '[') {
        return read_container(p);
    }
    if (accept_byte(p, '"')) {
        return read_string(p);
    }
    if (peek(p) == '-' || (peek(p) >= '0' && peek(p) <= '9')) {
        return read_number(p);
    }
    json_t *word = accept_word(p, "true")    ? json_true()
                   : accept_word(p, "false") ? json_false()
                   : accept_word(p, "null")  ? json_null()
                                             : NULL;
    if (!word) {
        refuse(p, "a value is expected");
    }
    return word;
}

/* Lines and columns count from 1, and a column is a character. */
static void describe_fault(const struct parser *p, const char *text, json_error_t *error) {
    *error = (json_error_t){.line = 1, .column = 1, .position = (int)(p->at - text)};
    for (const char *at = text; at < p->at; at++) {
        error->line += *at == '\n';
        error->column = *at == '\n' ? 1 : error->column + ((*at & 0xC0) != 0x80);
    }
    int shown = 0;
    while (shown < 20 && p->at + shown < p->end && p->at[shown] >= ' ' && p->at[shown] <= '~') {
        shown++;
    }
    bool quotes = p->fault && shown > 0;
    snprintf(error->text, sizeof error->text - 1, "%s%s%.*s%s",
             p->fault ? p->fault : "out of memory", quotes ? " at '" : "", quotes ? shown : 0,
             p->at, quotes ? "'" : "");
    /* This is where json_error_code() looks. */
    error->text[sizeof error->text - 1] = (char)(p->fault ? p->code : json_error_out_of_memory);
}

json_t *json_text_parse(const char *text, size_t length, size_t flags, json_error_t *error) {
    text = length > 0 ? text : "";
    struct parser p = {.at = text, .end = text + length, .flags = flags};
    json_t *root = NULL;
    skip_space(&p);
    if (peek(&p) == '{' || peek(&p) == '[') {
        root = read_container(&p);
    } else {
        refuse(&p, "'{' or '[' is expected");
    }
    if (root) {
        skip_space(&p);
    }
    if (root && peek(&p) != END) {
        refuse_at(&p, p.at, json_error_end_of_input_expected, "more text follows the value");
        json_decref(root);
        root = NULL;
    }
    if (!root && error) {
        describe_fault(&p, text, error);
    }
    text_free(&p.stack);
    errno = root || p.fault ? 0 : ENOMEM;
    return root;
}
