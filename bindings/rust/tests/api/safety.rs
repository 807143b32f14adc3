//! Safe code that could trouble a C library: panics, re-entry, destructors, threads and odd text.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};
use std::rc::Rc;
use std::sync::mpsc;
use std::thread;

use halfstep::io::{self, SafetensorsOptions};
use halfstep::ops::GeluOptions;
use halfstep::{Checkpoint, DType, Level, LoadOptions, Module, Policy, Result, Status, Tensor};
use halfstep::{autocast, autocast_dtype, autocast_with, grad_enabled, nn, no_grad, on_warning};

use crate::support::*;

/// Runs a closure when it is dropped.
struct OnDrop(Box<dyn FnMut()>);

impl Drop for OnDrop {
    fn drop(&mut self) {
        self.0()
    }
}

fn holding(held: OnDrop) -> impl Fn(&Module, &[Tensor]) -> Result<Vec<Tensor>> {
    move |_, inputs| {
        let _ = &held;
        Ok(inputs.to_vec())
    }
}

fn give_a_warning() -> Result<()> {
    nn::relu()?.load_state_with(&[("extra", vector(&[]))], &LoadOptions::new().strict(false))
}

#[test]
fn a_panic_crosses_modules_and_ends_its_regions() -> Result<()> {
    let inner = Module::new("inner", |_, _| no_grad(|| panic_any(42)))?;
    let outer = Module::new("outer", |this, inputs| this.child("stock")?.call(inputs))?;
    outer.add("stock", &nn::sequential(&[("inner", inner)])?)?;
    let x = vector(&[1.0]);
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        autocast(DType::F16, || outer.forward(&x))
    }));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&42));
    assert!(autocast_dtype() == DType::F32 && grad_enabled());
    assert_eq!(x.neg()?.item()?, -1.0);
    Ok(())
}

#[test]
fn tensors_outlive_the_region_or_forward_that_made_them() -> Result<()> {
    let kept = Rc::new(RefCell::new(Vec::new()));
    let stash = kept.clone();
    let module = Module::new("stash", move |_, inputs| {
        let inside = no_grad(|| inputs[0].add_scalar(1))?;
        stash
            .borrow_mut()
            .extend([inputs[0].clone(), inside, inputs[0].neg()?]);
        Ok(Vec::new())
    })?;
    module.call(&[vector(&[2.0])])?;
    drop(module);
    assert_eq!(values(&Tensor::cat(&kept.borrow(), 0)?), [2.0, 3.0, -2.0]);
    Ok(())
}

#[test]
fn a_forward_may_fail_and_go_on_but_not_recurse_for_ever() -> Result<()> {
    let module = Module::new("loop", |this, inputs| {
        assert_fails(inputs[0].size(9), Status::Index, "dim");
        this.call(inputs)
    })?;
    assert_fails(
        module.forward(&vector(&[1.0])),
        Status::State,
        "nest more than",
    );
    Ok(())
}

#[test]
fn a_forward_may_change_and_drop_the_tree_that_runs_it() -> Result<()> {
    let model = nn::sequential(&[])?;
    let parent = RefCell::new(Some(model.clone()));
    let grows = Module::new("grows", move |_, inputs| {
        let parent = parent.take().expect("it runs once");
        (0..100).try_for_each(|index| parent.add(&index.to_string(), &nn::relu()?))?;
        Ok(inputs.to_vec())
    })?;
    model.add("grows", &grows)?;
    drop(grows);
    assert_eq!(values(&model.forward(&vector(&[-1.0, 1.0]))?), [0.0, 1.0]);
    Ok(())
}

#[test]
fn a_closure_is_dropped_once_and_its_destructor_may_use_the_library() -> Result<()> {
    let drops = Rc::new(Cell::new(0.0));
    let counted = || {
        let drops = drops.clone();
        let count = move || {
            drops.set(
                vector(&[1.0])
                    .add_scalar(drops.get())
                    .unwrap()
                    .item()
                    .unwrap(),
            )
        };
        holding(OnDrop(Box::new(count)))
    };
    let module = Module::new("counted", counted())?;
    let duplicate = module.duplicate()?;
    drop(module);
    assert_eq!(drops.get(), 0.0);
    drop(duplicate);
    assert_eq!(drops.get(), 1.0);
    assert_fails(Module::new("a\0", counted()), Status::Argument, "NUL");
    assert_eq!(drops.get(), 2.0);
    Ok(())
}

