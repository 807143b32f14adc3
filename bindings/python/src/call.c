#include "call.h"

#include "generator.h"
#include "handle.h"
#include "values.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct warning {
    struct warning *next;
    char text[];
};

struct thread {
    hst_ctx *c;
    int open_calls;
    int64_t thread_count; /* as last given to the context */
    uint64_t generator_seen;
    struct warning *warnings;
    struct loan *returned;
};

static _Thread_local struct thread thread;
static pthread_key_t context_key; /* frees a context when its thread ends */
static int64_t thread_count;      /* for all contexts; 0 is the library's default */

/* The methods of a ContextVar, whose C functions the limited API lacks. It holds a capsule of
 * hst_modes, once any mode was changed. */
static struct { PyObject *get, *set, *reset; } task_modes;

/* It may run without the GIL. */
static void queue_warning(const char *message, void *Py_UNUSED(user)) {
    size_t size = strlen(message) + 1;
    struct warning *warning = malloc(sizeof *warning + size);
    if (!warning) {
        return;
    }
    warning->next = NULL;
    memcpy(warning->text, message, size);
    struct warning **end = &thread.warnings;
    while (*end) {
        end = &(*end)->next;
    }
    *end = warning;
}

static void issue_warnings(void) {
    while (thread.warnings) {
        struct warning *warning = thread.warnings;
        thread.warnings = warning->next;
        if (!PyErr_Occurred()) {
            PyErr_WarnEx(PyExc_UserWarning, warning->text, 1);
        }
        free(warning);
    }
}

static void free_context(void *c) {
    thread.c = NULL;
    hst_ctx_free(c);
}

static hst_ctx *start_context(void) {
    hst_ctx *c = hst_ctx_new();
    hst_set_warning_callback(c, queue_warning, NULL, NULL);
    if (!hst_ok(c) || pthread_setspecific(context_key, c) != 0) {
        hst_ctx_free(c);
        return NULL;
    }
    thread = (struct thread){.c = c, .open_calls = thread.open_calls};
    return c;
}

hst_ctx *query_context(void) {
    hst_ctx *c = thread.c ? thread.c : start_context();
    if (!c) {
        PyErr_NoMemory();
    }
    return c;
}

hst_ctx *call_begin(struct call *call) {
    hst_ctx *c = thread.c ? thread.c : start_context();
    if (thread.thread_count != thread_count) {
        thread.thread_count = thread_count;
        hst_set_threads(c, thread_count);
    }
    thread.open_calls++;
    generator_share_default(c, &thread.generator_seen);
    *call = (struct call){c, hst_scope_begin(c)};
    PyObject *modes = PyObject_CallFunctionObjArgs(task_modes.get, Py_None, NULL);
    if (modes != Py_None) {
        hst_modes_apply(c, modes ? PyCapsule_GetPointer(modes, NULL) : NULL);
    }
    Py_XDECREF(modes);
    return c;
}

static const char *const status_names[] = {
#define STATUS_NAME(name, code, text) [code] = #name,
    HST_STATUS_LIST(STATUS_NAME)
#undef STATUS_NAME
};

static void raise_error(hst_ctx *c) {
    if (PyErr_Occurred()) {
        hst_error_clear(c);
        return;
    }
    /* Decoding runs no Python code, which must not find the error still on the context. */
    const char *status = status_names[hst_error(c)];
    const char *text = hst_error_message(c);
    PyObject *message = PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
    hst_error_clear(c);
    if (message && !layer.exception_for) {
        PyErr_SetObject(PyExc_ImportError, message);
        Py_CLEAR(message);
    }
    PyObject *error =
        message ? PyObject_CallFunction(layer.exception_for, "sN", status, message) : NULL;
    if (error) {
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
        Py_DECREF(error);
    }
}

static void free_returned_loans(void) {
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    while (thread.returned) {
        struct loan *loan = thread.returned;
        thread.returned = loan->next;
        loan->free(loan);
    }
    PyErr_Restore(type, error, traceback);
}

PyObject *call_end(struct call *call, PyObject *result) {
    hst_scope_end(call->c, call->scope);
    thread.open_calls--;
    if (!hst_ok(call->c)) {
        raise_error(call->c);
    }
    issue_warnings();
    if (thread.returned) {
        free_returned_loans();
    }
    if (PyErr_Occurred()) {
        Py_CLEAR(result);
    }
    return result;
}

void loan_return(void *returned) {
    struct loan *loan = returned;
    if (thread.open_calls > 0) {
        loan->next = thread.returned;
        thread.returned = loan;
    } else if (Py_IsInitialized()) {
        PyGILState_STATE gil = PyGILState_Ensure();
        loan->free(loan);
        PyGILState_Release(gil);
    }
}

static void release_modes(PyObject *capsule) {
    hst_release(PyCapsule_GetPointer(capsule, NULL));
}

