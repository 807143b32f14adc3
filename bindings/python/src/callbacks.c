/* Python code in the graph: hooks, users' functions and recomputed blocks. */
#include "callbacks.h"

#include "handle.h"
#include "tensor.h"

static void free_callable(struct loan *loan) {
    Py_DECREF(((struct callable_loan *)loan)->callable);
    PyMem_Free(loan);
}

struct callable_loan *callable_lend(PyObject *callable) {
    struct callable_loan *lent = PyMem_Calloc(1, sizeof *lent);
    if (!lent) {
        PyErr_NoMemory();
        return NULL;
    }
    lent->loan.free = free_callable;
    lent->callable = Py_NewRef(callable);
    return lent;
}

void append_result(hst_ctx *c, hst_list *list, PyObject *result) {
    if (result) {
        tensors_append(c, list, result);
        Py_DECREF(result);
    }
}

/* callable(gradient) -> () or (replacement,) */
static void run_hook(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *user) {
    const struct callable_loan *hook = user;
    struct callback callback;
    if (callback_begin(&callback, c)) {
        append_result(c, replacement,
                      PyObject_CallFunction(hook->callable, "(N)", tensor_wrap(gradient)));
    }
    callback_end(&callback, c);
}

static PyObject *hook_add(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_tensor *tensor;
    PyObject *callable;
    struct callable_loan *lent = PyArg_ParseTuple(args, "O&O", tensor_converter, &tensor, &callable)
                                     ? callable_lend(callable)
                                     : NULL;
    if (!lent) {
        return NULL;
    }
    struct call call;
    hst_hook *hook = hst_hook_add(call_begin(&call), tensor, run_hook, lent, loan_return);
    return call_end(&call, handle_wrap(hook));
}

static PyObject *hook_remove(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *hook;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &hook)) {
        return NULL;
    }
    struct call call;
    hst_hook_remove(call_begin(&call), hook->handle);
    return call_end(&call, Py_NewRef(Py_None));
}

/* forward(cast) -> (outputs, saved). It has its inputs already, as the objects that the user gave,
 * so `cast` is empty unless autocast made others. */
static void run_forward(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs,
                        void *user) {
    const struct callable_loan *function = user;
    struct callback callback;
    PyObject *result = NULL;
    if (callback_begin(&callback, c)) {
        PyObject *cast = inputs == function->inputs ? PyTuple_New(0) : tensors_wrap(c, inputs);
        result = PyObject_CallFunction(function->forward, "(N)", cast);
    }
    PyObject *made, *kept;
    if (result && PyArg_ParseTuple(result, "OO", &made, &kept) &&
        tensors_append(c, outputs, made)) {
        tensors_append(c, saved, kept);
    }
    Py_XDECREF(result);
    callback_end(&callback, c);
}

/* callable(gradients, saved) -> the inputs' gradients */
static void run_backward(hst_ctx *c, hst_list *gradients, hst_list *saved, hst_list *outputs,
                         void *user) {
    const struct callable_loan *function = user;
    struct callback callback;
    PyObject *incoming = callback_begin(&callback, c) ? tensors_wrap(c, gradients) : NULL;
    if (incoming) {
        append_result(
            c, outputs,
            PyObject_CallFunction(function->callable, "NN", incoming, tensors_wrap(c, saved)));
    }
    callback_end(&callback, c);
}

static PyObject *function_call(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    PyObject *forward, *backward, *inputs;
    hst_function_options options;
    hst_function_options_init(&options, sizeof options);
    struct callable_loan *lent =
        PyArg_ParseTuple(args, "sOOOs", &name, &forward, &backward, &inputs, &options.autocast)
            ? callable_lend(backward)
            : NULL;
    if (!lent) {
        return NULL;
    }
    lent->forward = forward;
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_list *given = tensors_unwrap(c, inputs);
    lent->inputs = given;
    hst_list *outputs = hst_function_call_with(c, name, run_forward, run_backward, given, lent,
                                               loan_return, &options);
    return call_end(&call, tensors_wrap(c, outputs));
}

/* callable(inputs). It keeps the first run's results itself, since they can have any structure. */
static void run_block(hst_ctx *c, hst_list *inputs, hst_list *Py_UNUSED(outputs), void *user) {
    const struct callable_loan *block = user;
    struct callback callback;
    if (callback_begin(&callback, c)) {
        Py_XDECREF(PyObject_CallFunction(block->callable, "(N)", tensors_wrap(c, inputs)));
    }
    callback_end(&callback, c);
}

static PyObject *recompute(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *block, *inputs;
    struct callable_loan *lent =
        PyArg_ParseTuple(args, "OO", &block, &inputs) ? callable_lend(block) : NULL;
    if (!lent) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_recompute(c, run_block, tensors_unwrap(c, inputs), lent, loan_return);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"hook_add", hook_add, METH_VARARGS, NULL},
    {"hook_remove", hook_remove, METH_VARARGS, NULL},
    {"function_call", function_call, METH_VARARGS, NULL},
    {"recompute", recompute, METH_VARARGS, NULL},
    {0},
};

bool add_callbacks(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
