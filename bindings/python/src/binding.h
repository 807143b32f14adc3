/* What all the extension's files share: the headers, and the classes of the Python layer. */
#ifndef PYTHON_BINDING_H
#define PYTHON_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <halfstep/halfstep.h>

enum {
    DTYPE_COUNT = HST_BOOL + 1
};

/* Set once, by configure(), while the package is being imported. */
struct python_layer {
    PyTypeObject *tensor_class; /* of every result */
    PyObject *size_class;
    PyObject *device_class;
    PyObject *default_device; /* NULL for the CPU; set_default_device() changes it */
    PyObject *dtypes[DTYPE_COUNT];
    PyObject *exception_for; /* (status's name, message) -> exception */
};

extern struct python_layer layer;

/* Makes the type that `spec` describes and adds it to the module. */
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec);

/* The last step of the dealloc slot of such a type. */
void free_instance(PyObject *self);

/* Each adds one file's types and functions, or returns false with an exception set. */
bool add_autograd(PyObject *module);
bool add_buffers(PyObject *module);
bool add_callbacks(PyObject *module);
bool add_calls(PyObject *module);
bool add_devices(PyObject *module);
bool add_distributed(PyObject *module);
bool add_dlpack(PyObject *module);
bool add_files(PyObject *module);
bool add_generators(PyObject *module);
bool add_handles(PyObject *module);
bool add_library(PyObject *module);
bool add_observers(PyObject *module);
bool add_ops(PyObject *module);
bool add_optimizers(PyObject *module);
bool add_policies(PyObject *module);
bool add_profiles(PyObject *module);
bool add_scalers(PyObject *module);
bool add_sparse(PyObject *module);
bool add_streams(PyObject *module);
bool add_tensors(PyObject *module);
bool add_doctor(PyObject *module);
bool add_traces(PyObject *module);
bool add_training(PyObject *module);

#endif
