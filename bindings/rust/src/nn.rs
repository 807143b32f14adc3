//! The stock modules. Each has the parameter names, the initial values and the defaults of its
//! PyTorch class, in f32, drawn by the thread's default generator.

use crate::call::text;
use crate::ffi::*;
use crate::{DType, Module, Result, Tensor};

/// Declares modules that are made from numbers alone: `name(arguments) = function`, and then
/// perhaps `name_with(Options, its C type) = function`.
macro_rules! stock {
    ($(
        $(#[$doc:meta])*
        $name:ident $arguments:tt = $function:ident
        $(, $with:ident($options:ty, $raw:ty) = $function_with:ident)?;
    )*) => {
        $(
            stock!(@one $(#[$doc])* $name $arguments $function);
            $(stock!(
                @one #[doc = concat!("[`", stringify!($name), "`] with options.")]
                $with $arguments $function_with, options: $options, $raw
            );)?
        )*

        #[test]
        fn stock_modules_match_the_headers() {
            let declared: &[$crate::headers::Declared] = &[$(
                stock!(@declared $function $arguments),
                $(stock!(@declared $function_with $arguments, $raw),)?
            )*];
            $crate::headers::assert_holds(&$crate::headers::functions(declared));
        }
    };
    (
        @one $(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) $function:ident
        $(, $given:ident: $options:ty, $raw:ty)?
    ) => {
        $(#[$doc])*
        pub fn $name($($argument: $type,)* $($given: &$options)?) -> Result<Module> {
            unsafe extern "C" {
                fn $function(_: *mut hst_ctx $(, _: $type)* $(, _: *const $raw)?)
                    -> *mut hst_module;
            }
            call!($function($($argument,)* $($given.checked()?)?))
        }
    };
    (@declared $function:ident($($argument:ident: $type:ty),*) $(, $raw:ty)?) => {(
        stringify!($function),
        std::any::type_name::<fn(*mut hst_ctx $(, $type)* $(, *const $raw)?) -> *mut hst_module>,
    )};
}

stock! {
    /// Returns its inputs.
    identity() = hst_nn_identity;
    /// Joins all dimensions but the first.
    flatten() = hst_nn_flatten;

    /// y = x Wᵀ + b, with the parameters "weight" `[out, in]` and "bias" `[out]`.
    linear(in_features: i64, out_features: i64) = hst_nn_linear,
        linear_with(LinearOptions, hst_nn_linear_options) = hst_nn_linear_with;
    /// Looks indices up in "weight" `[count, features]`.
    embedding(count: i64, features: i64) = hst_nn_embedding,
        embedding_with(EmbeddingOptions, hst_nn_embedding_options) = hst_nn_embedding_with;
    /// Pools bags of rows of "weight" `[count, features]`. Its inputs are the ids; then, unless
    /// each row of them is a bag, their offsets or lengths; then perhaps a weight for each id.
    embedding_bag(count: i64, features: i64) = hst_nn_embedding_bag,
        embedding_bag_with(EmbeddingBagOptions, hst_nn_embedding_bag_options) =
            hst_nn_embedding_bag_with;

    /// A convolution over `[batch, channels, length]`.
    conv1d(in_channels: i64, out_channels: i64, kernel_size: i64) = hst_nn_conv1d,
        conv1d_with(ConvOptions, hst_nn_conv_options) = hst_nn_conv1d_with;
    /// A convolution over `[batch, channels, height, width]`.
    conv2d(in_channels: i64, out_channels: i64, kernel_size: i64) = hst_nn_conv2d,
        conv2d_with(ConvOptions, hst_nn_conv_options) = hst_nn_conv2d_with;
    /// The transpose of [`conv2d`].
    conv_transpose2d(in_channels: i64, out_channels: i64, kernel_size: i64) =
        hst_nn_conv_transpose2d,
        conv_transpose2d_with(ConvOptions, hst_nn_conv_options) = hst_nn_conv_transpose2d_with;

    /// The largest element of each window of a sequence.
    max_pool1d(kernel_size: i64) = hst_nn_max_pool1d,
        max_pool1d_with(PoolOptions, hst_nn_pool_options) = hst_nn_max_pool1d_with;
    /// The largest element of each window of an image.
    max_pool2d(kernel_size: i64) = hst_nn_max_pool2d,
        max_pool2d_with(PoolOptions, hst_nn_pool_options) = hst_nn_max_pool2d_with;
    /// The mean of each window of a sequence.
    avg_pool1d(kernel_size: i64) = hst_nn_avg_pool1d,
        avg_pool1d_with(PoolOptions, hst_nn_pool_options) = hst_nn_avg_pool1d_with;
    /// The mean of each window of an image.
    avg_pool2d(kernel_size: i64) = hst_nn_avg_pool2d,
        avg_pool2d_with(PoolOptions, hst_nn_pool_options) = hst_nn_avg_pool2d_with;
    /// Pools an image of any size down to this one, by means.
    adaptive_avg_pool2d(height: i64, width: i64) = hst_nn_adaptive_avg_pool2d;
    /// Pools an image of any size down to this one, by maxima.
    adaptive_max_pool2d(height: i64, width: i64) = hst_nn_adaptive_max_pool2d;
    /// Scales each dimension after the channels.
    upsample(scale_factor: f64) = hst_nn_upsample,
        upsample_with(UpsampleOptions, hst_nn_upsample_options) = hst_nn_upsample_with;

    /// Applies [`Tensor::relu`].
    relu() = hst_nn_relu;
    /// Applies [`Tensor::leaky_relu`].
    leaky_relu(negative_slope: f64) = hst_nn_leaky_relu;
    /// Applies [`Tensor::gelu`].
    gelu() = hst_nn_gelu;
    /// Applies [`Tensor::gelu`] in its tanh approximation.
    gelu_tanh() = hst_nn_gelu_tanh;
    /// Applies [`Tensor::silu`].
    silu() = hst_nn_silu;
    /// Applies [`Tensor::sigmoid`].
    sigmoid() = hst_nn_sigmoid;
    /// Applies [`Tensor::tanh`].
    tanh() = hst_nn_tanh;
    /// Applies [`Tensor::softmax`].
    softmax(dim: i64) = hst_nn_softmax;
    /// Applies [`Tensor::log_softmax`].
    log_softmax(dim: i64) = hst_nn_log_softmax;
    /// Applies [`Tensor::softplus`].
    softplus() = hst_nn_softplus,
        softplus_with(SoftplusOptions, hst_nn_softplus_options) = hst_nn_softplus_with;
    /// Zeroes elements with probability `p`, in training mode only.
    dropout(p: f64) = hst_nn_dropout;

    /// Normalises the last dimension.
    layer_norm(features: i64) = hst_nn_layer_norm,
        layer_norm_with(NormOptions, hst_nn_norm_options) = hst_nn_layer_norm_with;
    /// Divides the last dimension by its root mean square. It has no bias.
    rms_norm(features: i64) = hst_nn_rms_norm,
        rms_norm_with(NormOptions, hst_nn_norm_options) = hst_nn_rms_norm_with;
    /// Normalises each group of channels.
    group_norm(groups: i64, channels: i64) = hst_nn_group_norm,
        group_norm_with(NormOptions, hst_nn_norm_options) = hst_nn_group_norm_with;
    /// Normalises each channel of `[batch, channels, ...]`. Training mode updates the running
    /// statistics, and eval mode uses them.
    batch_norm(channels: i64) = hst_nn_batch_norm,
        batch_norm_with(NormOptions, hst_nn_norm_options) = hst_nn_batch_norm_with;

    /// Applies [`Tensor::fake_quantize_abs_max`].
    fake_quantize_abs_max(bits: i64) = hst_nn_fake_quantize_abs_max;
    /// Applies [`Tensor::fake_quantize_moving_average`] with buffers of its own.
    fake_quantize_moving_average(bits: i64, rate: f64) = hst_nn_fake_quantize_moving_average;

    /// Self-attention over `[..., length, features]`, with the tensors of PyTorch's
    /// MultiheadAttention. A second input is a mask, where true means "attend".
    self_attention(features: i64, heads: i64) = hst_nn_self_attention,
        self_attention_with(AttentionOptions, hst_nn_attention_options) =
            hst_nn_self_attention_with;
    /// Rotates `[..., length, features]` by its positions, which count from 0.
    rotary_embedding() = hst_nn_rotary_embedding,
        rotary_embedding_with(RotaryOptions, hst_nn_rotary_options) = hst_nn_rotary_embedding_with;
    /// Applies [`Tensor::cosine_similarity`] to two inputs.
    cosine_similarity(dim: i64, eps: f64) = hst_nn_cosine_similarity;
}

declare! {
    fn hst_nn_sequential(*mut hst_ctx) -> *mut hst_module;
    fn hst_nn_unflatten(*mut hst_ctx, i64, *const i64, i64) -> *mut hst_module;
    fn hst_nn_sparse_to_dense_with(*mut hst_ctx, *const i64, i64,
        *const hst_nn_sparse_to_dense_options) -> *mut hst_module;
    fn hst_nn_loss_with(*mut hst_ctx, *const c_char, *const hst_nn_loss_options) -> *mut hst_module;
}

/// Feeds each child's outputs to the next. [`Module::add`] adds more.
pub fn sequential(children: &[(&str, Module)]) -> Result<Module> {
    let module = call!(hst_nn_sequential())?;
    for (name, child) in children {
        module.add(name, child)?;
    }
    Ok(module)
}

/// Splits the dimension `dim` into these sizes, one of which may be -1.
pub fn unflatten(dim: i64, sizes: &[i64]) -> Result<Module> {
    call!(hst_nn_unflatten(dim, sizes => count))
}

/// Lays a batch of sparse features out in columns, one for each id in `wanted`. Its inputs are
/// those of [`Tensor::sparse_to_dense`], or for lists those of [`Tensor::sparse_to_ranges`].
pub fn sparse_to_dense(wanted: &[i64]) -> Result<Module> {
    sparse_to_dense_with(wanted, &SparseToDenseOptions::new())
}

/// [`sparse_to_dense`] with options.
pub fn sparse_to_dense_with(wanted: &[i64], options: &SparseToDenseOptions) -> Result<Module> {
    call!(hst_nn_sparse_to_dense_with(wanted => count, options.checked()?))
}

/// The loss of an input against a target. `name` is that of its op, such as "cross_entropy".
pub fn loss(name: &str) -> Result<Module> {
    loss_with(name, &LossOptions::new())
}

/// [`loss`] with options. Setting one that its op lacks is an error.
pub fn loss_with(name: &str, options: &LossOptions) -> Result<Module> {
    call!(hst_nn_loss_with(&text(name)?, options.checked()?))
}

options! {
    /// The options of [`linear_with`].
    pub struct LinearOptions(hst_nn_linear_options, hst_nn_linear_options_init) {
        /// The default is true.
        pub bias: bool as i64,
    }

    /// The options of [`embedding_with`].
    pub struct EmbeddingOptions(hst_nn_embedding_options, hst_nn_embedding_options_init) {
        /// A row that starts as zeros and gets no gradient.
        pub padding_idx: i64 as i64,
        /// Makes the weight's gradient sparse.
        pub sparse: bool as i64,
    }

    /// The options of [`sparse_to_dense_with`].
    pub struct SparseToDenseOptions(
        hst_nn_sparse_to_dense_options, hst_nn_sparse_to_dense_options_init
    ) {
        /// "float", the default, "id_list" or "id_score_list".
        pub kind: &str as *const c_char,
        /// The value of a float feature that is missing. The default is 0.
        pub default_value: f64 as f64,
        /// Adds a last output, which tells the features that are there.
        pub presence: bool as i64,
    }

    /// The options of [`embedding_bag_with`].
    pub struct EmbeddingBagOptions(
        hst_nn_embedding_bag_options, hst_nn_embedding_bag_options_init
    ) {
        /// "mean", the default; "sum", which weights need; or "max".
        pub mode: &str as *const c_char,
        /// Makes the weight's gradient sparse.
        pub sparse: bool as i64,
        /// The second input holds lengths, not offsets.
        pub by_lengths: bool as i64,
        /// The offsets end with the count of ids.
        pub include_last_offset: bool as i64,
        /// A row that starts as zeros and is in no bag.
        pub padding_idx: i64 as i64,
        /// The table's type. The default is f32.
        pub dtype: DType as i64,
    }

    /// The options of the convolutions.
    pub struct ConvOptions(hst_nn_conv_options, hst_nn_conv_options_init) {
        /// The default is 1.
        pub stride: i64 as i64,
        /// The default is 0.
        pub padding: i64 as i64,
        /// The default is 1.
        pub dilation: i64 as i64,
        /// Of a transposed convolution. The default is 0.
        pub output_padding: i64 as i64,
        /// The default is 1.
        pub groups: i64 as i64,
        /// The default is true.
        pub bias: bool as i64,
        /// The kernel's size in the last dimension, if it differs.
        pub kernel_width: i64 as i64,
        /// The stride in the last dimension, if it differs.
        pub stride_width: i64 as i64,
        /// The padding of the last dimension, if it differs.
        pub padding_width: i64 as i64,
        /// The dilation in the last dimension, if it differs.
        pub dilation_width: i64 as i64,
        /// The output padding of the last dimension, if it differs.
        pub output_padding_width: i64 as i64,
    }

    /// The options of max and average pooling.
    pub struct PoolOptions(hst_nn_pool_options, hst_nn_pool_options_init) {
        /// The default is the kernel's size.
        pub stride: i64 as i64,
        /// The default is 0.
        pub padding: i64 as i64,
        /// Of max pooling. The default is 1.
        pub dilation: i64 as i64,
        /// Keeps a last window that is not whole.
        pub ceil_mode: bool as i64,
        /// If false, an average leaves the padding out.
        pub count_include_pad: bool as i64,
        /// The kernel's size in the last dimension, if it differs.
        pub kernel_width: i64 as i64,
        /// The stride in the last dimension, if it differs.
        pub stride_width: i64 as i64,
        /// The padding of the last dimension, if it differs.
        pub padding_width: i64 as i64,
        /// The dilation in the last dimension, if it differs.
        pub dilation_width: i64 as i64,
    }

    /// The options of [`upsample_with`].
    pub struct UpsampleOptions(hst_nn_upsample_options, hst_nn_upsample_options_init) {
        /// "nearest", the default, or "bilinear".
        pub mode: &str as *const c_char,
        /// The default is false.
        pub align_corners: bool as i64,
    }

    /// The options of [`softplus_with`].
    pub struct SoftplusOptions(hst_nn_softplus_options, hst_nn_softplus_options_init) {
        /// The default is 1.
        pub beta: f64 as f64,
        /// The default is 20.
        pub threshold: f64 as f64,
    }

    /// The options of the norms.
    pub struct NormOptions(hst_nn_norm_options, hst_nn_norm_options_init) {
        /// The default is 1e-5, but the type's epsilon for the RMS norm.
        pub eps: f64 as f64,
        /// If false, there are no parameters.
        pub affine: bool as i64,
        /// The default is true.
        pub bias: bool as i64,
        /// Of batch norm. The default is 0.1.
        pub momentum: f64 as f64,
        /// If false, batch norm uses the batch's statistics in both modes.
        pub track_running_stats: bool as i64,
    }

    /// The options of [`self_attention_with`].
    pub struct AttentionOptions(hst_nn_attention_options, hst_nn_attention_options_init) {
        /// Of the attention weights, in training mode. The default is 0.
        pub dropout: f64 as f64,
        /// The default is true.
        pub bias: bool as i64,
        /// Lets a position see none after it.
        pub causal: bool as i64,
        /// Gives queries and keys rotary positions with this base.
        pub rotary_base: f64 as f64,
    }

    /// The options of [`rotary_embedding_with`].
    pub struct RotaryOptions(hst_nn_rotary_options, hst_nn_rotary_options_init) {
        /// The default is 10000.
        pub base: f64 as f64,
        /// Pairs neighbours, rather than halves.
        pub interleaved: bool as i64,
    }

    /// The options of [`loss_with`].
    pub struct LossOptions(hst_nn_loss_options, hst_nn_loss_options_init) {
        /// "mean", the default, "sum" or "none".
        pub reduction: &str as *const c_char,
        /// It becomes a buffer.
        pub weight: &Tensor as *mut hst_tensor,
        /// It becomes a buffer.
        pub pos_weight: &Tensor as *mut hst_tensor,
        /// The default is -100.
        pub ignore_index: i64 as i64,
        /// The default is 0.
        pub label_smoothing: f64 as f64,
        /// The default is 1.
        pub delta: f64 as f64,
        /// The default is 1.
        pub beta: f64 as f64,
        /// The target holds logarithms.
        pub log_target: bool as i64,
    }
}
