/* The locks of process-wide state. They are taken round a fork, so that a child never inherits one
 * that some other thread held. Code that holds one takes no other. */
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

enum lock {
    LOCK_OBJECTS,
    LOCK_ALLOCATOR,
    LOCK_DEVICE_MEMORY,
    LOCK_TRACES,
    LOCK_REGISTRY,
    LOCK_COUNT,
};

void lock_take(enum lock lock);
void lock_give(enum lock lock);

#endif
