use halfstep::{DType, Level, Optimizer, Policy, Result, Status};
use halfstep::{autocast, autocast_dtype, autocast_with, nn};

use crate::support::*;

fn product_dtype() -> Result<DType> {
    let x = counting(&[2, 2]);
    Ok(x.mm(&x)?.dtype())
}

#[test]
fn regions_nest_and_end() -> Result<()> {
    autocast(DType::F16, || {
        assert_eq!(autocast(DType::BF16, product_dtype)?, DType::BF16);
        assert_eq!(autocast(DType::F32, product_dtype)?, DType::F32);
        assert_eq!(
            (autocast_dtype(), product_dtype()?),
            (DType::F16, DType::F16)
        );
        Ok(())
    })?;
    assert_fails(
        autocast(DType::F16, || vector(&[]).item()),
        Status::Shape,
        "item",
    );
    assert_fails(autocast(DType::I64, product_dtype), Status::Type, "i64");
    assert_eq!(product_dtype()?, DType::F32);
    Ok(())
}

#[test]
fn a_policy_changes_ops_within_its_modules() -> Result<()> {
    let model = nn::sequential(&[("body", nn::linear(2, 2)?), ("head", nn::linear(2, 2)?)])?;
    let x = counting(&[1, 2]);
    let plain = Policy::new(Level::O1)?;
    let under = |policy: &Policy| autocast_with(DType::F16, policy, || model.forward(&x));
    assert_eq!(
        under(&plain.deny("linear", Some("head"))?)?.dtype(),
        DType::F32
    );
    assert_eq!(
        under(&plain.deny("linear", Some("body"))?)?.dtype(),
        DType::F16
    );
    let low = autocast_with(DType::F16, &plain.allow("softmax", None)?, || x.softmax(1))?;
    assert_eq!(low.dtype(), DType::F16);
    assert_fails(
        plain.allow("no_such_op", None),
        Status::Argument,
        "no_such_op",
    );
    Ok(())
}

#[test]
fn a_policy_survives_text_and_files() -> Result<()> {
    let path = folder("policy").join("policy.json");
    let policy: Policy = r#"{"version": 1, "level": "O2", "deny": ["mm"]}"#.parse()?;
    policy.save(&path)?;
    let built = Policy::new(Level::O2)?.deny("mm", None)?;
    assert_eq!(Policy::load(&path)?.to_json()?, built.to_json()?);
    assert_fails("{".parse::<Policy>(), Status::Corrupt, "1");
    Ok(())
}

#[test]
fn a_module_can_have_its_own_region() -> Result<()> {
    let (model, x) = (nn::linear(2, 2)?, counting(&[1, 2]));
    model.set_autocast(Some(DType::BF16), None)?;
    assert_eq!(model.forward(&x)?.dtype(), DType::BF16);
    model.set_autocast(None, None)?;
    assert_eq!(model.forward(&x)?.dtype(), DType::F32);
    Ok(())
}

#[test]
fn decorating_rounds_parameters_and_keeps_masters() -> Result<()> {
    let model = nn::linear(1, 1)?;
    let weight = model.parameter("weight")?;
    weight.write(&[0.1f32])?;
    let optimizer = Optimizer::sgd(&model.parameters()?, 0.1)?;
    assert_fails(
        model.decorate(DType::F16, &[], &["bias", "tail"]),
        Status::NotFound,
        "tail",
    );
    model.decorate(DType::F16, &[&optimizer], &["bias"])?;
    assert_eq!(
        (weight.dtype(), model.parameter("bias")?.dtype()),
        (DType::F16, DType::F32)
    );
    assert_eq!(values(&optimizer.master(&weight)?), [0.1]);
    Ok(())
}
