using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// Every argument passes as it lies in memory, so a bool is C's one byte.
[assembly: DisableRuntimeMarshalling]

namespace Halfstep.Interop;

/// <summary>The C functions, under their own names. AbiTests holds them to the headers.</summary>
static unsafe partial class Native
{
    const string Library = "libhalfstep.so.0";

    // autocast.h
    [DllImport(Library)]
    public static extern ulong hst_autocast_policy_begin(
        hst_ctx* c, DType dtype, hst_policy* policy);
    [DllImport(Library)]
    public static extern DType hst_autocast_dtype(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_module_set_autocast(
        hst_ctx* c, hst_module* module, DType dtype, hst_policy* policy);
    [DllImport(Library)]
    public static extern hst_policy* hst_policy_new(hst_ctx* c, AmpLevel level);
    [DllImport(Library)]
    public static extern AmpLevel hst_policy_level(hst_ctx* c, hst_policy* policy);
    [DllImport(Library)]
    public static extern hst_policy* hst_policy_allow(
        hst_ctx* c, hst_policy* policy, byte* op, byte* modules);
    [DllImport(Library)]
    public static extern hst_policy* hst_policy_deny(
        hst_ctx* c, hst_policy* policy, byte* op, byte* modules);
    [DllImport(Library)]
    public static extern byte* hst_policy_json(hst_ctx* c, hst_policy* policy);
    [DllImport(Library)]
    public static extern hst_policy* hst_policy_parse(hst_ctx* c, byte* text);
    [DllImport(Library)]
    public static extern hst_policy* hst_policy_load(hst_ctx* c, byte* path);
    [DllImport(Library)]
    public static extern Status hst_policy_save(hst_ctx* c, hst_policy* policy, byte* path);
    [DllImport(Library)]
    public static extern Status hst_amp_decorate(
        hst_ctx* c, hst_module* module, DType dtype, hst_optim** optims, long optim_count,
        byte** excluded, long excluded_count);

    // autograd.h
    [DllImport(Library)]
    public static extern Status hst_set_requires_grad(
        hst_ctx* c, hst_tensor* tensor, bool requires_grad);
    [DllImport(Library)]
    public static extern bool hst_requires_grad(hst_ctx* c, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern ulong hst_grad_mode_begin(hst_ctx* c, bool enabled);
    [DllImport(Library)]
    public static extern bool hst_grad_enabled(hst_ctx* c);
    [DllImport(Library)]
    public static extern void hst_backward_options_init(hst_backward_options* options, nuint size);
    [DllImport(Library)]
    public static extern Status hst_backward_with(
        hst_ctx* c, hst_tensor* root, hst_backward_options* options);
    [DllImport(Library)]
    public static extern hst_list* hst_gradients(
        hst_ctx* c, hst_tensor* root, hst_backward_options* options);
    [DllImport(Library)]
    public static extern hst_tensor* hst_grad(hst_ctx* c, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern Status hst_set_grad(hst_ctx* c, hst_tensor* tensor, hst_tensor* gradient);
    [DllImport(Library)]
    public static extern hst_hook* hst_hook_add(
        hst_ctx* c, hst_tensor* tensor,
        delegate* unmanaged<hst_ctx*, hst_tensor*, hst_list*, void*, void> callback, void* user,
        delegate* unmanaged<void*, void> destroy);
    [DllImport(Library)]
    public static extern Status hst_hook_remove(hst_ctx* c, hst_hook* hook);
    [DllImport(Library)]
    public static extern hst_list* hst_function_call(
        hst_ctx* c, byte* name,
        delegate* unmanaged<hst_ctx*, hst_list*, hst_list*, hst_list*, void*, void> forward,
        delegate* unmanaged<hst_ctx*, hst_list*, hst_list*, hst_list*, void*, void> backward,
        hst_list* inputs, void* user, delegate* unmanaged<void*, void> destroy);
    [DllImport(Library)]
    public static extern hst_list* hst_recompute(
        hst_ctx* c, delegate* unmanaged<hst_ctx*, hst_list*, hst_list*, void*, void> block,
        hst_list* inputs, void* user, delegate* unmanaged<void*, void> destroy);
    [DllImport(Library)]
    public static extern Status hst_retain_grad(hst_ctx* c, hst_tensor* tensor);

    // checkpoint.h
    [DllImport(Library)]
    public static extern hst_checkpoint* hst_checkpoint_new(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_checkpoint_add(
        hst_ctx* c, hst_checkpoint* checkpoint, byte* name, void* handle);
    [DllImport(Library)]
    public static extern Status hst_checkpoint_set_value(
        hst_ctx* c, hst_checkpoint* checkpoint, byte* name, hst_value* value);
    [DllImport(Library)]
    public static extern Status hst_checkpoint_save(
        hst_ctx* c, hst_checkpoint* checkpoint, byte* path);
    [DllImport(Library)]
    public static extern hst_checkpoint_file* hst_checkpoint_open(hst_ctx* c, byte* path);
    [DllImport(Library)]
    public static extern Status hst_checkpoint_load(
        hst_ctx* c, hst_checkpoint* checkpoint, hst_checkpoint_file* file);
    [DllImport(Library)]
    public static extern hst_list* hst_checkpoint_contents(hst_ctx* c, hst_checkpoint_file* file);
    [DllImport(Library)]
    public static extern Status hst_checkpoint_get_value(
        hst_ctx* c, hst_checkpoint_file* file, byte* name, hst_value* value);

    // context.h
    [DllImport(Library)]
    public static extern hst_ctx* hst_ctx_new();
    [DllImport(Library)]
    public static extern void hst_ctx_free(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_set_threads(hst_ctx* c, long threads);
    [DllImport(Library)]
    public static extern long hst_threads(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_set_warning_callback(
        hst_ctx* c, delegate* unmanaged<byte*, void*, void> warn, void* user,
        delegate* unmanaged<void*, void> destroy);
    [DllImport(Library)]
    public static extern Status hst_error(hst_ctx* c);
    [DllImport(Library)]
    public static extern byte* hst_error_message(hst_ctx* c);
    [DllImport(Library)]
    public static extern void hst_error_clear(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_error_set(hst_ctx* c, Status status, byte* message);
    [DllImport(Library)]
    public static extern ulong hst_scope_begin(hst_ctx* c);
    [DllImport(Library)]
    public static extern void hst_scope_end(hst_ctx* c, ulong scope);
    [DllImport(Library)]
    public static extern void* hst_retain(void* handle);
    [DllImport(Library)]
    public static extern void hst_release(void* handle);
    [DllImport(Library)]
    public static extern hst_modes* hst_modes_capture(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_modes_apply(hst_ctx* c, hst_modes* modes);

    // device.h
    [DllImport(Library)]
    public static extern int hst_device_parse(hst_ctx* c, byte* text);
    [DllImport(Library)]
    public static extern byte* hst_device_name(int device);
    [DllImport(Library)]
    public static extern Status hst_device_synchronize(hst_ctx* c, int device);

    // dispatch.h
    [DllImport(Library)]
    public static extern hst_op* hst_op_find(hst_ctx* c, byte* name);
    [DllImport(Library)]
    public static extern Status hst_op_call(
        hst_ctx* c, hst_op* op, hst_value* arguments, long argument_count, hst_value* results,
        long result_count);

    // finetune.h
    [DllImport(Library)]
    public static extern void hst_finetune_options_init(hst_finetune_options* options, nuint size);
    [DllImport(Library)]
    public static extern Status hst_finetune_with(
        hst_ctx* c, byte* model, byte* data, byte* @out, hst_finetune_options* options);

    // io.h
    [DllImport(Library)]
    public static extern hst_tensor* hst_idx_read(hst_ctx* c, byte* path);
    [DllImport(Library)]
    public static extern hst_tensor* hst_npy_read(hst_ctx* c, byte* path);
    [DllImport(Library)]
    public static extern void hst_safetensors_options_init(
        hst_safetensors_options* options, nuint size);
    [DllImport(Library)]
    public static extern Status hst_safetensors_write_with(
        hst_ctx* c, byte* path, hst_list* named_tensors, hst_safetensors_options* options);
    [DllImport(Library)]
    public static extern hst_safetensors* hst_safetensors_open(hst_ctx* c, byte* path);
    [DllImport(Library)]
    public static extern hst_list* hst_safetensors_metadata(hst_ctx* c, hst_safetensors* file);
    [DllImport(Library)]
    public static extern hst_list* hst_safetensors_tensors(hst_ctx* c, hst_safetensors* file);

    // memory.h
    [DllImport(Library)]
    public static extern long hst_memory_read(int device, hst_memory_counter counter);

    // optim.h
    [DllImport(Library)]
    public static extern void hst_optim_adamw_options_init(
        hst_optim_adamw_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_adamw_with(
        hst_ctx* c, hst_list* parameters, double lr, hst_optim_adamw_options* options);
    [DllImport(Library)]
    public static extern void hst_optim_adam_options_init(
        hst_optim_adam_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_adam_with(
        hst_ctx* c, hst_list* parameters, double lr, hst_optim_adam_options* options);
    [DllImport(Library)]
    public static extern void hst_optim_sgd_options_init(
        hst_optim_sgd_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_sgd_with(
        hst_ctx* c, hst_list* parameters, double lr, hst_optim_sgd_options* options);
    [DllImport(Library)]
    public static extern void hst_optim_adagrad_options_init(
        hst_optim_adagrad_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_adagrad_with(
        hst_ctx* c, hst_list* parameters, double lr, hst_optim_adagrad_options* options);
    [DllImport(Library)]
    public static extern void hst_optim_rowwise_adagrad_options_init(
        hst_optim_rowwise_adagrad_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_rowwise_adagrad_with(
        hst_ctx* c, hst_list* parameters, double lr, hst_optim_rowwise_adagrad_options* options);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_join(hst_ctx* c, hst_optim** optims, long count);
    [DllImport(Library)]
    public static extern long hst_optim_add_group(
        hst_ctx* c, hst_optim* optim, hst_list* parameters);
    [DllImport(Library)]
    public static extern Status hst_optim_set(
        hst_ctx* c, hst_optim* optim, long group, byte* name, double value);
    [DllImport(Library)]
    public static extern double hst_optim_get(hst_ctx* c, hst_optim* optim, long group, byte* name);
    [DllImport(Library)]
    public static extern Status hst_optim_set_matching(
        hst_ctx* c, hst_optim* optim, byte* pattern, byte* name, double value);
    [DllImport(Library)]
    public static extern Status hst_optim_set_lr(hst_ctx* c, hst_optim* optim, double lr);
    [DllImport(Library)]
    public static extern double hst_optim_lr(hst_ctx* c, hst_optim* optim);
    [DllImport(Library)]
    public static extern void hst_schedule_options_init(hst_schedule_options* options, nuint size);
    [DllImport(Library)]
    public static extern Status hst_optim_warmup_schedule(
        hst_ctx* c, hst_optim* optim, long warmup_steps);
    [DllImport(Library)]
    public static extern Status hst_optim_cosine_schedule_with(
        hst_ctx* c, hst_optim* optim, long total_steps, hst_schedule_options* options);
    [DllImport(Library)]
    public static extern Status hst_optim_linear_schedule_with(
        hst_ctx* c, hst_optim* optim, long total_steps, hst_schedule_options* options);
    [DllImport(Library)]
    public static extern Status hst_optim_step_schedule_with(
        hst_ctx* c, hst_optim* optim, long period, double gamma, hst_schedule_options* options);
    [DllImport(Library)]
    public static extern Status hst_optim_set_clip_norm(
        hst_ctx* c, hst_optim* optim, double max_norm);
    [DllImport(Library)]
    public static extern Status hst_optim_set_clip_value(
        hst_ctx* c, hst_optim* optim, double max_value);
    [DllImport(Library)]
    public static extern Status hst_optim_set_compact(hst_ctx* c, hst_optim* optim, ulong seed);
    [DllImport(Library)]
    public static extern Status hst_optim_backward(
        hst_ctx* c, hst_optim* optim, hst_tensor* loss, double weight);
    [DllImport(Library)]
    public static extern Status hst_optim_step(hst_ctx* c, hst_optim* optim);
    [DllImport(Library)]
    public static extern Status hst_optim_zero_grad(hst_ctx* c, hst_optim* optim);
    [DllImport(Library)]
    public static extern Status hst_optim_backward_step(
        hst_ctx* c, hst_optim* optim, hst_tensor* loss);
    [DllImport(Library)]
    public static extern long hst_optim_applied_steps(hst_ctx* c, hst_optim* optim);
    [DllImport(Library)]
    public static extern long hst_optim_skipped_steps(hst_ctx* c, hst_optim* optim);
    [DllImport(Library)]
    public static extern double hst_optim_grad_norm(hst_ctx* c, hst_optim* optim);

    // pretrained.h
    [DllImport(Library)]
    public static extern void hst_pretrained_options_init(
        hst_pretrained_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_module* hst_pretrained_load_with(
        hst_ctx* c, byte* folder, hst_pretrained_options* options);

    // random.h
    [DllImport(Library)]
    public static extern hst_generator* hst_generator_new(hst_ctx* c, ulong seed);
    [DllImport(Library)]
    public static extern Status hst_generator_seed(
        hst_ctx* c, hst_generator* generator, ulong seed);
    [DllImport(Library)]
    public static extern hst_generator* hst_default_generator(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_set_default_generator(hst_ctx* c, hst_generator* generator);

    // scaler.h
    [DllImport(Library)]
    public static extern void hst_scaler_options_init(hst_scaler_options* options, nuint size);
    [DllImport(Library)]
    public static extern hst_scaler* hst_scaler_new_with(hst_ctx* c, hst_scaler_options* options);
    [DllImport(Library)]
    public static extern hst_optim* hst_optim_scaled(
        hst_ctx* c, hst_optim* optim, hst_scaler* scaler);
    [DllImport(Library)]
    public static extern hst_tensor* hst_scaler_scale(
        hst_ctx* c, hst_scaler* scaler, hst_tensor* loss);
    [DllImport(Library)]
    public static extern Status hst_scaler_unscale(
        hst_ctx* c, hst_scaler* scaler, hst_optim* optim);
    [DllImport(Library)]
    public static extern Status hst_scaler_step(hst_ctx* c, hst_scaler* scaler, hst_optim* optim);
    [DllImport(Library)]
    public static extern Status hst_scaler_update(hst_ctx* c, hst_scaler* scaler);
    [DllImport(Library)]
    public static extern Status hst_scaler_set_scale(hst_ctx* c, hst_scaler* scaler, double scale);
    [DllImport(Library)]
    public static extern double hst_scaler_get_scale(hst_ctx* c, hst_scaler* scaler);
    [DllImport(Library)]
    public static extern bool hst_scaler_is_stuck(hst_ctx* c, hst_scaler* scaler);

    // sparse.h
    [DllImport(Library)]
    public static extern hst_tensor* hst_to_dense(hst_ctx* c, hst_tensor* tensor);

    // stream.h
    [DllImport(Library)]
    public static extern hst_stream* hst_stream_new(hst_ctx* c, int device);
    [DllImport(Library)]
    public static extern ulong hst_stream_begin(hst_ctx* c, hst_stream* stream);
    [DllImport(Library)]
    public static extern hst_stream* hst_current_stream(hst_ctx* c, int device);
    [DllImport(Library)]
    public static extern Status hst_stream_wait_stream(
        hst_ctx* c, hst_stream* stream, hst_stream* other);
    [DllImport(Library)]
    public static extern Status hst_stream_synchronize(hst_ctx* c, hst_stream* stream);

    // tensor.h
    [DllImport(Library)]
    public static extern hst_tensor* hst_tensor_from(
        hst_ctx* c, void* data, long count, DType dtype, long* sizes, long rank);
    [DllImport(Library)]
    public static extern Status hst_tensor_read(
        hst_ctx* c, hst_tensor* tensor, void* data, long count, DType dtype);
    [DllImport(Library)]
    public static extern Status hst_tensor_write(
        hst_ctx* c, hst_tensor* tensor, void* data, long count, DType dtype);
    [DllImport(Library)]
    public static extern DType hst_tensor_dtype(hst_ctx* c, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern int hst_tensor_device(hst_ctx* c, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern long hst_tensor_rank(hst_ctx* c, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern long hst_tensor_count(hst_ctx* c, hst_tensor* tensor);
    [DllImport(Library)]
    public static extern long hst_tensor_size(hst_ctx* c, hst_tensor* tensor, long dim);

    // tokenizer.h
    [DllImport(Library)]
    public static extern hst_tokenizer* hst_tokenizer_load(hst_ctx* c, byte* path);
    [DllImport(Library)]
    public static extern hst_tensor* hst_tokenizer_encode(
        hst_ctx* c, hst_tokenizer* tokenizer, byte* text, long length);
    [DllImport(Library)]
    public static extern hst_tensor* hst_tokenizer_decode(
        hst_ctx* c, hst_tokenizer* tokenizer, hst_tensor* ids);

    // types.h
    [DllImport(Library)]
    public static extern byte* hst_version();
    [DllImport(Library)]
    public static extern byte* hst_dtype_name(DType dtype);

    // value.h
    [DllImport(Library)]
    public static extern hst_list* hst_list_new(hst_ctx* c);
    [DllImport(Library)]
    public static extern Status hst_list_append(
        hst_ctx* c, hst_list* list, byte* name, hst_value* value);
    [DllImport(Library)]
    public static extern long hst_list_count(hst_ctx* c, hst_list* list);
    [DllImport(Library)]
    public static extern byte* hst_list_name(hst_ctx* c, hst_list* list, long index);
    [DllImport(Library)]
    public static extern Status hst_list_peek(
        hst_ctx* c, hst_list* list, long index, hst_value* value);
    [DllImport(Library)]
    public static extern hst_tensor* hst_list_tensor(hst_ctx* c, hst_list* list, long index);
}
