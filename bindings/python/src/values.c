#include "values.h"

#include "generator.h"
#include "stream.h"
#include "tensor.h"

hst_dtype dtype_of(PyObject *object) {
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (object == layer.dtypes[dtype]) {
            return dtype;
        }
    }
    return object == (PyObject *)&PyFloat_Type  ? HST_F64
           : object == (PyObject *)&PyLong_Type ? HST_I64
           : object == (PyObject *)&PyBool_Type ? HST_BOOL
                                                : HST_DTYPE_NONE;
}

static enum fit read_python_number(PyObject *object, hst_value *value) {
    if (PyBool_Check(object)) {
        *value = (hst_value){.kind = HST_KIND_BOOL, .as.integer = object == Py_True};
    } else if (PyLong_Check(object)) {
        *value = (hst_value){.kind = HST_KIND_INT, .as.integer = PyLong_AsLongLong(object)};
        return value->as.integer == -1 && PyErr_Occurred() ? FIT_FAILED : FIT_YES;
    } else if (PyFloat_Check(object)) {
        *value = (hst_value){.kind = HST_KIND_FLOAT, .as.real = PyFloat_AsDouble(object)};
    } else {
        return FIT_NO;
    }
    return FIT_YES;
}

/* Whether an attribute is there and is 0 or False. */
static bool attribute_is_zero(PyObject *object, const char *name) {
    PyObject *attribute = PyObject_GetAttrString(object, name);
    bool is_zero = attribute && PyObject_Not(attribute) == 1;
    Py_XDECREF(attribute);
    PyErr_Clear();
    return is_zero;
}

/* NumPy's scalars are known by their behaviour, since NumPy need not be installed. A tensor that
 * requires a gradient is never a number, which would cut its graph in silence. */
static enum fit read_number(PyObject *object, enum strictness strictness, hst_value *value) {
    enum fit fit = read_python_number(object, value);
    if (fit != FIT_NO || !PyNumber_Check(object)) {
        return fit;
    }
    if (tensor_of(object) && (strictness == EXACT || !attribute_is_zero(object, "requires_grad"))) {
        return FIT_NO;
    }
    if (!attribute_is_zero(object, "ndim") ||
        (!tensor_of(object) && PyObject_HasAttrString(object, "requires_grad"))) {
        return FIT_NO;
    }
    PyObject *number = PyObject_CallMethod(object, "item", NULL);
    fit = number ? read_python_number(number, value) : FIT_FAILED;
    Py_XDECREF(number);
    return fit;
}

static enum fit read_typed_number(PyObject *object, int base, enum strictness strictness,
                                  hst_value *value) {
    enum fit fit = read_number(object, strictness, value);
    if (fit != FIT_YES || base == BASE_SCALAR) {
        return fit;
    }
    if (base == BASE_BOOL) {
        return value->kind == HST_KIND_BOOL;
    }
    /* A bool is never an int, or `x.std(False)` would reduce along dimension 0. */
    if (value->kind == HST_KIND_BOOL && base == BASE_FLOAT && strictness == LENIENT) {
        value->kind = HST_KIND_INT;
    }
    if (value->kind == HST_KIND_INT && base == BASE_FLOAT) {
        *value = (hst_value){.kind = HST_KIND_FLOAT, .as.real = (double)value->as.integer};
    }
    return value->kind == (base == BASE_FLOAT ? HST_KIND_FLOAT : HST_KIND_INT);
}

static enum fit read_text(PyObject *object, hst_value *value) {
    if (!PyUnicode_Check(object)) {
        return FIT_NO;
    }
    *value = (hst_value){.kind = HST_KIND_TEXT, .as.text = PyUnicode_AsUTF8AndSize(object, NULL)};
    return value->as.text ? FIT_YES : FIT_FAILED;
}

static enum fit read_device(PyObject *object, hst_value *value) {
    if (!PyUnicode_Check(object) &&
        !PyObject_TypeCheck(object, (PyTypeObject *)layer.device_class)) {
        return FIT_NO;
    }
    PyObject *device = PyUnicode_Check(object)
                           ? PyObject_CallFunctionObjArgs(layer.device_class, object, NULL)
                           : Py_NewRef(object);
    PyObject *number = device ? PyObject_GetAttrString(device, "_number") : NULL;
    *value = (hst_value){.kind = HST_KIND_DEVICE, .as.integer = number ? PyLong_AsLong(number) : 0};
    Py_XDECREF(device);
    Py_XDECREF(number);
    return PyErr_Occurred() ? FIT_FAILED : FIT_YES;
}

