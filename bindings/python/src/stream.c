/* Streams and events, as Handles. halfstep.Stream and halfstep.Event hold them. */
#include "stream.h"

#include "call.h"
#include "handle.h"

static PyTypeObject *stream_class;

static PyObject *set_stream_class(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *class;
    if (!PyArg_ParseTuple(args, "O!", &PyType_Type, &class)) {
        return NULL;
    }
    stream_class = (PyTypeObject *)Py_NewRef(class);
    Py_RETURN_NONE;
}

hst_stream *stream_retain(PyObject *object) {
    PyObject *handle = stream_class && PyObject_TypeCheck(object, stream_class)
                           ? PyObject_GetAttrString(object, "_handle")
                           : NULL;
    hst_stream *stream = handle && PyObject_TypeCheck(handle, handle_type)
                             ? hst_retain(((struct handle *)handle)->handle)
                             : NULL;
    Py_XDECREF(handle);
    return stream;
}

PyObject *stream_wrap(hst_stream *stream) {
    return PyObject_CallMethod((PyObject *)stream_class, "_of", "N", handle_wrap(stream));
}

static PyObject *stream_from(PyObject *args, hst_stream *(*source)(hst_ctx *, hst_device)) {
    int device;
    if (!PyArg_ParseTuple(args, "i", &device)) {
        return NULL;
    }
    struct call call;
    hst_stream *stream = source(call_begin(&call), device);
    return call_end(&call, handle_wrap(stream));
}

static PyObject *stream_new(PyObject *Py_UNUSED(module), PyObject *args) {
    return stream_from(args, hst_stream_new);
}

static PyObject *stream_default(PyObject *Py_UNUSED(module), PyObject *args) {
    return stream_from(args, hst_default_stream);
}

static PyObject *stream_current(PyObject *Py_UNUSED(module), PyObject *args) {
    return stream_from(args, hst_current_stream);
}

/* What the only argument holds; NULL with an exception set. */
static void *only_handle(PyObject *args) {
    struct handle *handle;
    return PyArg_ParseTuple(args, "O!", handle_type, &handle) ? handle->handle : NULL;
}

static PyObject *stream_set(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_stream *stream = only_handle(args);
    if (!stream) {
        return NULL;
    }
    struct call call;
    hst_stream_begin(call_begin(&call), stream);
    return keep_modes(&call);
}

static PyObject *stream_identity(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_stream *stream = only_handle(args);
    if (!stream) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, Py_BuildValue("iLN", (int)hst_stream_device(c, stream),
                                         (long long)hst_stream_id(c, stream),
                                         PyLong_FromVoidPtr(hst_stream_native(c, stream))));
}

static PyObject *stream_query(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_stream *stream = only_handle(args);
    if (!stream) {
        return NULL;
    }
    struct call call;
    bool is_done = hst_stream_query(call_begin(&call), stream);
    return call_end(&call, PyBool_FromLong(is_done));
}

static PyObject *stream_synchronize(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_stream *stream = only_handle(args);
    if (!stream) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_stream_synchronize(c, stream);
    PyEval_RestoreThread(released);
    return call_end(&call, Py_NewRef(Py_None));
}

/* Between backends it is the host that waits. */
static PyObject *stream_wait(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *stream, *event;
    if (!PyArg_ParseTuple(args, "O!O!", handle_type, &stream, handle_type, &event)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_stream_wait_event(c, stream->handle, event->handle);
    PyEval_RestoreThread(released);
    return call_end(&call, Py_NewRef(Py_None));
}

/* Each record makes a new event, since another thread may be waiting for the old one. */
static PyObject *event_record(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_stream *stream = only_handle(args);
    if (!stream) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_event *event = hst_event_new(c);
    hst_event_record(c, event, stream);
    return call_end(&call, handle_wrap(event));
}

static PyObject *event_query(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_event *event = only_handle(args);
    if (!event) {
        return NULL;
    }
    struct call call;
    bool is_done = hst_event_query(call_begin(&call), event);
    return call_end(&call, PyBool_FromLong(is_done));
}

static PyObject *event_synchronize(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_event *event = only_handle(args);
    if (!event) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_event_synchronize(c, event);
    PyEval_RestoreThread(released);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"set_stream_class", set_stream_class, METH_VARARGS, NULL},
    {"stream_new", stream_new, METH_VARARGS, NULL},
    {"stream_default", stream_default, METH_VARARGS, NULL},
    {"stream_current", stream_current, METH_VARARGS, NULL},
    {"stream_set", stream_set, METH_VARARGS, NULL},
    {"stream_identity", stream_identity, METH_VARARGS, NULL},
    {"stream_query", stream_query, METH_VARARGS, NULL},
    {"stream_synchronize", stream_synchronize, METH_VARARGS, NULL},
    {"stream_wait", stream_wait, METH_VARARGS, NULL},
    {"event_record", event_record, METH_VARARGS, NULL},
    {"event_query", event_query, METH_VARARGS, NULL},
    {"event_synchronize", event_synchronize, METH_VARARGS, NULL},
    {0},
};

bool add_streams(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
