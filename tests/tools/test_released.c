/* Files in format 1 keep working. Those in tests/released stand for the ones that users have, and
 * must never be made again. test_checkpoint_format.c reads the one with every kind of item. */
#include "support/command.h"
#include "support/runs.h"

#include "base/compiler.h"

#include <stdio.h>

#define RELEASED SOURCE_PATH "/tests/released/"

static void a_policy_keeps_its_level_and_its_rules(void **state) {
    hst_ctx *c = *state;
    hst_policy *wanted = hst_policy_allow(c, hst_policy_new(c, HST_O2), "exp", NULL);
    wanted = hst_policy_deny(c, wanted, "mm", NULL);
    wanted = hst_policy_deny(c, wanted, "linear", "blocks.*.mlp");
    wanted = hst_policy_allow(c, wanted, "sum", "blocks.*.mlp");
    wanted = hst_policy_deny(c, wanted, "*", "tête");
    hst_policy *stored = hst_policy_load(c, RELEASED "policy-1.json");
    assert_string_equal(hst_policy_json(c, stored), hst_policy_json(c, wanted));

    hst_tensor *x = hst_ones(c, SIZES(2, 2), HST_F32);
    hst_autocast_policy_begin(c, HST_F16, stored);
    assert_int_equal(hst_tensor_dtype(c, hst_exp(c, x)), HST_F16);
    assert_int_equal(hst_tensor_dtype(c, hst_mm(c, x, x)), HST_F32);
    assert_int_equal(hst_tensor_dtype(c, hst_linear(c, x, x, NULL)), HST_F16);
    hst_module_path_begin(c, "blocks.7.mlp.down");
    assert_int_equal(hst_tensor_dtype(c, hst_linear(c, x, x, NULL)), HST_F32);
}

enum kind {
    ADAMW,
    COMPACT,
    SGD,
    JOINED_ADAGRADS,
    KIND_COUNT
};
static const char *const kind_names[] = {"adamw", "compact", "sgd", "adagrads"};

/* Adds a model with a table, and its optimizer with default settings, to `set`. */
static struct run add_run(hst_ctx *c, hst_checkpoint *set, enum kind kind) {
    struct run run = {.model = hst_nn_sequential(c)};
    hst_nn_embedding_options table;
    hst_nn_embedding_options_init(&table, sizeof table);
    table.sparse = kind == JOINED_ADAGRADS;
    hst_module_add(c, run.model, "table", hst_nn_embedding_with(c, 4, 3, &table));
    hst_module_add(c, run.model, "fc", hst_nn_linear(c, 3, 2));
    if (kind == COMPACT) {
        hst_amp_decorate(c, run.model, HST_BF16, NULL, 0, NULL, 0);
    }
    hst_list *all = hst_module_parameters(c, run.model);
    if (kind == JOINED_ADAGRADS) {
        hst_list *rows = hst_module_parameters(c, hst_module_child(c, run.model, "table"));
        hst_list *rest = hst_module_parameters(c, hst_module_child(c, run.model, "fc"));
        hst_optim *both[] = {hst_optim_rowwise_adagrad(c, rows, 1), hst_optim_adagrad(c, rest, 1)};
        run.optim = hst_optim_join(c, both, COUNT_OF(both));
    } else {
        run.optim = kind == SGD ? hst_optim_sgd(c, all, 1) : hst_optim_adamw(c, all, 1);
    }
    char name[32];
    snprintf(name, sizeof name, "%s.model", kind_names[kind]);
    hst_checkpoint_add(c, set, name, run.model);
    snprintf(name, sizeof name, "%s.optim", kind_names[kind]);
    hst_checkpoint_add(c, set, name, run.optim);
    return run;
}

static void leave_defaults(hst_ctx *c, hst_optim *optim, enum kind kind) {
    hst_schedule_options schedule;
    hst_schedule_options_init(&schedule, sizeof schedule);
    schedule.warmup_steps = 2;
    schedule.final_factor = 0.25;
    hst_optim_set_lr(c, optim, 0.125);
    if (kind == ADAMW) {
        hst_optim_set(c, optim, 0, "amsgrad", true);
        hst_optim_set_matching(c, optim, "*.bias", "weight_decay", 0.5);
        hst_optim_cosine_schedule_with(c, optim, 8, &schedule);
        hst_optim_set_clip_norm(c, optim, 0.5);
    } else if (kind == COMPACT) {
        hst_optim_set_compact(c, optim, 5);
    } else if (kind == SGD) {
        hst_optim_set(c, optim, 0, "momentum", 0.75);
        hst_optim_linear_schedule_with(c, optim, 8, &schedule);
        hst_optim_set_clip_value(c, optim, 0.25);
    } else {
        hst_optim_set(c, optim, 1, "lr_decay", 0.5);
        hst_optim_step_schedule(c, optim, 2, 0.5);
    }
}

