/* The scenarios, the commands and the example on ranks that mpiexec starts. */
#include "support/check.h"
#include "support/command.h"
#include "support/models.h"

#include "base/clock.h"
#include "base/compiler.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LAUNCH(ranks, ...) ((char *[]){"/usr/bin/env", "mpiexec", "-n", ranks, __VA_ARGS__, NULL})
#define ON_RANKS(status, ranks, ...) program_run(status, LAUNCH(ranks, HALFSTEP_PATH, __VA_ARGS__))

/* The last batch of an epoch has one example, for which all ranks but one have nothing to do. */
#define IMAGES "train", "--data=.", "--batch-size=33", "--json"
#define TEXT "finetune", "--data=pairs.jsonl", "--lr=1e-3", "--held-out=0.2", "--json"

static char *const counts[] = {"2", "3", "4"};

static int set_up(void **state) {
    int status = command_set_up(state);
    write_small_gpt2("gpt2");
    write_small_llama("llama");
    FILE *pairs = fopen("pairs.jsonl", "w");
    for (int i = 0; i < 16; i++) {
        fprintf(pairs, "{\"prompt\": \"say %d\", \"completion\": \"%.*s\"}\n", i, 2 + i * 7 % 20,
                " the cat sat in a hat again");
    }
    return fclose(pairs) || status;
}

static void every_scenario_holds_on_2_3_and_4_ranks(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        program_run(0, LAUNCH(counts[i], WORKER_PATH, counts[i]));
    }
}

static void expect_near_weights(const char *left_path, const char *right_path, double bound) {
    hst_ctx *c = hst_ctx_new();
    hst_list *left = hst_safetensors_tensors(c, hst_safetensors_open(c, left_path));
    hst_list *right = hst_safetensors_tensors(c, hst_safetensors_open(c, right_path));
    assert_true(hst_list_count(c, left) > 0);
    for (int64_t i = 0; i < hst_list_count(c, left); i++) {
        hst_tensor *gap = hst_sub(c, hst_list_tensor(c, left, i), hst_list_tensor(c, right, i));
        expect_near(hst_item(c, hst_max(c, hst_abs(c, gap))), 0, bound);
    }
    expect_ok(c);
    hst_ctx_free(c);
}

/* A step of AdamW moves a weight by about the rate, 1e-3, and the bound is a hundredth of that.
 * That the report is one JSON object shows that one rank prints. */
static void train_matches_one_process(void **state) {
    (void)state;
    RUN(0, IMAGES, "--model=mlp-tiny", "--precision=f32", "--out=one");
    double loss = reported("loss"), test_loss = reported("test_loss");
    for (int i = 0; i < COUNT_OF(counts); i++) {
        ON_RANKS(0, counts[i], IMAGES, "--model=mlp-tiny", "--precision=f32", "--out=all",
                 "--overwrite");
        assert_int_equal(reported("ranks"), i + 2);
        expect_near(reported("loss"), loss, 1e-6);
        expect_near(reported("test_loss"), test_loss, 1e-6);
        expect_near_weights("one/model.safetensors", "all/model.safetensors", 1e-5);
    }
}

/* The examples differ in length, so a mean of the ranks' means would not match. */
static void finetune_matches_one_process_and_resumes_on_other_ranks(void **state) {
    (void)state;
#define LLAMA TEXT, "--model=llama", "--precision=f32", "--batch-size=3", "--accumulate=2"
    RUN(0, LLAMA, "--out=one");
    double loss = reported("loss"), held_out_loss = reported("held_out_loss");
    ON_RANKS(0, "2", LLAMA, "--out=all", "--stop-after=3");
    expect_in_file("stderr", "mpiexec -n 2 ");
    RUN(0, "finetune", "--resume", "--out=all", "--stop-after=5");
    ON_RANKS(0, "4", "finetune", "--resume", "--out=all", "--recompute", "--json");
    expect_near(reported("loss"), loss, 1e-5);
    expect_near(reported("held_out_loss"), held_out_loss, 1e-5);
    expect_near_weights("one/model.safetensors", "all/model.safetensors", 1e-5);
}

/* With dropout, a 16-bit exchange that is recalled, and a device for each rank. */
static void a_stopped_run_resumes_to_the_same_bits_on_a_device(void **state) {
    (void)state;
#define GPT2 TEXT, "--model=gpt2", "--precision=f16", "--exchange=f16"
#define DEVICE "--plugin", ASYNC_DEVICE_PATH, "--device=async"
    ON_RANKS(0, "3", GPT2, "--out=whole");
    ON_RANKS(0, "3", GPT2, DEVICE, "--out=run", "--stop-after=5");
    ON_RANKS(0, "3", "finetune", DEVICE, "--resume", "--out=run");
    assert_true(files_are_equal("whole/model.safetensors", "run/model.safetensors"));
}

