/* Several threads, each with its own context. `make test-threads` runs this under ThreadSanitizer.
 * cmocka's checks serve one thread, so the others hand their results to it. */
#include "support/learners.h"
#include "support/models.h"
#include "support/runs.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    THREADS = 4,
    STEPS = 3,
    SMALL_BATCH = 4,
    POOLED_BATCH = 1024, /* enough for the pool to share the MLP's ops */
};

/* Appends what it computes to `results`. */
typedef void (*job)(hst_ctx *c, int index, hst_list *results);

struct worker {
    job run;
    int index;
    pthread_barrier_t *start; /* NULL for one that works alone */
    hst_ctx *c;
    hst_list *results;
};

static void *work(void *argument) {
    struct worker *worker = argument;
    if (worker->start) {
        pthread_barrier_wait(worker->start);
    }
    worker->c = hst_ctx_new();
    worker->results = hst_list_new(worker->c);
    worker->run(worker->c, worker->index, worker->results);
    return NULL;
}

/* Runs the job on all threads at once, and then alone for each index. */
static void expect_the_same_bits_as_alone(job run) {
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    pthread_t threads[THREADS];
    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.run = run, .index = i, .start = &start};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&start);
    for (int i = 0; i < THREADS; i++) {
        struct worker alone = {.run = run, .index = i};
        work(&alone);
        expect_ok(workers[i].c);
        assert_true(hst_list_count(alone.c, alone.results) > 0);
        assert_true(all_same_bits(alone.c, alone.results, workers[i].results));
        hst_ctx_free(alone.c);
        hst_ctx_free(workers[i].c);
    }
}

static void keep_parameters(hst_ctx *c, hst_module *model, hst_list *results) {
    hst_list *parameters = hst_module_parameters(c, model);
    for (int64_t i = 0; i < hst_list_count(c, parameters); i++) {
        hst_list_append_tensor(c, results, NULL, hst_list_tensor(c, parameters, i));
    }
}

/* Each begins with another of the things that the process sets up on first use. */
static void make_first_calls(hst_ctx *c, int index, hst_list *results) {
    for (int turn = index; turn < index + 4; turn++) {
        if (turn % 4 == 0) {
            hst_threads(c);
            hst_cpu_isa(c);
        } else if (turn % 4 == 1) {
            hst_op_defaults(c, hst_op_find(c, "add.Tensor"));
            hst_device_parse(c, "cpu");
        } else if (turn % 4 == 2) {
            hst_policy_json(c, hst_autocast_policy(c));
            hst_policy_parse(c, "{\"version\": 1, \"deny\": [\"mm\"]}");
        } else {
            hst_set_threads(c, 2);
            hst_module_path_begin(c, "first.call");
            hst_list_append_tensor(c, results, NULL,
                                   hst_sum(c, hst_ones(c, SIZES(1 << 16), HST_F16)));
        }
    }
}

static void threads_race_to_make_the_first_call(void **state) {
    (void)state;
    expect_the_same_bits_as_alone(make_first_calls);
}

/* After each step it goes on from the file, in a new model. */
static void train_save_and_load(hst_ctx *c, int index, hst_list *results) {
    char path[16];
    snprintf(path, sizeof path, "run%d", index);
    hst_set_threads(c, 1);
    for (int kind = 0; kind < LEARNER_KIND_COUNT; kind++) {
        struct learner learner = make_learner(c, kind, SMALL_BATCH + index);
        for (int step = 0; step < 2; step++) {
            learner_step(c, &learner, step);
            hst_checkpoint_save(c, learner.set, path);
            learner = make_learner(c, kind, SMALL_BATCH + index);
            load_set(c, learner.set, path);
        }
        keep_parameters(c, learner.model, results);
    }
}

static void threads_train_save_and_load(void **state) {
    (void)state;
    expect_the_same_bits_as_alone(train_save_and_load);
}

