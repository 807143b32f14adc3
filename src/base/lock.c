#include "base/lock.h"

#include <pthread.h>
#include <time.h>

enum {
    POLLS_BEFORE_SLEEP = 4096,
    SLEEP_NANOSECONDS = 20000,
};

struct lock_flag lock_flags[LOCK_COUNT];

/* A holder that takes long is in the system's allocator, or has lost its core. Unlike yielding,
 * sleeping hands the core back to it whatever its priority. */
void lock_wait_until_free(enum lock lock) {
    for (int64_t polls = 0; atomic_load_explicit(&lock_flags[lock].is_held, memory_order_relaxed);
         polls++) {
        if (polls >= POLLS_BEFORE_SLEEP) {
            nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
        }
    }
}

static void take_all(void) {
    for (enum lock lock = 0; lock < LOCK_COUNT; lock++) {
        lock_take(lock);
    }
}

static void give_all(void) {
    for (enum lock lock = 0; lock < LOCK_COUNT; lock++) {
        lock_give(lock);
    }
}

/* Static linking keeps this constructor, since whoever takes a lock needs this file's flags. */
__attribute__((constructor)) static void install_fork_handlers(void) {
    pthread_atfork(take_all, give_all, give_all);
}
