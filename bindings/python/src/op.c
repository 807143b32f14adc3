/* Op: all the overloads of one name, as a callable that also serves as a method. */
#include "call.h"
#include "overload.h"
#include "tensor.h"

#include <structmember.h>

/* Giving up the GIL is cheap, but getting it back can take milliseconds. */
static const double elements_worth_releasing = 8192;

struct op {
    PyObject ob_base;
    PyObject *name;
    PyObject *doc;
    PyObject *descriptions; /* keeps alive what the overloads borrow */
    PyObject *on_mismatch;  /* called in its place with arguments that fit no overload */
    struct overload *overloads;
    Py_ssize_t overload_count;
};

static PyObject *method_type;

/* A rough size of the work: the elements of the tensors or, if there are none, the product of the
 * numbers, among which a factory has its sizes. */
static double estimate_elements(hst_ctx *c, const hst_value *values, int count) {
    double elements = -1, product = 1;
    for (const hst_value *value = values; value < values + count; value++) {
        if (value->kind == HST_KIND_TENSOR) {
            elements += 1 + (double)hst_tensor_count(c, value->as.tensor);
        } else if (value->kind == HST_KIND_INT && value->as.integer > 1) {
            product *= (double)value->as.integer;
        }
        for (int64_t i = 0; value->kind == HST_KIND_TENSORS && i < value->count; i++) {
            elements += 1 + (double)hst_tensor_count(c, value->as.tensors[i]);
        }
        for (int64_t i = 0; value->kind == HST_KIND_INTS && i < value->count; i++) {
            product *= (double)value->as.integers[i];
        }
    }
    return elements < 0 ? product : elements;
}

static PyObject *wrap_result(hst_ctx *c, const struct match *match, const hst_value *result) {
    if (result->kind == HST_KIND_LIST) {
        return tensors_wrap(c, result->as.list);
    }
    /* An op that had nothing to do, such as a cast to the same type, returns the object itself. */
    const hst_value *first = &match->held[0].value;
    if (match->count > 0 && first->kind == HST_KIND_TENSOR &&
        first->as.tensor == result->as.tensor) {
        return Py_NewRef(match->objects[0]);
    }
    return tensor_wrap(result->as.tensor);
}

static PyObject *output_at(hst_ctx *c, const struct overload *overload, const struct match *match,
                           const hst_value *results, Py_ssize_t index) {
    if (overload->result_count > 0) {
        return wrap_result(c, match, &results[index]);
    }
    return Py_NewRef(match->objects[PyLong_AsLong(PyTuple_GetItem(overload->returned, index))]);
}

static PyObject *outputs(hst_ctx *c, const struct overload *overload, const struct match *match,
                         const hst_value *results) {
    Py_ssize_t count =
        overload->result_count > 0 ? overload->result_count : PyTuple_Size(overload->returned);
    if (count <= 1) {
        return count == 0 ? Py_NewRef(Py_None) : output_at(c, overload, match, results, 0);
    }
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *item = output_at(c, overload, match, results, i);
        if (!item || PyTuple_SetItem(tuple, i, item) < 0) {
            Py_CLEAR(tuple);
        }
    }
    PyObject *named = tuple ? PyObject_CallObject(overload->tuple_class, tuple) : NULL;
    Py_XDECREF(tuple);
    return named;
}

