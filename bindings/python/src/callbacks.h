/* Python's callables, as the data of the library's callbacks. */
#ifndef PYTHON_CALLBACKS_H
#define PYTHON_CALLBACKS_H

#include "call.h"

struct callable_loan {
    struct loan loan;
    PyObject *callable;
    PyObject *forward;      /* of a function; borrowed, since it runs only within function_call() */
    const hst_list *inputs; /* likewise */
};

/* Its destructor is loan_return(). NULL, with an exception set, if memory has run out. */
struct callable_loan *callable_lend(PyObject *callable);

/* Takes the tensors and Nones of `result`, which may be NULL, and drops it. */
void append_result(hst_ctx *c, hst_list *list, PyObject *result);

#endif
