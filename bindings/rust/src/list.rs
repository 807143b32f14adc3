//! The library's lists, which users see as slices and vectors.

use std::borrow::Borrow;

use crate::call::text;
use crate::ffi::*;
use crate::{Result, Tensor, Value};

declare! {
    fn hst_list_new(*mut hst_ctx) -> *mut hst_list;
    fn hst_list_append(*mut hst_ctx, *mut hst_list, *const c_char, *const hst_value) -> hst_status;
    fn hst_list_append_tensor(*mut hst_ctx, *mut hst_list, *const c_char, *mut hst_tensor)
        -> hst_status;
    fn hst_list_count(*mut hst_ctx, *mut hst_list) -> i64;
    fn hst_list_name(*mut hst_ctx, *mut hst_list, i64) -> *const c_char;
    fn hst_list_peek(*mut hst_ctx, *mut hst_list, i64, *mut hst_value) -> hst_status;
    fn hst_list_tensor(*mut hst_ctx, *mut hst_list, i64) -> *mut hst_tensor;
}

handle! {
    pub struct List(hst_list);
}

impl List {
    pub fn new() -> Result<Self> {
        call!(hst_list_new())
    }

    pub fn of_named(tensors: &[(impl AsRef<str>, impl Borrow<Tensor>)]) -> Result<Self> {
        let list = Self::new()?;
        for (name, tensor) in tensors {
            let (name, tensor) = (text(name.as_ref())?, tensor.borrow());
            call!(hst_list_append_tensor(&list, &name, tensor))?;
        }
        Ok(list)
    }

    pub fn extend(&self, tensors: &[impl Borrow<Tensor>]) -> Result<()> {
        let unnamed = None::<&std::ffi::CString>;
        let mut tensors = tensors.iter().map(Borrow::borrow);
        tensors.try_for_each(|tensor: &Tensor| call!(hst_list_append_tensor(self, unnamed, tensor)))
    }

    pub fn push_value(&self, name: &str, value: &Value) -> Result<()> {
        value.lend(|value| call!(hst_list_append(self, &text(name)?, value)))
    }

    fn collect<T>(&self, entry: impl Fn(i64) -> Result<T>) -> Result<Vec<T>> {
        (0..call!(hst_list_count(self))?).map(entry).collect()
    }

    fn name(&self, index: i64) -> Result<String> {
        call!(hst_list_name(self, index))
    }

    fn tensor(&self, index: i64) -> Result<Tensor> {
        call!(hst_list_tensor(self, index))
    }

    fn value(&self, index: i64) -> Result<Value> {
        Value::receive(|value| call!(hst_list_peek(self, index, value)))
    }

    pub fn tensors(&self) -> Result<Vec<Tensor>> {
        self.collect(|index| self.tensor(index))
    }

    pub fn optional_tensors(&self) -> Result<Vec<Option<Tensor>>> {
        self.collect(|index| match self.value(index) {
            Ok(Value::None) => Ok(None),
            _ => self.tensor(index).map(Some),
        })
    }

    pub fn named_tensors(&self) -> Result<Vec<(String, Tensor)>> {
        self.collect(|index| Ok((self.name(index)?, self.tensor(index)?)))
    }

    /// For a list that holds only text.
    pub fn named_texts(&self) -> Result<Vec<(String, String)>> {
        self.collect(|index| match self.value(index)? {
            Value::Text(text) => Ok((self.name(index)?, text)),
            other => unreachable!("{other:?} is not text"),
        })
    }
}
