namespace Halfstep.Tests;

static class LifetimeTests
{
    public static void UseAfterDisposeThrows()
    {
        Tensor whole = Floats(1, 2), view = whole.Narrow(0, 1, 1);
        whole.Dispose();
        whole.Dispose();
        Throws<ObjectDisposedException>(() => view.Add(whole), "other was disposed");
        Throws<ObjectDisposedException>(() => whole.ToArray<float>());
        Equal("disposed tensor", whole.ToString());
        Holds([2], view);
    }

    public static void AScopeDisposesAllButWhatEscapes()
    {
        Tensor before = Floats(0), dropped, escaped, twice, detached;
        using (var outer = new DisposeScope())
        {
            using (var inner = new DisposeScope())
            {
                dropped = Floats(1);
                escaped = inner.Escape(Floats(2));
                twice = outer.Escape(Floats(3));
                detached = DisposeScope.Detach(Floats(4));
                inner.Escape(before);
            }
            True(dropped.IsDisposed && !escaped.IsDisposed);
        }
        True(escaped.IsDisposed);
        Holds([0, 3, 4], Ops.Cat([before, twice, detached]));
        detached.Dispose();
    }

    public static void ScopesMayEndOutOfOrder()
    {
        DisposeScope outer = new(), inner = new();
        Tensor first = Floats(1);
        outer.Dispose();
        Tensor second = Floats(2);
        inner.Dispose();
        True(first.IsDisposed && !second.IsDisposed);
    }

    public static async Task AScopeHoldsAcrossAwaitAndNotInOtherTasks()
    {
        var gate = new TaskCompletionSource();
        async Task<Tensor> Work()
        {
            using var scope = new DisposeScope();
            await gate.Task;
            await new NewThread();
            return Floats(1);
        }
        Task<Tensor> work = Work();
        Tensor mine = Floats(2);
        gate.SetResult();
        True((await work).IsDisposed && !mine.IsDisposed);
    }

    public static async Task ATaskThatOutlastsAScopeOwnsWhatItThenMakes()
    {
        var gate = new TaskCompletionSource();
        Task<Tensor> late;
        using (new DisposeScope())
        {
            using (new DisposeScope())
            {
                late = gate.Task.ContinueWith(_ => Floats(1));
            }
            gate.SetResult();
            await late;
        }
        using Tensor tensor = await late;
        Holds([1], tensor);
    }

    public static void ParallelWorkSharesAScope()
    {
        Tensor x = Floats(1);
        long before = Runtime.LiveTensors;
        using (new DisposeScope())
        {
            Parallel.For(0, 2000, i => Holds([i + 1], x + i));
            Equal(before + 2000, Runtime.LiveTensors);
        }
        Equal(before, Runtime.LiveTensors);
    }

    public static void TheCollectorFreesWhatNothingDisposes()
    {
        long before = Runtime.LiveTensors;
        Unscoped(() =>
        {
            var own = new Lambda(x => x * 2);
            own.AddParameter("weight", Floats(1));
            Module model = Nn.Sequential(Nn.Linear(1, 1), own);
            Optimizer optimizer = Optimizer.Adam(model.Parameters(), 0.1).WithScaler(new());
            optimizer.BackwardStep(model.Forward(Floats(1)).Sum());
        });
        Collect();
        Equal(before, Runtime.LiveTensors);
    }

    public static void LargeTensorsPromptTheCollector()
    {
        int before = GC.CollectionCount(2);
        Unscoped(() =>
        {
            for (int i = 0; i < 64; i++)
            {
                Ops.Empty([32 << 20], DType.U8);
            }
        });
        bool hasCollected = GC.CollectionCount(2) > before;
        Collect();
        True(hasCollected);
    }

    public static void AnArgumentOutlastsADisposeDuringItsCall()
    {
        Tensor first = Floats(1, 2);
        IEnumerable<Tensor> Parts()
        {
            yield return first;
            first.Dispose();
            yield return Floats(3);
        }
        Holds([1, 2, 3], Ops.Cat(Parts()));
    }

    public static void ADisposeOnAnotherThreadIsAnExceptionOrTooLate()
    {
        for (int i = 0; i < 500; i++)
        {
            Tensor x = Ops.Ones([1000]);
            Task disposal = Task.Run(x.Dispose);
            Throws<ObjectDisposedException>(() =>
            {
                for (; ; Thread.Yield())
                {
                    using Tensor sum = x.Sum();
                    Holds([1000], sum);
                }
            });
            disposal.Wait();
        }
    }

    public static void ManyPassesLeaveNothing()
    {
        Module model = Nn.Sequential(Nn.Linear(4, 4), new Lambda(x => x.Relu()));
        var before = (Runtime.LiveTensors, Runtime.LiveBytes());
        for (int i = 0; i < 10_000; i++)
        {
            using var scope = new DisposeScope();
            model.Forward(Ops.Ones([2, 4]));
        }
        Equal(before, (Runtime.LiveTensors, Runtime.LiveBytes()));
        True(Runtime.PeakBytes() > Runtime.LiveBytes());
    }
}
