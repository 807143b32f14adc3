/* Ops written again from their definitions, on doubles, with no thought for speed. */
#ifndef TESTS_OPS_REFERENCES_H
#define TESTS_OPS_REFERENCES_H

#include "ops/trial.h"

/* Computes what the trial's op should return or write. Returns how many tensors that is, or 0 if
 * there is no reference for the op. */
int reference_run(const struct trial *trial, struct plain *results);

#endif
