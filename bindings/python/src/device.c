/* Devices by number, and the plug-ins that bring them. halfstep.device gives them their names. */
#include "call.h"

static PyObject *device_parse(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    if (!PyArg_ParseTuple(args, "s", &name)) {
        return NULL;
    }
    struct call call;
    hst_device device = hst_device_parse(call_begin(&call), name);
    return call_end(&call, PyLong_FromLong(device));
}

static PyObject *device_name(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    return PyArg_ParseTuple(args, "i", &device) ? PyUnicode_FromString(hst_device_name(device))
                                                : NULL;
}

static PyObject *backend_at(PyObject *Py_UNUSED(module), PyObject *args) {
    long long position;
    if (!PyArg_ParseTuple(args, "L", &position)) {
        return NULL;
    }
    hst_device first = hst_backend_at(position);
    return first == HST_DEVICE_NONE
               ? Py_NewRef(Py_None)
               : Py_BuildValue("sL", hst_device_backend(first), (long long)hst_device_count(first));
}

static PyObject *device_synchronize(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    if (!PyArg_ParseTuple(args, "i", &device)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_device_synchronize(c, device);
    PyEval_RestoreThread(released);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *device_count(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    return PyArg_ParseTuple(args, "i", &device) ? PyLong_FromLongLong(hst_device_count(device))
                                                : NULL;
}

static PyObject *device_get(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    const char *name;
    if (!PyArg_ParseTuple(args, "is", &device, &name)) {
        return NULL;
    }
    struct call call;
    int64_t value = hst_device_get(call_begin(&call), device, name);
    return call_end(&call, PyLong_FromLongLong(value));
}

static PyObject *device_set(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    const char *name;
    long long value;
    if (!PyArg_ParseTuple(args, "isL", &device, &name, &value)) {
        return NULL;
    }
    struct call call;
    hst_device_set(call_begin(&call), device, name, value);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *fallback_calls(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    return PyArg_ParseTuple(args, "i", &device)
               ? PyLong_FromLongLong(hst_cpu_fallback_calls(device, NULL))
               : NULL;
}

static PyObject *plugin_load(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *path;
    if (!PyArg_ParseTuple(args, "y", &path)) {
        return NULL;
    }
    struct call call;
    hst_plugin_load(call_begin(&call), path);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *set_default_device(PyObject *Py_UNUSED(module), PyObject *device) {
    PyObject *old = layer.default_device;
    layer.default_device = device == Py_None ? NULL : Py_NewRef(device);
    Py_XDECREF(old);
    Py_RETURN_NONE;
}

static PyObject *get_default_device(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    return Py_NewRef(layer.default_device ? layer.default_device : Py_None);
}

static PyMethodDef functions[] = {
    {"device_parse", device_parse, METH_VARARGS, NULL},
    {"device_name", device_name, METH_VARARGS, NULL},
    {"backend_at", backend_at, METH_VARARGS, NULL},
    {"device_synchronize", device_synchronize, METH_VARARGS, NULL},
    {"device_count", device_count, METH_VARARGS, NULL},
    {"device_get", device_get, METH_VARARGS, NULL},
    {"device_set", device_set, METH_VARARGS, NULL},
    {"fallback_calls", fallback_calls, METH_VARARGS, NULL},
    {"plugin_load", plugin_load, METH_VARARGS, NULL},
    {"set_default_device", set_default_device, METH_O, NULL},
    {"get_default_device", get_default_device, METH_NOARGS, NULL},
    {0},
};

bool add_devices(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
