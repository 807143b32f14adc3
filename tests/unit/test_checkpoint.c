#include "support/check.h"
#include "support/files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int set_up(void **state) {
    return scratch_enter(state) || context_setup(state);
}

static int tear_down(void **state) {
    return context_teardown(state) | scratch_leave(state);
}

#define FILE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static hst_checkpoint *set_of(hst_ctx *c, const char *name, void *handle) {
    hst_checkpoint *set = hst_checkpoint_new(c);
    hst_checkpoint_add(c, set, name, handle);
    return set;
}

static hst_status load(hst_ctx *c, hst_checkpoint *set, const char *path) {
    return hst_checkpoint_load(c, set, hst_checkpoint_open(c, path));
}

/* Equal state gives equal bytes, so this compares every bit of the set with the file. */
static bool holds(hst_ctx *c, hst_checkpoint *set, const char *path) {
    hst_checkpoint_save(c, set, "present");
    expect_ok(c);
    return same_files("present", path);
}

static void round_parameters(hst_ctx *c, hst_module *module) {
    hst_list *parameters = hst_module_parameters(c, module);
    for (int64_t i = 0; i < hst_list_count(c, parameters); i++) {
        hst_tensor *parameter = hst_list_tensor(c, parameters, i);
        hst_set_data(c, parameter, hst_to(c, hst_detach(c, parameter), HST_F16));
    }
}

static hst_scaler *make_scaler(hst_ctx *c, double scale, int64_t interval) {
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    options.init_scale = scale;
    options.growth_interval = interval;
    return hst_scaler_new_with(c, &options);
}

struct run {
    hst_module *model;
    hst_scaler *scaler;
    hst_optim *optim;
    hst_checkpoint *set;
};

/* Weights in f16 with masters, running statistics, dropout, a schedule, and a scale that moves. A
 * joined run has an optimizer for each linear layer. */
static struct run make_run(hst_ctx *c, uint64_t seed, bool is_joined) {
    hst_seed(c, seed);
    hst_module *first = hst_nn_linear(c, 4, 6);
    hst_module *last = hst_nn_linear(c, 6, 3);
    round_parameters(c, first);
    round_parameters(c, last);
    struct run run = {.model = hst_nn_sequential(c), .scaler = make_scaler(c, 64, 2)};
    hst_module_add(c, run.model, "first", first);
    hst_module_add(c, run.model, "norm", hst_nn_batch_norm(c, 6));
    hst_module_add(c, run.model, "drop", hst_nn_dropout(c, 0.25));
    hst_module_add(c, run.model, "last", last);

    hst_optim *optim =
        hst_optim_adamw(c, hst_module_parameters(c, is_joined ? first : run.model), 0.01);
    hst_optim_cosine_schedule(c, optim, 12);
    if (is_joined) {
        hst_optim *members[] = {optim, hst_optim_adagrad(c, hst_module_parameters(c, last), 0.1)};
        optim = hst_optim_join(c, members, 2);
    }
    run.optim = hst_optim_scaled(c, optim, run.scaler);
    run.set = set_of(c, "optim", run.optim);
    hst_checkpoint_add(c, run.set, "model", run.model);
    hst_checkpoint_add(c, run.set, "scaler", run.scaler);
    hst_checkpoint_add(c, run.set, "random", hst_default_generator(c));
    expect_ok(c);
    return run;
}

static void train(hst_ctx *c, struct run run, int steps) {
    for (int step = 0; step < steps; step++) {
        hst_scope scope = hst_scope_begin(c);
        hst_tensor *loss =
            loss_in_region(c, HST_F16, run.model, random_tensor(c, HST_F32, SIZES(4, 4)),
                           VECTOR(c, HST_I64, 0, 2, 1, 0));
        hst_optim_backward_step(c, run.optim, loss);
        hst_scope_end(c, scope);
    }
}

static void a_run_saved_at_scale_256_resumes_to_the_same_bits(void **state) {
    hst_ctx *c = *state;
    for (int is_joined = 0; is_joined < 2; is_joined++) {
        struct run control = make_run(c, 1, is_joined);
        train(c, control, 10);
        hst_checkpoint_save(c, control.set, "control");

        struct run stopped = make_run(c, 1, is_joined);
        train(c, stopped, 5);
        expect_near(hst_scaler_get_scale(c, stopped.scaler), 256, 0);
        hst_checkpoint_save(c, stopped.set, "stopped");

        struct run resumed = make_run(c, 2, is_joined);
        for (int round = 0; round < 2; round++) { /* into fresh objects, then into used ones */
            load(c, resumed.set, "stopped");
            assert_true(holds(c, resumed.set, "stopped"));
            train(c, resumed, 5);
            assert_true(all_same_bits(c, snapshot(c, resumed.model), snapshot(c, control.model)));
            assert_true(holds(c, resumed.set, "control"));
        }
        assert_false(same_files("stopped", "control"));
    }
}

