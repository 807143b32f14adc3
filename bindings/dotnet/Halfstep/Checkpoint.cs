namespace Halfstep;

/// <summary>All that a run needs to go on, as named items that are saved in one file.</summary>
public sealed unsafe class Checkpoint : NativeObject
{
    /// <summary>An empty set.</summary>
    public Checkpoint()
    {
        using var c = new NativeCall();
        Attach(c.Retain(hst_checkpoint_new(c)));
    }

    /// <summary>
    /// Adds a module, an optimizer, a scaler or a tensor, and keeps it alive. Each save takes the
    /// state that it then has.
    /// </summary>
    public void Add(string name, NativeObject item)
    {
        using var c = new NativeCall();
        c.Check(hst_checkpoint_add(c, c.Use(this), c.Use(name), c.Borrow(item)));
    }

    /// <summary>The same for a generator.</summary>
    public void Add(string name, Generator generator)
    {
        using var c = new NativeCall();
        c.Check(hst_checkpoint_add(c, c.Use(this), c.Use(name), c.Use(generator)));
    }

    /// <summary>Adds or replaces an integer, a float or a bool.</summary>
    public void Set(string name, Scalar value)
    {
        using var c = new NativeCall();
        hst_value boxed = c.Box(value);
        c.Check(hst_checkpoint_set_value(c, c.Use(this), c.Use(name), &boxed));
    }

    /// <summary>Adds or replaces a text.</summary>
    public void Set(string name, string value)
    {
        using var c = new NativeCall();
        hst_value boxed = c.Box(value);
        c.Check(hst_checkpoint_set_value(c, c.Use(this), c.Use(name), &boxed));
    }

    /// <summary>Writes the set. A failure or a kill leaves an earlier file as it was.</summary>
    public void Save(string path)
    {
        using var c = new NativeCall();
        c.Check(hst_checkpoint_save(c, c.Use(this), c.Use(path)));
    }

    /// <summary>
    /// Gives each added item the state that the file has under its name, or changes nothing. Ask
    /// the file for numbers and texts.
    /// </summary>
    public void Load(CheckpointFile file)
    {
        using var c = new NativeCall();
        c.Check(hst_checkpoint_load(c, c.Use(this), c.Use(file)));
    }
}
