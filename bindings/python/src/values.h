/* Reading a Python object as a value of one of the schema's types. */
#ifndef PYTHON_VALUES_H
#define PYTHON_VALUES_H

#include "binding.h"

/* halfstep/_schemas.py lists these in the same order. */
enum base_type {
    BASE_TENSOR,
    BASE_SCALAR,
    BASE_INT,
    BASE_FLOAT,
    BASE_BOOL,
    BASE_STR,
    BASE_DTYPE,
    BASE_DEVICE,
    BASE_GENERATOR,
    BASE_STREAM,
};

struct value_type {
    int base;
    int is_list;
    int optional;
};

enum fit {
    FIT_FAILED = -1, /* an exception is set */
    FIT_NO,
    FIT_YES,
};

/* Overloads are tried with exact types first, so that the order of the table does not matter. */
enum strictness {
    EXACT,
    LENIENT, /* a bool is an int too, and a constant 0-d tensor is a number */
};

/* A value that stays valid whatever other threads do to the object that it was read from. */
struct held_value {
    hst_value value;
    int64_t items[HST_MAX_RANK]; /* of a short list */
};

/* After FIT_YES the caller must call value_release(). Text is borrowed from `object`. */
enum fit value_read(PyObject *object, struct value_type type, enum strictness strictness,
                    struct held_value *held);
void value_release(struct held_value *held);

/* False only if value_read() would give FIT_NO. It looks at no more than a list's first item. */
bool value_could_fit(PyObject *object, struct value_type type, enum strictness strictness);

/* HST_DTYPE_NONE for an object that is no dtype. Python's float, int and bool count as one. */
hst_dtype dtype_of(PyObject *object);

#endif
