/* Stops, kills and resumes `halfstep train`. No test rests on how fast anything runs: each waits
 * for what it needs to see. */
#include "support/command.h"

#include "base/compiler.h"
#include "core/philox.h"

#include <halfstep/halfstep.h>

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECKPOINT "run/checkpoint.safetensors"
#define WEIGHTS "run/model.safetensors"

/* 39 steps, 13 to an epoch. */
#define SHORT "--batch-size=8", "--lr=1e-2", "--json"
#define ENDLESS "--batch-size=8", "--max-steps=10000000", "--threads=1", "--json"
#define RESUME(status, ...) RUN(status, "train", "--resume", "--out=run", "--json", __VA_ARGS__)

enum {
    PATIENCE_MILLISECONDS = 60000,
    /* Limits on a file's size. The weights take 24 kB, and a checkpoint three times that. */
    ROOM_FOR_NEITHER = 8000,
    ROOM_FOR_WEIGHTS = 40000,
};

#define WAIT_UNTIL(condition)                                  \
    for (int waited = 0; !(condition); waited++, usleep(1000)) \
    assert_true(waited < PATIENCE_MILLISECONDS)

/* The child that is running, which a test that fails must not leave behind. */
static pid_t child;

static int tear_down(void **state) {
    if (child) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        child = 0;
    }
    return scratch_leave(state);
}

static void finish(int status) {
    pid_t ending = child;
    child = 0;
    program_finish(status, ending);
}

/* The child stays to be waited for. */
static bool child_has_ended(void) {
    siginfo_t info = {0};
    assert_int_equal(waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT), 0);
    return info.si_pid != 0;
}

static bool has_stepped(void) {
    return file_has("stderr", "  loss ");
}

static void start_endless_run(void) {
    child = program_start(TRAINING(ENDLESS, "--out=run"));
    WAIT_UNTIL(has_stepped());
}

static int64_t steps_in(const char *checkpoint) {
    hst_ctx *c = hst_ctx_new();
    hst_value steps = {0};
    hst_checkpoint_get_value(c, hst_checkpoint_open(c, checkpoint), "steps", &steps);
    assert_string_equal(hst_error_message(c), "");
    hst_ctx_free(c);
    return steps.as.integer;
}

struct outcome {
    double figures[5];
};

static struct outcome last_outcome(void) {
    return (struct outcome){{reported("steps"), reported("skipped_steps"), reported("loss"),
                             reported("test_loss"), reported("test_accuracy")}};
}

/* The last command's report, and the folder "run", against those of a run in "whole". Equal
 * checkpoints mean equal moments, masters, scales and generators too. */
static void expect_as_whole(struct outcome whole) {
    struct outcome outcome = last_outcome();
    assert_memory_equal(&outcome, &whole, sizeof whole);
    assert_true(files_are_equal(WEIGHTS, "whole/model.safetensors"));
    assert_true(files_are_equal(CHECKPOINT, "whole/checkpoint.safetensors"));
    assert_int_equal(folder_entry_count("run"), 3);
}

/* Takes the endless run in "run" 20 steps further, and compares it with one that never stopped. */
static void expect_endless_run_to_resume(void) {
    char stop[64];
    snprintf(stop, sizeof stop, "--stop-after=%lld", (long long)steps_in(CHECKPOINT) + 20);
    TRAIN(0, ENDLESS, "--out=whole", "--overwrite", stop);
    struct outcome whole = last_outcome();
    RESUME(0, stop);
    expect_as_whole(whole);
}

static void write_text(const char *path, const char *text) {
    file_write(path, text, strlen(text));
}

