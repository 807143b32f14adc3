/* The kernels of attention: they describe the call and choose its passes by type. */
#include "cpu/attention/attention.h"

#include "dispatch/draws.h"
#include "generated/cpu_kernels.h"

#include <math.h>

static struct attention describe(const struct array *query, const struct array *key,
                                 const struct array *value, const struct array *mask,
                                 double dropout_p, bool is_causal, double scale) {
    return (struct attention){
        .query = query,
        .key = key,
        .value = value,
        .mask = mask,
        .heads = stack_height(query),
        .group = stack_height(query) / max_i64(stack_height(key), 1),
        .queries = stack_rows(query),
        .keys = stack_rows(key),
        .key_width = stack_columns(key),
        .value_width = stack_columns(value),
        .scale = scale,
        .is_causal = is_causal,
        .drop_threshold = (uint32_t)fmin(dropout_p * 0x1p32, UINT32_MAX),
        .keep_scale = dropout_p < 1 ? 1 / (1 - dropout_p) : 0,
    };
}

void cpu_attention_forward(struct kernel_call *k, const struct array *query,
                           const struct array *key, const struct array *value,
                           const struct array *attn_mask, double dropout_p, bool is_causal,
                           double scale, hst_generator *generator, const struct array *output,
                           const struct array *statistics, const struct array *seed) {
    struct attention a = describe(query, key, value, attn_mask, dropout_p, is_causal, scale);
    a.output = output;
    a.statistics = statistics;
    if (dropout_p > 0 && !kernel_draw_stream(k, generator, &a.stream)) {
        return;
    }
    memcpy(seed->data, &a.stream, sizeof a.stream);
    if (query->dtype == HST_F64) {
        attention_forward_f64(&a);
    } else {
        attention_forward_f32(k, &a);
    }
}

static void clear(const struct array *dense) {
    if (array_count(dense) > 0) {
        memset(dense->data, 0, array_count(dense) * dtype_size(dense->dtype));
    }
}

void cpu_attention_backward(struct kernel_call *k, const struct array *gradient,
                            const struct array *query, const struct array *key,
                            const struct array *value, const struct array *attn_mask,
                            const struct array *output, const struct array *statistics,
                            const struct array *seed, double dropout_p, bool is_causal,
                            double scale, bool for_mask, const struct array *query_gradient,
                            const struct array *key_gradient, const struct array *value_gradient,
                            const struct array *score_gradient) {
    struct attention a = describe(query, key, value, attn_mask, dropout_p, is_causal, scale);
    a.output = output;
    a.statistics = statistics;
    memcpy(&a.stream, seed->data, sizeof a.stream);
    struct attention_gradients gradients = {gradient, query_gradient, key_gradient, value_gradient,
                                            for_mask ? score_gradient : NULL};
    clear(score_gradient);
    if (query->dtype == HST_F64) {
        clear(query_gradient);
        clear(key_gradient);
        clear(value_gradient);
        attention_backward_f64(&a, &gradients);
    } else {
        attention_backward_f32(k, &a, &gradients);
    }
}
