#include "overload.h"

#include "call.h"

static bool read_parameters(struct overload *overload, PyObject *descriptions) {
    overload->parameter_count = (int)PyTuple_Size(descriptions);
    overload->parameters = PyMem_Calloc(overload->parameter_count, sizeof(struct parameter));
    if (!overload->parameters) {
        PyErr_NoMemory();
        return false;
    }
    for (int i = 0; i < overload->parameter_count; i++) {
        struct parameter *parameter = &overload->parameters[i];
        if (!PyArg_ParseTuple(PyTuple_GetItem(descriptions, i), "O!ipp|O", &PyTuple_Type,
                              &parameter->names, &parameter->type.base, &parameter->type.is_list,
                              &parameter->type.optional, &parameter->fallback)) {
            return false;
        }
    }
    return true;
}

bool overload_read(struct overload *overload, PyObject *description) {
    const char *name;
    PyObject *parameters;
    if (!PyArg_ParseTuple(description, "sO!iipppiO!O", &name, &PyTuple_Type, &parameters,
                          &overload->positional_count, &overload->out_count, &overload->gathers,
                          &overload->is_factory, &overload->is_view, &overload->result_count,
                          &PyTuple_Type, &overload->returned, &overload->tuple_class)) {
        return false;
    }
    if (PyTuple_Size(parameters) > MAX_PARAMETERS || overload->result_count > MAX_RESULTS) {
        PyErr_Format(PyExc_ValueError, "%s has too many arguments or results", name);
        return false;
    }
    struct call call;
    overload->op = hst_op_find(call_begin(&call), name);
    call_end(&call, NULL);
    return overload->op && read_parameters(overload, parameters);
}

void overload_clear(struct overload *overload) {
    PyMem_Free(overload->parameters);
}

static enum fit place_positionals(const struct overload *overload, PyObject *args,
                                  struct match *match) {
    Py_ssize_t given = PyTuple_Size(args);
    int last = overload->positional_count - 1;
    if (overload->gathers && given > last) {
        PyObject *first = PyTuple_GetItem(args, last);
        if (first != Py_None && !PyTuple_Check(first) && !PyList_Check(first)) {
            match->objects[last] = match->gathered = PyTuple_GetSlice(args, last, given);
            if (!match->gathered) {
                return FIT_FAILED;
            }
            given = last;
        }
    }
    if (given > overload->positional_count) {
        return FIT_NO;
    }
    for (Py_ssize_t i = 0; i < given; i++) {
        match->objects[i] = PyTuple_GetItem(args, i);
    }
    return FIT_YES;
}

static bool place_outs(const struct overload *overload, PyObject *out, struct match *match) {
    int count = overload->out_count;
    PyObject **places = &match->objects[overload->parameter_count - count];
    if (out == Py_None) {
        return count == 0;
    }
    if (count == 1) {
        places[0] = out;
        return true;
    }
    if (count == 0 || !PyTuple_Check(out) || PyTuple_Size(out) != count) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        places[i] = PyTuple_GetItem(out, i);
    }
    return true;
}

/* Keywords are nearly always interned, as the parameters' names are, so identity comes first. */
static int find_parameter(const struct overload *overload, PyObject *keyword) {
    int count = overload->parameter_count - overload->out_count;
    for (int i = 0; i < count; i++) {
        if (PyTuple_GetItem(overload->parameters[i].names, 0) == keyword) {
            return i;
        }
    }
    for (int i = 0; i < count; i++) {
        if (PySequence_Contains(overload->parameters[i].names, keyword) == 1) {
            return i;
        }
    }
    return -1;
}

static bool place_keyword(const struct overload *overload, PyObject *keyword, PyObject *object,
                          struct match *match) {
    int index = find_parameter(overload, keyword);
    if (index >= 0) {
        bool is_free = !match->objects[index];
        match->objects[index] = object;
        return is_free;
    }
    if (PyUnicode_CompareWithASCIIString(keyword, "out") == 0) {
        return place_outs(overload, object, match);
    }
    match->requires_grad = object == Py_True;
    return overload->is_factory && PyBool_Check(object) &&
           PyUnicode_CompareWithASCIIString(keyword, "requires_grad") == 0;
}

static enum fit place_arguments(const struct overload *overload, PyObject *args, PyObject *keywords,
                                struct match *match) {
    enum fit fit = place_positionals(overload, args, match);
    PyObject *keyword, *object;
    Py_ssize_t position = 0;
    while (fit == FIT_YES && keywords && PyDict_Next(keywords, &position, &keyword, &object)) {
        fit = place_keyword(overload, keyword, object, match);
    }
    return fit;
}

/* Reading a long list of tensors costs as much as a small op on them, so an overload that starts
 * with one first glances at its other arguments. */
static bool could_fit(const struct overload *overload, enum strictness strictness,
                      const struct match *match) {
    const struct parameter *parameters = overload->parameters;
    if (overload->parameter_count < 2 || !parameters[0].type.is_list) {
        return true;
    }
    for (int i = 1; i < overload->parameter_count; i++) {
        if (match->objects[i] ? !value_could_fit(match->objects[i], parameters[i].type, strictness)
                              : !parameters[i].fallback) {
            return false;
        }
    }
    return true;
}

static enum fit read_arguments(const struct overload *overload, enum strictness strictness,
                               struct match *match) {
    int needed = overload->parameter_count;
    while (needed > 0 && !match->objects[needed - 1] && overload->parameters[needed - 1].fallback) {
        needed--;
    }
    for (; match->count < needed; match->count++) {
        const struct parameter *parameter = &overload->parameters[match->count];
        PyObject *given = match->objects[match->count];
        PyObject *object = given ? given : parameter->fallback;
        enum fit fit =
            object ? value_read(object, parameter->type, strictness, &match->held[match->count])
                   : FIT_NO;
        if (fit != FIT_YES) {
            return fit;
        }
    }
    return FIT_YES;
}

/* A factory that starts with a tensor takes that one's device instead. */
static void place_default_device(const struct overload *overload, struct match *match) {
    const struct parameter *parameters = overload->parameters;
    for (int i = 0; parameters[0].type.base != BASE_TENSOR && i < overload->parameter_count; i++) {
        if (parameters[i].type.base == BASE_DEVICE &&
            (!match->objects[i] || match->objects[i] == Py_None)) {
            match->objects[i] = layer.default_device;
        }
    }
}

enum fit overload_match(const struct overload *overload, PyObject *args, PyObject *keywords,
                        enum strictness strictness, struct match *match) {
    match->count = 0;
    match->gathered = NULL;
    match->requires_grad = false;
    for (int i = 0; i < overload->parameter_count; i++) {
        match->objects[i] = NULL;
    }
    enum fit fit = place_arguments(overload, args, keywords, match);
    if (layer.default_device && overload->is_factory) {
        place_default_device(overload, match);
    }
    if (fit == FIT_YES) {
        fit = could_fit(overload, strictness, match) ? read_arguments(overload, strictness, match)
                                                     : FIT_NO;
    }
    if (fit != FIT_YES) {
        match_release(match);
    }
    return fit;
}

void match_release(struct match *match) {
    for (int i = 0; i < match->count; i++) {
        value_release(&match->held[i]);
    }
    Py_XDECREF(match->gathered);
}
