#include "support/check.h"

#include <pthread.h>

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The records of an op, or for NULL of any, in this phase and module. */
static int count_records(hst_ctx *c, hst_trace *trace, hst_phase phase, const char *forward_op,
                         const char *module, const char *op) {
    int count = 0;
    for (int64_t i = 0; i < hst_trace_count(c, trace); i++) {
        const hst_trace_record *record = hst_trace_at(c, trace, i);
        count += record->phase == phase && same_text(record->forward_op, forward_op) &&
                 same_text(record->module, module) && (!op || same_text(record->op, op));
    }
    return count;
}

static void a_forward_pass_is_listed_with_its_modules_and_types(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 3, 4, 2);
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(2, 3));
    hst_tensor *labels = VECTOR(c, HST_I64, 0, 1);
    hst_trace *trace = hst_trace_new(c, 100);
    int64_t tensors = live_tensors();
    hst_scope scope = hst_trace_begin(c, trace);
    loss_in_region(c, HST_F16, model, x, labels);
    hst_scope_end(c, scope);
    assert_int_equal(live_tensors(), tensors);
    assert_int_equal(hst_host_reads(c), 0);
    hst_neg(c, x);

    assert_string_equal(hst_trace_table(c, trace, 0),
                        "phase    module  op             inputs       compute  results\n"
                        "forward  fc1     linear         f32 f32 f32  f16      f16\n"
                        "forward  act     relu           f16          f16      f16\n"
                        "forward  fc2     linear         f16 f32 f32  f16      f16\n"
                        "forward  -       cross_entropy  f16 i64      f32      f32\n");
    const hst_trace_record *first = hst_trace_at(c, trace, 0);
    assert_string_equal(first->op, "linear");
    assert_string_equal(first->module, "fc1");
    assert_int_equal(first->input_count, 3);
    assert_int_equal(first->inputs[2], HST_F32);
    assert_int_equal(first->compute, HST_F16);
    assert_int_equal(first->result_count, 1);
    assert_int_equal(first->results[0], HST_F16);

    /* The one cast: the input is saved in 16 bits. */
    assert_int_equal(count_records(c, trace, HST_PHASE_FORWARD, NULL, "fc1", "to"), 1);
    assert_int_equal(count_records(c, trace, HST_PHASE_FORWARD, NULL, "fc2", "to"), 0);
    assert_int_equal(hst_trace_at(c, trace, 1)->depth, 1);
}

static void lists_writes_explicit_types_and_failures_are_shown(void **state) {
    hst_ctx *c = *state;
    hst_tensor *low = VECTOR(c, HST_F16, 1, 2);
    hst_tensor *wide = VECTOR(c, HST_F32, 1, 2);
    hst_sum_options options;
    hst_sum_options_init(&options, sizeof options);
    options.dtype = HST_F64;
    hst_trace *trace = hst_trace_new(c, 100);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_autocast_begin(c, HST_F16);
    hst_cat(c, (hst_tensor *[]){low, low, low, low, wide}, 5, 0);
    hst_unbind(c, low, 0);
    hst_add_(c, low, wide);
    hst_add_out(c, low, wide, wide);
    hst_sum_with(c, low, &options);
    hst_gt(c, low, low);
    hst_zeros(c, SIZES(1), HST_BF16);
    hst_mm(c, low, low);
    hst_scope_end(c, scope);
    assert_string_equal(hst_trace_table(c, trace, 0),
                        "phase    module  op      inputs     compute  results\n"
                        "forward  -       cat     f16*4 f32  f32      f32\n"
                        "forward  -       unbind  f16        f16      f16 f16\n"
                        "forward  -       add_    f16 f32    f32      f16\n"
                        "forward  -       add     f16 f32    f32      f32\n"
                        "forward  -       sum     f16        f64      f64\n"
                        "forward  -       gt      f16 f16    f16      bool\n"
                        "forward  -       zeros   -          bf16     bf16\n"
                        "forward  -       mm      f16 f16    f16      failed: wrong shape\n");
    expect_error(c, HST_ERR_SHAPE, "mm");
}

