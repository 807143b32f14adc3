#include "tensor.h"

#include "call.h"

struct tensor {
    PyObject ob_base;
    hst_tensor *handle; /* never NULL */
};

static PyTypeObject *tensor_type;

static hst_tensor *handle_of(PyObject *self) {
    return ((struct tensor *)self)->handle;
}

hst_tensor *tensor_of(PyObject *object) {
    bool is_tensor =
        Py_TYPE(object) == layer.tensor_class || PyObject_TypeCheck(object, tensor_type);
    return is_tensor ? handle_of(object) : NULL;
}

int tensor_converter(PyObject *object, void *handle) {
    hst_tensor *tensor = tensor_of(object);
    if (!tensor) {
        PyErr_Format(PyExc_TypeError, "expected a Tensor, but got %R", Py_TYPE(object));
    }
    *(hst_tensor **)handle = tensor;
    return tensor != NULL;
}

static PyObject *wrap_as(PyTypeObject *type, hst_tensor *handle) {
    if (!handle) {
        Py_RETURN_NONE;
    }
    struct tensor *self = (struct tensor *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->handle = hst_retain(handle);
    }
    return (PyObject *)self;
}

PyObject *tensor_wrap(hst_tensor *handle) {
    return wrap_as(layer.tensor_class, handle);
}

