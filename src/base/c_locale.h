/* The functions of libc that answer by the locale, answering as in the "C" locale. The host's may
 * have a decimal comma, a dotless i or its own order of letters, none of which may reach a file, a
 * match or a message. tools/check_locale.py holds the library to these. */
#ifndef BASE_C_LOCALE_H
#define BASE_C_LOCALE_H

#include "base/compiler.h"

#include <locale.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Puts this thread, and no other, in the "C" locale, and returns what c_locale_leave() takes. No
 * code of the host's may run between the two. */
locale_t c_locale_enter(void);
void c_locale_leave(locale_t before);

/* Plain snprintf() will do for a format with no real number. */
int c_snprintf(char *room, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
int c_vsnprintf(char *room, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

double c_strtod(const char *text, char **end);
int c_tolower(char letter);
int c_strcasecmp(const char *a, const char *b);

/* Whether the fnmatch() pattern matches. "?" and "[...]" each stand for one byte. */
bool c_matches(const char *pattern, const char *text);

struct system_reason {
    char text[128];
};

/* What an errno value means, in English. */
struct system_reason c_strerror(int code);

#endif
