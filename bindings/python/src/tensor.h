/* TensorBase: a Python object that holds one reference to a tensor. */
#ifndef PYTHON_TENSOR_H
#define PYTHON_TENSOR_H

#include "binding.h"

/* The handle of a Tensor; NULL, with no exception, for any other object. */
hst_tensor *tensor_of(PyObject *object);

/* For PyArg_ParseTuple's "O&": stores the handle of a Tensor. */
int tensor_converter(PyObject *object, void *handle);

/* A new Tensor with a reference of its own; None for NULL. */
PyObject *tensor_wrap(hst_tensor *handle);

/* A tuple of a list's tensors, with None for any other entry; None for NULL. */
PyObject *tensors_wrap(hst_ctx *c, hst_list *list);

/* Appends a sequence of Tensors and Nones. A failure is on the context, or an exception. */
bool tensors_append(hst_ctx *c, hst_list *list, PyObject *sequence);

/* The same into a new list, in the innermost scope. NULL on failure. */
hst_list *tensors_unwrap(hst_ctx *c, PyObject *sequence);

#endif
