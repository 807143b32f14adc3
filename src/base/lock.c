#include "base/lock.h"

#include <pthread.h>

static pthread_mutex_t mutexes[LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                                              PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                                              PTHREAD_MUTEX_INITIALIZER};
static pthread_once_t fork_handlers_once = PTHREAD_ONCE_INIT;

static void take_all(void) {
    for (int lock = 0; lock < LOCK_COUNT; lock++) {
        pthread_mutex_lock(&mutexes[lock]);
    }
}

static void give_all(void) {
    for (int lock = LOCK_COUNT - 1; lock >= 0; lock--) {
        pthread_mutex_unlock(&mutexes[lock]);
    }
}

static void install_fork_handlers(void) {
    pthread_atfork(take_all, give_all, give_all);
}

void lock_take(enum lock lock) {
    pthread_once(&fork_handlers_once, install_fork_handlers);
    pthread_mutex_lock(&mutexes[lock]);
}

void lock_give(enum lock lock) {
    pthread_mutex_unlock(&mutexes[lock]);
}
