/* Whole runs on the asynchronous device. Its kernels are the CPU's, so it should give the same
 * bits, and any difference is a fault of the code above them. */
#include "device/async_device.h"
#include "support/runs.h"

enum {
    BATCH = 16,
    CLASSES = 4,
    FEATURES = 16,
    LENGTH = 6,
    SIDE = 8,
    STEPS = 24,
};

struct workload {
    hst_module *(*build)(hst_ctx *c);
    /* Draws a batch on the CPU, with labels that can be learnt. */
    hst_tensor *(*draw)(hst_ctx *c, hst_tensor **labels);
};

static hst_tensor *largest_of_first(hst_ctx *c, hst_tensor *inputs) {
    return hst_argmax(c, hst_narrow(c, hst_flatten(c, inputs, 1), 1, 0, CLASSES), &(int64_t){1});
}

static hst_module *build_mlp(hst_ctx *c) {
    return make_mlp(c, FEATURES, 32, CLASSES);
}

static hst_tensor *draw_features(hst_ctx *c, hst_tensor **labels) {
    hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(BATCH, FEATURES));
    *labels = largest_of_first(c, inputs);
    return inputs;
}

static hst_module *build_convnet(hst_ctx *c) {
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "conv", hst_nn_conv2d(c, 1, 4, 3));
    hst_module_add(c, model, "norm", hst_nn_batch_norm(c, 4));
    hst_module_add(c, model, "act", hst_nn_relu(c));
    hst_module_add(c, model, "pool", hst_nn_max_pool2d(c, 2));
    hst_module_add(c, model, "flatten", hst_nn_flatten(c));
    hst_module_add(c, model, "head", hst_nn_linear(c, 36, CLASSES));
    return model;
}

static hst_tensor *draw_images(hst_ctx *c, hst_tensor **labels) {
    hst_tensor *images = random_tensor(c, HST_F32, SIZES(BATCH, 1, SIDE, SIDE));
    *labels = largest_of_first(c, images);
    return images;
}

static void add_branch(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                       void *user) {
    (void)user;
    hst_tensor *input = hst_list_tensor(c, inputs, 0);
    hst_tensor *branch = hst_forward(c, hst_module_child(c, self, "branch"), input);
    hst_list_append_tensor(c, outputs, NULL, hst_add(c, input, branch));
}

static hst_module *residual(hst_ctx *c, hst_module *layer) {
    hst_module *branch = hst_nn_sequential(c);
    hst_module_add(c, branch, "norm", hst_nn_layer_norm(c, FEATURES));
    hst_module_add(c, branch, "layer", layer);
    hst_module_add(c, branch, "dropout", hst_nn_dropout(c, 0.1));
    hst_module *module = hst_module_new(c, "residual", add_branch, NULL, NULL);
    hst_module_add(c, module, "branch", branch);
    return module;
}

static hst_module *build_transformer(hst_ctx *c) {
    hst_nn_attention_options options;
    hst_nn_attention_options_init(&options, sizeof options);
    options.dropout = 0.1;
    options.causal = true;
    options.rotary_base = 100;
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "embed", hst_nn_embedding(c, CLASSES, FEATURES));
    hst_module_add(c, model, "attend",
                   residual(c, hst_nn_self_attention_with(c, FEATURES, 2, &options)));
    hst_module_add(c, model, "mix", residual(c, make_mlp(c, FEATURES, 32, FEATURES)));
    hst_module_add(c, model, "flatten", hst_nn_flatten(c));
    hst_module_add(c, model, "head", hst_nn_linear(c, (int64_t)LENGTH * FEATURES, CLASSES));
    return model;
}

static hst_tensor *draw_tokens(hst_ctx *c, hst_tensor **labels) {
    hst_tensor *tokens = hst_randint(c, CLASSES, SIZES(BATCH, LENGTH));
    *labels = hst_select(c, tokens, 1, 0);
    return tokens;
}

static const struct workload mlp = {build_mlp, draw_features};
static const struct workload convnet = {build_convnet, draw_images};
static const struct workload transformer = {build_transformer, draw_tokens};

