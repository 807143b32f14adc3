namespace Halfstep;

/// <summary>How much of a model is in 16 bits.</summary>
public enum AmpLevel
{
    /// <summary>For f32 parameters: each op follows its own autocast policy.</summary>
    O1 = 1,
    /// <summary>For 16-bit ones: norm layers, softmax and upsampling return 16 bits.</summary>
    O2 = 2,
}

/// <summary>
/// A level and rules for autocast. It never changes: adding a rule gives a new one.
/// </summary>
public sealed unsafe class Policy
{
    /// <summary>A policy with no rules.</summary>
    public Policy(AmpLevel level = AmpLevel.O1)
    {
        using var c = new NativeCall();
        Handle = c.Retain(hst_policy_new(c, level));
    }

    Policy(Handle handle) => Handle = handle;

    /// <summary>Its level.</summary>
    public AmpLevel Level
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_policy_level(c, c.Use(this)));
        }
    }

    internal Handle Handle { get; }

    /// <summary>Reads the JSON that <see cref="ToString"/> gives.</summary>
    public static Policy Parse(string json)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_policy_parse(c, c.Use(json))));
    }

    /// <summary>Reads such JSON from a file.</summary>
    public static Policy Load(string path)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_policy_load(c, c.Use(path))));
    }

    /// <summary>
    /// With one more rule: an op such as "softmax", or "*", runs in the region's type. A pattern
    /// such as "blocks.*.mlp" limits the rule to the modules whose paths match.
    /// </summary>
    public Policy Allow(string op, string? modules = null)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_policy_allow(c, c.Use(this), c.Use(op), c.UseOptional(modules))));
    }

    /// <summary>As <see cref="Allow"/>, but the op runs in f32.</summary>
    public Policy Deny(string op, string? modules = null)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_policy_deny(c, c.Use(this), c.Use(op), c.UseOptional(modules))));
    }

    /// <summary>Writes it to a file. A failure leaves an earlier file as it was.</summary>
    public void Save(string path)
    {
        using var c = new NativeCall();
        c.Check(hst_policy_save(c, c.Use(this), c.Use(path)));
    }

    /// <summary>The policy as JSON, which is the same for equal policies.</summary>
    public override string ToString()
    {
        using var c = new NativeCall();
        return c.Read(hst_policy_json(c, c.Use(this)));
    }
}
