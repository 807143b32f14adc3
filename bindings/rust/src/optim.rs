//! Optimizers and their options. All have PyTorch's maths and defaults.

use std::borrow::Borrow;

use crate::call::text;
use crate::ffi::*;
use crate::handle::handles;
use crate::list::List;
use crate::{Result, Tensor};

declare! {
    fn hst_optim_adamw_with(*mut hst_ctx, *mut hst_list, f64, *const hst_optim_adamw_options)
        -> *mut hst_optim;
    fn hst_optim_adam_with(*mut hst_ctx, *mut hst_list, f64, *const hst_optim_adam_options)
        -> *mut hst_optim;
    fn hst_optim_sgd_with(*mut hst_ctx, *mut hst_list, f64, *const hst_optim_sgd_options)
        -> *mut hst_optim;
    fn hst_optim_adagrad_with(*mut hst_ctx, *mut hst_list, f64, *const hst_optim_adagrad_options)
        -> *mut hst_optim;
    fn hst_optim_rowwise_adagrad_with(*mut hst_ctx, *mut hst_list, f64,
        *const hst_optim_rowwise_adagrad_options) -> *mut hst_optim;
    fn hst_optim_join(*mut hst_ctx, *const *mut hst_optim, i64) -> *mut hst_optim;
    fn hst_optim_add_group(*mut hst_ctx, *mut hst_optim, *mut hst_list) -> i64;
    fn hst_optim_set(*mut hst_ctx, *mut hst_optim, i64, *const c_char, f64) -> hst_status;
    fn hst_optim_get(*mut hst_ctx, *mut hst_optim, i64, *const c_char) -> f64;
    fn hst_optim_set_matching(*mut hst_ctx, *mut hst_optim, *const c_char, *const c_char, f64)
        -> hst_status;
    fn hst_optim_set_lr(*mut hst_ctx, *mut hst_optim, f64) -> hst_status;
    fn hst_optim_lr(*mut hst_ctx, *mut hst_optim) -> f64;
    fn hst_optim_warmup_schedule(*mut hst_ctx, *mut hst_optim, i64) -> hst_status;
    fn hst_optim_cosine_schedule_with(*mut hst_ctx, *mut hst_optim, i64,
        *const hst_schedule_options) -> hst_status;
    fn hst_optim_linear_schedule_with(*mut hst_ctx, *mut hst_optim, i64,
        *const hst_schedule_options) -> hst_status;
    fn hst_optim_step_schedule_with(*mut hst_ctx, *mut hst_optim, i64, f64,
        *const hst_schedule_options) -> hst_status;
    fn hst_optim_set_clip_norm(*mut hst_ctx, *mut hst_optim, f64) -> hst_status;
    fn hst_optim_set_clip_value(*mut hst_ctx, *mut hst_optim, f64) -> hst_status;
    fn hst_optim_set_compact(*mut hst_ctx, *mut hst_optim, u64) -> hst_status;
    fn hst_optim_master(*mut hst_ctx, *mut hst_optim, *mut hst_tensor) -> *mut hst_tensor;
    fn hst_optim_backward(*mut hst_ctx, *mut hst_optim, *mut hst_tensor, f64) -> hst_status;
    fn hst_optim_step(*mut hst_ctx, *mut hst_optim) -> hst_status;
    fn hst_optim_zero_grad(*mut hst_ctx, *mut hst_optim) -> hst_status;
    fn hst_optim_backward_step(*mut hst_ctx, *mut hst_optim, *mut hst_tensor) -> hst_status;
    fn hst_optim_applied_steps(*mut hst_ctx, *mut hst_optim) -> i64;
    fn hst_optim_skipped_steps(*mut hst_ctx, *mut hst_optim) -> i64;
    fn hst_optim_was_applied(*mut hst_ctx, *mut hst_optim) -> bool;
    fn hst_optim_grad_norm(*mut hst_ctx, *mut hst_optim) -> f64;
}

