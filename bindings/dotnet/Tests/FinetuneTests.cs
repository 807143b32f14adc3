namespace Halfstep.Tests;

static class FinetuneTests
{
    static readonly FinetuneOptions Brief =
        new() { SeqLen = 16, MaxSteps = 40, Lr = 0.03, Precision = DType.F16, Seed = 5 };

    // Progress<T> would report later, on another thread.
    sealed class Reports(Action<FinetuneProgress> report) : IProgress<FinetuneProgress>
    {
        public void Report(FinetuneProgress value) => report(value);
    }

    public static void ARunLearnsAndReportsEachStep()
    {
        TinyModel.Write("model", "text.txt");
        List<FinetuneProgress> seen = [];
        var last = Finetuner.Run("model", "text.txt", "out", Brief, new Reports(seen.Add));
        Items([.. Enumerable.Range(0, 41), 40], seen.Select(report => (int)report.Steps));
        Items([last], seen.Where(report => report.IsLast));
        Equal((40L, 40L * 4 * 16), (last.PlannedSteps, last.Tokens));
        True(double.IsNaN(seen[0].Loss) && last.HeldOutLoss < seen[0].HeldOutLoss / 4);

        Tokenizer tokenizer = Tokenizer.Load("out");
        Tensor logits = Nn.LoadPretrained("out").Forward(tokenizer.Encode("abc").Unsqueeze(0));
        Equal("bcd", tokenizer.Decode(logits.Argmax(-1).Flatten()));
        Equal("a\0😀", tokenizer.Decode(tokenizer.Encode("a\0😀")));
        Fails(Status.State, "--overwrite", () => Finetuner.Run("model", "text.txt", "out", Brief));
    }

    public static async Task ACancelledRunResumesToTheSameBits()
    {
        TinyModel.Write("model", "text.txt");
        FinetuneOptions options = Brief with { Lora = 2, MaxSteps = 8, Resume = true };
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
        Task run = Finetuner.RunAsync("model", "text.txt", "out", options, reports, source.Token);
        await Task.WhenAny(run);
        Equal((TaskStatus.Canceled, 3L), (run.Status, saved));
        Equal(5 * 4 * 16, (await Finetuner.RunAsync("model", "text.txt", "out", options)).Tokens);
        Finetuner.Run("model", "text.txt", "whole", options);
        Items(
            File.ReadAllBytes("whole/adapter_model.safetensors"),
            File.ReadAllBytes("out/adapter_model.safetensors"));
    }

    public static void FailuresAreExceptions()
    {
        TinyModel.Write("model", "text.txt");
        Fails(Status.NotFound, "absent", () => Finetuner.Run("absent", "text.txt", "out"));
        FinetuneOptions bad = Brief with { BatchSize = -1 };
        Fails(Status.Argument, "--batch", () => Finetuner.Run("model", "text.txt", "out", bad));
        Throws<OperationCanceledException>(
            () => Finetuner.Run("model", "text.txt", "none", Brief, null, new(canceled: true)));
        True(!Directory.Exists("none"));
        var failing = new Reports(_ => throw new TimeoutException("mine"));
        Throws<TimeoutException>(() => Finetuner.Run("model", "text.txt", "out", Brief, failing));
    }

    public static void ARunIgnoresTheCallersRegion()
    {
        TinyModel.Write("model", "text.txt");
        FinetuneOptions options = Brief with { MaxSteps = 3, Precision = DType.F32 };
        double plain = Finetuner.Run("model", "text.txt", "plain", options).HeldOutLoss;
        using var noGrad = Autograd.NoGrad();
        using var region = Autocast.Begin(DType.BF16);
        Equal(plain, Finetuner.Run("model", "text.txt", "inside", options).HeldOutLoss);
    }
}
