//! Random numbers. Draws depend on neither the thread count nor the instruction set.

use crate::Result;
use crate::ffi::*;

declare! {
    fn hst_seed(*mut hst_ctx, u64) -> hst_status;
    fn hst_generator_new(*mut hst_ctx, u64) -> *mut hst_generator;
    fn hst_default_generator(*mut hst_ctx) -> *mut hst_generator;
}

/// Restarts this thread's default generator, which modules and random ops use unless given one.
/// Every thread starts with seed 0.
pub fn seed(seed: u64) -> Result<()> {
    call!(hst_seed(seed))
}

handle! {
    /// A seed and a position in its sequence.
    #[derive(Debug)]
    pub struct Generator(hst_generator);
}

impl Generator {
    /// One at the start of the sequence for `seed`.
    pub fn new(seed: u64) -> Result<Self> {
        call!(hst_generator_new(seed))
    }

    /// This thread's default generator.
    pub fn current() -> Result<Self> {
        call!(hst_default_generator())
    }
}
