/* Registering while other threads dispatch. CI also runs this under ThreadSanitizer. cmocka's
 * checks serve one thread, so the others count what went wrong. */
#include "support/library.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CALLERS = 3,
    ROUNDS = 300,
    BACKENDS = 12,
};

static atomic_bool is_over;
static atomic_int whole_calls, wrong_results, destroyed;

static void destroy_token(void *token) {
    free(token);
    destroyed++;
}

/* Reading its data after the call underneath shows a sanitizer any early destructor. */
BOXED(add_hundred_with_token) {
    add_hundred(c, op, arguments, count, results, NULL);
    wrong_results += *(int *)user != 7;
    return hst_error(c);
}

static int *new_token(void) {
    int *token = malloc(sizeof *token);
    assert_non_null(token);
    *token = 7;
    return token;
}

static void call_built_in(hst_ctx *c) {
    hst_tensor *x = VECTOR(c, HST_F32, 3);
    double single = hst_item(c, hst_neg(c, x));
    hst_foreach_neg_(c, &x, 1);
    double listed = hst_item(c, x);
    wrong_results += (single != -3 && single != 97) || (listed != -3 && listed != 97);
}

/* It may be undefined, or lack its kernel or its derivative, but it is never wrong. */
static void call_defined(hst_ctx *c) {
    hst_tensor *x = LEAF(c, 3);
    hst_scope region = hst_autocast_begin(c, HST_BF16);
    hst_list *made = hst_op_call_named(c, "t::square", NAMED({NULL, TENSOR_VALUE(x)}));
    hst_tensor *y = hst_scope_return(c, region, hst_list_tensor(c, made, 0));
    hst_backward(c, y);
    hst_status status = hst_error(c);
    wrong_results += status == HST_OK
                         ? hst_item(c, y) != 9 || hst_item(c, hst_grad(c, x)) != 6
                         : status != HST_ERR_NOT_FOUND && status != HST_ERR_UNSUPPORTED &&
                               status != HST_ERR_GRADIENT;
    whole_calls += status == HST_OK;
    hst_error_clear(c);
}

static void use_newest_backend(hst_ctx *c) {
    hst_device newest = HST_CPU;
    for (int64_t i = 0; hst_backend_at(i) != HST_DEVICE_NONE; i++) {
        newest = hst_backend_at(i);
    }
    hst_empty_options options;
    hst_empty_options_init(&options, sizeof options);
    options.device = newest;
    wrong_results += hst_tensor_device(c, hst_empty_with(c, SIZES(4), HST_F32, &options)) != newest;
    wrong_results += hst_list_count(c, hst_op_backends(c, hst_op_find(c, "neg"))) < 1;
}

static void *keep_calling(void *unused) {
    hst_ctx *c = hst_ctx_new();
    while (!is_over) {
        hst_scope scope = hst_scope_begin(c);
        call_built_in(c);
        use_newest_backend(c);
        wrong_results += !hst_ok(c);
        call_defined(c);
        hst_scope_end(c, scope);
        sched_yield();
    }
    hst_ctx_free(c);
    return unused;
}

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)user;
    (void)index;
    (void)fault;
    *data = malloc(bytes);
    return *data ? HST_OK : HST_ERR_NO_MEMORY;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user;
    (void)index;
    (void)bytes;
    free(data);
}

static void add_backend(hst_ctx *c, int number) {
    char name[16];
    snprintf(name, sizeof name, "late%d", number);
    hst_kernel kernel = {sizeof kernel, "neg(Tensor self) -> Tensor", .boxed = square_boxed};
    hst_backend_register(c, &(hst_backend){sizeof(hst_backend), name, 1, .allocate = allocate,
                                           .free = release, .kernels = &kernel, .kernel_count = 1});
}

/* Until some thread has run the defined op forward and backward, or something has gone wrong. */
static void wait_for_a_call(hst_ctx *c) {
    for (int seen = whole_calls; whole_calls == seen && hst_ok(c) && wrong_results == 0;) {
        sched_yield();
    }
}

static void ops_overrides_and_backends_come_and_go_under_running_calls(void **state) {
    hst_ctx *c = *state;
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        assert_int_equal(pthread_create(&callers[i], NULL, keep_calling, NULL), 0);
    }
    for (int round = 0; round < ROUNDS; round++) {
        hst_scope scope = hst_scope_begin(c);
        hst_registration *override = add_boxed(c, hst_op_find(c, "neg"), "cpu",
                                               add_hundred_with_token, new_token(), destroy_token);
        const hst_op *op = hst_op_define(c, "t::square(Tensor x) -> Tensor");
        add_boxed(c, op, "cpu", square_boxed, new_token(), destroy_token);
        hst_derivative_register(c, op, save_first, square_backward, new_token(), destroy_token);
        wait_for_a_call(c);
        hst_op_set_autocast(c, op, round % 2 ? "low" : "f32");
        if (round % (ROUNDS / BACKENDS) == 0) {
            add_backend(c, round);
        }
        wait_for_a_call(c);
        hst_op_undefine(c, op);
        hst_registration_remove(c, override);
        hst_scope_end(c, scope);
    }
    is_over = true;
    for (int i = 0; i < CALLERS; i++) {
        pthread_join(callers[i], NULL);
    }
    expect_ok(c);
    assert_int_equal(wrong_results, 0);
    assert_int_equal(destroyed, 3 * ROUNDS);
}

static pthread_barrier_t meeting;

BOXED(wait_inside) {
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    return add_hundred_with_token(c, op, arguments, count, results, user);
}

static void *negate_three(void *result) {
    hst_ctx *c = hst_ctx_new();
    *(double *)result = hst_item(c, hst_neg(c, VECTOR(c, HST_F32, 3)));
    hst_ctx_free(c);
    return NULL;
}

static void the_destructor_waits_for_the_last_call_and_removal_does_not(void **state) {
    hst_ctx *c = *state;
    destroyed = 0;
    pthread_barrier_init(&meeting, NULL, 2);
    hst_registration *override =
        add_boxed(c, hst_op_find(c, "neg"), "cpu", wait_inside, new_token(), destroy_token);
    double result = 0;
    pthread_t caller;
    assert_int_equal(pthread_create(&caller, NULL, negate_three, &result), 0);
    pthread_barrier_wait(&meeting);
    hst_registration_remove(c, override);
    expect_elements(c, hst_neg(c, VECTOR(c, HST_F32, 3)), -3);
    assert_int_equal(destroyed, 0);
    pthread_barrier_wait(&meeting);
    pthread_join(caller, NULL);
    pthread_barrier_destroy(&meeting);
    expect_near(result, 97, 0);
    assert_int_equal(destroyed, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(ops_overrides_and_backends_come_and_go_under_running_calls),
        CONTEXT_TEST(the_destructor_waits_for_the_last_call_and_removal_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
