/* A model's folder, and a checkpoint. */
#include "fuzz/harness.h"

#include "checkpoint/format.h"
#include "core/dtype.h"
#include "io/safetensors.h"
#include "models/classifier_config.h"
#include "models/generation.h"
#include "models/pretrained.h"
#include "models/weights.h"
#include "support/models.h"
#include "support/runs.h"

#include <stdlib.h>
#include <unistd.h>

/* The weights are fixed, and an input's shard index chooses among them. */

#define SHARDS(map) PART(WEIGHTS_INDEX_NAME) "{`weight_map`:{" map "}}"
#define SHAPE "`num_hidden_layers`:2,`hidden_size`:16,`intermediate_size`:24,`vocab_size`:268,"
#define LLAMA(settings)                                                                        \
    "{`model_type`:`llama`," SHAPE "`num_attention_heads`:4,`num_key_value_heads`:2," settings \
    "}" SHARDS("`a`:`llama`,`b`:`llama`")

static void take_file(const char *path, const char *name) {
    require(link(path, name) == 0);
}

static void prepare_model(hst_ctx *c) {
    write_small_gpt2("made");
    take_file("made/" WEIGHTS_NAME, "gpt2");
    write_small_llama("made");
    take_file("made/" WEIGHTS_NAME, "llama");
    write_small_adapter("made", ".");
    take_file("made/adapter_model.safetensors", "adapter_model.safetensors");
    hst_module *mlp = mlp_tiny_architecture.build(c, (struct model_shape){2, 2, 2, 1});
    hst_safetensors_write(c, "mlp", hst_module_parameters(c, mlp));

    add_quoted_seed(
        "{`model_type`:`gpt2`,`architectures`:[`GPT2Model`],`n_inner`:24,`eos_token_id`:[1]," SHAPE
        "`n_head`:2,`n_positions`:128,`activation_function`:`relu`,`attn_pdrop`:0}" SHARDS(
            "`a`:`gpt2`"));
    add_quoted_seed(LLAMA("`head_dim`:4,`layer_types`:[`full_attention`],`rope_scaling`:"
                          "{`rope_type`:`llama3`,`factor`:8.0,`low_freq_factor`:1}"));
    add_quoted_seed(LLAMA("`rope_parameters`:{`type`:`linear`,`factor`:2,`rope_theta`:1e4}") PART(
        "adapter_config.json") "{`r`:2,`lora_alpha`:4,`use_rslora`:true,"
                               "`base_model_name_or_path`:`.`,`target_modules`:[`q_proj`]}");
    add_quoted_seed(
        "{`architecture`:`mlp-tiny`,`num_classes`:2,`label_names`:[`a`,`b`],"
        "`model_args`:{`in_chans`:1},`pretrained_cfg`:{`input_size`:[1,2,2],"
        "`crop_pct`:1.0,`crop_mode`:`squash`,`mean`:[0.5],`std`:[2]}}" SHARDS("`a`:`mlp`"));
}

/* A language model that loads can predict. */
static void read_model(hst_ctx *c, struct input input) {
    put_file(CONFIG_NAME, part_named(input, ""));
    put_file(WEIGHTS_INDEX_NAME, part_named(input, WEIGHTS_INDEX_NAME));
    struct input adapter = part_named(input, "adapter_config.json");
    put_file("adapter_config.json", adapter);
    hst_pretrained_options options;
    hst_pretrained_options_init(&options, sizeof options);
    options.base = adapter.bytes ? "." : NULL; /* so that no input leads out of this folder */
    hst_module *model = hst_pretrained_load_with(c, ".", &options);
    if (model && pretrained_is_language_model(c, ".")) {
        hst_no_grad_begin(c);
        require(hst_forward(c, model, hst_zeros(c, SIZES(1, 1), HST_I64)));
        struct generation generation = {0};
        generation_read_end_tokens(c, &generation, ".");
        generation_free(&generation);
    }
}

const struct harness model_harness = {"model", prepare_model, read_model};

/* An input is a checkpoint's list of items, and the part "tensors", in which each name has a type,
 * sizes, and one value for all its elements. */

static void take_step(hst_ctx *c, struct run run) {
    hst_tensor *output = hst_forward(c, run.model, hst_ones(c, SIZES(1, 2), HST_F16));
    hst_optim_backward_step(c, run.optim, hst_sum(c, output));
}

static struct run new_run(hst_ctx *c) {
    struct run run = {.model = hst_nn_linear(c, 2, 1), .scaler = scaler_at(c, 128, 1)};
    round_parameters(c, run.model);
    hst_list *bias = hst_list_new(c);
    hst_list_append_tensor(c, bias, "bias", hst_module_parameter(c, run.model, "bias"));
    hst_list *weight = hst_list_new(c);
    hst_list_append_tensor(c, weight, "weight", hst_module_parameter(c, run.model, "weight"));
    hst_optim *const parts[] = {hst_optim_adamw(c, weight, 0.25), hst_optim_sgd(c, bias, 0.5)};
    hst_optim_set(c, parts[1], 0, "momentum", 0.9);
    hst_optim_cosine_schedule(c, parts[0], 10);
    hst_optim_step_schedule(c, parts[1], 2, 0.5);
    run.optim = hst_optim_scaled(c, hst_optim_join(c, parts, COUNT_OF(parts)), run.scaler);
    run.set = set_of(c, "model", run.model);
    hst_checkpoint_add(c, run.set, "optim", run.optim);
    hst_checkpoint_add(c, run.set, "scaler", run.scaler);
    hst_checkpoint_add(c, run.set, "random", hst_default_generator(c));
    hst_checkpoint_add(c, run.set, "average", VECTOR(c, HST_BF16, 0, 0));
    return run;
}

