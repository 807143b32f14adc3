//! The crate as its users see it. One program holds all these tests, since linking is their cost.

mod autocast;
mod autograd;
mod files;
mod finetune;
mod modules;
mod ops;
mod optimizers;
mod safety;
mod support;
mod tensors;
