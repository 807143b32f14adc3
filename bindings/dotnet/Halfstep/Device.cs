namespace Halfstep;

/// <summary>Where a tensor's elements live. The default is the CPU.</summary>
public readonly unsafe record struct Device
{
    internal Device(int id) => Id = id;

    /// <summary>The CPU.</summary>
    public static Device Cpu => default;

    internal int Id { get; }

    /// <summary>The device called "cpu", "cuda" or "cuda:1", say.</summary>
    public static Device Parse(string text)
    {
        using var c = new NativeCall();
        return new(c.Check(hst_device_parse(c, c.Use(text))));
    }

    /// <summary>Waits for all the work that is queued on it.</summary>
    public void Synchronize()
    {
        using var c = new NativeCall();
        c.Check(hst_device_synchronize(c, Id));
    }

    /// <summary>Its name, which <see cref="Parse"/> takes.</summary>
    public override string ToString() => Text.Read(hst_device_name(Id));
}
