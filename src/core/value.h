/* Checking boxed values, and owning what they borrow. */
#ifndef CORE_VALUE_H
#define CORE_VALUE_H

#include "core/context.h"

#include <halfstep/value.h>

/* "a tensor", "an int" and so on, for messages. */
const char *kind_phrase(int64_t kind);

/* Checks that `value` is of a known kind, and that what it points to is there and alive. */
bool value_check(hst_ctx *c, const char *origin, const char *argument, const hst_value *value);

/* Makes `copy` own what `value` borrows. It is none on failure. */
bool value_copy(hst_ctx *c, const char *origin, hst_value *copy, const hst_value *value);

/* Lets go of what a copy owns, and makes it none. */
void value_clear(hst_value *copy);

#endif