static void a_stopped_run_resumes_to_the_same_bits_in_every_mode(void **state) {
    (void)state;
    write_text("policy.json",
               "{\"version\": 1, \"rules\": [{\"modules\": \"fc2\", \"deny\": [\"linear\"]}]}");
    char *const modes[][3] = {
        {"--precision=f32"},
        {"--precision=f16"},
        {"--precision=bf16"},
        {"--precision=f16", "--level=O2"},
        {"--precision=bf16", "--level=O2"},
        {"--compact"},
        {"--clip-norm=0.1", "--policy=policy.json", "--seed=7"},
        {"--model=cnn", "--level=O2", "--max-steps=15"},
        {"--model=cnn", "--compact", "--max-steps=15"},
    };
    for (int i = 0; i < COUNT_OF(modes); i++) {
        char *const *mode = modes[i];
        TRAIN(0, SHORT, "--out=whole", "--overwrite", mode[0], mode[1], mode[2]);
        struct outcome whole = last_outcome();

        TRAIN(0, SHORT, "--out=run", "--overwrite", "--stop-after=5", mode[0], mode[1], mode[2]);
        assert_true(reported("steps") == 5 && reported("planned_steps") == whole.figures[0]);
        assert_false(files_are_equal(WEIGHTS, "whole/model.safetensors"));
        /* To the end of an epoch with the flags given again, and from there with none. */
        TRAIN(0, SHORT, "--out=run", "--resume", "--stop-after=13", "--threads=1", mode[0], mode[1],
              mode[2]);
        expect_in_file("stderr", "resuming after step 5 of");
        assert_true(reported("steps") == 13);
        RESUME(0, "--threads=2");
        expect_as_whole(whole);
    }
}

static void a_run_stopped_among_skipped_steps_keeps_its_scale_and_its_counts(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--lr=1", "--level=O2", "--out=whole");
    struct outcome whole = last_outcome();
    int stops_after_a_skip = 0;
    double skipped = 0;
    for (int step = 1; step <= 10; step++) {
        char stop[32];
        snprintf(stop, sizeof stop, "--stop-after=%d", step);
        TRAIN(0, SHORT, "--lr=1", "--level=O2", "--out=run", "--resume", stop);
        stops_after_a_skip += reported("skipped_steps") > skipped;
        skipped = reported("skipped_steps");
    }
    assert_true(stops_after_a_skip >= 2);
    RESUME(0, NULL);
    expect_as_whole(whole);
}

static int64_t random_below(int64_t limit) {
    static int64_t draws;
    return (int64_t)(random_unit((struct random_stream){.seed = 1}, draws++) * (double)limit);
}

static bool has_half_written_save(void) {
    struct stat status;
    return stat(CHECKPOINT ".halfstep-draft0", &status) == 0 && status.st_size > 0;
}

/* Freezes the child at random moments until one finds a save in flight, or the child gone. */
static void freeze_in_a_save(void) {
    for (;;) {
        usleep((useconds_t)random_below(1000));
        kill(child, SIGSTOP);
        siginfo_t info;
        assert_int_equal(waitid(P_PID, (id_t)child, &info, WEXITED | WSTOPPED | WNOWAIT), 0);
        if (info.si_code != CLD_STOPPED || has_half_written_save()) {
            return;
        }
        kill(child, SIGCONT);
    }
}

static void a_run_killed_at_fifty_moments_resumes_to_the_same_bits(void **state) {
    (void)state;
#define PLAN "--batch-size=8", "--max-steps=1000", "--level=O2", "--threads=1", "--json"
    TRAIN(0, PLAN, "--out=whole");
    struct outcome whole = last_outcome();
    enum {
        WHILE_STARTING,
        WHILE_TRAINING,
        WHILE_SAVING,
        MOMENTS
    };
    int kills = 0;
    for (int starts = 0; kills < 50; starts++) {
        assert_true(starts < 1000);
        int moment = kills % MOMENTS;
        char interval[32];
        snprintf(interval, sizeof interval, "--save-every=%d",
                 moment == WHILE_SAVING ? 1 : 1 + (int)random_below(20));
        child = program_start(TRAINING(PLAN, "--out=run", "--resume", interval));
        if (moment != WHILE_STARTING) {
            WAIT_UNTIL(has_stepped() || child_has_ended());
        }
        usleep((useconds_t)random_below(10000));
        if (moment == WHILE_SAVING) {
            freeze_in_a_save();
        }
        kill(child, SIGKILL);

        siginfo_t info;
        assert_int_equal(waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT), 0);
        if (info.si_code == CLD_KILLED) {
            finish(-SIGKILL);
            kills++;
        } else {
            /* The run outran its kill, so the kills that are left fall on a new one. */
            finish(0);
            expect_as_whole(whole);
            assert_int_equal(unlink(CHECKPOINT) | unlink(WEIGHTS) | unlink("run/config.json"), 0);
        }
    }
    TRAIN(0, PLAN, "--out=run", "--resume");
    expect_as_whole(whole);
