/* halfstep._C: the extension's entry point, and what concerns the whole process. */
#include "call.h"

struct python_layer layer;

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec) {
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    if (type && PyModule_AddType(module, type) < 0) {
        Py_DECREF(type);
        return NULL;
    }
    return type;
}

void free_instance(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static PyObject *configure(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *tensor_class, *size_class, *device_class, *dtypes, *exception_for;
    if (!PyArg_ParseTuple(args, "O!OOO!O", &PyType_Type, &tensor_class, &size_class, &device_class,
                          &PyTuple_Type, &dtypes, &exception_for)) {
        return NULL;
    }
    if (PyTuple_Size(dtypes) != DTYPE_COUNT) {
        return PyErr_Format(PyExc_ValueError, "the library has %d dtypes", DTYPE_COUNT);
    }
    layer.tensor_class = (PyTypeObject *)Py_NewRef(tensor_class);
    layer.size_class = Py_NewRef(size_class);
    layer.device_class = Py_NewRef(device_class);
    layer.exception_for = Py_NewRef(exception_for);
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        layer.dtypes[dtype] = Py_NewRef(PyTuple_GetItem(dtypes, dtype));
    }
    Py_RETURN_NONE;
}

static PyObject *cpu_isa(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    const char *name = hst_cpu_isa(call_begin(&call));
    return call_end(&call, name ? PyUnicode_FromString(name) : NULL);
}

static PyObject *memory_read(PyObject *Py_UNUSED(module), PyObject *args) {
    int device, counter;
    return PyArg_ParseTuple(args, "ii", &device, &counter)
               ? PyLong_FromLongLong(hst_memory_read(device, counter))
               : NULL;
}

/* The device is known to exist, so these two can only lack memory. */
static PyObject *memory_set_limit(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    long long bytes;
    if (!PyArg_ParseTuple(args, "iL", &device, &bytes)) {
        return NULL;
    }
    return hst_memory_set_limit(device, bytes) == HST_OK ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *memory_reset_peak(PyObject *Py_UNUSED(module), PyObject *args) {
    int device;
    if (!PyArg_ParseTuple(args, "i", &device)) {
        return NULL;
    }
    return hst_memory_reset_peak(device) == HST_OK ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *memory_empty_cache(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    PyThreadState *released = PyEval_SaveThread();
    hst_memory_empty_cache();
    PyEval_RestoreThread(released);
    Py_RETURN_NONE;
}

static PyObject *host_reads(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    hst_ctx *c = query_context();
    return c ? PyLong_FromLongLong(hst_host_reads(c)) : NULL;
}

static PyObject *foreach_calls(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    hst_ctx *c = query_context();
    return c ? Py_BuildValue("LL", (long long)hst_foreach_calls(c, HST_FOREACH_FAST),
                             (long long)hst_foreach_calls(c, HST_FOREACH_SLOW))
             : NULL;
}

static PyMethodDef functions[] = {
    {"configure", configure, METH_VARARGS, NULL},
    {"cpu_isa", cpu_isa, METH_NOARGS, "The instruction set of the CPU kernels."},
    {"foreach_calls", foreach_calls, METH_NOARGS, NULL},
    {"memory_read", memory_read, METH_VARARGS, NULL},
    {"memory_set_limit", memory_set_limit, METH_VARARGS, NULL},
    {"memory_reset_peak", memory_reset_peak, METH_VARARGS, NULL},
    {"memory_empty_cache", memory_empty_cache, METH_NOARGS, NULL},
    {"host_reads", host_reads, METH_NOARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "halfstep._C",
    .m_doc = "The C library. The package's other modules give it PyTorch's names.",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__C(void);

PyMODINIT_FUNC PyInit__C(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "version", hst_version()) == 0 &&
        add_calls(module) && add_tensors(module) && add_generators(module) && add_ops(module) &&
        add_library(module) && add_buffers(module) && add_devices(module) && add_dlpack(module) &&
        add_files(module) && add_handles(module) && add_autograd(module) && add_callbacks(module) &&
        add_optimizers(module) && add_policies(module) && add_scalers(module) &&
        add_sparse(module) && add_streams(module) && add_training(module) && add_traces(module) &&
        add_doctor(module) && add_profiles(module) && add_observers(module) &&
        add_distributed(module)) {
        return module;
    }
    Py_XDECREF(module);
    return NULL;
}
