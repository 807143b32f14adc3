/* Keeping the few numbers that steer a step on the device where it runs. They start on the CPU and
 * move when a step finds them elsewhere, so a model may move before or after its optimizer is made.
 */
#ifndef OPTIM_PLACEMENT_H
#define OPTIM_PLACEMENT_H

#include "optim/optim.h"

/* `tensor` itself if it is there or is NULL, and otherwise a copy that the innermost scope owns. */
hst_tensor *placed_on(hst_ctx *c, hst_tensor *tensor, hst_device device);

/* Replaces each held tensor that is elsewhere with a copy on `device`: all of them, or none. */
void place_held(hst_ctx *c, const char *origin, hst_tensor **const *held, int count,
                hst_device device);

enum kernel_user {
    FOR_OPTIMIZER,
    FOR_SCALER, /* and the optimizers that it serves */
    FOR_TABLES, /* what a step that goes row by row adds to either */
};

/* Fails, listing every kernel that is lacking, so that no step stops halfway for want of one. */
bool require_kernels(hst_ctx *c, const char *origin, hst_device device, enum kernel_user user);

/* That of the first parameter that is trained. Frozen ones may be anywhere. */
hst_device optimizer_device(const struct optimizer *optimizer);

/* Brings the flag, the norm, the counts and the schedule there. */
void optimizer_place(hst_ctx *c, const char *origin, struct optimizer *optimizer);

#endif
