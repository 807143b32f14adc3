/* Defining ops, reading their schemas, and registering Python's functions for them. */
#include "callbacks.h"
#include "handle.h"
#include "objects.h"
#include "tensor.h"

/* Schemas */

static PyObject *op_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    PyObject *names = PyList_New(0);
    const hst_op *op;
    for (int64_t i = 0; names && (op = hst_op_at(i)); i++) {
        PyObject *name = PyUnicode_FromString(hst_op_name(op));
        if (!name || PyList_Append(names, name) < 0) {
            Py_CLEAR(names);
        }
        Py_XDECREF(name);
    }
    return names;
}

/* A list of (name, value). */
static PyObject *pairs_of(hst_ctx *c, hst_list *list) {
    PyObject *pairs = hst_ok(c) && !PyErr_Occurred() ? PyList_New(hst_list_count(c, list)) : NULL;
    for (Py_ssize_t i = 0; pairs && i < PyList_Size(pairs); i++) {
        hst_value value;
        hst_list_peek(c, list, i, &value);
        PyObject *pair = Py_BuildValue("sN", hst_list_name(c, list, i), object_of(&value));
        if (!pair || PyList_SetItem(pairs, i, pair) < 0) {
            Py_CLEAR(pairs);
        }
    }
    return pairs;
}

