#include "objects.h"

#include "generator.h"
#include "stream.h"
#include "tensor.h"

static hst_value item_of(const hst_value *list, int64_t index) {
    switch (list->kind) {
    case HST_KIND_TENSORS:
        return (hst_value){HST_KIND_TENSOR, .as.tensor = list->as.tensors[index]};
    case HST_KIND_FLOATS:
        return (hst_value){HST_KIND_FLOAT, .as.real = list->as.reals[index]};
    case HST_KIND_INTS:
        return (hst_value){HST_KIND_INT, .as.integer = list->as.integers[index]};
    default:
        break;
    }
    hst_scalar scalar = list->as.scalars[index];
    return scalar.kind == HST_KIND_FLOAT ? (hst_value){scalar.kind, .as.real = scalar.real}
                                         : (hst_value){scalar.kind, .as.integer = scalar.integer};
}

static PyObject *list_of(const hst_value *value) {
    PyObject *list = PyList_New(value->count);
    for (Py_ssize_t i = 0; list && i < value->count; i++) {
        hst_value item = item_of(value, i);
        PyObject *object = object_of(&item);
        if (!object || PyList_SetItem(list, i, object) < 0) {
            Py_CLEAR(list);
        }
    }
    return list;
}

PyObject *object_of(const hst_value *value) {
    switch (value->kind) {
    case HST_KIND_NONE:
        Py_RETURN_NONE;
    case HST_KIND_BOOL:
        return PyBool_FromLong(value->as.integer != 0);
    case HST_KIND_INT:
        return PyLong_FromLongLong(value->as.integer);
    case HST_KIND_FLOAT:
        return PyFloat_FromDouble(value->as.real);
    case HST_KIND_TEXT:
        return PyUnicode_FromString(value->as.text);
    case HST_KIND_DTYPE:
        return Py_NewRef(layer.dtypes[value->as.integer]);
    case HST_KIND_DEVICE:
        return PyObject_CallFunction(layer.device_class, "s",
                                     hst_device_name((hst_device)value->as.integer));
    case HST_KIND_TENSOR:
        return tensor_wrap(value->as.tensor);
    case HST_KIND_GENERATOR:
        return generator_wrap(value->as.generator);
    case HST_KIND_STREAM:
        return stream_wrap(value->as.stream);
    case HST_KIND_INTS:
    case HST_KIND_FLOATS:
    case HST_KIND_TENSORS:
    case HST_KIND_SCALARS:
        return list_of(value);
    default:
        PyErr_SetString(PyExc_NotImplementedError,
                        "a Python kernel cannot take this kind of value");
        return NULL;
    }
}

PyObject *objects_of(const hst_value *values, int64_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *object = object_of(&values[i]);
        if (!object || PyTuple_SetItem(tuple, i, object) < 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}
