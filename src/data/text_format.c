#include "data/text_format.h"

#include "io/folder.h"
#include "io/json_file.h"
#include "io/text_file.h"
#include "io/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_TEMPLATE = 1 << 20
};

/* A file of settings. `object` is NULL if the folder lacks it. */
struct settings {
    char path[PATH_MAX];
    json_t *object;
};

static void read_settings(hst_ctx *c, const char *folder, const char *name,
                          struct settings *settings) {
    bool exists = context_ok(c) && folder_has(c, folder, name, settings->path);
    settings->object = exists ? read_json_file(c, settings->path) : NULL;
}

/* The token that is named by its text, or by an object with that as its "content"; else -1. */
static int64_t named_token(hst_ctx *c, const hst_tokenizer *tokenizer,
                           const struct settings *settings, const char *key) {
    json_t *value = get_json(settings->object, key);
    const char *name =
        json_string_value(json_is_object(value) ? get_json(value, "content") : value);
    if (!value || (name && !*name) || !context_ok(c)) {
        return -1;
    }
    int64_t id = name ? tokenizer_find(tokenizer, name) : -1;
    if (id < 0) {
        context_fail(c, HST_ERR_CORRUPT, settings->path,
                     "the %s \"%s\" is not a token of tokenizer.json", key, excerpt(name).text);
    }
    return id;
}

/* As in transformers, the older file wins unless the newer one lists the added tokens. */
static int64_t special_token(hst_ctx *c, const hst_tokenizer *tokenizer,
                             const struct settings *config, const struct settings *map,
                             const char *key) {
    bool is_new = get_json(config->object, "added_tokens_decoder") != NULL;
    int64_t id = named_token(c, tokenizer, is_new ? config : map, key);
    return id >= 0 ? id : named_token(c, tokenizer, is_new ? map : config, key);
}

/* A model that was given a smaller vocabulary often keeps its class's ids, which then mean none. */
static int64_t numbered_token(const hst_tokenizer *tokenizer, const json_t *config,
                              const char *key) {
    json_t *value = get_json(config, key);
    value = json_is_array(value) ? json_array_get(value, 0) : value;
    int64_t id = json_is_integer(value) ? json_integer_value(value) : -1;
    return id >= 0 && id < tokenizer_size(tokenizer) ? id : -1;
}

/* transformers would add such a token as it loads, so the two would give different ids. */
static void check_added_tokens(hst_ctx *c, const hst_tokenizer *tokenizer,
                               const struct settings *config) {
    const char *key;
    json_t *token;
    json_object_foreach(get_json(config->object, "added_tokens_decoder"), key, token) {
        const char *content = json_string_value(get_json(token, "content"));
        if (content && strtoll(key, NULL, 10) >= tokenizer_size(tokenizer)) {
            context_warn(c, config->path,
                         "the added token \"%s\" is not in tokenizer.json, so it is read as text",
                         excerpt(content).text);
            return;
        }
    }
}

/* Whether a text gains a space at its start. */
static bool prefixes_space(hst_ctx *c, const hst_tokenizer *tokenizer) {
    struct token_ids ids = {0};
    tokenizer_encode(c, tokenizer, "a", 1, false, &ids);
    size_t length;
    bool has_space = ids.count > 0 && *tokenizer_bytes(tokenizer, ids.at[0], &length) == ' ';
    free(ids.at);
    return has_space;
}

/* With these, transformers would overrule tokenizer.json. */
static void check_overrides(hst_ctx *c, const hst_tokenizer *tokenizer,
                            const struct settings *config) {
    if (json_is_true(get_json(config->object, "split_special_tokens"))) {
        context_fail(c, HST_ERR_UNSUPPORTED, config->path,
                     "unsupported tokenizer feature: split_special_tokens");
    } else if (json_is_true(get_json(config->object, "add_prefix_space")) &&
               !prefixes_space(c, tokenizer)) {
        context_fail(c, HST_ERR_UNSUPPORTED, config->path,
                     "add_prefix_space is true here but not in tokenizer.json; make the two agree");
    }
}

/* A string, or the one called "default" in a list of named ones. */
static const char *template_in(const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *name = json_string_value(get_json(json_array_get(value, i), "name"));
        if (name && strcmp(name, "default") == 0) {
            return json_string_value(get_json(json_array_get(value, i), "template"));
        }
    }
    return json_string_value(value);
}

/* Whether the end of a turn is one token, which nothing on either side affects. Chats can then be
 * encoded turn by turn. */
