/* The machine's limits, with no Halfstep in them. It is compiled for the processor at hand.
 *
 *     limits THREADS
 *     fma SECONDS            ->  f32 operations a second, in registers alone
 *     stream SECONDS BYTES   ->  bytes a second that an addition in place moves, over BYTES
 */
#include "serve.h"

#include <pthread.h>

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#define CHAINS 24
#elif defined(__AVX__)
#define VECTOR_BYTES 32
#define CHAINS 12
#elif defined(__aarch64__)
#define VECTOR_BYTES 16
#define CHAINS 24
#else
#define VECTOR_BYTES 16
#define CHAINS 12
#endif

typedef float vector __attribute__((vector_size(VECTOR_BYTES)));

enum {
    LANES = VECTOR_BYTES / sizeof(float),
    TURNS = 100000,
};

/* What one thread does. A call of `work` is worth `amount` operations or bytes. */
struct task {
    vector sum;
    pthread_t thread;
    pthread_barrier_t *ready;
    void (*work)(void *);
    double amount;
    double seconds;
    size_t count; /* of vectors in each of the stream's two arrays */
    vector *arrays;
    double rate;
};

/* The chains are independent, and enough to fill every pipe while they fit in the registers. */
static void multiply_and_add(void *user) {
    struct task *task = user;
    vector chains[CHAINS];
#pragma GCC unroll 24
    for (int i = 0; i < CHAINS; i++) {
        chains[i] = task->sum * 1e-3f + (float)i;
    }
    for (int turn = 0; turn < TURNS; turn++) {
#pragma GCC unroll 24
        for (int i = 0; i < CHAINS; i++) {
            chains[i] = chains[i] * 0.999f + 0.002f;
        }
    }
    task->sum = (vector){0};
#pragma GCC unroll 24
    for (int i = 0; i < CHAINS; i++) {
        task->sum += chains[i];
    }
}

static void add_in_place(void *user) {
    const struct task *task = user;
    vector *totals = task->arrays;
    const vector *parts = totals + task->count;
    for (size_t i = 0, count = task->count; i < count; i++) {
        totals[i] += parts[i];
    }
}

static void *run_task(void *user) {
    struct task *task = user;
    if (task->count > 0) {
        task->arrays = aligned_alloc(sizeof(vector), 2 * task->count * sizeof(vector));
        if (!task->arrays) {
            stop("stream", "out of memory");
        }
        for (size_t i = 0; i < 2 * task->count; i++) {
            task->arrays[i] = (vector){0} + 1;
        }
    }
    pthread_barrier_wait(task->ready);
    task->rate = task->amount / median_seconds(task->work, task, task->seconds);
    pthread_barrier_wait(task->ready);
    free(task->arrays);
    return NULL;
}

static double rate_together(struct task task, size_t threads) {
    pthread_barrier_t ready;
    struct task *tasks = aligned_alloc(_Alignof(struct task), threads * sizeof *tasks);
    if (!tasks || pthread_barrier_init(&ready, NULL, (unsigned)threads) != 0) {
        stop("limits", "out of memory");
    }
    task.ready = &ready;
    for (size_t i = 0; i < threads; i++) {
        tasks[i] = task;
        if (pthread_create(&tasks[i].thread, NULL, run_task, &tasks[i]) != 0) {
            stop("limits", "cannot start a thread");
        }
    }
    double rate = 0;
    for (size_t i = 0; i < threads; i++) {
        pthread_join(tasks[i].thread, NULL);
        rate += tasks[i].rate;
    }
    pthread_barrier_destroy(&ready);
    free(tasks);
    return rate;
}

int main(int argc, char **argv) {
    if (argc != 2 || positive(argv[1]) < 1) {
        stop("usage", "limits THREADS");
    }
    size_t threads = (size_t)positive(argv[1]);
    for (struct request request; next_request(&request);) {
        struct task task = {.seconds = positive(request.words[1])};
        if (strcmp(request.words[0], "fma") == 0) {
            task.work = multiply_and_add;
            task.amount = 2.0 * LANES * CHAINS * TURNS;
        } else if (strcmp(request.words[0], "stream") == 0) {
            task.work = add_in_place;
            task.count = (size_t)(positive(request.words[2]) / (double)threads / 2 / VECTOR_BYTES);
            task.amount = 3.0 * (double)task.count * VECTOR_BYTES; /* two reads and a write */
        } else {
            stop("unknown request", request.words[0]);
        }
        printf("{\"rate\": %.6e}\n", rate_together(task, threads));
    }
    return 0;
}
