use halfstep::optim::{AdamwOptions, ScheduleOptions, SgdOptions};
use halfstep::{Optimizer, Result, Scaler, ScalerOptions, Status, Tensor};

use crate::support::*;

type Rule = fn(&[(&'static str, Tensor)], f64) -> Result<Optimizer>;

/// Each rule, and where its first step at rate 0.1 takes a weight of 1 whose gradient is 2.
const RULES: [(Rule, f64); 5] = [
    (Optimizer::sgd, 0.8),
    (Optimizer::adam, 0.9),
    (Optimizer::adamw, 0.899),
    (Optimizer::adagrad, 0.9),
    (Optimizer::rowwise_adagrad, 1.0 - 0.2 / (2.0 + 1e-5)),
];

fn weight_under_sgd() -> Result<(Tensor, Optimizer)> {
    let weight = leaf(&[1.0]);
    let optimizer = Optimizer::sgd(&[("weight", &weight)], 0.1)?;
    Ok((weight, optimizer))
}

#[test]
fn each_rule_steps_alike_with_and_without_a_scaler() -> Result<()> {
    for (rule, expected) in RULES {
        for scaler in [None, Some(Scaler::new()?)] {
            let weight = leaf(&[1.0]);
            let plain = rule(&[("weight", weight.clone())], 0.1)?;
            let optimizer = scaler.map_or(Ok(plain.clone()), |scaler| scaler.wrap(&plain))?;
            optimizer.backward_step(&weight.mul_scalar(2)?)?;
            assert_near(weight.item()?, expected);
        }
    }
    Ok(())
}

#[test]
fn options_reach_the_rule() -> Result<()> {
    let weight = leaf(&[1.0]);
    let named = [("weight", &weight)];
    let optimizer = Optimizer::sgd_with(&named, 0.1, &SgdOptions::new().momentum(0.5))?;
    for _ in 0..2 {
        optimizer.backward_step(&weight.sum()?)?;
    }
    assert_near(weight.item()?, 1.0 - 0.1 - 0.15);
    let wrong = AdamwOptions::new().beta1(2.0);
    assert_fails(
        Optimizer::adamw_with(&named, 0.1, &wrong),
        Status::Argument,
        "beta1",
    );
    Ok(())
}

#[test]
fn groups_and_joined_optimizers_step_together() -> Result<()> {
    let ((first, optimizer), (second, other)) = (weight_under_sgd()?, weight_under_sgd()?);
    let third = leaf(&[1.0]);
    let group = optimizer.add_group(&[("bias", &third)])?;
    optimizer.set(group, "lr", 0.5)?;
    other.set_matching("w*", "weight_decay", 1.0)?;
    assert_eq!(
        (optimizer.get(0, "lr")?, optimizer.get(group, "lr")?),
        (0.1, 0.5)
    );
    assert_fails(optimizer.get(0, "beta1"), Status::NotFound, "beta1");
    Optimizer::join(&[&optimizer, &other])?.backward_step(&first.add(&second)?.add(&third)?)?;
    assert_near(first.item()?, 0.9);
    assert_near(second.item()?, 0.8);
    assert_near(third.item()?, 0.5);
    Ok(())
}

#[test]
fn gradients_accumulate_and_are_clipped() -> Result<()> {
    let (weight, optimizer) = weight_under_sgd()?;
    optimizer.set_clip_norm(1.0)?;
    optimizer.backward(&weight.mul_scalar(4)?, 0.5)?;
    optimizer.backward(&weight.mul_scalar(8)?, 0.25)?;
    optimizer.step()?;
    optimizer.zero_grad()?;
    assert_eq!(optimizer.grad_norm()?, 4.0);
    assert_near(weight.item()?, 0.9);
    assert!(weight.grad()?.is_none());
    Ok(())
}

#[test]
fn schedules_follow_the_applied_steps() -> Result<()> {
    let (weight, optimizer) = weight_under_sgd()?;
    optimizer.set_lr(1.0)?;
    optimizer.backward_step(&weight.sum()?)?;
    optimizer.backward_step(&weight.mul_scalar(f64::INFINITY)?)?;
    assert_eq!(
        (optimizer.applied_steps()?, optimizer.skipped_steps()?),
        (1, 1)
    );
    optimizer.cosine_schedule(3)?;
    assert_near(optimizer.lr()?, 0.75);
    optimizer.linear_schedule_with(4, &ScheduleOptions::new().final_factor(0.5))?;
    assert_near(optimizer.lr()?, 0.875);
    optimizer.step_schedule(1, 0.25)?;
    assert_near(optimizer.lr()?, 0.25);
    optimizer.warmup_schedule(4)?;
    assert_near(optimizer.lr()?, 0.5);
    assert_fails(
        optimizer.cosine_schedule(-1),
        Status::Argument,
        "total_steps",
    );
    Ok(())
}

#[test]
fn an_overflow_skips_the_step_and_lowers_the_scale() -> Result<()> {
    let (weight, plain) = weight_under_sgd()?;
    let scaler = Scaler::new_with(&ScalerOptions::new().init_scale(1024.0))?;
    let optimizer = scaler.wrap(&plain)?;
    optimizer.backward_step(&weight.mul_scalar(1e37)?)?;
    assert!(!optimizer.was_applied()? && !scaler.is_stuck()?);
    assert_eq!((weight.item()?, scaler.get_scale()?), (1.0, 512.0));
    assert_fails(scaler.wrap(&optimizer), Status::Argument, "wrapped");
    Ok(())
}

#[test]
fn a_scaler_also_works_by_hand() -> Result<()> {
    let ((weight, optimizer), scaler) = (weight_under_sgd()?, Scaler::new()?);
    scaler.set_scale(8.0)?;
    scaler.set("growth_interval", 1.0)?;
    scaler.scale(&weight.sum()?)?.backward()?;
    assert_eq!(gradient(&weight), [8.0]);
    scaler.unscale(&optimizer)?;
    assert_fails(scaler.unscale(&optimizer), Status::State, "unscale");
    assert_eq!(gradient(&weight), [1.0]);
    scaler.step(&optimizer)?;
    scaler.update()?;
    assert_near(weight.item()?, 0.9);
    assert_eq!(scaler.get_scale()?, 8.0 * scaler.get("growth_factor")?);
    Ok(())
}