options! {
    /// The options of [`Optimizer::adamw_with`].
    pub struct AdamwOptions(hst_optim_adamw_options, hst_optim_adamw_options_init) {
        /// The default is 0.9.
        pub beta1: f64 as f64,
        /// The default is 0.999.
        pub beta2: f64 as f64,
        /// The default is 1e-8.
        pub eps: f64 as f64,
        /// The default is 0.01.
        pub weight_decay: f64 as f64,
        /// Divides by the largest second moment so far.
        pub amsgrad: bool as i64,
        /// Climbs the gradient.
        pub maximize: bool as i64,
    }

    /// The options of [`Optimizer::adam_with`].
    pub struct AdamOptions(hst_optim_adam_options, hst_optim_adam_options_init) {
        /// The default is 0.9.
        pub beta1: f64 as f64,
        /// The default is 0.999.
        pub beta2: f64 as f64,
        /// The default is 1e-8.
        pub eps: f64 as f64,
        /// The default is 0.
        pub weight_decay: f64 as f64,
        /// Divides by the largest second moment so far.
        pub amsgrad: bool as i64,
        /// Climbs the gradient.
        pub maximize: bool as i64,
    }

    /// The options of [`Optimizer::sgd_with`].
    pub struct SgdOptions(hst_optim_sgd_options, hst_optim_sgd_options_init) {
        /// The default is 0.
        pub momentum: f64 as f64,
        /// The default is 0.
        pub dampening: f64 as f64,
        /// The default is 0.
        pub weight_decay: f64 as f64,
        /// It needs momentum and no dampening.
        pub nesterov: bool as i64,
        /// Climbs the gradient.
        pub maximize: bool as i64,
    }

    /// The options of [`Optimizer::adagrad_with`].
    pub struct AdagradOptions(hst_optim_adagrad_options, hst_optim_adagrad_options_init) {
        /// The default is 0.
        pub lr_decay: f64 as f64,
        /// The default is 0.
        pub weight_decay: f64 as f64,
        /// The default is 0.
        pub initial_accumulator_value: f64 as f64,
        /// The default is 1e-10.
        pub eps: f64 as f64,
        /// Climbs the gradient.
        pub maximize: bool as i64,
    }

    /// The options of [`Optimizer::rowwise_adagrad_with`].
    pub struct RowwiseAdagradOptions(
        hst_optim_rowwise_adagrad_options, hst_optim_rowwise_adagrad_options_init
    ) {
        /// The default is 1e-5.
        pub eps: f64 as f64,
        /// The default is 0.
        pub weight_decay: f64 as f64,
        /// Climbs the gradient.
        pub maximize: bool as i64,
        /// If false, 16-bit rows are rounded to nearest.
        pub stochastic_rounding: bool as i64,
        /// The seed of that noise. The default is 0.
        pub seed: u64 as u64,
    }

    /// The options of an optimizer's schedule.
    pub struct ScheduleOptions(hst_schedule_options, hst_schedule_options_init) {
        /// The first of the steps, over which the rate rises evenly. The default is 0.
        pub warmup_steps: i64 as i64,
        /// The share of the rate that is left at the end. The default is 0.
        pub final_factor: f64 as f64,
    }
}

handle! {
    /// An optimizer over named leaves, such as [`Module::parameters`](crate::Module::parameters)
    /// gives. A step applies wholly or not at all: one with a gradient that is not finite is
    /// skipped and counted. A 16-bit parameter gets an f32 master copy.
    #[derive(Debug)]
    pub struct Optimizer(hst_optim);
}

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident, $with:ident($options:ty) = $function:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(
            parameters: &[(impl AsRef<str>, impl Borrow<Tensor>)],
            lr: f64,
        ) -> Result<Self> {
            Self::$with(parameters, lr, &Default::default())
        }

        /// The same with options.
        pub fn $with(
            parameters: &[(impl AsRef<str>, impl Borrow<Tensor>)],
            lr: f64,
            options: &$options,
        ) -> Result<Self> {
            call!($function(&List::of_named(parameters)?, lr, options.checked()?))
        }
    )*};
}

