import gc
import pickle
import subprocess
import sys
import textwrap
import threading
import weakref
from collections.abc import Sequence

import numpy
import pytest
import torch
from leaks import no_tensor_leaks  # noqa: F401

import halfstep
from halfstep import Tensor, bfloat16, errors, float16, float32, library, ops


@pytest.fixture
def lib():
    with library.Library("mine", "DEF") as made:
        yield made


def define_softclip(h):
    """The same lines for both libraries."""

    @h.library.custom_op("both::softclip", mutates_args=())
    def softclip(x: h.Tensor, gain: h.Tensor | None = None, *, limit: float = 1.0) -> h.Tensor:
        y = limit * h.from_numpy(numpy.tanh(x.numpy() / limit))
        return y if gain is None else y * gain

    def setup_context(ctx, inputs, keyword_only_inputs, output):
        ctx.save_for_backward(*inputs)
        ctx.limit = keyword_only_inputs["limit"]

    def backward(ctx, grad):
        x, gain = ctx.saved_tensors
        t = (x / ctx.limit).tanh()
        return grad * gain * (1 - t * t), grad * ctx.limit * t if ctx.needs_input_grad[1] else None

    softclip.register_autograd(backward, setup_context=setup_context)
    softclip.register_autocast("cpu", h.float32)
    softclip.register_fake(lambda x, gain=None, *, limit=1.0: h.empty_like(x))
    return softclip


def test_one_script_gives_pytorchs_values_and_first_and_second_derivatives():
    def run(h):
        softclip = define_softclip(h)
        x = h.tensor([0.5, -3.0], requires_grad=True)
        gain = h.tensor([2.0, 3.0], requires_grad=True)
        y = h.ops.both.softclip(x, gain, limit=2)
        (slope,) = h.autograd.grad(y.sum(), x, create_graph=True)
        slope.sum().backward()
        with h.autocast("cpu", h.bfloat16):
            wide = softclip(x.detach().bfloat16())
        assert wide.dtype == h.float32
        return [t.tolist() for t in (y, slope, x.grad, gain.grad, wide)]

    numpy.testing.assert_allclose(run(halfstep), run(torch), rtol=1e-5)


def test_an_op_is_pickled_by_name():
    x = halfstep.ones(1)
    for op in (define_softclip(halfstep), ops.both.softclip, ops.both.softclip.default):
        assert pickle.loads(pickle.dumps(op))(x).item() == pytest.approx(numpy.tanh(1))


def test_a_schema_is_inferred_as_pytorch_infers_it():
    def inferred(h):
        def f(
            x: h.Tensor,
            parts: list[h.Tensor],
            scales: Sequence[float],
            bias: h.Tensor | None = None,
            *,
            exact: bool = True,
            number: int | float | bool = 2,
            dtype: h.dtype = h.float16,
        ) -> tuple[h.Tensor, h.Tensor]: ...

        return h.library.infer_schema(f, mutates_args=["parts"])

    assert inferred(halfstep) == inferred(torch)


def test_what_has_no_schema_is_refused():
    def bare(x) -> Tensor: ...
    def silent(x: Tensor): ...

    with pytest.raises(ValueError, match="bare: x must be one parameter, annotated"):
        library.custom_op("mine::bare", bare, mutates_args=())
    with pytest.raises(ValueError, match="its return must be annotated"):
        library.custom_op("mine::silent", silent, mutates_args=())
    with pytest.raises(ValueError, match="mutates_args names y"):
        library.custom_op("mine::silent", silent, mutates_args=["y"])
    assert not hasattr(ops, "mine")


def test_each_type_of_argument_reaches_the_kernel(lib):
    lib.define(
        "all(Tensor[] xs, int[2] size=3, float[] weights=[0.5], Scalar number=True, str mode='a', "
        "*, ScalarType dtype=half, Device? device=None, Generator? generator=None, int? n=None)"
        " -> ()"
    )
    seen = []
    lib.impl("all", lambda *args, **kwargs: seen.append((args, kwargs)), "CPU")
    assert ops.mine.all([halfstep.ones(1)], device="cpu") is None
    (xs, *others), keywords = seen.pop()
    assert [x.tolist() for x in xs] == [[1]]
    assert others == [[3, 3], [0.5], True, "a"]
    assert isinstance(keywords.pop("generator"), halfstep.Generator)
    assert keywords == {"dtype": float16, "device": halfstep.device("cpu"), "n": None}
    with pytest.raises(TypeError, match=r"mine::all\(\) got \(int\), but takes"):
        ops.mine.all(1)


