using static Halfstep.Interop.hst_kind;
using NameOf = System.Runtime.CompilerServices.CallerArgumentExpressionAttribute;

namespace Halfstep.Interop;

// Boxed values and lists, as ops, modules and files take and give them.
readonly unsafe ref partial struct NativeCall
{
    public void Run(
        ref nint op, string name, scoped ReadOnlySpan<hst_value> given, hst_value* made, long count)
    {
        if (op == 0)
        {
            op = Check((nint)hst_op_find(this, Use(name)));
        }
        fixed (hst_value* arguments = given)
        {
            Check(hst_op_call(this, (hst_op*)op, arguments, given.Length, made, count));
        }
    }

    static hst_value Value(hst_kind kind, long bits) =>
        new() { kind = (long)kind, @as = { integer = bits } };

    static hst_value Value(hst_kind kind, void* pointer, long count = 0) =>
        Value(kind, (long)pointer) with { count = count };

    public hst_value Box(bool value) => Value(HST_KIND_BOOL, value ? 1 : 0);

    public hst_value Box(long value) => Value(HST_KIND_INT, value);

    public hst_value Box(double value) =>
        Value(HST_KIND_FLOAT, BitConverter.DoubleToInt64Bits(value));

    public hst_value Box(Scalar value) => value.Boxed.kind == (long)HST_KIND_FLOAT
        ? Box(value.Boxed.real)
        : Value((hst_kind)value.Boxed.kind, value.Boxed.integer);

    public hst_value Box(DType value) => Value(HST_KIND_DTYPE, (long)value);

    public hst_value Box(Device value) => Value(HST_KIND_DEVICE, value.Id);

    public hst_value Box(string value, [NameOf(nameof(value))] string? name = null) =>
        Value(HST_KIND_TEXT, Use(value, name));

    public hst_value Box(Tensor value, [NameOf(nameof(value))] string? name = null) =>
        Value(HST_KIND_TENSOR, Use(value, name));

    public hst_value Box(Generator value) => Value(HST_KIND_GENERATOR, Use(value));

    public hst_value Box(DeviceStream value, [NameOf(nameof(value))] string? name = null) =>
        Value(HST_KIND_STREAM, Use(value, name));

    public hst_value Box(Ints values) => Box(values.Items);

    public hst_value Box(scoped ReadOnlySpan<long> values) =>
        Value(HST_KIND_INTS, Copy(values), values.Length);

    public hst_value Box(double[] values) =>
        Value(HST_KIND_FLOATS, Copy<double>(values), values.Length);

    public hst_value Box(scoped ReadOnlySpan<Scalar> values) => Value(
        HST_KIND_SCALARS,
        Copy<hst_scalar>(Array.ConvertAll(values.ToArray(), value => value.Boxed)),
        values.Length);

    public hst_value Box(
        IEnumerable<Tensor> values, [NameOf(nameof(values))] string? name = null) =>
        Value(HST_KIND_TENSORS, BorrowAll(values, out long count, name), count);

    /// <summary>Appends tensors, and "none" for each null.</summary>
    public hst_list* Append(
        hst_list* list, IEnumerable<Tensor?> values, [NameOf(nameof(values))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(values, name);
        foreach (Tensor? tensor in values)
        {
            hst_value value = tensor is null ? default : Box(tensor, name);
            Check(hst_list_append(this, list, null, &value));
        }
        return list;
    }

    public hst_list* List(
        IEnumerable<KeyValuePair<string, Tensor>> values,
        [NameOf(nameof(values))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(values, name);
        hst_list* list = hst_list_new(this);
        foreach (var (key, tensor) in values)
        {
            hst_value value = Box(tensor, key);
            Check(hst_list_append(this, list, Use(key, name), &value));
        }
        return list;
    }

    hst_value Peek(hst_list* list, long index)
    {
        hst_value value;
        Check(hst_list_peek(this, list, index, &value));
        return value;
    }

    /// <summary>The tensors of a list, with null for each "none".</summary>
    public Tensor?[] OptionalTensors(hst_list* list)
    {
        var tensors = new Tensor?[Check(hst_list_count(this, list))];
        for (int i = 0; i < tensors.Length; i++)
        {
            bool isNone = Peek(list, i).kind == (long)HST_KIND_NONE;
            tensors[i] = isNone ? null : Tensor(hst_list_tensor(this, list, i));
        }
        return tensors;
    }

    public Tensor[] Tensors(hst_list* list)
    {
        var tensors = new Tensor[Check(hst_list_count(this, list))];
        for (int i = 0; i < tensors.Length; i++)
        {
            tensors[i] = Tensor(hst_list_tensor(this, list, i));
        }
        return tensors;
    }

    public OrderedDictionary<string, Tensor> NamedTensors(hst_list* list)
    {
        OrderedDictionary<string, Tensor> named = [];
        foreach (Tensor tensor in Tensors(list))
        {
            named.Add(Read(hst_list_name(this, list, named.Count)), tensor);
        }
        return named;
    }

    public OrderedDictionary<string, string> NamedTexts(hst_list* list)
    {
        OrderedDictionary<string, string> named = [];
        for (long i = 0, count = Check(hst_list_count(this, list)); i < count; i++)
        {
            named[Read(hst_list_name(this, list, i))] = Read(Peek(list, i).@as.text);
        }
        return named;
    }
}
