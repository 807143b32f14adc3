/* Running backward. */
#include "call.h"
#include "tensor.h"

/* The handles of a list, as an array to give to PyMem_Free(). */
static hst_tensor **list_handles(hst_ctx *c, hst_list *list) {
    int64_t count = list ? hst_list_count(c, list) : 0;
    hst_tensor **handles = list ? PyMem_Calloc(count, sizeof(void *)) : NULL;
    if (list && !handles) {
        PyErr_NoMemory();
    }
    for (int64_t i = 0; handles && i < count; i++) {
        handles[i] = hst_list_tensor(c, list, i);
    }
    return handles;
}

static PyObject *run_backward(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_tensor *root;
    PyObject *gradient, *inputs;
    int keep_graph, create_graph, capture;
    if (!PyArg_ParseTuple(args, "O&OOppp", tensor_converter, &root, &gradient, &inputs, &keep_graph,
                          &create_graph, &capture)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_list *targets = inputs == Py_None ? NULL : tensors_unwrap(c, inputs);
    hst_tensor **handles = list_handles(c, targets);
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.gradient = tensor_of(gradient);
    options.keep_graph = keep_graph;
    options.create_graph = create_graph;
    options.inputs = handles;
    options.inputs_count = handles ? hst_list_count(c, targets) : 0;
    hst_list *gradients = NULL;
    if (!PyErr_Occurred()) {
        PyThreadState *released = PyEval_SaveThread();
        if (capture) {
            gradients = hst_gradients(c, root, &options);
        } else {
            hst_backward_with(c, root, &options);
        }
        PyEval_RestoreThread(released);
    }
    PyMem_Free(handles);
    return call_end(&call, tensors_wrap(c, gradients));
}

static PyMethodDef functions[] = {
    {"run_backward", run_backward, METH_VARARGS, NULL},
    {0},
};

bool add_autograd(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
