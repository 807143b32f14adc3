namespace Halfstep;

/// <summary>The type of a tensor's elements.</summary>
public enum DType
{
    /// <summary><see cref="float"/>.</summary>
    F32 = 0,
    /// <summary><see cref="Half"/>.</summary>
    F16 = 1,
    /// <summary><see cref="BFloat16"/>.</summary>
    BF16 = 2,
    /// <summary><see cref="double"/>.</summary>
    F64 = 3,
    /// <summary><see cref="long"/>.</summary>
    I64 = 4,
    /// <summary><see cref="int"/>.</summary>
    I32 = 5,
    /// <summary><see cref="byte"/>.</summary>
    U8 = 6,
    /// <summary><see cref="bool"/>.</summary>
    Bool = 7,
}

static class DTypes
{
    public const DType None = (DType)(-1);

    public static DType Of<T>() where T : unmanaged => default(T) switch
    {
        float => DType.F32,
        Half => DType.F16,
        BFloat16 => DType.BF16,
        double => DType.F64,
        long => DType.I64,
        int => DType.I32,
        byte => DType.U8,
        bool => DType.Bool,
        _ => throw new NotSupportedException(
            $"{typeof(T)} is not float, Half, BFloat16, double, long, int, byte or bool."),
    };
}
