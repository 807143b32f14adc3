/* The calls of a training step, and the optimizers that are made of others. */
#include "call.h"
#include "handle.h"
#include "tensor.h"

enum action {
    STEP,
    ZERO_GRAD,
    SCALED_STEP,
    UNSCALE,
    UPDATE,
};

static void act(hst_ctx *c, enum action action, hst_scaler *scaler, hst_optim *optim) {
    switch (action) {
    case STEP:
        hst_optim_step(c, optim);
        break;
    case ZERO_GRAD:
        hst_optim_zero_grad(c, optim);
        break;
    case SCALED_STEP:
        hst_scaler_step(c, scaler, optim);
        break;
    case UNSCALE:
        hst_scaler_unscale(c, scaler, optim);
        break;
    case UPDATE:
        hst_scaler_update(c, scaler);
        break;
    }
}

/* `args` has the scaler, the optimizer or both, as the action needs. */
static PyObject *perform(enum action action, PyObject *args) {
    struct handle *scaler = NULL, *optim = NULL;
    bool parsed =
        action == SCALED_STEP || action == UNSCALE
            ? PyArg_ParseTuple(args, "O!O!", handle_type, &scaler, handle_type, &optim)
            : PyArg_ParseTuple(args, "O!", handle_type, action == UPDATE ? &scaler : &optim);
    if (!parsed) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    if (handle_claim_both(c, scaler, optim)) {
        bool is_long = action != ZERO_GRAD && action != UPDATE;
        PyThreadState *released = is_long ? PyEval_SaveThread() : NULL;
        act(c, action, scaler ? scaler->handle : NULL, optim ? optim->handle : NULL);
        if (released) {
            PyEval_RestoreThread(released);
        }
        handle_unclaim(optim);
        handle_unclaim(scaler);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *optim_step(PyObject *Py_UNUSED(module), PyObject *args) {
    return perform(STEP, args);
}

static PyObject *optim_zero_grad(PyObject *Py_UNUSED(module), PyObject *args) {
    return perform(ZERO_GRAD, args);
}

static PyObject *scaler_step(PyObject *Py_UNUSED(module), PyObject *args) {
    return perform(SCALED_STEP, args);
}

static PyObject *scaler_unscale(PyObject *Py_UNUSED(module), PyObject *args) {
    return perform(UNSCALE, args);
}

static PyObject *scaler_update(PyObject *Py_UNUSED(module), PyObject *args) {
    return perform(UPDATE, args);
}

static PyObject *scaler_scale(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    hst_tensor *loss;
    if (!PyArg_ParseTuple(args, "O!O&", handle_type, &scaler, tensor_converter, &loss)) {
        return NULL;
    }
    struct call call;
    hst_tensor *scaled = NULL;
    if (handle_claim(call_begin(&call), scaler)) {
        scaled = hst_scaler_scale(call.c, scaler->handle, loss);
        handle_unclaim(scaler);
    }
    return call_end(&call, tensor_wrap(scaled));
}

static PyObject *optim_backward(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *optim;
    hst_tensor *loss;
    double weight;
    if (!PyArg_ParseTuple(args, "O!O&d", handle_type, &optim, tensor_converter, &loss, &weight)) {
        return NULL;
    }
    struct call call;
    if (handle_claim(call_begin(&call), optim)) {
        hst_retain(loss);
        PyThreadState *released = PyEval_SaveThread();
        hst_optim_backward(call.c, optim->handle, loss, weight);
        PyEval_RestoreThread(released);
        hst_release(loss);
        handle_unclaim(optim);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *optim_join(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_ssize_t count = PyTuple_Size(args);
    hst_optim **optims = PyMem_Calloc(count, sizeof(void *));
    if (!optims) {
        return PyErr_NoMemory();
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PyTuple_GetItem(args, i);
        optims[i] = Py_IS_TYPE(item, handle_type) ? ((struct handle *)item)->handle : NULL;
    }
    struct call call;
    hst_optim *joined = hst_optim_join(call_begin(&call), optims, count);
    PyMem_Free(optims);
    return call_end(&call, handle_wrap_over(joined, args));
}

static PyObject *optim_scaled(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *optim, *scaler;
    if (!PyArg_ParseTuple(args, "O!O!", handle_type, &optim, handle_type, &scaler)) {
        return NULL;
    }
    struct call call;
    hst_optim *scaled = NULL;
    if (handle_claim(call_begin(&call), scaler)) {
        scaled = hst_optim_scaled(call.c, optim->handle, scaler->handle);
        handle_unclaim(scaler);
    }
    return call_end(&call, handle_wrap_over(scaled, args));
}

static PyMethodDef functions[] = {
    {"optim_step", optim_step, METH_VARARGS, NULL},
    {"optim_zero_grad", optim_zero_grad, METH_VARARGS, NULL},
    {"optim_backward", optim_backward, METH_VARARGS, NULL},
    {"optim_join", optim_join, METH_VARARGS, NULL},
    {"optim_scaled", optim_scaled, METH_VARARGS, NULL},
    {"scaler_scale", scaler_scale, METH_VARARGS, NULL},
    {"scaler_unscale", scaler_unscale, METH_VARARGS, NULL},
    {"scaler_step", scaler_step, METH_VARARGS, NULL},
    {"scaler_update", scaler_update, METH_VARARGS, NULL},
    {0},
};

bool add_training(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
