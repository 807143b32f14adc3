//! Trains a classifier on Fashion-MNIST in f16. It fails if the test accuracy is below 80%, which
//! 200 steps reach, or if a tensor is left at the end.
//!
//! Usage: fashion_mnist [STEPS [DATA_FOLDER]]

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use halfstep::{DType, Module, Optimizer, Result, Scaler, Tensor};
use halfstep::{autocast, io, memory, nn, no_grad};

const BATCH: i64 = 128;
const DEFAULT_STEPS: i64 = 1400;
const LEAST_ACCURACY: f64 = 0.8;

fn load(folder: &Path, part: &str) -> Result<(Tensor, Tensor)> {
    let images = io::read_idx(folder.join(format!("{part}-images-idx3-ubyte.gz")))?;
    let labels = io::read_idx(folder.join(format!("{part}-labels-idx1-ubyte.gz")))?;
    Ok((images, labels))
}

fn predict(model: &Module, images: &Tensor) -> Result<Tensor> {
    model.forward(&images.flatten(1)?.div_scalar(255.0)?)
}

fn train(model: &Module, folder: &Path, steps: i64) -> Result<()> {
    let (images, labels) = load(folder, "train")?;
    let batches = Tensor::randperm(labels.count())?.split(BATCH, 0)?;

    let adamw = Optimizer::adamw(&model.parameters()?, 3e-3)?;
    adamw.cosine_schedule(steps)?;
    let optimizer = Scaler::new()?.wrap(&adamw)?;

    for (step, picks) in (0..steps).zip(batches.iter().cycle()) {
        let loss = autocast(DType::F16, || {
            let logits = predict(model, &images.index_select(0, picks)?)?;
            logits.cross_entropy(&labels.index_select(0, picks)?)
        })?;
        optimizer.backward_step(&loss)?; // scale, backward, update or skip, rescale
        if step % 200 == 0 {
            println!("step {step:4}  loss {:.3}", loss.item()?);
        }
    }
    Ok(())
}

fn test_accuracy(model: &Module, folder: &Path) -> Result<f64> {
    let (images, labels) = load(folder, "t10k")?;
    let guesses = no_grad(|| predict(model, &images)?.argmax(Some(1)))?;
    Ok(guesses.eq(&labels)?.sum()?.item()? / labels.count() as f64)
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let steps = match arguments.next() {
        Some(steps) => steps.to_str().and_then(|steps| steps.parse().ok()),
        None => Some(DEFAULT_STEPS),
    };
    let steps = steps.ok_or("Usage: fashion_mnist [STEPS [DATA_FOLDER]]")?;
    let default_folder = "/usr/share/datasets/fashion-mnist".into();
    let folder = PathBuf::from(arguments.next().unwrap_or(default_folder));

    let model = nn::sequential(&[
        ("fc1", nn::linear(784, 256)?),
        ("act", nn::relu()?),
        ("fc2", nn::linear(256, 10)?),
    ])?;
    train(&model, &folder, steps)?;
    let accuracy = test_accuracy(&model, &folder)?;
    println!("test accuracy {:.2}%", 100.0 * accuracy);

    drop(model);
    println!("live tensors {}", memory::live_tensors());
    if memory::live_tensors() != 0 {
        return Err("No tensor should be left.".into());
    }
    if accuracy < LEAST_ACCURACY {
        return Err(format!("The accuracy is below {}%.", 100.0 * LEAST_ACCURACY).into());
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
