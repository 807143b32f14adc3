/* One atomic word, the offer, holds a run's thread count and its number of unclaimed chunks. A
 * thread claims a chunk by decrementing it, and only then reads the run's description, which the
 * unfinished chunk keeps alive. So workers never join or leave a run, there is no lock to be
 * descheduled with, and a worker that comes late is not missed.
 *
 * The claim does not say which chunk. Each thread has a share of neighbouring ones, and helps with
 * the others' when its own are gone. So it reads memory in one stream, and from one op to the next
 * mostly meets the part of a tensor that is in its own cache. */
#include "base/pool.h"

#include "base/compiler.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum {
    OFFER_CHUNK_BITS = 54,
    /* Longer than the serial gaps within a training step, since a wake-up costs 50 us or more. */
    SPIN_NANOSECONDS = 200000,
    SPINS_PER_CLOCK_READ = 32,
    NANOSECONDS_BETWEEN_MOVES = 5000000,
};

static const uint64_t OFFER_CHUNK_MASK = (UINT64_C(1) << OFFER_CHUNK_BITS) - 1;

#ifdef __x86_64__
/* fenv_t would bring the x87 state too, which is slow to load and which no kernel uses. */
typedef unsigned float_mode;

static void float_mode_get(float_mode *mode) {
    *mode = _mm_getcsr();
}

static void float_mode_set(const float_mode *mode) {
    _mm_setcsr(*mode);
}
#else
typedef fenv_t float_mode;

static void float_mode_get(float_mode *mode) {
    fegetenv(mode);
}

static void float_mode_set(const float_mode *mode) {
    fesetenv(mode);
}
#endif

/* Whoever clears another thread's `asleep` owes it one post. */
struct sleeper {
    alignas(CACHE_LINE) atomic_bool asleep;
    sem_t alarm;
};

/* The chunks of a share that no thread has taken. */
struct share {
    alignas(CACHE_LINE) _Atomic int64_t next;
    int64_t end;
};

static struct {
    /* The caller that set `busy` owns the plain fields. It is worker 0. */
    alignas(CACHE_LINE) atomic_bool busy;
    int started; /* sleepers that are ready for use, the caller's included */

    alignas(CACHE_LINE) _Atomic uint64_t offer;
    pool_task task;
    void *job;
    float_mode mode;
    atomic_int caller_cpu;

    alignas(CACHE_LINE) _Atomic int64_t unfinished;
    struct sleeper sleepers[POOL_MAX_THREADS];
    struct share shares[POOL_MAX_THREADS];
} pool;

static void relax(void) {
#if defined(__x86_64__)
    _mm_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static bool offer_is_open(uint64_t offer, int worker) {
    return (offer & OFFER_CHUNK_MASK) != 0 && worker < (int)(offer >> OFFER_CHUNK_BITS);
}

/* The caller waits for the end of its run, and the others for a chunk. */
static bool wait_is_over(int worker) {
    if (worker == 0)
        return atomic_load(&pool.unfinished) == 0;
    return offer_is_open(atomic_load(&pool.offer), worker);
}

static bool spin(int worker) {
    int64_t deadline = nanoseconds() + SPIN_NANOSECONDS;
    do {
        for (int i = 0; i < SPINS_PER_CLOCK_READ; i++) {
            if (wait_is_over(worker))
                return true;
            relax();
        }
    } while (nanoseconds() < deadline);
    return false;
}

static void wait_for_turn(int worker) {
    struct sleeper *self = &pool.sleepers[worker];
    while (!wait_is_over(worker) && !spin(worker)) {
        atomic_store(&self->asleep, true);
        if (wait_is_over(worker) && atomic_exchange(&self->asleep, false))
            return;
        while (sem_wait(&self->alarm) != 0) {
            /* A signal interrupted the caller. */
        }
    }
}

static void wake(int worker) {
    struct sleeper *sleeper = &pool.sleepers[worker];
    if (atomic_load(&sleeper->asleep) && atomic_exchange(&sleeper->asleep, false))
        sem_post(&sleeper->alarm);
}

static void deal_shares(int threads, int64_t chunks) {
    for (int64_t worker = 0, start = 0; worker < threads; worker++) {
        atomic_store_explicit(&pool.shares[worker].next, start, memory_order_relaxed);
        start += chunks / threads + (worker < chunks % threads);
        pool.shares[worker].end = start;
    }
}

/* There are as many claims as chunks, so whoever holds one finds one. */
static int64_t redeem_claim(int worker, int threads) {
    for (int owner = worker;; owner = (owner + 1) % threads) {
        struct share *share = &pool.shares[owner];
        if (atomic_load_explicit(&share->next, memory_order_relaxed) >= share->end)
            continue;
        int64_t chunk = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed);
        if (chunk < share->end)
            return chunk;
    }
}

