/* Generator, and the default one that all threads share. */
#ifndef PYTHON_GENERATOR_H
#define PYTHON_GENERATOR_H

#include "binding.h"

/* The handle of a Generator; NULL, with no exception, for any other object. */
hst_generator *generator_of(PyObject *object);

/* Makes a new context draw from the process's default generator. */
void generator_share_default(hst_ctx *c);

#endif
