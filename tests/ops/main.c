/* Runs every check on every sample, as one test for each entry of the op table. */
#include "generated/op_table.h"
#include "ops/checks.h"

#include <halfstep/halfstep.h>

#include <setjmp.h>

#include <cmocka.h>

enum {
    EXIT_SKIPPED = 77
};

static struct samples samples;

static void check_variant(hst_ctx *c, const struct op *op, const struct sample *sample,
                          struct variant variant) {
    hst_scope scope = hst_scope_begin(c);
    if (op->element) {
        check_foreach(c, op, sample, variant);
    } else {
        check_values(c, sample, variant);
        check_threads_and_forms(c, sample, variant);
        check_autocast(c, sample, variant);
        check_policies(c, sample, variant);
        check_gradients(c, sample, variant);
    }
    hst_scope_end(c, scope);
}

static bool is_large(hst_ctx *c, const struct sample *sample) {
    hst_scope scope = hst_scope_begin(c);
    struct trial trial;
    trial_make(&trial, c, sample, (struct variant){.dtype = HST_F32});
    bool large = false;
    for (int i = 0; i < trial.input_count; i++) {
        large = large || array_count(&trial.inputs[i]->array) > LARGE_SAMPLE;
    }
    hst_scope_end(c, scope);
    return large;
}

static void check_sample(hst_ctx *c, const struct op *op, const struct sample *sample) {
    const struct settings *settings = &sample->settings;
    bool large = is_large(c, sample);
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (!mask_has(settings->dtypes, dtype)) {
            continue;
        }
        for (int layout = 0; layout < (settings->contiguous ? 1 : LAYOUT_COUNT); layout++) {
            if (!large || layout == (settings->contiguous ? 0 : dtype % LAYOUT_COUNT)) {
                check_variant(c, op, sample, (struct variant){.dtype = dtype, .layout = layout});
            }
        }
        if (settings->specials && dtype_is_float(dtype) && (!large || dtype == HST_F16)) {
            check_variant(c, op, sample, (struct variant){.dtype = dtype, .specials = true});
        }
    }
}

static void op_passes_its_samples(void **state) {
    const struct op *op = *state;
    int64_t tensors_before = hst_memory_read(HST_MEMORY_LIVE_TENSORS);
    hst_ctx *c = hst_ctx_new();
    int found = 0;
    for (int i = 0; i < samples.count; i++) {
        if (samples.at[i].op->entry == (op->element ? op->element : op)->entry) {
            check_sample(c, op, &samples.at[i]);
            found++;
        }
    }
    assert_string_equal(hst_error_message(c), "");
    if (op->element) {
        assert_true(hst_foreach_calls(c, HST_FOREACH_FAST) > 0);
        assert_true(hst_foreach_calls(c, HST_FOREACH_SLOW) > 0);
    }
    hst_ctx_free(c);
    assert_int_equal(hst_memory_read(HST_MEMORY_LIVE_TENSORS), tensors_before);
    if (found == 0) {
        fail_msg("%s has no sample in tests/samples", op->full_name);
    }
}

int main(int count, char **arguments) {
    hst_ctx *c = hst_ctx_new();
    hst_cpu_isa(c);
    hst_status status = hst_error(c);
    hst_ctx_free(c);
    if (status == HST_ERR_UNSUPPORTED) {
        return EXIT_SKIPPED;
    }
    if (count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    samples = samples_read(SAMPLES_PATH);
    static struct CMUnitTest tests[OP_ENTRY_COUNT];
    for (int i = 0; i < OP_COUNT; i++) {
        const struct op *op = op_table[i];
        if (!tests[op->entry].name || op->form == FORM_FUNCTIONAL) {
            tests[op->entry] = (struct CMUnitTest){op->full_name, op_passes_its_samples,
                                                   .initial_state = (void *)op};
        }
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    samples_free(&samples);
    return failures != 0;
}
