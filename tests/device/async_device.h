/* A device for tests that is as awkward as the backend table allows.
 *  - Its addresses are no memory of the host's, so touching one is a crash. Fresh memory holds NaN,
 *    and work that reaches freed memory or another device's is a fault.
 *  - Work runs only when the host waits for it, or for work that depends on it. A query never makes
 *    progress.
 *  - It has the CPU's kernels as its own, so its results have the CPU's bits.
 *
 * The backend "async" has two devices. "async_bare" has two more, with no kernel but the fallback
 * through the CPU. It is written on the public headers, and also builds as a plug-in. */
#ifndef DEVICE_ASYNC_DEVICE_H
#define DEVICE_ASYNC_DEVICE_H

#include <halfstep/halfstep.h>

/* Both register the backends on first use. They are not in the plug-in. */
hst_device async_device(hst_ctx *c, int index);
hst_device async_bare_device(hst_ctx *c, int index);

/* Over all four devices, since the process began. */
struct async_counts {
    int64_t waits; /* calls that would block the host, whether or not work was left */
    int64_t downloads;
    int64_t uploads;
    int64_t kernels;
    int64_t queued;       /* kernels and copies that have yet to run */
    int64_t events;       /* that have not been freed */
    int64_t device_bytes; /* that the core holds, in use or cached */
    int64_t pinned_bytes;
};

HST_API struct async_counts async_device_counts(void);

/* The memory of each device; 0 restores the default of 4 GiB. */
HST_API void async_device_set_capacity(int64_t bytes);

/* Runs all queued work, as time would. It counts no wait, and leaves a fault with its device. */
HST_API void async_device_catch_up(void);

#endif
