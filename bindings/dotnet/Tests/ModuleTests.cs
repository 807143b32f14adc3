using System.Runtime.CompilerServices;

namespace Halfstep.Tests;

static class ModuleTests
{
    sealed class SumAndDifference : Module
    {
        public int Disposals { get; private set; }

        protected override Tensor[] CallCore(Tensor[] x) => [x[0] + x[1], x[0] - x[1]];

        protected override void OnDisposed() => Disposals++;
    }

    public static void StockModulesTakeTheirOptions()
    {
        static void Gives(long[] shape, Module module, params long[] input) =>
            Items(shape, module.Forward(Ops.Ones(input)).Shape);

        Gives([2, 12], Nn.Sequential(Nn.Identity(), Nn.Flatten()), 2, 3, 4);
        Gives([2, 3, 2], Nn.Unflatten(1, [3, -1]), 2, 6);
        Gives([1, 4, 5], Nn.Conv1d(2, 4, 3, stride: 2, padding: 1, groups: 2), 1, 2, 9);
        Gives([1, 4, 7, 5], Nn.Conv2d(2, 4, [3, 1], stride: [1, 2]), 1, 2, 9, 9);
        Gives([1, 4, 7, 5], Nn.Conv2d(2, 4, 3, padding: [1, 0], dilation: 2), 1, 2, 9, 9);
        Gives([1, 4, 8, 7], Nn.ConvTranspose2d(2, 4, 3, 2, outputPadding: [1, 0]), 1, 2, 3, 3);
        Gives([1, 1, 3], Nn.MaxPool1d(2, ceilMode: true), 1, 1, 5);
        Gives([1, 1, 4], Nn.AvgPool1d(2, stride: 1), 1, 1, 5);
        Gives([1, 1, 3, 2], Nn.MaxPool2d([2, 3]), 1, 1, 6, 6);
        Gives([1, 1, 4, 4], Nn.AvgPool2d(2, padding: 1), 1, 1, 6, 6);
        Gives([1, 1, 2, 3], Nn.AdaptiveAvgPool2d(2, 3), 1, 1, 6, 6);
        Gives([1, 1, 3, 1], Nn.AdaptiveMaxPool2d(3, 1), 1, 1, 6, 6);
        Gives([1, 1, 4, 6], Nn.Upsample(2, "bilinear", alignCorners: true), 1, 1, 2, 3);
        Gives([2, 5, 8], Nn.SelfAttention(8, 2, causal: true, rotaryBase: 100), 2, 5, 8);
        Items(["weight"], Nn.Linear(2, 3, bias: false).Parameters().Keys);
        Items(["weight"], Nn.LayerNorm(2, bias: false).Parameters().Keys);
        Items([], Nn.BatchNorm(2, affine: false, trackRunningStats: false).State().Keys);
        Holds([0, 0], Nn.Embedding(3, 2, paddingIdx: 1).Forward(Tensor.From([1L])));
        Module bag = Nn.EmbeddingBag(3, 2, "sum", byLengths: true, dtype: DType.F16);
        Equal("f16[2, 2]", bag.Call(Tensor.From([0L, 1, 2]), Tensor.From([2L, 1]))[0].ToString());
        Throws<ArgumentException>(() => Nn.Conv2d(1, 1, []), "kernelSize");
        Throws<ArgumentException>(() => Nn.MaxPool2d(2, stride: [1, -1]), "stride");
        Fails(Status.Argument, "", () => Nn.Dropout(2));
    }

    public static void StockModulesComputeTheirOps()
    {
        Tensor x = Ops.Randn([3, 4]);
        (Module, Tensor)[] pairs =
        [
            (Nn.Relu(), x.Relu()), (Nn.LeakyRelu(0.2), x.LeakyRelu(0.2)), (Nn.Gelu(), x.Gelu()),
            (Nn.GeluTanh(), x.Gelu("tanh")), (Nn.Silu(), x.Silu()),
            (Nn.Sigmoid(), x.Sigmoid()), (Nn.Tanh(), x.Tanh()), (Nn.Softmax(0), x.Softmax(0)),
            (Nn.LogSoftmax(1), x.LogSoftmax(1)), (Nn.LayerNorm(4, 0.5), x.LayerNorm([4], eps: 0.5)),
            (Nn.RmsNorm(4), x.RmsNorm([4])), (Nn.GroupNorm(2, 4), x.GroupNorm(2)),
            (Nn.Softplus(2, 0.5), x.Softplus(2, 0.5)),
            (Nn.RotaryEmbedding(50, true), x.RotaryEmbedding(@base: 50, interleaved: true)),
            (Nn.FakeQuantizeAbsMax(3), x.FakeQuantizeAbsMax(3)),
            (Nn.FakeQuantizeMovingAverage(4), x.FakeQuantizeAbsMax(4)),
        ];
        foreach (var (module, expected) in pairs)
        {
            Holds(expected.ToArray<double>(), module.Forward(x));
        }
    }

