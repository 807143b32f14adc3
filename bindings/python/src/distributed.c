/* Groups and replicas. A call that waits for other ranks gives up the GIL. */
#include "call.h"
#include "handle.h"
#include "state.h"
#include "tensor.h"
#include "values.h"

static PyObject *group_join(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_group_options options;
    hst_group_options_init(&options, sizeof options);
    if (!PyArg_ParseTuple(args, "|d", &options.timeout)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_group *group = hst_group_join_with(c, &options);
    PyEval_RestoreThread(released);
    return call_end(&call, group ? Py_BuildValue("NLL", handle_wrap(group),
                                                 (long long)hst_group_rank(c, group),
                                                 (long long)hst_group_size(c, group))
                                 : NULL);
}

/* A broadcast if it is given a root, and otherwise a sum. */
static PyObject *group_combine(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *group;
    hst_tensor *tensor;
    long long root = 0;
    if (!PyArg_ParseTuple(args, "O!O&|L", handle_type, &group, tensor_converter, &tensor, &root)) {
        return NULL;
    }
    bool has_root = PyTuple_Size(args) == 3;
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_retain(tensor);
    PyThreadState *released = PyEval_SaveThread();
    if (has_root) {
        hst_group_broadcast_(c, group->handle, tensor, root);
    } else {
        hst_group_sum_(c, group->handle, tensor);
    }
    PyEval_RestoreThread(released);
    hst_release(tensor);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *replica_new(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *group;
    PyObject *named_parameters, *named_buffers, *dtype;
    long long bucket_bytes;
    if (!PyArg_ParseTuple(args, "O!OOOL", handle_type, &group, &named_parameters, &named_buffers,
                          &dtype, &bucket_bytes)) {
        return NULL;
    }
    hst_replica_options options;
    hst_replica_options_init(&options, sizeof options);
    options.dtype = dtype_of(dtype);
    options.bucket_bytes = bucket_bytes;
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_list *parameters = state_unwrap(c, named_parameters);
    options.buffers = parameters ? state_unwrap(c, named_buffers) : NULL;
    hst_replica *replica = NULL;
    if (options.buffers) {
        PyThreadState *released = PyEval_SaveThread();
        replica = hst_replica_new_with(c, group->handle, parameters, &options);
        PyEval_RestoreThread(released);
    }
    return call_end(&call, handle_wrap(replica));
}

static PyObject *replica_set_count(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *replica;
    double count;
    if (!PyArg_ParseTuple(args, "O!d", handle_type, &replica, &count)) {
        return NULL;
    }
    struct call call;
    hst_replica_set_count(call_begin(&call), replica->handle, count);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *replica_set_deferred(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *replica;
    int deferred;
    if (!PyArg_ParseTuple(args, "O!p", handle_type, &replica, &deferred)) {
        return NULL;
    }
    struct call call;
    hst_replica_set_deferred(call_begin(&call), replica->handle, deferred);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *replica_exchange(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *replica;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &replica)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_replica_exchange(c, replica->handle);
    PyEval_RestoreThread(released);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"group_join", group_join, METH_VARARGS, NULL},
    {"group_combine", group_combine, METH_VARARGS, NULL},
    {"replica_new", replica_new, METH_VARARGS, NULL},
    {"replica_set_count", replica_set_count, METH_VARARGS, NULL},
    {"replica_set_deferred", replica_set_deferred, METH_VARARGS, NULL},
    {"replica_exchange", replica_exchange, METH_VARARGS, NULL},
    {0},
};

bool add_distributed(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
