#include "models/config.h"

#include "base/c_locale.h"
#include "base/json_text.h"
#include "base/text.h"
#include "core/array.h"
#include "io/folder.h"
#include "io/json_file.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static void list_keys(hst_ctx *c, struct config *config) {
    config->unread = json_object();
    if (context_ok(c) && (!config->root || json_object_update(config->unread, config->root) != 0)) {
        error_set_system(&c->error, ENOMEM, "read", config->path);
    }
}

void config_open(hst_ctx *c, struct config *config, const char *folder, const char *name) {
    folder_file(c, folder, name, config->path);
    config->root = context_ok(c) ? read_json_file(c, config->path) : NULL;
    list_keys(c, config);
}

/* A value as a message may show it: short, and in ASCII. */
static struct description show(const json_t *value) {
    struct description shown = {""};
    int room = sizeof shown.text - sizeof "...";
    struct text whole = {0};
    json_text_append(&whole, value, JSON_ENSURE_ASCII);
    snprintf(shown.text, sizeof shown.text, "%.*s%s", room, whole.bytes ? whole.bytes : "",
             whole.length > (size_t)room ? "..." : "");
    text_free(&whole);
    return shown;
}

static void reject(hst_ctx *c, const struct config *config, const char *key, const char *wanted) {
    context_fail(c, HST_ERR_CORRUPT, NULL, "%s: \"%s\" must be %s, but is %s", config->path, key,
                 wanted, show(json_object_get(config->root, key)).text);
}

void config_open_part(hst_ctx *c, struct config *part, struct config *whole, const char *key) {
    json_t *value = config_value(whole, key);
    if (value && !json_is_object(value)) {
        reject(c, whole, key, "an object");
    }
    memcpy(part->path, whole->path, PATH_MAX);
    part->root = json_is_object(value) ? json_incref(value) : json_object();
    list_keys(c, part);
}

void config_close(struct config *config) {
    json_decref(config->root);
    json_decref(config->unread);
    config->root = config->unread = NULL;
}

json_t *config_value(struct config *config, const char *key) {
    json_t *value = json_object_get(config->root, key);
    json_object_del(config->unread, key);
    return json_is_null(value) ? NULL : value;
}

int64_t config_integer(hst_ctx *c, struct config *config, const char *key, int64_t fallback,
                       int64_t least, int64_t most) {
    const json_t *value = config_value(config, key);
    double number = json_number_value(value);
    if (!value && fallback != CONFIG_REQUIRED) {
        return fallback;
    }
    if (!value) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has no \"%s\"", config->path, key);
    } else if (json_is_number(value) && number == floor(number) && number >= (double)least &&
               number <= (double)most) {
        return (int64_t)number;
    } else {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least, most);
        reject(c, config, key, wanted);
    }
    return least;
}

double config_number(hst_ctx *c, struct config *config, const char *key, double fallback,
                     double least, double most) {
    const json_t *value = config_value(config, key);
    double number = json_number_value(value);
    if (!value || (json_is_number(value) && number >= least && number <= most)) {
        return value ? number : fallback;
    }
    char wanted[80];
    c_snprintf(wanted, sizeof wanted, "a number from %g to %g", least, most);
    reject(c, config, key, wanted);
    return least;
}

bool config_flag(hst_ctx *c, struct config *config, const char *key, bool fallback) {
    const json_t *value = config_value(config, key);
    if (value && !json_is_boolean(value)) {
        reject(c, config, key, "true or false");
    }
    return value ? json_is_true(value) : fallback;
}

const char *config_text(hst_ctx *c, struct config *config, const char *key, const char *fallback) {
    const json_t *value = config_value(config, key);
    const char *text = json_string_value(value);
    if (value && (!text || strlen(text) != json_string_length(value))) {
        reject(c, config, key, "text");
    }
    return text ? text : fallback;
}

void config_refuse(hst_ctx *c, const struct config *config, const char *key, const char *offer) {
    context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s: \"%s\": %s is not supported%s%s", config->path,
                 key, show(json_object_get(config->root, key)).text, offer ? "; Halfstep has " : "",
                 offer ? offer : "");
}

static bool is_set(const json_t *value) {
    return json_is_true(value) || json_number_value(value) != 0 || json_string_length(value) > 0 ||
           json_array_size(value) > 0 || json_object_size(value) > 0;
}

void config_refuse_if_set(hst_ctx *c, struct config *config, const char *const *keys) {
    for (; *keys; keys++) {
        if (is_set(config_value(config, *keys))) {
            config_refuse(c, config, *keys, NULL);
        }
    }
}

bool matches_any(const char *const *patterns, const char *name) {
    for (; patterns && *patterns; patterns++) {
        if (c_matches(*patterns, name)) {
            return true;
        }
    }
    return false;
}

void config_pass_over(struct config *config, const char *const *patterns) {
    const char *key;
    json_t *value;
    json_object_foreach(config->root, key, value) {
        if (matches_any(patterns, key)) {
            json_object_del(config->unread, key);
        }
    }
}

void config_warn_of_unread(hst_ctx *c, const struct config *config) {
    struct text keys = {0};
    const char *key;
    json_t *value;
    json_object_foreach(config->unread, key, value) {
        if (is_set(value)) {
            text_append(&keys, "%s\"", keys.length ? ", " : "");
            text_append_printable(&keys, key);
            text_append(&keys, "\"");
        }
    }
    if (context_ok(c) && keys.bytes) {
        context_warn(c, NULL, "%s has settings that this architecture does not define: %s",
                     config->path, keys.bytes);
    }
    text_free(&keys);
}
