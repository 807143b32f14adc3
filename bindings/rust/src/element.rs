//! Element types.

use std::fmt;

use crate::call::{Argument, copy_text};
use crate::ffi::*;

declare! {
    fn hst_dtype_name(hst_dtype) -> *const c_char;
}

enumeration! {
    /// The type of a tensor's elements.
    pub enum DType {
        /// `f32`.
        F32 = 0 as HST_F32,
        /// [`F16`].
        F16 = 1 as HST_F16,
        /// [`BF16`].
        BF16 = 2 as HST_BF16,
        /// `f64`.
        F64 = 3 as HST_F64,
        /// `i64`.
        I64 = 4 as HST_I64,
        /// `i32`.
        I32 = 5 as HST_I32,
        /// `u8`.
        U8 = 6 as HST_U8,
        /// `bool`.
        Bool = 7 as HST_BOOL,
    }
}

impl DType {
    pub(crate) fn from_raw(code: hst_dtype) -> Self {
        Self::from_code(code.into()).expect("the library has a type that is newer than this crate")
    }
}

impl fmt::Display for DType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&unsafe { copy_text(hst_dtype_name(self.raw())) })
    }
}

impl Argument for DType {
    type Raw = hst_dtype;
    fn raw(self) -> hst_dtype {
        self as hst_dtype
    }
}

impl Argument for Option<DType> {
    type Raw = hst_dtype;
    fn raw(self) -> hst_dtype {
        self.map_or(NONE, Argument::raw)
    }
}

/// Unnameable outside the crate, since C relies on each element's size.
pub trait Sealed: Copy {
    /// Of the same size, but valid whatever C writes.
    type Stored: Copy + Default;
    fn from_stored(stored: Self::Stored) -> Self;
}

/// A Rust type that tensors are made from and read as.
pub trait Element: Sealed {
    /// The type of a tensor that is made from it.
    const DTYPE: DType;
}

macro_rules! elements {
    ($($element:ty: $dtype:ident, $stored:ty, $from_stored:expr;)*) => {$(
        impl Sealed for $element {
            type Stored = $stored;
            fn from_stored(stored: $stored) -> Self {
                $from_stored(stored)
            }
        }

        impl Element for $element {
            const DTYPE: DType = DType::$dtype;
        }
    )*};
}

elements! {
    f32: F32, f32, Self::from;
    F16: F16, u16, Self;
    BF16: BF16, u16, Self;
    f64: F64, f64, Self::from;
    i64: I64, i64, Self::from;
    i32: I32, i32, Self::from;
    u8: U8, u8, Self::from;
    bool: Bool, u8, |byte| byte != 0;
}

macro_rules! half {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It holds the bits and has no arithmetic. For the values, read a tensor as `f32`.
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(transparent)]
        pub struct $name(u16);

        impl $name {
            /// The number with these bits.
            pub const fn from_bits(bits: u16) -> Self {
                Self(bits)
            }

            /// Its bits.
            pub const fn to_bits(self) -> u16 {
                self.0
            }
        }
    };
}

half! {
    /// An IEEE half-precision number.
    F16
}

half! {
    /// A bfloat16 number: the upper half of an `f32`.
    BF16
}
