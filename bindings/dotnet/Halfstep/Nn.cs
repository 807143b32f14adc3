namespace Halfstep;

/// <summary>
/// The stock modules. Each has the parameter names, the initial values and the defaults of its
/// PyTorch class.
/// </summary>
public static unsafe class Nn
{
    /// <summary>
    /// Feeds each child's outputs to the next. Their names are "0", "1" and so on.
    /// </summary>
    public static Module Sequential(params IEnumerable<Module> children)
    {
        ArgumentNullException.ThrowIfNull(children);
        Module sequence = Make(c => hst_nn_sequential(c));
        foreach (Module child in children)
        {
            sequence.Add(null, child);
        }
        return sequence;
    }

    /// <summary>Returns its inputs.</summary>
    public static Module Identity() => Make(c => hst_nn_identity(c));

    /// <summary>Joins all dimensions but the first.</summary>
    public static Module Flatten() => Make(c => hst_nn_flatten(c));

    /// <summary>Splits a dimension into these sizes, one of which may be -1.</summary>
    public static Module Unflatten(long dim, Ints sizes) =>
        Make(c => hst_nn_unflatten(c, dim, c.Copy(sizes.Items), sizes.Items.Length));

    /// <summary>y = x W^T + b.</summary>
    public static Module Linear(long inFeatures, long outFeatures, bool bias = true) => Make(c =>
    {
        hst_nn_linear_options options;
        hst_nn_linear_options_init(&options, (nuint)sizeof(hst_nn_linear_options));
        options.bias = bias ? 1 : 0;
        return hst_nn_linear_with(c, inFeatures, outFeatures, &options);
    });

    /// <summary>Looks indices up in a table. The padding row, if any, gets no gradient.</summary>
    public static Module Embedding(
        long count, long features, long paddingIdx = -1, bool sparse = false) => Make(c =>
    {
        hst_nn_embedding_options options;
        hst_nn_embedding_options_init(&options, (nuint)sizeof(hst_nn_embedding_options));
        options.padding_idx = paddingIdx;
        options.sparse = sparse ? 1 : 0;
        return hst_nn_embedding_with(c, count, features, &options);
    });

    /// <summary>
    /// Pools bags of rows. Its inputs are the ids; then, unless each row of them is a bag, their
    /// offsets or lengths; then perhaps a weight for each id.
    /// </summary>
    public static Module EmbeddingBag(
        long count, long features, string mode = "mean", bool sparse = false,
        bool byLengths = false, bool includeLastOffset = false, long paddingIdx = -1,
        DType dtype = DType.F32) => Make(c =>
    {
        hst_nn_embedding_bag_options options;
        hst_nn_embedding_bag_options_init(&options, (nuint)sizeof(hst_nn_embedding_bag_options));
        options.mode = c.Use(mode);
        options.sparse = sparse ? 1 : 0;
        options.by_lengths = byLengths ? 1 : 0;
        options.include_last_offset = includeLastOffset ? 1 : 0;
        options.padding_idx = paddingIdx;
        options.dtype = (long)dtype;
        return hst_nn_embedding_bag_with(c, count, features, &options);
    });

    /// <summary>
    /// Lays a batch of sparse features out in columns, one for each wanted id. Its inputs are those
    /// of <see cref="Ops.SparseToDense"/>, or for the kinds "id_list" and "id_score_list" those of
    /// <see cref="Ops.SparseToRanges"/>. With presence, a last output tells which are there.
    /// </summary>
    public static Module SparseToDense(
        Ints wanted, string kind = "float", double defaultValue = 0,
        bool presence = false) => Make(c =>
    {
        hst_nn_sparse_to_dense_options options;
        hst_nn_sparse_to_dense_options_init(
            &options, (nuint)sizeof(hst_nn_sparse_to_dense_options));
        options.kind = c.Use(kind);
        options.default_value = defaultValue;
        options.presence = presence ? 1 : 0;
        return hst_nn_sparse_to_dense_with(c, c.Copy(wanted.Items), wanted.Items.Length, &options);
    });

    /// <summary>A convolution over [batch, channels, length].</summary>
    public static Module Conv1d(
        long inChannels, long outChannels, long kernelSize, long stride = 1, long padding = 0,
        long dilation = 1, long groups = 1, bool bias = true) => Make(c =>
    {
        var options = ConvOptions(kernelSize, stride, padding, dilation, null, groups, bias);
        return hst_nn_conv1d_with(c, inChannels, outChannels, kernelSize, &options);
    });

