#include "io/utf8.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

size_t utf8_valid_length(const char *text, size_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t at = 0;
    while (at < length) {
        int32_t character;
        utf8proc_ssize_t size =
            bytes[at] < 0x80 ? 1
                             : utf8proc_iterate(bytes + at, (ptrdiff_t)(length - at), &character);
        if (size < 0) {
            break;
        }
        at += (size_t)size;
    }
    return at;
}

/* Whether more bytes could make a character of these. Where a first byte narrows the second's
 * range, it leaves one end of it. */
static bool could_start_character(const char *bytes, size_t length) {
    char low[] = "\x80\x80\x80\x80";
    char high[] = "\xBF\xBF\xBF\xBF";
    if (length >= UTF8_LONGEST) {
        return false;
    }
    memcpy(low, bytes, length);
    memcpy(high, bytes, length);
    return utf8_valid_length(low, UTF8_LONGEST) > length ||
           utf8_valid_length(high, UTF8_LONGEST) > length;
}

size_t utf8_mend(const char *bytes, size_t length, bool ends, struct text *text) {
    size_t at = 0;
    while (at < length) {
        size_t valid = strnlen(bytes + at, utf8_valid_length(bytes + at, length - at));
        text_append_bytes(text, bytes + at, valid);
        at += valid;
        if (at == length ||
            (!ends && bytes[at] && could_start_character(bytes + at, length - at))) {
            break;
        }
        size_t broken = 1;
        while (bytes[at] && at + broken < length && could_start_character(bytes + at, broken + 1)) {
            broken++;
        }
        text_append(text, "\uFFFD");
        at += broken;
    }
    return at;
}

int32_t utf8_next(const char *text, size_t *at) {
    int32_t character;
    *at += (size_t)utf8proc_iterate((const uint8_t *)text + *at, -1, &character);
    return character;
}

size_t utf8_skip(const char *text, size_t start, size_t end, bool (*test)(int32_t)) {
    size_t next = start;
    while (start < end && test(utf8_next(text, &next))) {
        start = next;
    }
    return start;
}

size_t utf8_skip_back(const char *text, size_t start, size_t end, bool (*test)(int32_t)) {
    while (end > start) {
        size_t previous = utf8_start(text, end - 1);
        if (!test(utf8_next(text, &(size_t){previous}))) {
            break;
        }
        end = previous;
    }
    return end;
}

bool is_white_space(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (character >= '\t' && character <= '\r') || character == 0x85 ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

struct excerpt excerpt(const char *text) {
    struct excerpt result;
    const size_t room = sizeof result.text - sizeof "...";
    snprintf(result.text, sizeof result.text, "%s", text ? text : "");
    struct text printable = {0};
    text_append_printable(&printable, result.text);
    bool is_cut = printable.length > room;
    size_t length = is_cut ? utf8_start(printable.bytes, room) : printable.length;
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, length ? printable.bytes : "",
             is_cut ? "..." : "");
    text_free(&printable);
    return result;
}