struct plan {
    const struct workload *workload;
    hst_level level;
    bool is_explicit; /* the scaler is driven by hand, and a gradient is clipped in between */
    bool moves_last;  /* the optimizer is made, and O2 is applied, on the CPU */
};

struct training {
    struct plan plan;
    hst_device device;
    struct run run;
    hst_list *losses; /* on the device */
};

/* The first scale is too high for f16, so the run starts with steps that are skipped. */
static struct training begin(hst_ctx *c, struct plan plan, hst_device device) {
    hst_seed(c, 5);
    struct run run = {.model = plan.workload->build(c), .scaler = scaler_at(c, 0x1p22, 8)};
    hst_module_to_device(c, run.model, plan.moves_last ? HST_CPU : device);
    run.optim = hst_optim_adamw(c, hst_module_parameters(c, run.model), 0.05);
    hst_optim_cosine_schedule(c, run.optim, (int64_t)2 * STEPS);
    if (plan.level == HST_O2) {
        hst_amp_decorate(c, run.model, HST_F16, &run.optim, 1, NULL, 0);
    }
    hst_module_to_device(c, run.model, device);
    run.set = set_of(c, "model", run.model);
    hst_checkpoint_add(c, run.set, "optim", run.optim);
    hst_checkpoint_add(c, run.set, "scaler", run.scaler);
    hst_checkpoint_add(c, run.set, "random", hst_default_generator(c));
    run.optim = plan.is_explicit ? run.optim : hst_optim_scaled(c, run.optim, run.scaler);
    expect_ok(c);
    return (struct training){plan, device, run, hst_list_new(c)};
}

static void step_on(hst_ctx *c, const struct training *t, hst_tensor *inputs, hst_tensor *labels) {
    const struct run *run = &t->run;
    hst_scope region = hst_autocast_policy_begin(c, HST_F16, hst_policy_new(c, t->plan.level));
    hst_tensor *logits = hst_forward(c, run->model, hst_to_device(c, inputs, t->device));
    hst_tensor *loss = hst_cross_entropy(c, logits, hst_to_device(c, labels, t->device));
    hst_scope_return(c, region, loss);
    hst_list_append_tensor(c, t->losses, NULL, hst_detach(c, loss));
    if (!t->plan.is_explicit) {
        hst_optim_backward_step(c, run->optim, loss);
        return;
    }
    hst_backward(c, hst_scaler_scale(c, run->scaler, loss));
    hst_scaler_unscale(c, run->scaler, run->optim);
    hst_tensor *gradient = hst_grad(c, hst_list_tensor(c, hst_module_parameters(c, run->model), 0));
    hst_clip_tensors_with_norm_(c, &gradient, 1, 0.1, hst_get_total_norm(c, &gradient, 1, 2));
    hst_scaler_step(c, run->scaler, run->optim);
    hst_scaler_update(c, run->scaler);
    hst_optim_zero_grad(c, run->optim);
}

static void take_steps(hst_ctx *c, const struct training *t, int count) {
    for (int step = 0; step < count; step++) {
        hst_scope scope = hst_scope_begin(c);
        hst_tensor *labels;
        hst_tensor *inputs = t->plan.workload->draw(c, &labels);
        step_on(c, t, inputs, labels);
        hst_scope_end(c, scope);
    }
    expect_ok(c);
}

/* Leaves the run's whole state in the file "cpu". */
static struct training train_on_cpu(hst_ctx *c, struct plan plan) {
    struct training t = begin(c, plan, HST_CPU);
    take_steps(c, &t, STEPS);
    hst_checkpoint_save(c, t.run.set, "cpu");
    assert_in_range(hst_optim_skipped_steps(c, t.run.optim), 1, STEPS / 2);
    return t;
}

/* The mean over a few batches, since one is noisy. */
static double recent_loss(hst_ctx *c, const struct training *t) {
    double sum = 0;
    for (int64_t back = 1; back <= 8; back++) {
        sum += hst_item(c, hst_list_tensor(c, t->losses, hst_list_count(c, t->losses) - back));
    }
    return sum / 8;
}