static void a_users_name_stays_text_in_its_column(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1, 2);
    hst_trace *trace = hst_trace_new(c, 100);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_module_path_set(c, "größe%s");
    hst_reshape(c, x, SIZES(2, 1));
    hst_module_path_set(c, "\n\x1b\xc2\x9b");
    hst_neg(c, x);
    hst_scope_end(c, scope);
    assert_string_equal(hst_trace_table(c, trace, -1),
                        "phase    module        op       inputs  compute  results\n"
                        "forward  größe%s       reshape  f32     f32      f32\n"
                        "forward  größe%s         view   f32     f32      f32\n"
                        "forward  \\x0a\\x1b\\x9b  neg      f32     f32      f32\n");
}

static void run_model(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *model) {
    hst_list_append_tensor(c, outputs, NULL, hst_forward(c, model, hst_list_tensor(c, inputs, 0)));
}

static void backward_names_its_forward_op_in_the_trace_where_it_runs(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 3, 4, 2);
    hst_list *inputs = list_of(c, random_tensor(c, HST_F32, SIZES(2, 3)));
    hst_trace *forward = hst_trace_new(c, 1000);
    hst_scope scope = hst_trace_begin(c, forward);
    hst_autocast_begin(c, HST_F16);
    hst_tensor *logits = hst_list_tensor(c, hst_recompute(c, run_model, inputs, model, NULL), 0);
    hst_tensor *loss =
        hst_scope_return(c, scope, hst_cross_entropy(c, logits, VECTOR(c, HST_I64, 0, 1)));
    int64_t forward_count = hst_trace_count(c, forward);

    hst_trace *trace = hst_trace_new(c, 1000);
    scope = hst_trace_begin(c, trace);
    hst_backward(c, loss);
    hst_neg(c, loss);
    hst_scope_end(c, scope);
    assert_int_equal(hst_trace_count(c, forward), forward_count);
    assert_int_equal(count_records(c, trace, HST_PHASE_RECOMPUTE, NULL, "fc1", "linear"), 1);
    assert_int_equal(count_records(c, trace, HST_PHASE_BACKWARD, "linear", "fc2", "mm"), 2);
    assert_int_equal(count_records(c, trace, HST_PHASE_BACKWARD, "linear", "fc1", "mm"), 1);
    assert_true(count_records(c, trace, HST_PHASE_BACKWARD, "relu", "act", NULL) > 0);
    assert_int_equal(count_records(c, trace, HST_PHASE_FORWARD, NULL, "", NULL), 1);

    /* It widens f16 logits, and takes a total in f64. */
    for (int64_t i = 0; i < hst_trace_count(c, trace); i++) {
        const hst_trace_record *record = hst_trace_at(c, trace, i);
        if (same_text(record->op, "_cross_entropy_backward")) {
            assert_int_equal(record->compute, HST_F32);
            return;
        }
    }
    fail();
}

static void negate(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs, void *user) {
    (void)saved;
    (void)user;
    hst_list_append_tensor(c, outputs, NULL, hst_neg(c, hst_list_tensor(c, inputs, 0)));
}

static void the_name_of_a_users_function_outlasts_its_graph(void **state) {
    hst_ctx *c = *state;
    hst_trace *trace = hst_trace_new(c, 100);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_list *y =
        hst_function_call(c, "mirror", negate, negate, list_of(c, LEAF(c, 1)), NULL, NULL);
    hst_backward(c, hst_list_tensor(c, y, 0));
    hst_scope_end(c, scope);
    assert_int_equal(count_records(c, trace, HST_PHASE_BACKWARD, "mirror", "", "neg"), 1);
    assert_non_null(strstr(hst_trace_table(c, trace, 0), "\nbackward of mirror  -       neg "));
}

