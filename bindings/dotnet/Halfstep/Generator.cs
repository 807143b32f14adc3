namespace Halfstep;

/// <summary>A source of random numbers. Tasks that share one never repeat a draw.</summary>
public sealed unsafe class Generator
{
    /// <summary>A generator at the start of the sequence for a seed.</summary>
    public Generator(ulong seed)
    {
        using var c = new NativeCall();
        Handle = c.Retain(hst_generator_new(c, seed));
    }

    Generator(Handle handle) => Handle = handle;

    /// <summary>
    /// The one that modules and random ops use unless given another, on whatever thread. Its first
    /// seed is 0.
    /// </summary>
    public static Generator Default
    {
        get
        {
            using var c = new NativeCall();
            return field ??= new(c.Retain(hst_default_generator(c)));
        }
    }

    internal Handle Handle { get; }

    /// <summary>Restarts it. No other task may be drawing from it meanwhile.</summary>
    public void Seed(ulong seed)
    {
        using var c = new NativeCall();
        c.Check(hst_generator_seed(c, c.Use(this), seed));
    }
}