/* Rank 0 alone saves, so the bits would change if the others held anything else. */
static void runs_with_16_bit_weights_resume_to_the_same_bits(void **state) {
    (void)state;
    char *const modes[] = {"--level=O2", "--compact"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
#define LOW TEXT, "--model=llama", "--precision=bf16", modes[i], "--overwrite"
        ON_RANKS(0, "2", LOW, "--out=whole");
        ON_RANKS(0, "2", LOW, "--out=run", "--stop-after=5");
        ON_RANKS(0, "2", "finetune", "--resume", "--out=run");
        assert_true(files_are_equal("whole/model.safetensors", "run/model.safetensors"));
    }
}

static void the_library_stops_fine_tuning_when_one_rank_cancels(void **state) {
    (void)state;
    program_run(0, LAUNCH("2", WORKER_PATH, "2", "llama", "pairs.jsonl"));
    RUN(0, "finetune", "--resume", "--out=run");
    expect_in_file("stderr", "resuming after step 3 ");
}

static void a_run_that_diverges_fails_on_all_ranks_with_one_diagnosis(void **state) {
    (void)state;
    ON_RANKS(1, "3", IMAGES, "--model=mlp-tiny", "--lr=1e6", "--max-steps=99", "--out=run");
    expect_in_file("stderr", "the precision doctor says");
    expect_in_file("stderr", "try a lower --lr");
    expect_in_file("run/doctor.json", "overflow");
    ON_RANKS(0, "2", TEXT, "--model=llama", "--doctor", "--out=tuned");
    expect_in_file("stderr", "the precision doctor says");
}

#define BESIDE(...) ":", "-n", "1", HALFSTEP_PATH, __VA_ARGS__

static void ranks_that_differ_or_fail_get_one_error(void **state) {
    (void)state;
    ON_RANKS(1, "2", IMAGES, "--model=mlp-tiny", BESIDE(IMAGES, "--model=mlp"));
    expect_in_file("stderr", "different models: rank 0 has fc1.weight f32[64, 24], where rank 2");
    ON_RANKS(1, "1", IMAGES, "--model=mlp-tiny", BESIDE(IMAGES, "--model=mlp-tiny", "--lr=0.5"));
    expect_in_file("stderr", "rank 0 has --lr = 0.001, where rank 1 has --lr = 0.5");
    ON_RANKS(1, "1", IMAGES, "--model=mlp-tiny", BESIDE("train", "--data=nowhere"));
    expect_in_file("stderr", "halfstep: rank 1: ");
    expect_in_file("stderr", "nowhere");
}

static void a_rank_with_another_folder_or_held_out_text_is_named(void **state) {
    (void)state;
    RUN(0, TEXT, "--model=llama", "--out=run", "--stop-after=1");
    ON_RANKS(1, "1", "finetune", "--resume", "--out=run",
             BESIDE("finetune", "--resume", "--out=unseen"));
    expect_in_file("stderr", "rank 0 has a checkpoint, where rank 1 has no checkpoint");

    FILE *other = fopen("other.jsonl", "w");
    fputs("{\"prompt\": \"say\", \"completion\": \" a hat\"}\n", other);
    fclose(other);
#define TUNING "finetune", "--model=llama", "--data=pairs.jsonl"
    ON_RANKS(1, "1", TUNING, "--eval-data=pairs.jsonl", BESIDE(TUNING, "--eval-data=other.jsonl"));
    expect_in_file("stderr", "where rank 1 has the text of --eval-data = 1 sequences");
}

/* The launcher combines statuses that differ in its own way. */
static void a_mistake_in_the_flags_is_printed_once_and_ends_the_job(void **state) {
    (void)state;
    ON_RANKS(2, "3", "train", "--epochs=none");
    struct contents text = file_read("stderr");
    const char *first = strstr(text.data, "halfstep train: ");
    assert_true(first && !strstr(first + 1, "halfstep train: "));
    free(text.data);

    int ending = 0;
    waitpid(program_start(LAUNCH("1", HALFSTEP_PATH, IMAGES, BESIDE("train", "--epochs=none"))),
            &ending, 0);
    assert_int_not_equal(ending, 0);
    expect_in_file("stderr", "halfstep: rank 1: --epochs");
}

static void a_launcher_with_no_plug_in_or_of_another_mpi_is_an_error(void **state) {
    (void)state;
    program_run(0, (char *[]){"/usr/bin/env", "cp", HALFSTEP_PATH, "bare", NULL});
    program_run(1, LAUNCH("2", "env", "HALFSTEP_PLUGIN_PATH=", "./bare", IMAGES));
    expect_in_file("stderr", "MPI is not available: there is no libhalfstep-mpi.so");
    program_run(1, (char *[]){"/usr/bin/env", "PMIX_RANK=0", "SLURM_STEP_NUM_TASKS=2",
                              HALFSTEP_PATH, IMAGES, NULL});
    expect_in_file("stderr", "the launcher started 2 processes, but MPI sees only this one");
}