static void a_trace_keeps_its_limit_and_counts_the_rest_once(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_trace *trace = hst_trace_new(c, 70);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_trace_begin(c, trace);
    hst_abs_(c, x);
    const hst_trace_record *first = hst_trace_at(c, trace, 0);
    for (int i = 1; i < 1000; i++) {
        hst_neg_(c, x);
    }
    hst_scope_end(c, scope);
    assert_string_equal(first->op, "abs_");
    assert_int_equal(hst_trace_count(c, trace), 70);
    assert_int_equal(hst_trace_dropped(c, trace), 930);
    assert_non_null(strstr(hst_trace_table(c, trace, 0), "\ncalls not kept: 930\n"));
}

struct worker {
    pthread_t thread;
    hst_modes *modes;
    hst_tensor *x;
};

static void *reshape_often(void *user) {
    const struct worker *worker = user;
    hst_ctx *c = hst_ctx_new();
    hst_modes_apply(c, worker->modes);
    for (int i = 0; i < 2000; i++) {
        hst_drop(c, hst_reshape(c, worker->x, SIZES(1, 1)));
    }
    hst_ctx_free(c);
    return NULL;
}

static void threads_that_share_a_trace_lose_no_record(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_trace *trace = hst_trace_new(c, INT64_MAX);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_modes *modes = hst_scope_return(c, scope, hst_modes_capture(c));
    struct worker workers[4];
    for (int i = 0; i < 4; i++) {
        workers[i] = (struct worker){.modes = i < 3 ? modes : hst_modes_capture(c), .x = x};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, reshape_often, &workers[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        assert_non_null(hst_trace_table(c, trace, 0));
        pthread_join(workers[i].thread, NULL);
    }
    assert_int_equal(count_records(c, trace, HST_PHASE_FORWARD, NULL, "", "reshape"), 6000);
    assert_int_equal(hst_trace_count(c, trace), 12000);
}

static void bad_arguments_are_named(void **state) {
    hst_ctx *c = *state;
    assert_null(hst_trace_new(c, -1));
    expect_error(c, HST_ERR_ARGUMENT, "limit");
    hst_trace *trace = hst_trace_new(c, 0);
    assert_null(hst_trace_at(c, trace, 0));
    expect_error(c, HST_ERR_INDEX, "a trace of 0 records");
    assert_null(hst_trace_table(c, trace, -2));
    expect_error(c, HST_ERR_ARGUMENT, "max_depth");
    assert_int_equal(hst_trace_begin(c, NULL), 0);
    expect_error(c, HST_ERR_HANDLE, "trace is NULL");
    assert_int_equal(hst_trace_count(c, (hst_trace *)hst_list_new(c)), -1);
    expect_error(c, HST_ERR_HANDLE, "must be a trace");
}

static void one_long_cell_leaves_the_other_rows_narrow(void **state) {
    hst_ctx *c = *state;
    char name[101] = "";
    memset(name, 'm', sizeof name - 1);
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_trace *trace = hst_trace_new(c, 100);
    hst_scope scope = hst_trace_begin(c, trace);
    hst_neg(c, x);
    hst_module_path_begin(c, name);
    hst_neg(c, x);
    hst_scope_end(c, scope);
    const char *table = hst_trace_table(c, trace, 0);
    assert_non_null(strstr(table, "\nforward  -       neg  f32 "));
    assert_non_null(strstr(table, "mmm  neg  f32 "));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_forward_pass_is_listed_with_its_modules_and_types),
        CONTEXT_TEST(lists_writes_explicit_types_and_failures_are_shown),
        CONTEXT_TEST(a_users_name_stays_text_in_its_column),
        CONTEXT_TEST(backward_names_its_forward_op_in_the_trace_where_it_runs),
        CONTEXT_TEST(the_name_of_a_users_function_outlasts_its_graph),
        CONTEXT_TEST(a_trace_keeps_its_limit_and_counts_the_rest_once),
        CONTEXT_TEST(threads_that_share_a_trace_lose_no_record),
        CONTEXT_TEST(bad_arguments_are_named),
        CONTEXT_TEST(one_long_cell_leaves_the_other_rows_narrow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
