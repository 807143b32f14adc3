/* The inside of the gradient scaler, shared by its explicit and its wrapping form. */
#ifndef AMP_SCALER_H
#define AMP_SCALER_H

#include "optim/optimizer.h"

#include <halfstep/scaler.h>

/* The scale that some gradients carry, and whether a loss behind them was not finite. Both are f32
 * tensors with no dimensions. */
struct scaling {
    hst_tensor *scale;
    hst_tensor *bad_loss;
};

/* An optimizer that has been unscaled or stepped since the last update. */
struct visit {
    struct optimizer *optimizer;
    bool stepped;
    uint64_t clearings; /* the optimizer's, at the time */
};

struct hst_scaler {
    struct object object;
    hst_scaler_options options;
    struct scaling scaling;
    hst_tensor *counters;

    struct visit *visits;
    int64_t visit_count;
    int64_t visit_capacity;
};

extern struct object_class scaler_class;

static inline bool scaler_accepts(hst_ctx *c, const char *origin, const hst_scaler *scaler) {
    return context_accepts(c, origin, "scaler", scaler, &scaler_class);
}

/* Fills `scaling` with references of its own. */
void scaling_init(hst_ctx *c, struct scaling *scaling, double scale);
void scaling_release(struct scaling *scaling);

/* loss * scale, owned by the innermost scope. */
hst_tensor *scaling_scale_loss(hst_ctx *c, const char *origin, const struct scaling *scaling,
                               hst_tensor *loss);

/* Divides the gradients by the scale, and sets the optimizer's flag. */
void scaling_unscale(hst_ctx *c, const char *origin, const struct scaling *scaling,
                     struct optimizer *optimizer);

/* Applies or skips a step, unscaling on the way unless that is done. */
void scaling_step(hst_ctx *c, const char *origin, const struct scaling *scaling,
                  struct optimizer *optimizer, bool is_unscaled);

/* Moves the scale on, given the flags of the optimizers that took part. */
void scaler_advance(hst_ctx *c, hst_scaler *scaler, struct tensors found, hst_tensor *bad_loss);

/* hst_scaler_unscale() for an optimizer from hst_optim_scaled(). */
void scaled_optim_unscale(hst_ctx *c, const char *origin, hst_scaler *scaler, hst_optim *optim);

#endif
