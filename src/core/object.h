/* The header of every handle, and the pools that handles come from.
 *
 * A pool never returns memory and reuses its oldest dead slot first, and only once many are
 * waiting. So a handle that died lately still reads as dead, with the name of the call that made
 * it, and using it is an error rather than a crash. */
#ifndef CORE_OBJECT_H
#define CORE_OBJECT_H

#include "base/compiler.h"
#include "base/references.h"

#include <halfstep/types.h>

struct object {
    _Atomic int64_t references; /* zero once dead */
    struct object_class *class;
    const char *origin; /* the call that made it; static text */
    struct object *next_dead;
};

/* One per kind of handle. Set the first three fields; the rest start as zeros, and are
 * guarded by LOCK_OBJECTS. */
struct object_class {
    const char *name;
    size_t size;
    /* Lets go of what the object holds. It may meet one that is still all zeros. */
    void (*destroy)(void *object);

    struct object *oldest_dead;
    struct object *newest_dead;
    int64_t dead_count;
    struct slab *slabs;
    int64_t slab_room; /* slots never used in the newest slab */
    int64_t live_count;
};

/* A zeroed object with one reference, which the caller owns. */
void *object_new(hst_ctx *c, struct object_class *class, const char *origin);

/* Both accept NULL. */
static inline void *object_retain(void *handle) {
    if (handle) {
        references_add(&((struct object *)handle)->references);
    }
    return handle;
}

void object_release(void *handle);

int64_t object_live_count(const struct object_class *class);

static inline int64_t object_references(const void *handle) {
    return atomic_load_explicit(&((struct object *)handle)->references, memory_order_acquire);
}

/* Whether `handle` is alive and of `class`, or of any class if that is NULL. */
static inline bool object_is(const void *handle, const struct object_class *class) {
    return handle && object_references(handle) > 0 &&
           (!class || ((const struct object *)handle)->class == class);
}

/* The same, but otherwise records why not, as a fault in `argument` of the call `origin`. */
bool object_check(hst_ctx *c, const char *origin, const char *argument, const void *handle,
                  const struct object_class *class);

#endif