static PyObject *run(const struct overload *overload, const struct match *match) {
    hst_value values[MAX_PARAMETERS], results[MAX_RESULTS];
    for (int i = 0; i < match->count; i++) {
        values[i] = match->held[i].value;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    bool is_long = !overload->is_view &&
                   estimate_elements(c, values, match->count) >= elements_worth_releasing;
    PyThreadState *released = is_long ? PyEval_SaveThread() : NULL;
    hst_op_call(c, overload->op, values, match->count, results, overload->result_count);
    if (released) {
        PyEval_RestoreThread(released);
    }
    if (match->requires_grad) {
        hst_set_requires_grad(c, results[0].as.tensor, true);
    }
    return call_end(&call, hst_ok(c) ? outputs(c, overload, match, results) : NULL);
}

static PyObject *op_call(PyObject *object, PyObject *args, PyObject *keywords) {
    const struct op *self = (struct op *)object;
    for (int strictness = EXACT; strictness <= LENIENT; strictness++) {
        for (Py_ssize_t i = 0; i < self->overload_count; i++) {
            struct match match;
            enum fit fit = overload_match(&self->overloads[i], args, keywords, strictness, &match);
            if (fit == FIT_FAILED) {
                return NULL;
            }
            if (fit == FIT_YES) {
                PyObject *result = run(&self->overloads[i], &match);
                match_release(&match);
                return result;
            }
        }
    }
    return PyObject_Call(self->on_mismatch, args, keywords);
}

static void op_dealloc(PyObject *object) {
    struct op *self = (struct op *)object;
    for (Py_ssize_t i = 0; i < self->overload_count; i++) {
        overload_clear(&self->overloads[i]);
    }
    PyMem_Free(self->overloads);
    Py_DECREF(self->name);
    Py_DECREF(self->doc);
    Py_DECREF(self->descriptions);
    Py_DECREF(self->on_mismatch);
    free_instance(object);
}

static PyObject *op_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *name, *doc, *descriptions, *on_mismatch;
    if (!PyArg_ParseTuple(args, "UUO!O", &name, &doc, &PyTuple_Type, &descriptions, &on_mismatch)) {
        return NULL;
    }
    struct op *self = (struct op *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->name = Py_NewRef(name);
    self->doc = Py_NewRef(doc);
    self->descriptions = Py_NewRef(descriptions);
    self->on_mismatch = Py_NewRef(on_mismatch);
    Py_ssize_t count = PyTuple_Size(descriptions);
    self->overloads = PyMem_Calloc(count, sizeof *self->overloads);
    bool ok = self->overloads || PyErr_NoMemory();
    for (Py_ssize_t i = 0; ok && i < count; i++) {
        self->overload_count++;
        ok = overload_read(&self->overloads[i], PyTuple_GetItem(descriptions, i));
    }
    if (!ok) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static PyObject *op_bind(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(owner)) {
    return instance ? PyObject_CallFunctionObjArgs(method_type, self, instance, NULL)
                    : Py_NewRef(self);
}

static PyObject *op_repr(PyObject *self) {
    return PyUnicode_FromFormat("<op halfstep.ops.%U>", ((struct op *)self)->name);
}

/* Ops are pickled and copied by name, as functions are, so a module can keep one. */
static PyObject *op_reduce(PyObject *self, PyObject *Py_UNUSED(none)) {
    return Py_NewRef(((struct op *)self)->name);
}

static PyMethodDef methods[] = {
    {"__reduce__", op_reduce, METH_NOARGS, NULL},
    {0},
};

static PyMemberDef members[] = {
    {"__name__", T_OBJECT, offsetof(struct op, name), READONLY, NULL},
    {"__doc__", T_OBJECT, offsetof(struct op, doc), READONLY, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, op_new},      {Py_tp_dealloc, op_dealloc},
    {Py_tp_call, op_call},    {Py_tp_descr_get, op_bind},
    {Py_tp_repr, op_repr},    {Py_tp_methods, methods},
    {Py_tp_members, members}, {0},
};

static PyType_Spec spec = {
    .name = "halfstep.ops.Op", /* where pickle looks for the ops */
    .basicsize = sizeof(struct op),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .slots = slots,
};

bool add_ops(PyObject *module) {
    PyObject *types = PyImport_ImportModule("types");
    method_type = types ? PyObject_GetAttrString(types, "MethodType") : NULL;
    Py_XDECREF(types);
    return method_type && add_type(module, &spec);
}
