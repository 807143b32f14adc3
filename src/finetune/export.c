#include "finetune/export.h"

#include "io/draft.h"
#include "io/folder.h"
#include "io/json_file.h"
#include "io/reader.h"
#include "io/safetensors.h"
#include "models/pretrained.h"
#include "nn/layer.h"

#include <halfstep/autograd.h>
#include <halfstep/optim.h>

#include <string.h>
#include <unistd.h>

static const char peft_prefix[] = "base_model.model.";

static const char *const *const model_files = NAMES(WEIGHTS_NAME, WEIGHTS_INDEX_NAME, CONFIG_NAME);
static const char *const *const adapter_files = NAMES(ADAPTER_WEIGHTS_NAME, ADAPTER_CONFIG_NAME);
static const char *const *const carried_files =
    NAMES("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json",
          "vocab.json", "merges.txt", "chat_template.jinja", "generation_config.json");

static const char *find_any(hst_ctx *c, const char *folder, const char *const *names) {
    char path[PATH_MAX];
    while (*names && !folder_has(c, folder, *names, path)) {
        names++;
    }
    return *names;
}

const char *export_find(hst_ctx *c, const char *folder) {
    const char *name = find_any(c, folder, model_files);
    name = name ? name : find_any(c, folder, adapter_files);
    return name ? name : find_any(c, folder, carried_files);
}

static void remove_all(hst_ctx *c, const char *folder, const char *const *names) {
    for (char path[PATH_MAX]; *names; names++) {
        if (folder_has(c, folder, *names, path)) {
            unlink(path);
        }
    }
}

void export_remove(hst_ctx *c, const char *folder) {
    char inner[PATH_MAX];
    if (folder_has(c, folder, ADAPTER_FOLDER_NAME, inner)) {
        remove_all(c, inner, adapter_files);
    }
    remove_all(c, folder, carried_files);
    remove_all(c, folder, model_files);
    remove_all(c, folder, adapter_files);
}

static void copy_file(hst_ctx *c, const char *from, const char *to) {
    struct reader *reader = reader_open(c, from);
    struct draft draft;
    if (reader && draft_open(c, &draft, to)) {
        char bytes[1 << 14];
        for (int64_t count; (count = reader_read(c, reader, bytes, sizeof bytes)) > 0;) {
            draft_write(c, &draft, bytes, count);
        }
        draft_commit(c, &draft);
    }
    reader_close(reader);
}

/* One that the source lacks is removed, or an earlier result's chat template would pass for this
 * model's. A link is replaced, not written through: it may lead into the hub's cache. */
static void carry_files(hst_ctx *c, const char *source, const char *folder) {
    remove_all(c, folder, carried_files);
    for (const char *const *name = carried_files; *name; name++) {
        char from[PATH_MAX];
        char to[PATH_MAX];
        folder_file(c, folder, *name, to);
        if (folder_has(c, source, *name, from)) {
            copy_file(c, from, to);
        }
    }
}

/* Lists f32 stand-ins for the tensors as they are stored, each under its first name. */
static hst_list *stored_shapes(hst_ctx *c, const hst_list *tensors, const char *prefix,
                               const char *const *transposed) {
    hst_list *shapes = hst_list_new(c);
    hst_list *seen = hst_list_new(c);
    for (int64_t i = 0; context_ok(c) && i < tensors->count; i++) {
        hst_tensor *tensor = list_tensor_at(tensors, i);
        if (!list_holds(seen, tensor)) {
            char name[PATH_MAX];
            snprintf(name, sizeof name, "%s%s", prefix, tensors->entries[i].name);
            hst_tensor *shape = layer_stand_in(c, array_sizes(&tensor->array), HST_F32);
            hst_list_append_tensor(c, shapes, name,
                                   matches_any(transposed, name) ? op_t(c, shape) : shape);
            hst_list_append_tensor(c, seen, NULL, tensor);
        }
    }
    return shapes;
}

