/* Attention and rotary positions. */
#include "core/generator.h"
#include "ops/shapes.h"

#include <math.h>
#include <stdlib.h>

#define ATTENTION "scaled_dot_product_attention"
#define ROTARY "rotary_embedding"

/* Operands are [..., heads, length, width], and a missing size counts as 1. */
enum {
    WIDTH = 1,
    LENGTH = 2,
    HEADS = 3,
};

static int64_t size_of(const struct array *array, int back) {
    return back <= array->rank ? array->sizes[array->rank - back] : 1;
}

static struct array with_size(const struct array *array, int back, int64_t size) {
    struct array changed = *array;
    changed.sizes[changed.rank - back] = size;
    return changed;
}

/* The sizes before the heads. */
static struct array batch_of(const struct array *array) {
    struct array batch = *array;
    batch.rank = (int)max_i64(batch.rank - HEADS, 0);
    return batch;
}

static hst_tensor *expand_to_heads(hst_ctx *c, hst_tensor *operand, struct array shape,
                                   int64_t heads) {
    shape.sizes[shape.rank++] = heads;
    shape.sizes[shape.rank++] = size_of(&operand->array, LENGTH);
    shape.sizes[shape.rank++] = size_of(&operand->array, WIDTH);
    return array_same_sizes(&shape, &operand->array) ? operand
                                                     : op_expand(c, operand, array_sizes(&shape));
}

/* Backward makes dropout's mask again from 128 bits, so attention needs Philox. With a supplied
 * generator's words as those bits, any backend's own kernel serves. With no dropout the kernel gets
 * a generator that nothing else uses, so it makes no difference whether it draws. */
static hst_generator *dropout_generator(hst_ctx *c, double dropout_p) {
    if (dropout_p > 0 && !generator_is_supplied(c->generator)) {
        return c->generator;
    }
    uint64_t words[2] = {0};
    if (dropout_p > 0) {
        hst_generator_draw(c, c->generator, words, 2);
    }
    hst_generator *keyed = hst_generator_new(c, 0);
    hst_generator_set_position(c, keyed, words[0], words[1]);
    return keyed;
}

hst_tensor *scaled_dot_product_attention_composite(hst_ctx *c, hst_tensor *query, hst_tensor *key,
                                                   hst_tensor *value, hst_tensor *attn_mask,
                                                   double dropout_p, bool is_causal,
                                                   hst_scalar scale, bool enable_gqa) {
    const struct array *q = &query->array;
    const struct array *k = &key->array;
    const struct array *v = &value->array;
    int64_t key_heads = size_of(k, HEADS) == 1 ? size_of(v, HEADS) : size_of(k, HEADS);
    int64_t heads = size_of(q, HEADS) == 1 ? key_heads : size_of(q, HEADS);
    struct array batch = batch_of(q);
    struct array key_batch = batch_of(k);
    struct array value_batch = batch_of(v);

    const char *fault = NULL;
    if (q->rank < 2 || k->rank < 2 || v->rank < 2) {
        fault = "each needs a length and a width";
    } else if (!broadcast_with(&batch, &key_batch) || !broadcast_with(&batch, &value_batch)) {
        fault = "their batch sizes do not broadcast";
    } else if (size_of(v, HEADS) != key_heads && size_of(v, HEADS) != 1) {
        fault = "key and value must have as many heads";
    } else if (key_heads != heads && key_heads != 1 && !enable_gqa) {
        fault = "their numbers of heads differ, and enable_gqa is not set";
    }
    if (fault) {
        context_fail(c, HST_ERR_SHAPE, ATTENTION, "query is %s, key is %s and value is %s, but %s",
                     describe_array(q).text, describe_array(k).text, describe_array(v).text, fault);
        return NULL;
    }

    double factor = scale.kind == HST_KIND_NONE ? 1 / sqrt((double)max_i64(size_of(q, WIDTH), 1))
                                                : scalar_to_f64(scale);
    query = expand_to_heads(c, query, batch, heads);
    key = expand_to_heads(c, key, batch, key_heads);
    value = expand_to_heads(c, value, batch, key_heads);
    hst_tensor *output = op_attention_forward(c, query, key, value, attn_mask, dropout_p, is_causal,
                                              factor, dropout_generator(c, dropout_p))
                             .at[0];
    bool has_heads = q->rank > 2 || k->rank > 2 || v->rank > 2;
    return has_heads ? output : op_view(c, output, INTS(size_of(q, LENGTH), size_of(v, WIDTH)));
}

