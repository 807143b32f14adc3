//! One call into C: its arguments, and what comes of it.

use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use crate::context::{conclude, run_deferred};
use crate::error::{Error, Result, Status};
use crate::ffi::{c_char, hst_status};

/// Calls a C function on the thread's context, and gives a `Result`. `list => count` passes a
/// pointer and a count.
///
/// It holds the crate's safety argument. An [`Argument`] is valid for the whole call, since the
/// temporaries outlive it. The library checks the rest. Nothing is dropped between the call and
/// [`Outcome::finish`], so no other code sees the context while it holds the error.
macro_rules! call {
    ($function:ident($($argument:expr $(=> $count:ident)?),* $(,)?)) => {
        unsafe {
            $crate::call::Outcome::finish($function(
                $crate::context::current(),
                $($crate::call::Argument::raw($argument), $($crate::call::$count($argument),)?)*
            ))
        }
    };
}

/// What is safe to hand to C.
pub trait Argument {
    type Raw;
    fn raw(self) -> Self::Raw;
}

macro_rules! plain_arguments {
    ($($plain:ty),*) => {$(
        impl Argument for $plain {
            type Raw = Self;
            fn raw(self) -> Self {
                self
            }
        }

        impl Argument for Option<&$plain> {
            type Raw = *const $plain;
            fn raw(self) -> Self::Raw {
                self.map_or(ptr::null(), ptr::from_ref)
            }
        }

        impl Argument for &mut $plain {
            type Raw = *mut $plain;
            fn raw(self) -> Self::Raw {
                self
            }
        }

        impl Argument for &[$plain] {
            type Raw = *const $plain;
            fn raw(self) -> Self::Raw {
                self.as_ptr()
            }
        }

        impl Argument for Option<&[$plain]> {
            type Raw = *const $plain;
            fn raw(self) -> Self::Raw {
                self.map_or(ptr::null(), Argument::raw)
            }
        }
    )*};
}

plain_arguments!(bool, i64, u64, f64, crate::ffi::hst_scalar);

impl Argument for &CString {
    type Raw = *const c_char;
    fn raw(self) -> Self::Raw {
        self.as_ptr()
    }
}

impl Argument for Option<&CString> {
    type Raw = *const c_char;
    fn raw(self) -> Self::Raw {
        self.map_or(ptr::null(), Argument::raw)
    }
}

pub fn count<'a, T: 'a>(list: impl Into<Option<&'a [T]>>) -> i64 {
    list.into().map_or(0, |list| list.len() as i64)
}

/// Text or a path for C. A path keeps its bytes, whether or not they are UTF-8.
pub fn text(text: impl AsRef<Path>) -> Result<CString> {
    let text = text.as_ref();
    CString::new(text.as_os_str().as_bytes())
        .map_err(|_| Error::new(Status::Argument, format!("{text:?} holds a NUL character")))
}

/// # Safety
///
/// `text` is terminated.
pub unsafe fn copy_text(text: *const c_char) -> String {
    let text = unsafe { CStr::from_ptr(text) };
    text.to_string_lossy().into_owned()
}

/// What a C function returns.
pub trait Outcome {
    type Value;

    /// Takes any error off the context.
    ///
    /// # Safety
    ///
    /// `self` comes straight from a call on the thread's context.
    unsafe fn finish(self) -> Result<Self::Value>;
}

impl Outcome for hst_status {
    type Value = ();
    unsafe fn finish(self) -> Result<()> {
        if self != 0 {
            return conclude();
        }
        run_deferred();
        Ok(())
    }
}

impl Outcome for *const c_char {
    type Value = String;
    unsafe fn finish(self) -> Result<String> {
        let text = (!self.is_null()).then(|| unsafe { copy_text(self) });
        conclude().map(|()| text.unwrap_or_default())
    }
}

/// Any value of these may be an answer, so the context is asked.
macro_rules! plain_outcomes {
    ($($plain:ty),*) => {$(
        impl Outcome for $plain {
            type Value = Self;
            unsafe fn finish(self) -> Result<Self> {
                conclude().map(|()| self)
            }
        }
    )*};
}

plain_outcomes!(bool, i32, i64, f64);

/// The answer to a query, which fails only for a dead handle or for want of a context.
pub fn answer<T>(query: Result<T>) -> T {
    query.unwrap_or_else(|error| panic!("{error}"))
}
