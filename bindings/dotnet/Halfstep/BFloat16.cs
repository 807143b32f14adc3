namespace Halfstep;

/// <summary>
/// The upper 16 bits of a <see cref="float"/>. It widens to one for arithmetic and comparison.
/// </summary>
public readonly struct BFloat16 : IEquatable<BFloat16>, IFormattable
{
    BFloat16(ushort bits) => Bits = bits;

    /// <summary>The sign, 8 bits of exponent and 7 of fraction.</summary>
    public ushort Bits { get; }

    /// <summary>The number with these bits.</summary>
    public static BFloat16 FromBits(ushort bits) => new(bits);

    /// <summary>Widens exactly.</summary>
    public static implicit operator float(BFloat16 value) =>
        BitConverter.UInt32BitsToSingle((uint)value.Bits << 16);

    /// <summary>
    /// Rounds to nearest even, by a call of the library. <see cref="Tensor.ToArray"/> rounds many
    /// numbers in one call.
    /// </summary>
    public static explicit operator BFloat16(double value)
    {
        using Tensor wide = Tensor.From([value]);
        return wide.Item<BFloat16>();
    }

    /// <summary>As <see cref="float.Equals(float)"/>.</summary>
    public bool Equals(BFloat16 other) => ((float)this).Equals(other);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is BFloat16 other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => ((float)this).GetHashCode();

    /// <inheritdoc/>
    public override string ToString() => ToString(null, null);

    /// <inheritdoc/>
    public string ToString(string? format, IFormatProvider? formatProvider) =>
        ((float)this).ToString(format, formatProvider);
}
