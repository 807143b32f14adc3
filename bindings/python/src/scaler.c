/* Making a gradient scaler, its settings and its state. training.c has its part in a step. */
#include "call.h"
#include "handle.h"
#include "state.h"

static PyObject *scaler_new(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    long long growth_interval, hysteresis;
    int enabled;
    if (!PyArg_ParseTuple(args, "dddLLdp", &options.init_scale, &options.growth_factor,
                          &options.backoff_factor, &growth_interval, &hysteresis,
                          &options.min_scale, &enabled)) {
        return NULL;
    }
    options.growth_interval = growth_interval;
    options.hysteresis = hysteresis;
    options.enabled = enabled;
    struct call call;
    hst_scaler *scaler = hst_scaler_new_with(call_begin(&call), &options);
    return call_end(&call, handle_wrap(scaler));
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

static PyObject *scaler_set_scale(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    double scale;
    if (!PyArg_ParseTuple(args, "O!d", handle_type, &scaler, &scale)) {
        return NULL;
    }
    struct call call;
    if (handle_claim(call_begin(&call), scaler)) {
        hst_scaler_set_scale(call.c, scaler->handle, scale);
        handle_unclaim(scaler);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *scaler_get(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    const char *name;
    if (!PyArg_ParseTuple(args, "O!s", handle_type, &scaler, &name)) {
        return NULL;
    }
    struct call call;
    double value = hst_scaler_get(call_begin(&call), scaler->handle, name);
    return call_end(&call, PyFloat_FromDouble(value));
}

static PyObject *scaler_set(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    const char *name;
    double value;
    if (!PyArg_ParseTuple(args, "O!sd", handle_type, &scaler, &name, &value)) {
        return NULL;
    }
    struct call call;
    if (handle_claim(call_begin(&call), scaler)) {
        hst_scaler_set(call.c, scaler->handle, name, value);
        handle_unclaim(scaler);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *scaler_state(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &scaler)) {
        return NULL;
    }
    struct call call;
    hst_list *state = NULL;
    if (handle_claim(call_begin(&call), scaler)) {
        state = hst_scaler_state(call.c, scaler->handle);
        handle_unclaim(scaler);
    }
    return call_end(&call, state_wrap(call.c, state));
}

static PyObject *scaler_load_state(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *scaler;
    PyObject *dict;
    if (!PyArg_ParseTuple(args, "O!O", handle_type, &scaler, &dict)) {
        return NULL;
    }
    struct call call;
    hst_list *state = state_unwrap(call_begin(&call), dict);
    if (state && handle_claim(call.c, scaler)) {
        hst_scaler_load_state(call.c, scaler->handle, state);
        handle_unclaim(scaler);
    }
    return call_end(&call, state ? Py_NewRef(Py_None) : NULL);
}

static PyMethodDef functions[] = {
    {"scaler_new", scaler_new, METH_VARARGS, NULL},
    {"scaler_get_scale", scaler_get_scale, METH_VARARGS, NULL},
    {"scaler_is_stuck", scaler_is_stuck, METH_VARARGS, NULL},
    {"scaler_set_scale", scaler_set_scale, METH_VARARGS, NULL},
    {"scaler_get", scaler_get, METH_VARARGS, NULL},
    {"scaler_set", scaler_set, METH_VARARGS, NULL},
    {"scaler_state", scaler_state, METH_VARARGS, NULL},
    {"scaler_load_state", scaler_load_state, METH_VARARGS, NULL},
    {0},
};

bool add_scalers(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
