using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Halfstep.Interop;

/// <summary>
/// A thread's C context. Between calls it holds no scope, mode, error or tensor, and all share one
/// generator and thread count, so it never matters which thread a task is on.
/// </summary>
sealed unsafe class ThreadContext : SafeHandle
{
    [ThreadStatic] static ThreadContext? current;
    static Handle? defaultGenerator;
    static Handle? defaultModes;

    ThreadContext() : base(0, ownsHandle: true) => SetHandle((nint)hst_ctx_new());

    public static ThreadContext Current => current ??= Create();

    public static Handle DefaultModes => defaultModes!;

    /// <summary>For every context; 0 is the library's default.</summary>
    public static volatile int WantedThreads;

    public int Threads { get; set; }

    public hst_ctx* Pointer => (hst_ctx*)handle;

    public override bool IsInvalid => handle == 0;

    // Stacks, since a callback makes calls within a call. The object of a handle is kept with it.
    public List<(Handle Handle, object? Owner)> Borrowed { get; } = [];
    public List<nint> Buffers { get; } = [];

    public Queue<string> Warnings { get; } = [];

    /// <summary>What a callback threw, while the C frames around it unwind.</summary>
    public ExceptionDispatchInfo? Thrown { get; set; }

    static ThreadContext Create()
    {
        var context = new ThreadContext();
        hst_ctx* c = context.Pointer;
        hst_generator* generator = hst_default_generator(c);
        hst_modes* modes = hst_modes_capture(c);
        if (hst_error(c) == Status.Ok)
        {
            LazyInitializer.EnsureInitialized(ref defaultGenerator, () => new Handle(generator));
            LazyInitializer.EnsureInitialized(ref defaultModes, () => new Handle(modes));
            hst_set_default_generator(c, (hst_generator*)defaultGenerator.DangerousGetHandle());
            hst_set_warning_callback(c, &Warn, null, null);
        }
        return context.TakeError() is { } error ? throw error : context;
    }

    // The callback must not use the context, and a handler might, so the warning waits.
    [UnmanagedCallersOnly]
    static void Warn(byte* message, void* user) => current?.Warnings.Enqueue(Text.Read(message));

    public HalfstepException? TakeError()
    {
        Status status = hst_error(Pointer);
        if (status == Status.Ok)
        {
            return null;
        }
        var error = new HalfstepException(status, Text.Read(hst_error_message(Pointer)));
        hst_error_clear(Pointer);
        return error;
    }

    // The finalizer runs it once the thread has ended.
    protected override bool ReleaseHandle()
    {
        hst_ctx_free(Pointer);
        return true;
    }
}
