#include "tokenizer/source.h"

#include "base/c_locale.h"

#include <stdio.h>

void source_refuse(const struct source *source, const char *format, ...) {
    char feature[400];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(feature, sizeof feature, format, arguments);
    va_end(arguments);
    context_fail(source->c, HST_ERR_UNSUPPORTED, source->path, "unsupported tokenizer feature: %s",
                 feature);
}

void source_damaged(const struct source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(&source->c->error, HST_ERR_CORRUPT, source->path, format, arguments);
    va_end(arguments);
}

bool source_flag(const struct source *source, const json_t *object, const char *key, bool preset) {
    json_t *value = get_json(object, key);
    if (value && !json_is_boolean(value)) {
        source_damaged(source, "\"%s\" must be true or false", key);
    }
    return value ? json_is_true(value) : preset;
}

json_t *source_list(const struct source *source, const json_t *object, const char *key) {
    json_t *value = get_json(object, key);
    if (value && !json_is_array(value)) {
        source_damaged(source, "\"%s\" must be a list", key);
        return NULL;
    }
    return value;
}
