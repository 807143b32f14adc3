use std::fs;
use std::path::{Path, PathBuf};

use halfstep::{Result, Status, Tensor};

pub fn vector(values: &[f32]) -> Tensor {
    Tensor::from_slice(values, &[values.len() as i64]).unwrap()
}

pub fn leaf(values: &[f32]) -> Tensor {
    let tensor = vector(values);
    tensor.set_requires_grad(true).unwrap();
    tensor
}

/// 0, 1, 2 and so on, in f32.
pub fn counting(sizes: &[i64]) -> Tensor {
    let values: Vec<f32> = (0..sizes.iter().product()).map(|n: i64| n as f32).collect();
    Tensor::from_slice(&values, sizes).unwrap()
}

pub fn values(tensor: &Tensor) -> Vec<f32> {
    tensor.to_vec().unwrap()
}

pub fn gradient(tensor: &Tensor) -> Vec<f32> {
    values(&tensor.grad().unwrap().expect("it has a gradient"))
}

pub fn names<T>(entries: &[(String, T)]) -> Vec<&str> {
    entries.iter().map(|(name, _)| name.as_str()).collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T>, status: Status, words: &str) {
    let error = result.err().expect("it fails");
    assert_eq!(error.status(), status, "{error}");
    assert!(error.message().contains(words), "{error}");
}

/// An empty folder, within the target folder.
pub fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}
