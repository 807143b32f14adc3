#include "state.h"

#include "objects.h"
#include "values.h"

#include <string.h>

/* A state's text need not be UTF-8, and its lists are tuples. */
static PyObject *wrap_value(const hst_value *value) {
    if (value->kind == HST_KIND_TEXT) {
        return PyUnicode_DecodeUTF8(value->as.text, (Py_ssize_t)strlen(value->as.text),
                                    "surrogateescape");
    }
    PyObject *object = object_of(value);
    if (!object || !PyList_Check(object)) {
        return object;
    }
    PyObject *tuple = PyList_AsTuple(object);
    Py_DECREF(object);
    return tuple;
}

PyObject *state_wrap(hst_ctx *c, hst_list *state) {
    PyObject *dict = state ? PyDict_New() : NULL;
    for (int64_t i = 0; dict && i < hst_list_count(c, state); i++) {
        hst_value value;
        hst_list_peek(c, state, i, &value);
        PyObject *item = wrap_value(&value);
        if (!item || PyDict_SetItemString(dict, hst_list_name(c, state, i), item) < 0) {
            Py_CLEAR(dict);
        }
        Py_XDECREF(item);
    }
    return dict;
}

static bool append_entry(hst_ctx *c, hst_list *state, PyObject *pair) {
    static const struct value_type types[] = {
        {.base = BASE_TENSOR}, {.base = BASE_SCALAR}, {.base = BASE_STR}, {BASE_INT, true, false}};
    const char *key;
    PyObject *item;
    if (!PyArg_ParseTuple(pair, "sO", &key, &item)) {
        return false;
    }
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        struct held_value held;
        enum fit fit = value_read(item, types[i], EXACT, &held);
        if (fit == FIT_YES) {
            hst_list_append(c, state, key, &held.value);
            value_release(&held);
        }
        if (fit != FIT_NO) {
            return fit == FIT_YES && hst_ok(c);
        }
    }
    PyErr_Format(PyExc_TypeError, "a state cannot hold %R, as it does at \"%s\"",
                 (PyObject *)Py_TYPE(item), key);
    return false;
}

hst_list *state_unwrap(hst_ctx *c, PyObject *dict) {
    hst_list *state = hst_list_new(c);
    PyObject *pairs = state ? PyMapping_Items(dict) : NULL;
    bool ok = pairs != NULL;
    for (Py_ssize_t i = 0; ok && i < PyList_Size(pairs); i++) {
        ok = append_entry(c, state, PyList_GetItem(pairs, i));
    }
    Py_XDECREF(pairs);
    return ok ? state : NULL;
}
