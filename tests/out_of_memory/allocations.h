/* The program's own malloc() and kin, so that libc, Jansson, zlib and PCRE2 come here too. Each
 * handle and each tensor's block is an allocation as well, even if a pool or the cache has one. */
#ifndef OUT_OF_MEMORY_ALLOCATIONS_H
#define OUT_OF_MEMORY_ALLOCATIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Makes this thread's nth allocation from now fail, and all later ones too if that `lasts`. Zero
 * makes none fail. */
void allocations_fail_at(int64_t n, bool lasts);

/* How many have failed since the process began. */
int64_t allocations_refused(void);

struct live_counts {
    int64_t handles;
    int64_t blocks; /* of malloc(); zero under ASan, which finds those leaks itself */
};

struct live_counts allocations_live(void);

#endif
