//! Getting elements into and out of tensors, and asking about them.

use std::fmt;

use crate::call::{Argument, Outcome, answer, count};
use crate::context::current;
use crate::ffi::*;
use crate::{DType, Device, Element, Error, Result, Status};

declare! {
    fn hst_tensor_from(*mut hst_ctx, *const c_void, i64, hst_dtype, *const i64, i64)
        -> *mut hst_tensor;
    fn hst_tensor_read(*mut hst_ctx, *mut hst_tensor, *mut c_void, i64, hst_dtype) -> hst_status;
    fn hst_tensor_write(*mut hst_ctx, *mut hst_tensor, *const c_void, i64, hst_dtype) -> hst_status;
    fn hst_to_dense(*mut hst_ctx, *mut hst_tensor) -> *mut hst_tensor;
    fn hst_item(*mut hst_ctx, *mut hst_tensor) -> f64;
    fn hst_tensor_dtype(*mut hst_ctx, *mut hst_tensor) -> hst_dtype;
    fn hst_tensor_device(*mut hst_ctx, *mut hst_tensor) -> hst_device;
    fn hst_tensor_rank(*mut hst_ctx, *mut hst_tensor) -> i64;
    fn hst_tensor_count(*mut hst_ctx, *mut hst_tensor) -> i64;
    fn hst_tensor_size(*mut hst_ctx, *mut hst_tensor, i64) -> i64;
}

handle! {
    /// A tensor. `clone` names the same one, and [`duplicate`](Self::duplicate) copies it.
    ///
    /// Elements are copied in and out and never borrowed, so ops can write through `&self`. For the
    /// same reason it stays on its thread:
    ///
    /// ```compile_fail,E0277
    /// let tensor = halfstep::Tensor::ones(&[1], None).unwrap();
    /// std::thread::spawn(move || tensor.zero_());
    /// ```
    pub struct Tensor(hst_tensor);
}

/// The place for one of several results. It starts as `None`, which is laid out as NULL.
impl Argument for &mut Option<Tensor> {
    type Raw = *mut *mut hst_tensor;
    fn raw(self) -> Self::Raw {
        std::ptr::from_mut(self).cast()
    }
}

/// Elements of any type, for a C function that is told which.
struct Untyped<'a, T>(&'a [T]);

impl<T: Element> Argument for Untyped<'_, T> {
    type Raw = *const c_void;
    fn raw(self) -> Self::Raw {
        self.0.as_ptr().cast()
    }
}

impl Tensor {
    /// A CPU tensor with a copy of row-major elements. The sizes must multiply to their count.
    pub fn from_slice<T: Element>(elements: &[T], sizes: &[i64]) -> Result<Self> {
        call!(hst_tensor_from(Untyped(elements), count(elements), T::DTYPE, sizes => count))
    }

    /// The elements in row-major order, converted to `T`.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        let count = self.count();
        let mut stored = Vec::new();
        // An expanded tensor can have more elements than any memory holds.
        stored.try_reserve_exact(count as usize).map_err(|_| {
            let message = format!("to_vec: out of memory for the elements of {self:?}");
            Error::new(Status::NoMemory, message)
        })?;
        stored.resize(count as usize, T::Stored::default());
        let data = stored.as_mut_ptr().cast();
        unsafe { hst_tensor_read(current(), self.raw(), data, count, T::DTYPE.raw()).finish() }?;
        Ok(stored.into_iter().map(T::from_stored).collect())
    }

    /// Copies all the row-major elements in, converted. Autograd does not record it, so it can set
    /// a parameter.
    pub fn write<T: Element>(&self, elements: &[T]) -> Result<()> {
        call!(hst_tensor_write(
            self,
            Untyped(elements),
            count(elements),
            T::DTYPE
        ))
    }

    /// The value of a tensor with one element.
    pub fn item(&self) -> Result<f64> {
        call!(hst_item(self))
    }

    /// A copy of a sparse gradient whose elements can be read. Any other tensor gives itself.
    pub fn to_dense(&self) -> Result<Self> {
        call!(hst_to_dense(self))
    }

    /// The type of its elements.
    pub fn dtype(&self) -> DType {
        DType::from_raw(answer(call!(hst_tensor_dtype(self))))
    }

    /// Where its elements are.
    pub fn device(&self) -> Device {
        Device(answer(call!(hst_tensor_device(self))))
    }

    /// The number of elements.
    pub fn count(&self) -> i64 {
        answer(call!(hst_tensor_count(self)))
    }

    /// The size of one dimension; -1 names the last.
    pub fn size(&self, dim: i64) -> Result<i64> {
        call!(hst_tensor_size(self, dim))
    }

    /// The size of each dimension.
    pub fn sizes(&self) -> Vec<i64> {
        let rank = answer(call!(hst_tensor_rank(self)));
        (0..rank).map(|dim| answer(self.size(dim))).collect()
    }
}

/// As in the library's messages: `f32[2, 3]`.
impl fmt::Debug for Tensor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{:?}", self.dtype(), self.sizes())
    }
}