def test_overloads_and_every_kind_of_return(lib):
    lib.define("f(Tensor x) -> (Tensor, Tensor)")
    lib.define("f.repeat(Tensor x, int times) -> Tensor[]")
    lib.define("f.out(Tensor x, *, Tensor(a!) result) -> Tensor(a!)")
    lib.impl("f", lambda x: (x + 1, x + 2), "CPU")
    lib.impl("f.repeat", lambda x, times: [x] * times, "CompositeExplicitAutograd")
    lib.impl("f.out", lambda x, *, result: result.copy_(x), "CPU")
    x, result = halfstep.ones(()), halfstep.zeros(())
    assert ops.mine.f.overloads() == ["default", "out", "repeat"]
    assert type(ops.mine.f(x)) is tuple
    assert [y.item() for y in ops.mine.f.default(x)] == [2, 3]
    assert type(ops.mine.f(x, times=3)) is list
    assert [y.item() for y in ops.mine.f.repeat(x, 2)] == [1, 1]
    assert ops.mine.f(x, result=result) is result
    assert result.item() == 1
    assert dir(ops.mine) == ["f"]
    assert not hasattr(ops.mine, "g")
    assert not hasattr(ops.mine.f, "absent")


def test_a_write_through_numpy_is_known_to_autograd_and_a_view_of_an_input_is_copied(lib):
    @library.custom_op("writes::clear", mutates_args=["x"])
    def clear(x: Tensor) -> Tensor:
        x.numpy()[0] = 0
        return halfstep.from_numpy(x.numpy())

    x = halfstep.ones(2)
    loss = (halfstep.ones(2, requires_grad=True) * x).sum()
    clear(x).fill_(7)
    assert x.tolist() == [0, 1]
    with pytest.raises(errors.GradientError, match="changed in place"):
        loss.backward()


def test_lists_of_tensors_have_lists_of_gradients(lib):
    lib.define("scale(Tensor[] xs, float k) -> Tensor[]")
    lib.impl("scale", lambda xs, k: [x * k for x in xs], "CPU")
    needs = []

    def setup_context(ctx, inputs, output):
        ctx.k = inputs[1]
        needs.append(ctx.needs_input_grad)

    library.register_autograd(
        "mine::scale",
        lambda ctx, grads: ([g * ctx.k for g in grads], None),
        setup_context=setup_context,
    )
    xs = [halfstep.ones(()), halfstep.ones((), requires_grad=True)]
    sum(ops.mine.scale(xs, 4)).backward()
    assert (xs[1].grad.item(), needs) == (4, [([False, True], False)])

    library.register_autograd(ops.mine.scale, lambda ctx, grads: grads)
    with pytest.raises(errors.GradientError, match="mine::scale: backward gave 1 gradients for 2"):
        sum(ops.mine.scale(xs, 4)).backward()


@pytest.mark.parametrize("h", [torch, halfstep])
def test_a_result_can_be_marked_as_having_no_gradient(h):
    def setup_context(ctx, inputs, output):
        ctx.mark_non_differentiable(output[1])
        ctx.save_for_backward(output[1])

    def backward(ctx, grad, of_slope):
        assert of_slope.item() == 0
        return grad * ctx.saved_tensors[0]

    lib = h.library.Library("marked", "FRAGMENT")
    lib.define("square(Tensor x) -> (Tensor, Tensor)")
    lib.impl("square", lambda x: (x * x, 2 * x), "CPU")
    h.library.register_autograd("marked::square", backward, setup_context=setup_context, lib=lib)
    x = h.tensor(3.0, requires_grad=True)
    y, slope = h.ops.marked.square(x)
    assert y.requires_grad and not slope.requires_grad
    (grad,) = h.autograd.grad(y + slope, x, create_graph=True)
    assert grad.item() == 6 and not grad.requires_grad
    lib._destroy()


def test_a_composite_has_a_gradient_and_a_kernel_alone_has_none(lib):
    lib.define("cube(Tensor x) -> Tensor")
    x = halfstep.tensor(2.0, requires_grad=True)
    with pytest.raises(NotImplementedError, match="cpu has no kernel for mine::cube"):
        ops.mine.cube(x)
    lib.impl("cube", lambda x: x**3, "CPU")
    with pytest.raises(errors.GradientError, match="mine::cube: it had no derivative"):
        ops.mine.cube(x).backward()
    library.impl(lib, "cube")(lambda x: x**3)
    x.grad = None
    ops.mine.cube(x).backward()
    assert x.grad.item() == 12