macro_rules! schedules {
    ($(
        $(#[$doc:meta])* $name:ident, $with:ident($($argument:ident: $type:ty),*) = $function:ident;
    )*) => {$(
        $(#[$doc])*
        ///
        /// It replaces any earlier schedule, and a skipped step does not move it.
        pub fn $name(&self, $($argument: $type),*) -> Result<()> {
            self.$with($($argument,)* &ScheduleOptions::new())
        }

        /// The same with options.
        pub fn $with(&self, $($argument: $type,)* options: &ScheduleOptions) -> Result<()> {
            call!($function(self, $($argument,)* options.checked()?))
        }
    )*};
}

impl Optimizer {
    rules! {
        /// Adam with weight decay taken from the weights themselves.
        adamw, adamw_with(AdamwOptions) = hst_optim_adamw_with;
        /// Adam with weight decay added to the gradient.
        adam, adam_with(AdamOptions) = hst_optim_adam_with;
        /// Stochastic gradient descent.
        sgd, sgd_with(SgdOptions) = hst_optim_sgd_with;
        /// Adagrad.
        adagrad, adagrad_with(AdagradOptions) = hst_optim_adagrad_with;
        /// Adagrad for tables, with one moment for each row and no master.
        rowwise_adagrad, rowwise_adagrad_with(RowwiseAdagradOptions) =
            hst_optim_rowwise_adagrad_with;
    }

    /// One that steps or skips several together. Wrap the result in a scaler, not its members.
    pub fn join(optimizers: &[&Optimizer]) -> Result<Self> {
        let optimizers = handles::<Optimizer, _>(optimizers);
        call!(hst_optim_join(&optimizers[..] => count))
    }

    /// Adds the gradient of `weight * loss` to its parameters, and to no other leaf. Repeat it to
    /// accumulate over several batches.
    pub fn backward(&self, loss: &Tensor, weight: f64) -> Result<()> {
        call!(hst_optim_backward(self, loss, weight))
    }

    /// Applies the gradients. A plain optimizer leaves them in place; a scaler's clears them.
    pub fn step(&self) -> Result<()> {
        call!(hst_optim_step(self))
    }

    /// Clears the gradients.
    pub fn zero_grad(&self) -> Result<()> {
        call!(hst_optim_zero_grad(self))
    }

    /// Backward with weight 1, step, and clear.
    pub fn backward_step(&self, loss: &Tensor) -> Result<()> {
        call!(hst_optim_backward_step(self, loss))
    }

    /// Adds a group, with the settings that the optimizer was made with, and returns its number.
    /// The first parameters are group 0.
    pub fn add_group(&self, parameters: &[(impl AsRef<str>, impl Borrow<Tensor>)]) -> Result<i64> {
        call!(hst_optim_add_group(self, &List::of_named(parameters)?))
    }

    /// One setting of one group: "lr", or the name of an option.
    pub fn get(&self, group: i64, name: &str) -> Result<f64> {
        call!(hst_optim_get(self, group, &text(name)?))
    }

    /// Changes one such setting.
    pub fn set(&self, group: i64, name: &str, value: f64) -> Result<()> {
        call!(hst_optim_set(self, group, &text(name)?, value))
    }

    /// Gives a setting of its own to each parameter whose name matches a shell pattern, as in
    /// `("*.bias", "weight_decay", 0.0)`.
    pub fn set_matching(&self, pattern: &str, name: &str, value: f64) -> Result<()> {
        call!(hst_optim_set_matching(
            self,
            &text(pattern)?,
            &text(name)?,
            value
        ))
    }

    /// Group 0's learning rate in the next step, with the schedule's factor.
    pub fn lr(&self) -> Result<f64> {
        call!(hst_optim_lr(self))
    }

    /// Sets the learning rate of every group, which a schedule then multiplies.
    pub fn set_lr(&self, lr: f64) -> Result<()> {
        call!(hst_optim_set_lr(self, lr))
    }

    /// Raises the rate evenly over `warmup_steps`, and then holds it. 0 leaves no schedule.
    pub fn warmup_schedule(&self, warmup_steps: i64) -> Result<()> {
        call!(hst_optim_warmup_schedule(self, warmup_steps))
    }

    schedules! {
        /// Lowers the rate along half a cosine, to zero after `total_steps`.
        cosine_schedule, cosine_schedule_with(total_steps: i64) = hst_optim_cosine_schedule_with;
        /// Lowers the rate along a straight line, to zero after `total_steps`.
        linear_schedule, linear_schedule_with(total_steps: i64) = hst_optim_linear_schedule_with;
        /// Multiplies the rate by `gamma` every `period` steps.
        step_schedule, step_schedule_with(period: i64, gamma: f64) = hst_optim_step_schedule_with;
    }

    /// From now on a step scales the unscaled gradients down to this joint 2-norm. Infinity
    /// switches it off.
    pub fn set_clip_norm(&self, max_norm: f64) -> Result<()> {
        call!(hst_optim_set_clip_norm(self, max_norm))
    }

    /// The same with each element brought within `max_value` of zero, after any clipping by norm.
    pub fn set_clip_value(&self, max_value: f64) -> Result<()> {
        call!(hst_optim_set_clip_value(self, max_value))
    }

    /// From now on a bf16 parameter has bf16 moments and no master, all rounded stochastically.
    pub fn set_compact(&self, seed: u64) -> Result<()> {
        call!(hst_optim_set_compact(self, seed))
    }

    /// A copy of a parameter in f32, from its master if it has one.
    pub fn master(&self, parameter: &Tensor) -> Result<Tensor> {
        call!(hst_optim_master(self, parameter))
    }

    /// How many steps were applied. It waits for the device, as the next three do.
    pub fn applied_steps(&self) -> Result<i64> {
        call!(hst_optim_applied_steps(self))
    }

    /// How many steps were skipped.
    pub fn skipped_steps(&self) -> Result<i64> {
        call!(hst_optim_skipped_steps(self))
    }

    /// Whether the last step was applied.
    pub fn was_applied(&self) -> Result<bool> {
        call!(hst_optim_was_applied(self))
    }

    /// The joint 2-norm of the last step's gradients, unscaled and before clipping; NaN before any.
    pub fn grad_norm(&self) -> Result<f64> {
        call!(hst_optim_grad_norm(self))
    }
}
