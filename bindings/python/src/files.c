/* Safetensors files and checkpoints. A file is a path, as a str, or else its bytes when it is read
 * and a callable when it is written. */
#include "call.h"
#include "handle.h"
#include "tensor.h"

#include <string.h>

static PyObject *wrap_text(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

static PyObject *wrap_numbers(const hst_value *value) {
    PyObject *list = PyList_New(value->count);
    for (int64_t i = 0; list && i < value->count; i++) {
        PyObject *number = value->kind == HST_KIND_INTS ? PyLong_FromLongLong(value->as.integers[i])
                                                        : PyFloat_FromDouble(value->as.reals[i]);
        if (!number || PyList_SetItem(list, i, number) < 0) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *wrap_stored(const hst_value *value) {
    switch (value->kind) {
    case HST_KIND_BOOL:
        return PyBool_FromLong(value->as.integer != 0);
    case HST_KIND_INT:
        return PyLong_FromLongLong(value->as.integer);
    case HST_KIND_FLOAT:
        return PyFloat_FromDouble(value->as.real);
    case HST_KIND_TEXT:
        return wrap_text(value->as.text);
    case HST_KIND_DTYPE:
        return Py_NewRef(layer.dtypes[value->as.integer]);
    case HST_KIND_TENSOR:
        return tensor_wrap(value->as.tensor);
    case HST_KIND_INTS:
    case HST_KIND_FLOATS:
        return wrap_numbers(value);
    default:
        Py_RETURN_NONE;
    }
}

/* NULL, with no exception, for NULL. */
static PyObject *wrap_as_dict(hst_ctx *c, hst_list *list) {
    PyObject *dict = list ? PyDict_New() : NULL;
    for (int64_t i = 0; dict && i < hst_list_count(c, list); i++) {
        hst_value value;
        PyObject *entry = hst_list_peek(c, list, i, &value) == HST_OK ? wrap_stored(&value) : NULL;
        if (!entry || PyDict_SetItemString(dict, hst_list_name(c, list, i), entry) < 0) {
            Py_CLEAR(dict);
        }
        Py_XDECREF(entry);
    }
    return dict;
}

/* Of a dict of Tensors or strs. NULL with an exception set, or an error on the context. */
static hst_list *unwrap_dict(hst_ctx *c, PyObject *dict) {
    hst_list *list = hst_list_new(c);
    PyObject *key, *entry;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &entry);) {
        const char *name;
        hst_value value = {.kind = HST_KIND_TENSOR, .as.tensor = tensor_of(entry)};
        if (!value.as.tensor) {
            value.kind = HST_KIND_TEXT;
        }
        if (!PyArg_Parse(key, "s", &name) ||
            (value.kind == HST_KIND_TEXT && !PyArg_Parse(entry, "s", &value.as.text))) {
            return NULL;
        }
        hst_list_append(c, list, name, &value);
    }
    return list;
}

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
    hst_list *list = unwrap_dict(c, tensors);
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.metadata = list ? unwrap_dict(c, metadata) : NULL;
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
    return call_end(&call, wrap_as_dict(c, hst_safetensors_metadata(c, file->handle)));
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
    return call_end(&call, wrap_as_dict(c, tensors));
}

static PyObject *checkpoint_contents(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *file;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &file)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, wrap_as_dict(c, hst_checkpoint_contents(c, file->handle)));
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
    return call_end(&call, wrap_as_dict(c, state));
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
