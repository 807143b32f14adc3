/* libcurl, loaded when a download needs it. It brings some thirty libraries along, which every
 * command would otherwise wait for as it starts. */
#ifndef CLI_LIBCURL_H
#define CLI_LIBCURL_H

#include "core/context.h"

#include <curl/curl.h>

/* clang-format off */
#define LIBCURL_FUNCTIONS(X) \
    X(easy_cleanup) X(easy_getinfo) X(easy_init) X(easy_perform) X(easy_setopt) X(easy_strerror) \
    X(free) X(slist_append) X(slist_free_all) X(url) X(url_cleanup) X(url_get) X(url_set)
/* clang-format on */

struct libcurl {
#define LIBCURL_MEMBER(name) __typeof__(curl_##name) *(name);
    LIBCURL_FUNCTIONS(LIBCURL_MEMBER)
#undef LIBCURL_MEMBER
};

/* The library stays loaded for good. */
bool libcurl_load(hst_ctx *c, struct libcurl *curl);

#endif
