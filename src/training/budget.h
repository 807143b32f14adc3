/* Refusing a job that will not fit in memory, before the system kills it. */
#ifndef TRAINING_BUDGET_H
#define TRAINING_BUDGET_H

#include <halfstep/types.h>

/* How many more bytes of tensors `device` can take, or infinity if that is not known. For the CPU
 * it is the least that the machine, the control group, the resource limits and
 * hst_memory_set_limit() leave. Swap does not count, as a step touches everything. */
double budget_available(hst_device device);

/* Fails with HST_ERR_NO_MEMORY if `needed` bytes are more than that, as "`job` needs about 3.1 GB,
 * but 2.0 GB are available`advice`". */
void budget_require(hst_ctx *c, hst_device device, double needed, const char *job,
                    const char *advice);

/* Such as "3.1 GB". Use it within one expression. */
struct size_words {
    char text[32];
} describe_bytes(double bytes);

/* A size in the process's status, such as "VmRSS:", or NaN if the system does not say. getrusage()
 * will not do: its peak carries over from the parent process across exec. */
double process_bytes(const char *key);

/* From now on this process counts on an even share of the machine's memory, as one of so many. */
void budget_share(int64_t processes);

#endif
