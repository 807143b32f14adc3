#include "support/runs.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Weights in f16 with masters, running statistics, dropout, a schedule, and a scale that moves. A
 * joined run has an optimizer for each linear layer. */
static struct run make_run(hst_ctx *c, uint64_t seed, bool is_joined) {
    hst_seed(c, seed);
    hst_module *first = hst_nn_linear(c, 4, 6);
    hst_module *last = hst_nn_linear(c, 6, 3);
    round_parameters(c, first);
    round_parameters(c, last);
    struct run run = {.model = hst_nn_sequential(c), .scaler = scaler_at(c, 64, 2)};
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
            load_set(c, resumed.set, "stopped");
            assert_true(set_matches_file(c, resumed.set, "stopped"));
            train(c, resumed, 5);
            assert_true(all_same_bits(c, snapshot(c, resumed.model), snapshot(c, control.model)));
            assert_true(set_matches_file(c, resumed.set, "control"));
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
        load_set(c, run.set, "saved");
        expect_error(c, cases[i].status, cases[i].cause);
        assert_true(set_matches_file(c, run.set, "before"));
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
    load_set(c, set, "saved");
    expect_elements(c, hst_module_parameter(c, untied, "fc2.weight"), 1, 2, 3, 4);
    expect_elements(c, view, 1, 2, 3, 4);

    load_set(c, set_of(c, "again", VECTOR(c, HST_F32, 0)), "saved");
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
    hst_memory_reset_peak(HST_CPU);
    hst_checkpoint_save(c, set, "saved");
    int64_t one_master = sizeof(float[128][128]);
    assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - live_bytes() < one_master);

    /* The loaded moments and masters are kept as they were read, so there is one new copy. */
    hst_memory_reset_peak(HST_CPU);
    load_set(c, set, "saved");
    assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - live_bytes() <
                8 * 4 * one_master);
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
    assert_true(set_matches_file(c, set, "before"));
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
    assert_true(set_matches_file(c, set, "good"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_run_saved_at_scale_256_resumes_to_the_same_bits),
        FILE_TEST(a_load_that_fails_changes_nothing_and_says_why),
        FILE_TEST(a_part_loads_alone_from_memory),
        FILE_TEST(tied_tensors_are_stored_once_and_views_row_major),
        FILE_TEST(saving_copies_no_state_and_loading_holds_one_copy),
        FILE_TEST(bad_items_are_refused),
        FILE_TEST(the_last_good_file_survives_full_disks_and_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
