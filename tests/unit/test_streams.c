/* Streams and events: order, the mode, and faults that surface late. */
#include "support/queues.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int64_t current_id(hst_ctx *c, hst_device device) {
    return hst_stream_id(c, hst_current_stream(c, device));
}

static void on_the_cpu_everything_works_and_is_done(void **state) {
    hst_ctx *c = *state;
    hst_stream *side = hst_stream_new(c, HST_CPU);
    hst_event *event = hst_event_new(c);
    hst_tensor *x = LEAF(c, 1, 2);
    hst_scope scope = hst_stream_begin(c, side);
    assert_int_equal(current_id(c, HST_CPU), hst_stream_id(c, side));
    hst_tensor *y = hst_scope_return(c, scope, hst_sum(c, hst_mul(c, x, x)));

    /* It writes nothing, so what forward saved stays good. */
    assert_int_equal(hst_record_stream(c, x, side), HST_OK);
    hst_event_record(c, event, side);
    assert_true(hst_event_query(c, event) && hst_stream_query(c, side));
    hst_stream_wait_event(c, hst_default_stream(c, HST_CPU), event);
    hst_event_synchronize(c, event);
    hst_stream_synchronize(c, side);
    hst_device_synchronize(c, HST_CPU);
    hst_backward(c, y);
    expect_elements(c, hst_grad(c, x), 2, 4);
    assert_null(hst_stream_native(c, side));
}

static void the_current_stream_is_a_mode_of_each_device(void **state) {
    hst_ctx *c = *state;
    hst_device first = async_device(c, 0);
    hst_device second = async_device(c, 1);
    hst_stream *a = hst_stream_new(c, first);
    hst_stream *b = hst_stream_new(c, second);
    assert_int_equal(hst_stream_device(c, b), second);

    hst_scope outer = hst_stream_begin(c, a);
    hst_stream_begin(c, b);
    hst_modes *both = hst_retain(hst_modes_capture(c));
    hst_scope inner = hst_stream_begin(c, hst_default_stream(c, first));
    assert_int_equal(current_id(c, first), 0);
    assert_ptr_equal(hst_current_stream(c, second), b);
    hst_scope_end(c, inner);
    assert_ptr_equal(hst_current_stream(c, first), a);
    hst_scope_end(c, outer);
    assert_int_equal(current_id(c, first) + current_id(c, second), 0);
    hst_scope_end(c, outer);
    expect_error(c, HST_ERR_STATE, "opened by hst_stream_begin has ended");

    hst_ctx *other = hst_ctx_new();
    hst_modes_apply(other, both);
    hst_release(both);
    filled_on(other, second, 4, 1);
    assert_false(hst_stream_query(c, b));
    assert_true(hst_stream_query(c, hst_default_stream(c, second)));
    expect_ok(other);
    hst_ctx_free(other);
}

static void a_stream_is_given_out_again_only_when_nothing_names_it(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *side = hst_stream_new(c, device);
    int64_t id = hst_stream_id(c, side);
    hst_scope scope = hst_stream_begin(c, side);
    hst_drop(c, side);
    assert_int_not_equal(hst_stream_id(c, hst_stream_new(c, device)), id);
    assert_int_equal(current_id(c, device), id);
    hst_scope_end(c, scope);
    assert_int_equal(hst_stream_id(c, hst_stream_new(c, device)), id);
}

/* What a side stream makes of a tensor that the default stream has yet to fill. */
static double read_across(hst_ctx *c, void (*order)(hst_ctx *, hst_stream *, hst_stream *)) {
    hst_device device = async_device(c, 0);
    hst_stream *side = hst_stream_new(c, device);
    hst_tensor *x = filled_on(c, device, 1, 3);
    int64_t waits = async_device_counts().waits;
    if (order) {
        order(c, side, hst_current_stream(c, device));
    }
    assert_int_equal(async_device_counts().waits, waits);
    hst_scope scope = hst_stream_begin(c, side);
    double value = hst_item(c, hst_add(c, x, x));
    hst_scope_end(c, scope);
    return value;
}

