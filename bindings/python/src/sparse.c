/* Making and reading sparse tensors. */
#include "call.h"
#include "tensor.h"

static PyObject *is_sparse(PyObject *Py_UNUSED(module), PyObject *object) {
    hst_tensor *tensor;
    hst_ctx *c = tensor_converter(object, &tensor) ? query_context() : NULL;
    return c ? PyBool_FromLong(hst_tensor_layout(c, tensor) == HST_SPARSE_ROWS) : NULL;
}

static PyObject *sparse_is_coalesced(PyObject *Py_UNUSED(module), PyObject *object) {
    hst_tensor *tensor;
    if (!tensor_converter(object, &tensor)) {
        return NULL;
    }
    struct call call;
    bool answer = hst_sparse_is_coalesced(call_begin(&call), tensor);
    return call_end(&call, PyBool_FromLong(answer));
}

static PyObject *sparse_new(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_tensor *rows, *values;
    long long row_count;
    if (!PyArg_ParseTuple(args, "O&O&L", tensor_converter, &rows, tensor_converter, &values,
                          &row_count)) {
        return NULL;
    }
    struct call call;
    hst_tensor *tensor = hst_sparse_new(call_begin(&call), rows, values, row_count);
    return call_end(&call, tensor_wrap(tensor));
}

static PyObject *apply(hst_tensor *(*function)(hst_ctx *c, hst_tensor *tensor), PyObject *object) {
    hst_tensor *tensor;
    if (!tensor_converter(object, &tensor)) {
        return NULL;
    }
    struct call call;
    hst_tensor *result = function(call_begin(&call), tensor);
    return call_end(&call, tensor_wrap(result));
}

static PyObject *sparse_coalesce(PyObject *Py_UNUSED(module), PyObject *object) {
    return apply(hst_sparse_coalesce, object);
}

static PyObject *sparse_rows(PyObject *Py_UNUSED(module), PyObject *object) {
    return apply(hst_sparse_rows, object);
}

static PyObject *sparse_values(PyObject *Py_UNUSED(module), PyObject *object) {
    return apply(hst_sparse_values, object);
}

static PyObject *to_dense(PyObject *Py_UNUSED(module), PyObject *object) {
    return apply(hst_to_dense, object);
}

static PyMethodDef functions[] = {
    {"is_sparse", is_sparse, METH_O, NULL},
    {"sparse_new", sparse_new, METH_VARARGS, NULL},
    {"sparse_is_coalesced", sparse_is_coalesced, METH_O, NULL},
    {"sparse_coalesce", sparse_coalesce, METH_O, NULL},
    {"sparse_rows", sparse_rows, METH_O, NULL},
    {"sparse_values", sparse_values, METH_O, NULL},
    {"to_dense", to_dense, METH_O, NULL},
    {0},
};

bool add_sparse(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
