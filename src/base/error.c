#include "base/error.h"

#include "base/c_locale.h"

#include <errno.h>
#include <stdio.h>

const char *hst_status_text(hst_status status) {
    switch (status) {
#define STATUS_CASE(name, code, text) \
    case name:                        \
        return text;
        HST_STATUS_LIST(STATUS_CASE)
#undef STATUS_CASE
    }
    return "unknown status";
}

hst_status error_vset(struct error *error, hst_status status, const char *origin,
                      const char *format, va_list arguments) {
    if (error->status != HST_OK) {
        return error->status;
    }
    int used = origin ? snprintf(error->message, sizeof error->message, "%.200s: ", origin) : 0;
    c_vsnprintf(error->message + used, sizeof error->message - (size_t)used, format, arguments);
    error->status = status;
    error->names_module = false;
    return status;
}

hst_status error_set(struct error *error, hst_status status, const char *origin, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    status = error_vset(error, status, origin, format, arguments);
    va_end(arguments);
    return status;
}

static hst_status status_of_errno(int code) {
    switch (code) {
    case ENOENT:
    case ENOTDIR:
        return HST_ERR_NOT_FOUND;
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return HST_ERR_NO_SPACE;
    case ENOMEM:
        return HST_ERR_NO_MEMORY;
    default:
        return HST_ERR_IO;
    }
}

hst_status error_set_system(struct error *error, int code, const char *action, const char *path) {
    return error_set(error, status_of_errno(code), NULL, "cannot %s %s: %s", action, path,
                     c_strerror(code).text);
}