static void by_stream(hst_ctx *c, hst_stream *waiter, hst_stream *other) {
    hst_stream_wait_stream(c, waiter, other);
}

static void by_event(hst_ctx *c, hst_stream *waiter, hst_stream *other) {
    hst_event *event = hst_event_new(c);
    hst_event_record(c, event, other);
    hst_stream_wait_event(c, waiter, event);
    hst_event_record(c, event, waiter); /* which does not change the wait */
    hst_drop(c, event);
}

static void only_a_wait_orders_two_streams(void **state) {
    hst_ctx *c = *state;
    assert_true(isnan(read_across(c, NULL)));
    assert_true(read_across(c, by_stream) == 6);
    assert_true(read_across(c, by_event) == 6);
}

static void an_event_covers_the_work_before_it_and_no_more(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 1);
    hst_stream *stream = hst_current_stream(c, device);
    hst_event *event = hst_event_new(c);
    assert_true(hst_event_query(c, event));
    hst_event_synchronize(c, event);

    filled_on(c, device, 1, 1);
    hst_event_record(c, event, stream);
    filled_on(c, device, 1, 2);
    assert_false(hst_event_query(c, event));
    hst_event_synchronize(c, event);
    assert_true(hst_event_query(c, event));
    assert_false(hst_stream_query(c, stream));
    hst_stream_synchronize(c, stream);
    assert_true(hst_stream_query(c, stream));
}

static void synchronizing_a_device_reaches_all_its_streams_and_no_others(void **state) {
    hst_ctx *c = *state;
    hst_stream *streams[3];
    for (int i = 0; i < 3; i++) {
        streams[i] = hst_stream_new(c, async_device(c, i / 2));
        hst_scope scope = hst_stream_begin(c, streams[i]);
        filled_on(c, async_device(c, i / 2), 1, 1);
        hst_scope_end(c, scope);
    }
    hst_device_synchronize(c, async_device(c, 0));
    assert_true(hst_stream_query(c, streams[0]) && hst_stream_query(c, streams[1]));
    assert_false(hst_stream_query(c, streams[2]));
}

static void the_host_waits_only_between_backends(void **state) {
    hst_ctx *c = *state;
    hst_stream *busy = hst_current_stream(c, async_device(c, 0));
    filled_on(c, async_device(c, 0), 1, 1);
    hst_stream_wait_stream(c, hst_current_stream(c, async_device(c, 1)), busy);
    assert_false(hst_stream_query(c, busy));
    hst_stream_wait_stream(c, hst_current_stream(c, HST_CPU), busy);
    assert_true(hst_stream_query(c, busy));
}

static hst_tensor *select_out_of_range(hst_ctx *c, hst_device device) {
    hst_tensor *index = hst_to_device(c, VECTOR(c, HST_I64, 5), device);
    hst_tensor *picked = hst_index_select(c, VECTOR_ON(c, device, 1, 2), 0, index);
    expect_ok(c);
    return picked;
}

static void a_fault_surfaces_once_at_any_kind_of_wait(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *stream = hst_current_stream(c, device);
    hst_event *event = hst_event_new(c);
    for (int kind = 0; kind < 4; kind++) {
        hst_tensor *picked = select_out_of_range(c, device);
        hst_event_record(c, event, stream);
        assert_int_equal(hst_device_synchronize(c, async_device(c, 1)), HST_OK);
        if (kind == 0) {
            hst_stream_synchronize(c, stream);
        } else if (kind == 1) {
            hst_event_synchronize(c, event);
        } else if (kind == 2) {
            hst_device_synchronize(c, device);
        } else {
            assert_true(isnan(hst_item(c, picked)));
        }
        expect_error(c, HST_ERR_INDEX, "index_select");
        assert_int_equal(hst_device_synchronize(c, device), HST_OK);
    }
}

