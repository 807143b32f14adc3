#include "generator.h"

#include "call.h"

struct generator {
    PyObject ob_base;
    hst_generator *handle;
};

static PyTypeObject *generator_type;
static hst_generator *default_generator;

hst_generator *generator_of(PyObject *object) {
    return PyObject_TypeCheck(object, generator_type) ? ((struct generator *)object)->handle : NULL;
}

void generator_share_default(hst_ctx *c) {
    if (!default_generator) {
        default_generator = hst_retain(hst_default_generator(c));
    }
    hst_set_default_generator(c, default_generator);
}

static PyObject *generator_wrap(PyTypeObject *type, hst_generator *handle) {
    struct generator *self = handle ? (struct generator *)PyType_GenericAlloc(type, 0) : NULL;
    if (self) {
        self->handle = hst_retain(handle);
    }
    return (PyObject *)self;
}

static PyObject *generator_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                               PyObject *Py_UNUSED(keywords)) {
    struct call call;
    hst_generator *handle = hst_generator_new(call_begin(&call), 0);
    return call_end(&call, generator_wrap(type, handle));
}

static PyObject *generator_default(PyObject *type, PyObject *Py_UNUSED(none)) {
    return query_context() ? generator_wrap((PyTypeObject *)type, default_generator) : NULL;
}

static void generator_dealloc(PyObject *self) {
    hst_release(generator_of(self));
    free_instance(self);
}

static PyObject *generator_tell(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    uint64_t seed, position;
    hst_generator_get_state(call_begin(&call), generator_of(self), &seed, &position);
    if (!hst_ok(call.c)) {
        return call_end(&call, NULL);
    }
    return call_end(&call,
                    Py_BuildValue("KK", (unsigned long long)seed, (unsigned long long)position));
}

static PyObject *generator_seek(PyObject *self, PyObject *args) {
    unsigned long long seed, position;
    if (!PyArg_ParseTuple(args, "KK", &seed, &position)) {
        return NULL;
    }
    struct call call;
    hst_generator_set_state(call_begin(&call), generator_of(self), seed, position);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyMethodDef methods[] = {
    {"_default", generator_default, METH_NOARGS | METH_CLASS, NULL},
    {"_tell", generator_tell, METH_NOARGS, NULL},
    {"_seek", generator_seek, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, generator_new},
    {Py_tp_dealloc, generator_dealloc},
    {Py_tp_methods, methods},
    {0},
};

static PyType_Spec spec = {
    .name = "halfstep._C.GeneratorBase",
    .basicsize = sizeof(struct generator),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .slots = slots,
};

bool add_generators(PyObject *module) {
    generator_type = add_type(module, &spec);
    return generator_type != NULL;
}
