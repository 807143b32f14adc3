namespace Halfstep.Tests;

static class OptimizerTests
{
    /// <summary>A weight that starts at 1, after steps whose gradient is 2.</summary>
    static double After(int steps, Func<Dictionary<string, Tensor>, Optimizer> make)
    {
        Tensor weight = Leaf(1);
        Optimizer optimizer = make(new() { ["weight"] = weight });
        for (int step = 0; step < steps; step++)
        {
            optimizer.BackwardStep((weight * 2).Sum());
        }
        return weight.Item<double>();
    }

    public static void OptionsReachTheFormulas()
    {
        Near(1 - 0.2 - 0.3, After(2, p => Optimizer.Sgd(p, 0.1, momentum: 0.5)));
        Near(1 - 0.2 - 0.15, After(2, p => Optimizer.Sgd(p, 0.1, 0.5, dampening: 0.75)));
        Near(1 - 0.3, After(1, p => Optimizer.Sgd(p, 0.1, 0.5, nesterov: true)));
        Near(1 + 0.1, After(1, p => Optimizer.Sgd(p, 0.1, weightDecay: 1, maximize: true)));
        Near(1 - 0.1 * 3 / 4, After(1, p => Optimizer.Adam(p, 0.1, eps: 1, weightDecay: 1)));
        Near(0.9 - 0.1 * 2 / 3, After(1, p => Optimizer.AdamW(p, 0.1, eps: 1, weightDecay: 1)));
        Near(1 - 0.2 / 3, After(1, p => Optimizer.Adagrad(p, 0.1, initialAccumulatorValue: 5)));
        Near(1 - 0.2 / 3, After(1, p => Optimizer.RowwiseAdagrad(p, 0.1, eps: 1)));
        Optimizer adam = Optimizer.Adam([new("w", Leaf(1))], 1, 0.5, 0.75, amsgrad: true);
        Items([0.5, 0.75, 1], [adam.Get(0, "beta1"), adam.Get(0, "beta2"), adam.Get(0, "amsgrad")]);
        Fails(Status.Argument, "beta1", () => Optimizer.AdamW([new("w", Leaf(1))], 1, beta1: 2));
        Fails(Status.NotFound, "colour", () => adam.Get(0, "colour"));
    }

    public static void GroupsAndPatternsHaveTheirOwnSettings()
    {
        Tensor a = Leaf(0), b = Leaf(0), c = Leaf(0), d = Leaf(0);
        Optimizer first = Optimizer.Sgd([new("a.weight", a), new("a.bias", b)], 9);
        first.SetLearningRate(1);
        first.SetMatching("*.bias", "lr", 2);
        first.Set(first.AddGroup([new("c", c)]), "lr", 3);
        Optimizer both = Optimizer.Join(first, Optimizer.Sgd([new("d", d)], 4));
        both.Backward((a + b + c + d).Sum(), weight: -1);
        both.Step();
        both.ZeroGrad();
        Holds([1, 2, 3, 4], Ops.Cat([a, b, c, d]));
        True(a.Grad() is null);
    }

    public static void SchedulesMoveTheRate()
    {
        static double RateAfter(int steps, Action<Optimizer> schedule)
        {
            Tensor weight = Leaf(1);
            Optimizer optimizer = Optimizer.Sgd([new("weight", weight)], 1);
            schedule(optimizer);
            for (int step = 0; step < steps; step++)
            {
                optimizer.BackwardStep(weight.Sum());
            }
            return optimizer.LearningRate;
        }
        Near(0.5, RateAfter(1, o => o.SetWarmupSchedule(4)));
        Near(0.75, RateAfter(1, o => o.SetCosineSchedule(3)));
        Near(0.875, RateAfter(3, o => o.SetLinearSchedule(6, warmupSteps: 2, finalFactor: 0.5)));
        Near(0.25, RateAfter(5, o => o.SetStepSchedule(2, 0.5)));
    }

    public static void StepsClip()
    {
        Tensor weight = Leaf(0, 0);
        Optimizer optimizer = Optimizer.Sgd([new("weight", weight)], 1);
        optimizer.SetClipNorm(1);
        optimizer.SetClipValue(0.7);
        optimizer.BackwardStep((weight * Floats(3, 4)).Sum());
        Near(5, optimizer.GradNorm);
        Near(-0.6, weight.ToArray<double>()[0]);
        Near(-0.7, weight.ToArray<double>()[1]);
    }

    public static void CompactModeRefusesF16()
    {
        Tensor weight = Ops.Ones([1], DType.F16);
        weight.RequiresGrad = true;
        Fails(Status.Type, "f16", () => Optimizer.Adam([new("w", weight)], 1).SetCompact());
    }

    public static void AnOverflowSkipsTheStepAndLowersTheScale()
    {
        Tensor weight = Leaf(1);
        var scaler = new GradScaler(backoffFactor: 0.25, growthFactor: 3, growthInterval: 1);
        Optimizer optimizer = Optimizer.Sgd([new("weight", weight)], 0.5).WithScaler(scaler);
        // The scale, 65536, is past f16's range.
        void Step() => optimizer.BackwardStep(weight.To(DType.F16).To(DType.F32).Sum());
        Step();
        Equal((1.0, 16384.0), (weight.Item<double>(), scaler.CurrentScale));
        Step();
        Equal((0.5, 49152.0), (weight.Item<double>(), scaler.CurrentScale));
        Equal((1L, 1L, false), (optimizer.AppliedSteps, optimizer.SkippedSteps, scaler.IsStuck));
    }

    public static void TheScalerWorksStepByStep()
    {
        Tensor weight = Leaf(1);
        var scaler = new GradScaler { CurrentScale = 8 };
        Optimizer optimizer = Optimizer.Sgd([new("weight", weight)], 0.25);
        scaler.Scale(weight.Sum()).Backward();
        Holds([8], weight.Grad());
        scaler.Unscale(optimizer);
        Fails(Status.State, "unscale", () => scaler.Unscale(optimizer));
        Holds([1], weight.Grad());
        scaler.Step(optimizer);
        scaler.Update();
        Holds([0.75], weight);
        Equal(1, new GradScaler(enabled: false).CurrentScale);
        Fails(Status.Argument, "init_scale", () => new GradScaler(initScale: -1));
    }
}
