/* Undoing what a pass does to the world: its writes to tensors that were there before it, such as
 * running statistics, and its draws from generators. */
#ifndef DOCTOR_GUARD_H
#define DOCTOR_GUARD_H

#include "doctor/keyed.h"

#include <halfstep/observer.h>

/* All zeros is ready. */
struct guard {
    struct keyed fresh; /* storages that the pass made */
    struct keyed seen;  /* generators */
    struct undo_step *steps;
    int64_t count, capacity;
};

/* An observer's two halves. */
void guard_before(hst_ctx *c, struct guard *guard, const hst_call *call);
void guard_after(hst_ctx *c, struct guard *guard, const hst_call *call);

/* Notes a generator's state, unless that has been done. */
void guard_generator(hst_ctx *c, struct guard *guard, hst_generator *generator);

/* Puts all back and leaves the guard ready, also after an error. */
void guard_undo(hst_ctx *c, struct guard *guard);

#endif