static void a_load_that_fails_changes_nothing_and_says_why(void **state) {
    hst_ctx *c = *state;
    struct run saved = make_run(c, 1, false);
    train(c, saved, 2);
    hst_checkpoint_add(c, saved.set, "other", make_mlp(c, 2, 3, 4));
    hst_checkpoint_save(c, saved.set, "saved");

    hst_module *misfit = hst_nn_sequential(c);
    hst_module_add(c, misfit, "fc1", hst_nn_linear(c, 5, 3));
    hst_module_add(c, misfit, "fc3", hst_nn_linear(c, 3, 4));
    const struct {
        const char *name;
        void *handle;
        hst_status status;
        const char *cause;
    } cases[] = {
        {"other", misfit, HST_ERR_NOT_FOUND,
         "cannot load \"other\" from saved: the state does not fit the module; missing: "
         "\"fc3.weight\", \"fc3.bias\"; extra: \"fc2.weight\", \"fc2.bias\"; other sizes: "
         "\"fc1.weight\" (f32[3, 2] for f32[3, 5])"},
        {"other", VECTOR(c, HST_F32, 1), HST_ERR_TYPE, "of the kind module, not tensor"},
        {"absent", misfit, HST_ERR_NOT_FOUND, "no item \"absent\"; it has \"optim\", \"model\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct run run = make_run(c, 2, false);
        hst_checkpoint_add(c, run.set, cases[i].name, cases[i].handle);
        hst_checkpoint_save(c, run.set, "before");
        load(c, run.set, "saved");
        expect_error(c, cases[i].status, cases[i].cause);
        assert_true(holds(c, run.set, "before"));
    }
}

static void a_part_loads_alone_from_memory(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 3, 4);
    hst_checkpoint *set = set_of(c, "model", model);
    hst_checkpoint_add(c, set, "large", hst_zeros(c, SIZES(1 << 18), HST_F32));
    hst_checkpoint_save(c, set, "saved");

    struct contents saved = file_read("saved");
    saved.data[saved.size - 1] ^= 1; /* in "large" */
    hst_checkpoint_file *file =
        hst_checkpoint_open_memory(c, saved.data, (int64_t)saved.size, saved.data, free);
    hst_module *copy = make_mlp(c, 2, 3, 4);
    hst_checkpoint_load(c, set_of(c, "model", copy), file);
    assert_true(all_same_bits(c, snapshot(c, copy), snapshot(c, model)));
    hst_checkpoint_load(c, set, file);
    expect_error(c, HST_ERR_CORRUPT, "\"large\" fails its checksum");

    hst_list *contents = hst_checkpoint_contents(c, file);
    hst_value kind;
    hst_list_peek(c, contents, 1, &kind);
    assert_int_equal(hst_list_count(c, contents), 2);
    assert_string_equal(hst_list_name(c, contents, 1), "large");
    assert_string_equal(kind.as.text, "tensor");
}

static void tied_tensors_are_stored_once_and_views_row_major(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 2, 2, 2);
    hst_tensor *weight = hst_module_parameter(c, model, "fc1.weight");
    hst_tensor_write(c, weight, (float[]){1, 2, 3, 4}, 4, HST_F32);
    hst_module_set_parameter(c, model, "fc2.weight", weight);
    hst_checkpoint *set = set_of(c, "model", model);
    hst_checkpoint_add(c, set, "again", weight);
    hst_checkpoint_add(c, set, "turned", hst_transpose(c, weight, 0, 1));
    hst_checkpoint_save(c, set, "saved");

    hst_list *stored = hst_safetensors_tensors(c, hst_safetensors_open(c, "saved"));
    assert_int_equal(hst_list_count(c, stored), 4);
    expect_elements(c, hst_list_find_tensor(c, stored, "turned"), 1, 3, 2, 4);

    hst_module *untied = make_mlp(c, 2, 2, 2);
    hst_tensor *view = hst_transpose(c, hst_zeros(c, SIZES(2, 2), HST_F16), 0, 1);
    set = set_of(c, "model", untied);
    hst_checkpoint_add(c, set, "again", view);
    load(c, set, "saved");
    expect_elements(c, hst_module_parameter(c, untied, "fc2.weight"), 1, 2, 3, 4);
    expect_elements(c, view, 1, 2, 3, 4);

    load(c, set_of(c, "again", VECTOR(c, HST_F32, 0)), "saved");
    expect_error(c, HST_ERR_SHAPE, "\"again\" (f32[2, 2] for f32[1])");
}

