/* A saved state as a dict of Tensors, bools, ints, floats, strs and tuples of ints. One from a
 * file may also hold None, dtypes and tuples of floats. */
#ifndef PYTHON_STATE_H
#define PYTHON_STATE_H

#include "binding.h"

/* A new dict; NULL, with no exception, for NULL. */
PyObject *state_wrap(hst_ctx *c, hst_list *state);

/* A list in the innermost scope. A failure is on the context, or an exception. */
hst_list *state_unwrap(hst_ctx *c, PyObject *dict);

#endif
