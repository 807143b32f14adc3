/* A grid, run one block at a time with a fiber for each thread.
 *
 * A warp runs as far as it can before the next one starts, and so does a lane, so a read that lacks
 * its barrier comes before the write in one order or the other. The order of blocks, warps and
 * lanes changes from each launch to the next, unless HALFSTEP_EMULATOR_ORDER fixes it: its three
 * bits reverse those three. */
#include "machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum {
    WARP = 32,
    MOST_THREADS = 1024,
    STACK_BYTES = 256 << 10,
};

enum state {
    READY,
    AT_EXCHANGE,
    AT_BARRIER,
    DONE,
};

/* swapcontext() makes a system call, and ASan would take longjmp() for the end of the frames that
 * it leaves. The compiler's own jump does neither. */
typedef void *place[5];

static struct fiber {
    place resumed_at;
    enum state state;
    const char *file;
    int line;
    unsigned mask;
    uint32_t word;
    bool has_stack;
} fibers[MOST_THREADS];

uint3 threadIdx, blockIdx, blockDim, gridDim;

static place scheduler;
static uint32_t exchanged[WARP];
static void (*running_kernel)(void *data);
static void *running_data;

#define UNWATCHED __attribute__((noinline, no_sanitize("address", "undefined")))

UNWATCHED static void jump(place to) {
    __builtin_longjmp(to, 1);
}

UNWATCHED static void switch_to(place to, place from) {
    if (!__builtin_setjmp(from)) {
        jump(to);
    }
}

void emulator_abort(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("emulator: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

int64_t emulator_setting(const char *name, int64_t otherwise) {
    const char *text = getenv(name);
    return text && text[0] ? strtoll(text, NULL, 10) : otherwise;
}

static void wait_as(enum state state, const char *file, int line) {
    struct fiber *self = &fibers[threadIdx.x];
    self->state = state;
    self->file = file;
    self->line = line;
    switch_to(scheduler, self->resumed_at);
}

static void serve(void) {
    for (;;) {
        running_kernel(running_data);
        wait_as(DONE, "the end of the kernel", 0);
    }
}

UNWATCHED static void start(struct fiber *fiber) {
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_size = STACK_BYTES;
    context.uc_stack.ss_sp = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (context.uc_stack.ss_sp == MAP_FAILED) {
        emulator_abort("no memory for a thread's stack");
    }
    makecontext(&context, serve, 0);
    fiber->has_stack = true;
    if (!__builtin_setjmp(scheduler)) {
        setcontext(&context);
    }
}

void emulator_barrier(const char *file, int line) {
    wait_as(AT_BARRIER, file, line);
}

const uint32_t *emulator_exchange(unsigned mask, uint32_t word, const char *file, int line) {
    fibers[threadIdx.x].mask = mask;
    fibers[threadIdx.x].word = word;
    wait_as(AT_EXCHANGE, file, line);
    return exchanged;
}

static void require_company(unsigned thread, unsigned other) {
    const struct fiber *a = &fibers[thread];
    const struct fiber *b = &fibers[other];
    if (other >= blockDim.x || a->state != b->state || a->line != b->line ||
        (a->file != b->file && strcmp(a->file, b->file) != 0) ||
        (a->state == AT_EXCHANGE && a->mask != b->mask)) {
        emulator_abort("in block %u, thread %u waits at %s:%d, but thread %u is at %s:%d",
                       blockIdx.x, thread, a->file, a->line, other,
                       other < blockDim.x ? b->file : "nothing", b->line);
    }
}

/* Lets one group of lanes go on from their exchange. False if none is at one. */
static bool settle_exchange(unsigned first, unsigned lanes) {
    unsigned leader = first;
    while (leader < first + lanes && fibers[leader].state != AT_EXCHANGE) {
        leader++;
    }
    if (leader == first + lanes) {
        return false;
    }
    unsigned mask = fibers[leader].mask;
    if (!(mask >> leader % WARP & 1)) {
        emulator_abort("%s:%d: a lane is not in its own mask", fibers[leader].file,
                       fibers[leader].line);
    }
    for (unsigned lane = 0; lane < WARP; lane++) {
        exchanged[lane] = mask >> lane & 1 ? fibers[first + lane].word : UINT32_MAX;
        if (mask >> lane & 1) {
            require_company(leader, first + lane);
        }
    }
    for (unsigned lane = 0; lane < lanes; lane++) {
        fibers[first + lane].state = mask >> lane & 1 ? READY : fibers[first + lane].state;
    }
    return true;
}

static unsigned in_order(unsigned i, unsigned count, bool is_reversed) {
    return is_reversed ? count - 1 - i : i;
}

static void run_warp(unsigned first, bool is_reversed) {
    unsigned lanes = blockDim.x - first < WARP ? blockDim.x - first : WARP;
    do {
        for (unsigned i = 0; i < lanes; i++) {
            threadIdx.x = first + in_order(i, lanes, is_reversed);
            struct fiber *fiber = &fibers[threadIdx.x];
            if (fiber->state == READY && fiber->has_stack) {
                switch_to(fiber->resumed_at, scheduler);
            } else if (fiber->state == READY) {
                start(fiber);
            }
        }
    } while (settle_exchange(first, lanes));
}

static void run_block(int64_t order) {
    unsigned warps = (blockDim.x + WARP - 1) / WARP;
    do {
        for (unsigned thread = 0; thread < blockDim.x; thread++) {
            fibers[thread].state = READY;
        }
        for (unsigned i = 0; i < warps; i++) {
            run_warp(in_order(i, warps, order & 2) * WARP, order & 4);
        }
        for (unsigned thread = 1; thread < blockDim.x; thread++) {
            require_company(0, thread);
        }
    } while (fibers[0].state == AT_BARRIER);
}

void emulator_run_grid(unsigned blocks, unsigned threads, void (*kernel)(void *data), void *data) {
    /* Not a plain count, or the launches of two like calls could fall in step. */
    static uint64_t state;
    state = state * 6364136223846793005u + 1442695040888963407u;
    int64_t order = emulator_setting("HALFSTEP_EMULATOR_ORDER", (int64_t)(state >> 61));
    running_kernel = kernel;
    running_data = data;
    gridDim = (uint3){blocks, 1, 1};
    blockDim = (uint3){threads, 1, 1};
    for (unsigned i = 0; i < blocks; i++) {
        blockIdx.x = in_order(i, blocks, order & 1);
        run_block(order);
    }
}
