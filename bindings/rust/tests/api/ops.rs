//! One test for each way in which the table's arguments and results reach Rust.

use halfstep::ops::*;
use halfstep::{DType, Device, Generator, Result, Status, Stream, Tensor};

use crate::support::*;

#[test]
fn an_op_has_functional_in_place_and_out_forms() -> Result<()> {
    let (x, out) = (vector(&[-1.0, 2.0]), vector(&[]));
    assert_eq!(values(&x.relu()?), [0.0, 2.0]);
    x.neg_out(&out)?;
    assert_eq!(values(&out), [1.0, -2.0]);
    x.add_with_(&out, &AddOptions::new().alpha(3))?;
    assert_eq!(values(&x), [2.0, -4.0]);
    Ok(())
}

#[test]
fn a_scalar_keeps_its_kind_and_its_bits() -> Result<()> {
    let one = Tensor::ones(&[], Some(DType::I64))?;
    assert_eq!(
        one.add_scalar(1i64 << 60)?.to_vec::<i64>()?,
        [(1 << 60) + 1]
    );
    assert_eq!(one.add_scalar(0.5)?.dtype(), DType::F32);
    assert_eq!(Tensor::full(&[1], true, None)?.dtype(), DType::Bool);
    assert_eq!(Tensor::scalar_pow(2, &vector(&[3.0]))?.item()?, 8.0);
    Ok(())
}

#[test]
fn optional_arguments_are_options() -> Result<()> {
    let x = vector(&[-3.0, 7.0, 1.0]);
    assert_eq!(values(&x.clamp(None, Some(2.into()))?), [-3.0, 2.0, 1.0]);
    assert_eq!(values(&x.slice(0, Some(1), None, 1)?), [7.0, 1.0]);
    assert_eq!(x.div_rounded_scalar(2, Some("floor"))?.sum()?.item()?, 1.0);
    assert_eq!(x.div_rounded_scalar(2, None)?.sum()?.item()?, 2.5);
    let weight = counting(&[1, 3]);
    assert_eq!(x.linear(&weight, None)?.item()?, 9.0);
    assert_eq!(x.linear(&weight, Some(&vector(&[1.0])))?.item()?, 10.0);
    let cell = counting(&[1, 1]);
    assert_eq!(cell.squeeze(Some(&[0]))?.sizes(), [1]);
    assert_eq!(cell.squeeze(None)?.sizes(), []);
    Ok(())
}

#[test]
fn options_start_as_the_defaults() -> Result<()> {
    let x = counting(&[2, 3]);
    assert_eq!(x.sum_with(&SumOptions::default())?.item()?, 15.0);
    let rows = x.sum_with(&SumOptions::new().dim(&[1]).keepdim(true).dtype(DType::F64))?;
    assert_eq!(format!("{rows:?}"), "f64[2, 1]");
    assert_eq!(values(&rows), [3.0, 12.0]);
    assert_eq!(
        Tensor::eye_with(2, None, &EyeOptions::new().m(3))?.sizes(),
        [2, 3]
    );
    let padded = vector(&[1.0]).pad_with(&[1, 0], &PadOptions::new().value(9.0))?;
    assert_eq!(values(&padded), [9.0, 1.0]);
    let wider = InterpolateOptions::new().scale_factor(&[2.0]);
    let image = counting(&[1, 1, 2]).interpolate_with(None, &wider)?;
    assert_eq!(values(&image), [0.0, 0.0, 1.0, 1.0]);
    Ok(())
}

#[test]
fn options_own_what_they_were_given() -> Result<()> {
    let options = {
        let (reduction, weight) = (String::from("sum"), vector(&[2.0, 3.0]));
        let first = MseLossOptions::new().reduction(&reduction).weight(&weight);
        vec![first.clone()]
    };
    let loss = vector(&[1.0, 2.0]).mse_loss_with(&vector(&[0.0, 0.0]), &options[0])?;
    assert_eq!(loss.item()?, 14.0);
    Ok(())
}

#[test]
fn several_results_are_a_tuple() -> Result<()> {
    let x = vector(&[5.0, 9.0, 1.0]);
    let (largest, place) = x.max_dim(0)?;
    assert_eq!((largest.item()?, place.item()?), (9.0, 1.0));
    let (least, places) = x.topk_with(2, 0, &TopkOptions::new().largest(false))?;
    assert_eq!(
        (values(&least), places.to_vec::<i64>()?),
        (vec![1.0, 5.0], vec![2, 0])
    );
    x.sort_out(0, true, &least, &places)?;
    assert_eq!(values(&least), [9.0, 5.0, 1.0]);
    assert_fails(x.max_dim(3), Status::Index, "max");
    Ok(())
}

#[test]
fn lists_hold_tensors_or_references() -> Result<()> {
    let parts = counting(&[3]).split(2, 0)?;
    assert_eq!(values(&Tensor::cat(&parts, 0)?), [0.0, 1.0, 2.0]);
    assert_eq!(
        values(&Tensor::cat(&[&parts[1], &parts[0]], 0)?),
        [2.0, 0.0, 1.0]
    );
    assert_fails(Tensor::cat(&parts[..0], 0), Status::Argument, "cat");
    Ok(())
}

#[test]
fn foreach_ops_act_on_each_place() -> Result<()> {
    let list = [vector(&[1.0, 2.0]), vector(&[3.0])];
    Tensor::foreach_mul_scalar_list_(&list, &[10, 100])?;
    let sums = Tensor::foreach_add_with(&list, &list, &ForeachAddOptions::new().alpha(0.5))?;
    assert_eq!(values(&Tensor::cat(&sums, 0)?), [15.0, 30.0, 450.0]);
    assert!(Tensor::foreach_neg(&list[..0])?.is_empty());
    assert_fails(
        Tensor::foreach_add_(&list, &list[..1]),
        Status::Shape,
        "foreach_add",
    );
    Ok(())
}

#[test]
fn a_seed_repeats_the_draws() -> Result<()> {
    halfstep::seed(5)?;
    let first = values(&Tensor::rand(&[4], None)?);
    let seeded = RandOptions::new().generator(&Generator::new(5)?);
    assert_eq!(values(&Tensor::rand_with(&[4], None, &seeded)?), first);
    assert_ne!(values(&Tensor::rand_with(&[4], None, &seeded)?), first);
    Ok(())
}

#[test]
fn an_op_runs_on_a_stream() -> Result<()> {
    let (main, side) = (Stream::current(Device::CPU)?, Stream::new(Device::CPU)?);
    let x = vector(&[2.0]).to_device(Device::CPU)?;
    side.wait_stream(&main)?;
    x.record_stream(&side)?;
    let square = unsafe { side.run(|| x.square()) }?;
    Device::CPU.synchronize()?;
    assert_eq!(square.item()?, 4.0);
    Ok(())
}

#[test]
fn an_error_names_the_op_and_the_next_call_works() -> Result<()> {
    let x = counting(&[2, 3]);
    assert_fails(x.mm(&x), Status::Shape, "mm: ");
    assert_fails(
        x.gelu_with(&GeluOptions::new().approximate("?")),
        Status::Argument,
        "gelu",
    );
    assert_eq!(x.mm(&x.t()?)?.sizes(), [2, 2]);
    Ok(())
}
