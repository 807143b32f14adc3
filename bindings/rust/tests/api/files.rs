use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use halfstep::io::{self, Safetensors, SafetensorsOptions};
use halfstep::{Checkpoint, CheckpointFile, DType, Generator, Module, Optimizer, Position};
use halfstep::{Result, Scaler, Status, Tensor, Value, autocast, nn};

use crate::support::*;

#[test]
fn idx_and_npy_files_load() -> Result<()> {
    let path = folder("arrays").join("array");
    fs::write(&path, [0, 0, 8, 2, 0, 0, 0, 1, 0, 0, 0, 2, 7, 9]).unwrap();
    let tensor = io::read_idx(&path)?;
    assert_eq!(
        (tensor.sizes(), tensor.to_vec::<u8>()?),
        (vec![1, 2], vec![7, 9])
    );
    assert_fails(io::read_npy(&path), Status::Corrupt, "array");

    let header = b"{'descr': '|b1', 'fortran_order': False, 'shape': (2,), }\n";
    let start = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..]].concat();
    fs::write(&path, [&start, &header[..], &[2, 0]].concat()).unwrap();
    assert_eq!(io::read_npy(&path)?.to_vec::<bool>()?, [true, false]);
    assert_fails(io::read_idx(&path), Status::Corrupt, "array");
    Ok(())
}

#[test]
fn safetensors_keep_names_types_and_metadata() -> Result<()> {
    let path = folder("safetensors").join("weights");
    let tensors = [
        ("größe", vector(&[1.5]).to(DType::BF16)?),
        ("other", counting(&[2])),
    ];
    let options = SafetensorsOptions::new()
        .metadata(&[("note", "é")])
        .checksums(true);
    io::write_safetensors_with(&path, &tensors, &options)?;
    let file = Safetensors::open(&path)?;
    assert!(file.metadata()?.contains(&("note".into(), "é".into())));
    let first = file.tensor("größe")?;
    assert_eq!((first.dtype(), first.item()?), (DType::BF16, 1.5));
    assert_eq!(file.tensors()?.len(), 2);
    assert_fails(file.tensor("third"), Status::NotFound, "third");
    Ok(())
}

#[test]
fn a_path_need_not_be_utf8() -> Result<()> {
    let path = folder("bytes").join(OsStr::from_bytes(b"caf\xE9"));
    assert_fails(Safetensors::open(&path), Status::NotFound, "caf");
    io::write_safetensors(&path, &[("x", vector(&[3.0]))])?;
    assert!(path.is_file());
    assert_eq!(Safetensors::open(&path)?.tensor("x")?.item()?, 3.0);
    Ok(())
}

struct Run {
    model: Module,
    optimizer: Optimizer,
    checkpoint: Checkpoint,
}

impl Run {
    fn new() -> Result<Self> {
        let model = nn::linear(3, 2)?;
        let optimizer = Scaler::new()?.wrap(&Optimizer::adam(&model.parameters()?, 0.1)?)?;
        let checkpoint = Checkpoint::new()?;
        checkpoint.add("model", &model)?;
        checkpoint.add("optimizer", &optimizer)?;
        checkpoint.add("random", &Generator::current()?)?;
        Ok(Self {
            model,
            optimizer,
            checkpoint,
        })
    }

    fn weights_after_steps(&self) -> Result<Vec<f32>> {
        for _ in 0..5 {
            let x = Tensor::randn(&[4, 3], None)?;
            let loss = autocast(DType::F16, || self.model.forward(&x)?.square()?.mean())?;
            self.optimizer.backward_step(&loss)?;
        }
        self.model.parameter("weight")?.to_vec()
    }
}

#[test]
fn a_resumed_run_has_the_same_bits() -> Result<()> {
    let path = folder("resume").join("run");
    let unbroken = Run::new()?;
    let saved = unbroken.weights_after_steps()?;
    unbroken.checkpoint.save(&path)?;
    let expected = unbroken.weights_after_steps()?;
    assert_ne!(saved, expected);

    let (resumed, file) = (Run::new()?, CheckpointFile::open(&path)?);
    resumed.checkpoint.load(&file)?;
    assert_eq!(resumed.weights_after_steps()?, expected);
    assert!(
        file.contents()?
            .contains(&("random".into(), "generator".into()))
    );
    resumed.checkpoint.add("extra", &vector(&[1.0]))?;
    assert_fails(resumed.checkpoint.load(&file), Status::NotFound, "extra");
    Ok(())
}

#[test]
fn a_checkpoint_keeps_values_and_positions() -> Result<()> {
    let path = folder("values").join("run");
    let saved = [
        Value::None,
        true.into(),
        i64::MIN.into(),
        0.1.into(),
        "naïve".into(),
        DType::BF16.into(),
        vec![1, -2].into(),
        vec![0.5].into(),
        Value::Ints(Vec::new()),
    ];
    let position = Position {
        seed: u64::MAX,
        epoch: 2,
        sample: 3,
    };
    let checkpoint = Checkpoint::new()?;
    for (index, value) in saved.iter().enumerate() {
        checkpoint.set_value(&index.to_string(), value.clone())?;
    }
    checkpoint.set_position("data", position)?;
    checkpoint.save(&path)?;

    let file = CheckpointFile::open(&path)?;
    for (index, value) in saved.iter().enumerate() {
        assert_eq!(&file.value(&index.to_string())?, value);
    }
    assert_eq!(file.position("data")?, position);
    assert_fails(file.value("data"), Status::Type, "data");
    fs::write(&path, "no checkpoint").unwrap();
    assert_fails(CheckpointFile::open(&path), Status::Corrupt, "run");
    Ok(())
}