PyObject *tensors_wrap(hst_ctx *c, hst_list *list) {
    if (!list) {
        Py_RETURN_NONE;
    }
    int64_t count = hst_list_count(c, list);
    PyObject *tuple = PyTuple_New(count);
    for (int64_t i = 0; tuple && i < count; i++) {
        hst_value value;
        hst_list_peek(c, list, i, &value);
        PyObject *item = tensor_wrap(value.kind == HST_KIND_TENSOR ? value.as.tensor : NULL);
        if (!item || PyTuple_SetItem(tuple, i, item) < 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}

bool tensors_append(hst_ctx *c, hst_list *list, PyObject *sequence) {
    PyObject *items = hst_ok(c) && !PyErr_Occurred() ? PySequence_Tuple(sequence) : NULL;
    bool ok = items != NULL;
    for (Py_ssize_t i = 0; ok && i < PyTuple_Size(items); i++) {
        PyObject *item = PyTuple_GetItem(items, i);
        hst_value value = {.kind = item == Py_None ? HST_KIND_NONE : HST_KIND_TENSOR};
        ok = (item == Py_None || tensor_converter(item, &value.as.tensor)) &&
             hst_list_append(c, list, NULL, &value) == HST_OK;
    }
    Py_XDECREF(items);
    return ok;
}

hst_list *tensors_unwrap(hst_ctx *c, PyObject *sequence) {
    hst_list *list = hst_list_new(c);
    return tensors_append(c, list, sequence) ? list : NULL;
}

static PyObject *tensor_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    hst_tensor *data;
    if (!PyArg_ParseTuple(args, "O&:Tensor", tensor_converter, &data)) {
        return NULL;
    }
    struct call call;
    hst_tensor *detached = hst_detach(call_begin(&call), data);
    return call_end(&call, wrap_as(type, detached));
}

static void tensor_dealloc(PyObject *self) {
    hst_tensor *handle = handle_of(self);
    free_instance(self);
    hst_release(handle);
}

static PyObject *swap_handles(PyObject *Py_UNUSED(module), PyObject *args) {
    struct tensor *first, *second;
    if (!PyArg_ParseTuple(args, "O!O!", tensor_type, &first, tensor_type, &second)) {
        return NULL;
    }
    hst_tensor *handle = first->handle;
    first->handle = second->handle;
    second->handle = handle;
    Py_RETURN_NONE;
}

typedef int64_t (*dim_query)(hst_ctx *c, hst_tensor *tensor, int64_t dim);

static PyObject *query_each_dim(PyObject *self, dim_query query) {
    hst_ctx *c = query_context();
    PyObject *tuple = c ? PyTuple_New(hst_tensor_rank(c, handle_of(self))) : NULL;
    for (Py_ssize_t dim = 0; tuple && dim < PyTuple_Size(tuple); dim++) {
        PyObject *item = PyLong_FromLongLong(query(c, handle_of(self), dim));
        if (!item || PyTuple_SetItem(tuple, dim, item) < 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}

static PyObject *get_shape(PyObject *self, void *Py_UNUSED(closure)) {
    PyObject *sizes = query_each_dim(self, hst_tensor_size);
    PyObject *shape = sizes ? PyObject_CallFunctionObjArgs(layer.size_class, sizes, NULL) : NULL;
    Py_XDECREF(sizes);
    return shape;
}

static PyObject *query_one_dim(PyObject *self, PyObject *dim, dim_query query) {
    long long index = PyLong_AsLongLong(dim);
    if (index == -1 && PyErr_Occurred()) {
        return NULL;
    }
    struct call call;
    int64_t answer = query(call_begin(&call), handle_of(self), index);
    return call_end(&call, PyLong_FromLongLong(answer));
}

static char *dim_keyword[] = {"dim", NULL};

static PyObject *tensor_size(PyObject *self, PyObject *args, PyObject *keywords) {
    PyObject *dim = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O:size", dim_keyword, &dim)) {
        return NULL;
    }
    return dim == Py_None ? get_shape(self, NULL) : query_one_dim(self, dim, hst_tensor_size);
}

static PyObject *tensor_stride(PyObject *self, PyObject *args, PyObject *keywords) {
    PyObject *dim = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O:stride", dim_keyword, &dim)) {
        return NULL;
    }
    return dim == Py_None ? query_each_dim(self, hst_tensor_stride)
                          : query_one_dim(self, dim, hst_tensor_stride);
}

static PyObject *get_ndim(PyObject *self, void *Py_UNUSED(closure)) {
    hst_ctx *c = query_context();
    return c ? PyLong_FromLongLong(hst_tensor_rank(c, handle_of(self))) : NULL;
}

static PyObject *tensor_dim(PyObject *self, PyObject *Py_UNUSED(none)) {
    return get_ndim(self, NULL);
}

static PyObject *tensor_numel(PyObject *self, PyObject *Py_UNUSED(none)) {
    hst_ctx *c = query_context();
    return c ? PyLong_FromLongLong(hst_tensor_count(c, handle_of(self))) : NULL;
}

static PyObject *get_dtype(PyObject *self, void *Py_UNUSED(closure)) {
    hst_ctx *c = query_context();
    return c ? Py_NewRef(layer.dtypes[hst_tensor_dtype(c, handle_of(self))]) : NULL;
}

static PyObject *get_device_number(PyObject *self, void *Py_UNUSED(closure)) {
    hst_ctx *c = query_context();
    return c ? PyLong_FromLong(hst_tensor_device(c, handle_of(self))) : NULL;
}

/* Only an address on the CPU shows the elements to the host, and so counts as a read. */
static PyObject *tensor_data_ptr(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_array array = {0};
    if (hst_tensor_device(c, handle_of(self)) == HST_CPU) {
        array.data = hst_tensor_data(c, handle_of(self));
    } else {
        hst_tensor_describe(c, handle_of(self), &array);
    }
    return call_end(&call, PyLong_FromVoidPtr(array.data));
}

/* An element in the widest type of its kind. */
union element {
    double real;
    int64_t integer;
};

static hst_dtype widest_of_kind(hst_dtype dtype) {
    bool is_float = dtype == HST_F32 || dtype == HST_F16 || dtype == HST_BF16 || dtype == HST_F64;
    return is_float ? HST_F64 : HST_I64;
}

static PyObject *element_to_python(union element element, hst_dtype dtype) {
    if (dtype == HST_BOOL) {
        return PyBool_FromLong(element.integer != 0);
    }
    return widest_of_kind(dtype) == HST_F64 ? PyFloat_FromDouble(element.real)
                                            : PyLong_FromLongLong(element.integer);
}

static PyObject *tensor_item(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_tensor *tensor = handle_of(self);
    hst_dtype dtype = hst_tensor_dtype(c, tensor);
    union element element = {0};
    if (widest_of_kind(dtype) == HST_F64 || hst_tensor_count(c, tensor) != 1) {
        element.real = hst_item(c, tensor);
    } else {
        hst_tensor_read(c, tensor, &element, 1, HST_I64);
    }
    return call_end(&call, element_to_python(element, dtype));
}

/* The nested lists of the dimensions from `dim` on. It moves `next` past what it takes. */
static PyObject *nest(hst_ctx *c, hst_tensor *tensor, int64_t dim, const union element **next) {
    if (dim == hst_tensor_rank(c, tensor)) {
        return element_to_python(*(*next)++, hst_tensor_dtype(c, tensor));
    }
    int64_t size = hst_tensor_size(c, tensor, dim);
    PyObject *list = PyList_New(size);
    for (int64_t i = 0; list && i < size; i++) {
        PyObject *item = nest(c, tensor, dim + 1, next);
        if (!item || PyList_SetItem(list, i, item) < 0) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *tensor_tolist(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_tensor *tensor = hst_to_device(c, hst_detach(c, handle_of(self)), HST_CPU);
    hst_tensor *wide = hst_to(c, tensor, widest_of_kind(hst_tensor_dtype(c, tensor)));
    const union element *next = hst_tensor_data(c, hst_contiguous(c, wide));
    return call_end(&call, hst_ok(c) ? nest(c, tensor, 0, &next) : NULL);
}

static PyObject *tensor_bytes(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_tensor *dense =
        hst_contiguous(c, hst_to_device(c, hst_detach(c, handle_of(self)), HST_CPU));
    if (!dense) {
        return call_end(&call, NULL);
    }
    int64_t size = hst_tensor_count(c, dense) * hst_dtype_size(hst_tensor_dtype(c, dense));
    return call_end(&call, PyBytes_FromStringAndSize(hst_tensor_data(c, dense), size));
}

static PyObject *get_requires_grad(PyObject *self, void *Py_UNUSED(closure)) {
    hst_ctx *c = query_context();
    return c ? PyBool_FromLong(hst_requires_grad(c, handle_of(self))) : NULL;
}

static int end_setter(struct call *call) {
    call_end(call, NULL);
    return PyErr_Occurred() ? -1 : 0;
}

static int set_requires_grad(PyObject *self, PyObject *value, void *Py_UNUSED(closure)) {
    if (!value || !PyBool_Check(value)) {
        PyErr_SetString(PyExc_TypeError, "requires_grad must be a bool");
        return -1;
    }
    struct call call;
    hst_set_requires_grad(call_begin(&call), handle_of(self), value == Py_True);
    return end_setter(&call);
}

static PyObject *get_is_leaf(PyObject *self, void *Py_UNUSED(closure)) {
    hst_ctx *c = query_context();
    return c ? PyBool_FromLong(hst_is_leaf(c, handle_of(self))) : NULL;
}

static PyObject *get_data(PyObject *self, void *Py_UNUSED(closure)) {
    struct call call;
    hst_tensor *detached = hst_detach(call_begin(&call), handle_of(self));
    return call_end(&call, tensor_wrap(detached));
}

static int set_data(PyObject *self, PyObject *value, void *Py_UNUSED(closure)) {
    hst_tensor *data;
    if (!tensor_converter(value ? value : Py_None, &data)) {
        return -1;
    }
    struct call call;
    hst_set_data(call_begin(&call), handle_of(self), data);
    return end_setter(&call);
}

static PyObject *get_grad(PyObject *self, void *Py_UNUSED(closure)) {
    struct call call;
    hst_tensor *gradient = hst_grad(call_begin(&call), handle_of(self));
    return call_end(&call, tensor_wrap(gradient));
}

static int set_grad(PyObject *self, PyObject *value, void *Py_UNUSED(closure)) {
    hst_tensor *gradient = NULL;
    if (value && value != Py_None && !tensor_converter(value, &gradient)) {
        return -1;
    }
    struct call call;
    hst_set_grad(call_begin(&call), handle_of(self), gradient);
    return end_setter(&call);
}

static PyObject *tensor_retain_grad(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_retain_grad(call_begin(&call), handle_of(self));
    return call_end(&call, Py_NewRef(Py_None));
}

#define WITH_KEYWORDS(function) \
    (PyCFunction)(void (*)(void))(function), METH_VARARGS | METH_KEYWORDS

static PyMethodDef methods[] = {
    {"size", WITH_KEYWORDS(tensor_size), "The sizes, or that of one dimension."},
    {"stride", WITH_KEYWORDS(tensor_stride), "The strides in elements, or that of one dimension."},
    {"dim", tensor_dim, METH_NOARGS, "The number of dimensions."},
    {"numel", tensor_numel, METH_NOARGS, "The number of elements."},
    {"data_ptr", tensor_data_ptr, METH_NOARGS, "The address of the first element."},
    {"item", tensor_item, METH_NOARGS, "The only element, as a Python number."},
    {"tolist", tensor_tolist, METH_NOARGS, "The elements, as nested lists."},
    {"retain_grad", tensor_retain_grad, METH_NOARGS, "Makes a recorded result gather `grad`."},
    {"_bytes", tensor_bytes, METH_NOARGS, NULL},
    {0},
};

static PyGetSetDef properties[] = {
    {"shape", get_shape, NULL, "The sizes.", NULL},
    {"ndim", get_ndim, NULL, "The number of dimensions.", NULL},
    {"dtype", get_dtype, NULL, "The type of the elements.", NULL},
    {"_device_number", get_device_number, NULL, NULL, NULL},
    {"requires_grad", get_requires_grad, set_requires_grad, "Whether gradients flow here.", NULL},
    {"is_leaf", get_is_leaf, NULL, "Whether it has no recorded history.", NULL},
    {"data", get_data, set_data, "The same elements, detached. Setting it swaps them.", NULL},
    {"grad", get_grad, set_grad, "What backward has gathered here, or None.", NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, tensor_new},
    {Py_tp_dealloc, tensor_dealloc},
    {Py_tp_methods, methods},
    {Py_tp_getset, properties},
    {0},
};

static PyType_Spec spec = {
    .name = "halfstep._C.TensorBase",
    .basicsize = sizeof(struct tensor),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .slots = slots,
};

static PyMethodDef functions[] = {
    {"swap_handles", swap_handles, METH_VARARGS, NULL},
    {0},
};

bool add_tensors(PyObject *module) {
    tensor_type = add_type(module, &spec);
    return tensor_type && PyModule_AddFunctions(module, functions) == 0;
}