static void take_chunks(int worker) {
    uint64_t offer = atomic_load(&pool.offer);
    while (offer_is_open(offer, worker)) {
        if (!atomic_compare_exchange_weak(&pool.offer, &offer, offer - 1))
            continue;
        if (worker != 0)
            float_mode_set(&pool.mode);
        pool.task(pool.job, redeem_claim(worker, (int)(offer >> OFFER_CHUNK_BITS)), worker);
        if (atomic_fetch_sub(&pool.unfinished, 1) == 1)
            wake(0);
        offer = atomic_load(&pool.offer);
    }
}

/* A scheduler may wake a worker on its waker's processor and, since both then take turns there,
 * leave it for seconds while another processor idles. Barring that one for a moment moves the
 * worker without pinning it. */
static void step_aside_from_caller(int worker, int64_t *last_move) {
    int cpu = sched_getcpu();
    if (cpu < 0 || cpu != atomic_load_explicit(&pool.caller_cpu, memory_order_relaxed) ||
        nanoseconds() - *last_move < NANOSECONDS_BETWEEN_MOVES)
        return;
    *last_move = nanoseconds();
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) <= worker)
        return;
    cpu_set_t others = allowed;
    CPU_CLR(cpu, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

static void *worker_main(void *sleeper) {
    int worker = (int)((struct sleeper *)sleeper - pool.sleepers);
    int64_t last_move = 0;
    for (;;) {
        wait_for_turn(worker);
        step_aside_from_caller(worker, &last_move);
        take_chunks(worker);
    }
    return NULL;
}

/* A thread inherits its signal mask, and the program's signals are not ours to receive. */
static bool start_thread(struct sleeper *sleeper) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, worker_main, sleeper) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

/* Returns how many of `threads` there are to work with. */
static int start_workers(int threads) {
    for (; pool.started < threads; pool.started++) {
        struct sleeper *sleeper = &pool.sleepers[pool.started];
        atomic_store(&sleeper->asleep, false);
        if (sem_init(&sleeper->alarm, 0, 0) != 0)
            return pool.started;
        if (pool.started > 0 && !start_thread(sleeper)) {
            sem_destroy(&sleeper->alarm);
            return pool.started;
        }
    }
    return threads;
}

/* The child of a fork has none of the workers, nor the thread whose run was under way. */
static void forget_workers(void) {
    pool.started = 0;
    atomic_store(&pool.offer, 0);
    atomic_store(&pool.busy, false);
}

static bool survives_fork;

static void watch_for_forks(void) {
    survives_fork = pthread_atfork(NULL, NULL, forget_workers) == 0;
}

static bool run_on_workers(int threads, int64_t chunks, pool_task task, void *job) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    if (!survives_fork || atomic_exchange(&pool.busy, true))
        return false;

    threads = start_workers(threads);
    if (threads > 1) {
        pool.task = task;
        pool.job = job;
        deal_shares(threads, chunks);
        float_mode_get(&pool.mode);
        atomic_store_explicit(&pool.caller_cpu, sched_getcpu(), memory_order_relaxed);
        atomic_store(&pool.unfinished, chunks);
        atomic_store(&pool.offer, (uint64_t)threads << OFFER_CHUNK_BITS | (uint64_t)chunks);
        for (int worker = 1; worker < threads; worker++)
            wake(worker);
        take_chunks(0);
        wait_for_turn(0);
    }
    atomic_store(&pool.busy, false);
    return threads > 1;
}

void pool_run(int threads, int64_t chunks, pool_task task, void *job) {
    int64_t useful = min_i64(min_i64(threads, POOL_MAX_THREADS), chunks);
    if (useful > 1 && (uint64_t)chunks <= OFFER_CHUNK_MASK &&
        run_on_workers((int)useful, chunks, task, job))
        return;
    for (int64_t chunk = 0; chunk < chunks; chunk++)
        task(job, chunk, 0);
}
