namespace Halfstep.Tests;

static class ModeTests
{
    static DType Product() => Ops.Ones([2, 2]).Mm(Ops.Ones([2, 2])).DType;

    public static void RegionsNestAndEnd()
    {
        using (Autocast.Begin(DType.F16))
        {
            using (Autocast.Begin(DType.F32))
            {
                Equal(DType.F32, Product());
            }
            using (Autograd.NoGrad())
            {
                Equal((DType.F16, false), (Product(), (Leaf(1) * 2).RequiresGrad));
                using var again = Autograd.EnableGrad();
                True((Leaf(1) * 2).RequiresGrad);
            }
            Fails(Status.Type, "i64", () => Autocast.Begin(DType.I64));
            Equal((DType.F16, true), (Autocast.DType, Autograd.IsGradEnabled));
        }
        Equal(DType.F32, Product());
    }

    public static void EndingARegionEndsThoseInsideIt()
    {
        IDisposable outer = Autocast.Begin(DType.F16), inner = Autocast.Begin(DType.BF16);
        outer.Dispose();
        Equal(DType.F32, Product());
        inner.Dispose();
        Equal(DType.F32, Product());
    }

    public static async Task ARegionHoldsAcrossAwaitAndNotInOtherTasks()
    {
        // The continuations run inline, so all three tasks take turns on this thread.
        var gate = new TaskCompletionSource();
        async Task<DType[]> Work(DType dtype)
        {
            using var region = Autocast.Begin(dtype);
            await gate.Task;
            DType resumed = Product();
            await new NewThread();
            return [resumed, Product()];
        }
        Task<DType[]> f16 = Work(DType.F16), bf16 = Work(DType.BF16);
        Equal(DType.F32, Product());
        gate.SetResult();
        Equal(DType.F32, Product());
        Items([DType.F16, DType.F16], await f16);
        Items([DType.BF16, DType.BF16], await bf16);
    }

    public static async Task ATaskKeepsTheRegionThatItStartedIn()
    {
        var gate = new TaskCompletionSource();
        Task<DType> late;
        using (Autocast.Begin(DType.F16, new Policy()))
        {
            late = gate.Task.ContinueWith(_ => Product());
        }
        Collect();
        gate.SetResult();
        Equal(DType.F16, await late);
    }

    public static void ATaskThatRunsWithinACallbackKeepsItsOwnModes()
    {
        DType? seen = null;
        ExecutionContext other = ExecutionContext.Capture()!;
        var module = new Lambda(x =>
        {
            ExecutionContext.Run(other, _ => seen = Product(), null);
            Equal(DType.F16, Product());
            return x;
        });
        using var region = Autocast.Begin(DType.F16);
        module.Forward(Floats(1));
        Equal(DType.F32, seen);
    }

    public static async Task BackwardOnAnotherThreadGivesTheSameBits()
    {
        Module model = Nn.Linear(8, 8);
        Tensor x = Ops.Randn([4, 8]), weight = model.Parameter("weight");
        Tensor Loss()
        {
            using var region = Autocast.Begin(DType.BF16);
            return model.Forward(x).Square().Sum();
        }
        Tensor here = Autograd.Gradients(Loss(), [weight])[0]!, loss = Loss();
        await new NewThread();
        loss.Backward();
        Holds(here.ToArray<double>(), weight.Grad());
    }

    public static async Task ASeedMeansTheSameOnAnyThread()
    {
        var own = new Generator(7);
        double[] first = Ops.Rand([4], own).ToArray<double>();
        double[] second = Ops.Rand([4], own).ToArray<double>();
        True(!first.SequenceEqual(second));
        Generator.Default.Seed(7);
        await new NewThread();
        Holds(first, Ops.Rand([4]));
        await new NewThread();
        Holds(second, Ops.Rand([4]));
    }

    public static async Task OneThreadCountHoldsOnEveryThread()
    {
        int usual = Runtime.Threads;
        Runtime.Threads = usual + 1;
        Fails(Status.Argument, "-1", () => Runtime.Threads = -1);
        Equal(usual + 1, await OnNewThread(() => Runtime.Threads));
        await OnNewThread(() => Runtime.Threads = 0);
        Equal(usual, Runtime.Threads);
    }

    public static void APolicyReachesIntoYourModules()
    {
        Module head = Nn.Linear(1, 1), model = new Lambda(head.Forward);
        model.Add("head", head);
        using (Autocast.Begin(DType.F16, new Policy().Deny("linear", "head")))
        {
            Equal((DType.F32, DType.F16), (model.Forward(Floats(1)).DType, Product()));
        }
        using (Autocast.Begin(DType.F16, new Policy().Allow("softmax")))
        {
            Equal(DType.F16, model.Forward(Floats(1)).Softmax(0).DType);
        }
    }

    public static void APolicyIsTextAndAFile()
    {
        Policy policy = new Policy(AmpLevel.O2).Deny("linear", "a.*");
        policy.Save("policy.json");
        Equal(policy.ToString(), Policy.Load("policy.json").ToString());
        Equal(AmpLevel.O2, Policy.Parse(policy.ToString()).Level);
        Fails(Status.Argument, "lineal", () => policy.Allow("lineal"));
        Fails(Status.Corrupt, "", () => Policy.Parse("{"));
    }

    public static void AModulesOwnRegionReachesItsForwardAndItsTasks()
    {
        var module = new Lambda(x => x.To(OnNewThread(Product).Result));
        module.SetAutocast(DType.BF16);
        Equal((DType.BF16, DType.F32), (module.Forward(Floats(1)).DType, Product()));
        module.SetAutocast(null);
        Equal(DType.F32, module.Forward(Floats(1)).DType);
    }

    public static void DecoratingRoundsAllButNormsAndTheExcluded()
    {
        Module model = Nn.Sequential(Nn.Linear(2, 2), Nn.LayerNorm(2), Nn.Linear(2, 2));
        Autocast.Decorate(model, DType.F16, [Optimizer.Adam(model.Parameters(), 0.1)], ["2"]);
        var types = Enumerable.Range(0, 3).Select(i => model.Parameter($"{i}.weight").DType);
        Items([DType.F16, DType.F32, DType.F32], types);
    }
}
