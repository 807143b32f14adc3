/* Fails the nth allocation, for every n:
 *
 *     SWEEP(30) {
 *         hst_ctx *c = hst_ctx_new();
 *         begin_shortage();
 *         ...
 *         bool failed = end_shortage(c);
 *         hst_ctx_free(c);
 *     }
 *
 * The first round has no failure, and fills what the process keeps. Then the nth allocation alone
 * fails, for each n until none is left; then every allocation from the nth on. No round may leak,
 * and there must be at least as many allocations as SWEEP() is told. */
#ifndef OUT_OF_MEMORY_SWEEP_H
#define OUT_OF_MEMORY_SWEEP_H

#include "support/check.h"

#define SWEEP(least) for (sweep_start(); sweep_goes_on(least);)
void sweep_start(void);
bool sweep_goes_on(int64_t least);

/* For a round that leaves something with the process on purpose. */
void sweep_allow_growth(void);

void begin_shortage(void);

/* Whether the context has failed, which it may only for want of memory. It clears the error. A call
 * may get by without the block: by emptying the cache, say. */
bool end_shortage(hst_ctx *c);

/* Each runs one file's tests. */
int test_devices(void);
int test_files(void);
int test_first_call(void);
int test_observers(void);
int test_ops(void);
int test_optimizers(void);
int test_training(void);

#endif
