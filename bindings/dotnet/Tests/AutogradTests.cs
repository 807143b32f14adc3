namespace Halfstep.Tests;

static class AutogradTests
{
    public static void BackwardFillsTheLeaves()
    {
        Tensor x = Leaf(1, 2), squares = x * x;
        True(x.Grad() is null);
        squares.Sum().Backward(keepGraph: true);
        Holds([2, 4], x.Grad());
        x.SetGrad(null);
        squares.Backward(Floats(10, 100));
        Holds([20, 400], x.Grad());
        Fails(Status.Gradient, "", () => squares.Sum().Backward());
    }

    public static void GradientsGiveSecondDerivativesAndWriteNoLeaf()
    {
        Tensor x = Leaf(2), unused = Leaf(1);
        Tensor?[] first = Autograd.Gradients(x.Pow(3).Sum(), [x, unused], createGraph: true);
        Holds([12], first[0]);
        True(first[1] is null && x.Grad() is null);
        Holds([12], Autograd.Gradients(first[0]!.Sum(), [x])[0]);
    }

    public static void AHookLastsUntilItIsDisposed()
    {
        Tensor x = Leaf(1);
        Autograd.AddHook(x, gradient => gradient * 2);
        Autograd.AddHook(x, _ => null);
        Collect();
        using (Autograd.AddHook(x, gradient => gradient * 5))
        {
            x.Sum().Backward();
        }
        Holds([10], x.Grad());
        x.Sum().Backward();
        Holds([12], x.Grad());
    }

    public static void AFunctionHasItsOwnDerivative()
    {
        Tensor x = Leaf(3);
        Tensor[] outputs = Autograd.Function(
            "twisted",
            (inputs, saved) =>
            {
                True(!Autograd.IsGradEnabled);
                saved.Add(inputs[1] + 1);
                return [inputs[0] * inputs[1]];
            },
            (gradients, saved) => [gradients[0]! * saved[0], null],
            x, Floats(4));
        Collect();
        outputs[0].Sum().Backward();
        Holds([12], outputs[0]);
        Holds([5], x.Grad());
    }

    public static void RecomputingGivesTheSameBits()
    {
        Module block = Nn.Sequential(Nn.Linear(8, 8), Nn.Dropout(), new Lambda(x => x.Tanh()));
        Tensor input = Ops.Randn([4, 8]), weight = block.Parameter("0.weight");
        Tensor Gradient(Func<Tensor> forward)
        {
            Generator.Default.Seed(1);
            Tensor loss;
            using (Autocast.Begin(DType.BF16))
            {
                loss = forward().Sum();
            }
            return Autograd.Gradients(loss, [weight])[0]!;
        }
        int runs = 0;
        Holds(
            Gradient(() => block.Forward(input)).ToArray<double>(),
            Gradient(() => Autograd.Recompute(x => (runs++, block.Call(x)).Item2, input)[0]));
        Equal(2, runs);
    }

    public static void AnExceptionInBackwardComesOutOfBackward()
    {
        Tensor x = Leaf(1);
        Autograd.AddHook(x, _ => throw new TimeoutException("mine"));
        Throws<TimeoutException>(() => x.Sum().Backward(), "mine");
    }

    public static void ACallbackIsLetGoWithItsGraphOrWhenItIsRefused()
    {
        static WeakReference Hook(Tensor tensor)
        {
            object captured = new();
            try
            {
                Autograd.AddHook(tensor, gradient => captured is null ? gradient : null);
            }
            catch (HalfstepException) when (!tensor.RequiresGrad)
            {
            }
            return new WeakReference(captured);
        }
        Tensor leaf = Leaf(1);
        WeakReference kept = Hook(leaf), refused = Hook(Floats(1));
        Collect();
        Equal((true, false), (kept.IsAlive, refused.IsAlive));
        leaf.Dispose();
        Collect();
        True(!kept.IsAlive);
    }
}
