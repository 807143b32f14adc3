namespace Halfstep;

/// <summary>
/// Scales the loss, so that small gradients survive f16. Give it to
/// <see cref="Optimizer.WithScaler"/>, or call Scale, Step and Update yourself.
/// </summary>
public sealed unsafe class GradScaler : NativeObject
{
    /// <summary>A scaler. One that is not enabled passes everything through.</summary>
    public GradScaler(
        double initScale = 65536, double growthFactor = 2, double backoffFactor = 0.5,
        long growthInterval = 2000, long hysteresis = 1, double minScale = 1.0 / 16384,
        bool dynamic = true, bool enabled = true)
    {
        using var c = new NativeCall();
        hst_scaler_options options;
        hst_scaler_options_init(&options, (nuint)sizeof(hst_scaler_options));
        options.init_scale = initScale;
        options.growth_factor = growthFactor;
        options.backoff_factor = backoffFactor;
        options.growth_interval = growthInterval;
        options.hysteresis = hysteresis;
        options.min_scale = minScale;
        options.dynamic = dynamic ? 1 : 0;
        options.enabled = enabled ? 1 : 0;
        Attach(c.Retain(hst_scaler_new_with(c, &options)));
    }

    /// <summary>
    /// The present scale. Reading waits for the device; setting ends an iteration.
    /// </summary>
    public double CurrentScale
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_scaler_get_scale(c, c.Use(this)));
        }
        set
        {
            using var c = new NativeCall();
            c.Check(hst_scaler_set_scale(c, c.Use(this), value));
        }
    }

    /// <summary>
    /// Whether steps overflow at the least scale, or the last 50 were all skipped.
    /// </summary>
    public bool IsStuck
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_scaler_is_stuck(c, c.Use(this)));
        }
    }

    /// <summary>Multiplies a loss by the scale.</summary>
    public Tensor Scale(Tensor loss)
    {
        using var c = new NativeCall();
        return c.Tensor(hst_scaler_scale(c, c.Use(this), c.Use(loss)));
    }

    /// <summary>Divides the gradients by the scale, so that they can be read or clipped.</summary>
    public void Unscale(Optimizer optimizer)
    {
        using var c = new NativeCall();
        c.Check(hst_scaler_unscale(c, c.Use(this), c.Use(optimizer)));
    }

    /// <summary>Steps, unscaling if that is still to do, or skips after an overflow.</summary>
    public void Step(Optimizer optimizer)
    {
        using var c = new NativeCall();
        c.Check(hst_scaler_step(c, c.Use(this), c.Use(optimizer)));
    }

    /// <summary>
    /// Ends the iteration and moves the scale on, once all optimizers have stepped.
    /// </summary>
    public void Update()
    {
        using var c = new NativeCall();
        c.Check(hst_scaler_update(c, c.Use(this)));
    }
}
