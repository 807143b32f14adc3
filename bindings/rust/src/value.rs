//! Numbers that keep their kind, and plain values.

use std::marker::PhantomData;
use std::slice;

use crate::call::{Argument, copy_text, count, text};
use crate::ffi::*;
use crate::{DType, Error, Result, Status};

enumeration! {
    enum Kind {
        None = 0 as HST_KIND_NONE,
        Bool = 1 as HST_KIND_BOOL,
        Int = 2 as HST_KIND_INT,
        Float = 3 as HST_KIND_FLOAT,
        Text = 4 as HST_KIND_TEXT,
        DType = 5 as HST_KIND_DTYPE,
        Ints = 10 as HST_KIND_INTS,
        Floats = 11 as HST_KIND_FLOATS,
    }
}

/// A number for an op. Its kind takes part in type promotion, as in PyTorch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scalar {
    /// From `bool`.
    Bool(bool),
    /// From `i64`, `i32` or `u8`.
    Int(i64),
    /// From `f64` or `f32`.
    Float(f64),
}

impl Scalar {
    pub(crate) fn to_raw(self) -> hst_scalar {
        let (kind, integer, real) = match self {
            Self::Bool(value) => (Kind::Bool, value.into(), 0.0),
            Self::Int(value) => (Kind::Int, value, 0.0),
            Self::Float(value) => (Kind::Float, 0, value),
        };
        hst_scalar {
            kind: kind as i64,
            integer,
            real,
        }
    }
}

pub(crate) fn scalars(numbers: &[impl Into<Scalar> + Copy]) -> Vec<hst_scalar> {
    numbers.iter().map(|&item| item.into().to_raw()).collect()
}

/// A plain value in a checkpoint.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    None,
    /// From `bool`.
    Bool(bool),
    /// From `i64` or `i32`.
    Int(i64),
    /// From `f64` or `f32`.
    Float(f64),
    /// From `String` or `&str`.
    Text(String),
    /// From [`DType`].
    DType(DType),
    /// From `Vec<i64>`.
    Ints(Vec<i64>),
    /// From `Vec<f64>`.
    Floats(Vec<f64>),
}

macro_rules! conversions {
    ($target:ident: $($variant:ident($($source:ty),*))*) => {$($(
        impl From<$source> for $target {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

conversions!(Scalar: Bool(bool) Int(i64, i32, u8) Float(f64, f32));
conversions!(Value: Bool(bool) Int(i64, i32) Float(f64, f32) Text(String, &str) DType(DType));
conversions!(Value: Ints(Vec<i64>) Floats(Vec<f64>));

/// A C value, with the life of what it points to.
pub(crate) struct Boxed<'a>(hst_value, PhantomData<&'a Value>);

impl Argument for &Boxed<'_> {
    type Raw = *const hst_value;
    fn raw(self) -> Self::Raw {
        &self.0
    }
}

impl Argument for &mut Boxed<'_> {
    type Raw = *mut hst_value;
    fn raw(self) -> Self::Raw {
        &mut self.0
    }
}

/// An empty list may have no address.
unsafe fn copy_items<T: Copy>(items: *const T, count: i64) -> Vec<T> {
    match count {
        0 => Vec::new(),
        _ => unsafe { slice::from_raw_parts(items, count as usize) }.to_vec(),
    }
}

impl Boxed<'_> {
    fn new(kind: Kind, count: i64, r#as: Payload) -> Self {
        let kind = kind as i64;
        Self(hst_value { kind, count, r#as }, PhantomData)
    }
}

impl Value {
    /// Gives `take` the value as C sees it.
    pub(crate) fn lend(&self, take: impl FnOnce(&Boxed) -> Result<()>) -> Result<()> {
        let terminated;
        let whole = |kind, integer| Boxed::new(kind, 0, Payload { integer });
        take(&match self {
            Self::None => whole(Kind::None, 0),
            Self::Bool(value) => whole(Kind::Bool, (*value).into()),
            Self::Int(value) => whole(Kind::Int, *value),
            Self::DType(dtype) => whole(Kind::DType, *dtype as i64),
            &Self::Float(real) => Boxed::new(Kind::Float, 0, Payload { real }),
            Self::Text(value) => {
                terminated = text(value)?;
                let text = terminated.as_ptr();
                Boxed::new(Kind::Text, 0, Payload { text })
            }
            Self::Ints(items) => {
                let integers = items.as_ptr();
                Boxed::new(Kind::Ints, count(&items[..]), Payload { integers })
            }
            Self::Floats(items) => {
                let reals = items.as_ptr();
                Boxed::new(Kind::Floats, count(&items[..]), Payload { reals })
            }
        })
    }

    /// Copies the value that `fill` has C write, whose owner `fill` borrows.
    pub(crate) fn receive(fill: impl FnOnce(&mut Boxed) -> Result<()>) -> Result<Self> {
        let mut boxed = Boxed::new(Kind::None, 0, Payload { integer: 0 });
        fill(&mut boxed)?;
        let hst_value { kind, count, r#as } = boxed.0;
        let unknown = || Error::new(Status::Unsupported, "this crate has no such kind of value");
        // The kind says which member was written.
        Ok(unsafe {
            match Kind::from_code(kind).ok_or_else(unknown)? {
                Kind::None => Self::None,
                Kind::Bool => Self::Bool(r#as.integer != 0),
                Kind::Int => Self::Int(r#as.integer),
                Kind::Float => Self::Float(r#as.real),
                Kind::Text => Self::Text(copy_text(r#as.text)),
                Kind::DType => Self::DType(DType::from_code(r#as.integer).ok_or_else(unknown)?),
                Kind::Ints => Self::Ints(copy_items(r#as.integers, count)),
                Kind::Floats => Self::Floats(copy_items(r#as.reals, count)),
            }
        })
    }
}
