using System.Runtime.InteropServices;

namespace Halfstep.Interop;

static unsafe partial class Native
{
    // module.h
    [DllImport(Library)]
    public static extern hst_module* hst_module_new(
        hst_ctx* c, byte* kind,
        delegate* unmanaged<hst_ctx*, hst_module*, hst_list*, hst_list*, void*, void> forward,
        void* user, delegate* unmanaged<void*, void> destroy);
    [DllImport(Library)]
    public static extern Status hst_module_add(
        hst_ctx* c, hst_module* module, byte* name, hst_module* child);
    [DllImport(Library)]
    public static extern Status hst_module_add_parameter(
        hst_ctx* c, hst_module* module, byte* name, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern Status hst_module_add_buffer(
        hst_ctx* c, hst_module* module, byte* name, hst_tensor* tensor, bool persistent);
    [DllImport(Library)]
    public static extern hst_module* hst_module_child(hst_ctx* c, hst_module* module, byte* path);
    [DllImport(Library)]
    public static extern hst_tensor* hst_module_parameter(
        hst_ctx* c, hst_module* module, byte* path);
    [DllImport(Library)]
    public static extern long hst_module_child_count(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern byte* hst_module_child_name(hst_ctx* c, hst_module* module, long index);
    [DllImport(Library)]
    public static extern hst_list* hst_module_parameters(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern Status hst_module_set_requires_grad(
        hst_ctx* c, hst_module* module, bool requires_grad);
    [DllImport(Library)]
    public static extern Status hst_module_set_training(
        hst_ctx* c, hst_module* module, bool training);
    [DllImport(Library)]
    public static extern bool hst_module_is_training(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern hst_list* hst_module_state(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern void hst_module_load_options_init(
        hst_module_load_options* options, nuint size);
    [DllImport(Library)]
    public static extern Status hst_module_load_state_with(
        hst_ctx* c, hst_module* module, hst_list* state, hst_module_load_options* options);
    [DllImport(Library)]
    public static extern Status hst_module_to_device(hst_ctx* c, hst_module* module, int device);
    [DllImport(Library)]
    public static extern hst_list* hst_module_call(
        hst_ctx* c, hst_module* module, hst_list* inputs);
    [DllImport(Library)]
    public static extern hst_tensor* hst_forward(hst_ctx* c, hst_module* module, hst_tensor* input);
    [DllImport(Library)]
    public static extern byte* hst_module_kind(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern hst_tensor* hst_module_buffer(hst_ctx* c, hst_module* module, byte* path);
    [DllImport(Library)]
    public static extern hst_list* hst_module_buffers(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern Status hst_module_set_parameter(
        hst_ctx* c, hst_module* module, byte* path, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern hst_module* hst_module_clone(hst_ctx* c, hst_module* module);
    [DllImport(Library)]
    public static extern Status hst_module_to_channels_last(hst_ctx* c, hst_module* module);

    // nn.h
    [DllImport(Library)]
    public static extern hst_module* hst_nn_sequential(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_identity(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_flatten(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_unflatten(
        hst_ctx* c, long dim, long* sizes, long count);
    [DllImport(Library)]
    public static extern void hst_nn_linear_options_init(
        hst_nn_linear_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_linear_with(
        hst_ctx* c, long in_features, long out_features, hst_nn_linear_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_embedding_options_init(
        hst_nn_embedding_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_embedding_with(
        hst_ctx* c, long count, long features, hst_nn_embedding_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_embedding_bag_options_init(
        hst_nn_embedding_bag_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_embedding_bag_with(
        hst_ctx* c, long count, long features, hst_nn_embedding_bag_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_conv_options_init(hst_nn_conv_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_conv1d_with(
        hst_ctx* c, long in_channels, long out_channels, long kernel_size,
        hst_nn_conv_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_conv2d_with(
        hst_ctx* c, long in_channels, long out_channels, long kernel_size,
        hst_nn_conv_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_conv_transpose2d_with(
        hst_ctx* c, long in_channels, long out_channels, long kernel_size,
        hst_nn_conv_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_pool_options_init(hst_nn_pool_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_max_pool1d_with(
        hst_ctx* c, long kernel_size, hst_nn_pool_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_max_pool2d_with(
        hst_ctx* c, long kernel_size, hst_nn_pool_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_avg_pool1d_with(
        hst_ctx* c, long kernel_size, hst_nn_pool_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_avg_pool2d_with(
        hst_ctx* c, long kernel_size, hst_nn_pool_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_adaptive_avg_pool2d(
        hst_ctx* c, long height, long width);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_adaptive_max_pool2d(
        hst_ctx* c, long height, long width);
    [DllImport(Library)]
    public static extern void hst_nn_upsample_options_init(
        hst_nn_upsample_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_upsample_with(
        hst_ctx* c, double scale_factor, hst_nn_upsample_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_relu(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_leaky_relu(hst_ctx* c, double negative_slope);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_gelu(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_gelu_tanh(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_silu(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_sigmoid(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_tanh(hst_ctx* c);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_softmax(hst_ctx* c, long dim);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_log_softmax(hst_ctx* c, long dim);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_dropout(hst_ctx* c, double p);
    [DllImport(Library)]
    public static extern void hst_nn_norm_options_init(hst_nn_norm_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_layer_norm_with(
        hst_ctx* c, long features, hst_nn_norm_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_rms_norm_with(
        hst_ctx* c, long features, hst_nn_norm_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_group_norm_with(
        hst_ctx* c, long groups, long channels, hst_nn_norm_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_batch_norm_with(
        hst_ctx* c, long channels, hst_nn_norm_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_attention_options_init(
        hst_nn_attention_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_self_attention_with(
        hst_ctx* c, long features, long heads, hst_nn_attention_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_softplus_options_init(
        hst_nn_softplus_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_softplus_with(
        hst_ctx* c, hst_nn_softplus_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_rotary_options_init(
        hst_nn_rotary_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_rotary_embedding_with(
        hst_ctx* c, hst_nn_rotary_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_sparse_to_dense_options_init(
        hst_nn_sparse_to_dense_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_sparse_to_dense_with(
        hst_ctx* c, long* wanted, long count, hst_nn_sparse_to_dense_options* options);
    [DllImport(Library)]
    public static extern void hst_nn_loss_options_init(hst_nn_loss_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_loss_with(
        hst_ctx* c, byte* name, hst_nn_loss_options* options);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_cosine_similarity(hst_ctx* c, long dim, double eps);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_fake_quantize_abs_max(hst_ctx* c, long bits);
    [DllImport(Library)]
    public static extern hst_module* hst_nn_fake_quantize_moving_average(
        hst_ctx* c, long bits, double rate);
}
