/* Traces. */
#include "call.h"
#include "handle.h"

static PyObject *trace_new(PyObject *Py_UNUSED(module), PyObject *args) {
    long long limit;
    if (!PyArg_ParseTuple(args, "L:trace", &limit)) {
        return NULL;
    }
    struct call call;
    hst_trace *trace = hst_trace_new(call_begin(&call), limit);
    return call_end(&call, handle_wrap(trace));
}

static PyObject *trace_enter(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *trace;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &trace)) {
        return NULL;
    }
    struct call call;
    hst_trace_begin(call_begin(&call), trace->handle);
    return keep_modes(&call);
}

static PyObject *trace_leave(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    hst_observer_leave(call_begin(&call));
    return keep_modes(&call);
}

static PyObject *wrap_types(const hst_dtype *types, int64_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (int64_t i = 0; tuple && i < count; i++) {
        PyTuple_SetItem(tuple, i, Py_NewRef(layer.dtypes[types[i]]));
    }
    return tuple;
}

/* The fields of TraceRecord, in its order. */
static PyObject *wrap_record(const hst_trace_record *record) {
    return Py_BuildValue(
        "ssNONszLz", record->op, record->module, wrap_types(record->inputs, record->input_count),
        record->compute == HST_DTYPE_NONE ? Py_None : layer.dtypes[record->compute],
        wrap_types(record->results, record->result_count), hst_phase_name((hst_phase)record->phase),
        record->forward_op, (long long)record->depth,
        record->status == HST_OK ? NULL : hst_status_text((hst_status)record->status));
}

static PyObject *trace_records(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *trace;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &trace)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    int64_t count = hst_trace_count(c, trace->handle);
    PyObject *records = count >= 0 ? PyList_New(count) : NULL;
    for (int64_t i = 0; records && i < count; i++) {
        PyObject *record = wrap_record(hst_trace_at(c, trace->handle, i));
        if (!record || PyList_SetItem(records, i, record) < 0) {
            break;
        }
    }
    return call_end(&call, records);
}

static PyObject *trace_dropped(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *trace;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &trace)) {
        return NULL;
    }
    struct call call;
    int64_t dropped = hst_trace_dropped(call_begin(&call), trace->handle);
    return call_end(&call, PyLong_FromLongLong(dropped));
}

/* The GIL keeps another thread from replacing the text before it is copied. */
static PyObject *trace_table(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *trace;
    long long max_depth;
    if (!PyArg_ParseTuple(args, "O!L:table", handle_type, &trace, &max_depth)) {
        return NULL;
    }
    struct call call;
    const char *table = hst_trace_table(call_begin(&call), trace->handle, max_depth);
    return call_end(&call, table ? PyUnicode_FromString(table) : NULL);
}

static PyMethodDef functions[] = {
    {"trace_new", trace_new, METH_VARARGS, NULL},
    {"trace_enter", trace_enter, METH_VARARGS, NULL},
    {"trace_leave", trace_leave, METH_NOARGS, NULL},
    {"trace_records", trace_records, METH_VARARGS, NULL},
    {"trace_dropped", trace_dropped, METH_VARARGS, NULL},
    {"trace_table", trace_table, METH_VARARGS, NULL},
    {0},
};

bool add_traces(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
