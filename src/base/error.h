/* A status with its message. Recording one never allocates, so it works when memory has run out. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/compiler.h"

#include <halfstep/types.h>

#include <stdarg.h>

struct error {
    hst_status status;
    bool names_module; /* the message already says in which module the error arose */
    char message[1024];
};

/* Records "origin: text", or the text alone if `origin` is NULL, unless an error is there already.
 * Returns the status that `error` then holds. */
hst_status error_set(struct error *error, hst_status status, const char *origin, const char *format,
                     ...) PRINTF_LIKE(4, 5);
hst_status error_vset(struct error *error, hst_status status, const char *origin,
                      const char *format, va_list arguments) PRINTF_LIKE(4, 0);

/* Records a failed system call as "cannot <action> <path>: <reason>", under the status that fits
 * the errno value `code`. */
hst_status error_set_system(struct error *error, int code, const char *action, const char *path);

static inline void error_clear(struct error *error) {
    error->status = HST_OK;
    error->message[0] = '\0';
}

#endif
