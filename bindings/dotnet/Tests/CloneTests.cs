namespace Halfstep.Tests;

static class CloneTests
{
    sealed class Gain : Module
    {
        readonly Tensor gain;
        readonly Tensor[] shifts;

        public Gain(Tensor shared) =>
            (gain, shifts) = (AddParameter("gain", shared), [AddBuffer("shift", Floats(1))]);

        protected override Tensor ForwardCore(Tensor x) => x * gain + shifts[0];
    }

    class Chain : Module
    {
        readonly List<Module> links = [];

        public Chain(params Module[] children) =>
            links.AddRange(children.Select(child => Add(null, child)));

        protected override Tensor ForwardCore(Tensor x) =>
            links.Aggregate(x, (value, link) => link.Forward(value));
    }

    sealed class ScaledChain(double factor, params Module[] children) : Chain(children)
    {
        protected override Tensor ForwardCore(Tensor x) => base.ForwardCore(x) * factor;
    }

    sealed class Holder(object held) : Module
    {
        public object Held => held;
    }

    public static void AStockTreeIsCopiedWithItsModes()
    {
        Module model = Nn.Sequential(Nn.Linear(1, 1), Nn.Dropout(1));
        model.LoadState([new("0.weight", Floats(2).View(1, 1)), new("0.bias", Floats(3))]);
        model.Training = false;
        Module clone = model.Clone();
        model.Parameter("0.bias").CopyFrom<float>([0]);
        model.Dispose();
        Holds([5], clone.Forward(Floats(1)));
    }

    public static void YourOwnModulesUseTheirCopiesAndKeepTheirTies()
    {
        Tensor tied = Floats(2);
        var twice = new Gain(tied);
        Module model = Nn.Sequential(new ScaledChain(10, twice, twice), new Gain(tied));
        Module clone = model.Clone();
        True(clone.Child("0") is ScaledChain && clone.Child("0.0") == clone.Child("0.1"));
        Equal(1, clone.Parameters().Count);

        clone.Parameter("1.gain").CopyFrom<float>([3]);
        clone.Buffer("0.0.shift").CopyFrom<float>([0]);
        Holds([((1 * 2 + 1) * 2 + 1) * 10 * 2 + 1], model.Forward(Floats(1)));
        model.Dispose();
        Tensor output = clone.Clone().Forward(Floats(1));
        Holds([3 * 3 * 10 * 3 + 1], output);

        clone.Forward(Floats(1)).Sum().Backward();
        Holds([10 * 3 * 3 * 3], clone.Parameter("1.gain").Grad());
    }

    public static void ACloneOutlastsItsCollectedOriginal()
    {
        long before = Runtime.LiveTensors;
        Unscoped(() =>
        {
            Module? clone = null;
            Unscoped(() => clone = new Chain(new Gain(Floats(2))).Child("0").Clone());
            Collect();
            Holds([7], clone!.Forward(Floats(3)));
        });
        Collect();
        Equal(before, Runtime.LiveTensors);
    }

    public static void AFieldThatMightLeadToTheOriginalIsRefused()
    {
        Module[] refused =
        [
            new Lambda(x => x), new Holder(Floats(1)), new Holder(new[] { Nn.Relu() }),
            new Holder(new Dictionary<string, Module>()), new Holder((1, Nn.Relu())),
        ];
        Module[] parents = [.. refused.Select(module => Nn.Sequential(Nn.Linear(1, 1), module))];
        long before = Runtime.LiveTensors;
        foreach (Module parent in parents)
        {
            Throws<NotSupportedException>(() => parent.Clone(), parent.Child("1").Kind);
        }
        Equal(before, Runtime.LiveTensors);
    }
}
