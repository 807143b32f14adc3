/* Streams as the core knows them. */
#ifndef CORE_STREAM_H
#define CORE_STREAM_H

#include "core/context.h"

#include <halfstep/stream.h>

extern struct object_class stream_class;

#endif
