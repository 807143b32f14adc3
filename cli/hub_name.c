#include "hub_name.h"

#include <stdio.h>
#include <string.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    LONGEST_PART = 96
};

static bool is_part(const char *part, size_t length) {
    return length >= 1 && length <= LONGEST_PART && strspn(part, WORD_CHARACTERS ".-") == length &&
           strchr(WORD_CHARACTERS, part[0]) && strchr(WORD_CHARACTERS, part[length - 1]);
}

/* The hub's own rules. */
static bool is_repository(const char *text) {
    const char *slash = strchr(text, '/');
    const char *model = slash ? slash + 1 : text;
    const char *ending = strrchr(model, '.');
    return (!slash || is_part(text, (size_t)(slash - text))) && is_part(model, strlen(model)) &&
           !strstr(text, "--") && !strstr(text, "..") && !(ending && strcmp(ending, ".git") == 0);
}

static bool is_relative_path(const char *text) {
    size_t length = strspn(text, WORD_CHARACTERS ".+-");
    return length > 0 && text[0] != '.' &&
           (!text[length] || (text[length] == '/' && is_relative_path(text + length + 1)));
}

static bool looks_like_path(const char *text) {
    const char *slash = strchr(text, '/');
    return text[0] && (strchr("/.~", text[0]) || (slash && (!slash[1] || strchr(slash + 1, '/'))));
}

void hub_name_parse(hst_ctx *c, const char *text, struct hub_name *name) {
    const char *mark = strchr(text, '@');
    const char *revision = mark ? mark + 1 : "main";
    int length = (int)strcspn(text, "@");
    snprintf(name->repository, sizeof name->repository, "%.*s", length, text);
    snprintf(name->revision, sizeof name->revision, "%s", revision);

    if (strstr(text, "://")) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "a model is a folder or a name such as distilbert/distilgpt2, not a URL");
    } else if (looks_like_path(name->repository)) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "there is no folder %s", text);
    } else if (!is_repository(name->repository)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "'%s' is neither a folder nor a model's name, such as distilbert/distilgpt2",
                     text);
    } else if (strlen(revision) > NAME_MAX || !is_relative_path(revision)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "'%s' is not the name of a branch, tag or commit",
                     revision);
    }
}

bool hub_is_file_name(const char *text) {
    return strlen(text) <= NAME_MAX && !strchr(text, '/') && is_relative_path(text);
}

bool hub_is_hex(const char *text, size_t digits) {
    return strspn(text, "0123456789abcdef") == digits && !text[digits];
}
