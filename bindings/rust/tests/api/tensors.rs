use halfstep::{BF16, DType, Device, Element, F16, Result, Status, Tensor};

use crate::support::*;

fn round_trip<T: Element>(elements: &[T], dtype: DType) -> Result<Vec<T>> {
    let tensor = Tensor::from_slice(elements, &[elements.len() as i64])?;
    assert_eq!(tensor.dtype(), dtype);
    tensor.to_vec()
}

#[test]
fn every_element_type_keeps_its_bits() -> Result<()> {
    assert_eq!(round_trip(&[0.1f32, -2.0], DType::F32)?, [0.1, -2.0]);
    assert_eq!(round_trip(&[0.1f64, 1e300], DType::F64)?, [0.1, 1e300]);
    assert_eq!(round_trip(&[i64::MAX, -1], DType::I64)?, [i64::MAX, -1]);
    assert_eq!(round_trip(&[i32::MIN, 7], DType::I32)?, [i32::MIN, 7]);
    assert_eq!(round_trip(&[255u8, 0], DType::U8)?, [255, 0]);
    assert_eq!(round_trip(&[true, false], DType::Bool)?, [true, false]);
    assert_eq!(
        round_trip(&[F16::from_bits(1)], DType::F16)?[0].to_bits(),
        1
    );
    assert_eq!(
        round_trip(&[BF16::from_bits(0x8080)], DType::BF16)?[0].to_bits(),
        0x8080
    );
    assert!(round_trip::<f32>(&[], DType::F32)?.is_empty());
    Ok(())
}

#[test]
fn reads_and_writes_convert() -> Result<()> {
    let tensor = vector(&[1.0 + 2f32.powi(-11), 2f32.powi(-15)]);
    let halves = tensor.to_vec()?.into_iter().map(F16::to_bits);
    assert_eq!(halves.collect::<Vec<_>>(), [0x3C00, 0x0200]);
    tensor.write(&[BF16::from_bits(0x3FC0), BF16::default()])?;
    assert_eq!(values(&tensor), [1.5, 0.0]);
    assert_eq!(tensor.to_vec::<bool>()?, [true, false]);
    Ok(())
}

#[test]
fn a_tensor_describes_itself() -> Result<()> {
    let tensor = counting(&[2, 3]).t()?;
    assert_eq!(tensor.sizes(), [3, 2]);
    assert_eq!((tensor.count(), tensor.size(-1)?), (6, 2));
    assert_eq!(values(&tensor), [0.0, 3.0, 1.0, 4.0, 2.0, 5.0]);
    assert_eq!(
        format!("{tensor:?} on {}", tensor.device()),
        "f32[3, 2] on cpu"
    );
    assert_eq!("cpu".parse(), Ok(Device::CPU));
    Ok(())
}

#[test]
fn clones_and_views_share_but_a_duplicate_does_not() -> Result<()> {
    let tensor = vector(&[1.0, 2.0]);
    let (clone, view, copy) = (tensor.clone(), tensor.narrow(0, 1, 1)?, tensor.duplicate()?);
    tensor.add_(&clone)?;
    drop(tensor);
    assert_eq!(values(&clone), [2.0, 4.0]);
    assert_eq!(view.item()?, 4.0);
    assert_eq!(values(&copy), [1.0, 2.0]);
    Ok(())
}

#[test]
fn bad_input_is_an_error_that_changes_nothing() -> Result<()> {
    let tensor = vector(&[1.0, 2.0]);
    assert_fails(
        Tensor::from_slice(&[1.0], &[2]),
        Status::Shape,
        "has 1 elements",
    );
    assert_fails(tensor.write(&[1.0; 3]), Status::Shape, "has 3 elements");
    assert_fails(tensor.item(), Status::Shape, "f32[2]");
    assert_fails(tensor.size(1), Status::Index, "dim");
    assert_fails("nowhere".parse::<Device>(), Status::NotFound, "nowhere");
    let huge = vector(&[1.0]).expand(&[1 << 50])?;
    assert_fails(huge.to_vec::<f64>(), Status::NoMemory, "to_vec");
    assert_eq!(values(&tensor), [1.0, 2.0]);
    Ok(())
}
