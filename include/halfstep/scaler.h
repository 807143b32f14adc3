/* The gradient scaler. Small gradients vanish in f16, so the loss is multiplied by a scale before
 * backward and the gradients are divided by it in the step. A step that overflows is skipped and
 * lowers the scale; a run of clean steps raises it.
 *
 * Either wrap an optimizer with hst_optim_scaled(), or call scale, step and update yourself. */
#ifndef HALFSTEP_SCALER_H
#define HALFSTEP_SCALER_H

#include <halfstep/types.h>

HST_API hst_scaler *hst_scaler_new(hst_ctx *c);

typedef struct hst_scaler_options {
    uint64_t size;
    double init_scale;       /* 65536 */
    double growth_factor;    /* 2 */
    double backoff_factor;   /* 0.5 */
    int64_t growth_interval; /* 2000 clean steps */
    int64_t hysteresis;      /* 1: the scale backs off from this overflow on; growth refills it */
    double min_scale;        /* 2^-14 */
    int64_t dynamic;         /* true; false keeps the scale fixed */
    int64_t enabled;         /* true; false passes everything through, with scale 1 */
} hst_scaler_options;

HST_API void hst_scaler_options_init(hst_scaler_options *options, size_t size);
HST_API hst_scaler *hst_scaler_new_with(hst_ctx *c, const hst_scaler_options *options);

/* An optimizer that is `optim` under `scaler`: its backward scales the loss, and its step unscales,
 * applies or skips, and updates the scale. Everything else acts on `optim`. */
HST_API hst_optim *hst_optim_scaled(hst_ctx *c, hst_optim *optim, hst_scaler *scaler);

/* Multiplies a loss by the scale, in f32 or f64. If the loss itself is not finite, the coming step
 * is skipped with no backoff, since no scale can help. */
HST_API hst_tensor *hst_scaler_scale(hst_ctx *c, hst_scaler *scaler, hst_tensor *loss);

/* Divides the gradients of `optim` by the scale, so that they can be read or clipped; a 16-bit one
 * is replaced by an f32 one. Fails with HST_ERR_STATE if they were unscaled or stepped since the
 * last hst_scaler_update(); hst_optim_zero_grad() undoes the first of these. */
HST_API hst_status hst_scaler_unscale(hst_ctx *c, hst_scaler *scaler, hst_optim *optim);

/* Steps `optim`, unscaling on the way if that is still to do, or skips if a gradient is not finite.
 * Fails with HST_ERR_STATE if it was stepped since the last hst_scaler_update(). */
HST_API hst_status hst_scaler_step(hst_ctx *c, hst_scaler *scaler, hst_optim *optim);

/* Moves the scale on, once all optimizers have stepped. Fails with HST_ERR_STATE if none was
 * unscaled or stepped since the last update. */
HST_API hst_status hst_scaler_update(hst_ctx *c, hst_scaler *scaler);

/* The present scale. It waits for the device, as does the next. */
HST_API double hst_scaler_get_scale(hst_ctx *c, hst_scaler *scaler);

/* Whether scaling has stopped helping: the last step overflowed at the minimum scale, or the last
 * 50 were all skipped. */
HST_API bool hst_scaler_is_stuck(hst_ctx *c, hst_scaler *scaler);

#endif
