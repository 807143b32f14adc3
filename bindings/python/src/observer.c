/* Python code round each op. */
#include "callbacks.h"
#include "objects.h"
#include "tensor.h"

static PyObject *wrap_results(hst_ctx *c, const hst_call *seen) {
    bool is_list = seen->result_count == 1 && seen->results[0].kind == HST_KIND_LIST;
    return is_list ? Py_BuildValue("(N)", tensors_wrap(c, seen->results[0].as.list))
                   : objects_of(seen->results, seen->result_count);
}

/* callable(is_after, *the fields of Call) */
static void run_observer(hst_ctx *c, const hst_call *seen, bool is_after, void *user) {
    const struct callable_loan *observer = user;
    struct callback callback;
    PyObject *arguments =
        callback_begin(&callback, c) ? objects_of(seen->arguments, seen->argument_count) : NULL;
    PyObject *results = arguments ? wrap_results(c, seen) : NULL;
    if (results) {
        Py_XDECREF(PyObject_CallFunction(
            observer->callable, "OsOsszLOOy", is_after ? Py_True : Py_False, hst_op_name(seen->op),
            arguments, seen->module, hst_phase_name((hst_phase)seen->phase), seen->forward_op,
            (long long)seen->depth,
            seen->compute == HST_DTYPE_NONE ? Py_None : layer.dtypes[seen->compute], results,
            seen->status == HST_OK ? NULL : seen->message));
    }
    /* The op's own error is the one to raise. */
    if (seen->status != HST_OK) {
        PyErr_Clear();
    }
    Py_XDECREF(arguments);
    Py_XDECREF(results);
    callback_end(&callback, c);
}

static void run_before(hst_ctx *c, const hst_call *seen, int64_t *Py_UNUSED(note), void *user) {
    run_observer(c, seen, false, user);
}

static void run_after(hst_ctx *c, const hst_call *seen, int64_t *Py_UNUSED(note), void *user) {
    run_observer(c, seen, true, user);
}

static PyObject *observer_enter(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *callable;
    int before, after;
    struct callable_loan *lent =
        PyArg_ParseTuple(args, "Opp", &callable, &before, &after) ? callable_lend(callable) : NULL;
    if (!lent) {
        return NULL;
    }
    struct call call;
    hst_observer_begin(call_begin(&call), before ? run_before : NULL, after ? run_after : NULL,
                       lent, loan_return);
    return keep_modes(&call);
}

static PyMethodDef functions[] = {
    {"observer_enter", observer_enter, METH_VARARGS, NULL},
    {0},
};

bool add_observers(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
