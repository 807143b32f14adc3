namespace Halfstep;

/// <summary>
/// The flags of <c>halfstep finetune</c>, by which messages name them. Whatever is left out has the
/// command's default.
/// </summary>
public sealed record FinetuneOptions
{
    /// <summary>The rank of a new LoRA adapter, which is then all that is trained.</summary>
    public long? Lora { get; init; }

    /// <summary>The adapter's alpha; by default twice its rank.</summary>
    public double? LoraAlpha { get; init; }

    /// <summary>The layers to adapt, as "q_proj,v_proj"; by default all in the blocks.</summary>
    public string? LoraTargets { get; init; }

    /// <summary>Whether to save a whole model, with the adapter in a subfolder.</summary>
    public bool Merge { get; init; }

    /// <summary>The folder of an adapter's model, if its config does not name one.</summary>
    public string? Base { get; init; }

    /// <summary>The tokens in a sequence.</summary>
    public long? SeqLen { get; init; }

    /// <summary>The sequences in a forward pass.</summary>
    public long? BatchSize { get; init; }

    /// <summary>The forward passes in a step.</summary>
    public long? Accumulate { get; init; }

    /// <summary>The share of the data that is held out, from 0 to under 1.</summary>
    public double? HeldOut { get; init; }

    /// <summary>A file that is held out instead.</summary>
    public string? EvalData { get; init; }

    /// <summary>The steps between measurements of the held-out loss.</summary>
    public long? EvalEvery { get; init; }

    /// <summary>The passes over the data.</summary>
    public long? Epochs { get; init; }

    /// <summary>The most steps that are planned.</summary>
    public long? MaxSteps { get; init; }

    /// <summary>AdamW's learning rate, which decays along a cosine.</summary>
    public double? Lr { get; init; }

    /// <summary>The steps over which the rate rises.</summary>
    public long? Warmup { get; init; }

    /// <summary>The weight decay of matrices.</summary>
    public double? WeightDecay { get; init; }

    /// <summary>The largest norm of the gradients; 0 for no clipping.</summary>
    public double? ClipNorm { get; init; }

    /// <summary>The seed of the run, which leaves the default generator alone.</summary>
    public ulong? Seed { get; init; }

    /// <summary>F32, F16 or BF16; by default BF16 if the model or the processor has it.</summary>
    public DType? Precision { get; init; }

    /// <summary>The level; by default the policy's, or else O1.</summary>
    public AmpLevel? Level { get; init; }

    /// <summary>The autocast policy.</summary>
    public Policy? Policy { get; init; }

    /// <summary>As <see cref="Optimizer.SetCompact"/>; it implies BF16 at O2.</summary>
    public bool Compact { get; init; }

    /// <summary>Whether to run each block again in backward, to save memory.</summary>
    public bool Recompute { get; init; }

    /// <summary>Where to train.</summary>
    public Device Device { get; init; }

    /// <summary>Whether to continue the run in the output folder, if there is one.</summary>
    public bool Resume { get; init; }

    /// <summary>Whether to replace it.</summary>
    public bool Overwrite { get; init; }

    /// <summary>The step of the plan after which to save and stop.</summary>
    public long? StopAfter { get; init; }

    /// <summary>The seconds between checkpoints.</summary>
    public double? SaveSeconds { get; init; }

    /// <summary>The steps between them instead.</summary>
    public long? SaveEvery { get; init; }

    internal unsafe hst_finetune_options ToNative(NativeCall c)
    {
        hst_finetune_options options;
        hst_finetune_options_init(&options, (nuint)sizeof(hst_finetune_options));
        options.lora = Lora ?? options.lora;
        options.lora_alpha = LoraAlpha ?? options.lora_alpha;
        options.lora_targets = c.UseOptional(LoraTargets);
        options.merge = Merge ? 1 : 0;
        options.@base = c.UseOptional(Base);
        options.seq_len = SeqLen ?? options.seq_len;
        options.batch_size = BatchSize ?? options.batch_size;
        options.accumulate = Accumulate ?? options.accumulate;
        options.held_out = HeldOut ?? options.held_out;
        options.eval_data = c.UseOptional(EvalData);
        options.eval_every = EvalEvery ?? options.eval_every;
        options.epochs = Epochs ?? options.epochs;
        options.max_steps = MaxSteps ?? options.max_steps;
        options.lr = Lr ?? options.lr;
        options.warmup = Warmup ?? options.warmup;
        options.weight_decay = WeightDecay ?? options.weight_decay;
        options.clip_norm = ClipNorm ?? options.clip_norm;
        options.seed = Seed ?? options.seed;
        options.precision = (long?)Precision ?? options.precision;
        options.level = (long?)Level ?? options.level;
        options.policy = c.Use(Policy);
        options.compact = Compact ? 1 : 0;
        options.recompute = Recompute ? 1 : 0;
        options.device = Device.Id;
        options.resume = Resume ? 1 : 0;
        options.overwrite = Overwrite ? 1 : 0;
        options.stop_after = StopAfter ?? options.stop_after;
        options.save_seconds = SaveSeconds ?? options.save_seconds;
        options.save_every = SaveEvery ?? options.save_every;
        return options;
    }
}
