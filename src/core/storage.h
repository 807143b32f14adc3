/* A counted block of elements, shared by a tensor and its views. */
#ifndef CORE_STORAGE_H
#define CORE_STORAGE_H

#include "base/references.h"
#include "core/allocator.h"

/* See core/weight_copy.h. All zeros if there is none. */
struct weight_copy {
    _Atomic hst_dtype wanted; /* since the last step; f32 for none */
    atomic_bool is_forbidden;
    _Atomic uint64_t stamp; /* the version and the type that it holds */
    /* An optimizer sets these once, before any stamp. The copy is of the first `count` elements. */
    struct storage *elements;
    int64_t count;
};

struct storage {
    _Atomic int64_t references;
    _Atomic uint64_t version; /* counts writes */
    hst_device device;
    /* It belongs to a weight, which outlives the graph, so a 16-bit copy would save no memory. */
    bool holds_parameter;
    struct weight_copy copy;
    struct sparse *sparse; /* the layout's tag: the entries of core/sparse.h, or NULL if strided */

    struct allocation block; /* the allocator's, or none if the elements are someone else's */
    void *user;
    hst_destructor release;
};

/* Storage of `bytes` bytes with one reference. */
struct storage *storage_new(hst_ctx *c, const char *origin, int64_t bytes, hst_device device);

/* Storage for a caller's buffer. `release(user)` runs when it goes, or at once on failure. */
struct storage *storage_wrap(struct error *error, const char *origin, hst_device device, void *user,
                             hst_destructor release);

static inline struct storage *storage_retain(struct storage *storage) {
    references_add(&storage->references);
    return storage;
}

/* Accepts NULL. */
void storage_release(struct storage *storage);

static inline uint64_t storage_version(struct storage *storage) {
    return atomic_load_explicit(&storage->version, memory_order_relaxed);
}

#endif
