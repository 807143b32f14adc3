//! Gradients. An op is recorded when one of its inputs requires a gradient.

use std::borrow::Borrow;
use std::ptr::NonNull;

use crate::call::{Argument, answer};
use crate::context::{conclude, current, within};
use crate::ffi::*;
use crate::handle::Handle;
use crate::{Result, Tensor};

declare! {
    fn hst_set_requires_grad(*mut hst_ctx, *mut hst_tensor, bool) -> hst_status;
    fn hst_requires_grad(*mut hst_ctx, *mut hst_tensor) -> bool;
    fn hst_no_grad_begin(*mut hst_ctx) -> hst_scope;
    fn hst_grad_enabled(*mut hst_ctx) -> bool;
    fn hst_backward(*mut hst_ctx, *mut hst_tensor) -> hst_status;
    fn hst_backward_with(*mut hst_ctx, *mut hst_tensor, *const hst_backward_options) -> hst_status;
    fn hst_gradients(*mut hst_ctx, *mut hst_tensor, *const hst_backward_options) -> *mut hst_list;
    fn hst_grad(*mut hst_ctx, *mut hst_tensor) -> *mut hst_tensor;
    fn hst_retain_grad(*mut hst_ctx, *mut hst_tensor) -> hst_status;
    fn hst_set_grad(*mut hst_ctx, *mut hst_tensor, *mut hst_tensor) -> hst_status;
}

options! {
    /// The options of [`Tensor::backward_with`] and [`Tensor::gradients`].
    pub struct BackwardOptions(hst_backward_options, hst_backward_options_init) {
        /// The root's own gradient, with its sizes. The default is 1.
        pub gradient: &Tensor as *mut hst_tensor,
        /// Leaves the graph able to run again.
        pub keep_graph: bool as i64,
        /// Records backward itself, for second derivatives, and keeps the graph.
        pub create_graph: bool as i64,
        /// The only leaves to write. The default is all.
        pub inputs: &[impl Borrow<Tensor>] as Span<*mut hst_tensor>,
        more_roots as *const *mut hst_tensor,
        more_gradients as *const *mut hst_tensor,
        more_count as i64,
    }
}

/// Runs `body` with no op recorded.
pub fn no_grad<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    within(unsafe { hst_no_grad_begin(current()) }, body)
}

/// Whether ops are being recorded.
pub fn grad_enabled() -> bool {
    answer(call!(hst_grad_enabled()))
}

impl Tensor {
    /// Makes a floating tensor a leaf, in which backward gathers a gradient, or a constant again.
    pub fn set_requires_grad(&self, requires_grad: bool) -> Result<()> {
        call!(hst_set_requires_grad(self, requires_grad))
    }

    /// Whether gradients flow to it.
    pub fn requires_grad(&self) -> bool {
        answer(call!(hst_requires_grad(self)))
    }

    /// Adds the gradient of this one element to every leaf that it depends on, and frees what the
    /// graph saved.
    pub fn backward(&self) -> Result<()> {
        call!(hst_backward(self))
    }

    /// The same with options.
    pub fn backward_with(&self, options: &BackwardOptions) -> Result<()> {
        call!(hst_backward_with(self, options.checked()?))
    }

    /// Its gradient with respect to each of `inputs`, which replace those of the options and need
    /// not be leaves. It writes no leaf. An input that it does not depend on gets `None`.
    pub fn gradients(
        &self,
        inputs: &[impl Borrow<Tensor>],
        options: &BackwardOptions,
    ) -> Result<Vec<Option<Tensor>>> {
        let options = options.clone().inputs(inputs);
        call!(hst_gradients(self, options.checked()?))?.optional_tensors()
    }

    /// The gradient that it has gathered.
    pub fn grad(&self) -> Result<Option<Tensor>> {
        // Here alone, NULL is no failure.
        let gradient = NonNull::new(unsafe { hst_grad(current(), self.raw()) }.cast());
        let gradient = gradient.map(|gradient| Tensor(Handle(gradient)));
        conclude().map(|()| gradient)
    }

    /// Replaces its gradient with one that shares the elements of `gradient`, or clears it.
    pub fn set_grad(&self, gradient: Option<&Tensor>) -> Result<()> {
        call!(hst_set_grad(self, gradient))
    }

    /// Makes a recorded result gather its gradient, as a leaf does.
    pub fn retain_grad(&self) -> Result<()> {
        call!(hst_retain_grad(self))
    }
}