static void prepare_checkpoint(hst_ctx *c) {
    struct run run = new_run(c);
    take_step(c, run);
    hst_checkpoint_set_position(c, run.set, "data", 1, 2, 3);
    hst_checkpoint_set_value(c, run.set, "path", &(hst_value){HST_KIND_TEXT, .as.text = "\xff"});
    hst_checkpoint_set_value(c, run.set, "rates",
                             &(hst_value){HST_KIND_FLOATS, 1, .as.reals = (double[]){0.1}});
    hst_checkpoint_save(c, run.set, "file");
    hst_safetensors *file = hst_safetensors_open(c, "file");
    expect_ok(c);
    struct text tensors = {0};
    for (const struct stored_tensor *at = file->tensors; at < file->tensors + file->count; at++) {
        hst_tensor *tensor = hst_safetensors_tensor(c, file, at->name);
        text_append(&tensors, "%s`%s`:[`%s`,%s,%g]", tensors.length ? "," : "", at->name,
                    hst_dtype_name(at->type->dtype),
                    describe_ints((struct ints){at->sizes, at->rank}).text,
                    hst_item(c, hst_max(c, tensor)));
    }
    add_quoted_seed("%s" PART("tensors") "{%s}", safetensors_text(file, ITEMS_KEY), tensors.bytes);
    text_free(&tensors);
}

/* What is not a small tensor is left out. */
static hst_list *make_tensors(hst_ctx *c, struct input input) {
    json_t *descriptions = json_of(input);
    hst_list *tensors = hst_list_new(c);
    const char *name;
    json_t *fields;
    json_object_foreach(descriptions, name, fields) {
        const char *type = json_string_value(json_array_get(fields, 0));
        const json_t *shape = json_array_get(fields, 1);
        int64_t sizes[4];
        int64_t rank = min_i64((int64_t)json_array_size(shape), COUNT_OF(sizes));
        for (int64_t dim = 0; dim < rank; dim++) {
            sizes[dim] = json_integer_value(json_array_get(shape, (size_t)dim)) & 7;
        }
        hst_tensor *tensor = hst_zeros(c, sizes, rank, dtype_from_name(type ? type : ""));
        hst_fill_(c, tensor, hst_float(json_number_value(json_array_get(fields, 2))));
        hst_list_append_tensor(c, tensors, name, tensor);
        hst_error_clear(c);
    }
    json_decref(descriptions);
    return tensors;
}

static hst_checkpoint_file *open_checkpoint(hst_ctx *c, struct input input) {
    char *items = text_of(part_named(input, ""));
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.checksums = true;
    options.metadata = hst_list_new(c);
    hst_list_append(c, options.metadata, VERSION_KEY,
                    &(hst_value){HST_KIND_TEXT, .as.text = FORMAT_VERSION});
    hst_list_append(c, options.metadata, ITEMS_KEY, &(hst_value){HST_KIND_TEXT, .as.text = items});
    free(items);
    struct text file = {0};
    hst_safetensors_write_to(c, collect_bytes, &file, make_tensors(c, part_named(input, "tensors")),
                             &options);
    return hst_checkpoint_open_memory(c, file.bytes, (int64_t)file.length, file.bytes, free);
}

static void read_items(hst_ctx *c, hst_checkpoint_file *file) {
    hst_list *contents = hst_checkpoint_contents(c, file);
    for (int64_t i = 0; i < hst_list_count(c, contents); i++) {
        const char *name = hst_list_name(c, contents, i);
        hst_checkpoint_state(c, file, name);
        hst_error_clear(c);
        hst_checkpoint_get_value(c, file, name, &(hst_value){0});
        hst_error_clear(c);
        hst_checkpoint_get_position(c, file, name, &(uint64_t){0}, &(int64_t){0}, &(int64_t){0});
        hst_error_clear(c);
    }
}

/* A run trains on after any load, and one that fails has not changed the weights. */
static void read_checkpoint(hst_ctx *c, struct input input) {
    hst_checkpoint_file *file = open_checkpoint(c, input);
    if (!file) {
        return;
    }
    read_items(c, file);
    struct run run = new_run(c);
    hst_list *before = snapshot(c, run.model);
    hst_status status = hst_checkpoint_load(c, run.set, file);
    hst_error_clear(c);
    require(status == HST_OK || all_same_bits(c, before, snapshot(c, run.model)));
    take_step(c, run);
    hst_rand(c, SIZES(5), HST_F32);
    require(hst_ok(c));
    if (status != HST_OK) {
        hst_error_set(c, status, "the load failed");
    }
}

const struct harness checkpoint_harness = {"checkpoint", prepare_checkpoint, read_checkpoint};
