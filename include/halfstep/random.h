/* Random numbers. A built-in generator is a seed and a position in the Philox 4x32-10 sequence, so
 * draws do not depend on the thread count or the instruction set. A supplied one is a table of your
 * own callbacks, and is accepted wherever a generator is. */
#ifndef HALFSTEP_RANDOM_H
#define HALFSTEP_RANDOM_H

#include <halfstep/value.h>

/* Restarts the context's default generator, which modules and random ops use unless given one. */
HST_API hst_status hst_seed(hst_ctx *c, uint64_t seed);

/* A built-in generator, at the start of the sequence for `seed`. */
HST_API hst_generator *hst_generator_new(hst_ctx *c, uint64_t seed);

/* Restarts a generator. Fails with HST_ERR_UNSUPPORTED for a supplied one with no `seed`. */
HST_API hst_status hst_generator_seed(hst_ctx *c, hst_generator *generator, uint64_t seed);

/* The seed, and the position: how many ops have drawn since the start. Setting both again repeats
 * the draws that followed. A failure gives zeros. They fail with HST_ERR_UNSUPPORTED for a supplied
 * generator. */
HST_API hst_status hst_generator_get_position(hst_ctx *c, hst_generator *generator, uint64_t *seed,
                                              uint64_t *position);
HST_API hst_status hst_generator_set_position(hst_ctx *c, hst_generator *generator, uint64_t seed,
                                              uint64_t position);

/* The state of either kind as named values, which is what a checkpoint holds: the ints "seed" and
 * "position" for a built-in generator. Both fail with HST_ERR_UNSUPPORTED for a supplied one that
 * has no state, and loading fails with HST_ERR_CORRUPT if one of the ints is missing. */
HST_API hst_list *hst_generator_state(hst_ctx *c, hst_generator *generator);
HST_API hst_status hst_generator_load_state(hst_ctx *c, hst_generator *generator, hst_list *state);

/* Fills `words` from either kind, and counts as one op's draw. It serves the kernels of your own
 * ops. After a failure the words mean nothing. */
HST_API hst_status hst_generator_draw(hst_ctx *c, hst_generator *generator, uint64_t *words,
                                      int64_t count);

/* The callbacks of a supplied generator. Each runs on the thread that made the call, in a fresh
 * scope with autocast and recording off, and fails that call by leaving an error on the context.
 * Contexts that share the generator may run them at the same time. */
typedef struct hst_generator_table {
    uint64_t size; /* sizeof(hst_generator_table); a later release may add fields at the end */

    /* Fills `words`, each with 64 uniform bits. An op calls it once, for all that it needs, before
     * it writes anything; `count` is never 0. It must not change the op's tensors. */
    void (*draw)(hst_ctx *c, uint64_t *words, int64_t count, void *user);

    /* Optional. Restarts the sequence. */
    void (*seed)(hst_ctx *c, uint64_t seed, void *user);

    /* Optional, but both or neither; checkpoints and hst_recompute() need them. The first appends a
     * copy of the state, as numbers, text or tensors under names that differ. The second takes all
     * of such a list or nothing, and must check it, since it may come from a file. */
    void (*get_state)(hst_ctx *c, hst_list *state, void *user);
    void (*set_state)(hst_ctx *c, hst_list *state, void *user);
} hst_generator_table;

/* A supplied generator, which copies `table`. `destroy(user)` runs once: when the last handle,
 * context, checkpoint or graph that holds the generator lets go, or at once if this fails. Fails
 * with HST_ERR_ARGUMENT for a table that lacks its size, `draw` or one of the state's callbacks,
 * and with HST_ERR_UNSUPPORTED for one that sets a field which this release does not have. */
HST_API hst_generator *hst_generator_define(hst_ctx *c, const hst_generator_table *table,
                                            void *user, hst_destructor destroy);

/* The context's default generator, which it retains. Contexts on different threads may be given the
 * same built-in one, and then never repeat each other's draws. */
HST_API hst_generator *hst_default_generator(hst_ctx *c);
HST_API hst_status hst_set_default_generator(hst_ctx *c, hst_generator *generator);

#endif
