/* Making an optimizer, its settings and its state. training.c has its step. */
#include "call.h"
#include "handle.h"
#include "state.h"
#include "tensor.h"

#include <string.h>

static const struct {
    const char *name;
    hst_optim *(*make)(hst_ctx *c, hst_list *parameters, double lr);
} rules[] = {
    {"adagrad", hst_optim_adagrad},
    {"adam", hst_optim_adam},
    {"adamw", hst_optim_adamw},
    {"sgd", hst_optim_sgd},
};

/* The settings come later, from optim_set(). */
static PyObject *optim_new(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *rule;
    PyObject *parameters;
    if (!PyArg_ParseTuple(args, "sO", &rule, &parameters)) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (strcmp(rule, rules[i].name) == 0) {
            struct call call;
            hst_ctx *c = call_begin(&call);
            return call_end(&call, handle_wrap(rules[i].make(c, tensors_unwrap(c, parameters), 0)));
        }
    }
    return PyErr_Format(PyExc_ValueError, "there is no optimizer called %s", rule);
}

static PyObject *optim_new_rowwise(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *parameters;
    int is_stochastic;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "OpK", &parameters, &is_stochastic, &seed)) {
        return NULL;
    }
    hst_optim_rowwise_adagrad_options options;
    hst_optim_rowwise_adagrad_options_init(&options, sizeof options);
    options.stochastic_rounding = is_stochastic;
    options.seed = seed;
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_list *list = tensors_unwrap(c, parameters);
    return call_end(&call, handle_wrap(hst_optim_rowwise_adagrad_with(c, list, 0, &options)));
}

static PyObject *optim_add_group(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *optim;
    PyObject *parameters;
    if (!PyArg_ParseTuple(args, "O!O", handle_type, &optim, &parameters)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_list *list = tensors_unwrap(c, parameters);
    int64_t group = -1;
    if (handle_claim(c, optim)) {
        group = hst_optim_add_group(c, optim->handle, list);
        handle_unclaim(optim);
    }
    return call_end(&call, PyLong_FromLongLong(group));
}

static PyObject *optim_set(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *optim;
    long long group;
    const char *name;
    double value;
    if (!PyArg_ParseTuple(args, "O!Lsd", handle_type, &optim, &group, &name, &value)) {
        return NULL;
    }
    struct call call;
    if (handle_claim(call_begin(&call), optim)) {
        hst_optim_set(call.c, optim->handle, group, name, value);
        handle_unclaim(optim);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *optim_set_matching(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *optim;
    const char *pattern, *name;
    double value;
    if (!PyArg_ParseTuple(args, "O!ssd", handle_type, &optim, &pattern, &name, &value)) {
        return NULL;
    }
    struct call call;
    if (handle_claim(call_begin(&call), optim)) {
        hst_optim_set_matching(call.c, optim->handle, pattern, name, value);
        handle_unclaim(optim);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

/* For an optimizer that no other thread has seen yet. */
static PyObject *optim_configure(PyObject *Py_UNUSED(module), PyObject *args) {
    struct handle *optim;
    double max_norm, max_value;
    int skips, is_compact;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O!ddppK", handle_type, &optim, &max_norm, &max_value, &skips,
                          &is_compact, &seed)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    hst_optim_set_clip_norm(c, optim->handle, max_norm);
    hst_optim_set_clip_value(c, optim->handle, max_value);
    hst_optim_set_skip_non_finite(c, optim->handle, skips);
    if (is_compact) {
        hst_optim_set_compact(c, optim->handle, seed);
    }
    return call_end(&call, Py_NewRef(Py_None));
}

/* `argument` is NULL for a call that takes none. */
typedef PyObject *(*optim_action)(hst_ctx *c, hst_optim *optim, PyObject *argument);

static PyObject *with_claim(optim_action action, const char *format, PyObject *args) {
    struct handle *optim;
    PyObject *argument = NULL;
    if (!PyArg_ParseTuple(args, format, handle_type, &optim, &argument)) {
        return NULL;
    }
    struct call call;
    PyObject *result = NULL;
    if (handle_claim(call_begin(&call), optim)) {
        result = action(call.c, optim->handle, argument);
        handle_unclaim(optim);
    }
    return call_end(&call, result);
}

static PyObject *read_counts(hst_ctx *c, hst_optim *optim, PyObject *Py_UNUSED(argument)) {
    long long applied = hst_optim_applied_steps(c, optim);
    long long skipped = hst_optim_skipped_steps(c, optim);
    return Py_BuildValue("LL", applied, skipped);
}

static PyObject *read_verdict(hst_ctx *c, hst_optim *optim, PyObject *Py_UNUSED(argument)) {
    return PyBool_FromLong(hst_optim_was_applied(c, optim));
}

static PyObject *read_norm(hst_ctx *c, hst_optim *optim, PyObject *Py_UNUSED(argument)) {
    return PyFloat_FromDouble(hst_optim_grad_norm(c, optim));
}

static PyObject *take_masters(hst_ctx *c, hst_optim *optim, PyObject *Py_UNUSED(argument)) {
    hst_optim_take_masters(c, optim);
    return Py_NewRef(Py_None);
}

static PyObject *read_state(hst_ctx *c, hst_optim *optim, PyObject *Py_UNUSED(argument)) {
    return state_wrap(c, hst_optim_state(c, optim));
}

static PyObject *read_moments(hst_ctx *c, hst_optim *optim, PyObject *parameters) {
    hst_tensor *parameter = hst_list_tensor(c, tensors_unwrap(c, parameters), 0);
    return state_wrap(c, hst_optim_moments(c, optim, parameter));
}

static PyObject *load_state(hst_ctx *c, hst_optim *optim, PyObject *dict) {
    hst_list *state = state_unwrap(c, dict);
    return state && hst_optim_load_state(c, optim, state) == HST_OK ? Py_NewRef(Py_None) : NULL;
}

static PyObject *optim_step_counts(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(read_counts, "O!", args);
}

static PyObject *optim_was_applied(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(read_verdict, "O!", args);
}

static PyObject *optim_grad_norm(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(read_norm, "O!", args);
}

static PyObject *optim_take_masters(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(take_masters, "O!", args);
}

static PyObject *optim_state(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(read_state, "O!", args);
}

static PyObject *optim_moments(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(read_moments, "O!O", args);
}

static PyObject *optim_load_state(PyObject *Py_UNUSED(module), PyObject *args) {
    return with_claim(load_state, "O!O", args);
}

static PyMethodDef functions[] = {
    {"optim_new", optim_new, METH_VARARGS, NULL},
    {"optim_new_rowwise", optim_new_rowwise, METH_VARARGS, NULL},
    {"optim_add_group", optim_add_group, METH_VARARGS, NULL},
    {"optim_set", optim_set, METH_VARARGS, NULL},
    {"optim_set_matching", optim_set_matching, METH_VARARGS, NULL},
    {"optim_configure", optim_configure, METH_VARARGS, NULL},
    {"optim_step_counts", optim_step_counts, METH_VARARGS, NULL},
    {"optim_was_applied", optim_was_applied, METH_VARARGS, NULL},
    {"optim_grad_norm", optim_grad_norm, METH_VARARGS, NULL},
    {"optim_take_masters", optim_take_masters, METH_VARARGS, NULL},
    {"optim_state", optim_state, METH_VARARGS, NULL},
    {"optim_moments", optim_moments, METH_VARARGS, NULL},
    {"optim_load_state", optim_load_state, METH_VARARGS, NULL},
    {0},
};

bool add_optimizers(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
