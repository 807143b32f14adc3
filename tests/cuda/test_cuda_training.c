/* The command's recipes on the device "cuda", held to the same runs on the CPU. */
#include "support/check.h"
#include "support/command.h"
#include "support/models.h"
#include "support/runs.h"

#include "base/compiler.h"
#include "core/list.h"
#include "dispatch/outside.h"
#include "generated/op_table.h"

#include <stdio.h>
#include <stdlib.h>

#define ON_GPU "--device=cuda", "--json"

static void expect_loss_with_no_fallback(const char *key, double wanted, double share) {
    expect_near(reported(key), wanted, share * wanted);
    assert_true(reported("fallback_calls") == 0);
}

static bool lists(const hst_list *names, const char *name) {
    bool is_found = false;
    for (int64_t i = 0; i < names->count; i++) {
        is_found = is_found || strcmp(names->entries[i].value.as.text, name) == 0;
    }
    return is_found;
}

/* So no model can meet the CPU fallback, unless it turns raw features into columns. */
static void every_op_has_a_kernel_but_those_of_sparse_features(void **state) {
    hst_ctx *c = *state;
    hst_device_parse(c, "cuda");
    char lacking[4096] = "";
    for (int i = 0; i < OP_COUNT; i++) {
        const struct op *op = op_table[i];
        hst_list *backends = hst_op_backends(c, (const hst_op *)op);
        bool is_main = op_main_form(op) == op;
        if (is_main && !op->element && lists(backends, "cpu") && !lists(backends, "cuda")) {
            size_t used = strlen(lacking);
            snprintf(lacking + used, sizeof lacking - used, "%s ", op->full_name);
        }
    }
    assert_string_equal(lacking, "_gather_ranges _sparse_to_dense record_stream sparse_to_ranges ");
}

static void classifiers_train_as_on_the_cpu(void **state) {
    (void)state;
    char *modes[][2] = {{"--precision=f16", "--level=O1"},
                        {"--precision=f16", "--level=O2"},
                        {"--precision=bf16", "--compact"},
                        {"--precision=f32", "--clip-norm=0.5"}};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        TRAIN(0, "--batch-size=16", "--lr=1e-2", "--json", modes[i][0], modes[i][1]);
        double loss = reported("loss");
        TRAIN(0, "--batch-size=16", "--lr=1e-2", ON_GPU, modes[i][0], modes[i][1]);
        expect_loss_with_no_fallback("loss", loss, 0.01);
        assert_true(reported("test_accuracy") >= 0.89);
    }
#define CNN "train", "--model=cnn", "--data=.", "--batch-size=4", "--max-steps=2"
    write_split("t10k-images-idx3-ubyte.gz", "t10k-labels-idx1-ubyte.gz", 4, 0);
    RUN(0, CNN, "--json");
    double loss = reported("loss");
    RUN(0, CNN, ON_GPU);
    expect_loss_with_no_fallback("loss", loss, 0.01);
}

static void a_checkpoint_moves_between_cpu_and_gpu(void **state) {
    (void)state;
    TRAIN(0, "--batch-size=16", "--json");
    double loss = reported("test_loss");
    TRAIN(0, "--batch-size=16", "--out=run", "--stop-after=5");
    RUN(0, "train", "--resume", "--out=run", "--stop-after=15", ON_GPU);
    RUN(0, "train", "--resume", "--out=run", "--json");
    expect_loss_with_no_fallback("test_loss", loss, 0.001);
}

static void a_run_on_the_gpu_resumes_to_the_same_bits(void **state) {
    (void)state;
    TRAIN(0, "--batch-size=32", "--out=whole", ON_GPU);
    TRAIN(0, "--batch-size=32", "--out=run", "--stop-after=5", ON_GPU);
    RUN(0, "train", "--resume", "--out=run", ON_GPU);
    assert_true(files_are_equal("run/checkpoint.safetensors", "whole/checkpoint.safetensors"));
}

