#include "generator.h"

#include "call.h"
#include "state.h"

#include <string.h>

struct generator {
    PyObject ob_base;
    hst_generator *handle;
    const hst_generator_table *table; /* if Python supplies the words; else NULL */
};

static PyTypeObject *generator_type;
static PyTypeObject *generator_class; /* the Python layer's subclass */
static hst_generator *default_generator;
static uint64_t default_generator_serial = 1;

static hst_generator *handle_of(PyObject *self) {
    return ((struct generator *)self)->handle;
}

/* Generators that Python supplies */

struct source {
    struct loan loan;
    PyObject *generator;
};

static void free_source(struct loan *loan) {
    Py_DECREF(((struct source *)loan)->generator);
    PyMem_Free(loan);
}

/* generator._words(count) -> bytes */
static void run_draw(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    const struct source *source = user;
    struct callback callback;
    PyObject *bytes = callback_begin(&callback, c)
                          ? PyObject_CallMethod(source->generator, "_words", "L", (long long)count)
                          : NULL;
    if (bytes && PyBytes_Size(bytes) == count * (int64_t)sizeof *words) {
        memcpy(words, PyBytes_AsString(bytes), count * sizeof *words);
    } else {
        hst_error_set(c, HST_ERR_CALLBACK, "it did not give as many words as were asked for");
    }
    Py_XDECREF(bytes);
    callback_end(&callback, c);
}

/* generator._freeze() -> str */
static void run_get_state(hst_ctx *c, hst_list *state, void *user) {
    const struct source *source = user;
    struct callback callback;
    PyObject *frozen = callback_begin(&callback, c)
                           ? PyObject_CallMethod(source->generator, "_freeze", NULL)
                           : NULL;
    const char *text = frozen ? PyUnicode_AsUTF8AndSize(frozen, NULL) : NULL;
    if (text) {
        hst_list_append(c, state, "frozen", &(hst_value){.kind = HST_KIND_TEXT, .as.text = text});
    }
    Py_XDECREF(frozen);
    callback_end(&callback, c);
}

/* generator._thaw({"frozen": str}) */
static void run_set_state(hst_ctx *c, hst_list *state, void *user) {
    const struct source *source = user;
    struct callback callback;
    if (callback_begin(&callback, c)) {
        Py_XDECREF(PyObject_CallMethod(source->generator, "_thaw", "(N)", state_wrap(c, state)));
    }
    callback_end(&callback, c);
}

static const hst_generator_table stateless = {.size = sizeof stateless, .draw = run_draw};
static const hst_generator_table stateful = {.size = sizeof stateful,
                                             .draw = run_draw,
                                             .get_state = run_get_state,
                                             .set_state = run_set_state};

/* A supplied generator gets a new handle for each use. One that it kept would keep it in turn, in a
 * cycle that the collector cannot see. */
hst_generator *generator_retain(PyObject *object) {
    if (!PyObject_TypeCheck(object, generator_type)) {
        return NULL;
    }
    const struct generator *self = (struct generator *)object;
    if (!self->table) {
        return hst_retain(self->handle);
    }
    struct source *source = PyMem_Malloc(sizeof *source);
    if (!source) {
        PyErr_NoMemory();
        return NULL;
    }
    *source = (struct source){{free_source, NULL}, Py_NewRef(object)};
    struct call call;
    hst_generator *handle =
        hst_retain(hst_generator_define(call_begin(&call), self->table, source, loan_return));
    call_end(&call, NULL);
    return handle;
}

static PyObject *generator_supply(PyObject *self, PyObject *has_state) {
    ((struct generator *)self)->table = has_state == Py_True ? &stateful : &stateless;
    return Py_NewRef(Py_None);
}

/* The default */

void generator_share_default(hst_ctx *c, uint64_t *seen) {
    if (!default_generator) {
        default_generator = hst_retain(hst_default_generator(c));
    }
    if (*seen != default_generator_serial &&
        hst_set_default_generator(c, default_generator) == HST_OK) {
        *seen = default_generator_serial;
    }
}

static PyObject *set_default_generator(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *object;
    hst_generator *handle =
        PyArg_ParseTuple(args, "O!:set_default_generator", generator_type, &object)
            ? generator_retain(object)
            : NULL;
    if (!handle) {
        return NULL;
    }
    hst_generator *old = default_generator;
    default_generator = handle;
    default_generator_serial++;
    struct call call;
    call_begin(&call);
    hst_release(old);
    return call_end(&call, Py_NewRef(Py_None));
}

/* The type */

static PyObject *wrap_as(PyTypeObject *type, hst_generator *handle) {
    struct generator *self = handle ? (struct generator *)PyType_GenericAlloc(type, 0) : NULL;
    if (self) {
        self->handle = hst_retain(handle);
    }
    return (PyObject *)self;
}

PyObject *generator_wrap(hst_generator *handle) {
    return wrap_as(generator_class, handle);
}

static PyObject *generator_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                               PyObject *Py_UNUSED(keywords)) {
    struct call call;
    hst_generator *handle = hst_generator_new(call_begin(&call), 0);
    return call_end(&call, wrap_as(type, handle));
}

/* Called once, while the package is being imported. */
static PyObject *generator_default(PyObject *type, PyObject *Py_UNUSED(none)) {
    generator_class = (PyTypeObject *)Py_NewRef(type);
    struct call call;
    hst_generator *handle = hst_default_generator(call_begin(&call));
    return call_end(&call, generator_wrap(handle));
}

static void generator_dealloc(PyObject *self) {
    hst_release(handle_of(self));
    free_instance(self);
}

static PyObject *generator_tell(PyObject *self, PyObject *Py_UNUSED(none)) {
    struct call call;
    uint64_t seed, position;
    hst_generator_get_position(call_begin(&call), handle_of(self), &seed, &position);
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
    hst_generator_set_position(call_begin(&call), handle_of(self), seed, position);
    return call_end(&call, Py_NewRef(Py_None));
}

static PyObject *generator_draw(PyObject *self, PyObject *args) {
    long long count;
    if (!PyArg_ParseTuple(args, "L:draw", &count)) {
        return NULL;
    }
    uint64_t *words = PyMem_Calloc(count > 0 ? count : 0, sizeof *words);
    if (!words) {
        return PyErr_NoMemory();
    }
    struct call call;
    PyObject *bytes = hst_generator_draw(call_begin(&call), handle_of(self), words, count) == HST_OK
                          ? PyBytes_FromStringAndSize((char *)words, count * (int)sizeof *words)
                          : NULL;
    PyMem_Free(words);
    return call_end(&call, bytes);
}

static PyMethodDef methods[] = {
    {"_default", generator_default, METH_NOARGS | METH_CLASS, NULL},
    {"_tell", generator_tell, METH_NOARGS, NULL},
    {"_seek", generator_seek, METH_VARARGS, NULL},
    {"_draw", generator_draw, METH_VARARGS, NULL},
    {"_supply", generator_supply, METH_O, NULL},
    {0},
};

static PyMethodDef functions[] = {
    {"set_default_generator", set_default_generator, METH_VARARGS, NULL},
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
    return generator_type && PyModule_AddFunctions(module, functions) == 0;
}