static enum fit read_single(PyObject *object, int base, enum strictness strictness,
                            hst_value *value) {
    switch (base) {
    case BASE_TENSOR:
        *value = (hst_value){.kind = HST_KIND_TENSOR, .as.tensor = hst_retain(tensor_of(object))};
        return value->as.tensor != NULL;
    case BASE_STR:
        return read_text(object, value);
    case BASE_DTYPE:
        *value = (hst_value){.kind = HST_KIND_DTYPE, .as.integer = dtype_of(object)};
        return value->as.integer != HST_DTYPE_NONE;
    case BASE_DEVICE:
        return read_device(object, value);
    case BASE_GENERATOR:
        *value = (hst_value){.kind = HST_KIND_GENERATOR, .as.generator = generator_retain(object)};
        return value->as.generator ? FIT_YES : PyErr_Occurred() ? FIT_FAILED : FIT_NO;
    case BASE_STREAM:
        *value = (hst_value){.kind = HST_KIND_STREAM, .as.stream = stream_retain(object)};
        return value->as.stream ? FIT_YES : PyErr_Occurred() ? FIT_FAILED : FIT_NO;
    default:
        return read_typed_number(object, base, strictness, value);
    }
}

static hst_kind list_kind(int base) {
    switch (base) {
    case BASE_TENSOR:
        return HST_KIND_TENSORS;
    case BASE_SCALAR:
        return HST_KIND_SCALARS;
    case BASE_FLOAT:
        return HST_KIND_FLOATS;
    default:
        return HST_KIND_INTS;
    }
}

static enum fit read_items(PyObject *tuple, int base, enum strictness strictness,
                           struct held_value *held) {
    Py_ssize_t count = PyTuple_Size(tuple);
    size_t item_size = base == BASE_SCALAR ? sizeof(hst_scalar) : sizeof(int64_t);
    void *items =
        count > HST_MAX_RANK || base == BASE_SCALAR ? PyMem_Calloc(count, item_size) : held->items;
    if (!items) {
        PyErr_NoMemory();
        return FIT_FAILED;
    }
    hst_value *list = &held->value;
    *list = (hst_value){.kind = list_kind(base), .as.integers = items};
    for (; list->count < count; list->count++) {
        hst_value item;
        enum fit fit = read_single(PyTuple_GetItem(tuple, list->count), base, strictness, &item);
        if (fit != FIT_YES) {
            value_release(held);
            return fit;
        }
        if (base == BASE_TENSOR) {
            ((hst_tensor **)items)[list->count] = item.as.tensor;
        } else if (base == BASE_SCALAR) {
            ((hst_scalar *)items)[list->count] = item.kind == HST_KIND_FLOAT
                                                     ? hst_float(item.as.real)
                                                     : (hst_scalar){item.kind, item.as.integer, 0};
        } else if (base == BASE_FLOAT) {
            ((double *)items)[list->count] = item.as.real;
        } else {
            ((int64_t *)items)[list->count] = item.as.integer;
        }
    }
    return FIT_YES;
}

/* One int or float stands for a list of one, which the library repeats if the schema fixes a
 * length. */
static enum fit read_list(PyObject *object, int base, enum strictness strictness,
                          struct held_value *held) {
    bool is_sequence = PyTuple_Check(object) || PyList_Check(object);
    if (!is_sequence && (base == BASE_TENSOR || base == BASE_SCALAR)) {
        return FIT_NO;
    }
    PyObject *tuple = is_sequence ? PySequence_Tuple(object) : PyTuple_Pack(1, object);
    enum fit fit = tuple ? read_items(tuple, base, strictness, held) : FIT_FAILED;
    Py_XDECREF(tuple);
    return fit;
}

enum fit value_read(PyObject *object, struct value_type type, enum strictness strictness,
                    struct held_value *held) {
    if (object == Py_None) {
        held->value = (hst_value){.kind = HST_KIND_NONE};
        return type.optional ? FIT_YES : FIT_NO;
    }
    return type.is_list ? read_list(object, type.base, strictness, held)
                        : read_single(object, type.base, strictness, &held->value);
}

bool value_could_fit(PyObject *object, struct value_type type, enum strictness strictness) {
    if (object == Py_None || (type.base != BASE_TENSOR && type.base != BASE_SCALAR)) {
        return true;
    }
    bool is_list = PyList_Check(object);
    if ((is_list || PyTuple_Check(object)) != type.is_list) {
        return false;
    }
    if (type.is_list) {
        if ((is_list ? PyList_Size(object) : PyTuple_Size(object)) == 0) {
            return true;
        }
        object = is_list ? PyList_GetItem(object, 0) : PyTuple_GetItem(object, 0);
    }
    bool is_tensor = tensor_of(object) != NULL;
    return type.base == BASE_TENSOR ? is_tensor : !is_tensor || strictness == LENIENT;
}

void value_release(struct held_value *held) {
    const hst_value *value = &held->value;
    if (value->kind == HST_KIND_TENSOR) {
        hst_release(value->as.tensor);
    } else if (value->kind == HST_KIND_GENERATOR) {
        hst_release(value->as.generator);
    } else if (value->kind == HST_KIND_STREAM) {
        hst_release(value->as.stream);
    }
    for (int64_t i = 0; value->kind == HST_KIND_TENSORS && i < value->count; i++) {
        hst_release(value->as.tensors[i]);
    }
    bool is_list = value->kind == HST_KIND_INTS || value->kind == HST_KIND_FLOATS ||
                   value->kind == HST_KIND_TENSORS || value->kind == HST_KIND_SCALARS;
    if (is_list && value->as.integers != held->items) {
        PyMem_Free((void *)value->as.integers);
    }
}
