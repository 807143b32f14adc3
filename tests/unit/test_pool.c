/* cmocka's checks are for the main thread only, so tasks record what they see. */
#include "base/pool.h"

#include <fenv.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    MAX_CHUNKS = 300,
    MAX_THREADS = 6,
    PATIENCE_SECONDS = 120
};

struct tally {
    int threads;
    int visits[MAX_CHUNKS]; /* not atomic: the pool must order these with the caller's reads */
    atomic_bool in_use[MAX_THREADS];
    atomic_bool bad_worker;
};

static void count_visit(void *job, int64_t chunk, int worker) {
    struct tally *tally = job;
    if (worker < 0 || worker >= tally->threads || atomic_exchange(&tally->in_use[worker], true)) {
        tally->bad_worker = true;
        return;
    }
    for (volatile int delay = 0; delay < 100; delay++)
        continue;
    tally->visits[chunk]++;
    tally->in_use[worker] = false;
}

static bool visits_each_chunk_once(int threads, int chunks) {
    struct tally tally = {.threads = threads > 1 ? threads : 1};
    pool_run(threads, chunks, count_visit, &tally);
    for (int chunk = 0; chunk < MAX_CHUNKS; chunk++)
        if (tally.visits[chunk] != (chunk < chunks))
            return false;
    return !tally.bad_worker;
}

/* Each chunk waits for all the others, so a meeting ends only if every thread takes one. */
struct meeting {
    int threads;
    atomic_int arrived;
    int linger_microseconds; /* for all but the caller */
    atomic_int left, rounding_up, deaf;
};

static void meet(void *job, int64_t chunk, int worker) {
    (void)chunk;
    struct meeting *meeting = job;
    meeting->arrived++;
    while (meeting->arrived < meeting->threads)
        usleep(50);

    volatile float tiny = 0x1p-40f;
    meeting->rounding_up += 1 + tiny > 1;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    meeting->deaf += sigismember(&blocked, SIGINT) && sigismember(&blocked, SIGTERM);
    if (worker != 0)
        usleep(meeting->linger_microseconds);
    meeting->left++;
}

static void hold(struct meeting *meeting) {
    pool_run(meeting->threads, meeting->threads, meet, meeting);
}

static void each_chunk_runs_once_on_a_worker_of_its_own(void **state) {
    (void)state;
    for (int round = 0; round < 3000; round++)
        assert_true(visits_each_chunk_once(round % (MAX_THREADS + 2) - 1, round % 299));
}

static void sleepers_wake_for_work_and_for_its_end(void **state) {
    (void)state;
    for (int pause = 0; pause < 2000; pause += 20) {
        struct meeting meeting = {.threads = 3, .linger_microseconds = pause};
        hold(&meeting);
        assert_int_equal(meeting.left, 3);
        usleep(pause);
    }
}

static void workers_follow_the_callers_rounding_mode(void **state) {
    (void)state;
    struct meeting before = {.threads = 3}, upward = {.threads = 3}, after = {.threads = 3};
    hold(&before);
    fesetround(FE_UPWARD);
    hold(&upward);
    fesetround(FE_TONEAREST);
    hold(&after);
    assert_int_equal(before.rounding_up, 0);
    assert_int_equal(upward.rounding_up, 3);
    assert_int_equal(after.rounding_up, 0);
}

static void only_workers_block_signals(void **state) {
    (void)state;
    struct meeting meeting = {.threads = 4};
    hold(&meeting);
    assert_int_equal(meeting.deaf, 3);
}

static void run_nested(void *failures, int64_t chunk, int worker) {
    (void)worker;
    *(atomic_int *)failures += !visits_each_chunk_once(3, (int)chunk);
}

static void a_task_can_start_a_run(void **state) {
    (void)state;
    atomic_int failures = 0;
    pool_run(3, 100, run_nested, &failures);
    assert_int_equal(failures, 0);
}

static void *call_repeatedly(void *failures) {
    for (int round = 0; round < 1000; round++)
        *(atomic_int *)failures += !visits_each_chunk_once(2 + round % 3, round % 50);
    return NULL;
}

static void several_threads_can_call_at_once(void **state) {
    (void)state;
    atomic_int failures = 0;
    pthread_t callers[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, call_repeatedly, &failures), 0);
    for (int i = 0; i < 3; i++)
        pthread_join(callers[i], NULL);
    assert_int_equal(failures, 0);
}

static void *hold_in_background(void *meeting) {
    hold(meeting);
    return NULL;
}

static void a_child_forked_during_a_run_gets_new_workers(void **state) {
    (void)state;
#ifdef UNDER_EMULATOR
    skip(); /* qemu-user 7.2 fails an assertion of its own at a new thread after such a fork */
#elif defined(__SANITIZE_THREAD__)
    skip(); /* the sanitizer forbids such threads */
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
    skip();
#endif
#endif
    struct meeting in_parent = {.threads = 3, .linger_microseconds = 200000};
    pthread_t caller;
    assert_int_equal(pthread_create(&caller, NULL, hold_in_background, &in_parent), 0);
    while (in_parent.arrived < in_parent.threads)
        usleep(50);

    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS / 4);
        hold(&(struct meeting){.threads = 3});
        _exit(visits_each_chunk_once(3, MAX_CHUNKS) ? 0 : 1);
    }
    pthread_join(caller, NULL);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(in_parent.left, 3);
}

/* Runs first, while the pool is empty. No address space has room for such a stack. */
static void the_caller_works_alone_until_threads_can_start(void **state) {
    (void)state;
    pthread_attr_t usual, impossible;
    assert_int_equal(pthread_getattr_default_np(&usual), 0);
    assert_int_equal(pthread_attr_init(&impossible), 0);
    assert_int_equal(pthread_attr_setstacksize(&impossible, SIZE_MAX / 4), 0);
    assert_int_equal(pthread_setattr_default_np(&impossible), 0);
    struct tally tally = {.threads = 1};
    pool_run(3, MAX_CHUNKS, count_visit, &tally);
    assert_int_equal(pthread_setattr_default_np(&usual), 0);
    pthread_attr_destroy(&impossible);
    pthread_attr_destroy(&usual);

    assert_false(tally.bad_worker);
    for (int chunk = 0; chunk < MAX_CHUNKS; chunk++)
        assert_int_equal(tally.visits[chunk], 1);
    hold(&(struct meeting){.threads = 3});
}

int main(void) {
    alarm(PATIENCE_SECONDS); /* a lost wake-up shows as a hang */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caller_works_alone_until_threads_can_start),
        cmocka_unit_test(each_chunk_runs_once_on_a_worker_of_its_own),
        cmocka_unit_test(sleepers_wake_for_work_and_for_its_end),
        cmocka_unit_test(workers_follow_the_callers_rounding_mode),
        cmocka_unit_test(only_workers_block_signals),
        cmocka_unit_test(a_task_can_start_a_run),
        cmocka_unit_test(several_threads_can_call_at_once),
        cmocka_unit_test(a_child_forked_during_a_run_gets_new_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
