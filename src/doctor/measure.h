/* What the doctor reads of a call and of its tensors, on any device. */
#ifndef DOCTOR_MEASURE_H
#define DOCTOR_MEASURE_H

#include "dispatch/exponents.h"
#include "ops/observed.h"
#include "ops/observer.h"

struct histogram {
    int64_t at[EXPONENTS_SIZE];
};

/* Adds the tensor's elements to `*counts`, which it makes on their device if it is NULL, for the
 * caller to release. It does not wait. */
void count_exponents(hst_ctx *c, hst_tensor **counts, hst_tensor *tensor);

/* All zeros for NULL. */
struct histogram histogram_read(hst_ctx *c, hst_tensor *counts);
struct histogram histogram_of(hst_ctx *c, hst_tensor *tensor);

double histogram_largest(const struct histogram *histogram);
int64_t histogram_total(const struct histogram *histogram);
int64_t histogram_non_finite(const struct histogram *histogram);

/* How many are not zero, and below 2^exponent. */
int64_t histogram_below(const struct histogram *histogram, int exponent);

enum {
    SAMPLE_SIZE = 512
};

/* Elements from all over a tensor: from the same places for all tensors of the same sizes. */
struct sample {
    int64_t count;
    float at[SAMPLE_SIZE];
};

void sample_take(hst_ctx *c, hst_tensor *tensor, struct sample *sample);

/* The next tensor of the walk that has floating elements, or NULL. */
hst_tensor *next_floats(struct tensor_walk *walk);

bool op_leaves_unset(const struct op *op);

/* Whether the call was the user's own, or in backward a derivative's, and computed its results.
 * Views do not, nor `empty`, nor the ops of optimizers. */
bool call_makes_values(const hst_call *call);

/* The name by which a rule knows the call's op; in backward, the op whose derivative it is. */
const char *call_title(const hst_call *call);

#endif
