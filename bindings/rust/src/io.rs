//! File formats.

use std::borrow::Borrow;
use std::path::Path;

use crate::call::text;
use crate::ffi::*;
use crate::list::List;
use crate::options::{Kept, Store};
use crate::{Result, Tensor};

declare! {
    fn hst_idx_read(*mut hst_ctx, *const c_char) -> *mut hst_tensor;
    fn hst_npy_read(*mut hst_ctx, *const c_char) -> *mut hst_tensor;
    fn hst_safetensors_write_with(*mut hst_ctx, *const c_char, *mut hst_list,
        *const hst_safetensors_options) -> hst_status;
    fn hst_safetensors_open(*mut hst_ctx, *const c_char) -> *mut hst_safetensors;
    fn hst_safetensors_metadata(*mut hst_ctx, *mut hst_safetensors) -> *mut hst_list;
    fn hst_safetensors_tensor(*mut hst_ctx, *mut hst_safetensors, *const c_char) -> *mut hst_tensor;
    fn hst_safetensors_tensors(*mut hst_ctx, *mut hst_safetensors) -> *mut hst_list;
}

options! {
    /// The options of [`write_safetensors_with`].
    pub struct SafetensorsOptions(hst_safetensors_options, hst_safetensors_options_init) {
        /// Named texts for the header. "format" is "pt" unless given.
        pub metadata: &[(&str, &str)] as *mut hst_list,
        /// Adds CRC-32s to the metadata, which reading then checks.
        pub checksums: bool as i64,
    }
}

impl Store<*mut hst_list> for &[(&str, &str)] {
    fn store(self, kept: &mut Kept) -> *mut hst_list {
        let list = List::new().and_then(|list| {
            for &(name, text) in self {
                list.push_value(name, &text.into())?;
            }
            Ok(list)
        });
        let list = kept.succeeded(list);
        list.map_or(std::ptr::null_mut(), |list| list.store(kept))
    }
}

/// Reads an IDX file, the format of MNIST. It may be gzipped.
pub fn read_idx(path: impl AsRef<Path>) -> Result<Tensor> {
    call!(hst_idx_read(&text(path)?))
}

/// Reads a NumPy .npy file.
pub fn read_npy(path: impl AsRef<Path>) -> Result<Tensor> {
    call!(hst_npy_read(&text(path)?))
}

/// Writes named tensors as a safetensors file. A failure leaves an earlier file as it was.
pub fn write_safetensors(
    path: impl AsRef<Path>,
    tensors: &[(impl AsRef<str>, impl Borrow<Tensor>)],
) -> Result<()> {
    write_safetensors_with(path, tensors, &SafetensorsOptions::new())
}

/// The same with options.
pub fn write_safetensors_with(
    path: impl AsRef<Path>,
    tensors: &[(impl AsRef<str>, impl Borrow<Tensor>)],
    options: &SafetensorsOptions,
) -> Result<()> {
    let (path, tensors) = (text(path)?, List::of_named(tensors)?);
    call!(hst_safetensors_write_with(
        &path,
        &tensors,
        options.checked()?
    ))
}

handle! {
    /// A safetensors file that is open for reading.
    #[derive(Debug)]
    pub struct Safetensors(hst_safetensors);
}

impl Safetensors {
    /// Reads and checks the header, and no elements.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        call!(hst_safetensors_open(&text(path)?))
    }

    /// The header's texts under their names.
    pub fn metadata(&self) -> Result<Vec<(String, String)>> {
        call!(hst_safetensors_metadata(self))?.named_texts()
    }

    /// Reads one tensor.
    pub fn tensor(&self, name: &str) -> Result<Tensor> {
        call!(hst_safetensors_tensor(self, &text(name)?))
    }

    /// Reads every tensor, as [`Module::load_state`](crate::Module::load_state) takes them.
    pub fn tensors(&self) -> Result<Vec<(String, Tensor)>> {
        call!(hst_safetensors_tensors(self))?.named_tensors()
    }
}
