#include "libcurl.h"

#include <dlfcn.h>

static void *find_function(hst_ctx *c, void *library, const char *name) {
    void *function = dlsym(library, name);
    if (!function) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "downloads need libcurl 7.62 or later, and this one has no %s", name);
    }
    return function;
}

bool libcurl_load(hst_ctx *c, struct libcurl *curl) {
    /* Debian names its build on GnuTLS apart. */
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library) {
        library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
    }
    if (!library) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "downloads need libcurl.so.4, which cannot be loaded; install it (on Debian "
                     "and Ubuntu, the package libcurl4), or name a model's folder");
        return false;
    }
#define LIBCURL_LOAD(name) \
    curl->name = (__typeof__(curl->name))find_function(c, library, "curl_" #name);
    LIBCURL_FUNCTIONS(LIBCURL_LOAD)
#undef LIBCURL_LOAD
    return context_ok(c);
}
