/* Layers that slide over sequences and images: convolutions, pooling and upsampling. */
#include "nn/layer.h"

#include <math.h>

/* One setting for each of one or two dimensions. */
struct extent {
    int64_t at[2];
    int rank;
};

static struct extent extent_of(hst_ctx *c, const char *kind, const char *name, int64_t least,
                               int rank, int64_t all, int64_t width) {
    struct extent extent = {{all, all}, rank};
    extent.at[rank - 1] = width == -1 ? all : width;
    layer_check_least(c, kind, name, min_i64(extent.at[0], extent.at[rank - 1]), least);
    return extent;
}

static hst_value box_extent(const struct extent *extent) {
    return box_ints((struct ints){extent->at, extent->rank});
}

/* For a setting that only some of the ops have, so that the others refuse only a real use of it. */
static hst_value box_extent_unless(const struct extent *extent, int64_t usual) {
    bool is_usual = extent->at[0] == usual && extent->at[extent->rank - 1] == usual;
    return is_usual ? box_none() : box_extent(extent);
}

DEFINE_OPTIONS(hst_nn_conv_options, .stride = 1, .dilation = 1, .groups = 1, .bias = true,
               .kernel_width = -1, .stride_width = -1, .padding_width = -1, .dilation_width = -1,
               .output_padding_width = -1)

struct convolution {
    const char *kind;
    int rank;
    bool is_transposed;
};

