using static Halfstep.Interop.hst_memory_counter;

namespace Halfstep;

/// <summary>What belongs to the whole process.</summary>
public static unsafe class Runtime
{
    /// <summary>The library's warnings. Each is raised on the thread whose call gave it.</summary>
    public static event Action<string>? Warning;

    /// <summary>The version of the C library, such as "0.1.0".</summary>
    public static string Version => Text.Read(hst_version());

    /// <summary>How many threads an op may use; setting 0 restores the default.</summary>
    public static int Threads
    {
        get
        {
            using var c = new NativeCall();
            return (int)c.Check(hst_threads(c));
        }
        set
        {
            using var c = new NativeCall();
            c.Check(hst_set_threads(c, value));
            ThreadContext.WantedThreads = ThreadContext.Current.Threads = value;
        }
    }

    /// <summary>The number of live tensors, on all devices.</summary>
    public static long LiveTensors => hst_memory_read(Device.Cpu.Id, HST_MEMORY_LIVE_TENSORS);

    /// <summary>The bytes in a device's tensors.</summary>
    public static long LiveBytes(Device device = default) =>
        hst_memory_read(device.Id, HST_MEMORY_LIVE_BYTES);

    /// <summary>The most live bytes that a device has had.</summary>
    public static long PeakBytes(Device device = default) =>
        hst_memory_read(device.Id, HST_MEMORY_PEAK_BYTES);

    internal static void Warn(string message) => Warning?.Invoke(message);
}
