/* What the routes to cuBLASLt and to cuDNN share. */
#ifndef CUDA_VENDOR_H
#define CUDA_VENDOR_H

#include "call.h"

/* Scratch of at least `bytes`. NULL for 0, and after an error. */
void *vendor_workspace(struct cuda_call *k, int64_t bytes);

/* Times each of `count` candidates, which waits, and returns the fastest. `queue` queues one, and
 * is false if it does not run. */
int vendor_fastest(struct cuda_call *k, int count,
                   bool (*queue)(struct cuda_call *k, const void *user, int candidate),
                   const void *user);

#endif
