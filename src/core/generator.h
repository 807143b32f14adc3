/* A generator: a seed, and the number of op calls that have drawn from it. */
#ifndef CORE_GENERATOR_H
#define CORE_GENERATOR_H

#include "core/object.h"
#include "core/philox.h"

struct hst_generator {
    struct object object;
    uint64_t seed;
    _Atomic uint64_t calls;
};

extern struct object_class generator_class;

/* A stream that no earlier call has had. */
static inline struct random_stream generator_next_stream(hst_generator *generator) {
    return (struct random_stream){generator->seed, atomic_fetch_add(&generator->calls, 1)};
}

/* Makes `state` the next stream, and returns the one that would have been. */
static inline struct random_stream generator_exchange_state(hst_generator *generator,
                                                            struct random_stream state) {
    struct random_stream old = {generator->seed, atomic_exchange(&generator->calls, state.call)};
    generator->seed = state.seed;
    return old;
}

#endif
