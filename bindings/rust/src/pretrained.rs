//! Pretrained models and their tokenizers, from folders as Hugging Face's libraries save them.

use std::path::Path;

use crate::call::{Argument, text};
use crate::ffi::*;
use crate::{DType, Module, Result, Tensor};

declare! {
    fn hst_pretrained_load_with(*mut hst_ctx, *const c_char, *const hst_pretrained_options)
        -> *mut hst_module;
    fn hst_tokenizer_load(*mut hst_ctx, *const c_char) -> *mut hst_tokenizer;
    fn hst_tokenizer_encode(*mut hst_ctx, *mut hst_tokenizer, *const c_char, i64)
        -> *mut hst_tensor;
    fn hst_tokenizer_decode(*mut hst_ctx, *mut hst_tokenizer, *mut hst_tensor) -> *mut hst_tensor;
}

options! {
    /// The options of [`Module::pretrained_with`].
    pub struct PretrainedOptions(hst_pretrained_options, hst_pretrained_options_init) {
        /// The folder of an adapter's model, if its config does not name one.
        pub base: impl AsRef<Path> as *const c_char,
        /// The type of a language model's matrices; `None` keeps the file's. The default is f32.
        pub dtype: Option<DType> as i64,
    }
}

impl Module {
    /// The model or adapter in `folder`, in eval mode. A language model maps tokens
    /// `[batch, length]` to logits `[batch, length, vocabulary]`, and a classifier maps images
    /// `[batch, channels, height, width]` to logits `[batch, classes]`.
    pub fn pretrained(folder: impl AsRef<Path>) -> Result<Self> {
        Self::pretrained_with(folder, &PretrainedOptions::new())
    }

    /// The same with options.
    pub fn pretrained_with(folder: impl AsRef<Path>, options: &PretrainedOptions) -> Result<Self> {
        call!(hst_pretrained_load_with(&text(folder)?, options.checked()?))
    }
}

handle! {
    /// A byte-level BPE tokenizer. It never changes, so threads can share it.
    #[derive(Debug)]
    pub struct Tokenizer(hst_tokenizer);
}

// The library lets contexts share a tokenizer, and any thread release one.
unsafe impl Send for Tokenizer {}
unsafe impl Sync for Tokenizer {}

/// Text with no terminator, for a C function that is told its length.
struct Counted<'a>(&'a str);

impl Argument for Counted<'_> {
    type Raw = *const c_char;
    fn raw(self) -> Self::Raw {
        self.0.as_ptr().cast()
    }
}

impl Tokenizer {
    /// `path` is a model's folder, or a tokenizer.json.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        call!(hst_tokenizer_load(&text(path)?))
    }

    /// The i64 ids of `text`, with the tokens that the post-processor adds.
    pub fn encode(&self, text: &str) -> Result<Tensor> {
        call!(hst_tokenizer_encode(self, Counted(text), text.len() as i64))
    }

    /// The bytes of `ids`, which may end within a character.
    pub fn decode(&self, ids: &Tensor) -> Result<Vec<u8>> {
        call!(hst_tokenizer_decode(self, ids))?.to_vec()
    }
}
