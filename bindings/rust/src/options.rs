//! Builders over the C options structs. Their fields are private, so a new option breaks no caller.

use std::any::Any;
use std::borrow::Borrow;
use std::path::Path;
use std::rc::Rc;

use crate::call::{Argument, count, text};
use crate::ffi::*;
use crate::{DType, Device, Error, Level, Result, Scalar, Tensor};

/// Declares builders. A field is `pub name: what its setter takes as its C type`, or `name as its C
/// type` if it has no setter.
macro_rules! options {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident($raw:ident, $init:ident) {
            $($(#[$doc:meta])* $visibility:vis $field:ident $(: $value:ty)? as $stored:ty,)*
        }
    )*) => {
        $(
            #[allow(non_camel_case_types)]
            #[derive(Clone)]
            #[repr(C)]
            struct $raw {
                own_size: u64,
                $($field: $stored,)*
            }

            unsafe extern "C" {
                fn $init(_: *mut $raw, _: usize);
            }

            $(#[$attribute])*
            #[derive(Clone)]
            #[must_use]
            pub struct $name {
                raw: $raw,
                kept: $crate::options::Kept,
            }

            impl $name {
                /// The defaults.
                #[inline]
                pub fn new() -> Self {
                    let mut raw = std::mem::MaybeUninit::uninit();
                    // It writes every byte, also where the library knows fewer fields.
                    unsafe { $init(raw.as_mut_ptr(), size_of::<$raw>()) };
                    Self { raw: unsafe { raw.assume_init() }, kept: Default::default() }
                }

                $(setter!($(#[$doc])* $visibility $field $(: $value)?);)*

                #[inline]
                fn checked(&self) -> $crate::Result<$crate::options::Checked<'_, $raw>> {
                    self.kept.check(&self.raw)
                }
            }

            impl Default for $name {
                #[inline]
                fn default() -> Self {
                    Self::new()
                }
            }
        )*

        #[test]
        fn options_match_the_headers() {
            let assertions = [$(
                layout!($raw: [own_size] $(, [$field])*),
                $crate::headers::functions(&[
                    (stringify!($init), std::any::type_name::<fn(*mut $raw, usize)>),
                ]),
            )*];
            $crate::headers::assert_holds(&assertions.concat());
        }
    };
}

macro_rules! setter {
    ($(#[$doc:meta])* $visibility:vis $field:ident: $value:ty) => {
        $(#[$doc])*
        #[inline]
        $visibility fn $field(mut self, value: $value) -> Self {
            self.raw.$field = $crate::options::Store::store(value, &mut self.kept);
            self
        }
    };
    ($visibility:vis $field:ident) => {};
}

/// What a C struct points to, and the first setter's failure, which waits for the call.
#[derive(Clone, Default)]
pub struct Kept {
    values: Vec<Rc<dyn Any>>,
    error: Option<Error>,
}

/// A C struct whose setters all succeeded.
pub struct Checked<'a, R>(&'a R);

impl<R> Argument for Checked<'_, R> {
    type Raw = *const R;
    fn raw(self) -> *const R {
        self.0
    }
}

impl Kept {
    /// The value stays at its address for as long as any clone of the options lives.
    pub fn keep<T: 'static>(&mut self, value: T) -> &T {
        self.values.push(Rc::new(value));
        let kept = self.values.last().and_then(|kept| kept.downcast_ref());
        kept.expect("it was just added")
    }

    pub fn succeeded<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error.get_or_insert(error)).ok()
    }

    pub fn check<'a, R>(&self, raw: &'a R) -> Result<Checked<'a, R>> {
        self.error.clone().map_or(Ok(Checked(raw)), Err)
    }
}

/// What a setter can put in a field of the C type `R`.
pub trait Store<R> {
    fn store(self, kept: &mut Kept) -> R;
}

macro_rules! stores {
    ($($value:ty as $stored:ty: |$this:ident, $kept:pat_param| $body:expr,)*) => {$(
        impl Store<$stored> for $value {
            fn store(self, $kept: &mut Kept) -> $stored {
                let $this = self;
                $body
            }
        }
    )*};
}

stores! {
    i64 as i64: |value, _| value,
    u64 as u64: |value, _| value,
    f64 as f64: |value, _| value,
    bool as i64: |value, _| value.into(),
    DType as i64: |value, _| value.raw().into(),
    Option<DType> as i64: |value, _| value.raw().into(),
    Device as i64: |value, _| value.raw().into(),
    Level as i64: |value, _| value.raw().into(),
    i64 as *const i64: |value, kept| kept.keep(value),
    f64 as *const f64: |value, kept| kept.keep(value),
    bool as *const bool: |value, kept| kept.keep(value),
}

impl<S: Into<Scalar>> Store<*const hst_scalar> for S {
    fn store(self, kept: &mut Kept) -> *const hst_scalar {
        kept.keep(self.into().to_raw())
    }
}

impl<P: AsRef<Path>> Store<*const c_char> for P {
    fn store(self, kept: &mut Kept) -> *const c_char {
        let text = kept.succeeded(text(self)).unwrap_or_default();
        kept.keep(text).as_ptr()
    }
}

impl<T: Argument<Raw = T> + Copy + 'static> Store<Span<T>> for &[T] {
    fn store(self, kept: &mut Kept) -> Span<T> {
        Span {
            items: kept.keep(self.to_vec()).as_ptr(),
            count: count(self),
        }
    }
}

impl<T: Borrow<Tensor>> Store<Span<*mut hst_tensor>> for &[T] {
    fn store(self, kept: &mut Kept) -> Span<*mut hst_tensor> {
        let tensors: Vec<Tensor> = self.iter().map(|item| item.borrow().clone()).collect();
        Span {
            // A Tensor is laid out as its pointer.
            items: kept.keep(tensors).as_ptr().cast(),
            count: count(self),
        }
    }
}
