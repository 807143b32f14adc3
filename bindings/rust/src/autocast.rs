//! Regions in which each op runs in the precision that suits it, and their policies.

use std::ffi::CString;
use std::path::Path;
use std::str::FromStr;

use crate::call::{Argument, answer, count, text};
use crate::context::{current, within};
use crate::ffi::*;
use crate::handle::handles;
use crate::{DType, Error, Module, Optimizer, Result};

declare! {
    fn hst_autocast_begin(*mut hst_ctx, hst_dtype) -> hst_scope;
    fn hst_autocast_policy_begin(*mut hst_ctx, hst_dtype, *mut hst_policy) -> hst_scope;
    fn hst_autocast_dtype(*mut hst_ctx) -> hst_dtype;
    fn hst_module_set_autocast(*mut hst_ctx, *mut hst_module, hst_dtype, *mut hst_policy)
        -> hst_status;
    fn hst_policy_new(*mut hst_ctx, hst_level) -> *mut hst_policy;
    fn hst_policy_allow(*mut hst_ctx, *mut hst_policy, *const c_char, *const c_char)
        -> *mut hst_policy;
    fn hst_policy_deny(*mut hst_ctx, *mut hst_policy, *const c_char, *const c_char)
        -> *mut hst_policy;
    fn hst_policy_json(*mut hst_ctx, *mut hst_policy) -> *const c_char;
    fn hst_policy_parse(*mut hst_ctx, *const c_char) -> *mut hst_policy;
    fn hst_policy_load(*mut hst_ctx, *const c_char) -> *mut hst_policy;
    fn hst_policy_save(*mut hst_ctx, *mut hst_policy, *const c_char) -> hst_status;
    fn hst_amp_decorate(*mut hst_ctx, *mut hst_module, hst_dtype, *const *mut hst_optim, i64,
        *const *const c_char, i64) -> hst_status;
}

/// Runs `body` in an autocast region for f16 or bf16; f32 switches autocast off. Regions nest, and
/// this one inherits the policy in force. Backward uses the types that forward recorded.
pub fn autocast<T>(dtype: DType, body: impl FnOnce() -> Result<T>) -> Result<T> {
    within(unsafe { hst_autocast_begin(current(), dtype.raw()) }, body)
}

/// The same with a policy of its own.
pub fn autocast_with<T>(
    dtype: DType,
    policy: &Policy,
    body: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let scope = unsafe { hst_autocast_policy_begin(current(), dtype.raw(), policy.raw()) };
    within(scope, body)
}

/// The type of the innermost region, or f32 when autocast is off.
pub fn autocast_dtype() -> DType {
    DType::from_raw(answer(call!(hst_autocast_dtype())))
}

enumeration! {
    /// How much of a model runs in 16 bits.
    pub enum Level {
        /// For f32 parameters: each op does as its documentation says.
        O1 = 1 as HST_O1,
        /// For 16-bit parameters: norm layers, softmax and upsampling return 16 bits too.
        O2 = 2 as HST_O2,
    }
}

impl Argument for Level {
    type Raw = hst_level;
    fn raw(self) -> hst_level {
        self as hst_level
    }
}

handle! {
    /// A level and a set of rules. It never changes, so threads can share it.
    #[derive(Debug)]
    pub struct Policy(hst_policy);
}

// The library lets contexts share a policy, and any thread release one.
unsafe impl Send for Policy {}
unsafe impl Sync for Policy {}

impl Policy {
    /// A policy with no rules.
    pub fn new(level: Level) -> Result<Self> {
        call!(hst_policy_new(level))
    }

    /// This policy with one more rule: `op`, a name or "*", runs in the region's type. `modules` is
    /// a shell pattern, such as "blocks.*.mlp", that limits it to those modules.
    pub fn allow(&self, op: &str, modules: Option<&str>) -> Result<Self> {
        let modules = modules.map(text).transpose()?;
        call!(hst_policy_allow(self, &text(op)?, modules.as_ref()))
    }

    /// The same with a rule that runs `op` in f32.
    pub fn deny(&self, op: &str, modules: Option<&str>) -> Result<Self> {
        let modules = modules.map(text).transpose()?;
        call!(hst_policy_deny(self, &text(op)?, modules.as_ref()))
    }

    /// The JSON that `str::parse` reads. It is the same for equal policies.
    pub fn to_json(&self) -> Result<String> {
        call!(hst_policy_json(self))
    }

    /// Reads a file of such JSON.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        call!(hst_policy_load(&text(path)?))
    }

    /// Writes one. A failure leaves an earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        call!(hst_policy_save(self, &text(path)?))
    }
}

impl FromStr for Policy {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        call!(hst_policy_parse(&text(json)?))
    }
}

/// A C array of texts.
struct Texts {
    pointers: Vec<*const c_char>,
    _owners: Vec<CString>,
}

impl Texts {
    fn new(texts: &[&str]) -> Result<Self> {
        let owners = texts.iter().map(text).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            pointers: owners.iter().map(|owner| owner.as_ptr()).collect(),
            _owners: owners,
        })
    }
}

impl Argument for &Texts {
    type Raw = *const *const c_char;
    fn raw(self) -> Self::Raw {
        self.pointers.as_ptr()
    }
}

impl Module {
    /// Makes each call of the module run in a region of its own. Two `None`s undo it.
    pub fn set_autocast(&self, dtype: Option<DType>, policy: Option<&Policy>) -> Result<()> {
        call!(hst_module_set_autocast(self, dtype, policy))
    }

    /// Prepares it for [`Level::O2`]: rounds its parameters to `dtype`, once the optimizers have
    /// taken their f32 masters. It leaves norm layers alone, and the paths that match the shell
    /// patterns in `excluded`.
    pub fn decorate(
        &self,
        dtype: DType,
        optimizers: &[&Optimizer],
        excluded: &[&str],
    ) -> Result<()> {
        let optimizers = handles::<Optimizer, _>(optimizers);
        let texts = Texts::new(excluded)?;
        call!(hst_amp_decorate(self, dtype, &optimizers[..] => count, &texts, count(excluded)))
    }
}
