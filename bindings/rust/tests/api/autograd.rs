use halfstep::nn::{self, EmbeddingOptions};
use halfstep::{BackwardOptions, Result, Status, Tensor, grad_enabled, no_grad};

use crate::support::*;

#[test]
fn backward_gathers_gradients_in_leaves() -> Result<()> {
    let x = leaf(&[1.0, -2.0]);
    assert!(x.grad()?.is_none());
    let squares = x.square()?;
    squares.retain_grad()?;
    squares.mul_scalar(3)?.sum()?.backward()?;
    assert_eq!(
        (gradient(&x), gradient(&squares)),
        (vec![6.0, -12.0], vec![3.0, 3.0])
    );
    x.set_grad(None)?;
    assert!(x.grad()?.is_none());
    Ok(())
}

#[test]
fn options_weigh_keep_and_limit_a_pass() -> Result<()> {
    let (x, y) = (leaf(&[1.0, 2.0]), leaf(&[3.0, 4.0]));
    let product = x.mul(&y)?;
    let weighed = BackwardOptions::new().gradient(&vector(&[1.0, 10.0]));
    product.backward_with(&weighed.clone().keep_graph(true).inputs(&[&x]))?;
    assert!(y.grad()?.is_none());
    product.backward_with(&weighed)?;
    assert_eq!(
        (gradient(&x), gradient(&y)),
        (vec![6.0, 80.0], vec![1.0, 20.0])
    );
    assert_fails(product.backward_with(&weighed), Status::Gradient, "mul");
    Ok(())
}

#[test]
fn gradients_give_second_derivatives_and_write_no_leaf() -> Result<()> {
    let (x, unused) = (leaf(&[2.0]), leaf(&[0.0]));
    let recorded = BackwardOptions::new().create_graph(true);
    let found = x.pow_scalar(3)?.gradients(&[&x, &unused], &recorded)?;
    let [Some(slope), None] = &found[..] else {
        panic!("{found:?}");
    };
    assert!(x.grad()?.is_none());
    slope.mul_scalar(2)?.backward()?;
    assert_eq!((slope.item()?, gradient(&x)), (12.0, vec![24.0]));
    Ok(())
}

#[test]
fn a_sparse_gradient_is_read_through_a_dense_copy() -> Result<()> {
    let table = nn::embedding_with(3, 1, &EmbeddingOptions::new().sparse(true))?;
    let rows = table.forward(&Tensor::from_slice(&[2i64, 0, 2], &[3])?)?;
    rows.sum()?.backward()?;
    let sparse = table.parameter("weight")?.grad()?.unwrap();
    assert_fails(sparse.to_vec::<f32>(), Status::Unsupported, "sparse");
    assert_eq!(values(&sparse.to_dense()?), [1.0, 0.0, 2.0]);
    Ok(())
}

#[test]
fn no_grad_records_nothing() -> Result<()> {
    let x = leaf(&[1.0]);
    let (constant, was_enabled) = no_grad(|| Ok((x.exp()?, grad_enabled())))?;
    assert!(!was_enabled && !constant.requires_grad());
    assert!(grad_enabled() && x.exp()?.requires_grad());
    assert_fails(
        constant.backward(),
        Status::Gradient,
        "does not require a gradient",
    );
    Ok(())
}

#[test]
fn a_write_through_a_clone_of_a_saved_tensor_is_caught() -> Result<()> {
    let factor = vector(&[3.0]);
    let product = leaf(&[1.0]).mul(&factor)?;
    factor.clone().zero_()?;
    assert_fails(product.backward(), Status::Gradient, "in place");
    Ok(())
}
