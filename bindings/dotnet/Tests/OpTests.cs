using System.Linq.Expressions;
using System.Reflection;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace Halfstep.Tests;

static class OpTests
{
    static Tensor Matrix => Tensor.From([1f, 5, 3, 4, 2, 6], [2, 3]);

    public static void OptionalArgumentsHaveTheTablesDefaults()
    {
        Holds([21], Matrix.Sum());
        Holds([5, 7, 9], Matrix.Sum(0));
        Equal("f64[1, 1]", Matrix.Sum([0, 1], keepdim: true, dtype: DType.F64).ToString());
        Holds([4], Floats(1).Add(Floats(3)));
        Holds([7], Floats(1).Add(Floats(3), alpha: 2));
        Holds([-1, 0.5, 1], Floats(-3, 0.5f, 3).Hardtanh());
        Holds([1, 2], Floats(1, 5).Clamp(max: 2));
        Tensor image = Ops.Ones([1, 1, 4, 6]), kernel = Ops.Ones([1, 1, 3, 3]);
        Items([1, 1, 2, 4], Ops.Conv2d(image, kernel).Shape);
        Items([1, 1, 2, 2], Ops.Conv2d(image, kernel, stride: [1, 2]).Shape);
        Items([1, 1, 4, 6], Ops.Conv2d(image, kernel, padding: "same").Shape);
        Items([1, 1, 8, 12], image.Interpolate(scaleFactor: 2).Shape);
        Items([1, 1, 8, 6], image.Interpolate(scaleFactor: [2, 1]).Shape);
    }

    public static void OverloadsMeanWhatTheyDoInPyTorch()
    {
        Holds([-2, -1], Ops.Arange(-2, 0));
        Equal("f32[2]", Ops.Arange(2, DType.F32).ToString());
        Holds([2], Floats(1, 3).Var());
        Holds([1], Floats(1, 3).Var(unbiased: false));
        Holds([-2], Floats(-3).Div(2, "floor"));
        Holds([1, 9], Ops.Where(Tensor.From([true, false]), Floats(1, 2), 9));
        Items([3, 2], Matrix.Reshape(-1, 2).Shape);
    }

    public static void ScalarsKeepTheirKindAndBits()
    {
        Equal(long.MaxValue, Ops.Full([], long.MaxValue).Item<long>());
        Equal(DType.Bool, Ops.Full([], true).DType);
        Equal(DType.I32, (Tensor.From([1]) * 2).DType);
        Equal(DType.F32, (Tensor.From([1]) * 2.0).DType);
    }

    public static void InPlaceFormsReturnTheirTensor()
    {
        Tensor x = Floats(-1, 2);
        True(ReferenceEquals(x, x.ReluInPlace().AddInPlace(1)));
        Holds([1, 3], x);
    }

    public static void SeveralResultsAreANamedTuple()
    {
        Holds([5, 6], Matrix.Max(1).Values);
        Holds([1, 2], Matrix.Max(1).Indices);
    }

    public static void ListsGoInAndComeOut()
    {
        Tensor[] parts = Floats(1, 2, 3).Split([1, 2]);
        Holds([2, 3, 1], Ops.Cat([parts[1], parts[0]]));
        Equal(2, Floats(1, 2, 3).Split(2).Length);
        // The sequence makes calls of its own while Stack is reading it.
        Holds([10, 20], Ops.Stack(Enumerable.Range(1, 2).Select(i => Floats(i) * 10)));
        Throws<ArgumentNullException>(() => Ops.Cat([parts[0], null!]), "tensors");
    }

    public static void ForeachOpsTakeEachKindOfOperand()
    {
        Tensor[] list = [Floats(1), Floats(2, 3)];
        Holds([2, 4, 6], Ops.Cat(Ops.ForeachAdd(list, list)));
        Holds([11, 2.5, 3.5], Ops.Cat(Ops.ForeachAdd(list, [10, 0.5])));
        Ops.ForeachMulInPlace(list, 3);
        Holds([3, 6, 9], Ops.Cat(list));
        Equal(0, Ops.ForeachAbs([]).Length);
    }

    public static void AnErrorHasItsStatusAndMessageAndDoesNotLinger()
    {
        Fails(Status.Shape, "f32[2, 3]", () => Matrix.Mm(Matrix));
        Fails(Status.Index, "index_select", () => Matrix.IndexSelect(0, Tensor.From([9L])));
        Fails(Status.Type, "99", () => Matrix.To((DType)99));
        Fails(Status.NoMemory, "memory", () => Ops.Empty([1L << 58]));
        Equal("mat2", Throws<ArgumentNullException>(() => Matrix.Mm(null!)).ParamName);
        Holds([21], Matrix.Sum());
    }

    public static void EveryOpIsThereWithItsDocAndBoxesItsArguments()
    {
        string docs = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Halfstep.xml"));
        JsonNode table = JsonNode.Parse(File.ReadAllBytes(InCheckout("build/ops.json")))!;
        string[] signatures =
        [
            .. from entry in table["ops"]!.AsArray()
               where (bool)entry["public"]!
               from form in entry["forms"]!.AsArray()
               where (string?)form["form"] != "out"
               select (string)form["signature"]!,
        ];
        MethodInfo[] methods = typeof(Ops).GetMethods(BindingFlags.Public | BindingFlags.Static);
        Equal(signatures.Length, methods.Length);
        docs = System.Net.WebUtility.HtmlDecode(docs);
        Items([], signatures.Where(signature => !docs.Contains($"<c>{signature}</c>")));
        foreach (MethodInfo method in methods)
        {
            var arguments = method.GetParameters().Select(Sample);
            try
            {
                Expression.Lambda<Action>(Expression.Call(method, arguments)).Compile()();
            }
            catch (HalfstepException error) when (!IsAboutBoxing(error))
            {
                // The op took the arguments' kinds, and then disliked their values.
            }
        }
    }

    static bool IsAboutBoxing(HalfstepException error) =>
        error.Status is Status.NotFound or Status.Handle ||
        Regex.IsMatch(error.Message, "must be .*, but is (none|text|an? )|do not fit|needs room");

    // Reflection cannot pass a span, but a compiled expression can.
    static Expression Sample(ParameterInfo parameter)
    {
        Type type = parameter.ParameterType;
        if (parameter.IsOptional)
        {
            return Expression.Constant(parameter.DefaultValue, type);
        }
        object sample = (Nullable.GetUnderlyingType(type) ?? type).Name switch
        {
            "Tensor" => Ops.Ones([2, 2]),
            "IEnumerable`1" => new[] { Ops.Ones([2, 2]) },
            "ReadOnlySpan`1" when type == typeof(ReadOnlySpan<Scalar>) => new Scalar[] { 1 },
            "ReadOnlySpan`1" => new long[] { 2, 2 },
            "Scalar" or "Ints" or "Int64" => 1L,
            "Double" => 1.0,
            "Boolean" => true,
            "String" => "floor",
            "DType" => DType.F16,
            "Device" => Device.Cpu,
            "DeviceStream" => DeviceStream.Current(Device.Cpu),
            string name => throw new NotSupportedException($"There is no sample of {name}."),
        };
        return Expression.Convert(Expression.Constant(sample), type);
    }
}
