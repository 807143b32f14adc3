#include "base/c_locale.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* glibc and musl hand out a static object for "C", so this neither allocates nor fails. */
locale_t c_locale_enter(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void c_locale_leave(locale_t before) {
    uselocale(before);
}

int c_vsnprintf(char *room, size_t size, const char *format, va_list arguments) {
    locale_t before = c_locale_enter();
    int length = vsnprintf(room, size, format, arguments);
    c_locale_leave(before);
    return length;
}

int c_snprintf(char *room, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = c_vsnprintf(room, size, format, arguments);
    va_end(arguments);
    return length;
}

double c_strtod(const char *text, char **end) {
    locale_t before = c_locale_enter();
    double number = strtod(text, end);
    c_locale_leave(before);
    return number;
}

int c_tolower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int c_strcasecmp(const char *a, const char *b) {
    while (*a && c_tolower(*a) == c_tolower(*b)) {
        a++;
        b++;
    }
    return c_tolower(*a) - c_tolower(*b);
}

bool c_matches(const char *pattern, const char *text) {
    locale_t before = c_locale_enter();
    bool matches = fnmatch(pattern, text, 0) == 0;
    c_locale_leave(before);
    return matches;
}

struct system_reason c_strerror(int code) {
    struct system_reason reason;
    char room[sizeof reason.text];
    locale_t before = c_locale_enter();
    snprintf(reason.text, sizeof reason.text, "%s", strerror_r(code, room, sizeof room));
    c_locale_leave(before);
    return reason;
}
