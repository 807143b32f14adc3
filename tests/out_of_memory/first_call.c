/* What the process sets up on first use: the kernels' table, the count of processors, the names of
 * ops, module paths and the pool. Each round is a child of a process that has made no call yet. */
#include "out_of_memory/allocations.h"
#include "out_of_memory/sweep.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    COUNT = 1 << 16
};

enum ending {
    RECOVERED = 10,
    UNDISTURBED,
    WRONG,
};

static hst_status make_first_calls(void) {
    hst_ctx *c = hst_ctx_new();
    hst_threads(c);
    hst_set_threads(c, 2);
    hst_module_path_begin(c, "a.b");
    hst_op_find(c, "sum");
    double sum = hst_item(c, hst_sum(c, hst_ones(c, SIZES(COUNT), HST_F32)));
    hst_status status = hst_ok(c) && sum != COUNT ? HST_ERR_CORRUPT : hst_error(c);
    hst_ctx_free(c);
    return status;
}

static enum ending fail_and_try_again(int64_t n, bool lasts) {
    allocations_fail_at(n, lasts);
    hst_status first = make_first_calls();
    allocations_fail_at(0, false);
    if ((first != HST_OK && first != HST_ERR_NO_MEMORY) || make_first_calls() != HST_OK) {
        return WRONG;
    }
    return allocations_refused() > 0 ? RECOVERED : UNDISTURBED;
}

static void a_failed_first_call_leaves_the_process_usable(void **state) {
    (void)state;
    for (int lasts = 0; lasts < 2; lasts++) {
        int64_t n = 0;
        int ending;
        do {
            n++;
            pid_t child = fork();
            if (child == 0) {
                _exit(fail_and_try_again(n, lasts));
            }
            assert_int_equal(waitpid(child, &ending, 0), child);
            assert_true(WIFEXITED(ending));
        } while (WEXITSTATUS(ending) == RECOVERED);
        assert_int_equal(WEXITSTATUS(ending), UNDISTURBED);
        assert_true(n > 10);
    }
}

int test_first_call(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_first_call_leaves_the_process_usable),
    };
    return cmocka_run_group_tests_name("first call", tests, NULL, NULL);
}
