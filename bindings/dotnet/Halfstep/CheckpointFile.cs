using static Halfstep.Interop.hst_kind;

namespace Halfstep;

/// <summary>A saved <see cref="Checkpoint"/> that is open for reading.</summary>
public sealed unsafe class CheckpointFile : NativeObject
{
    CheckpointFile(Handle handle) : base(handle)
    {
    }

    /// <summary>Opens a file, and reads only its header.</summary>
    public static CheckpointFile Open(string path)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_checkpoint_open(c, c.Use(path))));
    }

    /// <summary>Each item's kind, such as "module" or "value", under its name.</summary>
    public IReadOnlyDictionary<string, string> Contents()
    {
        using var c = new NativeCall();
        return c.NamedTexts(hst_checkpoint_contents(c, c.Use(this)));
    }

    /// <summary>A saved integer.</summary>
    public long GetInt64(string name) => Get(name, HST_KIND_INT, "an integer").integer;

    /// <summary>A saved float.</summary>
    public double GetDouble(string name) => Get(name, HST_KIND_FLOAT, "a float").real;

    /// <summary>A saved bool.</summary>
    public bool GetBoolean(string name) => Get(name, HST_KIND_BOOL, "a bool").integer != 0;

    /// <summary>A saved text.</summary>
    public string GetString(string name)
    {
        // The text is the file's, which must stay until it is read.
        using var c = new NativeCall();
        c.Use(this);
        return c.Read(Get(name, HST_KIND_TEXT, "text").text);
    }

    hst_value.Union Get(string name, hst_kind kind, string phrase)
    {
        using var c = new NativeCall();
        hst_value value;
        c.Check(hst_checkpoint_get_value(c, c.Use(this), c.Use(name), &value));
        return value.kind == (long)kind
            ? value.@as
            : throw new HalfstepException(Status.Type, $"the value \"{name}\" is not {phrase}");
    }
}