def test_a_recomputed_block_gives_the_same_gradient():
    softclip = define_softclip(halfstep)
    x = halfstep.tensor([0.5, -3.0], requires_grad=True)

    def block(x):
        return softclip(x * 2, x).sum()

    (plain,) = halfstep.autograd.grad(block(x), x)
    (again,) = halfstep.autograd.grad(halfstep.utils.checkpoint.checkpoint(block, x), x)
    assert halfstep.equal(plain, again)


def test_policies_rules_and_the_trace_know_the_op(lib):
    lib.define("same(Tensor x) -> Tensor")
    lib.impl("same", lambda x: x, "CPU")
    library.register_autocast("mine::same", "cpu", float16)
    x = halfstep.ones(1)
    with halfstep.amp.trace() as traced, halfstep.autocast("cpu", bfloat16):
        assert ops.mine.same(x).dtype == bfloat16
    assert (traced.records[0].op, traced.records[0].compute) == ("mine::same", bfloat16)
    with halfstep.autocast("cpu", bfloat16, policy=halfstep.amp.Policy(deny=["mine::same"])):
        assert ops.mine.same(x).dtype == float32


class Mine(Exception):
    pass


def test_an_exception_comes_back_as_itself(lib):
    mine = Mine()

    def fail(*args, **kwargs):
        raise mine

    lib.define("f(Tensor x) -> Tensor")
    x = halfstep.ones(100_000, requires_grad=True)  # large enough to let go of the GIL
    with library.Library("aten", "IMPL") as overrides:
        overrides.impl("neg", fail, "CPU")
        for arrange, act in [
            (lambda: None, lambda: halfstep._foreach_neg_([halfstep.ones(1)])),
            (lambda: lib.impl("f", fail, "CPU"), lambda: ops.mine.f(x)),
            (lambda: lib.impl("f", lambda x: -x, "CPU"), lambda: ops.mine.f(x)),
            (
                lambda: (
                    lib.impl("f", lambda x: x + 1, "CPU"),
                    library.register_autograd("mine::f", fail, setup_context=fail),
                ),
                lambda: ops.mine.f(x),
            ),
            (
                lambda: library.register_autograd("mine::f", fail),
                lambda: ops.mine.f(x).sum().backward(),
            ),
        ]:
            arrange()
            with pytest.raises(Mine) as raised:
                act()
            assert raised.value is mine
    mine.__traceback__ = None
    lib.impl("f", lambda x: 3, "CPU")
    with pytest.raises(TypeError, match="mine::f: the kernel returned int, not a Tensor"):
        ops.mine.f(x)


def test_an_override_serves_every_form_and_can_call_what_is_underneath():
    x = halfstep.ones(2)
    with library.Library("aten", "IMPL") as overrides:
        overrides.impl("add.Tensor", lambda a, b, *, alpha: a.add(b, alpha=alpha) * 10, "CPU")
        assert (x + x).tolist() == [20, 20]
        assert x.clone().add_(x, alpha=2).tolist() == [30, 30]
        assert halfstep._foreach_add([x], [x])[0].tolist() == [20, 20]
        assert ops.aten.add.Tensor(x, x).tolist() == [20, 20]
    assert ops.aten.add(x, x).tolist() == [2, 2]
    with pytest.raises(errors.Error, match="has been closed"):
        overrides.impl("neg", abs, "CPU")
    with pytest.raises(NotImplementedError, match="matmul is written in other ops"):
        library.register_kernel("aten::matmul", "cpu", abs)


def test_running_a_definition_again_replaces_it():
    def cell(factor):
        @library.custom_op("notebook::scale", mutates_args=())
        def scale(x: Tensor) -> Tensor:
            return x * factor

        scale.register_autograd(lambda ctx, grad: grad * factor)
        return scale

    x = halfstep.ones((), requires_grad=True)
    old = cell(2)
    earlier = old(x)
    assert cell(3)(x).item() == old(x).item() == ops.notebook.scale(x).item() == 3
    earlier.backward()
    assert x.grad.item() == 2

    with pytest.raises(ValueError, match="column 17: unknown type 'Tensr'"):
        library.define("notebook::scale", "(Tensr x) -> Tensor")
    assert old(x).item() == 3
    library.define("notebook::scale", "(Tensor x, int k) -> Tensor")
    for sign in (1, -1):
        library.impl("notebook::scale", "cpu")(lambda x, k, sign=sign: x * k * sign)
    assert old(x, 5).item() == -5