static void saving_copies_no_state_and_loading_holds_one_copy(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_sequential(c);
    for (int layer = 0; layer < 8; layer++) {
        hst_module_add(c, model, NULL, hst_nn_linear(c, 128, 128));
    }
    round_parameters(c, model);
    hst_optim *optim = hst_optim_adamw(c, hst_module_parameters(c, model), 0.1);
    hst_optim_backward_step(c, optim,
                            hst_sum(c, hst_forward(c, model, hst_ones(c, SIZES(1, 128), HST_F16))));
    hst_checkpoint *set = set_of(c, "model", model);
    hst_checkpoint_add(c, set, "optim", optim);
    hst_memory_reset_peak();
    hst_checkpoint_save(c, set, "saved");
    int64_t one_master = sizeof(float[128][128]);
    assert_true(hst_memory_read(HST_MEMORY_PEAK_BYTES) - live_bytes() < one_master);

    /* The loaded moments and masters are kept as they were read, so there is one new copy. */
    hst_memory_reset_peak();
    load(c, set, "saved");
    assert_true(hst_memory_read(HST_MEMORY_PEAK_BYTES) - live_bytes() < 8 * 4 * one_master);
}

static void bad_items_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_tensor *tensor = VECTOR(c, HST_F32, 1);
    hst_checkpoint *set = set_of(c, "taken", tensor);
    hst_checkpoint_save(c, set, "before");
    static const char *const names[][2] = {
        {"", "empty"},
        {"a/b", "slash"},
        {"\xff", "UTF-8"},
        {NULL, "name is NULL"},
        {"__metadata__", "reserves"},
        {"taken", "the tensor \"taken\""},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        hst_checkpoint_add(c, set, names[i][0], tensor);
        expect_error(c, HST_ERR_ARGUMENT, names[i][1]);
        hst_checkpoint_set_position(c, set, names[i][0], 0, 0, 0);
        expect_error(c, HST_ERR_ARGUMENT, names[i][1]);
    }
    hst_checkpoint_add(c, set, "a", hst_list_new(c));
    expect_error(c, HST_ERR_TYPE, "but is a list");
    hst_checkpoint_add(c, set, "a", NULL);
    expect_error(c, HST_ERR_HANDLE, "handle is NULL");
    hst_checkpoint_set_value(c, set, "a",
                             &(hst_value){.kind = HST_KIND_TENSOR, .as.tensor = tensor});
    expect_error(c, HST_ERR_TYPE, "no plain value");
    hst_checkpoint_set_position(c, set, "a", 0, 0, -1);
    expect_error(c, HST_ERR_ARGUMENT, "negative");
    assert_true(holds(c, set, "before"));
}

/* Format 1. The committed file was saved from reference_run() after one step, and must never be
 * made again: it stands for the files that users have. */

static const struct {
    const char *name;
    hst_value value;
} reference_values[] = {
    {"nothing", {.kind = HST_KIND_NONE}},
    {"flag", {.kind = HST_KIND_BOOL, .as.integer = 1}},
    {"count", {.kind = HST_KIND_INT, .as.integer = INT64_MAX}},
    {"zero", {.kind = HST_KIND_FLOAT, .as.real = -0.0}},
    {"nan", {.kind = HST_KIND_FLOAT, .as.integer = (int64_t)0xfff0000000000123}}, /* signalling */
    {"note", {.kind = HST_KIND_TEXT, .as.text = "naïve"}},
    {"path", {.kind = HST_KIND_TEXT, .as.text = "\xff\x01/"}},
    {"type", {.kind = HST_KIND_DTYPE, .as.integer = HST_BF16}},
    {"sizes", {HST_KIND_INTS, 2, .as.integers = (const int64_t[]){INT64_MIN, 7}}},
    {"rates", {HST_KIND_FLOATS, 2, .as.reals = (const double[]){0.1, -INFINITY}}},
};
#define REFERENCE_VALUE_COUNT (sizeof reference_values / sizeof *reference_values)

