/* Optimizers. A step reads the gradients once to check them and once to apply them, and is applied
 * wholly or not at all: one with an infinite or NaN gradient is skipped and counted.
 *
 * All have PyTorch's maths and defaults, and take a list of leaves, such as hst_module_parameters()
 * gives. Moments are f32, or f64 for f64, and a 16-bit parameter gets an f32 master copy.
 * Parameters with no gradient are passed over.
 *
 * Row-wise Adagrad takes sparse gradients, and so do SGD and Adagrad with no momentum or weight
 * decay; a 16-bit parameter then has no master, and is rounded stochastically. Any other step that
 * meets one fails with HST_ERR_UNSUPPORTED.
 *
 * An optimizer retains its parameters. A number that is out of range is HST_ERR_ARGUMENT, and so is
 * a parameter that is listed twice. */
#ifndef HALFSTEP_OPTIM_H
#define HALFSTEP_OPTIM_H

#include <halfstep/value.h>

/* Adam with weight decay taken from the weights themselves. */
HST_API hst_optim *hst_optim_adamw(hst_ctx *c, hst_list *parameters, double lr);

typedef struct hst_optim_adamw_options {
    uint64_t size;
    double beta1;        /* 0.9 */
    double beta2;        /* 0.999 */
    double eps;          /* 1e-8 */
    double weight_decay; /* 0.01 */
    int64_t amsgrad;     /* false */
    int64_t maximize;    /* false */
} hst_optim_adamw_options;

HST_API void hst_optim_adamw_options_init(hst_optim_adamw_options *options, size_t size);
HST_API hst_optim *hst_optim_adamw_with(hst_ctx *c, hst_list *parameters, double lr,
                                        const hst_optim_adamw_options *options);

/* Adam with weight decay added to the gradient. */
HST_API hst_optim *hst_optim_adam(hst_ctx *c, hst_list *parameters, double lr);

typedef struct hst_optim_adam_options {
    uint64_t size;
    double beta1;        /* 0.9 */
    double beta2;        /* 0.999 */
    double eps;          /* 1e-8 */
    double weight_decay; /* 0 */
    int64_t amsgrad;     /* false */
    int64_t maximize;    /* false */
} hst_optim_adam_options;

HST_API void hst_optim_adam_options_init(hst_optim_adam_options *options, size_t size);
HST_API hst_optim *hst_optim_adam_with(hst_ctx *c, hst_list *parameters, double lr,
                                       const hst_optim_adam_options *options);

HST_API hst_optim *hst_optim_sgd(hst_ctx *c, hst_list *parameters, double lr);

typedef struct hst_optim_sgd_options {
    uint64_t size;
    double momentum;     /* 0 */
    double dampening;    /* 0 */
    double weight_decay; /* 0 */
    int64_t nesterov;    /* false; needs momentum and no dampening */
    int64_t maximize;    /* false */
} hst_optim_sgd_options;

HST_API void hst_optim_sgd_options_init(hst_optim_sgd_options *options, size_t size);
HST_API hst_optim *hst_optim_sgd_with(hst_ctx *c, hst_list *parameters, double lr,
                                      const hst_optim_sgd_options *options);

HST_API hst_optim *hst_optim_adagrad(hst_ctx *c, hst_list *parameters, double lr);

typedef struct hst_optim_adagrad_options {
    uint64_t size;
    double lr_decay;                  /* 0 */
    double weight_decay;              /* 0 */
    double initial_accumulator_value; /* 0 */
    double eps;                       /* 1e-10 */
    int64_t maximize;                 /* false */
} hst_optim_adagrad_options;

HST_API void hst_optim_adagrad_options_init(hst_optim_adagrad_options *options, size_t size);
HST_API hst_optim *hst_optim_adagrad_with(hst_ctx *c, hst_list *parameters, double lr,
                                          const hst_optim_adagrad_options *options);

/* Adagrad for tables, with one moment for each row, a parameter's first dimension, and no master.
 * For each row that has a gradient g, summed in f32:
 *
 *     x = g + weight_decay * row;  moment += mean(x * x);  row -= lr * x / (sqrt(moment) + eps)
 *
 * Rows that a sparse gradient does not name neither change nor cost time. A step fails with
 * HST_ERR_ARGUMENT if a parameter is not contiguous. */
HST_API hst_optim *hst_optim_rowwise_adagrad(hst_ctx *c, hst_list *parameters, double lr);