/* Whichever asks while the pool is free gets it, and the others run inline. */
static void train_with_every_rule(hst_ctx *c, int index, hst_list *results) {
    hst_optim *(*const rules[])(hst_ctx *, hst_list *, double) = {
        hst_optim_sgd, hst_optim_adam, hst_optim_adamw, hst_optim_adagrad};
    hst_set_threads(c, 2 + index % 2);
    struct learner learner = make_learner(c, LEARNER_MLP, POOLED_BATCH);
    round_parameters(c, hst_module_child(c, learner.model, "fc1"));
    for (int step = 0; step < 4; step++) {
        hst_optim *optim = rules[step](c, hst_module_parameters(c, learner.model), 0.01);
        hst_optim_cosine_schedule(c, optim, 10);
        learner.optim = hst_optim_scaled(c, optim, learner.scaler);
        learner_step(c, &learner, step);
    }
    keep_parameters(c, learner.model, results);
}

static void threads_train_on_the_pool(void **state) {
    (void)state;
    expect_the_same_bits_as_alone(train_with_every_rule);
}

static void finetune(hst_ctx *c, int index, hst_list *results) {
    char out[16];
    snprintf(out, sizeof out, "tuned%d", index);
    hst_set_threads(c, 1);
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.lora = 1 + index;
    options.seq_len = 8;
    options.batch_size = options.max_steps = options.recompute = options.overwrite = 1;
    options.held_out = 0;
    hst_finetune_with(c, "llama", "notes.txt", out, &options);
    keep_parameters(c, hst_pretrained_load(c, out), results);
}

static void threads_finetune_one_base(void **state) {
    (void)state;
    write_small_llama("llama");
    write_quoted("notes.txt", "the rain in the hills, and a hen in a pen");
    expect_the_same_bits_as_alone(finetune);
}

/* None of these has been used before the threads start, so what is lazy in them is raced for. */
static struct {
    struct learner learners[LEARNER_KIND_COUNT];
    hst_module *llama;
    hst_policy *policy;
    hst_tokenizer *tokenizer;
    hst_safetensors *file;
} shared;

static void evaluate(hst_ctx *c, int index, hst_list *results) {
    hst_set_threads(c, 1);
    hst_policy_json(c, shared.policy);
    hst_no_grad_begin(c);
    hst_autocast_policy_begin(c, index % 2 ? HST_F16 : HST_BF16, shared.policy);
    for (int kind = 0; kind < LEARNER_KIND_COUNT; kind++) {
        const struct learner *learner = &shared.learners[kind];
        hst_list_append_tensor(c, results, NULL, hst_forward(c, learner->model, learner->inputs));
    }
    hst_tensor *ids = hst_tokenizer_encode(c, shared.tokenizer, "in the  a 12<|im_end|>", -1);
    hst_list_append_tensor(c, results, NULL, hst_tokenizer_decode(c, shared.tokenizer, ids));
    hst_list_append_tensor(c, results, NULL,
                           hst_forward(c, shared.llama, hst_unsqueeze(c, ids, 0)));
    hst_list_append_tensor(c, results, NULL,
                           hst_safetensors_tensor(c, shared.file, "model.norm.weight"));
}

static void threads_share_models_a_policy_a_tokenizer_and_a_file(void **state) {
    hst_ctx *c = *state;
    for (int kind = 0; kind < LEARNER_KIND_COUNT; kind++) {
        shared.learners[kind] = make_learner(c, kind, SMALL_BATCH);
        hst_module_set_training(c, shared.learners[kind].model, false);
    }
    write_small_llama("llama");
    shared.llama = hst_pretrained_load(c, "llama");
    shared.tokenizer = hst_tokenizer_load(c, "llama");
    shared.file = hst_safetensors_open(c, "llama/model.safetensors");
    shared.policy = hst_policy_deny(c, hst_policy_new(c, HST_O1), "linear", "*head");
    expect_ok(c);
    expect_the_same_bits_as_alone(evaluate);
}

/* A garbage collector's thread: it releases the handles that come down a pipe. */
static int finalizer_pipe[2];

static void *finalize(void *unused) {
    void *handle;
    while (read(finalizer_pipe[0], &handle, sizeof handle) == sizeof handle) {
        hst_release(handle);
    }
    return unused;
}

static void abandon(hst_ctx *c, void *handle) {
    handle = hst_retain(handle);
    if (write(finalizer_pipe[1], &handle, sizeof handle) != sizeof handle) {
        hst_error_set(c, HST_ERR_IO, "the pipe is closed");
    }
}