/* Runs that are cut off */

#define LONG_RUN IMAGES, "--model=cnn", "--max-steps=400", "--exchange=bf16"

enum {
    GRACE_SECONDS = 30 /* for a busy machine, beside the timeout */
};

/* Each rank notes its id. It returns once there is a checkpoint with weights. */
static pid_t start_long_run(char *timeout) {
    pid_t launcher = program_start(
        LAUNCH("2", "sh", "-c", "echo $$ >rank${PMI_RANK:-$OMPI_COMM_WORLD_RANK}; exec \"$@\"", "-",
               HALFSTEP_PATH, LONG_RUN, "--out=run", "--resume", "--save-every=10", timeout));
    struct stat old = {0}, now = {0};
    stat("run/checkpoint.safetensors", &old);
    while (
        stat("run/checkpoint.safetensors", &now) != 0 || now.st_size < 10000 ||
        (now.st_mtim.tv_sec == old.st_mtim.tv_sec && now.st_mtim.tv_nsec == old.st_mtim.tv_nsec)) {
        assert_int_equal(waitpid(launcher, NULL, WNOHANG), 0);
        usleep(2000);
    }
    return launcher;
}

static pid_t id_of(const char *path) {
    struct contents text = file_read(path);
    pid_t id = (pid_t)strtol(text.data, NULL, 10);
    free(text.data);
    assert_true(id > 1);
    return id;
}

static void expect_failure_after(int signal, const char *rank, pid_t launcher) {
    assert_int_equal(kill(id_of(rank), signal), 0);
    double deadline = clock_seconds() + GRACE_SECONDS;
    int ending = 0;
    while (waitpid(launcher, &ending, WNOHANG) == 0) {
        if (clock_seconds() > deadline) {
            kill(launcher, SIGTERM);
            fail_msg("the job did not end");
        }
        usleep(2000);
    }
    assert_int_not_equal(ending, 0);
    assert_false(file_has("stdout", "\"steps\":400") || file_has("stdout", "\"steps\": 400"));
}

static void a_killed_stalled_or_interrupted_job_ends_and_resumes_to_the_same_bits(void **state) {
    (void)state;
    ON_RANKS(0, "2", LONG_RUN, "--out=whole");

    expect_failure_after(SIGKILL, "rank0", start_long_run("--timeout=600"));

    expect_failure_after(SIGSTOP, "rank1", start_long_run("--timeout=3"));
    expect_in_file("stderr", "rank 0 gave up after waiting 3 s for rank 1");

    expect_failure_after(SIGINT, "rank1", start_long_run("--timeout=600"));
    expect_in_file("stderr", "interrupted, so saving");
    expect_in_file("stderr", "continue with");

    ON_RANKS(0, "2", "train", "--out=run", "--resume");
    expect_in_file("stderr", "resuming after step");
    assert_true(files_are_equal("whole/model.safetensors", "run/model.safetensors"));
}

static double last_figure(const char *path) {
    struct contents text = file_read(path);
    double figure = strtod(strrchr(text.data, ' '), NULL);
    free(text.data);
    return figure;
}

static void the_example_learns_the_same_on_any_number_of_ranks(void **state) {
    (void)state;
    program_run(0, (char *[]){EXAMPLE_PATH, NULL});
    double alone = last_figure("stdout");
    assert_true(alone > 0 && alone < 0.05);
    program_run(0, LAUNCH("3", EXAMPLE_PATH));
    expect_in_file("stdout", "3 ranks");
    expect_near(last_figure("stdout"), alone, 0.005);
}

#define ranks_test(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_leave)

int main(void) {
    /* Open MPI would refuse to run as root, or with more ranks than cores. */
    setenv("OMPI_ALLOW_RUN_AS_ROOT", "1", 0);
    setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", 0);
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0);
    const struct CMUnitTest tests[] = {
        ranks_test(every_scenario_holds_on_2_3_and_4_ranks),
        ranks_test(train_matches_one_process),
        ranks_test(finetune_matches_one_process_and_resumes_on_other_ranks),
        ranks_test(a_stopped_run_resumes_to_the_same_bits_on_a_device),
        ranks_test(runs_with_16_bit_weights_resume_to_the_same_bits),
        ranks_test(the_library_stops_fine_tuning_when_one_rank_cancels),
        ranks_test(a_run_that_diverges_fails_on_all_ranks_with_one_diagnosis),
        ranks_test(ranks_that_differ_or_fail_get_one_error),
        ranks_test(a_rank_with_another_folder_or_held_out_text_is_named),
        ranks_test(a_mistake_in_the_flags_is_printed_once_and_ends_the_job),
        ranks_test(a_launcher_with_no_plug_in_or_of_another_mpi_is_an_error),
        ranks_test(a_killed_stalled_or_interrupted_job_ends_and_resumes_to_the_same_bits),
        ranks_test(the_example_learns_the_same_on_any_number_of_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
