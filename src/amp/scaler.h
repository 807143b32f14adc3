/* The inside of the gradient scaler, shared by its explicit and its wrapping form.
 *
 * The scale moves only when an iteration ends. Until then each step leaves its verdict in the
 * counters, on the device. Its tensors go where the last loss or optimizer that it served is. */
#ifndef AMP_SCALER_H
#define AMP_SCALER_H

#include "optim/placement.h"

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

/* A wrapper's place among those that share a scaler. The scaler holds one reference and the wrapper
 * the other, so a wrapper can go on any thread and leave its seat to the next. */
struct seat {
    struct object object;
    bool has_stepped; /* in this iteration */
};

/* The losses of this iteration that reach one set of leaves. */
struct loss_record {
    struct node **leaves; /* sorted by address */
    int64_t leaf_count;
    hst_tensor *is_bad;
};

struct hst_scaler {
    struct object object;
    hst_scaler_options options;
    struct scaling scaling;
    hst_tensor *counters;

    struct visit *visits;
    int64_t visit_count;
    int64_t visit_capacity;

    struct seat **seats;
    int64_t seat_count;
    int64_t seat_capacity;

    struct loss_record *losses;
    int64_t loss_count;
    int64_t loss_capacity;
    /* Scaled gradients were recorded, as for a penalty, so a later loss may overflow with them. */
    atomic_bool feeds_losses;
    bool is_scale_used; /* a loss was ever multiplied by it, or the caller has asked for it */
};

extern struct object_class scaler_class;

static inline bool scaler_accepts(hst_ctx *c, const char *origin, const hst_scaler *scaler) {
    return context_accepts(c, origin, "scaler", scaler, &scaler_class);
}

/* scaler.c */

/* Fails, naming the option, unless all but init_scale are in range. */
bool scaler_check_options(hst_ctx *c, const char *origin, const hst_scaler_options *options);

bool scaler_check_scale(hst_ctx *c, const char *origin, const char *name, double scale,
                        double min_scale);

/* Brings the scaler's tensors to `device`, if that has the kernels. */
void scaler_place(hst_ctx *c, const char *origin, hst_scaler *scaler, hst_device device);

/* Brings each optimizer's flag to its parameters, and the scaler to the first one. */
void scaler_place_with(hst_ctx *c, const char *origin, hst_scaler *scaler,
                       struct optimizers optimizers);

/* Moves the scale on by the verdicts of the iteration, and begins the next. */
void scaler_advance(hst_ctx *c, hst_scaler *scaler);

/* scaling.c */

/* Fills `scaling` with references of its own. */
void scaling_init(hst_ctx *c, struct scaling *scaling, double scale);
void scaling_release(struct scaling *scaling);

/* loss * factor in f32 or f64, owned by the innermost scope. */
hst_tensor *scaling_multiply(hst_ctx *c, hst_tensor *loss, hst_tensor *factor);

/* Divides the gradients by the scale, sets each optimizer's flag, and notes the verdict. */
void scaling_unscale(hst_ctx *c, const char *origin, hst_scaler *scaler,
                     const struct scaling *scaling, struct optimizers optimizers);

/* Checks the gradients, applies or skips the step, and notes the verdict. It unscales on the way
 * unless that is done. The caller has set the optimizers' flags, and one that is set skips it. */
void scaling_step(hst_ctx *c, const char *origin, hst_scaler *scaler, const struct scaling *scaling,
                  struct optimizers optimizers, bool is_unscaled);

/* losses.c */

/* Sets `bad_loss` to whether a loss from hst_scaler_scale() that reaches these optimizers was not
 * finite, through no fault of the scale. */
void losses_blame(hst_ctx *c, const hst_scaler *scaler, struct optimizers optimizers,
                  hst_tensor *bad_loss);

void losses_forget(hst_scaler *scaler);

/* seats.c */

/* Adds vacant seats until there are `count`. */
bool seats_reserve(hst_ctx *c, const char *origin, hst_scaler *scaler, int64_t count);

/* A new reference to the first vacant seat. */
struct seat *seats_take(hst_ctx *c, const char *origin, hst_scaler *scaler);

bool seats_any_taken(const hst_scaler *scaler);
bool seats_any_stepped(const hst_scaler *scaler);

/* A wrapper begins work on a step, and has made it. Either may end the iteration. */
void seat_begin_turn(hst_ctx *c, hst_scaler *scaler, const struct seat *seat);
void seat_end_turn(hst_ctx *c, hst_scaler *scaler, struct seat *seat);

/* scaled_optim.c */

/* hst_scaler_unscale() for an optimizer from hst_optim_scaled(). */
void scaled_optim_unscale(hst_ctx *c, const char *origin, hst_scaler *scaler, hst_optim *optim);

#endif