static bool expect_operands(struct shaping *s, const struct array *query, const struct array *key,
                            const struct array *value) {
    if (!shape_expect_float(s, "query", query) ||
        !shape_expect_same_dtype(s, "key", key, "query", query) ||
        !shape_expect_same_dtype(s, "value", value, "query", query) ||
        !shape_expect_rank(s, "query", query, (int)max_i64(query->rank, HEADS))) {
        return false;
    }
    int64_t heads = size_of(query, HEADS);
    int64_t key_heads = size_of(key, HEADS);
    if (key_heads == 0 ? heads != 0 : heads % key_heads != 0) {
        return shape_fail(s, HST_ERR_SHAPE, "the heads of key, %s, must divide those of query, %s",
                          describe_array(key).text, describe_array(query).text);
    }
    struct array keys = with_size(query, HEADS, key_heads);
    keys = with_size(&keys, LENGTH, size_of(key, LENGTH));
    struct array values = with_size(&keys, WIDTH, size_of(value, WIDTH));
    return shape_expect_sizes(s, "key", key, array_sizes(&keys)) &&
           shape_expect_sizes(s, "value", value, array_sizes(&values));
}

static bool expect_mask_and_dropout(struct shaping *s, const struct array *query,
                                    const struct array *key, const struct array *mask,
                                    double dropout_p) {
    struct array scores = with_size(query, WIDTH, size_of(key, LENGTH));
    if (mask && mask->dtype != HST_BOOL && mask->dtype != HST_F32 &&
        shape_dtype(s, mask) != shape_dtype(s, query)) {
        return shape_fail(s, HST_ERR_TYPE,
                          "attn_mask must be bool, f32 or of the type of query, %s, but is %s",
                          hst_dtype_name(query->dtype), describe_array(mask).text);
    }
    if (mask && !broadcasts_to(mask, &scores)) {
        return shape_fail(s, HST_ERR_SHAPE, "attn_mask, %s, does not broadcast to the scores, %s",
                          describe_array(mask).text, describe_ints(array_sizes(&scores)).text);
    }
    return (dropout_p >= 0 && dropout_p <= 1) ||
           shape_fail(s, HST_ERR_ARGUMENT, "dropout_p must be from 0 to 1, but is %g", dropout_p);
}

/* A result with the sizes of `model` and contiguous rows. If the model is [..., length, heads,
 * width] transposed then so is the result, and joining its heads again needs no copy. */
static void shape_result_like(struct shaping *s, const struct array *model) {
    struct array *result = shape_result(s, shape_dtype(s, model), array_sizes(model));
    int heads = model->rank - HEADS;
    int length = model->rank - LENGTH;
    if (result && heads >= 0 && model->strides[heads] > 0 &&
        model->strides[heads] < model->strides[length]) {
        result->strides[heads] = result->strides[length];
        result->strides[length] *= max_i64(result->sizes[heads], 1);
    }
}

static hst_dtype statistics_dtype(const struct array *query) {
    return dtype_promote(query->dtype, HST_F32);
}

void attention_forward_shape(struct shaping *s, const struct array *query, const struct array *key,
                             const struct array *value, const struct array *attn_mask,
                             double dropout_p, bool is_causal, double scale,
                             hst_generator *generator) {
    (void)is_causal;
    (void)scale;
    (void)generator;
    if (expect_operands(s, query, key, value) &&
        expect_mask_and_dropout(s, query, key, attn_mask, dropout_p)) {
        struct array output = with_size(query, WIDTH, size_of(value, WIDTH));
        struct array statistics = with_size(query, WIDTH, 2);
        shape_result_like(s, &output);
        shape_result(s, statistics_dtype(query), array_sizes(&statistics));
        shape_result(s, HST_I64, INTS(2));
    }
}

