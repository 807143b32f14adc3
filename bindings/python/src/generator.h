/* Generator, and the default one that all threads share. */
#ifndef PYTHON_GENERATOR_H
#define PYTHON_GENERATOR_H

#include "binding.h"

/* A reference to a Generator's handle, to be given to hst_release(). NULL for any other object, or
 * with an exception set. */
hst_generator *generator_retain(PyObject *object);

/* A new Generator with a reference of its own; NULL, with no exception, for NULL. */
PyObject *generator_wrap(hst_generator *handle);

/* Makes a context draw from the process's default generator. `seen` is the context's own, starts as
 * 0, and tells whether that has changed. */
void generator_share_default(hst_ctx *c, uint64_t *seen);

#endif
