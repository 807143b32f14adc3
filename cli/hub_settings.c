#include "hub_settings.h"

#include "io/folder.h"

#include <ctype.h>
#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double default_timeout = 30;

/* An empty variable counts as unset. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static const char *first_set(const char *name, const char *older_name) {
    return variable(name) ? name : older_name;
}

static bool is_true(const char *name) {
    const char *value = variable(name);
    return value && (strcmp(value, "1") == 0 || strcasecmp(value, "on") == 0 ||
                     strcasecmp(value, "yes") == 0 || strcasecmp(value, "true") == 0);
}

static const char *home_folder(void) {
    const struct passwd *user = variable("HOME") ? NULL : getpwuid(getuid());
    return user ? user->pw_dir : variable("HOME");
}

/* A file of settings, unlike a shell, leaves the tilde in a value. */
static void expand(hst_ctx *c, const char *value, char path[PATH_MAX]) {
    if (value[0] != '~' || (value[1] && value[1] != '/')) {
        folder_file(c, "", value, path);
    } else if (home_folder()) {
        folder_file(c, home_folder(), value[1] ? value + 2 : "", path);
    } else {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "there is no home folder, so set HF_HOME");
    }
}

/* The value of the variable `name`, or else `entry` of Hugging Face's folder. */
static void locate(hst_ctx *c, const char *name, const char *entry, char path[PATH_MAX]) {
    char home[PATH_MAX] = "";
    if (variable(name)) {
        expand(c, variable(name), path);
        return;
    }
    if (variable("HF_HOME")) {
        expand(c, variable("HF_HOME"), home);
    } else {
        char caches[PATH_MAX] = "";
        expand(c, variable("XDG_CACHE_HOME") ? variable("XDG_CACHE_HOME") : "~/.cache", caches);
        folder_file(c, caches, "huggingface", home);
    }
    folder_file(c, home, entry, path);
}

void hub_settings_cache(hst_ctx *c, char folder[PATH_MAX]) {
    locate(c, first_set("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"), "hub", folder);
}

const char *hub_settings_offline(void) {
    const char *name = first_set("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE");
    return is_true(name) ? name : NULL;
}

const char *hub_settings_endpoint(void) {
    return variable("HF_ENDPOINT") ? variable("HF_ENDPOINT") : "https://huggingface.co";
}

static void take_token(hst_ctx *c, const char *source, const char *text,
                       char token[HUB_TOKEN_SIZE]) {
    static const char space[] = " \t\r\n";
    text += strspn(text, space);
    int length = 0;
    while (length < HUB_TOKEN_SIZE - 1 && isgraph((unsigned char)text[length])) {
        length++;
    }
    if (text[length + strspn(text + length, space)]) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s must hold just a token: one word of at most %d ASCII characters", source,
                     HUB_TOKEN_SIZE - 1);
    } else {
        snprintf(token, HUB_TOKEN_SIZE, "%.*s", length, text);
    }
}

static void read_token(hst_ctx *c, char token[HUB_TOKEN_SIZE]) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char path[PATH_MAX] = "";
    locate(c, "HF_TOKEN_PATH", "token", path);
    FILE *file = context_ok(c) ? fopen(path, "re") : NULL;
    if (file) {
        char text[2 * HUB_TOKEN_SIZE];
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        take_token(c, path, text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0), token);
    } else if (context_ok(c) && errno != ENOENT && errno != ENOTDIR) {
        context_warn(c, NULL, "cannot read the token in %s: %s", path, strerror(errno));
    }
}

void hub_settings_token(hst_ctx *c, char token[HUB_TOKEN_SIZE]) {
    token[0] = '\0';
    const char *name = first_set("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN");
    if (is_true("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
        return;
    }
    if (variable(name)) {
        take_token(c, name, variable(name), token);
    } else {
        read_token(c, token);
    }
}

double hub_settings_timeout(void) {
    const char *value = variable("HF_HUB_DOWNLOAD_TIMEOUT");
    double seconds = value ? strtod(value, NULL) : 0;
    return seconds > 0 ? seconds : default_timeout;
}