typedef struct hst_optim_rowwise_adagrad_options {
    uint64_t size;
    double eps;          /* 1e-5 */
    double weight_decay; /* 0 */
    int64_t maximize;    /* false */
    /* These two hold for the whole optimizer, and are no settings of a group. */
    int64_t stochastic_rounding; /* true; otherwise 16-bit rows are rounded to nearest */
    uint64_t seed;               /* 0; of that noise, which is fresh in each step */
} hst_optim_rowwise_adagrad_options;

HST_API void hst_optim_rowwise_adagrad_options_init(hst_optim_rowwise_adagrad_options *options,
                                                    size_t size);
HST_API hst_optim *hst_optim_rowwise_adagrad_with(hst_ctx *c, hst_list *parameters, double lr,
                                                  const hst_optim_rowwise_adagrad_options *options);

/* An optimizer that retains `count` others, of any kinds, and steps or skips them together; they
 * clip by their joint norm. Its groups are theirs in order, and a new one goes to the last. Other
 * settings go to all, and counts come from the first. Fails with HST_ERR_ARGUMENT if two share a
 * parameter, or one is wrapped in a scaler: wrap the result instead. */
HST_API hst_optim *hst_optim_join(hst_ctx *c, hst_optim *const *optims, int64_t count);

/* Adds parameters as a group, with the settings that the optimizer was made with, and returns its
 * number. The first parameters are group 0. All groups step, or skip, together. */
HST_API int64_t hst_optim_add_group(hst_ctx *c, hst_optim *optim, hst_list *parameters);

/* One setting of one group: "lr", or a field of the optimizer's options. They fail with
 * HST_ERR_NOT_FOUND for any other name. */
HST_API hst_status hst_optim_set(hst_ctx *c, hst_optim *optim, int64_t group, const char *name,
                                 double value);
HST_API double hst_optim_get(hst_ctx *c, hst_optim *optim, int64_t group, const char *name);

/* Gives a setting of its own, which wins over its group's, to each parameter whose name matches the
 * shell pattern, as in ("*.bias", "weight_decay", 0). A star matches dots too. Fails with
 * HST_ERR_NOT_FOUND if none matches. */
HST_API hst_status hst_optim_set_matching(hst_ctx *c, hst_optim *optim, const char *pattern,
                                          const char *name, double value);

/* Sets the learning rate of every group, which a schedule then multiplies. */
HST_API hst_status hst_optim_set_lr(hst_ctx *c, hst_optim *optim, double lr);

/* Group 0's learning rate in the next step, with the schedule's factor. */
HST_API double hst_optim_lr(hst_ctx *c, hst_optim *optim);

/* Schedules. Each replaces the one before, and follows the count of applied steps, so a skipped
 * step does not move it. */

typedef struct hst_schedule_options {
    uint64_t size;
    int64_t warmup_steps; /* 0: the first of the steps, over which the rate rises evenly */
    double final_factor;  /* 0: the share of the rate that is left at the end */
} hst_schedule_options;

HST_API void hst_schedule_options_init(hst_schedule_options *options, size_t size);

/* Raises the rate evenly over `warmup_steps`, and then holds it. 0 leaves no schedule. */
HST_API hst_status hst_optim_warmup_schedule(hst_ctx *c, hst_optim *optim, int64_t warmup_steps);

/* Lowers the rate along half a cosine, to zero after `total_steps`. */
HST_API hst_status hst_optim_cosine_schedule(hst_ctx *c, hst_optim *optim, int64_t total_steps);
HST_API hst_status hst_optim_cosine_schedule_with(hst_ctx *c, hst_optim *optim, int64_t total_steps,
                                                  const hst_schedule_options *options);

/* The same along a straight line. */
HST_API hst_status hst_optim_linear_schedule(hst_ctx *c, hst_optim *optim, int64_t total_steps);
HST_API hst_status hst_optim_linear_schedule_with(hst_ctx *c, hst_optim *optim, int64_t total_steps,
                                                  const hst_schedule_options *options);

/* Multiplies the rate by `gamma` every `period` steps after the warm-up, down to the final factor.
 */
HST_API hst_status hst_optim_step_schedule(hst_ctx *c, hst_optim *optim, int64_t period,
                                           double gamma);
HST_API hst_status hst_optim_step_schedule_with(hst_ctx *c, hst_optim *optim, int64_t period,
                                                double gamma, const hst_schedule_options *options);

