/* Optimizers and the gradient scaler. */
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
    if (handle_claim(c, scaler)) {
        if (handle_claim(c, optim)) {
            bool is_long = action != ZERO_GRAD && action != UPDATE;
            PyThreadState *released = is_long ? PyEval_SaveThread() : NULL;
            act(c, action, scaler ? scaler->handle : NULL, optim ? optim->handle : NULL);
            if (released) {
                PyEval_RestoreThread(released);
            }
            handle_unclaim(optim);
        }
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

static PyObject *scaler_new(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    long long growth_interval, hysteresis;
    if (!PyArg_ParseTuple(args, "dddLLd", &options.init_scale, &options.growth_factor,
                          &options.backoff_factor, &growth_interval, &hysteresis,
                          &options.min_scale)) {
        return NULL;
    }
    options.growth_interval = growth_interval;
    options.hysteresis = hysteresis;
    struct call call;
    hst_scaler *scaler = hst_scaler_new_with(call_begin(&call), &options);
    return call_end(&call, handle_wrap(scaler));
}

static PyObject *scaler_scale(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    hst_tensor *loss;
    if (!PyArg_ParseTuple(args, "O!O&", handle_type, &scaler, tensor_converter, &loss)) {
        return NULL;
    }
    struct call call;
    hst_tensor *scaled = hst_scaler_scale(call_begin(&call), scaler->handle, loss);
    return call_end(&call, tensor_wrap(scaled));
}

static PyObject *scaler_get_scale(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &scaler)) {
        return NULL;
    }
    struct call call;
    double scale = hst_scaler_get_scale(call_begin(&call), scaler->handle);
    return call_end(&call, PyFloat_FromDouble(scale));
}

static PyObject *scaler_is_stuck(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &scaler)) {
        return NULL;
    }
    struct call call;
    bool is_stuck = hst_scaler_is_stuck(call_begin(&call), scaler->handle);
    return call_end(&call, PyBool_FromLong(is_stuck));
}

static PyMethodDef functions[] = {
    {"optim_step", optim_step, METH_VARARGS, NULL},
    {"optim_zero_grad", optim_zero_grad, METH_VARARGS, NULL},
    {"scaler_new", scaler_new, METH_VARARGS, NULL},
    {"scaler_scale", scaler_scale, METH_VARARGS, NULL},
    {"scaler_unscale", scaler_unscale, METH_VARARGS, NULL},
    {"scaler_step", scaler_step, METH_VARARGS, NULL},
    {"scaler_update", scaler_update, METH_VARARGS, NULL},
    {"scaler_get_scale", scaler_get_scale, METH_VARARGS, NULL},
    {"scaler_is_stuck", scaler_is_stuck, METH_VARARGS, NULL},
    {0},
};

bool add_training(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
