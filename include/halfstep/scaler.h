/* The gradient scaler. Small gradients vanish in f16, so the loss is multiplied by a scale before
 * backward and the gradients are divided by it in the step. A step that overflows is skipped and
 * lowers the scale; a run of clean steps raises it.
 *
 * Either wrap an optimizer with hst_optim_scaled(), or call scale, step and update yourself.
 * Neither way reads a value back from the device. */
#ifndef HALFSTEP_SCALER_H
#define HALFSTEP_SCALER_H

#include <halfstep/types.h>

/* The _with form fails with HST_ERR_ARGUMENT, naming the option, if one is out of range. */
HST_API hst_scaler *hst_scaler_new(hst_ctx *c);

typedef struct hst_scaler_options {
    uint64_t size;
    double init_scale;       /* 65536 */
    double growth_factor;    /* 2 */
    double backoff_factor;   /* 0.5 */
    int64_t growth_interval; /* 2000 clean iterations */
    int64_t hysteresis;      /* 1: the scale backs off from this overflow on; growth refills it */
    double min_scale;        /* 2^-14 */
    int64_t dynamic;         /* true; false keeps the scale fixed */
    int64_t enabled;         /* true; false passes everything through, with scale 1 */
} hst_scaler_options;

HST_API void hst_scaler_options_init(hst_scaler_options *options, size_t size);
HST_API hst_scaler *hst_scaler_new_with(hst_ctx *c, const hst_scaler_options *options);

/* An optimizer that is `optim` under `scaler`, and retains both: its backward scales the loss, and
 * its step unscales, applies or skips, and updates the scale. Everything else acts on `optim`.
 * Fails with HST_ERR_ARGUMENT if that is wrapped already.
 *
 * Wrappers that share a scaler update it once per iteration, which ends when all of them have
 * stepped, or when one that has stepped begins again. */
HST_API hst_optim *hst_optim_scaled(hst_ctx *c, hst_optim *optim, hst_scaler *scaler);

/* Multiplies a loss by the scale, in f32 or f64. One that is not finite gets NaN gradients, so the
 * optimizers that it reaches skip, and causes no backoff, since no scale can help. Fails with
 * HST_ERR_TYPE unless it is floating. */
HST_API hst_tensor *hst_scaler_scale(hst_ctx *c, hst_scaler *scaler, hst_tensor *loss);

/* Divides the gradients of `optim` by the scale, so that they can be read or clipped; a 16-bit one
 * is replaced by an f32 one. Fails with HST_ERR_STATE if they were unscaled or stepped since the
 * last hst_scaler_update(); hst_optim_zero_grad() undoes the first of these. */
HST_API hst_status hst_scaler_unscale(hst_ctx *c, hst_scaler *scaler, hst_optim *optim);

/* Steps `optim`, unscaling on the way if that is still to do, or skips if a gradient is not finite.
 * Fails with HST_ERR_STATE if it was stepped since the last hst_scaler_update(). This and the
 * unscale also refuse a plain optimizer while the scaler has a wrapper. */
HST_API hst_status hst_scaler_step(hst_ctx *c, hst_scaler *scaler, hst_optim *optim);

/* Ends the iteration and moves the scale on, once all optimizers have stepped. Fails with
 * HST_ERR_STATE if none that had gradients was unscaled or stepped since the last update. */
HST_API hst_status hst_scaler_update(hst_ctx *c, hst_scaler *scaler);

/* Ends the iteration, if one is under way, with this scale in place of an update. The count of
 * clean iterations stays. Fails with HST_ERR_ARGUMENT below min_scale or beyond f32's range. */
HST_API hst_status hst_scaler_set_scale(hst_ctx *c, hst_scaler *scaler, double scale);

/* The present scale. It waits for the device, as does the next. */
HST_API double hst_scaler_get_scale(hst_ctx *c, hst_scaler *scaler);

/* Whether scaling has stopped helping: the last iteration overflowed at the minimum scale, or each
 * of the last 50 skipped a step. */
HST_API bool hst_scaler_is_stuck(hst_ctx *c, hst_scaler *scaler);

/* One option by its field's name, from growth_factor to dynamic. They fail with HST_ERR_NOT_FOUND
 * for any other name, and the first with HST_ERR_ARGUMENT for a value out of range. */
HST_API hst_status hst_scaler_set(hst_ctx *c, hst_scaler *scaler, const char *name, double value);
HST_API double hst_scaler_get(hst_ctx *c, hst_scaler *scaler, const char *name);

/* A new list of the scale, the options and the counts, as named plain values with every bit. It is
 * empty for a disabled scaler. Take and load it when no gradients are waiting for their step. */
HST_API hst_list *hst_scaler_state(hst_ctx *c, hst_scaler *scaler);

/* Loads all of a state or nothing; a disabled scaler ignores it. PyTorch's keys are enough: scale,
 * growth_factor, backoff_factor, growth_interval and _growth_tracker. Other options then stay, and
 * other counts restart. Fails, naming the key, with HST_ERR_NOT_FOUND if one is missing or extra,
 * HST_ERR_TYPE if it is no number, and HST_ERR_ARGUMENT if it is out of range. */
HST_API hst_status hst_scaler_load_state(hst_ctx *c, hst_scaler *scaler, hst_list *state);

#endif
