//! Training neural networks in automatic mixed precision, on the Halfstep C library.
//!
//! ```
//! use halfstep::{DType, Optimizer, Scaler, Tensor, autocast, nn};
//!
//! let model = nn::linear(4, 2)?;
//! let optimizer = Scaler::new()?.wrap(&Optimizer::adamw(&model.parameters()?, 1e-3)?)?;
//! let (inputs, targets) = (Tensor::randn(&[8, 4], None)?, Tensor::randint(2, &[8])?);
//!
//! let loss = autocast(DType::F16, || model.forward(&inputs)?.cross_entropy(&targets))?;
//! optimizer.backward_step(&loss)?;
//! # Ok::<(), halfstep::Error>(())
//! ```
//!
//! A [`Tensor`], [`Module`] or other handle is like an `Rc<RefCell<_>>`: a clone names the same
//! object, which changes through any of them and is freed with the last. Handles stay on the thread
//! that made them. Each thread has its own modes, default generator and thread count.

#[cfg(not(unix))]
compile_error!("Halfstep runs only on Unix.");

#[macro_use]
mod call;
#[macro_use]
mod ffi;
#[macro_use]
mod handle;
#[macro_use]
mod options;

mod autocast;
mod autograd;
mod callback;
mod checkpoint;
mod context;
mod device;
mod element;
mod error;
mod finetune;
#[cfg(test)]
mod headers;
pub mod io;
mod list;
pub mod memory;
mod module;
pub mod nn;
pub mod ops;
pub mod optim;
mod pretrained;
mod random;
mod scaler;
mod tensor;
mod value;

pub use autocast::{Level, Policy, autocast, autocast_dtype, autocast_with};
pub use autograd::{BackwardOptions, grad_enabled, no_grad};
pub use checkpoint::{Checkpoint, CheckpointFile, Position, Stateful};
pub use context::{on_warning, set_threads, threads, version};
pub use device::{Device, Stream};
pub use element::{BF16, DType, Element, F16};
pub use error::{Error, Result, Status};
pub use finetune::{FinetuneOptions, FinetuneProgress, finetune, finetune_with};
pub use module::{LoadOptions, Module};
pub use optim::Optimizer;
pub use pretrained::{PretrainedOptions, Tokenizer};
pub use random::{Generator, seed};
pub use scaler::{Scaler, ScalerOptions};
pub use tensor::Tensor;
pub use value::{Scalar, Value};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