    public static void StockModulesOfSeveralInputsComputeTheirOps()
    {
        Tensor x = Ops.Randn([3, 2]), y = Ops.Rand([3, 2]), weight = Floats(1, 3);
        Tensor classes = Tensor.From([0L, 1, 7]);
        (Module, Tensor, Tensor)[] cases =
        [
            (Nn.CosineSimilarity(0), y, x.CosineSimilarity(y, 0)),
            (Nn.Loss("cross_entropy", "sum", weight, ignoreIndex: 7, labelSmoothing: 0.1), classes,
                x.CrossEntropy(classes, weight, 7, "sum", 0.1)),
            (Nn.Loss("huber_loss", delta: 0.25), y, x.HuberLoss(y, delta: 0.25)),
            (Nn.Loss("smooth_l1_loss", beta: 0.25), y, x.SmoothL1Loss(y, beta: 0.25)),
            (Nn.Loss("kl_div", "sum", logTarget: true), y, x.KlDiv(y, "sum", true)),
            (Nn.Loss("binary_cross_entropy_with_logits", posWeight: weight), y,
                x.BinaryCrossEntropyWithLogits(y, posWeight: weight)),
        ];
        foreach (var (module, second, expected) in cases)
        {
            Holds(expected.ToArray<double>(), module.Call(x, second)[0]);
        }
        Fails(Status.Argument, "delta", () => Nn.Loss("mse_loss", delta: 2));

        Tensor[] columns = Nn.SparseToDense([5, 9], defaultValue: -1, presence: true)
            .Call(Tensor.From([1L]), Tensor.From([9L]), Floats(4));
        Holds([-1, 4], columns[0]);
        Holds([0, 1], columns[1]);
    }

    public static void BuffersKindsAndLayoutsAreReached()
    {
        Module model = Nn.Sequential(Nn.Conv2d(2, 2, 2), Nn.BatchNorm(2));
        Equal("linear", Nn.Linear(1, 1).Kind);
        Items(["1.running_mean", "1.running_var", "1.num_batches_tracked"], model.Buffers().Keys);
        Holds([1, 1], model.Buffer("1.running_var"));
        Equal(8, model.Parameter("0.weight").View(2, -1).Shape[1]);
        model.ToChannelsLast();
        Fails(Status.Shape, "view", () => model.Parameter("0.weight").View(2, -1));
    }

    public static void OnlyAStockModulesParameterIsReplaced()
    {
        var own = new Lambda(x => x);
        own.AddParameter("gain", Floats(1));
        Module model = Nn.Sequential(Nn.Embedding(3, 2), Nn.Linear(2, 3, bias: false), own);
        model.SetParameter("1.weight", model.Parameter("0.weight"));
        Items(["0.weight", "2.gain"], model.Parameters().Keys);
        Throws<InvalidOperationException>(() => model.SetParameter("2.gain", Floats(2)), "2.gain");
        Holds([1], model.Parameter("2.gain"));
    }

    public static void SparseAndRetainedGradientsAreRead()
    {
        Module table = Nn.Embedding(3, 1, sparse: true);
        Tensor rows = table.Forward(Tensor.From([2L, 2]));
        rows.RetainGrad();
        (rows * 3).Sum().Backward();
        Device.Cpu.Synchronize();
        Holds([3, 3], rows.Grad());
        Holds([0, 0, 6], table.Parameter("weight").Grad()!.ToDense());
    }

    public static void EvalModeAndFreezingReachDescendants()
    {
        Module model = Nn.Sequential(Nn.Dropout(1), Nn.BatchNorm(1, eps: 0, momentum: 0));
        model.Training = false;
        model.SetRequiresGrad(false);
        model.ToDevice(Device.Cpu);
        Tensor output = model.Forward(Tensor.From([3f], [1, 1]));
        Holds([3], output);
        True(!output.RequiresGrad && !model.Child("0").Training);
    }