/* Everything is counted from the first step, which also makes the optimizer's state. */
static struct training expect_result_of_cpu_with_no_wait(hst_ctx *c, struct plan plan) {
    struct training expected = train_on_cpu(c, plan);
    struct training t = begin(c, plan, async_device(c, 1));
    hst_device_synchronize(c, t.device);
    int64_t reads = hst_host_reads(c);
    struct async_counts before = async_device_counts();

    take_steps(c, &t, STEPS);
    struct async_counts after = async_device_counts();
    assert_int_equal(hst_host_reads(c), reads);
    assert_int_equal(after.waits, before.waits);
    assert_int_equal(after.downloads, before.downloads);
    assert_int_equal(hst_cpu_fallback_calls(t.device, NULL), 0);
    assert_true(after.queued > STEPS);

    assert_true(all_same_bits(c, t.losses, expected.losses));
    assert_true(set_matches_file(c, t.run.set, "cpu"));
    return t;
}

static void an_mlp_trains_in_f16_to_the_result_of_the_cpu_with_no_wait(void **state) {
    hst_ctx *c = *state;
    struct training t = expect_result_of_cpu_with_no_wait(c, (struct plan){&mlp, HST_O1, 0, 0});
    take_steps(c, &t, STEPS);
    assert_true(recent_loss(c, &t) < log(CLASSES) / 2);

    /* Once the state is there, a step sends its inputs and its labels, and nothing else. */
    int64_t uploads = async_device_counts().uploads;
    take_steps(c, &t, 1);
    hst_device_synchronize(c, t.device);
    assert_int_equal(async_device_counts().uploads - uploads, 2);
}

static void so_does_one_whose_optimizer_was_made_first(void **state) {
    expect_result_of_cpu_with_no_wait(*state, (struct plan){&mlp, HST_O1, .moves_last = true});
}

static void so_does_one_that_drives_the_scaler_by_hand(void **state) {
    expect_result_of_cpu_with_no_wait(*state, (struct plan){&mlp, HST_O1, .is_explicit = true});
}

static void so_does_a_convnet_with_batch_norm(void **state) {
    expect_result_of_cpu_with_no_wait(*state, (struct plan){&convnet, HST_O1, 0, 0});
}

static void so_does_a_transformer_block_with_dropout(void **state) {
    expect_result_of_cpu_with_no_wait(*state, (struct plan){&transformer, HST_O1, 0, 0});
}

static void so_does_o2_with_masters_from_before_or_after_the_move(void **state) {
    expect_result_of_cpu_with_no_wait(*state, (struct plan){&transformer, HST_O2, 0, 0});
    expect_result_of_cpu_with_no_wait(*state, (struct plan){&convnet, HST_O2, .moves_last = true});
}

static void a_backend_with_only_the_fallback_gives_the_same_result(void **state) {
    hst_ctx *c = *state;
    for (int is_explicit = 0; is_explicit < 2; is_explicit++) {
        struct plan plan = {&mlp, is_explicit ? HST_O2 : HST_O1, .is_explicit = is_explicit};
        train_on_cpu(c, plan);
        struct training t = begin(c, plan, async_bare_device(c, 1));
        take_steps(c, &t, STEPS);
        assert_true(set_matches_file(c, t.run.set, "cpu"));
        assert_true(hst_cpu_fallback_calls(t.device, hst_op_find(c, "_fused_update_")) >= STEPS);
    }
}

static void a_checkpoint_carries_a_run_from_device_to_device(void **state) {
    hst_ctx *c = *state;
    struct plan plan = {&convnet, HST_O2, 0, 0};
    train_on_cpu(c, plan);
    const hst_device stops[] = {async_device(c, 0), HST_CPU, async_device(c, 1),
                                async_device(c, 0)};
    for (int stop = 0; stop < 4; stop++) {
        struct training t = begin(c, plan, stops[stop]);
        if (stop > 0) {
            take_steps(c, &t, stop - 1);
            load_set(c, t.run.set, "moving");
        }
        take_steps(c, &t, STEPS / 4);
        hst_checkpoint_save(c, t.run.set, "moving");
    }
    assert_true(same_files("moving", "cpu"));
}

