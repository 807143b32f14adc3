/* A model's settings, as JSON. Each key is ticked off as it is read, so that none is ignored in
 * silence. A key that is null counts as absent. */
#ifndef MODELS_CONFIG_H
#define MODELS_CONFIG_H

#include "io/json.h"

#include <limits.h>

struct config {
    char path[PATH_MAX];
    json_t *root;
    json_t *unread;
};

/* As the fallback of config_integer(): there is none. */
#define CONFIG_REQUIRED INT64_MIN

/* Reads the file `name` of `folder`. Close it even if that fails. */
void config_open(hst_ctx *c, struct config *config, const char *folder, const char *name);

/* The same for the object under `key`, which is empty if there is none. */
void config_open_part(hst_ctx *c, struct config *part, struct config *whole, const char *key);

void config_close(struct config *config);

/* The value under `key`, borrowed, or NULL. */
json_t *config_value(struct config *config, const char *key);

/* A value of the wrong kind or out of range is HST_ERR_CORRUPT. After an error these give a value
 * that is in range, so arithmetic on it is safe. */
int64_t config_integer(hst_ctx *c, struct config *config, const char *key, int64_t fallback,
                       int64_t least, int64_t most);
double config_number(hst_ctx *c, struct config *config, const char *key, double fallback,
                     double least, double most);
bool config_flag(hst_ctx *c, struct config *config, const char *key, bool fallback);
const char *config_text(hst_ctx *c, struct config *config, const char *key, const char *fallback);

/* Fails with HST_ERR_UNSUPPORTED, naming `key` and its value. `offer` says what would do. */
void config_refuse(hst_ctx *c, const struct config *config, const char *key, const char *offer);

/* Refuses each of these keys that is anything but false, 0 or empty. The list ends with NULL. */
void config_refuse_if_set(hst_ctx *c, struct config *config, const char *const *keys);

/* Ticks off the keys that match these shell patterns, which have no bearing on the model. */
void config_pass_over(struct config *config, const char *const *patterns);

/* Warns of the keys that are left and are set. */
void config_warn_of_unread(hst_ctx *c, const struct config *config);

/* Whether `name` matches one of the shell patterns, which end with NULL or are NULL. */
bool matches_any(const char *const *patterns, const char *name);

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
