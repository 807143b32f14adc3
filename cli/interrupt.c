#include "interrupt.h"

#include "base/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* `timeout` signals both its child and the child's group, so one request can arrive twice. */
enum {
    ECHO_MILLISECONDS = 100
};

/* Atomic, as the handler runs on any thread. */
static atomic_int pending;
static _Atomic int64_t first_milliseconds; /* when `pending` came; 0 until then */

static void die_of(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

void interrupt_adopt(int number) {
    atomic_compare_exchange_strong(&pending, &(int){0}, number);
}

static void note(int number) {
    interrupt_adopt(number);
    int64_t now = (int64_t)(1e3 * clock_seconds());
    int64_t first = 0;
    if (!atomic_compare_exchange_strong(&first_milliseconds, &first, now) && number == SIGINT &&
        now - first > ECHO_MILLISECONDS) {
        die_of(SIGINT);
    }
}

void interrupt_defer(void) {
    const struct sigaction noted = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &noted, NULL);
    sigaction(SIGTERM, &noted, NULL);

    /* Under `nohup` the run is meant to outlast its terminal. */
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &noted, NULL);
    }

    /* Ctrl-C also ends the `tee` that reads our messages, and the save must outlive it. */
    const struct sigaction ignored = {.sa_handler = SIG_IGN};
    sigaction(SIGPIPE, &ignored, NULL);
    sigaction(SIGXFSZ, &ignored, NULL);
}

void interrupt_allow(void) {
    for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, 0}; *number; number++) {
        struct sigaction action;
        if (sigaction(*number, NULL, &action) == 0 && action.sa_handler == note) {
            sigaction(*number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        }
    }
    atomic_store(&pending, 0);
    atomic_store(&first_milliseconds, 0);
}

int interrupt_pending(void) {
    return atomic_load(&pending);
}

void interrupt_deliver(void) {
    if (interrupt_pending()) {
        die_of(interrupt_pending());
    }
}
