/* halfstep.Stream as an op's argument. */
#ifndef PYTHON_STREAM_H
#define PYTHON_STREAM_H

#include "binding.h"

/* A reference for the caller to release. NULL for what is no Stream, or with an exception set. */
hst_stream *stream_retain(PyObject *object);

PyObject *stream_wrap(hst_stream *stream);

#endif