def test_a_library_refuses_a_duplicate_and_ends_with_its_successor_or_its_last_reference(lib):
    lib.define("f(Tensor x) -> Tensor")
    for define in (lambda: lib.define("f() -> ()"), lambda: library.define("mine::f", "() -> ()")):
        with pytest.raises(errors.Error, match="mine::f is defined already"):
            define()
    successor = library.Library("mine", "DEF")
    assert successor.define("f(Tensor x) -> Tensor") == "f"

    def kernel(x):
        return x

    successor.impl("f", kernel)
    watched = weakref.ref(kernel)
    del successor, kernel
    gc.collect()
    assert watched() is None
    assert library.list_ops("mine") == []


def test_bad_registrations_change_nothing(lib):
    with pytest.raises(ValueError, match="reserved"):
        library.define("aten::mine", "() -> ()")
    with pytest.raises(ValueError, match="the namespace norm is taken"):
        library.define("norm::mine", "() -> ()")
    with pytest.raises(ValueError, match="not in the library's namespace"):
        lib.define("other::f() -> ()")
    lib.define("f(Tensor x) -> Tensor")
    with pytest.raises(errors.Error, match="tpu"):
        library.register_kernel("mine::f", ["cpu", "tpu"], abs)
    with pytest.raises(errors.Error, match="did you mean mine::f"):
        library.register_kernel("mine::g", "cpu", abs)
    with pytest.raises(TypeError, match="must be callable"):
        lib.impl("f", 3)
    assert library.schema("mine::f").backends == ()


def test_schemas_can_be_listed_and_read(lib):
    lib.define("f(Tensor(a!) x, *, float k=0.5) -> Tensor y", doc="Does f.")
    lib.impl("f", abs, "CPU")
    found = library.schema(ops.mine.f)
    assert (str(found), found.doc, found.autocast, found.backends) == (
        "mine::f(Tensor(a!) x, *, float k=0.5) -> Tensor y",
        "Does f.",
        "follow",
        ("cpu",),
    )
    assert found.arguments == (
        library.Argument("x", "Tensor(a!)"),
        library.Argument("k", "float", True, 0.5, True),
    )
    assert found.returns == (library.Argument("y", "Tensor"),)
    assert library.list_ops("mine") == ["mine::f"]
    assert library.schema(halfstep.mm).autocast == "low"
    for name in library.list_ops("aten"):
        assert library.schema(name).signature.startswith(name.removeprefix("aten::"))


def test_threads_call_a_kernel_while_it_is_replaced():
    x, seen, done = halfstep.ones(20_000), set(), threading.Event()

    def keep_calling():
        while not done.is_set():
            seen.add((-x)[0].item())

    threads = [threading.Thread(target=keep_calling) for _ in range(3)]
    for thread in threads:
        thread.start()
    for _ in range(50):
        with library.Library("aten", "IMPL") as overrides:
            overrides.impl("neg", lambda x: -x + 10, "CPU")
            seen.add((-x)[0].item())
    done.set()
    for thread in threads:
        thread.join()
    assert {9} <= seen <= {9, -1}


def test_the_interpreter_exits_cleanly_with_kernels_graphs_and_a_daemon_left():
    script = """
        import os, sys, threading
        import halfstep

        @halfstep.library.custom_op("left::twice", mutates_args=())
        def twice(x: halfstep.Tensor) -> halfstep.Tensor:
            return x * 2

        class Late:
            def __del__(self, x=halfstep.ones(()), write=os.write):
                write(1, b"%d" % (-x).item())

        def spin(x):
            while True:
                started.set()
                x.neg()

        twice.register_autograd(lambda ctx, grad: grad * 2)
        halfstep.library.register_kernel("aten::neg", "cpu", lambda x: x * 5)
        graph, started = twice(halfstep.ones((), requires_grad=True)), threading.Event()
        threading.Thread(target=spin, args=[halfstep.ones(20_000)], daemon=True).start()
        started.wait()
        sys.late = Late()
    """
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "-1")
