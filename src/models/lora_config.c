/* peft's adapter_config.json. */
#include "io/folder.h"
#include "io/json_file.h"
#include "models/config.h"
#include "models/lora.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

bool lora_is_in(hst_ctx *c, const char *folder) {
    char path[PATH_MAX];
    return folder_has(c, folder, ADAPTER_CONFIG_NAME, path);
}

static void expect_text(hst_ctx *c, struct config *file, const char *key, const char *wanted) {
    if (strcmp(config_text(c, file, key, wanted), wanted) != 0) {
        config_refuse(c, file, key, wanted);
    }
}

struct lora lora_read_config(hst_ctx *c, const char *folder) {
    struct config file;
    config_open(c, &file, folder, ADAPTER_CONFIG_NAME);
    expect_text(c, &file, "peft_type", "LORA");
    expect_text(c, &file, "task_type", "CAUSAL_LM");
    expect_text(c, &file, "bias", "none");
    struct lora lora;
    lora.rank = config_integer(c, &file, "r", 8, 1, MOST_LORA_RANK);
    lora.alpha = config_number(c, &file, "lora_alpha", 8, 0, 1e9);
    lora.dropout = config_number(c, &file, "lora_dropout", 0, 0, 1);
    lora.is_rank_stabilized = config_flag(c, &file, "use_rslora", false);

    /* The other ways to start change the model's own weights too. */
    const char *start = json_string_value(config_value(&file, "init_lora_weights"));
    if (start && !matches_any(NAMES("gaussian", "eva", "orthogonal"), start)) {
        config_refuse(c, &file, "init_lora_weights", NULL);
    }
    /* The stored tensors say which layers are adapted. */
    config_pass_over(&file, NAMES("target_modules", "exclude_modules", "layers_to_transform",
                                  "layers_pattern", "fan_in_fan_out", "base_model_name_or_path",
                                  "revision", "inference_mode", "auto_mapping", "megatron_core",
                                  "eva_config", "qalora_group_size", "peft_version"));

    /* peft gains variants often, and each is a key that is unset in a plain adapter. */
    const char *key;
    json_t *value;
    json_object_foreach(file.root, key, value) {
        if (json_object_get(file.unread, key)) {
            config_refuse_if_set(c, &file, NAMES(key));
        }
    }
    config_close(&file);
    return lora;
}

void lora_read_base(hst_ctx *c, const char *folder, char name[PATH_MAX]) {
    struct config file;
    config_open(c, &file, folder, ADAPTER_CONFIG_NAME);
    const char *base = config_text(c, &file, "base_model_name_or_path", "");
    const char *revision = config_text(c, &file, "revision", "");
    bool has_revision = revision[0] && access(base, F_OK) != 0;
    snprintf(name, PATH_MAX, "%s%s%s", base, has_revision ? "@" : "", has_revision ? revision : "");
    if (!base[0]) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "%s names no model; give one as --base",
                     file.path);
    }
    config_close(&file);
}

static json_t *number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

void lora_write_config(hst_ctx *c, const char *folder, hst_module *model, struct lora lora,
                       const char *base, bool is_transposed) {
    char path[PATH_MAX];
    folder_file(c, folder, ADAPTER_CONFIG_NAME, path);
    const char *at = base[0] == '/' ? NULL : strchr(base, '@');
    json_t *config = json_object();
    put_json(c, path, config, "peft_type", json_string("LORA"));
    put_json(c, path, config, "task_type", json_string("CAUSAL_LM"));
    put_json(c, path, config, "base_model_name_or_path",
             is_malformed_utf8(base) ? json_null()
                                     : json_stringn(base, at ? (size_t)(at - base) : strlen(base)));
    put_json(c, path, config, "revision", at ? json_string(at + 1) : json_null());
    put_json(c, path, config, "r", json_integer(lora.rank));
    put_json(c, path, config, "lora_alpha", number(lora.alpha));
    put_json(c, path, config, "lora_dropout", json_real(lora.dropout));
    put_json(c, path, config, "use_rslora", json_boolean(lora.is_rank_stabilized));
    put_json(c, path, config, "target_modules", lora_target_names(c, model));
    put_json(c, path, config, "fan_in_fan_out", json_boolean(is_transposed));
    put_json(c, path, config, "bias", json_string("none"));
    put_json(c, path, config, "inference_mode", json_true());
    write_json_file(c, path, config);
    json_decref(config);
}