/* One f16 layer whose gradients are all 1, so each step of Adam lowers it by the rate. */
static struct run reference_run(hst_ctx *c, hst_tensor *average) {
    struct run run = {.model = hst_nn_sequential(c), .scaler = make_scaler(c, 128, 1)};
    hst_module_add(c, run.model, "fc", hst_nn_linear(c, 2, 1));
    round_parameters(c, run.model);
    run.optim = hst_optim_scaled(c, hst_optim_adam(c, hst_module_parameters(c, run.model), 0.25),
                                 run.scaler);
    run.set = set_of(c, "model", run.model);
    hst_checkpoint_add(c, run.set, "optim", run.optim);
    hst_checkpoint_add(c, run.set, "scaler", run.scaler);
    hst_checkpoint_add(c, run.set, "random", hst_default_generator(c));
    hst_checkpoint_add(c, run.set, "average", average);
    return run;
}

static void reference_step(hst_ctx *c, struct run run) {
    hst_tensor *output = hst_forward(c, run.model, hst_ones(c, SIZES(1, 2), HST_F16));
    hst_optim_backward_step(c, run.optim, hst_sum(c, output));
}

static void save_reference(hst_ctx *c, const char *path) {
    struct run run = reference_run(c, VECTOR(c, HST_BF16, 0.5, -2));
    hst_tensor_write(c, hst_module_parameter(c, run.model, "fc.weight"), (float[]){1, 2}, 2,
                     HST_F32);
    hst_optim_step_schedule(c, run.optim, 1, 0.5);
    reference_step(c, run);
    hst_generator_set_state(c, hst_default_generator(c), 7, UINT64_MAX - 1);
    hst_checkpoint_set_position(c, run.set, "data", 0, 0, 0);
    hst_checkpoint_set_position(c, run.set, "data", UINT64_MAX, 3, INT64_C(1) << 40);
    for (size_t i = 0; i < REFERENCE_VALUE_COUNT; i++) {
        hst_checkpoint_set_value(c, run.set, reference_values[i].name, &reference_values[i].value);
    }
    hst_checkpoint_save(c, run.set, path);
}

static void expect_reference_values(hst_ctx *c, hst_checkpoint_file *file) {
    for (size_t i = 0; i < REFERENCE_VALUE_COUNT; i++) {
        hst_value wanted = reference_values[i].value;
        hst_value value;
        hst_checkpoint_get_value(c, file, reference_values[i].name, &value);
        expect_ok(c);
        assert_true(value.kind == wanted.kind && value.count == wanted.count);
        if (wanted.kind == HST_KIND_TEXT) {
            assert_string_equal(value.as.text, wanted.as.text);
        } else if (wanted.count > 0) {
            assert_memory_equal(value.as.integers, wanted.as.integers, 8 * wanted.count);
        } else {
            assert_int_equal(value.as.integer, wanted.as.integer);
        }
    }
    uint64_t seed;
    int64_t epoch, sample;
    hst_checkpoint_get_position(c, file, "data", &seed, &epoch, &sample);
    assert_true(seed == UINT64_MAX && epoch == 3 && sample == INT64_C(1) << 40);
}

static void expect_reference(hst_ctx *c, const char *path) {
    hst_tensor *average = VECTOR(c, HST_BF16, 0, 0);
    struct run run = reference_run(c, average);
    hst_checkpoint_file *file = hst_checkpoint_open(c, path);
    hst_checkpoint_load(c, run.set, file);
    expect_reference_values(c, file);
    expect_elements(c, average, 0.5, -2);
    uint64_t seed, position;
    hst_generator_get_state(c, hst_default_generator(c), &seed, &position);
    assert_true(seed == 7 && position == UINT64_MAX - 1);

    hst_tensor *weight = hst_module_parameter(c, run.model, "fc.weight");
    expect_elements(c, weight, 0.75, 1.75);
    expect_near(hst_scaler_get_scale(c, run.scaler), 256, 0);
    reference_step(c, run);
    expect_elements(c, weight, 0.625, 1.625);
    assert_int_equal(hst_optim_applied_steps(c, run.optim), 2);
}

static void every_kind_of_item_comes_back_bit_for_bit(void **state) {
    hst_ctx *c = *state;
    save_reference(c, "saved");
    expect_reference(c, "saved");
}

