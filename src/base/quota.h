/* The processor time and the memory that Linux's control groups, of either version, allow a
 * process. */
#ifndef BASE_QUOTA_H
#define BASE_QUOTA_H

#include <stdint.h>

/* The quota in processors, rounded up, or INT64_MAX if there is none. `membership` is a file like
 * /proc/self/cgroup, and `mounts` a folder like /sys/fs/cgroup. */
int64_t quota_processors(const char *membership, const char *mounts);

/* The same for the limit on memory. */
int64_t quota_bytes(const char *membership, const char *mounts);

#endif
