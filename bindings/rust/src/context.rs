//! The context of each thread.
//!
//! Whenever the user's code runs, the context holds no error and its innermost scope is an
//! unmanaged one, so each handle that C returns is Rust's to release. The library may free a
//! callback's data or give a warning at moments when that is not so. What would run the user's code
//! then is deferred until the call has returned.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::ptr;
use std::rc::Rc;

use crate::call::{answer, copy_text};
use crate::callback::destroy;
use crate::error::{Error, Result, Status};
use crate::ffi::*;

type WarningCallback = unsafe extern "C" fn(*const c_char, *mut c_void);

declare! {
    fn hst_version() -> *const c_char;
    fn hst_ctx_new() -> *mut hst_ctx;
    fn hst_ctx_free(*mut hst_ctx);
    fn hst_error(*mut hst_ctx) -> hst_status;
    fn hst_error_message(*mut hst_ctx) -> *const c_char;
    fn hst_error_clear(*mut hst_ctx);
    fn hst_unmanaged_begin(*mut hst_ctx) -> hst_scope;
    fn hst_scope_end(*mut hst_ctx, hst_scope);
    fn hst_set_threads(*mut hst_ctx, i64) -> hst_status;
    fn hst_threads(*mut hst_ctx) -> i64;
    fn hst_set_warning_callback(*mut hst_ctx, WarningCallback, *mut c_void, hst_destructor)
        -> hst_status;
}

/// Frees the context when its thread ends.
struct Owner;

type Deferred = Vec<Box<dyn FnOnce()>>;

// The first two have no destructor, so those of the user's own thread-locals can still use them.
thread_local! {
    static CONTEXT: Cell<*mut hst_ctx> = const { Cell::new(ptr::null_mut()) };
    static DEFERRED: ManuallyDrop<RefCell<Deferred>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    static OWNER: Owner = const { Owner };
}

impl Drop for Owner {
    fn drop(&mut self) {
        unsafe { hst_ctx_free(CONTEXT.replace(ptr::null_mut())) };
        run_deferred();
    }
}

#[cold]
fn create() -> *mut hst_ctx {
    let context = unsafe { hst_ctx_new() };
    if unsafe { hst_unmanaged_begin(context) } == 0 {
        unsafe { hst_ctx_free(context) };
        return ptr::null_mut();
    }
    // Once the owner is gone, a context made by a later destructor is never freed.
    OWNER.try_with(|_| ()).ok();
    CONTEXT.set(context);
    context
}

/// NULL if memory has run out, which every C function takes as a context with that error.
pub(crate) fn current() -> *mut hst_ctx {
    let context = CONTEXT.get();
    if context.is_null() { create() } else { context }
}

pub(crate) fn defer(work: impl FnOnce() + 'static) {
    DEFERRED.with(|deferred| deferred.borrow_mut().push(Box::new(work)));
}

/// If one piece of work panics, the rest is dropped.
pub(crate) fn run_deferred() {
    if !DEFERRED.with(|deferred| deferred.borrow().is_empty()) {
        for work in DEFERRED.with(|deferred| deferred.take()) {
            work();
        }
    }
}

fn take_error() -> Result<()> {
    let context = CONTEXT.get();
    match unsafe { hst_error(context) } {
        0 => Ok(()),
        code => {
            let status = Status::from_code(code.into()).unwrap_or(Status::Unsupported);
            let message = unsafe { copy_text(hst_error_message(context)) };
            unsafe { hst_error_clear(context) };
            Err(Error::new(status, message))
        }
    }
}

/// Ends a call: takes its error off the context, if there is one, and runs what it deferred.
pub(crate) fn conclude() -> Result<()> {
    let result = take_error();
    run_deferred();
    result
}

/// Runs `body` in a scope that was just begun, and ends that scope, also after a panic. Taking a
/// closure is what makes scopes end in order: there is no guard to drop early or to forget.
///
/// The scope comes straight from C, since `call!` would run deferred work in a managed scope.
pub(crate) fn within<T>(scope: hst_scope, body: impl FnOnce() -> Result<T>) -> Result<T> {
    struct Open(hst_scope);

    impl Drop for Open {
        fn drop(&mut self) {
            unsafe { hst_scope_end(current(), self.0) };
        }
    }

    let _open = Open(scope);
    own_results()?;
    body()
}

/// Makes the innermost scope an unmanaged one, which ends with the scope around it.
pub(crate) fn own_results() -> Result<()> {
    unsafe { hst_unmanaged_begin(current()) };
    take_error().map(|()| run_deferred())
}

/// The version of the C library, such as "0.1.0".
pub fn version() -> String {
    unsafe { copy_text(hst_version()) }
}

/// Sets how many threads this thread's ops may use; 0 restores the default. Results do not depend
/// on it.
pub fn set_threads(threads: i64) -> Result<()> {
    call!(hst_set_threads(threads))
}

/// How many threads this thread's ops may use.
pub fn threads() -> i64 {
    answer(call!(hst_threads()))
}

/// Sends this thread's warnings to `handler`, in place of any earlier one. Without one they are
/// dropped. It runs when the call that gave the warning returns or runs a closure.
pub fn on_warning(handler: impl Fn(&str) + 'static) -> Result<()> {
    type Handler = Rc<dyn Fn(&str)>;

    unsafe extern "C" fn warn(message: *const c_char, user: *mut c_void) {
        let handler = Rc::clone(unsafe { &*user.cast::<Handler>() });
        let message = unsafe { copy_text(message) };
        defer(move || handler(&message));
    }

    let user = Box::into_raw(Box::<Handler>::new(Rc::new(handler))).cast();
    unsafe { hst_set_warning_callback(current(), warn, user, destroy::<Handler>) };
    conclude()
}
