namespace Halfstep;

/// <summary>Where a run of fine-tuning stands.</summary>
public sealed class FinetuneProgress
{
    readonly hst_finetune_progress values;

    internal FinetuneProgress(hst_finetune_progress values) => this.values = values;

    /// <summary>The steps so far, with the skipped ones and those before a resume.</summary>
    public long Steps => values.steps;

    /// <summary>The steps of the whole run.</summary>
    public long PlannedSteps => values.planned_steps;

    /// <summary>The steps that overflowed.</summary>
    public long SkippedSteps => values.skipped_steps;

    /// <summary>The tokens that this call has trained on.</summary>
    public long Tokens => values.tokens;

    /// <summary>The time of this call's steps.</summary>
    public TimeSpan Elapsed => TimeSpan.FromSeconds(values.seconds);

    /// <summary>The mean of the last 20 steps, in nats per token; NaN before any.</summary>
    public double Loss => values.loss;

    /// <summary>The latest loss on the held-out data; NaN if there is none.</summary>
    public double HeldOutLoss => values.held_out_loss;

    /// <summary>Whether the result is saved, and no report follows.</summary>
    public bool IsLast => values.is_last != 0;
}
