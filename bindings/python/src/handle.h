/* Handle: a Python object that holds one reference to an optimizer, a scaler, a hook or a trace.
 * The library checks which it is. */
#ifndef PYTHON_HANDLE_H
#define PYTHON_HANDLE_H

#include "binding.h"

struct handle {
    PyObject ob_base;
    void *handle;
    PyObject *parts; /* a tuple of the Handles that using this one uses too, or NULL */
    bool is_claimed;
};

extern PyTypeObject *handle_type;

/* A new Handle with a reference of its own; NULL, with no exception, for NULL. */
PyObject *handle_wrap(void *handle);

/* The same for one that is made of `parts`, which are claimed with it. */
PyObject *handle_wrap_over(void *handle, PyObject *parts);

/* Only one thread at a time may use what a handle holds, and a long call gives up the GIL. So a
 * call claims it, which fails on the context if it is claimed already. Both accept NULL. */
bool handle_claim(hst_ctx *c, struct handle *handle);
void handle_unclaim(struct handle *handle);

/* Claims two or neither. One may be a part of the other. */
bool handle_claim_both(hst_ctx *c, struct handle *first, struct handle *second);

#endif
