/* The real cuDNN plans the backend's graphs for GPUs that it knows only by their properties. That
 * shows that it takes the descriptors and has an engine. It runs nothing. */
#include "dnn/descriptors.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

enum {
    DEFAULT_WORKSPACE_BYTES = 1 << 30
};

struct model_gpu {
    const char *name;
    int version, processors, shared_bytes, cache_bytes, kilohertz;
};

static const struct model_gpu h100 = {"NVIDIA H100 80GB HBM3", 900, 132, 232448, 50 << 20, 1980000};
static const struct model_gpu a100 = {"NVIDIA A100-SXM4-80GB", 800, 108, 166912, 40 << 20, 1410000};

static const char *const type_names[] = {[HST_F32] = "f32", [HST_F16] = "f16", [HST_BF16] = "bf16"};

static struct dnn_target target_for(const struct model_gpu *gpu) {
    char json[1024];
    int length = snprintf(
        json, sizeof json,
        "{\"deviceName\": \"%s\", \"deviceVer\": %d, \"multiProcessorCount\": %d,"
        "\"maxSharedMemoryPerBlockOptin\": %d, \"l2CacheSize\": %d, \"smClockRateKHz\": %d,"
        "\"driverVer\": %d, \"cudaDeviceId\": 0, \"pciDeviceId\": 0, \"isTccDriver\": 0,"
        "\"totalGlobalMem\": 85000000000, \"memClockRateKHz\": 2000000, \"warpSize\": 32,"
        "\"maxGridSize\": [2147483647, 65535, 65535], \"maxBlockSize\": [1024, 1024, 64],"
        "\"maxThreadsPerBlock\": 1024, \"maxThreadsPerSM\": 2048, \"maxCtasPerSM\": 32,"
        "\"regsPerBlock\": 65536, \"maxRegistersPerSM\": 65536, \"supportCoopLaunch\": 1,"
        "\"maxSharedMemoryPerBlock\": 49152, \"reservedSharedMemoryPerBlock\": 1024,"
        "\"oversizedSharedMemoryPerBlock\": 0}",
        gpu->name, gpu->version, gpu->processors, gpu->shared_bytes, gpu->cache_bytes,
        gpu->kilohertz, CUDART_VERSION);
    struct dnn_target target = {NULL, NULL};
    assert_int_equal(
        cudnnBackendCreateDescriptor(CUDNN_BACKEND_DEVICEPROP_DESCRIPTOR, &target.properties), 0);
    assert_int_equal(cudnnBackendSetAttribute(target.properties,
                                              CUDNN_ATTR_DEVICEPROP_JSON_REPRESENTATION,
                                              CUDNN_TYPE_CHAR, length + 1, json),
                     0);
    assert_int_equal(cudnnBackendFinalize(target.properties), 0);
    return target;
}

/* Prints the engine's number, or a dash. */
static bool has_engine(const struct model_gpu *gpu, const struct graph *graph, const char *label,
                       bool is_deterministic) {
    struct dnn_target target = target_for(gpu);
    struct dnn_engines engines;
    dnn_find_engines(&engines, target, &graph->form,
                     (struct dnn_demands){1, DEFAULT_WORKSPACE_BYTES, is_deterministic});
    bool has_one = engines.count > 0;
    if (has_one) {
        printf("  %s %" PRId64, label, engines.at[0].number);
    } else {
        printf("  %s -", label);
    }
    dnn_free_engines(&engines);
    cudnnBackendDestroyDescriptor(target.properties);
    return has_one;
}

/* Convolution */

struct layer {
    const char *name;
    int64_t batch, inputs, side, outputs, kernel, stride;
};

static hst_array images(hst_dtype dtype, int64_t count, int64_t channels, int64_t side) {
    return (hst_array){NULL,
                       dtype,
                       4,
                       {count, channels, side, side},
                       {side * side * channels, 1, side * channels, channels}};
}

/* The graphs that the backend asks for in a step. An f32 weight's gradient is widened to f32. */
static const struct pass {
    const char *name;
    enum convolution_part unknown;
    bool has_bias, is_widened;
} passes[] = {
    {"forward", CONVOLUTION_OUTPUT, false, false},   {"with bias", CONVOLUTION_OUTPUT, true, false},
    {"input", CONVOLUTION_INPUT, false, false},      {"weight", CONVOLUTION_WEIGHT, false, false},
    {"f32 weight", CONVOLUTION_WEIGHT, false, true},
};

static bool plan_convolution(const struct model_gpu *gpu, const struct layer *layer,
                             struct pass pass, hst_dtype compute) {
    hst_dtype dtype = pass.is_widened ? HST_F32 : compute;
    int64_t padding = layer->kernel / 2;
    struct convolution v = {
        .arrays = {images(dtype, layer->batch, layer->inputs, layer->side),
                   images(dtype, layer->outputs, layer->inputs, layer->kernel),
                   images(dtype, layer->batch, layer->outputs, layer->side / layer->stride)},
        .unknown = pass.unknown,
        .bias = {NULL, dtype, pass.has_bias, {layer->outputs}, {1}},
        .stride = {layer->stride, layer->stride},
        .padding = {padding, padding},
        .dilation = {1, 1},
        .groups = 1,
    };
    struct graph graph = {0};
    assert_true(convolution_graph(&graph, &v, compute != HST_F32));
    return has_engine(gpu, &graph, pass.name, true);
}

