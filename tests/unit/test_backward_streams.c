/* Backward when forward ran on several streams. */
#include "support/queues.h"

#include <stdlib.h>

static hst_tensor *leaf_on(hst_ctx *c, hst_device device, double value) {
    return as_leaf(c, filled_on(c, device, 4, value));
}

static void note_stream(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *id) {
    (void)replacement;
    *(int64_t *)id = hst_stream_id(c, hst_current_stream(c, hst_tensor_device(c, gradient)));
}

/* a * b on `stream`, in order with the current one before and after. */
static hst_tensor *product_on(hst_ctx *c, hst_stream *stream, hst_tensor *a, hst_tensor *b) {
    hst_stream *current = hst_current_stream(c, hst_stream_device(c, stream));
    hst_stream_wait_stream(c, stream, current);
    hst_scope scope = hst_stream_begin(c, stream);
    hst_tensor *product = hst_scope_return(c, scope, hst_mul(c, a, b));
    hst_stream_wait_stream(c, current, stream);
    return product;
}

static void a_node_runs_on_its_forwards_stream_and_the_caller_needs_no_wait(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *side = hst_stream_new(c, device);
    hst_tensor *x = leaf_on(c, device, 3);
    hst_tensor *square = product_on(c, side, x, x);
    hst_tensor *cube = hst_mul(c, square, x);
    int64_t ids[2] = {-1, -1};
    hst_hook_add(c, square, note_stream, &ids[0], NULL);
    hst_hook_add(c, cube, note_stream, &ids[1], NULL);
    hst_tensor *loss = hst_sum(c, cube);

    /* The caller is on neither. */
    hst_stream *caller = hst_stream_new(c, device);
    hst_stream_wait_stream(c, caller, hst_current_stream(c, device));
    hst_stream_begin(c, caller);
    int64_t waits = async_device_counts().waits;
    hst_backward(c, loss);
    assert_int_equal(async_device_counts().waits, waits);
    assert_int_equal(ids[0], hst_stream_id(c, side));
    assert_int_equal(ids[1], 0);
    assert_ptr_equal(hst_current_stream(c, device), caller);
    expect_elements(c, hst_grad(c, x), 27, 27, 27, 27);
}

/* The root is on another device, so no gradient links the caller's stream to the side one. */
static void a_side_stream_sees_what_the_caller_did_to_the_gradient(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *side = hst_stream_new(c, device);
    hst_scope scope = hst_stream_begin(c, side);
    hst_tensor *x = hst_scope_escape(c, leaf_on(c, device, 3));
    hst_tensor *moved = hst_to_device(c, hst_mul(c, x, x), async_device(c, 1));
    hst_tensor *loss = hst_scope_return(c, scope, hst_sum(c, moved));
    hst_set_grad(c, x, filled_on(c, device, 4, 100));
    hst_backward(c, loss);
    hst_stream_synchronize(c, side);
    expect_elements(c, hst_grad(c, x), 106, 106, 106, 106);
}

static void a_saved_tensor_is_not_reused_under_a_side_stream(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_tensor *x = leaf_on(c, device, 3);
    hst_tensor *y = leaf_on(c, device, 2);
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *earlier = hst_mul(c, y, y); /* whose backward allocates just after the other's */
    hst_tensor *later = product_on(c, hst_stream_new(c, device), x, filled_on(c, device, 4, 5));
    hst_backward(c, hst_scope_return(c, scope, hst_sum(c, hst_add(c, earlier, later))));
    expect_elements(c, hst_grad(c, x), 5, 5, 5, 5);
}

static void a_gradient_made_on_a_side_stream_is_kept_for_the_caller(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *side = hst_stream_new(c, device);
    hst_tensor *x = leaf_on(c, device, 3);
    hst_backward(c, hst_sum(c, product_on(c, side, x, x)));
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *copy = hst_scope_return(c, scope, hst_clone(c, hst_grad(c, x)));
    hst_set_grad(c, x, NULL);

    scope = hst_stream_begin(c, side);
    filled_on(c, device, 4, 7);
    hst_scope_end(c, scope);
    hst_stream_synchronize(c, side);
    expect_elements(c, copy, 6, 6, 6, 6);
}

static void a_failed_pass_leaves_the_caller_behind_the_side_streams(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_stream *side = hst_stream_new(c, device);
    hst_tensor *x = leaf_on(c, device, 3);
    hst_tensor *spoiled = filled_on(c, device, 4, 1);
    hst_tensor *inner = product_on(c, side, x, spoiled);
    hst_tensor *loss = hst_sum(c, product_on(c, side, inner, inner));
    hst_fill_(c, spoiled, hst_int(0));
    hst_backward(c, loss);
    expect_error(c, HST_ERR_GRADIENT, "changed in place");
    hst_stream_synchronize(c, hst_current_stream(c, device));
    assert_true(hst_stream_query(c, side));
}

enum {
    STREAMS = 3,
    LEAVES = 3,
    STEPS = 12
};

struct program {
    hst_device device;
    hst_stream *streams[STREAMS];
    unsigned seed;
};

/* Random ops on random streams. Each waits for all before it, as a careful forward would, so any
 * disorder is backward's. */
