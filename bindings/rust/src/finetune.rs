//! Fine-tuning a language model on a file of text.

use std::ops::ControlFlow;
use std::path::Path;

use crate::call::text;
use crate::callback::run_callback;
use crate::ffi::*;
use crate::{DType, Device, Level, Policy, Result};

#[allow(non_camel_case_types)]
#[repr(C)]
struct hst_finetune_progress {
    own_size: u64,
    steps: i64,
    planned_steps: i64,
    skipped_steps: i64,
    tokens: i64,
    seconds: f64,
    loss: f64,
    held_out_loss: f64,
    is_last: i64,
}

type ProgressCallback =
    unsafe extern "C" fn(*mut hst_ctx, *const hst_finetune_progress, *mut c_void) -> bool;

declare! {
    fn hst_finetune_with(*mut hst_ctx, *const c_char, *const c_char, *const c_char,
        *const hst_finetune_options) -> hst_status;
}

options! {
    /// The options of [`finetune_with`]. Each is a flag of `halfstep finetune`, and messages name
    /// it so: "--seq-len" stands for `seq_len`.
    pub struct FinetuneOptions(hst_finetune_options, hst_finetune_options_init) {
        progress as Option<ProgressCallback>,
        user as *mut c_void,
        /// Trains a new adapter of this rank, and not every weight.
        pub lora: i64 as i64,
        /// The default is twice the rank.
        pub lora_alpha: f64 as f64,
        /// Such as "q_proj,v_proj". The default is all linear layers of the blocks.
        pub lora_targets: &str as *const c_char,
        /// Saves a whole model, and the adapter in a subfolder.
        pub merge: bool as i64,
        /// The folder of an adapter's model, if its config does not name one.
        pub base: impl AsRef<Path> as *const c_char,
        /// The default is 256 for running text and 1,024 for examples, within the model's limit.
        pub seq_len: i64 as i64,
        /// The sequences in a forward pass. The default is 4.
        pub batch_size: i64 as i64,
        /// The forward passes in a step. The default is 1.
        pub accumulate: i64 as i64,
        /// The share of the data that is held out. The default is a twentieth, up to 64 sequences.
        pub held_out: f64 as f64,
        /// A file that is held out instead.
        pub eval_data: impl AsRef<Path> as *const c_char,
        /// The steps between measures of the held-out loss, besides the first and the last.
        pub eval_every: i64 as i64,
        /// The default is 3, or all that `max_steps` needs.
        pub epochs: i64 as i64,
        /// The default is no limit.
        pub max_steps: i64 as i64,
        /// The default is 5e-5, or 3e-4 for an adapter. It decays along a cosine.
        pub lr: f64 as f64,
        /// The default is a twentieth of the steps, up to 100.
        pub warmup: i64 as i64,
        /// Of matrices alone. The default is 0.
        pub weight_decay: f64 as f64,
        /// The default is 1; 0 is none.
        pub clip_norm: f64 as f64,
        /// The default is 0.
        pub seed: u64 as u64,
        /// The default is bf16 if the model or the processor has it, else f16.
        pub precision: DType as i64,
        /// The default is the policy's, or else O1.
        pub level: Level as i64,
        /// The default has no rules.
        pub policy: &Policy as *mut hst_policy,
        /// As [`Optimizer::set_compact`](crate::Optimizer::set_compact). It implies bf16 at O2.
        pub compact: bool as i64,
        /// Runs each block again in backward, to save memory.
        pub recompute: bool as i64,
        /// The default is the CPU.
        pub device: Device as i64,
        /// Continues the run in `out`, or starts it if there is none.
        pub resume: bool as i64,
        /// Replaces the run in `out`.
        pub overwrite: bool as i64,
        /// Saves and stops after this many steps of the plan.
        pub stop_after: i64 as i64,
        /// The seconds between checkpoints. The default is 60.
        pub save_seconds: f64 as f64,
        /// The steps between checkpoints, instead.
        pub save_every: i64 as i64,
        group as *mut hst_group,
        exchange as i64,
    }
}

/// How far a fine-tuning run has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FinetuneProgress {
    /// The steps so far, with the skipped ones and those before a resume.
    pub steps: i64,
    /// The steps of the whole run.
    pub planned_steps: i64,
    /// The steps that overflowed.
    pub skipped_steps: i64,
    /// The tokens that this call has trained on.
    pub tokens: i64,
    /// The time of this call's steps.
    pub seconds: f64,
    /// The mean of the last 20 steps, in nats per token; NaN before any.
    pub loss: f64,
    /// The latest, in f32; NaN if there is none.
    pub held_out_loss: f64,
    /// The result is saved, and no report follows.
    pub is_last: bool,
}

/// A run makes one report at a time, and a run inside the closure has a closure of its own.
unsafe extern "C" fn report<F: FnMut(&FinetuneProgress) -> ControlFlow<()>>(
    _: *mut hst_ctx,
    raw: *const hst_finetune_progress,
    user: *mut c_void,
) -> bool {
    let (raw, closure) = unsafe { (&*raw, &mut *user.cast::<F>()) };
    let progress = FinetuneProgress {
        steps: raw.steps,
        planned_steps: raw.planned_steps,
        skipped_steps: raw.skipped_steps,
        tokens: raw.tokens,
        seconds: raw.seconds,
        loss: raw.loss,
        held_out_loss: raw.held_out_loss,
        is_last: raw.is_last != 0,
    };
    run_callback(|| Ok(closure(&progress).is_continue())).unwrap_or(false)
}

/// Trains the model or adapter in the folder `model` on the file `data`, as `halfstep finetune`
/// does, and saves the result, a checkpoint and the metrics in the folder `out`.
pub fn finetune(
    model: impl AsRef<Path>,
    data: impl AsRef<Path>,
    out: impl AsRef<Path>,
) -> Result<()> {
    let options = FinetuneOptions::new();
    finetune_with(model, data, out, &options, |_| ControlFlow::Continue(()))
}

/// The same with options. `progress` runs before the first step, after each, and at the end.
/// Breaking cancels: the run is saved, so that it can be resumed, and the call succeeds.
pub fn finetune_with<F: FnMut(&FinetuneProgress) -> ControlFlow<()>>(
    model: impl AsRef<Path>,
    data: impl AsRef<Path>,
    out: impl AsRef<Path>,
    options: &FinetuneOptions,
    mut progress: F,
) -> Result<()> {
    let (model, data, out) = (text(model)?, text(data)?, text(out)?);
    let mut options = options.clone();
    options.raw.progress = Some(report::<F>);
    options.raw.user = (&raw mut progress).cast();
    call!(hst_finetune_with(&model, &data, &out, options.checked()?))
}

#[test]
fn progress_matches_the_headers() {
    crate::headers::assert_holds(&layout!(hst_finetune_progress: [own_size], [steps],
        [planned_steps], [skipped_steps], [tokens], [seconds], [loss], [held_out_loss], [is_last]));
}