static void every_convolution_has_an_engine(void **state) {
    static const struct layer layers[] = {
        {"cnn conv1", 128, 1, 28, 32, 3, 1},
        {"cnn conv2", 128, 32, 28, 32, 3, 1},
        {"cnn conv3", 128, 32, 14, 64, 3, 1},
        {"cnn conv4", 128, 64, 14, 64, 3, 1},
        {"ResNet-18 conv1", 64, 3, 224, 64, 7, 2},
        {"ResNet-18 layer1", 64, 64, 56, 64, 3, 1},
        {"ResNet-18 into layer2", 64, 64, 56, 128, 3, 2},
        {"ResNet-18 shortcut2", 64, 64, 56, 128, 1, 2},
        {"ResNet-18 layer2", 64, 128, 28, 128, 3, 1},
        {"ResNet-18 into layer3", 64, 128, 28, 256, 3, 2},
        {"ResNet-18 shortcut3", 64, 128, 28, 256, 1, 2},
        {"ResNet-18 layer3", 64, 256, 14, 256, 3, 1},
        {"ResNet-18 into layer4", 64, 256, 14, 512, 3, 2},
        {"ResNet-18 shortcut4", 64, 256, 14, 512, 1, 2},
        {"ResNet-18 layer4", 64, 512, 7, 512, 3, 1},
    };
    const struct model_gpu *gpu = *state;
    int missing = 0;
    for (int i = 0; i < COUNT_OF(layers); i++) {
        for (hst_dtype compute = HST_F32; compute <= HST_BF16; compute++) {
            printf("%s, %s in %s:", gpu->name, layers[i].name, type_names[compute]);
            for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
                if (compute != HST_F32 || !(pass->has_bias || pass->is_widened)) {
                    missing += !plan_convolution(gpu, &layers[i], *pass, compute);
                }
            }
            printf("\n");
        }
    }
    assert_int_equal(missing, 0);
}

/* Attention */

struct transformer {
    const char *name;
    int64_t batch, heads, key_heads, length, width;
    bool shares_a_buffer; /* query, key and value are thirds of one projection */
};

/* [batch, length, heads, width], transposed. */
static hst_array heads_of(const struct transformer *model, hst_dtype dtype, int64_t heads,
                          int64_t sharers) {
    int64_t pitch = sharers * heads * model->width;
    return (hst_array){NULL,
                       dtype,
                       4,
                       {model->batch, heads, model->length, model->width},
                       {model->length * pitch, model->width, pitch, 1}};
}

/* Returns how many of its graphs have no engine. */
static int plan_attention(const struct model_gpu *gpu, const struct transformer *model,
                          hst_dtype dtype, bool is_causal) {
    struct attention a = {.is_causal = is_causal, .scale = 0.125};
    for (int part = 0; part < ATTENTION_PARTS; part++) {
        bool is_of_keys = part == ATTENTION_KEY || part == ATTENTION_VALUE;
        int64_t heads = is_of_keys ? model->key_heads : model->heads;
        bool shares = model->shares_a_buffer && part != ATTENTION_OUTPUT;
        a.arrays[part] = heads_of(model, dtype, heads, shares ? 3 : 1);
        a.gradients[part] = heads_of(model, dtype, heads, 1);
    }
    printf("%s, %s in %s%s:", gpu->name, model->name, type_names[dtype],
           is_causal ? "" : ", not causal");
    int missing = 0;
    static const char *const names[] = {"forward", "backward", "backward in any order"};
    for (int pass = 0; pass < COUNT_OF(names); pass++) {
        struct graph graph = {0};
        float never_read;
        a.is_backward = pass > 0;
        attention_graph(&graph, &a,
                        (struct attention_buffers){.query_sums = pass == 2 ? &never_read : NULL});
        missing += !has_engine(gpu, &graph, names[pass], pass < 2);
    }
    printf("\n");
    return missing;
}

/* cuDNN compiles a kernel for each of these graphs, in about half a second. */
static void attention_has_engines(void **state) {
    static const struct transformer gpt2 = {"gpt2", 16, 12, 12, 1024, 64, true};
    static const struct transformer smollm2 = {"SmolLM2", 8, 9, 3, 512, 64, false};
    static const struct transformer patches = {"197 patches", 32, 12, 12, 197, 64, true};
    const struct model_gpu *gpu = *state;
    int missing = plan_attention(gpu, &gpt2, HST_BF16, true);
    missing += plan_attention(gpu, &smollm2, HST_F16, true);
    if (gpu == &h100) {
        missing += plan_attention(gpu, &gpt2, HST_F16, true);
        missing += plan_attention(gpu, &smollm2, HST_BF16, true);
        missing += plan_attention(gpu, &patches, HST_BF16, false);
    }
    assert_int_equal(missing, 0);
}

/* So the tests above can fail. */
static void a_graph_that_cudnn_does_not_know_has_no_engine(void **state) {
    static const struct transformer odd = {"heads of width 12", 2, 4, 4, 128, 12, false};
    assert_int_equal(plan_attention(*state, &odd, HST_BF16, true), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_convolution_has_an_engine, (void *)&h100),
        cmocka_unit_test_prestate(every_convolution_has_an_engine, (void *)&a100),
        cmocka_unit_test_prestate(attention_has_engines, (void *)&h100),
        cmocka_unit_test_prestate(attention_has_engines, (void *)&a100),
        cmocka_unit_test_prestate(a_graph_that_cudnn_does_not_know_has_no_engine, (void *)&h100),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