static void run_program(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *user) {
    const struct program *program = user;
    unsigned seed = program->seed;
    hst_stream *outer = hst_current_stream(c, program->device);
    hst_stream *last = outer;
    hst_tensor *values[LEAVES + STEPS];
    for (int i = 0; i < LEAVES; i++) {
        values[i] = hst_list_tensor(c, inputs, i);
    }
    for (int i = LEAVES; i < LEAVES + STEPS; i++) {
        hst_stream *stream = program->streams[rand_r(&seed) % STREAMS];
        hst_stream_wait_stream(c, stream, last);
        last = stream;
        hst_tensor *a = values[i - 1];
        hst_tensor *b = values[rand_r(&seed) % i];
        int kind = rand_r(&seed) % 3;
        hst_scope scope = hst_stream_begin(c, stream);
        values[i] = hst_scope_return(c, scope,
                                     kind == 0   ? hst_add(c, a, b)
                                     : kind == 1 ? hst_mul(c, hst_tanh(c, a), b)
                                                 : hst_sub(c, hst_sigmoid(c, b), a));
    }
    /* Nothing is freed before every stream is behind the last, so forward needs no record_stream.
     */
    for (int i = 0; i < STREAMS; i++) {
        hst_stream_wait_stream(c, program->streams[i], last);
    }
    hst_stream_wait_stream(c, outer, last);
    hst_list_append_tensor(c, outputs, NULL, values[LEAVES + STEPS - 1]);
}

/* The leaves' gradients after two passes, and those that hst_gradients() gives in a third. */
static hst_list *gradients_of(hst_ctx *c, hst_device device, unsigned seed) {
    hst_scope scope = hst_scope_begin(c);
    struct program program = {device, {hst_default_stream(c, device)}, seed};
    for (int i = 1; i < STREAMS; i++) {
        program.streams[i] = hst_stream_new(c, device);
    }
    hst_stream_begin(c, program.streams[seed % STREAMS]);
    hst_list *inputs = hst_list_new(c);
    hst_tensor *leaves[LEAVES];
    for (int i = 0; i < LEAVES; i++) {
        hst_list_append_tensor(c, inputs, NULL, leaves[i] = leaf_on(c, device, 0.25 * (i + 1)));
    }
    hst_list *found = hst_list_new(c);
    for (int pass = 0; pass < 3; pass++) {
        hst_scope forward = hst_scope_begin(c);
        hst_list *outputs = hst_list_new(c);
        if (seed % 4 == 0) {
            outputs = hst_recompute(c, run_program, inputs, &program, NULL);
        } else {
            hst_scope block = hst_scope_begin(c);
            run_program(c, inputs, outputs, &program);
            hst_scope_end(c, block);
        }
        hst_tensor *all =
            hst_add(c, hst_add(c, leaves[0], leaves[1]), hst_list_tensor(c, outputs, 0));
        hst_tensor *loss = hst_scope_return(c, forward, hst_sum(c, all));
        if (pass < 2) {
            hst_backward(c, loss);
            continue;
        }
        hst_backward_options options;
        hst_backward_options_init(&options, sizeof options);
        options.inputs = leaves;
        options.inputs_count = LEAVES;
        hst_list *given = hst_gradients(c, loss, &options);
        for (int i = 0; i < LEAVES; i++) {
            hst_list_append_tensor(c, found, NULL,
                                   hst_to_device(c, hst_list_tensor(c, given, i), HST_CPU));
            hst_list_append_tensor(c, found, NULL,
                                   hst_to_device(c, hst_grad(c, leaves[i]), HST_CPU));
        }
    }
    hst_device_synchronize(c, device);
    return hst_scope_return(c, scope, found);
}

static void random_graphs_on_random_streams_give_the_cpus_gradients(void **state) {
    hst_ctx *c = *state;
    for (unsigned seed = 0; seed < 300; seed++) {
        hst_scope scope = hst_scope_begin(c);
        hst_list *wanted = gradients_of(c, HST_CPU, seed);
        hst_list *found = gradients_of(c, async_device(c, 0), seed);
        expect_ok(c);
        if (!all_same_bits(c, wanted, found)) {
            fail_msg("the gradients differ for seed %u", seed);
        }
        hst_scope_end(c, scope);
    }
}

static void a_gradient_crosses_between_the_side_streams_of_two_devices(void **state) {
    hst_ctx *c = *state;
    hst_device first = async_device(c, 0);
    hst_device second = async_device(c, 1);
    hst_tensor *x = leaf_on(c, first, 3);
    hst_tensor *moved = hst_to_device(c, product_on(c, hst_stream_new(c, first), x, x), second);
    hst_backward(c, hst_sum(c, product_on(c, hst_stream_new(c, second), moved, moved)));
    expect_elements(c, hst_grad(c, x), 108, 108, 108, 108);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(a_node_runs_on_its_forwards_stream_and_the_caller_needs_no_wait),
        QUEUE_TEST(a_side_stream_sees_what_the_caller_did_to_the_gradient),
        QUEUE_TEST(a_saved_tensor_is_not_reused_under_a_side_stream),
        QUEUE_TEST(a_gradient_made_on_a_side_stream_is_kept_for_the_caller),
        QUEUE_TEST(a_failed_pass_leaves_the_caller_behind_the_side_streams),
        QUEUE_TEST(random_graphs_on_random_streams_give_the_cpus_gradients),
        QUEUE_TEST(a_gradient_crosses_between_the_side_streams_of_two_devices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
