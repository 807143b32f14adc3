/* The precision doctor. */
#include "callbacks.h"
#include "handle.h"
#include "tensor.h"
#include "values.h"

/* From a sequence of (name, tensor). NULL with an exception set if it is anything else. */
static hst_list *named_tensors(hst_ctx *c, PyObject *pairs) {
    hst_list *list = hst_list_new(c);
    for (Py_ssize_t i = 0; i < PyTuple_Size(pairs); i++) {
        const char *name;
        hst_tensor *tensor;
        if (!PyArg_ParseTuple(PyTuple_GetItem(pairs, i), "sO&", &name, tensor_converter, &tensor)) {
            return NULL;
        }
        hst_list_append_tensor(c, list, name, tensor);
    }
    return list;
}

static PyObject *census_new(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *parameters;
    if (!PyArg_ParseTuple(args, "O!", &PyTuple_Type, &parameters)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, handle_wrap(hst_census_new(c, named_tensors(c, parameters))));
}

static PyObject *census_enter(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *census;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &census)) {
        return NULL;
    }
    struct call call;
    hst_census_begin(call_begin(&call), census->handle);
    return keep_modes(&call);
}

static PyObject *census_add_step(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *census;
    double loss, scale;
    int is_skipped;
    if (!PyArg_ParseTuple(args, "O!ddp", handle_type, &census, &loss, &scale, &is_skipped)) {
        return NULL;
    }
    struct call call;
    hst_census_add_step(call_begin(&call), census->handle, loss, scale, is_skipped);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *wrap_finding(const hst_finding *found) {
    return found ? Py_BuildValue("sssssd", found->kind, found->cause, found->module, found->op,
                                 found->phase, found->magnitude)
                 : Py_NewRef(Py_None);
}

/* The handle, the summary, the JSON, the finding and the policy. */
static PyObject *wrap_report(hst_ctx *c, hst_report *report, bool has_policy) {
    if (!report) {
        return NULL;
    }
    return Py_BuildValue("NssNN", handle_wrap(report), hst_report_summary(c, report),
                         hst_report_json(c, report), wrap_finding(hst_report_finding(c, report)),
                         has_policy ? handle_wrap(hst_report_policy(c, report))
                                    : Py_NewRef(Py_None));
}

static PyObject *census_report(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *census;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &census)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    return call_end(&call, wrap_report(c, hst_census_report(c, census->handle), false));
}

/* forward() -> (loss,) */
static void run_forward(hst_ctx *c, hst_list *loss, void *forward) {
    struct callback callback;
    if (callback_begin(&callback, c)) {
        append_result(c, loss, PyObject_CallNoArgs(forward));
    }
    callback_end(&callback, c);
}

static void *handle_or_null(PyObject *object) {
    return PyObject_TypeCheck(object, handle_type) ? ((struct handle *)object)->handle : NULL;
}

static PyObject *diagnose(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *parameters, *dtype, *forward, *policy, *census;
    hst_diagnose_options options;
    hst_diagnose_options_init(&options, sizeof options);
    if (!PyArg_ParseTuple(args, "O!OOOdO", &PyTuple_Type, &parameters, &dtype, &forward, &policy,
                          &options.scale, &census)) {
        return NULL;
    }
    options.policy = handle_or_null(policy);
    options.census = handle_or_null(census);
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_report *report = hst_diagnose_with(c, named_tensors(c, parameters), dtype_of(dtype),
                                           run_forward, forward, &options);
    return call_end(&call, wrap_report(c, report, true));
}

static PyObject *report_save_html(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *report;
    const char *path;
    if (!PyArg_ParseTuple(args, "O!y", handle_type, &report, &path)) {
        return NULL;
    }
    struct call call;
    hst_report_save_html(call_begin(&call), report->handle, path);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"census_new", census_new, METH_VARARGS, NULL},
    {"census_enter", census_enter, METH_VARARGS, NULL},
    {"census_add_step", census_add_step, METH_VARARGS, NULL},
    {"census_report", census_report, METH_VARARGS, NULL},
    {"diagnose", diagnose, METH_VARARGS, NULL},
    {"report_save_html", report_save_html, METH_VARARGS, NULL},
    {0},
};

bool add_doctor(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
