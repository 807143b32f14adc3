/* A generator. A built-in one is a seed and the number of op calls that have drawn from it; a
 * supplied one is a user's table of callbacks. */
#ifndef CORE_GENERATOR_H
#define CORE_GENERATOR_H

#include "core/object.h"
#include "core/philox.h"

#include <halfstep/random.h>

struct hst_generator {
    struct object object;
    uint64_t seed;
    _Atomic uint64_t calls;

    hst_generator_table table; /* all zeros for a built-in one */
    void *user;
    hst_destructor destroy;
};

extern struct object_class generator_class;

static inline bool generator_is_supplied(const hst_generator *generator) {
    return generator->table.draw != NULL;
}

/* A stream of a built-in generator that no earlier call has had. */
static inline struct random_stream generator_next_stream(hst_generator *generator) {
    return (struct random_stream){generator->seed, atomic_fetch_add(&generator->calls, 1)};
}

/* Either kind's words for one call. */
bool generator_draw(hst_ctx *c, const char *origin, hst_generator *generator, uint64_t *words,
                    int64_t count);

/* The public functions on state, for a live generator and under the caller's name. Loading a
 * built-in generator takes no memory. */
hst_list *generator_state(hst_ctx *c, const char *origin, hst_generator *generator);
bool generator_load_state(hst_ctx *c, const char *origin, hst_generator *generator,
                          hst_list *state);

#endif
