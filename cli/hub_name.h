/* The names of models, revisions and files on the hub. One that passes here is safe, as it stands,
 * in a path, a URL and a message. */
#ifndef CLI_HUB_NAME_H
#define CLI_HUB_NAME_H

#include "core/context.h"

#include <limits.h>

struct hub_name {
    char repository[NAME_MAX + 1]; /* "owner/model" or "model" */
    char revision[NAME_MAX + 1];   /* a branch, a tag or a commit; it may have slashes */
};

/* `text` is known not to be a local folder, and the messages say so. */
void hub_name_parse(hst_ctx *c, const char *text, struct hub_name *name);

/* Whether `text` names an entry of a folder, and nothing above or below it. */
bool hub_is_file_name(const char *text);

/* Whether `text` is exactly `digits` lower-case hexadecimal digits. */
bool hub_is_hex(const char *text, size_t digits);

static inline bool hub_is_commit(const char *text) {
    return hub_is_hex(text, 40);
}

#endif
