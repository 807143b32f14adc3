//! Modules: a forward function with named parameters, buffers and children.

use std::borrow::Borrow;
use std::ptr::NonNull;

use crate::call::{Outcome, answer, text};
use crate::callback::{destroy, run_callback};
use crate::context::current;
use crate::ffi::*;
use crate::handle::Handle;
use crate::list::List;
use crate::{Device, Result, Tensor};

type ForwardCallback =
    unsafe extern "C" fn(*mut hst_ctx, *mut hst_module, *mut hst_list, *mut hst_list, *mut c_void);

declare! {
    fn hst_module_new(*mut hst_ctx, *const c_char, ForwardCallback, *mut c_void, hst_destructor)
        -> *mut hst_module;
    fn hst_module_kind(*mut hst_ctx, *mut hst_module) -> *const c_char;
    fn hst_module_add(*mut hst_ctx, *mut hst_module, *const c_char, *mut hst_module) -> hst_status;
    fn hst_module_add_parameter(*mut hst_ctx, *mut hst_module, *const c_char, *mut hst_tensor)
        -> hst_status;
    fn hst_module_add_buffer(*mut hst_ctx, *mut hst_module, *const c_char, *mut hst_tensor, bool)
        -> hst_status;
    fn hst_module_set_parameter(*mut hst_ctx, *mut hst_module, *const c_char, *mut hst_tensor)
        -> hst_status;
    fn hst_module_child(*mut hst_ctx, *mut hst_module, *const c_char) -> *mut hst_module;
    fn hst_module_parameter(*mut hst_ctx, *mut hst_module, *const c_char) -> *mut hst_tensor;
    fn hst_module_buffer(*mut hst_ctx, *mut hst_module, *const c_char) -> *mut hst_tensor;
    fn hst_module_parameters(*mut hst_ctx, *mut hst_module) -> *mut hst_list;
    fn hst_module_buffers(*mut hst_ctx, *mut hst_module) -> *mut hst_list;
    fn hst_module_set_requires_grad(*mut hst_ctx, *mut hst_module, bool) -> hst_status;
    fn hst_module_set_training(*mut hst_ctx, *mut hst_module, bool) -> hst_status;
    fn hst_module_is_training(*mut hst_ctx, *mut hst_module) -> bool;
    fn hst_module_state(*mut hst_ctx, *mut hst_module) -> *mut hst_list;
    fn hst_module_load_state_with(*mut hst_ctx, *mut hst_module, *mut hst_list,
        *const hst_module_load_options) -> hst_status;
    fn hst_module_clone(*mut hst_ctx, *mut hst_module) -> *mut hst_module;
    fn hst_module_to_device(*mut hst_ctx, *mut hst_module, hst_device) -> hst_status;
    fn hst_module_to_channels_last(*mut hst_ctx, *mut hst_module) -> hst_status;
    fn hst_module_call(*mut hst_ctx, *mut hst_module, *mut hst_list) -> *mut hst_list;
    fn hst_forward(*mut hst_ctx, *mut hst_module, *mut hst_tensor) -> *mut hst_tensor;
}

options! {
    /// The options of [`Module::load_state_with`].
    pub struct LoadOptions(hst_module_load_options, hst_module_load_options_init) {
        /// If false, missing and extra keys give a warning instead of an error.
        pub strict: bool as i64,
    }
}

handle! {
    /// A forward function with named parameters, buffers and children. [`nn`](crate::nn) has the
    /// stock ones. `clone` names the same module, and [`duplicate`](Self::duplicate) copies it.
    #[derive(Debug)]
    pub struct Module(hst_module);
}

/// The closure outlives this: the running module holds it, and its caller holds the module.
unsafe extern "C" fn run_forward<F: Fn(&Module, &[Tensor]) -> Result<Vec<Tensor>>>(
    _: *mut hst_ctx,
    module: *mut hst_module,
    inputs: *mut hst_list,
    outputs: *mut hst_list,
    user: *mut c_void,
) {
    let retain = |object: *mut c_void| unsafe { Handle::retain(NonNull::new_unchecked(object)) };
    run_callback(|| {
        let forward = unsafe { &*user.cast::<F>() };
        let inputs = List(retain(inputs.cast())).tensors()?;
        let results = forward(&Module(retain(module.cast())), &inputs)?;
        List(retain(outputs.cast())).extend(&results)
    });
}

impl Module {
    /// A module of your own, in training mode. `kind` names it in messages.
    ///
    /// `forward` gets the module and its inputs. Duplicates share the closure, so it should reach
    /// parameters and children through that module. It is `Fn` because it may be running already.
    pub fn new<F>(kind: &str, forward: F) -> Result<Self>
    where
        F: Fn(&Module, &[Tensor]) -> Result<Vec<Tensor>> + 'static,
    {
        let kind = text(kind)?;
        let user = Box::into_raw(Box::new(forward)).cast();
        let run = run_forward::<F>;
        unsafe { hst_module_new(current(), kind.as_ptr(), run, user, destroy::<F>).finish() }
    }

