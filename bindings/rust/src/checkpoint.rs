//! Everything that a run needs to go on, in one file.

use std::path::Path;

use crate::call::{Argument, text};
use crate::ffi::*;
use crate::handle::Handle;
use crate::{Generator, Module, Optimizer, Result, Scaler, Tensor, Value};

declare! {
    fn hst_checkpoint_new(*mut hst_ctx) -> *mut hst_checkpoint;
    fn hst_checkpoint_add(*mut hst_ctx, *mut hst_checkpoint, *const c_char, *mut c_void)
        -> hst_status;
    fn hst_checkpoint_set_value(*mut hst_ctx, *mut hst_checkpoint, *const c_char, *const hst_value)
        -> hst_status;
    fn hst_checkpoint_set_position(*mut hst_ctx, *mut hst_checkpoint, *const c_char, u64, i64, i64)
        -> hst_status;
    fn hst_checkpoint_save(*mut hst_ctx, *mut hst_checkpoint, *const c_char) -> hst_status;
    fn hst_checkpoint_open(*mut hst_ctx, *const c_char) -> *mut hst_checkpoint_file;
    fn hst_checkpoint_load(*mut hst_ctx, *mut hst_checkpoint, *mut hst_checkpoint_file)
        -> hst_status;
    fn hst_checkpoint_contents(*mut hst_ctx, *mut hst_checkpoint_file) -> *mut hst_list;
    fn hst_checkpoint_get_value(*mut hst_ctx, *mut hst_checkpoint_file, *const c_char,
        *mut hst_value) -> hst_status;
    fn hst_checkpoint_get_position(*mut hst_ctx, *mut hst_checkpoint_file, *const c_char, *mut u64,
        *mut i64, *mut i64) -> hst_status;
}

/// Unnameable outside the crate.
pub trait Sealed {
    fn handle(&self) -> &Handle;
}

/// What a [`Checkpoint`] can hold.
#[cfg_attr(
    doctest,
    doc = "A bound lets callers reach the sealed trait's method, but not the pointer:
```compile_fail,E0616
fn forge(item: &impl halfstep::Stateful) {
    item.handle().clone().0 = std::ptr::NonNull::dangling();
}
```"
)]
pub trait Stateful: Sealed {}

macro_rules! stateful {
    ($($name:ty),*) => {$(
        impl Sealed for $name {
            fn handle(&self) -> &Handle {
                &self.0
            }
        }

        impl Stateful for $name {}
    )*};
}

stateful!(Module, Optimizer, Scaler, Generator, Tensor);

impl Argument for &Handle {
    type Raw = *mut c_void;
    fn raw(self) -> Self::Raw {
        self.0.as_ptr()
    }
}

/// A place in the data.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Position {
    /// The seed of the data's order.
    pub seed: u64,
    /// The epoch, from 0.
    pub epoch: i64,
    /// How many of that epoch's samples have been taken.
    pub sample: i64,
}

handle! {
    /// A set of named items, which are saved and loaded together. A name has no slash.
    #[derive(Debug)]
    pub struct Checkpoint(hst_checkpoint);
}

impl Checkpoint {
    /// An empty set.
    pub fn new() -> Result<Self> {
        call!(hst_checkpoint_new())
    }

    /// Adds an item. Each save takes the state that it then has.
    pub fn add(&self, name: &str, item: &impl Stateful) -> Result<()> {
        call!(hst_checkpoint_add(self, &text(name)?, item.handle()))
    }

    /// Adds or replaces a plain value.
    pub fn set_value(&self, name: &str, value: impl Into<Value>) -> Result<()> {
        let value: Value = value.into();
        value.lend(|value| call!(hst_checkpoint_set_value(self, &text(name)?, value)))
    }

    /// Adds or replaces a place in the data.
    pub fn set_position(&self, name: &str, position: Position) -> Result<()> {
        let Position {
            seed,
            epoch,
            sample,
        } = position;
        call!(hst_checkpoint_set_position(
            self,
            &text(name)?,
            seed,
            epoch,
            sample
        ))
    }

    /// Writes the set. A failure or a kill leaves an earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        call!(hst_checkpoint_save(self, &text(path)?))
    }

    /// Gives each item the state that `file` has under its name, or else changes nothing. For
    /// values and positions, ask the file.
    pub fn load(&self, file: &CheckpointFile) -> Result<()> {
        call!(hst_checkpoint_load(self, file))
    }
}

handle! {
    /// A saved [`Checkpoint`] that is open for reading.
    #[derive(Debug)]
    pub struct CheckpointFile(hst_checkpoint_file);
}

impl CheckpointFile {
    /// Reads only the header. A later save to `path` does not disturb it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        call!(hst_checkpoint_open(&text(path)?))
    }

    /// Each item's name and kind, such as "module" or "value".
    pub fn contents(&self) -> Result<Vec<(String, String)>> {
        call!(hst_checkpoint_contents(self))?.named_texts()
    }

    /// A plain value.
    pub fn value(&self, name: &str) -> Result<Value> {
        Value::receive(|value| call!(hst_checkpoint_get_value(self, &text(name)?, value)))
    }

    /// A place in the data.
    pub fn position(&self, name: &str) -> Result<Position> {
        let mut position = Position::default();
        let Position {
            seed,
            epoch,
            sample,
        } = &mut position;
        call!(hst_checkpoint_get_position(
            self,
            &text(name)?,
            seed,
            epoch,
            sample
        ))?;
        Ok(position)
    }
}
