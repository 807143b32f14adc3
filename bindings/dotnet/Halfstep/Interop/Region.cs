namespace Halfstep.Interop;

/// <summary>A task's modes: autocast, gradient recording, module path and streams.</summary>
sealed unsafe class Region : IDisposable
{
    static readonly AsyncLocal<Region?> current = new();

    // Left to the finalizer, since a task that was started in the region may outlast it.
    readonly Handle modes;
    readonly Region? outer;

    /// <summary>Makes the modes that the thread's context now has the task's.</summary>
    public Region()
    {
        ThreadContext context = ThreadContext.Current;
        hst_modes* captured = hst_modes_capture(context.Pointer);
        modes = context.TakeError() is { } error ? throw error : new Handle(captured);
        outer = current.Value;
        current.Value = this;
    }

    public static Handle? Modes => current.Value?.modes;

    /// <summary>Ends it, and any left open inside it, if the task is in it.</summary>
    public void Dispose()
    {
        for (Region? open = current.Value; open is not null; open = open.outer)
        {
            if (open == this)
            {
                current.Value = outer;
            }
        }
    }
}
