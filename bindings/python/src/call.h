/* Crossing into the library and back.
 *
 * Each thread has a context. The modes live in a context variable, so each task has its own, and a
 * call puts them in force for as long as it lasts. */
#ifndef PYTHON_CALL_H
#define PYTHON_CALL_H

#include "binding.h"

struct call {
    hst_ctx *c;
    hst_scope scope;
};

/* Opens a scope, under the task's modes, that owns every handle until call_end(). If memory runs
 * out it returns NULL, which the library takes as a context that holds that error. */
hst_ctx *call_begin(struct call *call);

/* Ends the scope and issues the library's warnings. Returns `result`, unless the context holds an
 * error: that is cleared and raised. An exception that is set already takes its place. */
PyObject *call_end(struct call *call, PyObject *result);

/* call_end() for a call that changed the modes, which become the task's. Returns None. */
PyObject *keep_modes(struct call *call);

/* The thread's context for queries, which need no scope and cannot fail on a live handle. NULL,
 * with an exception set, if memory has run out. */
hst_ctx *query_context(void);

/* Python code that the library calls back. It sees the context's modes as its task's. */
struct callback {
    PyGILState_STATE gil;
    PyObject *token; /* restores the task's modes */
    /* Some callbacks run after another has raised. That exception waits here, and comes first. */
    struct {
        PyObject *type, *error, *traceback;
    } earlier;
};

/* Takes the GIL. callback_end() must follow, also if this returns false. */
bool callback_begin(struct callback *callback, hst_ctx *c);

/* An exception that is set fails the callback, and stays set until call_end() finds it. */
void callback_end(struct callback *callback, hst_ctx *c);

/* Something of Python's that the library keeps: a buffer, a hook. It is the first member of a
 * struct that `free` frees, with the GIL held. */
struct loan {
    void (*free)(struct loan *loan);
    struct loan *next;
};

/* The hst_destructor of a loan. Freeing can run any Python code, which must not find the context in
 * the middle of an op, so within a call it waits for call_end(). */
void loan_return(void *returned);

#endif
