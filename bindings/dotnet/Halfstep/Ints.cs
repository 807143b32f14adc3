using System.Runtime.CompilerServices;

namespace Halfstep;

/// <summary>An op's argument that is one integer or several: <c>1</c> or <c>[0, 2]</c>.</summary>
[CollectionBuilder(typeof(Ints), nameof(Create))]
public readonly struct Ints
{
    readonly long[]? items;

    Ints(long[] items) => this.items = items;

    internal ReadOnlySpan<long> Items => items;

    /// <summary>What a collection expression calls.</summary>
    public static Ints Create(ReadOnlySpan<long> values) => new(values.ToArray());

    /// <summary>One integer, which an op repeats if it needs more.</summary>
    public static implicit operator Ints(long value) => new([value]);

    /// <summary>Several.</summary>
    public static implicit operator Ints(long[] values) => new(values);

    /// <summary>The integers, in order.</summary>
    public ReadOnlySpan<long>.Enumerator GetEnumerator() => Items.GetEnumerator();
}
