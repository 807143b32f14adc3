//! The gradient scaler.

use crate::call::text;
use crate::ffi::*;
use crate::{Optimizer, Result, Tensor};

declare! {
    fn hst_scaler_new(*mut hst_ctx) -> *mut hst_scaler;
    fn hst_scaler_new_with(*mut hst_ctx, *const hst_scaler_options) -> *mut hst_scaler;
    fn hst_optim_scaled(*mut hst_ctx, *mut hst_optim, *mut hst_scaler) -> *mut hst_optim;
    fn hst_scaler_scale(*mut hst_ctx, *mut hst_scaler, *mut hst_tensor) -> *mut hst_tensor;
    fn hst_scaler_unscale(*mut hst_ctx, *mut hst_scaler, *mut hst_optim) -> hst_status;
    fn hst_scaler_step(*mut hst_ctx, *mut hst_scaler, *mut hst_optim) -> hst_status;
    fn hst_scaler_update(*mut hst_ctx, *mut hst_scaler) -> hst_status;
    fn hst_scaler_set_scale(*mut hst_ctx, *mut hst_scaler, f64) -> hst_status;
    fn hst_scaler_get_scale(*mut hst_ctx, *mut hst_scaler) -> f64;
    fn hst_scaler_is_stuck(*mut hst_ctx, *mut hst_scaler) -> bool;
    fn hst_scaler_set(*mut hst_ctx, *mut hst_scaler, *const c_char, f64) -> hst_status;
    fn hst_scaler_get(*mut hst_ctx, *mut hst_scaler, *const c_char) -> f64;
}

options! {
    /// The options of [`Scaler::new_with`].
    pub struct ScalerOptions(hst_scaler_options, hst_scaler_options_init) {
        /// The default is 65536.
        pub init_scale: f64 as f64,
        /// The default is 2.
        pub growth_factor: f64 as f64,
        /// The default is 0.5.
        pub backoff_factor: f64 as f64,
        /// The clean iterations before the scale grows. The default is 2000.
        pub growth_interval: i64 as i64,
        /// The scale backs off from this overflow on; growth refills it. The default is 1.
        pub hysteresis: i64 as i64,
        /// The default is 2^-14.
        pub min_scale: f64 as f64,
        /// If false, the scale is fixed.
        pub dynamic: bool as i64,
        /// If false, everything passes through, with scale 1.
        pub enabled: bool as i64,
    }
}

handle! {
    /// Small gradients vanish in f16, so it multiplies the loss by a scale and divides the
    /// gradients by it. A step that overflows is skipped and lowers the scale; a run of clean steps
    /// raises it. Either [`wrap`](Self::wrap) an optimizer, or scale, step and update yourself.
    #[derive(Debug)]
    pub struct Scaler(hst_scaler);
}

impl Scaler {
    /// One with PyTorch's defaults.
    pub fn new() -> Result<Self> {
        call!(hst_scaler_new())
    }

    /// One with options.
    pub fn new_with(options: &ScalerOptions) -> Result<Self> {
        call!(hst_scaler_new_with(options.checked()?))
    }

    /// `optimizer` under this scaler: its backward scales the loss, and its step unscales, applies
    /// or skips, and updates the scale. Wrappers that share a scaler update it once an iteration.
    pub fn wrap(&self, optimizer: &Optimizer) -> Result<Optimizer> {
        call!(hst_optim_scaled(optimizer, self))
    }

    /// The loss times the scale.
    pub fn scale(&self, loss: &Tensor) -> Result<Tensor> {
        call!(hst_scaler_scale(self, loss))
    }

    /// Divides the gradients by the scale, so that they can be read or clipped. Doing so twice
    /// before an update is an error.
    pub fn unscale(&self, optimizer: &Optimizer) -> Result<()> {
        call!(hst_scaler_unscale(self, optimizer))
    }

    /// Steps, unscaling on the way if that is still to do, or skips if a gradient is not finite.
    pub fn step(&self, optimizer: &Optimizer) -> Result<()> {
        call!(hst_scaler_step(self, optimizer))
    }

    /// Ends the iteration and moves the scale on, once all optimizers have stepped.
    pub fn update(&self) -> Result<()> {
        call!(hst_scaler_update(self))
    }

    /// The present scale. It waits for the device.
    pub fn get_scale(&self) -> Result<f64> {
        call!(hst_scaler_get_scale(self))
    }

    /// Ends any iteration with this scale in place of an update.
    pub fn set_scale(&self, scale: f64) -> Result<()> {
        call!(hst_scaler_set_scale(self, scale))
    }

    /// Whether scaling has stopped helping: the last iteration overflowed at the minimum scale, or
    /// each of the last 50 skipped a step.
    pub fn is_stuck(&self) -> Result<bool> {
        call!(hst_scaler_is_stuck(self))
    }

    /// One option by its name, from `growth_factor` to `dynamic`.
    pub fn get(&self, name: &str) -> Result<f64> {
        call!(hst_scaler_get(self, &text(name)?))
    }

    /// Changes one such option.
    pub fn set(&self, name: &str, value: f64) -> Result<()> {
        call!(hst_scaler_set(self, &text(name)?, value))
    }
}