static hst_tensor *adapter_tensor(hst_ctx *c, const char *key, const void *trainer) {
    return trainer_weight(c, trainer, key + strlen(peft_prefix));
}

static void write_adapter(hst_ctx *c, const struct export *export, const char *folder) {
    const struct language_source *source = export->source;
    hst_module *model = export->trainer->model;
    char path[PATH_MAX];
    folder_make(c, folder);
    folder_file(c, folder, ADAPTER_WEIGHTS_NAME, path);
    carry_files(c, source->base, folder);
    lora_write_config(c, folder, model, *export->lora, export->base_name,
                      source->config.family->rules.transposed);
    safetensors_write_made(c, path,
                           stored_shapes(c, lora_tensors(c, model, true), peft_prefix, NULL),
                           adapter_tensor, export->trainer);
}

/* The factor `which` of the adapter on the weight `name`, on the CPU; NULL if it has none. */
static hst_tensor *factor_of(hst_ctx *c, const struct trainer *trainer, const char *name,
                             char which) {
    const char *dot = strrchr(name, '.');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s.lora_%c%s", (int)(dot - name), name, which, dot);
    return list_find(trainer->trained, path) < 0
               ? NULL
               : op_to_device(c, trainer_weight(c, trainer, path), HST_CPU);
}

/* A merge starts from the file, since the weight in memory may have been rounded. */
static hst_tensor *model_tensor(hst_ctx *c, const char *name, const void *argument) {
    const struct export *export = argument;
    const struct language_source *source = export->source;
    bool is_transposed = matches_any(source->config.family->rules.transposed, name);
    if (!export->lora) {
        hst_tensor *weight = trainer_weight(c, export->trainer, name);
        return is_transposed ? op_t(c, weight) : weight;
    }
    /* Of a tied table and head, the file may have the head alone. */
    const char *key = weights_have(source->weights, name) ? name : "lm_head.weight";
    hst_tensor *weight = op_to(c, weights_read(c, source->weights, key), HST_F32);
    hst_tensor *a = factor_of(c, export->trainer, name, 'A');
    if (a) {
        hst_tensor *change =
            lora_change(c, *export->lora, a, factor_of(c, export->trainer, name, 'B'));
        op_add_(c, weight, is_transposed ? op_t(c, change) : change, hst_int(1));
    }
    return weight;
}

static void write_config(hst_ctx *c, const struct language_source *source, const char *path) {
    json_t *config = json_copy(source->file.root);
    json_t *architectures = put_json(c, path, config, "architectures", json_array());
    append_json(c, path, architectures, json_string(source->config.family->architectures[0]));
    put_json(c, path, config, "torch_dtype", json_string("float32"));
    put_json(c, path, config, "dtype", json_string("float32"));
    write_json_file(c, path, config);
    json_decref(config);
}

static void write_model(hst_ctx *c, const struct export *export, const char *folder) {
    const struct language_source *source = export->source;
    char path[PATH_MAX];
    carry_files(c, source->base, folder);
    folder_file(c, folder, CONFIG_NAME, path);
    write_config(c, source, path);
    folder_file(c, folder, WEIGHTS_NAME, path);
    hst_list *tensors = lora_tensors(c, export->trainer->model, false);
    safetensors_write_made(c, path,
                           stored_shapes(c, tensors, "", source->config.family->rules.transposed),
                           model_tensor, export);
}

void export_write(hst_ctx *c, const struct export *export, const char *folder) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    if (export->lora && !export->merges) {
        write_adapter(c, export, folder);
    } else {
        if (export->lora) {
            char inner[PATH_MAX];
            folder_file(c, folder, ADAPTER_FOLDER_NAME, inner);
            write_adapter(c, export, inner);
        }
        write_model(c, export, folder);
        remove_all(c, folder, adapter_files);
    }
    hst_scope_end(c, scope);
}
