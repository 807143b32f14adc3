namespace Halfstep;

/// <summary>
/// Disposes every tensor, module and other <see cref="NativeObject"/> that the task makes while
/// it is the innermost scope. It holds across await, and in tasks that are started inside it.
/// </summary>
public sealed class DisposeScope : IDisposable
{
    static readonly AsyncLocal<DisposeScope?> current = new();

    readonly DisposeScope? outer = current.Value;
    readonly Lock gate = new();

    // Null once it has ended. A task that outlasts it then makes objects that belong to no scope.
    HashSet<NativeObject>? members = new(ReferenceEqualityComparer.Instance);

    /// <summary>Opens a scope.</summary>
    public DisposeScope() => current.Value = this;

    /// <summary>
    /// Hands an object of this scope, or of one inside it, to the scope around it, or to the
    /// caller if there is none. Any other object stays where it is.
    /// </summary>
    public T Escape<T>(T value) where T : NativeObject
    {
        ArgumentNullException.ThrowIfNull(value);
        ObjectDisposedException.ThrowIf(value.IsDisposed, value);
        if (Encloses(value.Scope))
        {
            Detach(value);
            outer?.Add(value);
        }
        return value;
    }

    /// <summary>Takes an object out of all scopes, so that the caller must dispose it.</summary>
    public static T Detach<T>(T value) where T : NativeObject
    {
        ArgumentNullException.ThrowIfNull(value);
        ObjectDisposedException.ThrowIf(value.IsDisposed, value);
        value.Scope?.Remove(value);
        return value;
    }

    /// <summary>Ends the scope and disposes its objects.</summary>
    public void Dispose()
    {
        if (Encloses(current.Value))
        {
            current.Value = outer;
        }
        HashSet<NativeObject>? ended;
        lock (gate)
        {
            (ended, members) = (members, null);
        }
        foreach (NativeObject member in ended ?? [])
        {
            member.Dispose();
        }
    }

    bool Encloses(DisposeScope? inner)
    {
        while (inner is not null && inner != this)
        {
            inner = inner.outer;
        }
        return inner is not null;
    }

    internal static bool Track(NativeObject value) => current.Value?.Add(value) ?? false;

    bool Add(NativeObject value)
    {
        lock (gate)
        {
            value.Scope = members is null ? null : this;
            return members?.Add(value) ?? false;
        }
    }

    internal void Remove(NativeObject value)
    {
        lock (gate)
        {
            members?.Remove(value);
            value.Scope = null;
        }
    }
}
