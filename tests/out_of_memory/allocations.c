/* This is compiled with no sanitizer, since the loader calls malloc() before ASan has started. */
#include "out_of_memory/allocations.h"

#include "core/allocator.h"
#include "core/context.h"

#include <halfstep/memory.h>

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

static _Thread_local int64_t countdown;
static _Thread_local bool shortage_lasts;
static _Thread_local bool is_pooling;
static _Atomic int64_t refused, live_blocks;

void allocations_fail_at(int64_t n, bool lasts) {
    countdown = n;
    shortage_lasts = lasts;
}

int64_t allocations_refused(void) {
    return refused;
}

static bool fails_now(void) {
    if (is_pooling || countdown != 1) {
        countdown -= !is_pooling && countdown > 1;
        return false;
    }
    countdown = shortage_lasts;
    refused++;
    errno = ENOMEM;
    return true;
}

/* The system's allocator: ASan's if it is there, and else glibc's. */

#define BENEATH(type, name, ...)                                  \
    type __interceptor_##name(__VA_ARGS__) __attribute__((weak)); \
    type __libc_##name(__VA_ARGS__)
#define NEXT(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)
#define INTERPOSED __attribute__((visibility("default")))

BENEATH(void *, malloc, size_t size);
BENEATH(void *, calloc, size_t count, size_t size);
BENEATH(void *, realloc, void *old, size_t size);
BENEATH(void *, memalign, size_t alignment, size_t size);
BENEATH(void, free, void *block);

/* A pool of handles keeps its blocks, so the handles are counted instead. */
static void *counted(void *block) {
    live_blocks += block && !is_pooling;
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
INTERPOSED void *malloc(size_t size) {
    return fails_now() ? NULL : counted(NEXT(malloc)(size));
}

INTERPOSED void *calloc(size_t count, size_t size) {
    return fails_now() ? NULL : counted(NEXT(calloc)(count, size));
}

INTERPOSED void *realloc(void *old, size_t size) {
    void *block = fails_now() ? NULL : NEXT(realloc)(old, size);
    return old ? block : counted(block);
}

INTERPOSED void *aligned_alloc(size_t alignment, size_t size) {
    return fails_now() ? NULL : counted(NEXT(memalign)(alignment, size));
}

INTERPOSED int posix_memalign(void **result, size_t alignment, size_t size) {
    void *block = aligned_alloc(alignment, size);
    *result = block ? block : *result;
    return block ? 0 : ENOMEM;
}

INTERPOSED void free(void *block) {
    live_blocks -= block != NULL;
    NEXT(free)(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The library's calls of these come here by the linker's --wrap. */

#define WRAPPED(type, name, ...)     \
    type __real_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

WRAPPED(void *, mmap, void *at, size_t size, int access, int flags, int file, off_t offset) {
    return fails_now() ? MAP_FAILED : __real_mmap(at, size, access, flags, file, offset);
}

/* A limit makes the allocator refuse in its own way, whatever its cache holds. */
WRAPPED(struct allocation, block_allocate, struct error *error, const char *origin, int64_t bytes) {
    hst_memory_set_limit(HST_CPU, fails_now());
    struct allocation block = __real_block_allocate(error, origin, bytes);
    hst_memory_set_limit(HST_CPU, 0);
    return block;
}

WRAPPED(struct allocation, block_allocate_on, hst_ctx *c, const char *origin, int64_t bytes,
        hst_device device) {
    return device == HST_CPU ? __wrap_block_allocate(&c->error, origin, bytes)
                             : __real_block_allocate_on(c, origin, bytes, device);
}

static const struct object_class *classes[64];

static void remember_class(const struct object_class *class) {
    int i = 0;
    while (classes[i] && classes[i] != class) {
        i++;
    }
    classes[i] = class;
}

WRAPPED(void *, object_new, hst_ctx *c, struct object_class *class, const char *origin) {
    if (countdown == 1) {
        /* An empty pool has to ask malloc(), which refuses. */
        struct object_class empty = {.name = class->name, .size = class->size};
        return __real_object_new(c, &empty, origin);
    }
    countdown -= countdown > 1;
    remember_class(class);
    is_pooling = true;
    void *object = __real_object_new(c, class, origin);
    is_pooling = false;
    return object;
}

struct live_counts allocations_live(void) {
    struct live_counts live = {.blocks = __interceptor_malloc ? 0 : live_blocks};
    for (int i = 0; classes[i]; i++) {
        live.handles += object_live_count(classes[i]);
    }
    return live;
}
