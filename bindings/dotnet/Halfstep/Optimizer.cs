using Named = System.Collections.Generic.IEnumerable<
    System.Collections.Generic.KeyValuePair<string, Halfstep.Tensor>>;

namespace Halfstep;

/// <summary>
/// An optimizer, with PyTorch's maths and defaults. A step is applied wholly or not at all: one
/// with a gradient that is not finite is skipped. It keeps its parameters alive.
/// </summary>
public sealed unsafe class Optimizer : NativeObject
{
    Optimizer(Handle handle) : base(handle)
    {
    }

    /// <summary>
    /// The first group's learning rate in the next step, with the schedule's factor.
    /// </summary>
    public double LearningRate
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_optim_lr(c, c.Use(this)));
        }
    }

    /// <summary>How many steps were applied. It waits for the device.</summary>
    public long AppliedSteps
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_optim_applied_steps(c, c.Use(this)));
        }
    }

    /// <summary>How many steps were skipped. It waits for the device.</summary>
    public long SkippedSteps
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_optim_skipped_steps(c, c.Use(this)));
        }
    }

    /// <summary>
    /// The joint norm of the last step's gradients, unscaled and before clipping.
    /// </summary>
    public double GradNorm
    {
        get
        {
            using var c = new NativeCall();
            return c.Check(hst_optim_grad_norm(c, c.Use(this)));
        }
    }

    /// <summary>Stochastic gradient descent.</summary>
    public static Optimizer Sgd(
        Named parameters, double lr, double momentum = 0, double dampening = 0,
        double weightDecay = 0, bool nesterov = false, bool maximize = false)
    {
        using var c = new NativeCall();
        hst_optim_sgd_options options;
        hst_optim_sgd_options_init(&options, (nuint)sizeof(hst_optim_sgd_options));
        options.momentum = momentum;
        options.dampening = dampening;
        options.weight_decay = weightDecay;
        options.nesterov = nesterov ? 1 : 0;
        options.maximize = maximize ? 1 : 0;
        return new(c.Retain(hst_optim_sgd_with(c, c.List(parameters), lr, &options)));
    }

    /// <summary>Adam, with weight decay added to the gradient.</summary>
    public static Optimizer Adam(
        Named parameters, double lr, double beta1 = 0.9, double beta2 = 0.999, double eps = 1e-8,
        double weightDecay = 0, bool amsgrad = false, bool maximize = false)
    {
        using var c = new NativeCall();
        hst_optim_adam_options options;
        hst_optim_adam_options_init(&options, (nuint)sizeof(hst_optim_adam_options));
        (options.beta1, options.beta2, options.eps) = (beta1, beta2, eps);
        options.weight_decay = weightDecay;
        options.amsgrad = amsgrad ? 1 : 0;
        options.maximize = maximize ? 1 : 0;
        return new(c.Retain(hst_optim_adam_with(c, c.List(parameters), lr, &options)));
    }

    /// <summary>Adam, with weight decay taken from the weights themselves.</summary>
    public static Optimizer AdamW(
        Named parameters, double lr, double beta1 = 0.9, double beta2 = 0.999, double eps = 1e-8,
        double weightDecay = 0.01, bool amsgrad = false, bool maximize = false)
    {
        using var c = new NativeCall();
        hst_optim_adamw_options options;
        hst_optim_adamw_options_init(&options, (nuint)sizeof(hst_optim_adamw_options));
        (options.beta1, options.beta2, options.eps) = (beta1, beta2, eps);
        options.weight_decay = weightDecay;
        options.amsgrad = amsgrad ? 1 : 0;
        options.maximize = maximize ? 1 : 0;
        return new(c.Retain(hst_optim_adamw_with(c, c.List(parameters), lr, &options)));
    }

    /// <summary>Adagrad.</summary>
    public static Optimizer Adagrad(
        Named parameters, double lr, double lrDecay = 0, double weightDecay = 0,
        double initialAccumulatorValue = 0, double eps = 1e-10, bool maximize = false)
    {
        using var c = new NativeCall();
        hst_optim_adagrad_options options;
        hst_optim_adagrad_options_init(&options, (nuint)sizeof(hst_optim_adagrad_options));
        options.lr_decay = lrDecay;
        options.weight_decay = weightDecay;
        options.initial_accumulator_value = initialAccumulatorValue;
        options.eps = eps;
        options.maximize = maximize ? 1 : 0;
        return new(c.Retain(hst_optim_adagrad_with(c, c.List(parameters), lr, &options)));
    }

    /// <summary>
    /// Adagrad for tables, with one moment for each row. It takes sparse gradients.
    /// </summary>
    public static Optimizer RowwiseAdagrad(
        Named parameters, double lr, double eps = 1e-5, double weightDecay = 0,
        bool maximize = false, bool stochasticRounding = true, ulong seed = 0)
    {
        using var c = new NativeCall();
        hst_optim_rowwise_adagrad_options options;
        hst_optim_rowwise_adagrad_options_init(
            &options, (nuint)sizeof(hst_optim_rowwise_adagrad_options));
        options.eps = eps;
        options.weight_decay = weightDecay;
        options.maximize = maximize ? 1 : 0;
        options.stochastic_rounding = stochasticRounding ? 1 : 0;
        options.seed = seed;
        return new(c.Retain(hst_optim_rowwise_adagrad_with(c, c.List(parameters), lr, &options)));
    }

    /// <summary>An optimizer that steps or skips several others together.</summary>
    public static Optimizer Join(params IEnumerable<Optimizer> optimizers)
    {
        using var c = new NativeCall();
        var members = (hst_optim**)c.BorrowAll(optimizers, out long count);
        return new(c.Retain(hst_optim_join(c, members, count)));
    }

    /// <summary>
    /// This optimizer under a scaler: its backward scales the loss, and its step unscales, applies
    /// or skips, updates the scale and clears the gradients. It keeps both alive.
    /// </summary>
    public Optimizer WithScaler(GradScaler scaler)
    {
        using var c = new NativeCall();
        return new(c.Retain(hst_optim_scaled(c, c.Use(this), c.Use(scaler))));
    }

    /// <summary>
    /// Adds the gradient of weight * loss to its parameters, and to no other leaf.
    /// </summary>
    public void Backward(Tensor loss, double weight = 1)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_backward(c, c.Use(this), c.Use(loss), weight));
    }

    /// <summary>Applies the gradients.</summary>
    public void Step()
    {
        using var c = new NativeCall();
        c.Check(hst_optim_step(c, c.Use(this)));
    }

    /// <summary>Clears the gradients.</summary>
    public void ZeroGrad()
    {
        using var c = new NativeCall();
        c.Check(hst_optim_zero_grad(c, c.Use(this)));
    }

    /// <summary>Backward, step, and clear.</summary>
    public void BackwardStep(Tensor loss)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_backward_step(c, c.Use(this), c.Use(loss)));
    }

    /// <summary>
    /// Adds parameters as a group, and returns its number. The first are group 0.
    /// </summary>
    public long AddGroup(Named parameters)
    {
        using var c = new NativeCall();
        return c.Check(hst_optim_add_group(c, c.Use(this), c.List(parameters)));
    }

    /// <summary>A group's setting, by its C name: "lr" or "weight_decay", say.</summary>
    public double Get(long group, string name)
    {
        using var c = new NativeCall();
        return c.Check(hst_optim_get(c, c.Use(this), group, c.Use(name)));
    }

    /// <summary>Changes a group's setting.</summary>
    public void Set(long group, string name, double value)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_set(c, c.Use(this), group, c.Use(name), value));
    }

    /// <summary>Changes it for the parameters that match a pattern such as "*.bias".</summary>
    public void SetMatching(string pattern, string name, double value)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_set_matching(c, c.Use(this), c.Use(pattern), c.Use(name), value));
    }

    /// <summary>Sets every group's learning rate, which a schedule then multiplies.</summary>
    public void SetLearningRate(double lr)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_set_lr(c, c.Use(this), lr));
    }

    /// <summary>Makes each step clip the gradients' joint norm; infinity switches it off.</summary>
    public void SetClipNorm(double maxNorm)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_set_clip_norm(c, c.Use(this), maxNorm));
    }

    /// <summary>The same for each element, after any clipping by norm.</summary>
    public void SetClipValue(double maxValue)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_set_clip_value(c, c.Use(this), maxValue));
    }

    /// <summary>
    /// From now on a bf16 parameter has bf16 moments, no master, and random rounding.
    /// </summary>
    public void SetCompact(ulong seed = 0)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_set_compact(c, c.Use(this), seed));
    }

    /// <summary>
    /// Raises the rate evenly, and then holds it. Each schedule replaces the one before, and
    /// follows the count of applied steps.
    /// </summary>
    public void SetWarmupSchedule(long warmupSteps)
    {
        using var c = new NativeCall();
        c.Check(hst_optim_warmup_schedule(c, c.Use(this), warmupSteps));
    }

    /// <summary>Lowers the rate along half a cosine, to its final share.</summary>
    public void SetCosineSchedule(long totalSteps, long warmupSteps = 0, double finalFactor = 0)
    {
        using var c = new NativeCall();
        hst_schedule_options options = ScheduleOptions(warmupSteps, finalFactor);
        c.Check(hst_optim_cosine_schedule_with(c, c.Use(this), totalSteps, &options));
    }

    /// <summary>The same along a straight line.</summary>
    public void SetLinearSchedule(long totalSteps, long warmupSteps = 0, double finalFactor = 0)
    {
        using var c = new NativeCall();
        hst_schedule_options options = ScheduleOptions(warmupSteps, finalFactor);
        c.Check(hst_optim_linear_schedule_with(c, c.Use(this), totalSteps, &options));
    }

    /// <summary>Multiplies the rate by gamma after each period, down to its final share.</summary>
    public void SetStepSchedule(
        long period, double gamma, long warmupSteps = 0, double finalFactor = 0)
    {
        using var c = new NativeCall();
        hst_schedule_options options = ScheduleOptions(warmupSteps, finalFactor);
        c.Check(hst_optim_step_schedule_with(c, c.Use(this), period, gamma, &options));
    }

    static hst_schedule_options ScheduleOptions(long warmupSteps, double finalFactor)
    {
        hst_schedule_options options;
        hst_schedule_options_init(&options, (nuint)sizeof(hst_schedule_options));
        options.warmup_steps = warmupSteps;
        options.final_factor = finalFactor;
        return options;
    }
}
