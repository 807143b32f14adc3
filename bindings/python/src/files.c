/* Safetensors files and checkpoints. A file is a path, as a str, or else its bytes when it is read
 * and a callable when it is written. */
#include "call.h"
#include "handle.h"
#include "state.h"

/* The callable gets a copy, since it may keep what it is given. */
static void write_to_callable(hst_ctx *c, const void *bytes, int64_t count, void *callable) {
    struct callback callback;
    if (callback_begin(&callback, c)) {
        Py_XDECREF(PyObject_CallFunction(callable, "y#", bytes, (Py_ssize_t)count));
    }
    callback_end(&callback, c);
}

static PyObject *safetensors_write(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *file, *tensors, *metadata, *path = NULL;
    int checksums;
    if (!PyArg_ParseTuple(args, "OO!O!p", &file, &PyDict_Type, &tensors, &PyDict_Type, &metadata,
                          &checksums) ||
        (PyUnicode_Check(file) && !PyUnicode_FSConverter(file, &path))) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_list *list = state_unwrap(c, tensors);
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.metadata = list ? state_unwrap(c, metadata) : NULL;
    options.checksums = checksums;
    if (options.metadata && path) {
        const char *text = PyBytes_AsString(path);
        PyThreadState *thread = PyEval_SaveThread();
        hst_safetensors_write_with(c, text, list, &options);
        PyEval_RestoreThread(thread);
    } else if (options.metadata) {
        hst_safetensors_write_to(c, write_to_callable, file, list, &options);
    }
    Py_XDECREF(path);
    return call_end(&call, Py_NewRef(Py_None));
}

struct bytes_loan {
    struct loan loan;
    PyObject *bytes;
};

static void free_bytes(struct loan *loan) {
    Py_DECREF(((struct bytes_loan *)loan)->bytes);
    PyMem_Free(loan);
}

static void *open_path(hst_ctx *c, PyObject *file, bool is_checkpoint) {
    PyObject *path;
    if (!PyUnicode_FSConverter(file, &path)) {
        return NULL;
    }
    const char *text = PyBytes_AsString(path);
    void *handle =
        is_checkpoint ? (void *)hst_checkpoint_open(c, text) : hst_safetensors_open(c, text);
    Py_DECREF(path);
    return handle;
}

static void *open_bytes(hst_ctx *c, PyObject *file, bool is_checkpoint) {
    struct bytes_loan *lent = PyMem_Calloc(1, sizeof *lent);
    if (!lent) {
        return PyErr_NoMemory();
    }
    *lent = (struct bytes_loan){{.free = free_bytes}, Py_NewRef(file)};
    const char *bytes = PyBytes_AsString(file);
    int64_t size = PyBytes_Size(file);
    return is_checkpoint ? (void *)hst_checkpoint_open_memory(c, bytes, size, lent, loan_return)
                         : hst_safetensors_open_memory(c, bytes, size, lent, loan_return);
}

static PyObject *open_file(PyObject *file, bool is_checkpoint) {
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(
        &call, handle_wrap((PyBytes_Check(file) ? open_bytes : open_path)(c, file, is_checkpoint)));
}

static PyObject *safetensors_open(PyObject *Py_UNUSED(module), PyObject *file) {
    return open_file(file, false);
}

static PyObject *checkpoint_open(PyObject *Py_UNUSED(module), PyObject *file) {
    return open_file(file, true);
}

static PyObject *safetensors_metadata(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *file;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &file)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, state_wrap(c, hst_safetensors_metadata(c, file->handle)));
}

static PyObject *safetensors_tensors(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *file;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &file)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *thread = PyEval_SaveThread();
    hst_list *tensors = hst_safetensors_tensors(c, file->handle);
    PyEval_RestoreThread(thread);
    return call_end(&call, state_wrap(c, tensors));
}

static PyObject *checkpoint_contents(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *file;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &file)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, state_wrap(c, hst_checkpoint_contents(c, file->handle)));
}

static PyObject *checkpoint_state(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *file;
    const char *name;
    if (!PyArg_ParseTuple(args, "O!s", handle_type, &file, &name)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *thread = PyEval_SaveThread();
    hst_list *state = hst_checkpoint_state(c, file->handle, name);
    PyEval_RestoreThread(thread);
    return call_end(&call, state_wrap(c, state));
}

static PyMethodDef functions[] = {
    {"safetensors_write", safetensors_write, METH_VARARGS, NULL},
    {"safetensors_open", safetensors_open, METH_O, NULL},
    {"safetensors_metadata", safetensors_metadata, METH_VARARGS, NULL},
    {"safetensors_tensors", safetensors_tensors, METH_VARARGS, NULL},
    {"checkpoint_open", checkpoint_open, METH_O, NULL},
    {"checkpoint_contents", checkpoint_contents, METH_VARARGS, NULL},
    {"checkpoint_state", checkpoint_state, METH_VARARGS, NULL},
    {0},
};

bool add_files(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
