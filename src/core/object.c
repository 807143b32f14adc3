#include "core/object.h"

#include "base/lock.h"
#include "core/context.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLAB_SLOTS = 64,
    /* A dead slot is reused only after this many more of its class have died. */
    QUARANTINE_SLOTS = 1024,
};

struct slab {
    struct slab *next;
    alignas(max_align_t) char slots[];
};

static struct object *take_slot(struct object_class *class) {
    if (class->dead_count > QUARANTINE_SLOTS) {
        struct object *object = class->oldest_dead;
        class->oldest_dead = object->next_dead;
        class->dead_count--;
        return object;
    }
    if (class->slab_room == 0) {
        struct slab *slab = malloc(sizeof *slab + SLAB_SLOTS * class->size);
        if (!slab) {
            return NULL;
        }
        slab->next = class->slabs;
        class->slabs = slab;
        class->slab_room = SLAB_SLOTS;
    }
    return (struct object *)&class->slabs->slots[--class->slab_room * class->size];
}

void *object_new(hst_ctx *c, struct object_class *class, const char *origin) {
    if (!context_ok(c)) {
        return NULL;
    }
    lock_take(LOCK_OBJECTS);
    struct object *object = take_slot(class);
    class->live_count += object != NULL;
    lock_give(LOCK_OBJECTS);

    if (!object) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory: cannot allocate a %s",
                     class->name);
        return NULL;
    }
    memset(object, 0, class->size);
    atomic_store_explicit(&object->references, 1, memory_order_relaxed);
    object->class = class;
    object->origin = origin;
    return object;
}

void object_release(void *handle) {
    struct object *object = handle;
    if (!object || !references_drop(&object->references)) {
        return;
    }
    struct object_class *class = object->class;
    if (class->destroy) {
        class->destroy(object);
    }
    object->next_dead = NULL;

    lock_take(LOCK_OBJECTS);
    *(class->dead_count ? &class->newest_dead->next_dead : &class->oldest_dead) = object;
    class->newest_dead = object;
    class->dead_count++;
    class->live_count--;
    lock_give(LOCK_OBJECTS);
}

int64_t object_live_count(const struct object_class *class) {
    lock_take(LOCK_OBJECTS);
    int64_t count = class->live_count;
    lock_give(LOCK_OBJECTS);
    return count;
}

bool object_check(hst_ctx *c, const char *origin, const char *argument, const void *handle,
                  const struct object_class *class) {
    const struct object *object = handle;
    if (object_is(handle, class)) {
        return true;
    }
    if (!object) {
        context_fail(c, HST_ERR_HANDLE, origin, "%s is NULL", argument);
    } else if (object_references(object) <= 0) {
        context_fail(c, HST_ERR_HANDLE, origin,
                     "%s is a %s, made by %s, that is used after its scope ended or it was "
                     "released; keep it with hst_scope_escape() or hst_retain()",
                     argument, object->class->name, object->origin);
    } else {
        context_fail(c, HST_ERR_HANDLE, origin, "%s must be a %s, but is a %s made by %s", argument,
                     class->name, object->class->name, object->origin);
    }
    return false;
}

void *hst_retain(void *handle) {
    return object_is(handle, NULL) ? object_retain(handle) : NULL;
}

void hst_release(void *handle) {
    if (object_is(handle, NULL)) {
        object_release(handle);
    }
}