static bool ends_turns_cleanly(hst_ctx *c, const struct text_format *format) {
    const struct turn_style *style = format->chat.style;
    struct text text = {0};
    text_append(&text, "a%s", style->end);
    size_t cut = text.length;
    text_append(&text, "%s%s", style->after_end, style->before_role);
    if (text.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, "chat template", "out of memory");
        text_free(&text);
        return false;
    }
    struct token_ids parts = {0};
    struct token_ids whole = {0};
    tokenizer_encode(c, format->tokenizer, text.bytes, cut, false, &parts);
    bool is_clean = parts.count > 0 && parts.at[parts.count - 1] == format->turn_end_token;
    tokenizer_encode(c, format->tokenizer, text.bytes + cut, text.length - cut, false, &parts);
    tokenizer_encode(c, format->tokenizer, text.bytes, text.length, false, &whole);
    is_clean = is_clean && parts.count == whole.count &&
               memcmp(parts.at, whole.at, (size_t)parts.count * sizeof *parts.at) == 0;
    free(parts.at);
    free(whole.at);
    text_free(&text);
    return is_clean;
}

static void recognize(hst_ctx *c, const char *path, const char *source, struct text_format *format,
                      struct text *fault) {
    chat_template_recognize(c, source, &format->chat);
    const struct turn_style *style = format->chat.style;
    if (!style) {
        const char *family = chat_template_guess(source);
        text_append(fault,
                    "%s: the chat template%s%s%s is not supported; the known ones are ChatML "
                    "(also of SmolLM2, Qwen2 and Qwen2.5) and those of Llama 3, 3.1 and 3.2",
                    path, family ? ", which looks like " : "", family ? family : "",
                    family ? "," : "");
        return;
    }
    format->turn_end_token = tokenizer_find(format->tokenizer, style->end);
    if (!ends_turns_cleanly(c, format)) {
        text_append(fault,
                    "%s: the chat template ends turns with %s, which tokenizer.json must have as "
                    "an added token with no rstrip or single_word",
                    path, style->end);
    } else if (format->chat.has_begin_token && format->begin_token < 0) {
        text_append(fault, "%s: the chat template uses bos_token, but the tokenizer has none",
                    path);
    }
}

static void load_template(hst_ctx *c, const char *folder, const struct settings *config,
                          struct text_format *format) {
    char path[PATH_MAX];
    struct text fault = {0};
    json_t *value = get_json(config->object, "chat_template");
    if (folder_has(c, folder, "chat_template.jinja", path)) {
        char *source = read_text_file(c, path, LONGEST_TEMPLATE);
        if (source) {
            recognize(c, path, source, format, &fault);
        }
        free(source);
    } else if (template_in(value)) {
        recognize(c, config->path, template_in(value), format, &fault);
    } else if (value) {
        text_append(&fault, "%s: no chat template is named \"default\"", config->path);
    } else {
        text_append(&fault,
                    "%s has no chat template, in tokenizer_config.json or chat_template.jinja; "
                    "chats need a model that was tuned for them",
                    folder);
    }
    format->chat_fault = fault.bytes;
    if (fault.failed) {
        error_set_system(&c->error, ENOMEM, "read", folder);
    }
}

void text_format_load(hst_ctx *c, const char *folder, struct text_format *format) {
    *format = (struct text_format){.end_token = -1, .begin_token = -1, .turn_end_token = -1};
    hst_tokenizer *tokenizer = format->tokenizer = hst_tokenizer_load(c, folder);
    struct settings config;
    struct settings map;
    read_settings(c, folder, "tokenizer_config.json", &config);
    read_settings(c, folder, "special_tokens_map.json", &map);
    format->end_token = special_token(c, tokenizer, &config, &map, "eos_token");
    format->begin_token = special_token(c, tokenizer, &config, &map, "bos_token");
    if (context_ok(c)) {
        check_added_tokens(c, tokenizer, &config);
        check_overrides(c, tokenizer, &config);
        load_template(c, folder, &config, format); /* which never sees config.json's tokens */
    }
    json_decref(config.object);
    json_decref(map.object);

    if (format->end_token < 0 || format->begin_token < 0) {
        read_settings(c, folder, "config.json", &config);
        if (format->end_token < 0) {
            format->end_token = numbered_token(tokenizer, config.object, "eos_token_id");
        }
        if (format->begin_token < 0) {
            format->begin_token = numbered_token(tokenizer, config.object, "bos_token_id");
        }
        json_decref(config.object);
    }
}

void text_format_free(struct text_format *format) {
    chat_template_free(&format->chat);
    free(format->chat_fault);
    format->chat_fault = NULL;
}
