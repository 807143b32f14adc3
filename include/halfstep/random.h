/* Random numbers. A generator is a seed and a position in the Philox 4x32-10 sequence, so draws do
 * not depend on the thread count or the instruction set. */
#ifndef HALFSTEP_RANDOM_H
#define HALFSTEP_RANDOM_H

#include <halfstep/types.h>

/* Restarts the context's default generator, which modules and random ops use unless given one. */
HST_API hst_status hst_seed(hst_ctx *c, uint64_t seed);

/* A generator of its own, at the start of the sequence for `seed`. */
HST_API hst_generator *hst_generator_new(hst_ctx *c, uint64_t seed);

/* Restarts a generator. */
HST_API hst_status hst_generator_seed(hst_ctx *c, hst_generator *generator, uint64_t seed);

/* The seed, and the position: how many ops have drawn since the start. Setting both again repeats
 * the draws that followed. A failure gives zeros. */
HST_API hst_status hst_generator_get_state(hst_ctx *c, hst_generator *generator, uint64_t *seed,
                                           uint64_t *position);
HST_API hst_status hst_generator_set_state(hst_ctx *c, hst_generator *generator, uint64_t seed,
                                           uint64_t position);

/* The context's default generator. Contexts on different threads may be given the same one, and
 * then never repeat each other's draws. */
HST_API hst_generator *hst_default_generator(hst_ctx *c);
HST_API hst_status hst_set_default_generator(hst_ctx *c, hst_generator *generator);

#endif
