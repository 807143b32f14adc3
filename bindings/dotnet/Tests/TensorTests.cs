namespace Halfstep.Tests;

static class TensorTests
{
    public static void EveryElementTypeGoesInAndOut()
    {
        RoundTrip(DType.F32, 1.5f, float.MaxValue);
        RoundTrip(DType.F16, (Half)1.5, Half.Epsilon);
        RoundTrip(DType.BF16, BFloat16.FromBits(0x3FC0), BFloat16.FromBits(1));
        RoundTrip(DType.F64, 0.1, double.MinValue);
        RoundTrip(DType.I64, long.MinValue, long.MaxValue);
        RoundTrip(DType.I32, -1, int.MaxValue);
        RoundTrip<byte>(DType.U8, 0, 255);
        RoundTrip(DType.Bool, true, false);
        Throws<NotSupportedException>(() => Tensor.From<short>([1]), "Int16");
    }

    static void RoundTrip<T>(DType dtype, params T[] values) where T : unmanaged
    {
        Tensor tensor = Tensor.From<T>(values);
        Equal(dtype, tensor.DType);
        Items(values, tensor.ToArray<T>());
    }

    public static void ShapesAreCheckedAndReported()
    {
        Tensor matrix = Tensor.From([1f, 2, 3, 4, 5, 6], [2, 3]);
        Items([2, 3], matrix.Shape);
        Equal((6L, Device.Cpu, "f32[2, 3]"), (matrix.Count, matrix.Device, matrix.ToString()));
        Holds([1, 4, 2, 5, 3, 6], matrix.T());
        Items([], Tensor.From([7f], []).Shape);
        Items([], Tensor.From<float>([], [0, 3]).ToArray<float>());
        Fails(Status.Shape, "3", () => Tensor.From([1f, 2, 3], [2, 2]));
        Fails(Status.Shape, "f32[2, 3]", () => matrix.Item<float>());
        Fails(Status.Shape, "5", () => matrix.CopyTo(new float[5]));
    }

    public static void WritesConvertAndReachViews()
    {
        Tensor tensor = Ops.Zeros([2, 2], DType.BF16);
        tensor.Select(1, 0).CopyFrom([(Half)1, (Half)(-2.5)]);
        Holds([1, 0, -2.5, 0], tensor);
    }

    public static void NarrowingRoundsOnceToNearestEven()
    {
        Half[] halves = Floats(1 + 1f / 2048, 1f / 32768).ToArray<Half>();
        Items<ushort>([0x3C00, 0x0200], halves.Select(BitConverter.HalfToUInt16Bits));
        Equal(0x3F80, (int)((BFloat16)(1 + 1.0 / 256)).Bits);
        Equal(0x3F82, (int)((BFloat16)(1 + 3.0 / 256)).Bits);
        // By way of a float this would be a tie, and go down.
        Equal(0x3F81, (int)((BFloat16)(1 + 1.0 / 256 + 1e-12)).Bits);
        True(float.IsNaN((BFloat16)BitConverter.UInt32BitsToSingle(0x7F800001)));
    }

    public static void EveryBFloat16WidensAsInTheLibrary()
    {
        BFloat16[] all = [.. Enumerable.Range(0, 65536).Select(i => BFloat16.FromBits((ushort)i))];
        Items(Tensor.From<BFloat16>(all).ToArray<float>(), all.Select(value => (float)value));
        Equal(BFloat16.FromBits(0), BFloat16.FromBits(0x8000));
        Equal("1.50", $"{BFloat16.FromBits(0x3FC0):F2}");
    }

    public static void OperatorsAreTheOps()
    {
        Tensor x = Floats(2, 4);
        Holds([-2, -4], -x);
        Holds([7, 11], 1 + x + x + 2);
        Holds([7, 3], 12 - x - x - 1);
        Holds([24, 96], 2 * x * x * 3);
        Holds([0.25, 0.25], x / x / 4);
    }

    public static void DevicesAndStreamsHaveNames()
    {
        Equal((Device.Cpu, "cpu"), (Device.Parse("cpu"), Device.Cpu.ToString()));
        Fails(Status.NotFound, "abacus", () => Device.Parse("abacus:1"));
        DeviceStream stream = DeviceStream.Create(Device.Cpu);
        stream.WaitStream(DeviceStream.Current(Device.Cpu));
        using (stream.Begin())
        {
            Tensor x = Floats(1).To(Device.Cpu) + 1;
            x.RecordStream(stream);
            stream.Synchronize();
            Holds([2], x);
        }
    }

    public static void TextThatCWouldMisreadIsRefused()
    {
        Throws<ArgumentException>(() => Floats(1).Gelu("tanh\0x"), "NUL");
        Equal("path", Throws<ArgumentException>(() => TensorFile.ReadIdx("a\0b")).ParamName);
        Throws<ArgumentException>(() => TensorFile.ReadIdx("a\uD800"), "surrogate");
        Throws<ArgumentNullException>(() => TensorFile.ReadIdx(null!), "path");
        Fails(Status.NotFound, "größe😀", () => TensorFile.ReadIdx("größe😀"));
    }
}
