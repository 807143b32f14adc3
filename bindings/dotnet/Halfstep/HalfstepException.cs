namespace Halfstep;

/// <summary>A failure that the library reported. The call's arguments are unchanged.</summary>
public sealed class HalfstepException : Exception
{
    internal HalfstepException(Status status, string message) : base(message) => Status = status;

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }
}

/// <summary>The library's status codes.</summary>
public enum Status
{
    /// <summary>No error.</summary>
    Ok = 0,
    /// <summary>A bad argument.</summary>
    Argument = 1,
    /// <summary>A wrong shape.</summary>
    Shape = 2,
    /// <summary>A wrong type.</summary>
    Type = 3,
    /// <summary>An index out of range.</summary>
    Index = 4,
    /// <summary>A null or dead handle.</summary>
    Handle = 5,
    /// <summary>A call out of order.</summary>
    State = 6,
    /// <summary>No gradient is possible.</summary>
    Gradient = 7,
    /// <summary>Not supported.</summary>
    Unsupported = 8,
    /// <summary>Out of memory.</summary>
    NoMemory = 9,
    /// <summary>Not found.</summary>
    NotFound = 10,
    /// <summary>Corrupt data.</summary>
    Corrupt = 11,
    /// <summary>No space on the disk.</summary>
    NoSpace = 12,
    /// <summary>Input or output failed.</summary>
    IO = 13,
    /// <summary>A callback failed.</summary>
    Callback = 14,
    /// <summary>A device failed.</summary>
    Device = 15,
    /// <summary>It is already there.</summary>
    Exists = 16,
}