static void a_model_may_move_in_mid_run(void **state) {
    hst_ctx *c = *state;
    struct plan plan = {&convnet, HST_O2, 0, 0};
    train_on_cpu(c, plan);
    struct training t = begin(c, plan, HST_CPU);
    const hst_device stops[] = {async_device(c, 0), async_device(c, 1), HST_CPU,
                                async_device(c, 1)};
    for (int stop = 0; stop < 4; stop++) {
        hst_module_to_device(c, t.run.model, t.device = stops[stop]);
        take_steps(c, &t, STEPS / 4);
    }
    assert_true(set_matches_file(c, t.run.set, "cpu"));
}

/* Neither that step nor those queued behind it leave a mark, so the run can go on as if they had
 * not been. The first step is the hard case, as it makes the masters and the moments. */
static void expect_bad_index_to_change_nothing(hst_ctx *c, struct plan plan, int steps_before) {
    train_on_cpu(c, plan);
    struct training t = begin(c, plan, async_device(c, 0));
    take_steps(c, &t, steps_before);
    hst_checkpoint *random = set_of(c, "random", hst_default_generator(c));
    hst_checkpoint_save(c, random, "random");

    hst_tensor *labels;
    hst_tensor *inputs = plan.workload->draw(c, &labels);
    hst_fill_(c, hst_select(c, plan.workload == &transformer ? inputs : labels, 0, 3),
              hst_int(CLASSES));
    step_on(c, &t, inputs, labels);
    take_steps(c, &t, 2);
    hst_device_synchronize(c, t.device);
    expect_error(c, HST_ERR_INDEX, "async:0");

    assert_int_equal(hst_optim_applied_steps(c, t.run.optim) +
                         hst_optim_skipped_steps(c, t.run.optim),
                     steps_before);
    load_set(c, random, "random");
    take_steps(c, &t, STEPS - steps_before);
    assert_true(set_matches_file(c, t.run.set, "cpu"));
}

static void an_index_out_of_range_blocks_updates_until_it_has_surfaced(void **state) {
    expect_bad_index_to_change_nothing(*state, (struct plan){&mlp, HST_O1, 0, 0}, STEPS / 2);
    expect_bad_index_to_change_nothing(*state, (struct plan){&transformer, HST_O2, 0, 0}, 0);
    expect_bad_index_to_change_nothing(*state, (struct plan){&mlp, HST_O2, .is_explicit = true}, 9);
}

static void a_save_does_not_hide_a_fault_or_replace_the_last_file(void **state) {
    hst_ctx *c = *state;
    struct plan plan = {&mlp, HST_O1, 0, 0};
    struct training t = begin(c, plan, async_device(c, 0));
    hst_checkpoint_save(c, t.run.set, "kept");
    hst_checkpoint_save(c, t.run.set, "copy");
    hst_tensor *labels;
    hst_tensor *inputs = draw_features(c, &labels);
    step_on(c, &t, inputs, hst_add_scalar(c, labels, hst_int(CLASSES)));
    hst_checkpoint_save(c, t.run.set, "kept");
    expect_error(c, HST_ERR_INDEX, "async:0");
    assert_true(same_files("kept", "copy"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(an_mlp_trains_in_f16_to_the_result_of_the_cpu_with_no_wait),
        FILE_TEST(so_does_one_whose_optimizer_was_made_first),
        FILE_TEST(so_does_one_that_drives_the_scaler_by_hand),
        FILE_TEST(so_does_a_convnet_with_batch_norm),
        FILE_TEST(so_does_a_transformer_block_with_dropout),
        FILE_TEST(so_does_o2_with_masters_from_before_or_after_the_move),
        FILE_TEST(a_backend_with_only_the_fallback_gives_the_same_result),
        FILE_TEST(a_checkpoint_carries_a_run_from_device_to_device),
        FILE_TEST(a_model_may_move_in_mid_run),
        FILE_TEST(an_index_out_of_range_blocks_updates_until_it_has_surfaced),
        FILE_TEST(a_save_does_not_hide_a_fault_or_replace_the_last_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
