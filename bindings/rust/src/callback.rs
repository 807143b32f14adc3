//! Running closures for C, which nothing may unwind through.

use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::context::{current, defer, own_results};
use crate::error::{Error, Result, Status};
use crate::ffi::*;

declare! {
    fn hst_error_set(*mut hst_ctx, hst_status, *const c_char) -> hst_status;
}

/// The destructor of user data that is a `Box<T>`.
pub unsafe extern "C" fn destroy<T: 'static>(user: *mut c_void) {
    let data = unsafe { Box::from_raw(user.cast::<T>()) };
    defer(move || drop(data));
}

/// The body of a callback, whose context is the thread's. An error fails the C call that ran it. So
/// does a panic, which goes on once that call has returned.
pub fn run_callback<T>(body: impl FnOnce() -> Result<T>) -> Option<T> {
    let error = match catch_unwind(AssertUnwindSafe(|| own_results().and_then(|()| body()))) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(error)) => error,
        Err(panic) => {
            defer(move || resume_unwind(panic));
            Error::new(Status::Callback, "a closure panicked")
        }
    };
    let message = CString::new(error.message().replace('\0', "\\0")).unwrap_or_default();
    unsafe { hst_error_set(current(), error.status() as hst_status, message.as_ptr()) };
    None
}
