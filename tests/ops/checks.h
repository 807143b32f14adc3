/* The checks that every sample goes through. Each fails the running test. */
#ifndef TESTS_OPS_CHECKS_H
#define TESTS_OPS_CHECKS_H

#include "ops/trial.h"

/* values.c */
void check_values(hst_ctx *c, const struct sample *sample, struct variant variant);
void check_threads_and_forms(hst_ctx *c, const struct sample *sample, struct variant variant);
void check_autocast(hst_ctx *c, const struct sample *sample, struct variant variant);

/* The same types, sizes and elements; or under --any-order, for the ops that autocast lowers,
 * elements that can both be within the op's error of one true value. */
void expect_same(const struct trial *trial, const char *what, struct outputs got,
                 struct outputs expected);

/* policies.c */
void check_policies(hst_ctx *c, const struct sample *sample, struct variant variant);

/* gradients.c */
void check_gradients(hst_ctx *c, const struct sample *sample, struct variant variant);

/* foreach.c. The sample is one of the op that `foreach` applies. */
void check_foreach(hst_ctx *c, const struct op *foreach, const struct sample *sample,
                   struct variant variant);

#endif