    /// <summary>
    /// A convolution over [batch, channels, height, width]. Each size is one number or [height,
    /// width]. Stride and dilation are 1 unless given, and padding 0.
    /// </summary>
    public static Module Conv2d(
        long inChannels, long outChannels, Ints kernelSize, Ints? stride = null,
        Ints? padding = null, Ints? dilation = null, long groups = 1, bool bias = true) => Make(c =>
    {
        var options = ConvOptions(kernelSize, stride, padding, dilation, null, groups, bias);
        return hst_nn_conv2d_with(c, inChannels, outChannels, kernelSize.Items[0], &options);
    });

    /// <summary>A transposed convolution, with sizes as for <see cref="Conv2d"/>.</summary>
    public static Module ConvTranspose2d(
        long inChannels, long outChannels, Ints kernelSize, Ints? stride = null,
        Ints? padding = null, Ints? outputPadding = null, long groups = 1, bool bias = true,
        Ints? dilation = null) => Make(c =>
    {
        var options =
            ConvOptions(kernelSize, stride, padding, dilation, outputPadding, groups, bias);
        return hst_nn_conv_transpose2d_with(
            c, inChannels, outChannels, kernelSize.Items[0], &options);
    });

    /// <summary>The largest of each window. The stride is the kernel's size unless given.</summary>
    public static Module MaxPool1d(
        long kernelSize, long? stride = null, long padding = 0, long dilation = 1,
        bool ceilMode = false) => Make(c =>
    {
        var options = PoolOptions(kernelSize, stride, padding, dilation, ceilMode, true);
        return hst_nn_max_pool1d_with(c, kernelSize, &options);
    });

    /// <summary>The same for images, with sizes as for <see cref="Conv2d"/>.</summary>
    public static Module MaxPool2d(
        Ints kernelSize, Ints? stride = null, Ints? padding = null, Ints? dilation = null,
        bool ceilMode = false) => Make(c =>
    {
        var options = PoolOptions(kernelSize, stride, padding, dilation, ceilMode, true);
        return hst_nn_max_pool2d_with(c, kernelSize.Items[0], &options);
    });

    /// <summary>The mean of each window. The stride is the kernel's size unless given.</summary>
    public static Module AvgPool1d(
        long kernelSize, long? stride = null, long padding = 0, bool ceilMode = false,
        bool countIncludePad = true) => Make(c =>
    {
        var options = PoolOptions(kernelSize, stride, padding, null, ceilMode, countIncludePad);
        return hst_nn_avg_pool1d_with(c, kernelSize, &options);
    });

    /// <summary>The same for images, with sizes as for <see cref="Conv2d"/>.</summary>
    public static Module AvgPool2d(
        Ints kernelSize, Ints? stride = null, Ints? padding = null, bool ceilMode = false,
        bool countIncludePad = true) => Make(c =>
    {
        var options = PoolOptions(kernelSize, stride, padding, null, ceilMode, countIncludePad);
        return hst_nn_avg_pool2d_with(c, kernelSize.Items[0], &options);
    });

    /// <summary>Averages an image of any size down to height x width.</summary>
    public static Module AdaptiveAvgPool2d(long height, long width) =>
        Make(c => hst_nn_adaptive_avg_pool2d(c, height, width));

    /// <summary>The same with the largest of each window.</summary>
    public static Module AdaptiveMaxPool2d(long height, long width) =>
        Make(c => hst_nn_adaptive_max_pool2d(c, height, width));

    /// <summary>Scales each dimension after the channels, as "nearest" or "bilinear".</summary>
    public static Module Upsample(
        double scaleFactor, string mode = "nearest", bool alignCorners = false) => Make(c =>
    {
        hst_nn_upsample_options options;
        hst_nn_upsample_options_init(&options, (nuint)sizeof(hst_nn_upsample_options));
        options.mode = c.Use(mode);
        options.align_corners = alignCorners ? 1 : 0;
        return hst_nn_upsample_with(c, scaleFactor, &options);
    });

    /// <summary>Replaces negative elements with zero.</summary>
    public static Module Relu() => Make(c => hst_nn_relu(c));

    /// <summary>Multiplies negative elements by a slope.</summary>
    public static Module LeakyRelu(double negativeSlope = 0.01) =>
        Make(c => hst_nn_leaky_relu(c, negativeSlope));

    /// <summary>The GELU.</summary>
    public static Module Gelu() => Make(c => hst_nn_gelu(c));

    /// <summary>Its approximation by tanh.</summary>
    public static Module GeluTanh() => Make(c => hst_nn_gelu_tanh(c));

    /// <summary>x * sigmoid(x).</summary>
    public static Module Silu() => Make(c => hst_nn_silu(c));

