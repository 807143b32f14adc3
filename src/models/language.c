#include "models/language.h"

#include "models/transformer.h"

#include <halfstep/autograd.h>

#include <string.h>

static const struct language_family *const families[] = {&gpt2_family, &llama_family,
                                                         &qwen2_family};

/* They are for other heads, for generating, or for the record. */
static const char *const *const bystanders = NAMES(
    "_*", "*_token_id", "*_version", "dtype", "torch_dtype", "use_cache", "initializer_range",
    "id2label", "label2id", "task_specific_params", "transformers.js_config", "tokenizer_class",
    "gradient_checkpointing", "attn_implementation", "output_*", "return_dict*", "is_decoder");

static void check_architectures(hst_ctx *c, struct config *file,
                                const struct language_family *family) {
    size_t index;
    json_t *name;
    json_t *names = config_value(file, "architectures");
    json_array_foreach(names, index, name) {
        if (!json_is_string(name) || !matches_any(family->architectures, json_string_value(name))) {
            config_refuse(c, file, "architectures", family->architectures[0]);
        }
    }
}

void language_read_config(hst_ctx *c, struct config *file, struct language_config *config) {
    *config = (struct language_config){.dtype = HST_F32, .scales_by_width = true};
    const char *type = config_text(c, file, "model_type", NULL);
    for (int i = 0; type && i < COUNT_OF(families); i++) {
        config->family = strcmp(type, families[i]->model_type) == 0 ? families[i] : config->family;
    }
    if (!type) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has no \"model_type\"", file->path);
    } else if (!config->family) {
        config_refuse(c, file, "model_type", "gpt2, llama and qwen2, and timm's ResNets");
    } else {
        check_architectures(c, file, config->family);
        config_refuse_if_set(c, file,
                             NAMES("quantization_config", "auto_map", "is_encoder_decoder",
                                   "add_cross_attention", "pruned_heads"));
        if (!config_flag(c, file, "is_causal", true)) {
            config_refuse(c, file, "is_causal", NULL);
        }
        config->family->read(c, file, config);
        config_pass_over(file, bystanders);
    }
}

/* Only the places that have a target reach the head, and its logits are never whole in memory. */
static hst_tensor *mean_loss(hst_ctx *c, hst_module *head, hst_tensor *hidden, hst_list *inputs) {
    hst_tensor *rows = named_input(inputs, "rows");
    if (rows) {
        hidden = op_index_select(c, op_flatten(c, hidden, 0, -2), 0, rows);
    }
    hst_tensor *weight = module_own_tensor(head, "weight");
    hst_module_path_begin(c, "lm_head");
    product_widen(c, weight);
    return op_linear_cross_entropy(c, hidden, weight, named_input(inputs, "targets"), NULL, NULL,
                                   "mean", NO_SCALAR, 0);
}

static void model_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *user) {
    const struct language_family *family = user;
    hst_tensor *hidden =
        hst_list_tensor(c, hst_module_call(c, hst_module_child(c, self, family->trunk), inputs), 0);
    hst_module *head = hst_module_child(c, self, "lm_head");
    if (!context_ok(c)) {
        return;
    }
    if (named_input(inputs, "targets")) {
        hst_list_append_tensor(c, outputs, NULL, mean_loss(c, head, hidden, inputs));
        return;
    }
    hidden = named_input(inputs, "cache") ? op_select(c, hidden, -2, -1) : hidden;
    hst_list_append_tensor(c, outputs, NULL, hst_forward(c, head, hidden));
}

hst_module *language_skeleton(hst_ctx *c, const struct language_config *config) {
    if (!context_ok(c)) {
        return NULL;
    }
    const struct language_family *family = config->family;
    hst_scope scope = hst_scope_begin(c);
    hst_module *model = hst_module_new(c, family->model_type, model_forward, (void *)family, NULL);
    hst_module_add(c, model, family->trunk, family->build_trunk(c, config));
    hst_module_add(c, model, "lm_head",
                   skeleton_linear(c, config, config->width, config->vocabulary, false));
    if (config->is_tied) {
        hst_module_set_parameter(c, model, "lm_head.weight",
                                 hst_module_parameter(c, model, family->table));
    }
    return hst_scope_return(c, scope, model);
}

/* [layers, keys or values, batch, heads, capacity, width] */
hst_tensor *language_cache(hst_ctx *c, const struct language_config *config, hst_tensor *old,
                           int64_t capacity, hst_dtype dtype, hst_device device) {
    hst_scope scope = hst_no_grad_begin(c);
    hst_tensor *cache =
        op_empty(c, INTS(config->layers, 2, 1, config->key_heads, capacity, config->head_width),
                 dtype, device);
    if (old) {
        op_copy_(c, op_narrow(c, cache, -2, 0, hst_tensor_size(c, old, -2)), old);
    }
    return hst_scope_return(c, scope, cache);
}