static hst_module *convolution(hst_ctx *c, struct convolution sort, int64_t in, int64_t out,
                               int64_t kernel_size, const hst_nn_conv_options *options) {
    const char *kind = sort.kind;
    int rank = sort.rank;
    READ_OPTIONS(c, kind, hst_nn_conv_options, o, options);
    struct extent kernel = extent_of(c, kind, "kernel_size", 1, rank, kernel_size, o.kernel_width);
    struct extent stride = extent_of(c, kind, "stride", 1, rank, o.stride, o.stride_width);
    struct extent padding = extent_of(c, kind, "padding", 0, rank, o.padding, o.padding_width);
    struct extent dilation = extent_of(c, kind, "dilation", 1, rank, o.dilation, o.dilation_width);
    struct extent output_padding =
        extent_of(c, kind, "output_padding", 0, rank, o.output_padding, o.output_padding_width);
    if (!layer_check_divides(c, kind, "groups", o.groups, "in_channels", in) ||
        !layer_check_divides(c, kind, "groups", o.groups, "out_channels", out)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_module *module =
        layer_of_op(c, kind, kind, 1,
                    SETTINGS({"stride", box_extent(&stride)}, {"padding", box_extent(&padding)},
                             {"dilation", box_extent(&dilation)}, {"groups", box_int(o.groups)},
                             {"output_padding", box_extent_unless(&output_padding, 0)}));
    int64_t sizes[] = {sort.is_transposed ? in : out, (sort.is_transposed ? out : in) / o.groups,
                       kernel.at[0], kernel.at[1]};
    layer_add_weights(c, module, (struct ints){sizes, 2 + rank}, o.bias ? out : -1);
    return hst_scope_return(c, scope, module);
}

hst_module *hst_nn_conv1d_with(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                               int64_t kernel_size, const hst_nn_conv_options *options) {
    struct convolution sort = {.kind = "conv1d", .rank = 1};
    return convolution(c, sort, in_channels, out_channels, kernel_size, options);
}

hst_module *hst_nn_conv2d_with(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                               int64_t kernel_size, const hst_nn_conv_options *options) {
    struct convolution sort = {.kind = "conv2d", .rank = 2};
    return convolution(c, sort, in_channels, out_channels, kernel_size, options);
}

hst_module *hst_nn_conv_transpose2d_with(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                         int64_t kernel_size, const hst_nn_conv_options *options) {
    struct convolution sort = {.kind = "conv_transpose2d", .rank = 2, .is_transposed = true};
    return convolution(c, sort, in_channels, out_channels, kernel_size, options);
}

hst_module *hst_nn_conv1d(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                          int64_t kernel_size) {
    return hst_nn_conv1d_with(c, in_channels, out_channels, kernel_size, NULL);
}

hst_module *hst_nn_conv2d(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                          int64_t kernel_size) {
    return hst_nn_conv2d_with(c, in_channels, out_channels, kernel_size, NULL);
}

hst_module *hst_nn_conv_transpose2d(hst_ctx *c, int64_t in_channels, int64_t out_channels,
                                    int64_t kernel_size) {
    return hst_nn_conv_transpose2d_with(c, in_channels, out_channels, kernel_size, NULL);
}

DEFINE_OPTIONS(hst_nn_pool_options, .stride = -1, .dilation = 1, .count_include_pad = true,
               .kernel_width = -1, .stride_width = -1, .padding_width = -1, .dilation_width = -1)

static hst_module *pool(hst_ctx *c, const char *kind, int rank, int64_t kernel_size,
                        const hst_nn_pool_options *options) {
    READ_OPTIONS(c, kind, hst_nn_pool_options, o, options);
    if (o.stride == -1) {
        o.stride = kernel_size;
        o.stride_width = o.stride_width == -1 ? o.kernel_width : o.stride_width;
    }
    struct extent kernel = extent_of(c, kind, "kernel_size", 1, rank, kernel_size, o.kernel_width);
    struct extent stride = extent_of(c, kind, "stride", 1, rank, o.stride, o.stride_width);
    struct extent padding = extent_of(c, kind, "padding", 0, rank, o.padding, o.padding_width);
    struct extent dilation = extent_of(c, kind, "dilation", 1, rank, o.dilation, o.dilation_width);
    return layer_of_op(
        c, kind, kind, 1,
        SETTINGS({"kernel_size", box_extent(&kernel)}, {"stride", box_extent(&stride)},
                 {"padding", box_extent(&padding)}, {"ceil_mode", box_bool(o.ceil_mode)},
                 {"dilation", box_extent_unless(&dilation, 1)},
                 {"count_include_pad", o.count_include_pad ? box_none() : box_bool(false)}));
}

hst_module *hst_nn_max_pool1d_with(hst_ctx *c, int64_t kernel_size,
                                   const hst_nn_pool_options *options) {
    return pool(c, "max_pool1d", 1, kernel_size, options);
}

hst_module *hst_nn_max_pool2d_with(hst_ctx *c, int64_t kernel_size,
                                   const hst_nn_pool_options *options) {
    return pool(c, "max_pool2d", 2, kernel_size, options);
}

hst_module *hst_nn_avg_pool1d_with(hst_ctx *c, int64_t kernel_size,
                                   const hst_nn_pool_options *options) {
    return pool(c, "avg_pool1d", 1, kernel_size, options);
}

hst_module *hst_nn_avg_pool2d_with(hst_ctx *c, int64_t kernel_size,
                                   const hst_nn_pool_options *options) {
    return pool(c, "avg_pool2d", 2, kernel_size, options);
}

hst_module *hst_nn_max_pool1d(hst_ctx *c, int64_t kernel_size) {
    return hst_nn_max_pool1d_with(c, kernel_size, NULL);
}

hst_module *hst_nn_max_pool2d(hst_ctx *c, int64_t kernel_size) {
    return hst_nn_max_pool2d_with(c, kernel_size, NULL);
}

hst_module *hst_nn_avg_pool1d(hst_ctx *c, int64_t kernel_size) {
    return hst_nn_avg_pool1d_with(c, kernel_size, NULL);
}

hst_module *hst_nn_avg_pool2d(hst_ctx *c, int64_t kernel_size) {
    return hst_nn_avg_pool2d_with(c, kernel_size, NULL);
}

static hst_module *adaptive_pool(hst_ctx *c, const char *kind, int64_t height, int64_t width) {
    layer_check_least(c, kind, "height", height, 1);
    layer_check_least(c, kind, "width", width, 1);
    return layer_of_op(c, kind, kind, 1, SETTINGS({"output_size", box_ints(INTS(height, width))}));
}

hst_module *hst_nn_adaptive_avg_pool2d(hst_ctx *c, int64_t height, int64_t width) {
    return adaptive_pool(c, "adaptive_avg_pool2d", height, width);
}

hst_module *hst_nn_adaptive_max_pool2d(hst_ctx *c, int64_t height, int64_t width) {
    return adaptive_pool(c, "adaptive_max_pool2d", height, width);
}

DEFINE_OPTIONS(hst_nn_upsample_options, .mode = "nearest")

hst_module *hst_nn_upsample_with(hst_ctx *c, double scale_factor,
                                 const hst_nn_upsample_options *options) {
    static const char kind[] = "upsample";
    READ_OPTIONS(c, kind, hst_nn_upsample_options, chosen, options);
    if (!(scale_factor > 0 && isfinite(scale_factor))) {
        context_fail(c, HST_ERR_ARGUMENT, kind, "scale_factor must be positive, but is %g",
                     scale_factor);
    }
    return layer_of_op(
        c, kind, "interpolate.evenly", 1,
        SETTINGS({"scale_factor", box_float(scale_factor)}, {"mode", box_text(chosen.mode)},
                 {"align_corners", chosen.align_corners ? box_bool(true) : box_none()}));
}

hst_module *hst_nn_upsample(hst_ctx *c, double scale_factor) {
    return hst_nn_upsample_with(c, scale_factor, NULL);
}
