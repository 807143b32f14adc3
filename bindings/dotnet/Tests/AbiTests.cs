using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Halfstep.Tests;

/// <summary>
/// Restates the binding's declarations as C assertions, for a C compiler to judge.
/// </summary>
static unsafe class AbiTests
{
    static readonly Assembly Binding = typeof(Tensor).Assembly;

    static readonly Type[] CTypes = [.. Binding.GetTypes().Where(t => t.Name.StartsWith("hst_"))];

    static readonly MethodInfo[] Imports =
    [
        .. Binding.GetTypes()
            .SelectMany(type => type.GetTypeInfo().DeclaredMethods)
            .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)),
    ];

    public static void DeclarationsMatchTheHeaders()
    {
        True(Imports.Length > 100);
        List<string> claims = [];
        foreach (MethodInfo method in Imports)
        {
            Marshal.Prelink(method);
            var parameters = method.GetParameters().Select(parameter => parameter.ParameterType);
            claims.Add(HasType(method.Name, Function(method.ReturnType, parameters)));
        }
        foreach (Type type in CTypes.Where(type => !type.IsEnum && type.GetFields().Length > 0))
        {
            claims.Add($"sizeof({type.Name}) == {RuntimeHelpers.SizeOf(type.TypeHandle)}");
            claims.AddRange(Fields(type.Name, type, "", 0));
        }
        claims.AddRange(CTypes.Where(type => type.IsEnum).SelectMany(type => Values(type, "")));
        claims.AddRange(Values(typeof(DType), "HST_"));
        claims.AddRange(Values(typeof(AmpLevel), "HST_"));
        claims.AddRange(Values(typeof(Status), "HST_ERR_").Skip(1));
        claims.Add($"0 HST_STATUS_LIST(ONE_MORE) == {Enum.GetValues<Status>().Length}");
        Equal("", Complaints(claims));
    }

    public static void TheCompilerSeesADrift()
    {
        string wrong = HasType("hst_item", "float(hst_ctx *, hst_tensor *)");
        True(Complaints([wrong]).Contains("hst_item"));
        Equal("", Complaints([wrong.Replace("float", "double")]));
    }

    public static void StatedDefaultsMatchTheLibrary()
    {
        List<(MethodBase Method, string Options)> takers =
        [
            (typeof(GradScaler).GetConstructors()[0], "scaler"),
            (typeof(Module).GetMethod("LoadState")!, "module_load"),
            (typeof(Tensor).GetMethod("Backward")!, "backward"),
            (typeof(TensorFile).GetMethod("WriteSafetensors")!, "safetensors"),
        ];
        foreach (MethodInfo method in typeof(Optimizer).GetMethods())
        {
            string name = method.Name.Replace("AdamW", "Adamw");
            takers.Add((method, name.EndsWith("Schedule") ? "schedule" : "optim_" + Snake(name)));
        }
        foreach (MethodInfo method in typeof(Nn).GetMethods())
        {
            Match family = Regex.Match(method.Name, "Conv|Pool|Norm|Attention|Rotary");
            takers.Add((method, "nn_" + Snake(family.Success ? family.Value : method.Name)));
        }
        int compared = 0;
        foreach (var (method, options) in takers)
        {
            object? defaults = Defaults($"hst_{options}_options");
            foreach (ParameterInfo parameter in method.GetParameters())
            {
                if (defaults is null || !parameter.IsOptional || parameter.DefaultValue is null)
                {
                    continue;
                }
                string name = Snake(parameter.Name!);
                object field = defaults.GetType().GetField(name)!.GetValue(defaults)!;
                object expected = field is Pointer text
                    ? Marshal.PtrToStringUTF8((nint)Pointer.Unbox(text))!
                    : field;
                object stated = Convert.ChangeType(parameter.DefaultValue, expected.GetType());
                Equal((method.Name, name, expected), (method.Name, name, stated));
                compared++;
            }
        }
        True(compared > 80, $"{compared} defaults are most of them");
    }

    public static void EveryStockModuleIsBound()
    {
        string header = File.ReadAllText(InCheckout("include/halfstep/nn.h"));
        var makers = Regex.Matches(header, @"HST_API hst_module \*hst_nn_(\w+?)(_with)?\(");
        True(makers.Count > 0);
        Items([], makers.Select(maker => maker.Groups[1].Value)
            .Except(typeof(Nn).GetMethods().Select(method => Snake(method.Name))));
    }

    static object? Defaults(string name)
    {
        if (Array.Find(CTypes, type => type.Name == name) is not Type type)
        {
            return null;
        }
        int size = RuntimeHelpers.SizeOf(type.TypeHandle);
        byte* bytes = stackalloc byte[size];
        MethodInfo init = Imports.Single(method => method.Name == name + "_init");
        Invoke(init, [Pointer.Box(bytes, type.MakePointerType()), (nuint)size]);
        return RuntimeHelpers.Box(ref *bytes, type.TypeHandle);
    }

    static string Snake(string name) => Regex.Replace(name, "(?<=[a-z])[A-Z]", "_$0").ToLower();

    static string HasType(string value, string type) =>
        $"__builtin_types_compatible_p(__typeof__({value}), {type})";

    static string Function(Type result, IEnumerable<Type> parameters) =>
        $"{InC(result)}({string.Join(", ", parameters.Select(InC).DefaultIfEmpty("void"))})";

    static string InC(Type type) => type switch
    {
        { IsPointer: true } => InC(type.GetElementType()!) + " *",
        { IsUnmanagedFunctionPointer: true } => "__typeof__(" + Function(
            type.GetFunctionPointerReturnType(), type.GetFunctionPointerParameterTypes()) + ") *",
        _ => type.Name switch
        {
            "Void" => "void",
            "Boolean" => "bool",
            "Byte" => "char",
            "Double" => "double",
            "Int32" => "int32_t",
            "Int64" => "int64_t",
            "UInt64" => "uint64_t",
            "UIntPtr" => "size_t",
            "Status" => "hst_status",
            "DType" => "hst_dtype",
            "AmpLevel" => "hst_level",
            string name => name,
        },
    };

    static IEnumerable<string> Fields(string outer, Type type, string prefix, long start) =>
        type.GetFields().SelectMany(field =>
        {
            string path = prefix + field.Name;
            long offset = start + Marshal.OffsetOf(type, field.Name);
            return field.FieldType.IsNested
                ? Fields(outer, field.FieldType, path + ".", offset)
                :
                [
                    $"offsetof({outer}, {path}) == {offset}",
                    HasType($"(({outer} *)0)->{path}", InC(field.FieldType)),
                ];
        });

    static IEnumerable<string> Values(Type type, string prefix) => Enum.GetNames(type).Select(
        name => $"{prefix}{Snake(name).ToUpper()} == {(int)Enum.Parse(type, name)}");

    static string Complaints(IEnumerable<string> claims)
    {
        // C# has no const, so it is defined away once the system's headers are in.
        File.WriteAllLines("claims.c",
        [
            "#include <stdbool.h>", "#include <stddef.h>", "#include <stdint.h>", "#define const",
            "#include <halfstep/halfstep.h>", "#define ONE_MORE(name, code, text) +1",
            .. claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");"),
        ]);
        string[] arguments =
        [
            "-c", "${CC:-cc} -std=c11 -fsyntax-only -I \"$0\" -I \"$1\" claims.c",
            InCheckout("include"), InCheckout("build/include"),
        ];
        using Process compiler =
            Process.Start(new ProcessStartInfo("sh", arguments) { RedirectStandardError = true })!;
        string complaints = compiler.StandardError.ReadToEnd();
        compiler.WaitForExit();
        return compiler.ExitCode == 0 ? "" : $"status {compiler.ExitCode}: {complaints}";
    }
}
