namespace Halfstep;

/// <summary>A queue of work on a device. On the CPU all work is always done.</summary>
public sealed unsafe class DeviceStream : NativeObject
{
    DeviceStream(Handle handle) : base(handle)
    {
    }

    /// <summary>A stream that no other object names.</summary>
    public static DeviceStream Create(Device device)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_stream_new(c, device.Id)));
    }

    /// <summary>The stream that the task's ops on a device go to.</summary>
    public static DeviceStream Current(Device device)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_current_stream(c, device.Id)));
    }

    /// <summary>Opens a region in which this is the current stream of its device.</summary>
    public IDisposable Begin()
    {
        using var c = new NativeCall();
        c.Check(hst_stream_begin(c, c.Use(this)));
        return new Region();
    }

    /// <summary>Makes later work here wait for all that is now queued on another stream.</summary>
    public void WaitStream(DeviceStream other)
    {
        using var c = new NativeCall();
        c.Check(hst_stream_wait_stream(c, c.Use(this), c.Use(other)));
    }

    /// <summary>Blocks until all its work is done.</summary>
    public void Synchronize()
    {
        using var c = new NativeCall();
        c.Check(hst_stream_synchronize(c, c.Use(this)));
    }
}