static void a_file_in_format_1_keeps_loading(void **state) {
    hst_ctx *c = *state;
    expect_reference(c, FILES_PATH "/checkpoint-1.safetensors");
}

static void write_to_stream(hst_ctx *c, const void *bytes, int64_t count, void *stream) {
    (void)c;
    assert_int_equal(fwrite(bytes, 1, (size_t)count, stream), count);
}

/* A file whose checksums are right, whatever it says. */
static hst_checkpoint_file *forge_with(hst_ctx *c, const char *version, const char *items,
                                       hst_list *tensors) {
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.checksums = true;
    options.metadata = hst_list_new(c);
    hst_list_append(c, options.metadata, "halfstep.checkpoint.version",
                    &(hst_value){.kind = HST_KIND_TEXT, .as.text = version});
    hst_list_append(c, options.metadata, "halfstep.checkpoint.items",
                    &(hst_value){.kind = HST_KIND_TEXT, .as.text = items});
    struct contents file = {0};
    FILE *stream = open_memstream(&file.data, &file.size);
    hst_safetensors_write_to(c, write_to_stream, stream, tensors, &options);
    assert_int_equal(fclose(stream), 0);
    return hst_checkpoint_open_memory(c, file.data, (int64_t)file.size, file.data, free);
}

static hst_checkpoint_file *forge(hst_ctx *c, const char *version, const char *items) {
    hst_list *tensors = hst_list_new(c);
    hst_list_append_tensor(c, tensors, "t", VECTOR(c, HST_F32, 1));
    return forge_with(c, version, items, tensors);
}

#define ITEM(kind, state) "{\"a\":{\"kind\":\"" kind "\",\"state\":{" state "}}}"

static void newer_formats_and_other_files_are_refused(void **state) {
    hst_ctx *c = *state;
    forge(c, "2", "something else");
    expect_error(c, HST_ERR_UNSUPPORTED, "is in checkpoint format 2");
    hst_safetensors_write(c, "plain", hst_list_new(c));
    hst_checkpoint_open(c, "plain");
    expect_error(c, HST_ERR_CORRUPT, "no checkpoint");

    hst_checkpoint_file *file = forge(c, "1", ITEM("later", "\"k\":{\"tensor\":\"t\"}"));
    expect_elements(c, hst_list_find_tensor(c, hst_checkpoint_state(c, file, "a"), "k"), 1);

    static const char *const damaged[] = {
        "{\"a\":1}",
        ITEM("value", ""),
        ITEM("value", "\"\":{\"int\":\"9223372036854775808\"}"),
        ITEM("value", "\"\":{\"float\":\"1.5\"}"),
        ITEM("value", "\"\":{\"ints\":[1]}"),
        ITEM("value", "\"\":{\"bytes\":\"00\"}"),
        ITEM("value", "\"\":{\"dtype\":\"f8\"}"),
        ITEM("value", "\"\":{\"none\":null,\"bool\":true}"),
        ITEM("module", "\"k\":{\"tensor\":\"u\"}"),
        ITEM("module", "\"k\":{\"list\":[]}"),
    };
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        hst_checkpoint_state(c, forge(c, "1", damaged[i]), "a");
        expect_error(c, HST_ERR_CORRUPT, "is damaged");
    }
}

static uint64_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return *seed >> 33;
}

static void a_mutated_file_is_refused_or_loads_unharmed(void **state) {
    hst_ctx *c = *state;
    save_reference(c, "saved");
    struct run run = reference_run(c, VECTOR(c, HST_BF16, 0, 0));
    load(c, run.set, "saved");
    hst_checkpoint_save(c, run.set, "loaded");

    struct contents good = file_read("saved");
    uint64_t seed = 1;
    int refused = 0;
    for (int trial = 0; trial < 2000; trial++) {
        size_t size = trial % 20 == 0 ? 1 + next_random(&seed) % (good.size - 1) : good.size;
        char *bytes = memcpy(malloc(size), good.data, size);
        size_t at = size - 1 - next_random(&seed) % (trial % 4 == 1 ? 48 : size);
        bytes[at] = (char)(bytes[at] ^ (trial % 2 ? 1 << trial / 4 % 8 : 1 + trial % 255));

        hst_scope scope = hst_scope_begin(c);
        hst_checkpoint_file *file =
            hst_checkpoint_open_memory(c, bytes, (int64_t)size, bytes, free);
        if (hst_checkpoint_load(c, run.set, file) == HST_OK) {
            expect_reference_values(c, file);
            assert_true(holds(c, run.set, "loaded"));
        } else {
            assert_true(hst_error(c) == HST_ERR_CORRUPT || hst_error(c) == HST_ERR_UNSUPPORTED);
            hst_error_clear(c);
            refused++;
        }
        hst_scope_end(c, scope);
    }
    free(good.data);
    assert_true(refused > 1980);
    assert_true(holds(c, run.set, "loaded"));
}

