use halfstep::nn::{self, ConvOptions, LinearOptions, LossOptions};
use halfstep::{DType, Error, LoadOptions, Module, Result, Status, Tensor, autocast};

use crate::support::*;

/// gain * input + offset
fn affine(gain: f32) -> Result<Module> {
    let module = Module::new("affine", |this, inputs| {
        let scaled = inputs[0].mul(&this.parameter("gain")?)?;
        Ok(vec![scaled.add(&this.buffer("offset")?)?])
    })?;
    module.add_parameter("gain", &vector(&[gain]))?;
    module.add_buffer("offset", &vector(&[1.0]), true)?;
    Ok(module)
}

#[test]
fn stock_modules_take_options_and_have_pytorchs_names() -> Result<()> {
    let model = nn::sequential(&[
        (
            "conv",
            nn::conv2d_with(1, 2, 3, &ConvOptions::new().padding(1))?,
        ),
        ("norm", nn::batch_norm(2)?),
        ("pool", nn::max_pool2d(2)?),
        ("flat", nn::flatten()?),
        (
            "fc",
            nn::linear_with(8, 6, &LinearOptions::new().bias(false))?,
        ),
    ])?;
    model.add("split", &nn::unflatten(1, &[2, -1])?)?;
    assert_eq!(model.forward(&counting(&[5, 1, 4, 4]))?.sizes(), [5, 2, 3]);
    assert_eq!(
        names(&model.parameters()?),
        [
            "conv.weight",
            "conv.bias",
            "norm.weight",
            "norm.bias",
            "fc.weight"
        ]
    );
    assert_eq!(names(&model.buffers()?)[0], "norm.running_mean");
    assert_eq!(model.child("fc")?.kind(), "linear");
    assert_fails(
        model.forward(&counting(&[5, 1, 6, 6])),
        Status::Shape,
        "module at fc",
    );
    assert_fails(model.child("fc3"), Status::NotFound, "fc3");
    assert_fails(
        model.add("self", &model),
        Status::Argument,
        "contain itself",
    );
    assert_fails(nn::dropout(2.0), Status::Argument, "p");
    Ok(())
}

#[test]
fn a_module_takes_several_inputs() -> Result<()> {
    let loss = nn::loss_with("mse_loss", &LossOptions::new().reduction("sum"))?;
    let results = loss.call(&[vector(&[1.0, 2.0]), vector(&[0.0, 0.0])])?;
    assert_eq!((results.len(), results[0].item()?), (1, 5.0));
    Ok(())
}

#[test]
fn eval_mode_switches_dropout_off() -> Result<()> {
    let (dropout, ones) = (nn::dropout(0.5)?, Tensor::ones(&[64], None)?);
    assert!(dropout.is_training() && values(&dropout.forward(&ones)?).contains(&0.0));
    dropout.set_training(false)?;
    assert_eq!(values(&dropout.forward(&ones)?), [1.0; 64]);
    Ok(())
}

#[test]
fn a_users_module_runs_within_stock_ones_and_gets_gradients() -> Result<()> {
    let model = nn::sequential(&[("first", affine(2.0)?), ("second", affine(3.0)?)])?;
    let result = model.forward(&vector(&[5.0]))?;
    result.backward()?;
    assert_eq!(result.item()?, 34.0);
    assert_eq!(gradient(&model.parameter("first.gain")?), [15.0]);
    model.set_requires_grad(false)?;
    assert!(!model.forward(&vector(&[5.0]))?.requires_grad());
    Ok(())
}

#[test]
fn a_users_module_sees_the_region_and_returns_several() -> Result<()> {
    let module = Module::new("pair", |_, inputs| {
        let product = || inputs[0].mm(&inputs[1]);
        Ok(vec![product()?, autocast(DType::F32, product)?])
    })?;
    let x = counting(&[2, 2]);
    let results = autocast(DType::F16, || module.call(&[&x, &x]))?;
    assert_eq!(format!("{results:?}"), "[f16[2, 2], f32[2, 2]]");
    Ok(())
}

#[test]
fn a_duplicate_has_its_own_state() -> Result<()> {
    let (original, x) = (affine(2.0)?, vector(&[1.0]));
    let copy = original.duplicate()?;
    copy.load_state(&affine(7.0)?.state()?)?;
    assert_eq!(
        (original.forward(&x)?.item()?, copy.forward(&x)?.item()?),
        (3.0, 8.0)
    );
    let part = [("gain", vector(&[4.0]))];
    assert_fails(copy.load_state(&part), Status::NotFound, "offset");
    copy.load_state_with(&part, &LoadOptions::new().strict(false))?;
    assert_eq!(copy.forward(&x)?.item()?, 5.0);
    Ok(())
}

#[test]
fn a_closures_error_reaches_the_caller_with_its_place() -> Result<()> {
    let picky = Module::new("picky", |_, _| {
        Err(Error::new(Status::Index, "100%s \0 wrong"))
    })?;
    let model = nn::sequential(&[("inner", picky)])?;
    let message = r"100%s \0 wrong (in the picky module at inner)";
    assert_fails(model.forward(&vector(&[1.0])), Status::Index, message);
    Ok(())
}
