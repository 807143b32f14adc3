/* Autocast policies. They never change, so no call needs to claim one. */
#include "call.h"
#include "handle.h"

static PyObject *get_policy(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    struct call call;
    return call_end(&call, handle_wrap(hst_autocast_policy(call_begin(&call))));
}

static PyObject *policy_new(PyObject *Py_UNUSED(module), PyObject *args) {
    int level;
    if (!PyArg_ParseTuple(args, "i", &level)) {
        return NULL;
    }
    struct call call;
    return call_end(&call, handle_wrap(hst_policy_new(call_begin(&call), level)));
}

static PyObject *policy_add(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *policy;
    int allows;
    const char *op, *modules;
    if (!PyArg_ParseTuple(args, "O!psz:Policy", handle_type, &policy, &allows, &op, &modules)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_policy *made =
        (allows ? hst_policy_allow : hst_policy_deny)(c, policy->handle, op, modules);
    return call_end(&call, handle_wrap(made));
}

static PyObject *policy_level(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *policy;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &policy)) {
        return NULL;
    }
    struct call call;
    return call_end(&call, PyLong_FromLong(hst_policy_level(call_begin(&call), policy->handle)));
}

static PyObject *policy_text(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *policy;
    if (!PyArg_ParseTuple(args, "O!", handle_type, &policy)) {
        return NULL;
    }
    struct call call;
    const char *text = hst_policy_json(call_begin(&call), policy->handle);
    return call_end(&call, text ? PyUnicode_FromString(text) : NULL);
}

static PyObject *policy_parse(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *text;
    if (!PyArg_ParseTuple(args, "s:from_json", &text)) {
        return NULL;
    }
    struct call call;
    return call_end(&call, handle_wrap(hst_policy_parse(call_begin(&call), text)));
}

static PyObject *policy_load(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *path;
    if (!PyArg_ParseTuple(args, "y", &path)) {
        return NULL;
    }
    struct call call;
    return call_end(&call, handle_wrap(hst_policy_load(call_begin(&call), path)));
}

static PyObject *policy_save(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *policy;
    const char *path;
    if (!PyArg_ParseTuple(args, "O!y", handle_type, &policy, &path)) {
        return NULL;
    }
    struct call call;
    hst_policy_save(call_begin(&call), policy->handle, path);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"get_policy", get_policy, METH_NOARGS, NULL},
    {"policy_new", policy_new, METH_VARARGS, NULL},
    {"policy_add", policy_add, METH_VARARGS, NULL},
    {"policy_level", policy_level, METH_VARARGS, NULL},
    {"policy_text", policy_text, METH_VARARGS, NULL},
    {"policy_parse", policy_parse, METH_VARARGS, NULL},
    {"policy_load", policy_load, METH_VARARGS, NULL},
    {"policy_save", policy_save, METH_VARARGS, NULL},
    {0},
};

bool add_policies(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
