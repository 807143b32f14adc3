//! Devices and their streams.

use std::fmt;
use std::str::FromStr;

use crate::call::{Argument, copy_text, text};
use crate::context::{current, within};
use crate::ffi::*;
use crate::{Error, Result};

declare! {
    fn hst_device_parse(*mut hst_ctx, *const c_char) -> hst_device;
    fn hst_device_name(hst_device) -> *const c_char;
    fn hst_device_synchronize(*mut hst_ctx, hst_device) -> hst_status;
    fn hst_stream_new(*mut hst_ctx, hst_device) -> *mut hst_stream;
    fn hst_current_stream(*mut hst_ctx, hst_device) -> *mut hst_stream;
    fn hst_stream_begin(*mut hst_ctx, *mut hst_stream) -> hst_scope;
    fn hst_stream_wait_stream(*mut hst_ctx, *mut hst_stream, *mut hst_stream) -> hst_status;
}

/// Where a tensor's elements are. `str::parse` reads a name such as "cpu" or "cuda:1".
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Device(pub(crate) hst_device);

impl Device {
    /// The processor.
    pub const CPU: Self = Self(0);

    /// Waits for all the work that is queued on it.
    pub fn synchronize(self) -> Result<()> {
        call!(hst_device_synchronize(self))
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        call!(hst_device_parse(&text(name)?)).map(Self)
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&unsafe { copy_text(hst_device_name(self.0)) })
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Argument for Device {
    type Raw = hst_device;
    fn raw(self) -> hst_device {
        self.0
    }
}

handle! {
    /// A queue of work on a device. On the CPU all work is always done.
    #[derive(Debug)]
    pub struct Stream(hst_stream);
}

impl Stream {
    /// A further stream of `device`.
    pub fn new(device: Device) -> Result<Self> {
        call!(hst_stream_new(device))
    }

    /// The stream that ops on `device` now go to.
    pub fn current(device: Device) -> Result<Self> {
        call!(hst_current_stream(device))
    }

    /// Makes its later work wait for all that is now queued on `other`.
    pub fn wait_stream(&self, other: &Stream) -> Result<()> {
        call!(hst_stream_wait_stream(self, other))
    }

    /// Runs `body` with this as its device's current stream.
    ///
    /// # Safety
    ///
    /// Streams run at the same time. Where two use a tensor, order them with
    /// [`wait_stream`](Self::wait_stream), and call [`record_stream`](crate::Tensor::record_stream)
    /// for the one that did not make it.
    pub unsafe fn run<T>(&self, body: impl FnOnce() -> Result<T>) -> Result<T> {
        within(unsafe { hst_stream_begin(current(), self.raw()) }, body)
    }
}
