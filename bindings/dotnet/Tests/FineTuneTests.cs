namespace Halfstep.Tests;

static class FineTuneTests
{
    static readonly FineTuneOptions Brief =
        new() { SeqLen = 16, MaxSteps = 40, Lr = 0.03, Precision = DType.F16, Seed = 5 };

    // Progress<T> would report later, on another thread.
    sealed class Reports(Action<FineTuneProgress> report) : IProgress<FineTuneProgress>
    {
        public void Report(FineTuneProgress value) => report(value);
    }

    public static void ARunLearnsAndReportsEachStep()
    {
        TinyModel.Write("model", "text.txt");
        List<FineTuneProgress> seen = [];
        var last = FineTuner.Run("model", "text.txt", "out", Brief, new Reports(seen.Add));
        Items([.. Enumerable.Range(0, 41), 40], seen.Select(report => (int)report.Steps));
        Items([last], seen.Where(report => report.IsLast));
        Equal((40L, 40L * 4 * 16), (last.PlannedSteps, last.Tokens));
        True(double.IsNaN(seen[0].Loss) && last.HeldOutLoss < seen[0].HeldOutLoss / 4);

        Tokenizer tokenizer = Tokenizer.Load("out");
        Tensor logits = Nn.LoadPretrained("out").Forward(tokenizer.Encode("abc").Unsqueeze(0));
        Equal("bcd", tokenizer.Decode(logits.Argmax(-1).Flatten()));
        Equal("a\0😀", tokenizer.Decode(tokenizer.Encode("a\0😀")));
        Fails(Status.State, "--overwrite", () => FineTuner.Run("model", "text.txt", "out", Brief));
    }

    public static async Task ACancelledRunResumesToTheSameBits()
    {
        TinyModel.Write("model", "text.txt");
        FineTuneOptions options = Brief with { Lora = 2, MaxSteps = 8, Resume = true };
        using var source = new CancellationTokenSource();
        long saved = -1;
        var reports = new Reports(report =>
        {
            saved = report.Steps;
            if (report.Steps == 3)
            {
                source.Cancel();
            }
        });
        Task run = FineTuner.RunAsync("model", "text.txt", "out", options, reports, source.Token);
        await Task.WhenAny(run);
        Equal((TaskStatus.Canceled, 3L), (run.Status, saved));
        Equal(5 * 4 * 16, (await FineTuner.RunAsync("model", "text.txt", "out", options)).Tokens);
        FineTuner.Run("model", "text.txt", "whole", options);
        Items(
            File.ReadAllBytes("whole/adapter_model.safetensors"),
            File.ReadAllBytes("out/adapter_model.safetensors"));
    }

    public static void FailuresAreExceptions()
    {
        TinyModel.Write("model", "text.txt");
        Fails(Status.NotFound, "absent", () => FineTuner.Run("absent", "text.txt", "out"));
        FineTuneOptions bad = Brief with { BatchSize = -1 };
        Fails(Status.Argument, "--batch", () => FineTuner.Run("model", "text.txt", "out", bad));
        Throws<OperationCanceledException>(
            () => FineTuner.Run("model", "text.txt", "none", Brief, null, new(canceled: true)));
        True(!Directory.Exists("none"));
        var failing = new Reports(_ => throw new TimeoutException("mine"));
        Throws<TimeoutException>(() => FineTuner.Run("model", "text.txt", "out", Brief, failing));
    }

    public static void ARunIgnoresTheCallersRegion()
    {
        TinyModel.Write("model", "text.txt");
        FineTuneOptions options = Brief with { MaxSteps = 3, Precision = DType.F32 };
        double plain = FineTuner.Run("model", "text.txt", "plain", options).HeldOutLoss;
        using var noGrad = Autograd.NoGrad();
        using var region = Autocast.Begin(DType.BF16);
        Equal(plain, FineTuner.Run("model", "text.txt", "inside", options).HeldOutLoss);
    }
}
