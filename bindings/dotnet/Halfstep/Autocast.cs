namespace Halfstep;

/// <summary>Regions in which each op runs in the precision that suits it.</summary>
public static unsafe class Autocast
{
    /// <summary>The type of the task's innermost region, or F32 when autocast is off.</summary>
    public static DType DType
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_autocast_dtype(c));
        }
    }

    /// <summary>
    /// Opens a region for F16 or BF16, or with F32 switches autocast off. With no policy it
    /// inherits the one in force. It holds across await, and in tasks that are started inside it.
    /// </summary>
    public static IDisposable Begin(DType dtype, Policy? policy = null)
    {
        using var c = new NativeCall();
        c.Check(hst_autocast_policy_begin(c, dtype, c.Use(policy)));
        return new Region();
    }

    /// <summary>
    /// Prepares a model for level O2: rounds its parameters to F16 or BF16, but for those of norm
    /// layers and those whose paths match an excluded pattern. The optimizers keep f32 masters.
    /// </summary>
    public static void Decorate(
        Module model,
        DType dtype,
        IEnumerable<Optimizer> optimizers,
        IEnumerable<string>? excluded = null)
    {
        using var c = new NativeCall();
        List<nint> patterns = [];
        foreach (string pattern in excluded ?? [])
        {
            patterns.Add((nint)c.Use(pattern, nameof(excluded)));
        }
        c.Check(hst_amp_decorate(
            c, c.Use(model), dtype, (hst_optim**)c.BorrowAll(optimizers, out long count), count,
            (byte**)c.Copy<nint>([.. patterns]), patterns.Count));
    }
}