#undef PLAN
}

static void a_run_killed_before_its_first_save_resumes_with_its_own_flags(void **state) {
    (void)state;
    child = program_start(TRAINING(ENDLESS, "--out=run", "--save-seconds=1e9"));
    WAIT_UNTIL(has_stepped());
    kill(child, SIGKILL);
    finish(-SIGKILL);
    assert_int_equal(steps_in(CHECKPOINT), 0);
    RESUME(1, "--batch-size=9");
    expect_endless_run_to_resume();
    expect_in_file("stderr", "starts at its first");
}

static void saves_come_by_time(void **state) {
    (void)state;
    child = program_start(TRAINING(ENDLESS, "--out=run", "--save-seconds=0.01"));
    WAIT_UNTIL(has_stepped() && steps_in(CHECKPOINT) > 0);
    int64_t first = steps_in(CHECKPOINT);
    WAIT_UNTIL(steps_in(CHECKPOINT) > first);
}

static void resume_suits_a_script_that_always_passes_it(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=whole");
    struct outcome whole = last_outcome();
    for (int start = 0; start < 2; start++) {
        TRAIN(0, SHORT, "--out=run", "--resume", "--stop-after=20");
        assert_true(reported("steps") == 20);
    }
    expect_in_file("stderr", "at step 20 already");
    TRAIN(0, SHORT, "--out=run", "--resume", "--stop-after=1000");
    expect_as_whole(whole);
    assert_false(file_has("stderr", "continue with"));

    assert_int_equal(unlink(WEIGHTS), 0);
    TRAIN(0, SHORT, "--out=run", "--resume");
    expect_in_file("stderr", "has taken all its 39 steps");
    assert_false(has_stepped());
    expect_as_whole(whole);
}

static void the_printed_command_resumes_from_any_folder_name(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=--it's $x; `a` \"b\"", "--stop-after=5");
    struct contents err = file_read("stderr");
    char *command = strstr(err.data, "continue with:\n");
    assert_non_null(command);
    program_run(0, (char *[]){"/bin/sh", "-c", strchr(command, '\n'), NULL});
    free(err.data);
    expect_in_file("stdout", "39 steps (0 skipped), 34 of them now");
}

static void changed_flags_are_refused_by_name(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=whole", "--stop-after=5");
    TRAIN(0, SHORT, "--out=run", "--stop-after=5");
    char *const changes[][2] = {
        {"--model=cnn", "--model was mlp-tiny, and is now cnn\n"},
        {"--precision=f32", "--precision was f16, and is now f32\n"},
        {"--level=O2", "--level was O1, and is now O2\n"},
        {"--compact", "--compact was not given, and is now on\n"},
        {"--epochs=4", "--epochs was 3, and is now 4\n"},
        {"--max-steps=30", "--max-steps was not given, and is now 30\n"},
        {"--batch-size=16", "--batch-size was 8, and is now 16\n"},
        {"--lr=0.0100000001", "--lr was 0.01, and is now 0.0100000001\n"},
        {"--clip-norm=1", "--clip-norm was 0, and is now 1\n"},
        {"--seed=1", "--seed was 0, and is now 1\n"},
    };
    for (int i = 0; i < COUNT_OF(changes); i++) {
        RESUME(1, changes[i][0]);
        expect_in_file("stderr", changes[i][1]);
    }
    RESUME(1, "--seed=1", "--epochs=4");
    assert_true(file_has("stderr", "--seed was") && file_has("stderr", "--epochs was"));
    assert_true(files_are_equal(CHECKPOINT, "whole/checkpoint.safetensors"));
    assert_true(files_are_equal(WEIGHTS, "whole/model.safetensors"));

    /* Other spellings, and defaults made explicit, are no change. */
    RESUME(0, "--lr=0.010", "--epochs=3", "--level=O1", "--precision=f16", "--save-every=7");
}