/* Makes the context's present modes the task's. Returns the token that undoes it. */
static PyObject *publish_modes(hst_ctx *c) {
    hst_modes *modes = hst_modes_capture(c);
    PyObject *capsule = modes ? PyCapsule_New(modes, NULL, release_modes) : NULL;
    if (!capsule) {
        return NULL;
    }
    hst_retain(modes);
    PyObject *token = PyObject_CallFunctionObjArgs(task_modes.set, capsule, NULL);
    Py_DECREF(capsule);
    return token;
}

bool callback_begin(struct callback *callback, hst_ctx *c) {
    callback->gil = PyGILState_Ensure();
    PyErr_Fetch(&callback->earlier.type, &callback->earlier.error, &callback->earlier.traceback);
    callback->token = publish_modes(c);
    return callback->token != NULL;
}

void callback_end(struct callback *callback, hst_ctx *c) {
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    if (callback->token) {
        Py_XDECREF(PyObject_CallFunctionObjArgs(task_modes.reset, callback->token, NULL));
        Py_DECREF(callback->token);
    }
    PyErr_Restore(type, error, traceback);
    if (type) {
        hst_error_set(c, HST_ERR_CALLBACK, "Python raised an exception");
    }
    if (callback->earlier.type) {
        PyErr_Restore(callback->earlier.type, callback->earlier.error, callback->earlier.traceback);
    }
    PyGILState_Release(callback->gil);
}

PyObject *keep_modes(struct call *call) {
    Py_XDECREF(publish_modes(call->c));
    return call_end(call, Py_NewRef(Py_None));
}

static PyObject *set_grad_enabled(PyObject *Py_UNUSED(module), PyObject *args) {
    int enabled;
    if (!PyArg_ParseTuple(args, "p", &enabled)) {
        return NULL;
    }
    struct call call;
    hst_grad_mode_begin(call_begin(&call), enabled);
    return keep_modes(&call);
}

static PyObject *is_grad_enabled(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    bool enabled = hst_grad_enabled(call_begin(&call));
    return call_end(&call, PyBool_FromLong(enabled));
}

static PyObject *set_autocast(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *dtype;
    struct handle *policy = NULL;
    if (!PyArg_ParseTuple(args, "O|O!", &dtype, handle_type, &policy)) {
        return NULL;
    }
    struct call call;
    hst_autocast_policy_begin(call_begin(&call), dtype_of(dtype), policy ? policy->handle : NULL);
    return keep_modes(&call);
}

static PyObject *get_autocast(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, c ? Py_NewRef(layer.dtypes[hst_autocast_dtype(c)]) : NULL);
}

static PyObject *set_module_path(PyObject *Py_UNUSED(module), PyObject *text) {
    const char *path;
    if (!PyArg_Parse(text, "s", &path)) {
        return NULL;
    }
    struct call call;
    hst_module_path_set(call_begin(&call), path);
    return keep_modes(&call);
}

static PyObject *get_module_path(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    const char *path = hst_module_path(call_begin(&call));
    return call_end(&call, path ? PyUnicode_FromString(path) : NULL);
}

static PyObject *set_num_threads(PyObject *Py_UNUSED(module), PyObject *args) {
    long long count;
    if (!PyArg_ParseTuple(args, "L:set_num_threads", &count)) {
        return NULL;
    }
    struct call call;
    if (hst_set_threads(call_begin(&call), count) == HST_OK) {
        thread_count = thread.thread_count = count;
    }
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *get_num_threads(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    int64_t count = hst_threads(call_begin(&call));
    return call_end(&call, PyLong_FromLongLong(count));
}

static PyMethodDef functions[] = {
    {"set_grad_enabled", set_grad_enabled, METH_VARARGS, NULL},
    {"is_grad_enabled", is_grad_enabled, METH_NOARGS, "Whether this task's ops are recorded."},
    {"set_autocast", set_autocast, METH_VARARGS, NULL},
    {"get_autocast", get_autocast, METH_NOARGS, NULL},
    {"set_module_path", set_module_path, METH_O, NULL},
    {"get_module_path", get_module_path, METH_NOARGS,
     "The path of the module that this task is running, such as 'blocks.3.mlp'."},
    {"set_num_threads", set_num_threads, METH_VARARGS,
     "Sets how many threads an op may use; 0 restores the default."},
    {"get_num_threads", get_num_threads, METH_NOARGS, "How many threads an op may use."},
    {0},
};

static bool make_task_modes(void) {
    PyObject *contextvars = PyImport_ImportModule("contextvars");
    PyObject *variable =
        contextvars ? PyObject_CallMethod(contextvars, "ContextVar", "s", "halfstep.modes") : NULL;
    task_modes.get = variable ? PyObject_GetAttrString(variable, "get") : NULL;
    task_modes.set = task_modes.get ? PyObject_GetAttrString(variable, "set") : NULL;
    task_modes.reset = task_modes.set ? PyObject_GetAttrString(variable, "reset") : NULL;
    Py_XDECREF(variable);
    Py_XDECREF(contextvars);
    return task_modes.reset != NULL;
}

bool add_calls(PyObject *module) {
    if (pthread_key_create(&context_key, free_context) != 0) {
        PyErr_NoMemory();
        return false;
    }
    return make_task_modes() && PyModule_AddFunctions(module, functions) == 0;
}