static bool expect_array(struct shaping *s, const char *name, const struct array *array,
                         hst_dtype dtype, struct ints sizes) {
    return shape_expect_dtype(s, name, array, dtype) && shape_expect_sizes(s, name, array, sizes);
}

void attention_backward_shape(struct shaping *s, const struct array *gradient,
                              const struct array *query, const struct array *key,
                              const struct array *value, const struct array *attn_mask,
                              const struct array *output, const struct array *statistics,
                              const struct array *seed, double dropout_p, bool is_causal,
                              double scale, bool for_mask) {
    (void)is_causal;
    (void)scale;
    if (!expect_operands(s, query, key, value) ||
        !expect_mask_and_dropout(s, query, key, attn_mask, dropout_p)) {
        return;
    }
    struct array outputs = with_size(query, WIDTH, size_of(value, WIDTH));
    struct array pairs = with_size(query, WIDTH, 2);
    struct array scores = with_size(query, WIDTH, for_mask ? size_of(key, LENGTH) : 0);
    if (expect_array(s, "gradient", gradient, query->dtype, array_sizes(&outputs)) &&
        expect_array(s, "output", output, query->dtype, array_sizes(&outputs)) &&
        expect_array(s, "statistics", statistics, statistics_dtype(query), array_sizes(&pairs)) &&
        expect_array(s, "seed", seed, HST_I64, INTS(2))) {
        shape_result_like(s, query);
        shape_result_like(s, key);
        shape_result_like(s, value);
        shape_result(s, statistics_dtype(query), array_sizes(&scores));
    }
}

hst_tensor *rotary_embedding_composite(hst_ctx *c, hst_tensor *input, hst_tensor *positions,
                                       int64_t offset, double base, bool interleaved) {
    if (!(base > 0) || isinf(base)) {
        context_fail(c, HST_ERR_ARGUMENT, ROTARY, "base must be positive and finite, but is %g",
                     base);
    }
    int64_t width = size_of(&input->array, WIDTH);
    double *frequencies = context_allocate(c, ROTARY, width / 2, sizeof *frequencies);
    for (int64_t pair = 0; frequencies && pair < width / 2; pair++) {
        frequencies[pair] = pow(base, -2 * (double)pair / (double)width);
    }
    hst_tensor *turned = op_rotate_pairs(
        c, input, positions, offset, (struct floats){frequencies, width / 2}, interleaved, false);
    free(frequencies);
    return turned;
}

void rotate_pairs_shape(struct shaping *s, const struct array *input, const struct array *positions,
                        int64_t offset, struct floats frequencies, bool interleaved, bool inverse) {
    (void)offset;
    (void)interleaved;
    (void)inverse;
    if (!shape_expect_float(s, "input", input) ||
        (positions && !shape_expect_integer(s, "positions", positions))) {
        return;
    }
    struct array rows = *input;
    rows.rank--;
    if (input->rank < 2 || size_of(input, WIDTH) % 2 != 0) {
        shape_fail(s, HST_ERR_SHAPE, "input must have a length and an even width, but is %s",
                   describe_array(input).text);
    } else if (positions && !broadcasts_to(positions, &rows)) {
        shape_fail(s, HST_ERR_SHAPE, "positions, %s, do not broadcast to the rows of input, %s",
                   describe_array(positions).text, describe_array(input).text);
    } else if (frequencies.count != size_of(input, WIDTH) / 2) {
        shape_fail(s, HST_ERR_SHAPE, "each pair of input, %s, needs one frequency",
                   describe_array(input).text);
    } else {
        shape_result_like(s, input);
    }
}
