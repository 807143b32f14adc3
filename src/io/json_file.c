#include "io/json_file.h"

#include "base/json_text.h"
#include "io/draft.h"
#include "io/text_file.h"
#include "io/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_FILE = 1 << 28
};

json_t *read_json_file(hst_ctx *c, const char *path) {
    char *text = read_text_file(c, path, LONGEST_FILE);
    if (!text) {
        return NULL;
    }
    json_error_t error = {0};
    /* transformers writes 10^30 for "no limit". */
    const size_t flags = JSON_ALLOW_NUL | JSON_TEXT_HUGE_AS_REAL;
    json_t *object = json_text_parse(text, strlen(text), flags, &error);
    if (!object && errno == ENOMEM) {
        error_set_system(&c->error, ENOMEM, "read", path);
    } else if (!object) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s:%d:%d: %s", path, error.line, error.column,
                     excerpt(error.text).text);
    } else if (!json_is_object(object)) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s does not hold a JSON object", path);
    }
    free(text);
    if (!context_ok(c)) {
        json_decref(object);
        return NULL;
    }
    return object;
}

void write_json_file(hst_ctx *c, const char *path, const json_t *object) {
    struct text text = {0};
    /* Seventeen digits would turn 0.1 into 0.10000000000000001. */
    json_text_append(&text, object, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    text_append(&text, "\n");
    if (text.failed) {
        error_set_system(&c->error, ENOMEM, "write", path);
    }
    draft_save(c, path, text.bytes, text.length);
    text_free(&text);
}