/* A graph that never ran backward dies over there, while the next is built on the same leaves. */
static void train_and_abandon(hst_ctx *c, int index, hst_list *results) {
    hst_set_threads(c, 1);
    hst_scope whole = hst_scope_begin(c);
    struct learner learner = make_learner(c, index % LEARNER_KIND_COUNT, SMALL_BATCH);
    for (int step = 0; step < STEPS; step++) {
        hst_scope scope = hst_autocast_begin(c, HST_BF16);
        hst_tensor *unused = hst_retain(hst_forward(c, learner.model, learner.inputs));
        abandon(c, hst_modes_capture(c));
        abandon(c, hst_optim_state(c, learner.optim));
        hst_scope_end(c, scope);
        abandon(c, unused);
        hst_release(unused);
        learner_step(c, &learner, step);
    }
    keep_parameters(c, learner.model, results);
    abandon(c, learner.set);
    abandon(c, learner.model);
    hst_scope_end(c, whole);
}

static void another_thread_releases_handles(void **state) {
    (void)state;
    pthread_t finalizer;
    assert_int_equal(pipe(finalizer_pipe), 0);
    assert_int_equal(pthread_create(&finalizer, NULL, finalize, NULL), 0);
    expect_the_same_bits_as_alone(train_and_abandon);
    close(finalizer_pipe[1]);
    pthread_join(finalizer, NULL);
    close(finalizer_pipe[0]);
}

/* A step cut into stages, with scopes, modes and an error left open between them. */
static struct {
    hst_ctx *c;
    struct learner learner;
    int stage;
    hst_scope step, region;
    hst_tensor *value;
    hst_dtype logits_dtype;
    hst_status error;
} moving;

enum {
    STAGES = 8
};

static void *run_stage(void *unused) {
    hst_ctx *c = moving.c;
    const struct learner *learner = &moving.learner;
    switch (moving.stage % STAGES) {
    case 0:
        moving.step = hst_scope_begin(c);
        hst_seed(c, moving.stage / STAGES);
        moving.region = hst_autocast_begin(c, HST_F16);
        break;
    case 1:
        moving.value = hst_forward(c, learner->model, learner->inputs);
        moving.logits_dtype = hst_tensor_dtype(c, moving.value);
        break;
    case 2:
        moving.value = hst_cross_entropy(c, moving.value, learner->labels);
        hst_neg(c, NULL);
        break;
    case 3:
        moving.error = hst_error(c);
        hst_error_clear(c);
        hst_scope_return(c, moving.region, moving.value);
        break;
    case 4:
        hst_optim_backward(c, learner->optim, moving.value, 1);
        break;
    case 5:
        hst_optim_step(c, learner->optim);
        break;
    case 6:
        hst_optim_zero_grad(c, learner->optim);
        break;
    default:
        hst_scope_end(c, moving.step);
    }
    return unused;
}

static void a_context_moves_between_threads_within_a_step(void **state) {
    hst_ctx *c = moving.c = *state;
    struct learner control = make_learner(c, LEARNER_TRANSFORMER, SMALL_BATCH);
    for (int step = 0; step < STEPS; step++) {
        learner_step(c, &control, step);
    }
    moving.learner = make_learner(c, LEARNER_TRANSFORMER, SMALL_BATCH);
    for (moving.stage = 0; moving.stage < STEPS * STAGES; moving.stage++) {
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, run_stage, NULL), 0);
        pthread_join(thread, NULL);
    }
    assert_int_equal(moving.logits_dtype, HST_F16);
    assert_int_equal(moving.error, HST_ERR_HANDLE);
    assert_int_equal(hst_optim_applied_steps(c, moving.learner.optim), STEPS);
    assert_true(all_same_bits(c, snapshot(c, moving.learner.model), snapshot(c, control.model)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_race_to_make_the_first_call), /* with no fixture, and first */
        FILE_TEST(threads_train_save_and_load),
        CONTEXT_TEST(threads_train_on_the_pool),
        FILE_TEST(threads_finetune_one_base),
        FILE_TEST(threads_share_models_a_policy_a_tokenizer_and_a_file),
        CONTEXT_TEST(another_thread_releases_handles),
        CONTEXT_TEST(a_context_moves_between_threads_within_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
