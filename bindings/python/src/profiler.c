/* Profiles, their summaries, and spans. */
#include "call.h"
#include "handle.h"

static PyObject *profile_new(PyObject *Py_UNUSED(module), PyObject *args) {
    long long event_limit;
    int synchronize;
    if (!PyArg_ParseTuple(args, "Lp:profile", &event_limit, &synchronize)) {
        return NULL;
    }
    hst_profile_options options;
    hst_profile_options_init(&options, sizeof options);
    options.event_limit = event_limit;
    options.synchronize = synchronize;
    struct call call;
    hst_profile *profile = hst_profile_new_with(call_begin(&call), &options);
    return call_end(&call, handle_wrap(profile));
}

static PyObject *profile_enter(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *profile;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &profile)) {
        return NULL;
    }
    struct call call;
    hst_profile_begin(call_begin(&call), profile->handle);
    return keep_modes(&call);
}

static PyObject *profile_dropped(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *profile;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &profile)) {
        return NULL;
    }
    struct call call;
    int64_t dropped = hst_profile_dropped(call_begin(&call), profile->handle);
    return call_end(&call, PyLong_FromLongLong(dropped));
}

static PyObject *profile_write_trace(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *profile;
    const char *path;
    if (!PyArg_ParseTuple(args, "O!y", handle_type, &profile, &path)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    PyThreadState *released = PyEval_SaveThread();
    hst_profile_save_trace(c, profile->handle, path);
    PyEval_RestoreThread(released);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *profile_summarize(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *profile;
    int by_module;
    if (!PyArg_ParseTuple(args, "O!p", handle_type, &profile, &by_module)) {
        return NULL;
    }
    struct call call;
    hst_summary *summary = hst_profile_summarize(call_begin(&call), profile->handle, by_module);
    return call_end(&call, handle_wrap(summary));
}

/* The fields of Average, in its order. Its times are microseconds. */
static PyObject *wrap_record(const hst_summary_record *record) {
    return Py_BuildValue("sszOLddLLL", record->name, hst_phase_name((hst_phase)record->phase),
                         record->module, record->is_span ? Py_True : Py_False,
                         (long long)record->calls, (double)record->total_time / 1000,
                         (double)record->self_time / 1000, (long long)record->bytes_read,
                         (long long)record->bytes_written, (long long)record->bytes_allocated);
}

static PyObject *summary_records(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *summary;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &summary)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    int64_t count = hst_summary_count(c, summary->handle);
    PyObject *records = count >= 0 ? PyList_New(count) : NULL;
    for (int64_t i = 0; records && i < count; i++) {
        PyObject *record = wrap_record(hst_summary_at(c, summary->handle, i));
        if (!record || PyList_SetItem(records, i, record) < 0) {
            break;
        }
    }
    return call_end(&call, records);
}

/* The GIL keeps another thread from replacing the text before it is copied. */
static PyObject *summary_table(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *summary;
    const char *sort_by;
    long long row_limit;
    if (!PyArg_ParseTuple(args, "O!sL:table", handle_type, &summary, &sort_by, &row_limit)) {
        return NULL;
    }
    struct call call;
    const char *table = hst_summary_table(call_begin(&call), summary->handle, sort_by, row_limit);
    return call_end(&call, table ? PyUnicode_FromString(table) : NULL);
}

static PyObject *span_begin(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    if (!PyArg_ParseTuple(args, "s:record_function", &name)) {
        return NULL;
    }
    struct call call;
    hst_span *span = hst_span_begin(call_begin(&call), name);
    return call_end(&call, handle_wrap(span));
}

static PyObject *span_end(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *span;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &span)) {
        return NULL;
    }
    struct call call;
    hst_span_end(call_begin(&call), span->handle);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"profile_new", profile_new, METH_VARARGS, NULL},
    {"profile_enter", profile_enter, METH_VARARGS, NULL},
    {"profile_dropped", profile_dropped, METH_VARARGS, NULL},
    {"profile_write_trace", profile_write_trace, METH_VARARGS, NULL},
    {"profile_summarize", profile_summarize, METH_VARARGS, NULL},
    {"summary_records", summary_records, METH_VARARGS, NULL},
    {"summary_table", summary_table, METH_VARARGS, NULL},
    {"span_begin", span_begin, METH_VARARGS, NULL},
    {"span_end", span_end, METH_VARARGS, NULL},
    {0},
};

bool add_profiles(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