/* From now on a step uses the unscaled gradients times max_norm / (norm + 1e-6), if that is below
 * 1, where `norm` is their joint 2-norm. The gradients are not written. INFINITY switches it off.
 */
HST_API hst_status hst_optim_set_clip_norm(hst_ctx *c, hst_optim *optim, double max_norm);

/* The same with each element brought within `max_value` of zero, after any clipping by norm. */
HST_API hst_status hst_optim_set_clip_value(hst_ctx *c, hst_optim *optim, double max_value);

/* Whether a step with no scaler is skipped, counted and warned of when a gradient is not finite, as
 * it is at first. A step with a scaler is always skipped. */
HST_API hst_status hst_optim_set_skip_non_finite(hst_ctx *c, hst_optim *optim, bool skips);

/* Call it before hst_set_data() rounds parameters to 16 bits, and their present values become their
 * masters. It copies nothing. Moments and counts outlast a change of type with or without it. */
HST_API hst_status hst_optim_take_masters(hst_ctx *c, hst_optim *optim);

/* A row-major copy of a parameter in f32, or f64 for f64: its master wherever that still rounds to
 * it, and elsewhere its own value. Fails with HST_ERR_NOT_FOUND if it is not the optimizer's. */
HST_API hst_tensor *hst_optim_master(hst_ctx *c, hst_optim *optim, hst_tensor *parameter);

/* A new list of a parameter's "step", the int count of its steps, and of its moments under
 * PyTorch's names, such as "exp_avg". It is empty while there are none. They share their elements
 * with the optimizer, so a write reaches the next step, until a load or a conversion replaces them.
 * It waits for the device, and fails as hst_optim_master() does. */
HST_API hst_list *hst_optim_moments(hst_ctx *c, hst_optim *optim, hst_tensor *parameter);

/* Compact mode: from now on a bf16 parameter has bf16 moments and no master, and all are rounded
 * stochastically, by noise that depends on `seed` and the count of steps. Wider parameters go on as
 * before. It fails with HST_ERR_TYPE if a parameter is f16, and so does a step if none is bf16. */
HST_API hst_status hst_optim_set_compact(hst_ctx *c, hst_optim *optim, uint64_t seed);

/* Adds the gradient of `weight * loss` to this optimizer's parameters, and to no other leaf. Repeat
 * it to accumulate over several batches. */
HST_API hst_status hst_optim_backward(hst_ctx *c, hst_optim *optim, hst_tensor *loss,
                                      double weight);

/* Applies the gradients. A plain optimizer leaves them in place, and one from hst_optim_scaled()
 * clears them. */
HST_API hst_status hst_optim_step(hst_ctx *c, hst_optim *optim);

/* Clears the gradients. */
HST_API hst_status hst_optim_zero_grad(hst_ctx *c, hst_optim *optim);

/* Backward with weight 1, step, and clear. */
HST_API hst_status hst_optim_backward_step(hst_ctx *c, hst_optim *optim, hst_tensor *loss);

/* How many steps were applied and skipped. These wait for the device; a step itself never does. */
HST_API int64_t hst_optim_applied_steps(hst_ctx *c, hst_optim *optim);
HST_API int64_t hst_optim_skipped_steps(hst_ctx *c, hst_optim *optim);

/* Whether the last step was applied; false before the first. It waits for the device. */
HST_API bool hst_optim_was_applied(hst_ctx *c, hst_optim *optim);

/* The joint 2-norm of the last step's gradients, unscaled and before clipping. It is NaN before the
 * first step, and after one that neither clips by norm nor may skip. It waits for the device. */
HST_API double hst_optim_grad_norm(hst_ctx *c, hst_optim *optim);

/* All that a run needs of the optimizer to go on with the same bits: moments, masters, counts,
 * settings and schedule. Tensors are row-major copies, under keys that hold their parameter's name,
 * such as "state.fc1.weight.exp_avg". The keys of joined optimizers start with "members.0." and so
 * on, and those of a wrapper's scaler with "scaler.". It waits for the device. */
HST_API hst_list *hst_optim_state(hst_ctx *c, hst_optim *optim);

/* Replaces all of that with copies from `state`, or else nothing. It writes no parameter, and those
 * may be loaded before or after. The message names the keys at fault: HST_ERR_NOT_FOUND for missing
 * or extra ones, HST_ERR_SHAPE for other sizes, and HST_ERR_TYPE for another kind of value or of
 * optimizer. */
HST_API hst_status hst_optim_load_state(hst_ctx *c, hst_optim *optim, hst_list *state);

#endif