    /// <summary>1 / (1 + exp(-x)).</summary>
    public static Module Sigmoid() => Make(c => hst_nn_sigmoid(c));

    /// <summary>The hyperbolic tangent.</summary>
    public static Module Tanh() => Make(c => hst_nn_tanh(c));

    /// <summary>The softmax along a dimension.</summary>
    public static Module Softmax(long dim) => Make(c => hst_nn_softmax(c, dim));

    /// <summary>Its logarithm.</summary>
    public static Module LogSoftmax(long dim) => Make(c => hst_nn_log_softmax(c, dim));

    /// <summary>log(1 + exp(beta x)) / beta, and x itself past the threshold.</summary>
    public static Module Softplus(double beta = 1, double threshold = 20) => Make(c =>
    {
        hst_nn_softplus_options options;
        hst_nn_softplus_options_init(&options, (nuint)sizeof(hst_nn_softplus_options));
        (options.beta, options.threshold) = (beta, threshold);
        return hst_nn_softplus_with(c, &options);
    });

    /// <summary>Zeroes elements with a probability, in training mode only.</summary>
    public static Module Dropout(double p = 0.5) => Make(c => hst_nn_dropout(c, p));

    /// <summary>Normalises the last dimension. Unless given, eps is 1e-5.</summary>
    public static Module LayerNorm(
        long features, double? eps = null, bool affine = true, bool bias = true) => Make(c =>
    {
        hst_nn_norm_options options = NormOptions(eps, affine);
        options.bias = bias ? 1 : 0;
        return hst_nn_layer_norm_with(c, features, &options);
    });

    /// <summary>Divides by the root mean square. Unless given, eps is the type's epsilon.</summary>
    public static Module RmsNorm(long features, double? eps = null, bool affine = true) => Make(c =>
    {
        hst_nn_norm_options options = NormOptions(eps, affine);
        return hst_nn_rms_norm_with(c, features, &options);
    });

    /// <summary>Normalises groups of channels. Unless given, eps is 1e-5.</summary>
    public static Module GroupNorm(
        long groups, long channels, double? eps = null, bool affine = true) => Make(c =>
    {
        hst_nn_norm_options options = NormOptions(eps, affine);
        return hst_nn_group_norm_with(c, groups, channels, &options);
    });

    /// <summary>For inputs [batch, channels, ...] of any rank. Unless given, eps is 1e-5.</summary>
    public static Module BatchNorm(
        long channels, double? eps = null, double momentum = 0.1, bool affine = true,
        bool trackRunningStats = true) => Make(c =>
    {
        hst_nn_norm_options options = NormOptions(eps, affine);
        options.momentum = momentum;
        options.track_running_stats = trackRunningStats ? 1 : 0;
        return hst_nn_batch_norm_with(c, channels, &options);
    });

    /// <summary>
    /// Self-attention over [..., length, features]. A second input is a mask, where true means
    /// "attend". A rotary base other than 0 gives queries and keys rotary positions.
    /// </summary>
    public static Module SelfAttention(
        long features, long heads, double dropout = 0, bool bias = true, bool causal = false,
        double rotaryBase = 0) => Make(c =>
    {
        hst_nn_attention_options options;
        hst_nn_attention_options_init(&options, (nuint)sizeof(hst_nn_attention_options));
        options.dropout = dropout;
        options.bias = bias ? 1 : 0;
        options.causal = causal ? 1 : 0;
        options.rotary_base = rotaryBase;
        return hst_nn_self_attention_with(c, features, heads, &options);
    });

    /// <summary>Rotates [..., length, features] by its positions, which count from 0.</summary>
    public static Module RotaryEmbedding(double @base = 10000, bool interleaved = false) =>
        Make(c =>
        {
            hst_nn_rotary_options options;
            hst_nn_rotary_options_init(&options, (nuint)sizeof(hst_nn_rotary_options));
            options.@base = @base;
            options.interleaved = interleaved ? 1 : 0;
            return hst_nn_rotary_embedding_with(c, &options);
        });

    /// <summary>Applies <see cref="Ops.FakeQuantizeAbsMax"/>.</summary>
    public static Module FakeQuantizeAbsMax(long bits = 8) =>
        Make(c => hst_nn_fake_quantize_abs_max(c, bits));

    /// <summary>Applies <see cref="Ops.FakeQuantizeMovingAverage"/> with its own buffers.</summary>
    public static Module FakeQuantizeMovingAverage(long bits = 8, double rate = 0.9) =>
        Make(c => hst_nn_fake_quantize_moving_average(c, bits, rate));

