//! The allocator of tensor elements, which all threads share.

use crate::ffi::*;
use crate::{Device, Error, Result, Status};

declare! {
    fn hst_memory_read(hst_device, hst_memory_counter) -> i64;
    fn hst_memory_set_limit(hst_device, i64) -> hst_status;
    fn hst_memory_empty_cache();
}

enumeration! {
    enum Counter {
        LiveTensors = 0 as HST_MEMORY_LIVE_TENSORS,
        LiveBytes = 1 as HST_MEMORY_LIVE_BYTES,
        PeakBytes = 2 as HST_MEMORY_PEAK_BYTES,
    }
}

fn read(device: Device, counter: Counter) -> i64 {
    unsafe { hst_memory_read(device.0, counter as hst_memory_counter) }
}

/// How many tensors there are, on all devices together.
pub fn live_tensors() -> i64 {
    read(Device::CPU, Counter::LiveTensors)
}

/// The bytes in a device's tensors and kernels' scratch, rounded up to block sizes.
pub fn live_bytes(device: Device) -> i64 {
    read(device, Counter::LiveBytes)
}

/// The most bytes that have been live at once.
pub fn peak_bytes(device: Device) -> i64 {
    read(device, Counter::PeakBytes)
}

/// Makes any allocation that would take the live bytes past `bytes` fail with
/// [`Status::NoMemory`]. Zero lifts the limit.
pub fn set_limit(device: Device, bytes: i64) -> Result<()> {
    match unsafe { hst_memory_set_limit(device.0, bytes) } {
        0 => Ok(()),
        _ => Err(Error::new(
            Status::Unsupported,
            format!("{device} takes no limit"),
        )),
    }
}

/// Gives the cached blocks of every device back.
pub fn empty_cache() {
    unsafe { hst_memory_empty_cache() }
}
