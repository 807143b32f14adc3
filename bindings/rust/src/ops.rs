//! The options of the ops. The ops themselves are functions of [`Tensor`], written at build time
//! from the library's op table.
//!
//! - An op whose first argument is a tensor is a method: `x.relu()`, `Tensor::cat(&[x, y], 0)`.
//! - `NAME` takes the common arguments, and `NAME_with` the others too, from a builder here.
//! - A name that ends in `_` writes into its first argument, and one in `_out` into its last.
//! - Where a signature says `int[N]`, one value stands for all N.
//! - The table's `clone` is [`Tensor::duplicate`].

#![allow(
    clippy::should_implement_trait,
    clippy::too_many_arguments,
    clippy::wrong_self_convention,
    reason = "names and arguments are the op table's"
)]

use std::borrow::Borrow;

use crate::ffi::*;
use crate::{DType, Device, Generator, Result, Scalar, Stream, Tensor, call, handle, value};

include!(concat!(env!("OUT_DIR"), "/ops.rs"));

#[test]
fn every_op_of_the_header_is_bound() {
    let header = include_str!(concat!(env!("HALFSTEP_INCLUDE"), "/halfstep/ops.h"));
    let prototypes = header.lines().filter(|line| line.starts_with("HST_API"));
    let count = prototypes.filter(|line| !line.contains("_options_init("));
    assert_eq!(FUNCTIONS.len(), count.count());
}
