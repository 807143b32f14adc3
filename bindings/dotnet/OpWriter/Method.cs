using System.Security;

namespace Halfstep.OpWriter;

/// <summary>One form of an op as a method of Ops.</summary>
sealed class Method(Entry entry, Form form)
{
    readonly Parameter[] parameters = [.. form.Arguments.Select(item => new Parameter(item))];

    public string Name { get; } = PascalCase(form.Name) + (form.Name[^1] == '_' ? "InPlace" : "");

    public string[] RequiredTypes =>
        [.. parameters.Where(parameter => parameter.IsRequired).Select(required => required.Type)];

    public static string PascalCase(string name) => string.Concat(
        name.Split('_', StringSplitOptions.RemoveEmptyEntries)
            .Select(word => char.ToUpperInvariant(word[0]) + word[1..]));

    // As a method, where(condition, self, other) would read as if `self` came first.
    bool IsExtension =>
        parameters is [{ Type: "Tensor" }, ..] &&
        !form.Arguments.Skip(1).Any(item => item.Name == "self");

    string Declarations()
    {
        // Arguments that must be named in the schema may be required after optional ones.
        Parameter[] ordered = [.. parameters.OrderBy(parameter => !parameter.IsRequired)];
        string[] texts = [.. ordered.Select(parameter => parameter.Declaration)];
        if (ordered is [_, { Type: "ReadOnlySpan<long>" }])
        {
            texts[1] = "params " + texts[1];
        }
        return (IsExtension ? "this " : "") + string.Join(", ", texts);
    }

    (string Type, int Count, string Value) Result()
    {
        switch (form.Returns)
        {
            case []:
                return ("void", 0, "");
            case [{ Written: true }]:
                return ("Tensor", 0, parameters[0].Name);
            case [{ List: true }]:
                return ("Tensor[]", 1, "c.Tensors(made[0].@as.list)");
            case [_]:
                return ("Tensor", 1, "c.Tensor(made[0].@as.tensor)");
        }
        var types = form.Returns.Select(item => $"Tensor {PascalCase(item.Name ?? "")}");
        var values = form.Returns.Select((_, index) => $"c.Tensor(made[{index}].@as.tensor)");
        return ($"({string.Join(", ", types)})", form.Returns.Length,
            $"({string.Join(", ", values)})");
    }

    public string Write(int number, int priority)
    {
        var (type, count, value) = Result();
        string doc = entry.Doc + (form == entry.Forms[0] ? "" : " This form works in place.");
        string arguments = string.Join(", ", parameters.Select(parameter => parameter.Boxed));
        return $$"""
                /// <summary>{{SecurityElement.Escape(doc)}}</summary>
                /// <remarks><c>{{SecurityElement.Escape(form.Signature)}}</c>.
                /// Autocast policy: {{entry.Autocast}}.</remarks>
                [OverloadResolutionPriority({{priority}})]
                public static {{type}} {{Name}}({{Declarations()}})
                {
                    using var c = new NativeCall();
                    hst_value* made = stackalloc hst_value[{{count}}];
                    c.Run(ref found[{{number}}], "{{form.FullName}}",
                        [{{arguments}}], made, {{count}});
                    return {{value}};
                }

            """;
    }
}
