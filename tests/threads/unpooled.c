/* Handles and blocks straight from malloc(), by the linker's --wrap.
 *
 * Every op takes the locks of the pools, and ThreadSanitizer counts each hand-over of a lock as
 * ordering all that came before it. With the pools, it sees a race elsewhere only if a thread is
 * interrupted at that very spot. */
#include "core/allocator.h"
#include "core/context.h"

#include <sanitizer/tsan_interface.h>
#include <stdlib.h>

#define WRAPPED(type, name, ...)     \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

WRAPPED(struct allocation, block_allocate, struct error *error, const char *origin, int64_t bytes) {
    bytes = round_up(max_i64(bytes, 1), BLOCK_ALIGNMENT);
    void *data = aligned_alloc(BLOCK_ALIGNMENT, bytes);
    if (!data) {
        error_set(error, HST_ERR_NO_MEMORY, origin, "out of memory");
    }
    return (struct allocation){.data = data, .bytes = bytes};
}

/* The tests use no other device than the CPU. */
WRAPPED(struct allocation, block_allocate_on, hst_ctx *c, const char *origin, int64_t bytes,
        hst_device device) {
    (void)device;
    return __wrap_block_allocate(&c->error, origin, bytes);
}

WRAPPED(void, block_free, struct allocation block) {
    free(block.data);
}

WRAPPED(void *, object_new, hst_ctx *c, struct object_class *class, const char *origin) {
    struct object *object = context_allocate(c, origin, 1, class->size);
    if (object) {
        *object = (struct object){.references = 1, .class = class, .origin = origin};
    }
    return object;
}

/* Only the last owner is ordered after the others, so that threads which share a handle do not
 * order each other by taking it and letting it go. As in the pools, a dead one stays readable. */
WRAPPED(void, object_release, void *handle) {
    struct object *object = handle;
    if (!object) {
        return;
    }
    __tsan_release(&object->next_dead);
    if (atomic_fetch_sub_explicit(&object->references, 1, memory_order_relaxed) == 1) {
        __tsan_acquire(&object->next_dead);
        if (object->class->destroy) {
            object->class->destroy(object);
        }
    }
}

WRAPPED(void, hst_release, void *handle) {
    __wrap_object_release(handle);
}
