// The C types, under their own names. AbiTests holds them to the headers.
using System.Runtime.InteropServices;

#pragma warning disable CS0649 // The library fills the fields that C# never assigns.

namespace Halfstep.Interop;

struct hst_checkpoint;
struct hst_checkpoint_file;
struct hst_ctx;
struct hst_generator;
struct hst_group;
struct hst_hook;
struct hst_list;
struct hst_modes;
struct hst_module;
struct hst_op;
struct hst_optim;
struct hst_policy;
struct hst_safetensors;
struct hst_scaler;
struct hst_stream;
struct hst_tensor;
struct hst_tokenizer;

enum hst_kind
{
    HST_KIND_NONE = 0,
    HST_KIND_BOOL = 1,
    HST_KIND_INT = 2,
    HST_KIND_FLOAT = 3,
    HST_KIND_TEXT = 4,
    HST_KIND_DTYPE = 5,
    HST_KIND_DEVICE = 6,
    HST_KIND_TENSOR = 7,
    HST_KIND_GENERATOR = 8,
    HST_KIND_INTS = 10,
    HST_KIND_FLOATS = 11,
    HST_KIND_TENSORS = 12,
    HST_KIND_SCALARS = 13,
    HST_KIND_STREAM = 14,
}

enum hst_memory_counter
{
    HST_MEMORY_LIVE_TENSORS = 0,
    HST_MEMORY_LIVE_BYTES = 1,
    HST_MEMORY_PEAK_BYTES = 2,
}

unsafe struct hst_value
{
    public long kind;
    public long count;
    public Union @as;

    [StructLayout(LayoutKind.Explicit)]
    public struct Union
    {
        [FieldOffset(0)] public long integer;
        [FieldOffset(0)] public double real;
        [FieldOffset(0)] public byte* text;
        [FieldOffset(0)] public hst_tensor* tensor;
        [FieldOffset(0)] public hst_generator* generator;
        [FieldOffset(0)] public hst_stream* stream;
        [FieldOffset(0)] public hst_list* list;
        [FieldOffset(0)] public long* integers;
        [FieldOffset(0)] public double* reals;
        [FieldOffset(0)] public hst_tensor** tensors;
        [FieldOffset(0)] public hst_scalar* scalars;
    }
}

unsafe struct hst_backward_options
{
    public ulong size;
    public hst_tensor* gradient;
    public long keep_graph;
    public long create_graph;
    public hst_tensor** inputs;
    public long inputs_count;
    public hst_tensor** more_roots;
    public hst_tensor** more_gradients;
    public long more_count;
}

struct hst_finetune_progress
{
    public ulong size;
    public long steps;
    public long planned_steps;
    public long skipped_steps;
    public long tokens;
    public double seconds;
    public double loss;
    public double held_out_loss;
    public long is_last;
}

unsafe struct hst_finetune_options
{
    public ulong size;
    public delegate* unmanaged<hst_ctx*, hst_finetune_progress*, void*, bool> progress;
    public void* user;
    public long lora;
    public double lora_alpha;
    public byte* lora_targets;
    public long merge;
    public byte* @base;
    public long seq_len;
    public long batch_size;
    public long accumulate;
    public double held_out;
    public byte* eval_data;
    public long eval_every;
    public long epochs;
    public long max_steps;
    public double lr;
    public long warmup;
    public double weight_decay;
    public double clip_norm;
    public ulong seed;
    public long precision;
    public long level;
    public hst_policy* policy;
    public long compact;
    public long recompute;
    public long device;
    public long resume;
    public long overwrite;
    public long stop_after;
    public double save_seconds;
    public long save_every;
    public hst_group* group;
    public long exchange;
}

unsafe struct hst_safetensors_options
{
    public ulong size;
    public hst_list* metadata;
    public long checksums;
}

struct hst_module_load_options
{
    public ulong size;
    public long strict;
}

struct hst_nn_linear_options
{
    public ulong size;
    public long bias;
}

struct hst_nn_embedding_options
{
    public ulong size;
    public long padding_idx;
    public long sparse;
}

unsafe struct hst_nn_embedding_bag_options
{
    public ulong size;
    public byte* mode;
    public long sparse;
    public long by_lengths;
    public long include_last_offset;
    public long padding_idx;
    public long dtype;
}

struct hst_nn_conv_options
{
    public ulong size;
    public long stride;
    public long padding;
    public long dilation;
    public long output_padding;
    public long groups;
    public long bias;
    public long kernel_width;
    public long stride_width;
    public long padding_width;
    public long dilation_width;
    public long output_padding_width;
}

struct hst_nn_pool_options
{
    public ulong size;
    public long stride;
    public long padding;
    public long dilation;
    public long ceil_mode;
    public long count_include_pad;
    public long kernel_width;
    public long stride_width;
    public long padding_width;
    public long dilation_width;
}

unsafe struct hst_nn_upsample_options
{
    public ulong size;
    public byte* mode;
    public long align_corners;
}

struct hst_nn_norm_options
{
    public ulong size;
    public double eps;
    public long affine;
    public long bias;
    public double momentum;
    public long track_running_stats;
}

struct hst_nn_attention_options
{
    public ulong size;
    public double dropout;
    public long bias;
    public long causal;
    public double rotary_base;
}

struct hst_nn_softplus_options
{
    public ulong size;
    public double beta;
    public double threshold;
}

struct hst_nn_rotary_options
{
    public ulong size;
    public double @base;
    public long interleaved;
}

unsafe struct hst_nn_sparse_to_dense_options
{
    public ulong size;
    public byte* kind;
    public double default_value;
    public long presence;
}

unsafe struct hst_nn_loss_options
{
    public ulong size;
    public byte* reduction;
    public hst_tensor* weight;
    public hst_tensor* pos_weight;
    public long ignore_index;
    public double label_smoothing;
    public double delta;
    public double beta;
    public long log_target;
}

struct hst_optim_adamw_options
{
    public ulong size;
    public double beta1;
    public double beta2;
    public double eps;
    public double weight_decay;
    public long amsgrad;
    public long maximize;
}

struct hst_optim_adam_options
{
    public ulong size;
    public double beta1;
    public double beta2;
    public double eps;
    public double weight_decay;
    public long amsgrad;
    public long maximize;
}

struct hst_optim_sgd_options
{
    public ulong size;
    public double momentum;
    public double dampening;
    public double weight_decay;
    public long nesterov;
    public long maximize;
}

struct hst_optim_adagrad_options
{
    public ulong size;
    public double lr_decay;
    public double weight_decay;
    public double initial_accumulator_value;
    public double eps;
    public long maximize;
}

struct hst_optim_rowwise_adagrad_options
{
    public ulong size;
    public double eps;
    public double weight_decay;
    public long maximize;
    public long stochastic_rounding;
    public ulong seed;
}

struct hst_schedule_options
{
    public ulong size;
    public long warmup_steps;
    public double final_factor;
}

unsafe struct hst_pretrained_options
{
    public ulong size;
    public byte* @base;
    public long dtype;
}

struct hst_scaler_options
{
    public ulong size;
    public double init_scale;
    public double growth_factor;
    public double backoff_factor;
    public long growth_interval;
    public long hysteresis;
    public double min_scale;
    public long dynamic;
    public long enabled;
}

struct hst_scalar
{
    public long kind;
    public long integer;
    public double real;
}