    public static void StateHasPathsAndLoadsWhollyOrNot()
    {
        var model = new Lambda(x => x);
        model.AddParameter("größe", Floats(1));
        model.AddBuffer("kept", Floats(2));
        model.AddBuffer("passing", Floats(3), persistent: false);
        model.Add("attention", Nn.SelfAttention(2, 1, bias: false));
        Items(
            ["größe", "kept", "attention.in_proj_weight", "attention.out_proj.weight"],
            model.State().Keys);
        Items(["weight"], model.Child("attention.out_proj").Parameters().Keys);
        Fails(Status.NotFound, "nowhere", () => model.Child("attention.nowhere"));
        Fails(Status.NotFound, "kept", () => model.LoadState([new("größe", Floats(5))]));
        Holds([1], model.Parameter("größe"));

        List<string> warnings = [];
        // A handler may call the library, which the C callback may not.
        void Handle(string warning) => warnings.Add($"{Floats(1)} {warning}");
        Runtime.Warning += Handle;
        model.LoadState([new("größe", Floats(5))], strict: false);
        Runtime.Warning -= Handle;
        Holds([5], model.Parameter("größe"));
        True(warnings is [string only] && only.Contains("kept"));
    }

    public static void YourModuleMayTakeAndGiveSeveralTensors()
    {
        Module pair = new SumAndDifference();
        Holds([7, 3], Ops.Cat(Nn.Sequential(pair).Call(Floats(5), Floats(2))));
        Throws<ArgumentException>(() => new Lambda(x => x).Call(), "one input, not 0");
    }

    public static void AModuleOwnsWhatIsAddedUntilItsLastParentGoes()
    {
        Module first, second;
        SumAndDifference shared;
        Tensor weight;
        using (var scope = new DisposeScope())
        {
            shared = new SumAndDifference();
            weight = shared.AddParameter("weight", Floats(1));
            first = scope.Escape(Nn.Sequential(shared));
            second = scope.Escape(Nn.Sequential(shared));
        }
        True(ReferenceEquals(shared, first.Child("0")));
        shared.Dispose();
        first.Dispose();
        Equal(2, second.Call(weight, weight).Length);
        second.Dispose();
        Equal((true, 1), (weight.IsDisposed, shared.Disposals));
        Throws<ObjectDisposedException>(() => second.Call(), "disposed");
    }

    public static void ARefusedChildStaysTheCallers()
    {
        Module parent = Nn.Sequential(), child = Nn.Relu();
        Fails(Status.Argument, "a.b", () => parent.Add("a.b", child));
        Fails(Status.Argument, "", () => parent.Add("self", parent));
        child.Dispose();
        True(child.IsDisposed);
    }

    public static void AParentKeepsYourModuleFromTheCollector()
    {
        Module? model = null;
        Unscoped(() =>
        {
            model = Nn.Sequential(Nn.Sequential());
            model.Child("0").Add("own", new Lambda(x => x + 1));
        });
        Collect();
        using (model)
        {
            Holds([2], model!.Forward(Floats(1)));
        }
    }

    public static void ForwardFreesItsTemporaries()
    {
        Tensor x = Floats(1);
        var module = new Lambda(input => input + 1 + 1 + 1);
        long before = Runtime.LiveTensors;
        Holds([4], module.Forward(x));
        Equal(before + 1, Runtime.LiveTensors);
    }

    public static void AnExceptionCrossesNestedModulesUnchanged()
    {
        var mine = new TimeoutException();
        [MethodImpl(MethodImplOptions.NoInlining)]
        Tensor Culprit(Tensor input) => throw mine;
        Module inner = Nn.Sequential(new Lambda(Culprit));
        Module outer = Nn.Sequential(new Lambda(x => inner.Forward(x * 2)));
        using var region = Autocast.Begin(DType.F16);
        Equal(mine, Throws<TimeoutException>(() => outer.Forward(Floats(1))));
        True(mine.StackTrace!.Contains(nameof(Culprit)));
        Equal(DType.F16, Autocast.DType);
        // The next error is not taken for the same one.
        Fails(Status.Shape, "linear module", () => Nn.Linear(3, 3).Forward(Floats(1)));
    }

    public static void ForwardMayCatchAnErrorAndGoOn()
    {
        Module failing = Nn.Linear(3, 3);
        var module = new Lambda(x =>
        {
            Fails(Status.Shape, "linear", () => failing.Forward(x));
            return x + 1;
        });
        Holds([2], module.Forward(Floats(1)));
    }

    public static void MistakesInForwardAreExceptions()
    {
        Throws<InvalidOperationException>(() => new Lambda(_ => null!).Forward(Floats(1)), "null");
        Tensor dead = Floats(1);
        dead.Dispose();
        Throws<ObjectDisposedException>(() => new Lambda(_ => dead).Forward(Floats(1)), "result");
        Module? endless = null;
        endless = new Lambda(x => endless!.Forward(x));
        Fails(Status.State, "nest", () => endless.Forward(Floats(1)));
    }

    public static void WhatForwardLeavesOpenEndsWithIt()
    {
        var careless = new Lambda(x =>
        {
            Autograd.NoGrad();
            return x;
        });
        careless.Forward(Floats(1));
        True(Autograd.IsGradEnabled);
    }
}
