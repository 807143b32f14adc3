//! Counted references to the library's objects.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::ptr::NonNull;

use crate::call::Argument;
use crate::context::run_deferred;
use crate::ffi::c_void;

declare! {
    fn hst_retain(*mut c_void) -> *mut c_void;
    fn hst_release(*mut c_void);
}

/// One reference. It is neither `Send` nor `Sync`: the count is atomic, but the object is not, and
/// clones, views, graphs and optimizers all reach it.
#[derive(Debug)]
#[repr(transparent)]
pub struct Handle(pub(crate) NonNull<c_void>);

impl Handle {
    /// # Safety
    ///
    /// `object` is alive.
    pub unsafe fn retain(object: NonNull<c_void>) -> Self {
        unsafe { hst_retain(object.as_ptr()) };
        Self(object)
    }
}

impl Clone for Handle {
    fn clone(&self) -> Self {
        unsafe { Self::retain(self.0) }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { hst_release(self.0.as_ptr()) };
        run_deferred();
    }
}

/// Declares the Rust type of a kind of handle, as an argument, an outcome and an option.
macro_rules! handle {
    ($(#[$attribute:meta])* pub struct $name:ident($raw:ty);) => {
        $(#[$attribute])*
        #[derive(Clone)]
        #[repr(transparent)]
        pub struct $name(pub(crate) $crate::handle::Handle);

        impl $crate::call::Argument for &$name {
            type Raw = *mut $raw;
            fn raw(self) -> Self::Raw {
                self.0.0.as_ptr().cast()
            }
        }

        impl $crate::call::Argument for Option<&$name> {
            type Raw = *mut $raw;
            fn raw(self) -> Self::Raw {
                self.map_or(std::ptr::null_mut(), $crate::call::Argument::raw)
            }
        }

        impl $crate::call::Outcome for *mut $raw {
            type Value = $name;
            unsafe fn finish(self) -> $crate::Result<$name> {
                let Some(object) = std::ptr::NonNull::new(self.cast()) else {
                    return Err($crate::context::conclude().expect_err("NULL comes with an error"));
                };
                let value = $name($crate::handle::Handle(object));
                $crate::context::run_deferred();
                Ok(value)
            }
        }

        impl $crate::options::Store<*mut $raw> for &$name {
            fn store(self, kept: &mut $crate::options::Kept) -> *mut $raw {
                $crate::call::Argument::raw(kept.keep(self.clone()))
            }
        }
    };
}

/// A handle in a C array, which it does not own.
#[repr(transparent)]
pub struct Borrowed<'a, R>(*mut R, PhantomData<&'a ()>);

impl<R> Argument for &[Borrowed<'_, R>] {
    type Raw = *const *mut R;
    fn raw(self) -> Self::Raw {
        self.as_ptr().cast()
    }
}

pub fn handles<'a, H: 'a, R>(items: &'a [impl Borrow<H>]) -> Vec<Borrowed<'a, R>>
where
    &'a H: Argument<Raw = *mut R>,
{
    let borrowed = items.iter().map(|item| item.borrow().raw());
    borrowed.map(|raw| Borrowed(raw, PhantomData)).collect()
}
