/* Runs every check on every sample, as one test for each entry of the op table. docs/devices.md
 * describes its options. */
#include "generated/op_table.h"
#include "ops/checks.h"
#include "ops/target.h"

#include <halfstep/halfstep.h>

#include <getopt.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    EXIT_USAGE = 2,
    EXIT_SKIPPED = 77,
};

static struct samples samples;

static int checks_made; /* of the running test's op */

typedef void (*check_function)(hst_ctx *c, const struct sample *sample, struct variant variant);

/* With no `check`, that of the foreach op `op`. */
static void try_check(hst_ctx *c, const struct op *op, check_function check,
                      const struct sample *sample, struct variant variant) {
    hst_scope scope = hst_scope_begin(c);
    if (setjmp(target.next_check) == 0) {
        if (check) {
            check(c, sample, variant);
        } else {
            check_foreach(c, op, sample, variant);
        }
        checks_made += !check || check == check_values;
    }
    hst_scope_end(c, scope);
}

static void check_variant(hst_ctx *c, const struct op *op, const struct sample *sample,
                          struct variant variant) {
    static const check_function checks[] = {check_values, check_threads_and_forms, check_autocast,
                                            check_policies, check_gradients};
    variant.device = target.device;
    for (int i = 0; i < (op->element ? 1 : COUNT_OF(checks)); i++) {
        try_check(c, op, op->element ? NULL : checks[i], sample, variant);
    }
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
    bool has_one_layout = large || target.is_quick;
    uint32_t dtypes = settings->dtypes;
    if (large && target.is_quick) {
        dtypes &= mask_has(dtypes, HST_F16) ? 1u << HST_F16 : -dtypes; /* or else the first */
    }
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (!mask_has(dtypes, dtype)) {
            continue;
        }
        for (int layout = 0; layout < (settings->contiguous ? 1 : LAYOUT_COUNT); layout++) {
            if (!has_one_layout || layout == (settings->contiguous ? 0 : dtype % LAYOUT_COUNT)) {
                check_variant(c, op, sample, (struct variant){.dtype = dtype, .layout = layout});
            }
        }
        bool has_specials =
            target.is_quick ? !large && dtype == HST_F32 : !large || dtype == HST_F16;
        if (settings->specials && dtype_is_float(dtype) && has_specials) {
            check_variant(c, op, sample, (struct variant){.dtype = dtype, .specials = true});
        }
        if (settings->channels_last && (!target.is_quick || dtype == HST_F16)) {
            struct variant variant = {.dtype = dtype, .layout = LAYOUT_CHANNELS_LAST};
            check_variant(c, op, sample, variant);
            variant.specials = true;
            if (settings->specials && dtype_is_float(dtype) && has_specials) {
                check_variant(c, op, sample, variant);
            }
        }
    }
}

/* The running test's. A failure leaves the test at once, so the teardown frees it then. */
static hst_ctx *context;

static int free_context(void **state) {
    (void)state;
    hst_ctx_free(context);
    context = NULL;
    return 0;
}

static void op_passes_its_samples(void **state) {
    const struct op *op = *state;
    int64_t tensors_before = hst_memory_read(HST_CPU, HST_MEMORY_LIVE_TENSORS);
    hst_ctx *c = context = hst_ctx_new();
    int found = 0;
    checks_made = 0;
    for (int i = 0; i < samples.count; i++) {
        if (samples.at[i].op->entry == (op->element ? op->element : op)->entry) {
            check_sample(c, op, &samples.at[i]);
            found++;
        }
    }
    assert_string_equal(hst_error_message(c), "");
    if (op->element && target.device == HST_CPU) {
        assert_true(hst_foreach_calls(c, HST_FOREACH_FAST) > 0);
        assert_true(hst_foreach_calls(c, HST_FOREACH_SLOW) > 0);
    }
    free_context(state);
    assert_int_equal(hst_memory_read(HST_CPU, HST_MEMORY_LIVE_TENSORS), tensors_before);
    if (found == 0) {
        fail_msg("%s has no sample in tests/samples", op->full_name);
    }
    if (checks_made == 0) {
        skip();
    }
}

/* Leaves `optind` at the pattern, if there is one. */
static bool read_options(hst_ctx *c, int count, char **arguments) {
    static const struct option options[] = {
        {"plugin", required_argument, NULL, 'p'}, {"device", required_argument, NULL, 'd'},
        {"skip-missing", no_argument, NULL, 's'}, {"quick", no_argument, NULL, 'q'},
        {"any-order", no_argument, NULL, 'a'},    {0}};
    const char *device = "cpu";
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        switch (option) {
        case 'p':
            hst_plugin_load(c, optarg);
            break;
        case 'd':
            device = optarg;
            break;
        case 's':
            target.skips_missing = true;
            break;
        case 'a':
            target.sums_in_any_order = true;
            break;
        case 'q':
            target.is_quick = true;
            break;
        default:
            return false;
        }
    }
    target.device = hst_device_parse(c, device);
    if (!hst_ok(c)) {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    return hst_ok(c) && count - optind <= 1;
}

int main(int count, char **arguments) {
    hst_ctx *c = hst_ctx_new();
    hst_cpu_isa(c);
    hst_status status = hst_error(c);
    bool is_understood = read_options(c, count, arguments);
    hst_ctx_free(c);
    if (status == HST_ERR_UNSUPPORTED) {
        return EXIT_SKIPPED;
    }
    if (!is_understood) {
        fputs("usage: test_ops [--plugin FILE] [--device NAME] [--skip-missing] [--quick] "
              "[--any-order] [PATTERN]\n",
              stderr);
        return EXIT_USAGE;
    }
    if (optind < count) {
        cmocka_set_test_filter(arguments[optind]);
    }
    const char *folder = getenv("HALFSTEP_TEST_SAMPLES"); /* for a copy on another machine */
    samples = samples_read(folder ? folder : SAMPLES_PATH);
    static struct CMUnitTest tests[OP_ENTRY_COUNT];
    for (int i = 0; i < OP_COUNT; i++) {
        const struct op *op = op_table[i];
        if (!tests[op->entry].name || op->form == FORM_FUNCTIONAL) {
            tests[op->entry] =
                (struct CMUnitTest){op->full_name, op_passes_its_samples,
                                    .teardown_func = free_context, .initial_state = (void *)op};
        }
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    target_report();
    samples_free(&samples);
    return failures != 0;
}
