/* Format 1. The committed file came from save_reference(), and must never be made again: it stands
 * for the files that users have. */
#include "support/runs.h"

#include <stdio.h>
#include <stdlib.h>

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
    struct run run = {.model = hst_nn_sequential(c), .scaler = scaler_at(c, 128, 1)};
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
    hst_generator_set_position(c, hst_default_generator(c), 7, UINT64_MAX - 1);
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
    hst_generator_get_position(c, hst_default_generator(c), &seed, &position);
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
    expect_reference(c, RELEASED_PATH "/checkpoint-1.safetensors");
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
    load_set(c, run.set, "saved");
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
            assert_true(set_matches_file(c, run.set, "loaded"));
        } else {
            assert_true(hst_error(c) == HST_ERR_CORRUPT || hst_error(c) == HST_ERR_UNSUPPORTED);
            hst_error_clear(c);
            refused++;
        }
        hst_scope_end(c, scope);
    }
    free(good.data);
    assert_true(refused > 1980);
    assert_true(set_matches_file(c, run.set, "loaded"));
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

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(every_kind_of_item_comes_back_bit_for_bit),
        FILE_TEST(a_file_in_format_1_keeps_loading),
        FILE_TEST(newer_formats_and_other_files_are_refused),
        FILE_TEST(a_mutated_file_is_refused_or_loads_unharmed),
        FILE_TEST(mutated_items_with_right_checksums_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