    /// <summary>Applies <see cref="Ops.CosineSimilarity"/> to two inputs.</summary>
    public static Module CosineSimilarity(long dim = 1, double eps = 1e-8) =>
        Make(c => hst_nn_cosine_similarity(c, dim, eps));

    /// <summary>
    /// The loss of an input against a target. The name is that of its op, such as "cross_entropy".
    /// Changing an option that the op lacks is an error. The weights become buffers.
    /// </summary>
    public static Module Loss(
        string name, string reduction = "mean", Tensor? weight = null, Tensor? posWeight = null,
        long ignoreIndex = -100, double labelSmoothing = 0, double delta = 1, double beta = 1,
        bool logTarget = false) => Make(c =>
    {
        hst_nn_loss_options options;
        hst_nn_loss_options_init(&options, (nuint)sizeof(hst_nn_loss_options));
        options.reduction = c.Use(reduction);
        options.weight = weight is null ? null : c.Use(weight);
        options.pos_weight = posWeight is null ? null : c.Use(posWeight);
        options.ignore_index = ignoreIndex;
        options.label_smoothing = labelSmoothing;
        (options.delta, options.beta) = (delta, beta);
        options.log_target = logTarget ? 1 : 0;
        return hst_nn_loss_with(c, c.Use(name), &options);
    });

    /// <summary>
    /// The language model, adapter or image classifier in a folder, in eval mode. The type is that
    /// of a language model's matrices, or null for the stored one.
    /// </summary>
    public static Module LoadPretrained(
        string folder, DType? dtype = DType.F32, string? baseFolder = null) => Make(c =>
    {
        hst_pretrained_options options;
        hst_pretrained_options_init(&options, (nuint)sizeof(hst_pretrained_options));
        options.@base = c.UseOptional(baseFolder);
        options.dtype = (long)(dtype ?? DTypes.None);
        return hst_pretrained_load_with(c, c.Use(folder), &options);
    });

    delegate hst_module* Maker(NativeCall c);

    static Module Make(Maker make)
    {
        using var c = new NativeCall();
        return new Module(c.Retain(make(c)));
    }

    // The C options have a field for both dimensions, and one for the last alone.
    static void Split(Ints? sizes, ref long both, ref long width, string name)
    {
        switch ((sizes ?? both).Items)
        {
            case [long size] when size >= 0 || sizes is null:
                both = size;
                break;
            case [>= 0, >= 0] pair:
                (both, width) = (pair[0], pair[1]);
                break;
            default:
                throw new ArgumentException("It must be one size or two, none negative.", name);
        }
    }

    static hst_nn_conv_options ConvOptions(
        Ints kernelSize, Ints? stride, Ints? padding, Ints? dilation, Ints? outputPadding,
        long groups, bool bias)
    {
        hst_nn_conv_options options;
        hst_nn_conv_options_init(&options, (nuint)sizeof(hst_nn_conv_options));
        long kernelHeight = 0;
        Split(kernelSize, ref kernelHeight, ref options.kernel_width, nameof(kernelSize));
        Split(stride, ref options.stride, ref options.stride_width, nameof(stride));
        Split(padding, ref options.padding, ref options.padding_width, nameof(padding));
        Split(dilation, ref options.dilation, ref options.dilation_width, nameof(dilation));
        Split(
            outputPadding, ref options.output_padding, ref options.output_padding_width,
            nameof(outputPadding));
        options.groups = groups;
        options.bias = bias ? 1 : 0;
        return options;
    }

    static hst_nn_pool_options PoolOptions(
        Ints kernelSize, Ints? stride, Ints? padding, Ints? dilation, bool ceilMode,
        bool countIncludePad)
    {
        hst_nn_pool_options options;
        hst_nn_pool_options_init(&options, (nuint)sizeof(hst_nn_pool_options));
        long kernelHeight = 0;
        Split(kernelSize, ref kernelHeight, ref options.kernel_width, nameof(kernelSize));
        Split(stride, ref options.stride, ref options.stride_width, nameof(stride));
        Split(padding, ref options.padding, ref options.padding_width, nameof(padding));
        Split(dilation, ref options.dilation, ref options.dilation_width, nameof(dilation));
        options.ceil_mode = ceilMode ? 1 : 0;
        options.count_include_pad = countIncludePad ? 1 : 0;
        return options;
    }

    static hst_nn_norm_options NormOptions(double? eps, bool affine)
    {
        hst_nn_norm_options options;
        hst_nn_norm_options_init(&options, (nuint)sizeof(hst_nn_norm_options));
        options.eps = eps ?? options.eps;
        options.affine = affine ? 1 : 0;
        return options;
    }
}
