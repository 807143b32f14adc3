namespace Halfstep;

/// <summary>An op's argument that is an integer, a float or a bool, with all its bits.</summary>
public readonly struct Scalar
{
    Scalar(hst_kind kind, long integer, double real) =>
        Boxed = new() { kind = (long)kind, integer = integer, real = real };

    internal hst_scalar Boxed { get; }

    /// <summary>An integer.</summary>
    public static implicit operator Scalar(long value) => new(hst_kind.HST_KIND_INT, value, 0);

    /// <summary>A float.</summary>
    public static implicit operator Scalar(double value) => new(hst_kind.HST_KIND_FLOAT, 0, value);

    /// <summary>A bool.</summary>
    public static implicit operator Scalar(bool value) =>
        new(hst_kind.HST_KIND_BOOL, value ? 1 : 0, 0);
}
