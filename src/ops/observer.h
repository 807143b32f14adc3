/* The observer layer of a call. */
#ifndef OPS_OBSERVER_H
#define OPS_OBSERVER_H

#include "dispatch/arguments.h"

/* The layers below. They leave references that the caller owns in `handles`. */
typedef void (*call_runner)(hst_ctx *c, struct call *call, void **handles);

/* Calls `run` between the callbacks of the observers in force, of which there is at least one. */
void observers_run(hst_ctx *c, struct call *call, call_runner run, void **handles);

/* Whether an observer in force was given this data. */
bool observers_include(const hst_ctx *c, const void *user);

/* The data of an observer in force whose callback before a call is `before`: of the innermost such
 * for a `depth` of 0. NULL past the last. */
void *observers_find(const hst_ctx *c, hst_observer_callback before, int depth);

#endif