static void data_is_compared_by_its_contents(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=whole");
    TRAIN(0, SHORT, "--out=run", "--stop-after=5");
    assert_int_equal(mkdir("moved", 0777), 0);
    const char *train[] = {"moved/train-images.idx3-ubyte", "moved/train-labels.idx1-ubyte"};
    const char *test[] = {"moved/t10k-images.idx3-ubyte.gz", "moved/t10k-labels.idx1-ubyte.gz"};

    write_split(train[0], train[1], TRAIN_COUNT, 1);
    write_split(test[0], test[1], TEST_COUNT, TEST_COUNT / 10);
    RESUME(1, "--data=moved");
    expect_in_file("stderr", "the training set of --data was 100 images of 4x6 with the checksum");
    assert_false(file_has("stderr", "the test set"));

    write_split(train[0], train[1], TRAIN_COUNT, 0);
    struct contents images = file_read(train[0]);
    images.data[images.size - 1] ^= 1;
    file_write(train[0], images.data, images.size);
    free(images.data);
    write_split(test[0], test[1], TEST_COUNT - 1, 0);
    RESUME(1, "--data=moved");
    expect_in_file("stderr", "the training set of --data was");
    expect_in_file("stderr", "and is now 299 images");

    write_split(train[0], train[1], TRAIN_COUNT, 0);
    write_split(test[0], test[1], TEST_COUNT, TEST_COUNT / 10);
    RESUME(0, "--data=moved");
    assert_true(files_are_equal(WEIGHTS, "whole/model.safetensors"));
}

static void a_policy_is_compared_by_its_rules_and_outlives_its_file(void **state) {
    (void)state;
    write_text("first.json", "{\"version\": 1, \"level\": \"O2\", \"deny\": [\"relu\"]}");
    write_text("same.json", "{\"deny\":[\"relu\"],\n\"level\":\"O2\",\"version\":1}\n");
    write_text("other.json", "{\"version\": 1, \"level\": \"O2\", \"deny\": [\"linear\"]}");
    TRAIN(0, SHORT, "--out=whole", "--policy=first.json");
    struct outcome whole = last_outcome();
    TRAIN(0, SHORT, "--out=run", "--policy=first.json", "--stop-after=5");
    assert_int_equal(unlink("first.json"), 0);

    RESUME(1, "--policy=other.json");
    expect_in_file("stderr", "--policy was {");
    assert_true(file_has("stderr", "relu") && file_has("stderr", "linear"));
    RESUME(0, "--policy=same.json", "--stop-after=9");
    RESUME(0, NULL);
    expect_as_whole(whole);

    TRAIN(0, SHORT, "--out=run", "--overwrite", "--stop-after=5");
    RESUME(1, "--policy=same.json");
    expect_in_file("stderr", "--policy was not given, and is now {");
}

static void a_damaged_checkpoint_is_refused_and_left_alone(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=run", "--stop-after=5");
    struct contents good = file_read(CHECKPOINT);
    good.data[good.size / 2] ^= 1;
    const size_t sizes[] = {good.size, good.size - 1, 0};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        file_write(CHECKPOINT, good.data, sizes[i]);
        file_write("damaged", good.data, sizes[i]);
        RESUME(1, NULL);
        expect_in_file("stderr", CHECKPOINT);
        assert_true(files_are_equal(CHECKPOINT, "damaged"));
    }
    free(good.data);
    TRAIN(0, SHORT, "--out=run", "--overwrite");
}

static void another_runs_folder_is_replaced_only_when_asked(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=whole");
    TRAIN(0, SHORT, "--out=run");
    TRAIN(1, SHORT, "--out=run", "--seed=1");
    expect_in_file("stderr", "run holds a run already; add --resume");
    TRAIN(1, SHORT, "--out=run", "--overwrite", "--data=absent");
    assert_true(files_are_equal(CHECKPOINT, "whole/checkpoint.safetensors"));

    assert_int_equal(unlink(CHECKPOINT), 0);
    TRAIN(1, SHORT, "--out=run", "--seed=1");
    TRAIN(1, SHORT, "--out=run", "--seed=1", "--resume");
    expect_in_file("stderr", "run holds model.safetensors, but no checkpoint");
    assert_true(files_are_equal(WEIGHTS, "whole/model.safetensors"));

    /* The old weights must not pass for the new run's, and other files are not the run's to touch.
     */
    write_text("run/notes.txt", "mine");
    child = program_start(TRAINING(ENDLESS, "--out=run", "--overwrite"));
    WAIT_UNTIL(has_stepped());
    assert_int_equal(access(WEIGHTS, F_OK), -1);
    expect_in_file("run/notes.txt", "mine");
}

