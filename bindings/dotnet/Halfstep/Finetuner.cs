using System.Runtime.InteropServices;

namespace Halfstep;

/// <summary>
/// Fine-tunes a language model on a file of text, as <c>halfstep finetune</c> does.
/// </summary>
public static unsafe class Finetuner
{
    /// <summary>
    /// Trains the model in a folder, and saves the result, a checkpoint and the metrics in another.
    /// It reports before the first step, after each and at the end, and returns that last report.
    /// </summary>
    /// <exception cref="OperationCanceledException">
    /// The token was cancelled before the last step. A run that had begun is saved, to be resumed.
    /// </exception>
    public static FinetuneProgress Run(
        string modelFolder,
        string dataFile,
        string outputFolder,
        FinetuneOptions? options = null,
        IProgress<FinetuneProgress>? progress = null,
        CancellationToken cancellationToken = default)
    {
        cancellationToken.ThrowIfCancellationRequested();
        var watcher = new Watcher(progress, cancellationToken);
        using var user = new GCHandle<Watcher>(watcher);
        using var c = new NativeCall();
        hst_finetune_options native = (options ?? new()).ToNative(c);
        native.progress = &Report;
        native.user = (void*)GCHandle<Watcher>.ToIntPtr(user);
        c.Check(hst_finetune_with(
            c, c.Use(modelFolder), c.Use(dataFile), c.Use(outputFolder), &native));
        FinetuneProgress last = watcher.Latest!;
        return watcher.HasStopped && last.Steps < last.PlannedSteps
            ? throw new OperationCanceledException(cancellationToken)
            : last;
    }

    /// <summary>As <see cref="Run"/>, on a thread of its own.</summary>
    public static Task<FinetuneProgress> RunAsync(
        string modelFolder,
        string dataFile,
        string outputFolder,
        FinetuneOptions? options = null,
        IProgress<FinetuneProgress>? progress = null,
        CancellationToken cancellationToken = default) => Task.Factory.StartNew(
            () => Run(modelFolder, dataFile, outputFolder, options, progress, cancellationToken),
            cancellationToken,
            TaskCreationOptions.LongRunning | TaskCreationOptions.DenyChildAttach,
            TaskScheduler.Default);

    [UnmanagedCallersOnly]
    static bool Report(hst_ctx* context, hst_finetune_progress* progress, void* user)
    {
        Watcher watcher = GCHandle<Watcher>.FromIntPtr((nint)user).Target;
        Callback.Run(context, () =>
        {
            // Its end raises the warnings so far, which would otherwise wait for the run's.
            new NativeCall().Dispose();
            watcher.Report(new FinetuneProgress(*progress));
        });
        return !watcher.HasStopped;
    }

    sealed class Watcher(IProgress<FinetuneProgress>? progress, CancellationToken token)
    {
        public FinetuneProgress? Latest { get; private set; }

        public bool HasStopped { get; private set; }

        public void Report(FinetuneProgress latest)
        {
            Latest = latest;
            progress?.Report(latest);
            HasStopped |= !latest.IsLast && token.IsCancellationRequested;
        }
    }
}
