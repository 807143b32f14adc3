"""Where an op appears besides halfstep.ops: as a function of the package and a method of Tensor,
unless PyTorch has no such name there, or means other arguments by it.

write_stubs.py runs this file too, so it imports nothing.
"""

# nn.functional, nn.init and nn.utils offer most of these.
_NEITHER = """
    adaptive_avg_pool2d adaptive_max_pool1d_with_indices adaptive_max_pool2d
    adaptive_max_pool2d_with_indices avg_pool2d batch_norm binary_cross_entropy
    binary_cross_entropy_with_logits clip_tensors_by_value_ clip_tensors_with_norm_ cross_entropy
    elu elu_ embedding embedding_bag embedding_bag_adagrad_ fake_quantize_abs_max
    fake_quantize_moving_average gather_ranges gelu gelu_ get_total_norm hardtanh hardtanh_
    huber_loss index interpolate kaiming_normal_ kaiming_uniform_ kl_div l1_loss leaky_relu
    leaky_relu_ linear linear_cross_entropy logsigmoid max_pool2d_with_indices maximum_ minimum_
    mse_loss nll_loss normalize one_hot pad relu6 relu6_ rotary_embedding
    scaled_dot_product_attention silu silu_ slice smooth_l1_loss softplus sparse_to_dense
    sparse_to_dense_with_presence sparse_to_ranges to_channels_last trunc_normal_
    upsample_bilinear2d upsample_bilinear2d_backward upsample_nearest1d upsample_nearest1d_backward
    upsample_nearest2d upsample_nearest2d_backward xavier_normal_ xavier_uniform_
"""

_ONLY_METHODS = """
    add_ addcdiv_ addcmul_ addmm_ atan2_ baddbmm_ bernoulli_ bitwise_and_ bitwise_not_ bitwise_or_
    bitwise_xor_ contiguous copy_ cumsum_ div_ eq_ expand expand_as floor_divide_ ge_ gt_ index_add_
    index_put_ le_ lerp_ logical_and_ logical_not_ logical_or_ logical_xor_ lt_ masked_fill_ mul_
    ne_ normal_ pow_ random_ record_stream remainder_ repeat reshape_as scatter_ scatter_add_ sign_
    sub_ to tril_ triu_ uniform_ view view_as
"""

_ONLY_FUNCTIONS = """
    adaptive_avg_pool1d adaptive_max_pool1d avg_pool1d conv1d conv2d conv_transpose1d
    conv_transpose2d cosine_similarity dropout dropout_ empty_like full_like group_norm layer_norm
    max_pool1d max_pool1d_with_indices max_pool2d normal ones_like rand_like randint_like randn_like
    rms_norm rsub zeros_like
"""

NO_FUNCTION = frozenset(_NEITHER.split() + _ONLY_METHODS.split())
NO_METHOD = frozenset(_NEITHER.split() + _ONLY_FUNCTIONS.split())