static void two_live_runs_cannot_share_a_folder(void **state) {
    (void)state;
    start_endless_run();
    assert_int_equal(rename("stdout", "first.out") | rename("stderr", "first.err"), 0);
    assert_int_equal(symlink("run", "link"), 0);
    RESUME(1, NULL);
    expect_in_file("stderr", "run is in use by a run that is still going");
    TRAIN(1, "--out=link", "--overwrite");
    expect_in_file("stderr", "link is in use");
    assert_int_equal(access(CHECKPOINT, F_OK), 0);
    assert_false(child_has_ended());
}

static void a_signal_saves_first_and_then_ends_the_process(void **state) {
    (void)state;
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    assert_ptr_not_equal(signal(SIGHUP, SIG_DFL), SIG_ERR); /* the tests may run under nohup */
    for (int i = 0; i < COUNT_OF(signals); i++) {
        start_endless_run();
        kill(child, signals[i]);
        finish(-signals[i]);
        assert_true(reported("steps") >= 1 && reported("steps") == (double)steps_in(CHECKPOINT));
        expect_in_file("stderr", "train --resume --out run\n");
        expect_endless_run_to_resume();
        assert_int_equal(unlink(CHECKPOINT) | unlink(WEIGHTS) | unlink("run/config.json"), 0);
    }
}

/* Makes the next child's standard error a pipe, and returns the one other end of it. */
static int pipe_standard_error(void) {
    assert_int_equal(mkfifo("stderr", 0666), 0);
    int descriptor = open("stderr", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    assert_true(descriptor >= 0);
    return descriptor;
}

static void finish_piped(int status) {
    assert_int_equal(unlink("stderr"), 0);
    write_text("stderr", "");
    finish(status);
}

static void ctrl_c_saves_though_it_ended_the_reader_of_the_messages(void **state) {
    (void)state;
    int reader = pipe_standard_error();
    child = program_start(TRAINING(ENDLESS, "--out=run"));
    char last = 0;
    WAIT_UNTIL(read(reader, &last, 1) == 1 && last == '/'); /* of "step 1/..." */
    close(reader);
    kill(child, SIGINT);
    finish_piped(-SIGINT);
    assert_true(steps_in(CHECKPOINT) >= 1 && reported("steps") == (double)steps_in(CHECKPOINT));
}

static void a_second_ctrl_c_quits_a_run_that_cannot_go_on_to_save(void **state) {
    (void)state;
    /* The child hangs in its first message, as the pipe is full. */
    int reader = pipe_standard_error();
    while (write(reader, "x", 1) == 1) {
    }
    child = program_start(TRAINING(ENDLESS, "--out=run"));
    WAIT_UNTIL(access(CHECKPOINT, F_OK) == 0);
    WAIT_UNTIL(kill(child, SIGINT) == 0 && child_has_ended());
    finish_piped(-SIGINT);
    close(reader);
    assert_int_equal(steps_in(CHECKPOINT), 0);
}

static void a_stuck_run_keeps_the_checkpoint_from_before_its_skips(void **state) {
    (void)state;
    char *const precisions[] = {"--precision=f16", "--precision=bf16"};
    for (int i = 0; i < COUNT_OF(precisions); i++) {
        TRAIN(1, "--lr=1e30", "--max-steps=500", "--json", "--out=run", "--overwrite",
              "--save-every=1", precisions[i]);
        expect_in_file("stderr", "is stuck at step 51");
        expect_in_file("stderr", "the checkpoint of step 1 is kept");
        assert_int_equal(steps_in(CHECKPOINT), 1);
        assert_int_equal(folder_entry_count("run"), 3); /* with the doctor's two */
    }
}

/* Runs a command that is given this folder for its temporary files, and no larger ones than `room`.
 */
#define RUN_CRAMPED(status, room, ...) \
    run_cramped(status, room,          \
                (char *[]){"/usr/bin/env", "TMPDIR=.", HALFSTEP_PATH, "train", __VA_ARGS__, NULL})

static void run_cramped(int status, rlim_t room, char *const *words) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}), 0);
    child = program_start(words);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    finish(status);
}

