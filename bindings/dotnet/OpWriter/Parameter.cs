using System.Text.Json;

namespace Halfstep.OpWriter;

/// <summary>An op's argument as a C# parameter.</summary>
sealed class Parameter(Item item)
{
    public bool IsRequired => item.DefaultText is null;

    public string Name { get; } =
        (item.Name is "base" or "default" or "in" or "out" or "params" or "ref" ? "@" : "") +
        char.ToLowerInvariant(item.Name![0]) + Method.PascalCase(item.Name)[1..];

    public string Type { get; } = (item.Base, item.List) switch
    {
        ("Tensor" or "Scalar" or "Device" or "Generator" or "bool", false) => item.Base,
        ("int", false) => "long",
        ("float", false) => "double",
        ("str", false) => "string",
        ("ScalarType", false) => "DType",
        ("Stream", false) => "DeviceStream",
        ("Tensor", true) => "IEnumerable<Tensor>",
        ("Scalar", true) => "ReadOnlySpan<Scalar>",
        ("float", true) => "double[]",
        ("int", true) when item.FixedCount == 0 && !item.Optional && item.DefaultText is null =>
            "ReadOnlySpan<long>",
        ("int", true) => "Ints",
        _ => throw new NotSupportedException($"the type {item.Type} has no C# form"),
    };

    // C# cannot state a struct's default in a signature, so null stands for it.
    bool HasLateDefault => !IsRequired && !item.Optional && Type is ("Scalar" or "Ints");

    string Default => item.Default.ValueKind switch
    {
        JsonValueKind.Number when Type == "DType" => $"(DType){item.Default}",
        _ => JsonSerializer.Serialize(item.Default),
    };

    public string Declaration =>
        HasLateDefault ? $"{Type}? {Name} = null"
        : $"{Type}{(item.Optional ? "?" : "")} {Name}{(IsRequired ? "" : $" = {Default}")}";

    public string Boxed =>
        HasLateDefault ? $"c.Box({Name} ?? ({Type})({Default}))"
        : !item.Optional ? $"c.Box({Name})"
        : Type is "Tensor" or "Generator" or "DeviceStream" or "string" or "double[]"
            ? $"{Name} is null ? default : c.Box({Name})"
        : $"{Name}.HasValue ? c.Box({Name}.Value) : default";
}
