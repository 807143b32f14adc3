/* One signature of an op, and matching a Python call against it. */
#ifndef PYTHON_OVERLOAD_H
#define PYTHON_OVERLOAD_H

#include "values.h"

enum {
    MAX_PARAMETERS = 24,
    MAX_RESULTS = 4,
};

struct parameter {
    struct value_type type;
    PyObject *names;    /* a tuple: its keyword, then any other spellings */
    PyObject *fallback; /* its default, or NULL */
};

/* It borrows its Python objects from the description that it was read from. */
struct overload {
    const hst_op *op;
    struct parameter *parameters;
    int parameter_count;
    int positional_count;  /* the first so many */
    int out_count;         /* the last so many, which out= gives together */
    int gathers;           /* the last positional is a list, whose items may be given one by one */
    int is_factory;        /* it takes requires_grad= */
    int is_view;           /* its cost does not grow with its tensors */
    int result_count;      /* of tensors or lists that it makes */
    PyObject *returned;    /* a tuple: the positions of the arguments that it returns instead */
    PyObject *tuple_class; /* for several results */
};

/* Reads a tuple that halfstep/_schemas.py made. overload_clear() must follow, also on failure. */
bool overload_read(struct overload *overload, PyObject *description);
void overload_clear(struct overload *overload);

struct match {
    int count; /* of arguments; the library has the defaults of the rest */
    PyObject *objects[MAX_PARAMETERS];
    struct held_value held[MAX_PARAMETERS];
    PyObject *gathered;
    bool requires_grad;
};

/* After FIT_YES the caller must call match_release(). `keywords` may be NULL. */
enum fit overload_match(const struct overload *overload, PyObject *args, PyObject *keywords,
                        enum strictness strictness, struct match *match);
void match_release(struct match *match);

#endif
