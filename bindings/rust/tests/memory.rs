//! The counters belong to the process, so this program has just one test.

use std::panic::{AssertUnwindSafe, catch_unwind};

use halfstep::ops::MseLossOptions;
use halfstep::{DType, Device, Module, Optimizer, Result, Scaler, Status, Tensor};
use halfstep::{autocast, memory, nn};

fn train_fail_and_panic() -> Result<()> {
    let x = Tensor::ones(&[2, 4], None)?;
    let captured = x.clone();
    let own = Module::new("own", move |_, inputs| {
        let sum = inputs[0].add(&captured)?;
        assert!(inputs.len() == 1);
        Ok(vec![sum.sort(1, false)?.0])
    })?;
    let model = nn::sequential(&[("fc", nn::linear(4, 4)?), ("own", own.clone())])?;
    let optimizer = Scaler::new()?.wrap(&Optimizer::adamw(&model.parameters()?, 0.1)?)?;
    let options = MseLossOptions::new().weight(&x);
    let loss = autocast(DType::F16, || {
        model.forward(&x)?.mse_loss_with(&x, &options)
    })?;
    optimizer.backward_step(&loss)?;

    assert!(own.call(&x.split(3, 1)?).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| own.call(&[&x, &x]))).is_err());
    assert!(memory::live_tensors() > 0 && memory::live_bytes(Device::CPU) > 0);
    Ok(())
}

#[test]
fn nothing_is_left_after_steps_errors_and_panics() -> Result<()> {
    train_fail_and_panic()?;
    std::thread::spawn(train_fail_and_panic).join().unwrap()?;

    memory::set_limit(Device::CPU, 1 << 20)?;
    let refused = Tensor::zeros(&[1 << 20], None).map_err(|error| error.status());
    assert_eq!(refused.err(), Some(Status::NoMemory));
    memory::set_limit(Device::CPU, 0)?;
    Tensor::zeros(&[1 << 20], None)?;
    assert!(memory::peak_bytes(Device::CPU) >= 4 << 20);

    assert_eq!(
        (memory::live_tensors(), memory::live_bytes(Device::CPU)),
        (0, 0)
    );
    Ok(())
}
