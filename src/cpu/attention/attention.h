/* One call of attention, as its forward and backward passes see it.
 *
 * A head is a matrix in the stack of queries, so heads count through the batch too. Head h reads
 * the keys and values of matrix h / group. Forward keeps two numbers for each query, its largest
 * score and the reciprocal of its summed exponentials, from which backward rebuilds any weight. */
#ifndef CPU_ATTENTION_ATTENTION_H
#define CPU_ATTENTION_ATTENTION_H

#include "cpu/gemm/stack.h"
#include "cpu/simd/philox.h"
#include "dispatch/kernel.h"

#define attention_forward_f32 ISA_NAME(attention_forward_f32)
#define attention_backward_f32 ISA_NAME(attention_backward_f32)
#define attention_forward_f64 ISA_NAME(attention_forward_f64)
#define attention_backward_f64 ISA_NAME(attention_backward_f64)

struct attention {
    const struct array *query, *key, *value;
    const struct array *mask; /* or NULL */
    const struct array *output, *statistics;
    int64_t heads, group;
    int64_t queries, keys; /* in each head */
    int64_t key_width, value_width;
    double scale;
    bool is_causal;

    /* A weight is dropped if its random word is below the threshold; 0 switches dropout off. */
    uint32_t drop_threshold;
    double keep_scale;
    struct random_stream stream;
};

struct attention_gradients {
    const struct array *output; /* given */
    const struct array *query, *key, *value;
    const struct array *scores; /* zeroed already, or NULL if not wanted */
};

/* How many keys, from the first on, the query may see. */
static inline int64_t visible_keys(const struct attention *a, int64_t query) {
    return a->is_causal ? min_i64(query + 1, a->keys) : a->keys;
}

/* The place of a weight's word in the random stream. Each query starts a new block of it. */
static inline int64_t dropout_word(const struct attention *a, int64_t head, int64_t query,
                                   int64_t key) {
    return (head * a->queries + query) * round_up(a->keys, WORDS_PER_BLOCK) + key;
}

/* For f32, f16 and bf16. */
void attention_forward_f32(struct kernel_call *k, const struct attention *a);
void attention_backward_f32(struct kernel_call *k, const struct attention *a,
                            const struct attention_gradients *gradients);

void attention_forward_f64(const struct attention *a);
void attention_backward_f64(const struct attention *a, const struct attention_gradients *gradients);

#endif