static void a_full_disk_costs_no_training_and_no_earlier_save(void **state) {
    (void)state;
    TRAIN(0, SHORT, "--out=whole");
    struct outcome whole = last_outcome();
    TRAIN(0, SHORT, "--out=run", "--stop-after=5");
    int entries = folder_entry_count(".");

    RUN_CRAMPED(1, ROOM_FOR_NEITHER, "--resume", "--out=run", "--save-every=10", "--json");
    expect_in_file("stderr",
                   "warning: cannot write " CHECKPOINT ": File too large; training goes on");
    expect_in_file("stderr", "--resume will go back to step 5");
    assert_true(reported("steps") == 39);
    assert_int_equal(folder_entry_count("."), entries);
    assert_int_equal(folder_entry_count("run"), 3);

    RUN_CRAMPED(1, ROOM_FOR_WEIGHTS, "--resume", "--out=run");
    expect_in_file("stderr", "the final weights are saved all the same");
    assert_true(files_are_equal(WEIGHTS, "whole/model.safetensors"));
    assert_int_equal(steps_in(CHECKPOINT), 5);

    RESUME(0, NULL);
    expect_as_whole(whole);
    RUN_CRAMPED(1, ROOM_FOR_NEITHER, "--resume", "--out=run", "--json");
    expect_in_file("stderr", "the checkpoint is whole");
    expect_as_whole(whole);
}

static void a_disk_that_is_full_from_the_start_is_found_before_training(void **state) {
    (void)state;
    RUN_CRAMPED(1, 200, "--data=.", "--out=run");
    expect_in_file("stderr", "cannot write " CHECKPOINT ": File too large");
    assert_false(has_stepped());
    assert_int_not_equal(access("run", F_OK), 0);
}

static void a_run_whose_folder_is_gone_is_saved_elsewhere(void **state) {
    (void)state;
    child = program_start((char *[]){"/usr/bin/env", "TMPDIR=.", HALFSTEP_PATH, "train",
                                     "--model=mlp-tiny", "--data=.", ENDLESS, "--out=run", NULL});
    WAIT_UNTIL(has_stepped());
    assert_int_equal(rename("run", "gone"), 0);
    kill(child, SIGTERM);
    finish(1);

    glob_t found;
    assert_int_equal(glob("./halfstep-rescue-*", 0, NULL, &found), 0);
    expect_in_file("stderr", found.gl_pathv[0]);
    assert_int_equal(rename(found.gl_pathv[0], "run"), 0);
    globfree(&found);
    assert_true(reported("steps") == (double)steps_in(CHECKPOINT));
    expect_endless_run_to_resume();
}

#define process_test(test) cmocka_unit_test_setup_teardown(test, command_set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        process_test(a_stopped_run_resumes_to_the_same_bits_in_every_mode),
        process_test(a_run_stopped_among_skipped_steps_keeps_its_scale_and_its_counts),
        process_test(a_run_killed_at_fifty_moments_resumes_to_the_same_bits),
        process_test(a_run_killed_before_its_first_save_resumes_with_its_own_flags),
        process_test(saves_come_by_time),
        process_test(resume_suits_a_script_that_always_passes_it),
        process_test(the_printed_command_resumes_from_any_folder_name),
        process_test(changed_flags_are_refused_by_name),
        process_test(data_is_compared_by_its_contents),
        process_test(a_policy_is_compared_by_its_rules_and_outlives_its_file),
        process_test(a_damaged_checkpoint_is_refused_and_left_alone),
        process_test(another_runs_folder_is_replaced_only_when_asked),
        process_test(two_live_runs_cannot_share_a_folder),
        process_test(a_signal_saves_first_and_then_ends_the_process),
        process_test(ctrl_c_saves_though_it_ended_the_reader_of_the_messages),
        process_test(a_second_ctrl_c_quits_a_run_that_cannot_go_on_to_save),
        process_test(a_stuck_run_keeps_the_checkpoint_from_before_its_skips),
        process_test(a_full_disk_costs_no_training_and_no_earlier_save),
        process_test(a_disk_that_is_full_from_the_start_is_found_before_training),
        process_test(a_run_whose_folder_is_gone_is_saved_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