static void a_fault_blocks_later_updates_and_outlasts_the_allocators_waits(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_tensor *weight = VECTOR_ON(c, device, 1);
    hst_tensor *step = VECTOR_ON(c, device, 10);
    hst_add_(c, weight, step);
    select_out_of_range(c, device);
    hst_add_(c, weight, step);
    hst_foreach_add_(c, &weight, 1, &step, 1);
    hst_tensor *fresh = filled_on(c, device, 1, 7);
    hst_drop(c, filled_on(c, device, 1, 0));
    hst_memory_empty_cache();
    assert_int_equal(async_device_counts().queued, 0);

    hst_device_synchronize(c, device);
    expect_error(c, HST_ERR_INDEX, "index_select");
    expect_elements(c, weight, 11);
    expect_elements(c, fresh, 7);
    hst_add_(c, weight, step);
    expect_elements(c, weight, 21);
}

static void draws_follow_the_order_of_the_calls(void **state) {
    hst_ctx *c = *state;
    hst_tensor *draws[2][2];
    for (int run = 0; run < 2; run++) {
        hst_device device = run == 0 ? HST_CPU : async_device(c, 0);
        hst_seed(c, 3);
        hst_stream *side = hst_stream_new(c, device);
        hst_scope scope = hst_stream_begin(c, side);
        draws[run][0] = hst_scope_return(c, scope, hst_rand_like(c, filled_on(c, device, 9, 0)));
        draws[run][1] = hst_rand_like(c, filled_on(c, device, 9, 0));
        hst_stream_wait_stream(c, hst_current_stream(c, device), side);
    }
    assert_true(same_bits(c, draws[0][1], draws[1][1]));
    assert_true(same_bits(c, draws[0][0], draws[1][0]));
}

static void the_host_cannot_touch_the_test_devices_memory(void **state) {
    hst_ctx *c = *state;
    volatile float *element = address_of(c, filled_on(c, async_device(c, 0), 1, 1));
    assert_non_null(element);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signal(SIGSEGV, SIG_DFL);
        signal(SIGBUS, SIG_DFL);
        *element = 2;
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
}

static void bad_arguments_are_named(void **state) {
    hst_ctx *c = *state;
    assert_null(hst_stream_new(c, 12345));
    expect_error(c, HST_ERR_UNSUPPORTED, "hst_stream_new");
    hst_device_synchronize(c, HST_DEVICE_NONE);
    expect_error(c, HST_ERR_UNSUPPORTED, "hst_device_synchronize");
    assert_int_equal(hst_stream_begin(c, NULL), 0);
    expect_error(c, HST_ERR_HANDLE, "stream is NULL");
    hst_record_stream(c, VECTOR(c, HST_F32, 1), NULL);
    expect_error(c, HST_ERR_HANDLE, "record_stream: stream is NULL");

    hst_stream *stream = hst_stream_new(c, HST_CPU);
    assert_false(hst_event_query(c, (hst_event *)stream));
    expect_error(c, HST_ERR_HANDLE, "but is a stream");
    hst_drop(c, stream);
    assert_int_equal(hst_stream_id(c, stream), -1);
    expect_error(c, HST_ERR_HANDLE, "made by hst_stream_new");
    assert_false(hst_stream_query(NULL, NULL));
    assert_null(hst_current_stream(NULL, HST_CPU));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(on_the_cpu_everything_works_and_is_done),
        QUEUE_TEST(the_current_stream_is_a_mode_of_each_device),
        QUEUE_TEST(a_stream_is_given_out_again_only_when_nothing_names_it),
        QUEUE_TEST(only_a_wait_orders_two_streams),
        QUEUE_TEST(an_event_covers_the_work_before_it_and_no_more),
        QUEUE_TEST(synchronizing_a_device_reaches_all_its_streams_and_no_others),
        QUEUE_TEST(the_host_waits_only_between_backends),
        QUEUE_TEST(a_fault_surfaces_once_at_any_kind_of_wait),
        QUEUE_TEST(a_fault_blocks_later_updates_and_outlasts_the_allocators_waits),
        QUEUE_TEST(draws_follow_the_order_of_the_calls),
        QUEUE_TEST(the_host_cannot_touch_the_test_devices_memory),
        QUEUE_TEST(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