static void language_models_tune_and_write_as_on_the_cpu(void **state) {
    (void)state;
    write_small_gpt2("gpt2");
    write_small_llama("llama");
    const char text[] = "the cat sat in a hat, and the rat sat in a vat, and that is that\n";
    file_write("notes.txt", text, sizeof text - 1);
    char *modes[][3] = {{"--model=gpt2", "--precision=f16", "--recompute"},
                        {"--model=llama", "--precision=bf16", "--lora=2"}};
#define TUNE "finetune", "--data=notes.txt", "--seq-len=16", "--max-steps=3", "--lr=1e-2"
    for (int i = 0; i < COUNT_OF(modes); i++) {
        RUN(0, TUNE, "--json", modes[i][0], modes[i][1], modes[i][2]);
        double loss = reported("loss");
        RUN(0, TUNE, ON_GPU, "--out=run", "--overwrite", modes[i][0], modes[i][1], modes[i][2]);
        expect_loss_with_no_fallback("loss", loss, 0.01);

#define WRITE "generate", "--model=run", "--prompt=the cat", "--max-tokens=4", "--temperature=0"
        RUN(0, WRITE);
        assert_int_equal(rename("stdout", "wanted"), 0);
        RUN(0, WRITE, "--device=cuda");
        assert_true(files_are_equal("stdout", "wanted"));
    }
}

static void a_step_never_waits(void **state) {
    hst_ctx *c = *state;
    hst_device gpu = hst_device_parse(c, "cuda");
    hst_module *model = make_mlp(c, 16, 32, 8);
    hst_module_to_device(c, model, gpu);
    hst_optim *optim = hst_optim_scaled(
        c, hst_optim_adamw(c, hst_module_parameters(c, model), 0.01), scaler_at(c, 128, 100));
    hst_tensor *inputs = hst_to_device(c, random_tensor(c, HST_F32, SIZES(8, 16)), gpu);
    hst_tensor *labels = hst_to_device(c, hst_randint(c, 8, SIZES(8)), gpu);
    int64_t reads = hst_host_reads(c);
    for (int step = 0; step < 3; step++) {
        hst_optim_backward_step(c, optim, loss_in_region(c, HST_F16, model, inputs, labels));
    }
    assert_int_equal(hst_host_reads(c), reads);
    assert_int_equal(hst_optim_applied_steps(c, optim), 3);
}

static void a_full_gpu_gives_up_its_cache_and_then_fails_with_the_sizes(void **state) {
    hst_ctx *c = *state;
    hst_device gpu = hst_device_parse(c, "cuda");
    hst_memory_empty_cache();
    int64_t room = hst_device_get(c, gpu, "free_bytes");
    hst_empty_options options = {.size = sizeof options, .device = gpu};
    hst_drop(c, hst_empty_with(c, SIZES(room / 2), HST_U8, &options));
    hst_tensor *larger = hst_empty_with(c, SIZES(room / 10 * 7), HST_U8, &options);
    expect_ok(c);
    hst_empty_with(c, SIZES(room / 2), HST_U8, &options);
    expect_error(c, HST_ERR_NO_MEMORY, "on cuda:0");
    hst_drop(c, larger);
    hst_memory_empty_cache();
}

static void options_are_checked_by_name(void **state) {
    (void)state;
    TRAIN(1, ON_GPU, "--device-options=use_cudnn=0,fast=1");
    expect_in_file("stderr", "cannot set \"fast\" of cuda:0: its options are exhaustive_search");
    TRAIN(2, ON_GPU, "--device-options=workspace_bytes=1GB");
    expect_in_file("stderr", "NAME=INTEGER");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_op_has_a_kernel_but_those_of_sparse_features),
        command_test(classifiers_train_as_on_the_cpu),
        command_test(a_checkpoint_moves_between_cpu_and_gpu),
        command_test(a_run_on_the_gpu_resumes_to_the_same_bits),
        command_test(language_models_tune_and_write_as_on_the_cpu),
        CONTEXT_TEST(a_step_never_waits),
        CONTEXT_TEST(a_full_gpu_gives_up_its_cache_and_then_fails_with_the_sizes),
        command_test(options_are_checked_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
