// Writes the class Ops from the op table's description. Usage: OpWriter OPS_JSON OUTPUT
using System.Text.Json;
using Halfstep.OpWriter;

try
{
    string text = Write(Table.Read(args[0]));
    if (!File.Exists(args[1]) || File.ReadAllText(args[1]) != text)
    {
        File.WriteAllText(args[1], text);
    }
    return 0;
}
catch (Exception error) when (error is JsonException or NotSupportedException or IOException)
{
    Console.Error.WriteLine($"{args[0]}: error: cannot use this op table: {error.Message}");
    return 1;
}

static string Write(Table table)
{
    Method[] methods =
    [
        .. from entry in table.Ops
           where entry.Public
           from form in entry.Forms
           where form.Arguments.All(item => item.Group != "out")
           select new Method(entry, form),
    ];
    var texts = methods.Select((method, at) => method.Write(at, Priority(method, methods[..at])));
    return $$"""
        // Written by OpWriter from the op table.
        using System.Runtime.CompilerServices;

        namespace Halfstep;

        /// <summary>
        /// The ops. One that starts with a tensor is also a method of that tensor.
        /// </summary>
        public static unsafe class Ops
        {
            static readonly nint[] found = new nint[{{methods.Length}}];

        {{string.Join("\n", texts)}}}

        """;
}

// Of the overloads that fit a call, the one that requires most wins, or else the 0 in Arange(-5, 0)
// would be taken for a DType. Of two that require the same types, the table's first wins.
static int Priority(Method method, Method[] earlier) =>
    100 * method.RequiredTypes.Length - earlier.Count(other =>
        other.Name == method.Name && other.RequiredTypes.SequenceEqual(method.RequiredTypes));