    /// Runs it on one tensor, for one result.
    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        call!(hst_forward(self, input))
    }

    /// Runs it on any number of tensors.
    pub fn call(&self, inputs: &[impl Borrow<Tensor>]) -> Result<Vec<Tensor>> {
        let list = List::new()?;
        list.extend(inputs)?;
        call!(hst_module_call(self, &list))?.tensors()
    }

    /// Such as "linear".
    pub fn kind(&self) -> String {
        answer(call!(hst_module_kind(self)))
    }

    /// Adds a child. Names are not empty, have no dot, and are unique within a module.
    pub fn add(&self, name: &str, child: &Module) -> Result<()> {
        call!(hst_module_add(self, &text(name)?, child))
    }

    /// Adds a floating tensor as a parameter, and makes it require a gradient.
    pub fn add_parameter(&self, name: &str, tensor: &Tensor) -> Result<()> {
        call!(hst_module_add_parameter(self, &text(name)?, tensor))
    }

    /// Adds a tensor that is not trained. Only a persistent one is part of the state.
    pub fn add_buffer(&self, name: &str, tensor: &Tensor, persistent: bool) -> Result<()> {
        call!(hst_module_add_buffer(
            self,
            &text(name)?,
            tensor,
            persistent
        ))
    }

    /// Replaces the parameter at `path`. Giving another parameter ties the two.
    pub fn set_parameter(&self, path: &str, tensor: &Tensor) -> Result<()> {
        call!(hst_module_set_parameter(self, &text(path)?, tensor))
    }

    /// A descendant by its dotted path, such as "blocks.0".
    pub fn child(&self, path: &str) -> Result<Module> {
        call!(hst_module_child(self, &text(path)?))
    }

    /// A parameter by its dotted path, such as "fc1.weight".
    pub fn parameter(&self, path: &str) -> Result<Tensor> {
        call!(hst_module_parameter(self, &text(path)?))
    }

    /// A buffer by its dotted path.
    pub fn buffer(&self, path: &str) -> Result<Tensor> {
        call!(hst_module_buffer(self, &text(path)?))
    }

    /// Every parameter under its dotted path. One that is shared appears once.
    pub fn parameters(&self) -> Result<Vec<(String, Tensor)>> {
        call!(hst_module_parameters(self))?.named_tensors()
    }

    /// Every buffer under its dotted path.
    pub fn buffers(&self) -> Result<Vec<(String, Tensor)>> {
        call!(hst_module_buffers(self))?.named_tensors()
    }

    /// Freezes or thaws every parameter.
    pub fn set_requires_grad(&self, requires_grad: bool) -> Result<()> {
        call!(hst_module_set_requires_grad(self, requires_grad))
    }

    /// Puts it and its descendants in training mode or in eval mode.
    pub fn set_training(&self, training: bool) -> Result<()> {
        call!(hst_module_set_training(self, training))
    }

    /// Whether it is in training mode.
    pub fn is_training(&self) -> bool {
        answer(call!(hst_module_is_training(self)))
    }

    /// The parameters and persistent buffers, with the keys of PyTorch's `state_dict()`. They are
    /// detached, not copied.
    pub fn state(&self) -> Result<Vec<(String, Tensor)>> {
        call!(hst_module_state(self))?.named_tensors()
    }

    /// Copies named tensors into its own. Nothing changes unless everything fits.
    pub fn load_state(&self, state: &[(impl AsRef<str>, impl Borrow<Tensor>)]) -> Result<()> {
        self.load_state_with(state, &LoadOptions::new())
    }

    /// The same with options.
    pub fn load_state_with(
        &self,
        state: &[(impl AsRef<str>, impl Borrow<Tensor>)],
        options: &LoadOptions,
    ) -> Result<()> {
        let state = List::of_named(state)?;
        call!(hst_module_load_state_with(self, &state, options.checked()?))
    }

    /// A tree with copies of every parameter and buffer, and no gradients.
    pub fn duplicate(&self) -> Result<Self> {
        call!(hst_module_clone(self))
    }

    /// Moves every parameter and buffer. Optimizers follow at their next step.
    pub fn to_device(&self, device: Device) -> Result<()> {
        call!(hst_module_to_device(self, device))
    }

    /// Lays its tensors of four dimensions out so that convolutions give channels-last results.
    pub fn to_channels_last(&self) -> Result<()> {
        call!(hst_module_to_channels_last(self))
    }
}