static void take_three_steps(hst_ctx *c, struct run run) {
    for (int step = 0; step < 3; step++) {
        hst_tensor *outputs = hst_forward(c, run.model, VECTOR(c, HST_I64, 0, step + 1, 1));
        hst_optim_backward_step(c, run.optim, hst_sum(c, hst_square(c, outputs)));
    }
}

/* The file was saved after the first three steps, so the rest rely on all of its state. */
static void every_optimizer_goes_on_as_if_it_had_never_stopped(void **state) {
    hst_ctx *c = *state;
    hst_checkpoint *whole_set = hst_checkpoint_new(c);
    hst_checkpoint *resumed_set = hst_checkpoint_new(c);
    struct run whole[KIND_COUNT];
    struct run resumed[KIND_COUNT];
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        whole[kind] = add_run(c, whole_set, kind);
        resumed[kind] = add_run(c, resumed_set, kind);
        leave_defaults(c, whole[kind].optim, kind);
        take_three_steps(c, whole[kind]);
    }
    load_set(c, resumed_set, RELEASED "optimizers-1.safetensors");
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        take_three_steps(c, whole[kind]);
        take_three_steps(c, resumed[kind]);
        hst_list *wanted = snapshot(c, whole[kind].model);
        hst_list *got = snapshot(c, resumed[kind].model);
        expect_ok(c);
        for (int64_t i = 0; i < hst_list_count(c, wanted); i++) {
            hst_tensor *gap = hst_sub(c, hst_list_tensor(c, got, i), hst_list_tensor(c, wanted, i));
            /* The file may come from another instruction set. */
            expect_near(hst_item(c, hst_max(c, hst_abs(c, gap))), 0, 1e-5);
        }
    }
}

/* Copies a stopped run, with its inputs, into the present folder. */
static void unpack(char *folder) {
    program_run(0, (char *[]){"/bin/cp", "-R", folder, ".", NULL});
}

/* The stored runs may come from another instruction set, and are in f32 so that this matters
 * little. */
#define RUN_BOUND 1e-4

static void a_stopped_training_run_resumes(void **state) {
    (void)state;
    unpack(RELEASED "train-1/.");
    RUN(0, "train", "--model=mlp-tiny", "--data=data", "--batch-size=8", "--lr=1e-3",
        "--max-steps=24", "--precision=f32", "--seed=3", "--json");
    double loss = reported("loss"), test_loss = reported("test_loss");
    RUN(0, "train", "--resume", "--out=run", "--data=data", "--json");
    expect_in_file("stderr", "resuming after step 10 of 24");
    expect_near(reported("loss"), loss, RUN_BOUND);
    expect_near(reported("test_loss"), test_loss, RUN_BOUND);
}

static void a_stopped_fine_tuning_run_resumes(void **state) {
    (void)state;
    unpack(RELEASED "finetune-1/.");
    RUN(0, "finetune", "--model=gpt2", "--data=notes.txt", "--seq-len=16", "--lr=1e-2", "--lora=2",
        "--max-steps=12", "--precision=f32", "--seed=3", "--out=whole", "--json");
    double loss = reported("loss"), held_out_loss = reported("held_out_loss");
    RUN(0, "finetune", "--resume", "--out=run", "--model=gpt2", "--data=notes.txt", "--json");
    expect_in_file("stderr", "resuming after step 5 of 12");
    expect_near(reported("loss"), loss, RUN_BOUND);
    expect_near(reported("held_out_loss"), held_out_loss, RUN_BOUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_policy_keeps_its_level_and_its_rules),
        FILE_TEST(every_optimizer_goes_on_as_if_it_had_never_stopped),
        scratch_test(a_stopped_training_run_resumes),
        scratch_test(a_stopped_fine_tuning_run_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
