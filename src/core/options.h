/* Options structs that can grow: each starts with the size that its user was compiled with. */
#ifndef CORE_OPTIONS_H
#define CORE_OPTIONS_H

#include <halfstep/types.h>

/* The body of an _init function. Fills the first `size` bytes of `options` from `defaults`, with
 * zeros past `known_size`, and stores `size` in the first field. */
void options_init(void *options, size_t size, const void *defaults, size_t known_size);

/* Lays the user's `given`, which may be NULL, over `options`, which holds the defaults. Fails if
 * `given` was not initialised, or sets fields that this version does not have. `options`
 * gets `known_size` as its size, so it can be passed on. */
bool options_read(hst_ctx *c, const char *origin, void *options, size_t known_size,
                  const void *given);

#endif