static PyObject *op_describe(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    if (!PyArg_ParseTuple(args, "s", &name)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    const hst_op *op = hst_op_find(c, name);
    hst_list *arguments = hst_op_arguments(c, op);
    hst_list *defaults = hst_op_defaults(c, op);
    hst_list *returns = hst_op_returns(c, op);
    hst_list *backends = hst_op_backends(c, op);
    if (!hst_ok(c)) {
        return call_end(&call, NULL);
    }
    return call_end(&call,
                    Py_BuildValue("(sss)LNNNN", hst_op_signature(op), hst_op_doc(op),
                                  hst_op_autocast(op), (long long)hst_op_positional_count(op),
                                  pairs_of(c, arguments), pairs_of(c, defaults),
                                  pairs_of(c, returns), pairs_of(c, backends)));
}

/* Definitions */

/* The op called `replaced`, if any, makes way only once the new schema is known to be good. */
static PyObject *op_define(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *schema, *replaced;
    hst_op_define_options options;
    hst_op_define_options_init(&options, sizeof options);
    if (!PyArg_ParseTuple(args, "ssz", &schema, &options.doc, &replaced)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    const hst_op *op = hst_op_define_with(c, schema, &options);
    if (replaced && hst_error(c) == HST_ERR_EXISTS) {
        hst_error_clear(c);
        hst_op_undefine(c, hst_op_find(c, replaced));
        op = hst_op_define_with(c, schema, &options);
    }
    return call_end(&call, op ? PyUnicode_FromString(hst_op_name(op)) : NULL);
}

static PyObject *op_undefine(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    if (!PyArg_ParseTuple(args, "s", &name)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_op_undefine(c, hst_op_find(c, name));
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *op_set_autocast(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name, *policy;
    if (!PyArg_ParseTuple(args, "ss", &name, &policy)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_op_set_autocast(c, hst_op_find(c, name), policy);
    return call_end(&call, Py_NewRef(Py_None));
}

/* Kernels and composites */

/* callable(arguments) -> the tensors that it made */
static hst_status run_kernel(hst_ctx *c, const hst_op *Py_UNUSED(op), const hst_value *arguments,
                             int64_t count, hst_list *results, void *user) {
    const struct callable_loan *kernel = user;
    struct callback callback;
    if (callback_begin(&callback, c)) {
        append_result(c, results,
                      PyObject_CallFunction(kernel->callable, "(N)", objects_of(arguments, count)));
    }
    callback_end(&callback, c);
    return hst_error(c);
}

static PyObject *kernel_register(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name, *backend;
    PyObject *callable;
    hst_kernel kernel = {.size = sizeof kernel, .boxed = run_kernel, .strided = HST_ALL_STRIDED};
    if (!PyArg_ParseTuple(args, "szO", &name, &backend, &callable) ||
        !(kernel.user = callable_lend(callable))) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    kernel.signature = hst_op_signature(hst_op_find(c, name));
    return call_end(&call, handle_wrap(hst_kernel_register(c, backend, &kernel, loan_return)));
}

static PyObject *composite_register(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    PyObject *callable;
    struct callable_loan *lent =
        PyArg_ParseTuple(args, "sO", &name, &callable) ? callable_lend(callable) : NULL;
    if (!lent) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, handle_wrap(hst_composite_register(c, hst_op_find(c, name), run_kernel,
                                                              lent, loan_return)));
}

/* Derivatives */

static PyObject *wanted_flags(const hst_recorded_call *call) {
    PyObject *flags = PyTuple_New(call->input_count);
    for (Py_ssize_t i = 0; flags && i < call->input_count; i++) {
        PyTuple_SetItem(flags, i, PyBool_FromLong(call->wanted[i]));
    }
    return flags;
}

/* callable(arguments, results, wanted) ->
 *     (the call's backward, tensors to save, a byte for each result: whether it is constant) */
static void run_save(hst_ctx *c, hst_recorded_call *call, const hst_value *arguments, int64_t count,
                     hst_list *results, void *user) {
    const struct callable_loan *save = user;
    struct callback callback;
    PyObject *result = NULL;
    if (callback_begin(&callback, c)) {
        result = PyObject_CallFunction(save->callable, "NNN", objects_of(arguments, count),
                                       tensors_wrap(c, results), wanted_flags(call));
    }
    PyObject *backward, *saved;
    const char *constants;
    Py_ssize_t constant_count;
    if (result &&
        PyArg_ParseTuple(result, "OOy#", &backward, &saved, &constants, &constant_count) &&
        (call->state = callable_lend(backward))) {
        call->destroy_state = loan_return;
        tensors_append(c, call->saved, saved);
        for (int64_t i = 0; i < constant_count && i < hst_list_count(c, results); i++) {
            call->is_constant[i] = constants[i];
        }
    }
    Py_XDECREF(result);
    callback_end(&callback, c);
}

/* backward(gradients, saved) -> the inputs' gradients */
static void run_backward(hst_ctx *c, const hst_recorded_call *call, hst_list *result_gradients,
                         hst_list *gradients, void *Py_UNUSED(user)) {
    const struct callable_loan *backward = call->state;
    struct callback callback;
    if (callback_begin(&callback, c)) {
        append_result(c, gradients,
                      PyObject_CallFunction(backward->callable, "NN",
                                            tensors_wrap(c, result_gradients),
                                            tensors_wrap(c, call->saved)));
    }
    callback_end(&callback, c);
}

static PyObject *derivative_register(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    PyObject *callable;
    struct callable_loan *lent =
        PyArg_ParseTuple(args, "sO", &name, &callable) ? callable_lend(callable) : NULL;
    if (!lent) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, handle_wrap(hst_derivative_register(c, hst_op_find(c, name), run_save,
                                                               run_backward, lent, loan_return)));
}

static PyObject *registration_remove(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *registration;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &registration)) {
        return NULL;
    }
    struct call call;
    hst_registration_remove(call_begin(&call), registration->handle);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"op_names", op_names, METH_NOARGS, NULL},
    {"op_describe", op_describe, METH_VARARGS, NULL},
    {"op_define", op_define, METH_VARARGS, NULL},
    {"op_undefine", op_undefine, METH_VARARGS, NULL},
    {"op_set_autocast", op_set_autocast, METH_VARARGS, NULL},
    {"kernel_register", kernel_register, METH_VARARGS, NULL},
    {"composite_register", composite_register, METH_VARARGS, NULL},
    {"derivative_register", derivative_register, METH_VARARGS, NULL},
    {"registration_remove", registration_remove, METH_VARARGS, NULL},
    {0},
};

bool add_library(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
