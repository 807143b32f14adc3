/* Handle: a Python object that holds one reference to an optimizer, a scaler, a hook or a trace.
 * The library checks which it is. */
#ifndef PYTHON_HANDLE_H
#define PYTHON_HANDLE_H

#include "binding.h"

struct handle {
    PyObject ob_base;
    void *handle;
    bool is_claimed;
};

extern PyTypeObject *handle_type;

/* A new Handle with a reference of its own; NULL, with no exception, for NULL. */
PyObject *handle_wrap(void *handle);

/* Only one thread at a time may use what a handle holds, and a long call gives up the GIL. So a
 * call claims it, which fails on the context if it is claimed already. Both accept NULL. */
bool handle_claim(hst_ctx *c, struct handle *handle);
void handle_unclaim(struct handle *handle);

#endif
