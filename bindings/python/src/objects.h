/* A value of one of the schema's types as a Python object: the reverse of values.h. */
#ifndef PYTHON_OBJECTS_H
#define PYTHON_OBJECTS_H

#include "binding.h"

/* A new reference; NULL with an exception set. A list of any kind becomes a list. */
PyObject *object_of(const hst_value *value);

/* A tuple of them. */
PyObject *objects_of(const hst_value *values, int64_t count);

#endif
