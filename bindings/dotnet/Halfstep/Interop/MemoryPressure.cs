namespace Halfstep.Interop;

/// <summary>
/// Tells the collector of the tensors' memory. It sees only their small wrappers, and would let
/// gigabytes that nothing disposes pile up.
/// </summary>
static class MemoryPressure
{
    const long Step = 16 << 20;
    static long reported;

    public static void Update()
    {
        long live = Runtime.LiveBytes();
        if (Math.Abs(live - Volatile.Read(ref reported)) < Step)
        {
            return;
        }
        long growth = live - Interlocked.Exchange(ref reported, live);
        if (growth > 0)
        {
            GC.AddMemoryPressure(growth);
        }
        else if (growth < 0)
        {
            GC.RemoveMemoryPressure(-growth);
        }
    }
}
