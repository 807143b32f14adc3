/* One run of a sample: its arguments made real, in one type and layout. */
#ifndef TESTS_OPS_TRIAL_H
#define TESTS_OPS_TRIAL_H

#include "ops/samples.h"

enum {
    MAX_TENSORS = 32,
    /* A tensor with more elements is there to reach several threads, and gets fewer variants. */
    LARGE_SAMPLE = 4096,
};

enum layout {
    LAYOUT_ROW_MAJOR,
    LAYOUT_REVERSED,                     /* dense, with the first dimension innermost */
    LAYOUT_GAPPED,                       /* every other element, with poison between */
    LAYOUT_COUNT,                        /* of those that every sample takes */
    LAYOUT_CHANNELS_LAST = LAYOUT_COUNT, /* row-major unless there are four dimensions */
};

struct variant {
    hst_device device;
    hst_dtype dtype;
    enum layout layout;
    bool specials;
    bool widened; /* floats are rounded to their own type, but then held in f64 */
};

struct trial {
    hst_ctx *c;
    const struct sample *sample;
    struct variant variant;
    hst_value arguments[OP_MAX_ARGUMENTS];
    hst_tensor *inputs[MAX_TENSORS]; /* every tensor among the arguments, in order */
    int owners[MAX_TENSORS];         /* the argument that each belongs to */
    bool is_tested[MAX_TENSORS];     /* it is an `x`, of the type under test */
    int input_count;
};

/* What an op returned, or else the arguments that it wrote. */
struct outputs {
    hst_tensor *at[MAX_TENSORS];
    int count;
};

/* Elements as doubles in row-major order. */
struct plain {
    struct array shape;
    int64_t count;
    double *at;
};

/* All that these functions make belongs to the context's innermost scope. The same sample and
 * variant always give the same values. */
void trial_make(struct trial *trial, hst_ctx *c, const struct sample *sample,
                struct variant variant);
void trial_replace_input(struct trial *trial, int index, hst_tensor *tensor);

/* The variant that others are held to: on the CPU, in row-major order, and in f64. */
struct variant variant_of_reference(struct variant variant);

/* Calls `op`, a form of the sample's op, after reseeding, and waits for the device. It fails the
 * test on an error. */
struct outputs trial_run(struct trial *trial, const struct op *op);

/* Fails the test, saying which sample and variant it was. */
_Noreturn void trial_fail(const struct trial *trial, const char *format, ...) PRINTF_LIKE(2, 3);
void trial_expect_ok(const struct trial *trial);

struct plain plain_new(hst_ctx *c, struct ints sizes);
struct plain plain_of(hst_ctx *c, hst_tensor *tensor);
hst_tensor *tensor_of_plain(hst_ctx *c, struct plain plain, hst_dtype dtype, enum layout layout);

/* The same, on the trial's device. */
hst_tensor *trial_tensor(const struct trial *trial, struct plain plain, hst_dtype dtype,
                         enum layout layout);

/* The next of a seeded sequence of numbers in [0, 1). */
double next_unit(uint64_t *state);

/* Half the distance between 1 and the next number of the type; 0 for integers. */
double rounding_unit(hst_dtype dtype);

#endif
