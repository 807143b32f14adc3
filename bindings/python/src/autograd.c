/* Running backward. */
#include "call.h"
#include "tensor.h"

/* The tensors of a sequence, which the innermost scope keeps alive, with NULL for None. */
struct handles {
    hst_tensor **at; /* for PyMem_Free(); NULL for no sequence */
    int64_t count;
};

static struct handles unwrap_handles(hst_ctx *c, PyObject *sequence) {
    hst_list *list = sequence == Py_None ? NULL : tensors_unwrap(c, sequence);
    if (!list) {
        return (struct handles){NULL, 0};
    }
    int64_t count = hst_list_count(c, list);
    hst_tensor **at = PyMem_Calloc(count, sizeof(void *));
    if (!at) {
        PyErr_NoMemory();
        return (struct handles){NULL, 0};
    }
    for (int64_t i = 0; i < count; i++) {
        hst_value value;
        hst_list_peek(c, list, i, &value);
        at[i] = value.kind == HST_KIND_TENSOR ? value.as.tensor : NULL;
    }
    return (struct handles){at, count};
}

static hst_list *run_released(hst_ctx *c, hst_tensor *root, const hst_backward_options *options,
                              bool capture) {
    hst_list *captured = NULL;
    PyThreadState *released = PyEval_SaveThread();
    if (capture) {
        captured = hst_gradients(c, root, options);
    } else {
        hst_backward_with(c, root, options);
    }
    PyEval_RestoreThread(released);
    return captured;
}

static PyObject *run_backward(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *root_objects, *gradient_objects, *input_objects;
    int keep_graph, create_graph, capture;
    if (!PyArg_ParseTuple(args, "OOOppp", &root_objects, &gradient_objects, &input_objects,
                          &keep_graph, &create_graph, &capture)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    struct handles roots = unwrap_handles(c, root_objects);
    struct handles gradients = unwrap_handles(c, gradient_objects);
    struct handles inputs = unwrap_handles(c, input_objects);
    hst_list *captured = NULL;
    if (roots.count == 0 || gradients.count != roots.count || PyErr_Occurred()) {
        hst_error_set(c, HST_ERR_ARGUMENT, "backward needs outputs, and a gradient for each");
    } else {
        hst_backward_options options;
        hst_backward_options_init(&options, sizeof options);
        options.gradient = gradients.at[0];
        options.more_roots = roots.at + 1;
        options.more_gradients = gradients.at + 1;
        options.more_count = roots.count - 1;
        options.inputs = inputs.at;
        options.inputs_count = inputs.count;
        options.keep_graph = keep_graph;
        options.create_graph = create_graph;
        captured = run_released(c, roots.at[0], &options, capture);
    }
    PyMem_Free(roots.at);
    PyMem_Free(gradients.at);
    PyMem_Free(inputs.at);
    return call_end(&call, tensors_wrap(c, captured));
}

static PyMethodDef functions[] = {
    {"run_backward", run_backward, METH_VARARGS, NULL},
    {0},
};

bool add_autograd(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
