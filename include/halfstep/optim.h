/* Optimizers. A step reads the gradients once to check them and once to apply them, and is applied
 * wholly or not at all: one with an infinite or NaN gradient is skipped and counted.
 *
 * All have PyTorch's maths and defaults, and take a list of leaves, such as hst_module_parameters()
 * gives. Moments are f32, or f64 for f64, and a 16-bit parameter gets an f32 master copy.
 * Parameters with no gradient are passed over. */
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
} hst_optim_adagrad_options;

HST_API void hst_optim_adagrad_options_init(hst_optim_adagrad_options *options, size_t size);
HST_API hst_optim *hst_optim_adagrad_with(hst_ctx *c, hst_list *parameters, double lr,
                                          const hst_optim_adagrad_options *options);

/* Adds parameters as a group, with the settings that the optimizer was made with, and returns its
 * number. The first parameters are group 0. All groups step, or skip, together. */
HST_API int64_t hst_optim_add_group(hst_ctx *c, hst_optim *optim, hst_list *parameters);

/* One setting of one group: "lr", or a field of the optimizer's options. They fail with
 * HST_ERR_NOT_FOUND for any other name. */
HST_API hst_status hst_optim_set(hst_ctx *c, hst_optim *optim, int64_t group, const char *name,
                                 double value);
HST_API double hst_optim_get(hst_ctx *c, hst_optim *optim, int64_t group, const char *name);

/* Sets the learning rate of every group, which a schedule then multiplies. */
HST_API hst_status hst_optim_set_lr(hst_ctx *c, hst_optim *optim, double lr);

/* Group 0's learning rate in the next step, with the schedule's factor. */
HST_API double hst_optim_lr(hst_ctx *c, hst_optim *optim);

/* Lowers the rate along half a cosine, to zero after `total_steps` applied steps. Skipped steps do
 * not move it. */
HST_API hst_status hst_optim_cosine_schedule(hst_ctx *c, hst_optim *optim, int64_t total_steps);

typedef struct hst_schedule_options {
    uint64_t size;
    int64_t warmup_steps; /* 0: the first of the steps, over which the rate rises evenly */
    double final_factor;  /* 0: the share of the rate that is left at the end */
} hst_schedule_options;

HST_API void hst_schedule_options_init(hst_schedule_options *options, size_t size);
HST_API hst_status hst_optim_cosine_schedule_with(hst_ctx *c, hst_optim *optim, int64_t total_steps,
                                                  const hst_schedule_options *options);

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

#endif