#[test]
fn a_closures_destructor_may_panic() -> Result<()> {
    let module = Module::new("bomb", holding(OnDrop(Box::new(|| panic_any(7)))))?;
    let outcome = catch_unwind(AssertUnwindSafe(|| drop(module)));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&7));
    Ok(())
}

#[test]
fn a_warning_handler_may_use_the_library_and_replace_itself() -> Result<()> {
    let (sender, messages) = mpsc::channel();
    on_warning(move |message| {
        on_warning(|_| panic_any(3)).unwrap();
        sender
            .send((message.to_owned(), values(&counting(&[2]))))
            .unwrap();
    })?;
    give_a_warning()?;
    let (message, made) = messages.try_recv().unwrap();
    assert!(message.contains("extra") && made == [0.0, 1.0], "{message}");
    assert_eq!(messages.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    assert_eq!(
        catch_unwind(give_a_warning).unwrap_err().downcast_ref(),
        Some(&3)
    );
    on_warning(|_| ())
}

#[test]
fn threads_have_their_own_modes_and_share_a_policy() -> Result<()> {
    let policy = Policy::new(Level::O1)?.deny("mm", None)?;
    let work = || {
        assert_eq!(autocast_dtype(), DType::F32);
        halfstep::set_threads(3)?;
        let x = counting(&[2, 2]);
        let product = autocast_with(DType::F16, &policy, || x.mm(&x))?;
        assert_eq!((product.dtype(), halfstep::threads()), (DType::F32, 3));
        product.sum()?.item()
    };
    halfstep::set_threads(1)?;
    let sums = autocast(DType::BF16, || {
        let both = thread::scope(|s| [s.spawn(work), s.spawn(work)].map(|t| t.join().unwrap()));
        Ok(both)
    })?;
    assert_eq!((sums, halfstep::threads()), ([Ok(22.0), Ok(22.0)], 1));
    Ok(())
}

#[test]
fn the_library_works_while_a_thread_ends() {
    thread_local! {
        static EARLY: RefCell<Option<OnDrop>> = const { RefCell::new(None) };
        static LATE: RefCell<Option<OnDrop>> = const { RefCell::new(None) };
    }
    let (sender, sums) = mpsc::channel();
    let work = move || {
        // One is registered before the thread's context and one after, to end on either side of it.
        EARLY.set(None);
        for slot in [&EARLY, &LATE] {
            let (x, sender) = (counting(&[3]), sender.clone());
            let last_words = move || sender.send(x.sum().and_then(|sum| sum.item())).unwrap();
            slot.set(Some(OnDrop(Box::new(last_words))));
        }
    };
    thread::spawn(work).join().unwrap();
    assert_eq!(sums.iter().collect::<Vec<_>>(), [Ok(3.0), Ok(3.0)]);
}

#[test]
fn text_with_a_nul_is_refused_and_not_cut_short() -> Result<()> {
    let (x, path) = (vector(&[1.0]), folder("nul").join("file"));
    let mut longer = path.clone().into_os_string();
    longer.push("\0more");
    let metadata = SafetensorsOptions::new().metadata(&[("note", "a\0b")]);
    for result in [
        nn::linear(1, 1)?.parameter("bias\0").map(drop),
        x.div_rounded(&x, Some("floor\0")).map(drop),
        x.gelu_with(&GeluOptions::new().approximate("tanh\0"))
            .map(drop),
        Checkpoint::new()?.set_value("note", "a\0b"),
        io::write_safetensors(&longer, &[("x", &x)]),
        io::write_safetensors(&path, &[("x\0", &x)]),
        io::write_safetensors_with(&path, &[("x", &x)], &metadata),
    ] {
        assert_fails(result, Status::Argument, "NUL");
    }
    assert!(!path.exists());
    Ok(())
}
