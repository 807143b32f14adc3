#include "out_of_memory/sweep.h"

#include "out_of_memory/allocations.h"

#include <inttypes.h>

/* ASan makes a round five times as slow, so there each allocation fails only alone. */
#ifdef __SANITIZE_ADDRESS__
static const bool tries_lasting = false;
#else
static const bool tries_lasting = true;
#endif

static struct sweep {
    int64_t n; /* 0 in the first round, and -1 before it */
    bool lasts;
    bool may_grow;
    int64_t refused_before;
    struct live_counts live_before;
} sweep;

static void print_round(void) {
    print_error("This was with allocation %" PRId64 " failing%s.\n", sweep.n,
                sweep.lasts ? ", and all after it" : "");
}

void sweep_start(void) {
    sweep = (struct sweep){.n = -1};
}

void sweep_allow_growth(void) {
    sweep.may_grow = true;
}

static void check_for_leaks(void) {
    hst_memory_empty_cache();
    struct live_counts live = allocations_live();
    int64_t handles = live.handles - sweep.live_before.handles;
    int64_t blocks = sweep.may_grow ? 0 : live.blocks - sweep.live_before.blocks;
    if (sweep.n > 0 && (handles > 0 || blocks > 0)) {
        print_round();
        fail_msg("%" PRId64 " handles and %" PRId64 " blocks have leaked", handles, blocks);
    }
    sweep.live_before = live;
}

bool sweep_goes_on(int64_t least) {
    allocations_fail_at(0, false);
    check_for_leaks();
    if (sweep.n > 0 && allocations_refused() == sweep.refused_before) {
        assert_in_range(sweep.n, least + 1, INT64_MAX);
        if (sweep.lasts == tries_lasting) {
            return false;
        }
        sweep.lasts = true;
        sweep.n = 0;
    }
    sweep.n++;
    sweep.refused_before = allocations_refused();
    return true;
}

void begin_shortage(void) {
    hst_memory_empty_cache();
    allocations_fail_at(sweep.n, sweep.lasts);
}

bool end_shortage(hst_ctx *c) {
    allocations_fail_at(0, false);
    if (hst_ok(c)) {
        return false;
    }
    if (allocations_refused() == sweep.refused_before || hst_error(c) != HST_ERR_NO_MEMORY ||
        !strstr(hst_error_message(c), "memory")) {
        print_round();
        fail_msg("got (%s) \"%s\"", hst_status_text(hst_error(c)), hst_error_message(c));
    }
    hst_error_clear(c);
    return true;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    int failures = test_first_call(); /* before any other has used the library */
    failures += test_training() + test_optimizers() + test_files();
    failures += test_ops() + test_devices() + test_observers();
    return failures > 0;
}