/* Right checksums prove nothing about a file's maker, so what lies behind them is checked too. */
static void mutated_items_with_right_checksums_do_no_harm(void **state) {
    hst_ctx *c = *state;
    save_reference(c, "saved");
    hst_safetensors *good = hst_safetensors_open(c, "saved");
    hst_list *tensors = hst_safetensors_tensors(c, good);
    hst_value items;
    hst_list_peek(c, hst_safetensors_metadata(c, good), 1, &items);
    uint64_t seed = 1;
    int outcomes[2] = {0};
    for (int trial = 0; trial < 1000; trial++) {
        hst_scope scope = hst_scope_begin(c);
        char *text = strdup(items.as.text);
        static const char letters[] = "0179af-\"";
        text[next_random(&seed) % strlen(text)] = letters[next_random(&seed) % strlen(letters)];
        struct run run = reference_run(c, VECTOR(c, HST_BF16, 0, 0));
        hst_list *before = snapshot(c, run.model);
        bool loaded = hst_checkpoint_load(c, run.set, forge_with(c, "1", text, tensors)) == HST_OK;
        free(text);
        hst_error_clear(c);
        outcomes[loaded]++;
        assert_true(loaded != all_same_bits(c, before, snapshot(c, run.model)));
        reference_step(c, run);
        expect_ok(c);
        hst_scope_end(c, scope);
    }
    assert_true(outcomes[false] > 100 && outcomes[true] > 10);
}

/* Saves in a child whose files end at `limit` bytes, and returns its wait status. Passing the limit
 * kills it in the middle of a write, or else is a full disk. */
static int save_within(hst_ctx *c, hst_checkpoint *set, rlim_t limit, bool kills) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, kills ? SIG_DFL : SIG_IGN);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        _exit(hst_checkpoint_save(c, set, "run"));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void the_last_good_file_survives_full_disks_and_kills(void **state) {
    hst_ctx *c = *state;
    hst_tensor *tensor = hst_ones(c, SIZES(1000), HST_F32);
    hst_checkpoint *set = set_of(c, "weights", tensor);
    hst_checkpoint_save(c, set, "run");
    hst_checkpoint_save(c, set, "good");
    hst_checkpoint_file *opened = hst_checkpoint_open(c, "run");
    hst_zero_(c, tensor);

    for (rlim_t limit = 0; limit < 4000; limit += 333) {
        int status = save_within(c, set, limit, false);
        assert_true(WIFEXITED(status) && WEXITSTATUS(status) == HST_ERR_NO_SPACE);
        assert_int_equal(folder_entry_count("."), 2);
        for (int kill = 0; kill < 2; kill++) {
            assert_true(WIFSIGNALED(save_within(c, set, limit, true)));
            assert_int_equal(folder_entry_count("."), 3);
        }
        assert_true(same_files("run", "good"));
    }
    hst_checkpoint_save(c, set, "run");
    assert_int_equal(folder_entry_count("."), 2);
    assert_false(same_files("run", "good"));
    hst_checkpoint_load(c, set, opened);
    assert_true(holds(c, set, "good"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_run_saved_at_scale_256_resumes_to_the_same_bits),
        FILE_TEST(a_load_that_fails_changes_nothing_and_says_why),
        FILE_TEST(a_part_loads_alone_from_memory),
        FILE_TEST(tied_tensors_are_stored_once_and_views_row_major),
        FILE_TEST(saving_copies_no_state_and_loading_holds_one_copy),
        FILE_TEST(bad_items_are_refused),
        FILE_TEST(every_kind_of_item_comes_back_bit_for_bit),
        FILE_TEST(a_file_in_format_1_keeps_loading),
        FILE_TEST(newer_formats_and_other_files_are_refused),
        FILE_TEST(a_mutated_file_is_refused_or_loads_unharmed),
        FILE_TEST(mutated_items_with_right_checksums_do_no_harm),
        FILE_TEST(the_last_good_file_survives_full_disks_and_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
