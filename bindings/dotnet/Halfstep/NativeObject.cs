namespace Halfstep;

/// <summary>
/// One reference to an object of the C library. It ends at <see cref="Dispose()"/>, with the
/// <see cref="DisposeScope"/> that it was made in, or failing both when it is collected.
/// </summary>
public abstract class NativeObject : IDisposable
{
    Handle? handle;
    int owners;
    int disposed;

    private protected NativeObject(Handle handle) => Attach(handle);

    private protected NativeObject()
    {
    }

    /// <summary>Whether it has been disposed, after which any use throws.</summary>
    public bool IsDisposed => Volatile.Read(ref disposed) != 0;

    internal Handle Handle => handle!;

    internal DisposeScope? Scope { get; set; }

    /// <summary>Ends the reference. It does nothing while a module owns the object.</summary>
    public void Dispose()
    {
        if (Volatile.Read(ref owners) == 0 && Interlocked.Exchange(ref disposed, 1) == 0)
        {
            Scope?.Remove(this);
            handle?.Dispose();
            ReleaseOwned();
            OnDisposed();
        }
    }

    /// <summary>Runs once, at the end of Dispose, for what else a derived module holds.</summary>
    protected virtual void OnDisposed()
    {
    }

    private protected virtual void ReleaseOwned()
    {
    }

    private protected void Attach(Handle retained)
    {
        handle = retained;
        if (!DisposeScope.Track(this))
        {
            MemoryPressure.Update();
        }
    }

    /// <summary>A shallow copy that is a new, unowned reference to another C object.</summary>
    private protected NativeObject Copy(Handle retained)
    {
        var copy = (NativeObject)MemberwiseClone();
        (copy.owners, copy.disposed, copy.Scope) = (0, 0, null);
        copy.Attach(retained);
        return copy;
    }

    internal void AddOwner()
    {
        Interlocked.Increment(ref owners);
        Scope?.Remove(this);
    }

    internal void RemoveOwner()
    {
        Interlocked.Decrement(ref owners);
        Dispose();
    }
}
