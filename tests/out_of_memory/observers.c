/* Traces, profiles and the doctor. */
#include "out_of_memory/sweep.h"
#include "support/files.h"

#include <jansson.h>
#include <unistd.h>

static void a_trace_short_of_memory_drops_records_and_fails_no_op(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 0);
    int runs_with_drops = 0;
    SWEEP(2) {
        hst_scope scope = hst_scope_begin(c);
        hst_trace *trace = hst_trace_new(c, 1000);
        hst_trace_begin(c, trace);
        hst_fill_(c, x, hst_int(0));
        begin_shortage();
        for (int i = 0; i < 100; i++) {
            hst_add_scalar_(c, x, hst_int(1));
        }
        expect_ok(c);
        assert_int_equal(hst_trace_count(c, trace) + hst_trace_dropped(c, trace), 101);
        runs_with_drops += hst_trace_dropped(c, trace) > 0;
        const char *table = hst_trace_table(c, trace, -1);
        assert_int_equal(end_shortage(c), table == NULL);
        hst_scope_end(c, scope);
        expect_elements(c, x, 100);
    }
    assert_true(runs_with_drops >= 100);
}

static void a_profile_short_of_memory_fails_no_op_and_writes_wholly_or_not_at_all(void **state) {
    (void)state;
    hst_ctx *c = hst_ctx_new();
    hst_tensor *x = VECTOR(c, HST_F32, 0);
    hst_add_scalar_(c, x, hst_int(0));
    int runs_with_drops = 0;
    SWEEP(2) {
        hst_scope scope = hst_scope_begin(c);
        hst_profile *profile = hst_profile_new(c);
        hst_fill_(c, x, hst_int(0));
        hst_profile_begin(c, profile);
        begin_shortage();
        hst_add_scalar_(c, x, hst_int(1));
        hst_add_scalar_(c, x, hst_int(1));
        expect_ok(c);
        runs_with_drops += hst_profile_dropped(c, profile) > 0;

        hst_span_end(c, hst_span_begin(c, "caf\xE9"));
        hst_summary_table(c, hst_profile_summarize(c, profile, false), NULL, -1);
        hst_profile_save_trace(c, profile, "trace.json");
        bool is_saved = !end_shortage(c);
        assert_int_equal(folder_entry_count("."), is_saved);
        json_t *trace = json_load_file("trace.json", 0, NULL);
        assert_int_equal(trace != NULL, unlink("trace.json") == 0);
        json_decref(trace);
        hst_scope_end(c, scope);
        expect_elements(c, x, 2);
    }
    assert_true(runs_with_drops >= 2);
    hst_ctx_free(c);
}

static void give_sum(hst_ctx *c, hst_list *loss, void *model) {
    hst_tensor *x = VECTOR(c, HST_F32, 1e7, 1);
    hst_list_append_tensor(c, loss, NULL, hst_sum(c, hst_forward(c, model, x)));
}

static void a_diagnosis_is_right_or_fails_cleanly_at_every_allocation(void **state) {
    hst_ctx *c = *state;
    hst_module *model = hst_nn_linear(c, 2, 2);
    hst_list *parameters = hst_module_parameters(c, model);
    SWEEP(40) {
        hst_scope scope = hst_scope_begin(c);
        begin_shortage();
        hst_report *report = hst_diagnose(c, parameters, HST_F16, give_sum, model);
        if (!end_shortage(c)) {
            assert_string_equal(hst_report_finding(c, report)->cause, "needs_f32");
            assert_non_null(strstr(hst_report_summary(c, report), "In f32 its result reaches"));
            assert_non_null(strstr(hst_report_json(c, report), "\"is_good\":true"));
        }
        hst_scope_end(c, scope);
    }
}

int test_observers(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_trace_short_of_memory_drops_records_and_fails_no_op),
        scratch_test(a_profile_short_of_memory_fails_no_op_and_writes_wholly_or_not_at_all),
        CONTEXT_TEST(a_diagnosis_is_right_or_fails_cleanly_at_every_allocation),
    };
    return cmocka_run_group_tests_name("observers", tests, NULL, NULL);
}
