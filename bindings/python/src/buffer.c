/* Tensors over the memory of Python objects that have the buffer protocol, as NumPy's arrays do. */
#include "call.h"
#include "tensor.h"
#include "values.h"

struct buffer_loan {
    struct loan loan;
    Py_buffer view;
};

static void free_buffer(struct loan *loan) {
    PyBuffer_Release(&((struct buffer_loan *)loan)->view);
    PyMem_Free(loan);
}

static bool read_layout(const Py_buffer *view, hst_dtype dtype, int64_t *sizes, int64_t *strides) {
    if (view->itemsize != hst_dtype_size(dtype) || view->ndim > HST_MAX_RANK) {
        PyErr_Format(PyExc_ValueError, "%d dimensions of %zd-byte items are no %s tensor",
                     view->ndim, view->itemsize, hst_dtype_name(dtype));
        return false;
    }
    for (int dim = 0; dim < view->ndim; dim++) {
        Py_ssize_t bytes = view->strides[dim];
        if (view->shape[dim] > 1 && (bytes < 0 || bytes % view->itemsize != 0)) {
            PyErr_Format(PyExc_ValueError,
                         "dimension %d has a stride of %zd bytes, which is negative or no whole "
                         "number of elements; copy the array first",
                         dim, bytes);
            return false;
        }
        sizes[dim] = view->shape[dim];
        strides[dim] = bytes < 0 ? 0 : bytes / view->itemsize;
    }
    return true;
}

static PyObject *from_buffer(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *owner, *dtype;
    if (!PyArg_ParseTuple(args, "OO", &owner, &dtype)) {
        return NULL;
    }
    struct buffer_loan *buffer = PyMem_Calloc(1, sizeof *buffer);
    if (!buffer) {
        return PyErr_NoMemory();
    }
    buffer->loan.free = free_buffer;
    int64_t sizes[HST_MAX_RANK], strides[HST_MAX_RANK];
    if (PyObject_GetBuffer(owner, &buffer->view, PyBUF_STRIDED_RO) < 0 ||
        !read_layout(&buffer->view, dtype_of(dtype), sizes, strides)) {
        free_buffer(&buffer->loan);
        return NULL;
    }
    struct call call;
    hst_tensor *tensor = hst_tensor_wrap(call_begin(&call), buffer->view.buf, dtype_of(dtype),
                                         sizes, strides, buffer->view.ndim, buffer, loan_return);
    return call_end(&call, tensor_wrap(tensor));
}

static PyMethodDef functions[] = {
    {"from_buffer", from_buffer, METH_VARARGS, NULL},
    {0},
};

bool add_buffers(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
