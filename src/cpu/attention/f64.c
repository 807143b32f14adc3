/* Attention in f64, one score at a time, since f64 serves to check gradients and not to train. */
#include "cpu/attention/attention.h"

#include <math.h>

/* One row of a matrix in a stack. */
struct line {
    double *data;
    int64_t stride, count;
};

static struct line line_at(const struct array *stack, int64_t index, int64_t row) {
    struct matrix matrix = stack_at(stack, index);
    int64_t count = stack_columns(stack);
    return (struct line){matrix_address(&matrix, count > 0 ? row : 0, 0), matrix.column_stride,
                         count};
}

static double dot(struct line a, struct line b) {
    double sum = 0;
    for (int64_t i = 0; i < a.count; i++) {
        sum += a.data[i * a.stride] * b.data[i * b.stride];
    }
    return sum;
}

static void add_multiple(struct line sum, double factor, struct line term) {
    for (int64_t i = 0; i < sum.count; i++) {
        sum.data[i * sum.stride] += factor * term.data[i * term.stride];
    }
}

static double score(const struct attention *a, int64_t head, int64_t query, int64_t key) {
    double product =
        a->scale * dot(line_at(a->query, head, query), line_at(a->key, head / a->group, key));
    if (!a->mask) {
        return product;
    }
    struct matrix mask = stack_broadcast_at(a->mask, a->query, head);
    double element = element_load_f64(mask.dtype, mask.data, matrix_index(&mask, query, key));
    if (mask.dtype == HST_BOOL) {
        return element != 0 ? product : -INFINITY;
    }
    return product + element;
}

static double dropout_factor(const struct attention *a, int64_t head, int64_t query, int64_t key) {
    if (a->drop_threshold == 0) {
        return 1;
    }
    int64_t at = dropout_word(a, head, query, key);
    uint32_t word = random_block(a->stream, at / WORDS_PER_BLOCK).words[at % WORDS_PER_BLOCK];
    return word < a->drop_threshold ? 0 : a->keep_scale;
}

static double weight(const struct attention *a, int64_t head, int64_t query, int64_t key) {
    const double *statistics = line_at(a->statistics, head, query).data;
    return exp(score(a, head, query, key) - statistics[0]) * statistics[1];
}

static void forward_query(const struct attention *a, int64_t head, int64_t query) {
    int64_t keys = visible_keys(a, query);
    double largest = -INFINITY;
    for (int64_t key = 0; key < keys; key++) {
        largest = fmax(largest, score(a, head, query, key));
    }
    largest = largest == -INFINITY ? 0 : largest;
    double sum = 0;
    for (int64_t key = 0; key < keys; key++) {
        sum += exp(score(a, head, query, key) - largest);
    }
    double *statistics = line_at(a->statistics, head, query).data;
    statistics[0] = largest;
    statistics[1] = sum == 0 ? 0 : 1 / sum;

    struct line output = line_at(a->output, head, query);
    for (int64_t i = 0; i < output.count; i++) {
        output.data[i * output.stride] = 0;
    }
    for (int64_t key = 0; key < keys; key++) {
        add_multiple(output, weight(a, head, query, key) * dropout_factor(a, head, query, key),
                     line_at(a->value, head / a->group, key));
    }
}

void attention_forward_f64(const struct attention *a) {
    for (int64_t row = 0; row < a->heads * a->queries; row++) {
        forward_query(a, row / a->queries, row % a->queries);
    }
}

static void backward_query(const struct attention *a, const struct attention_gradients *gradients,
                           int64_t head, int64_t query) {
    int64_t key_head = head / a->group;
    struct line gradient = line_at(gradients->output, head, query);
    double mean = dot(gradient, line_at(a->output, head, query));
    for (int64_t key = 0; key < visible_keys(a, query); key++) {
        double share = weight(a, head, query, key);
        double kept = dropout_factor(a, head, query, key);
        double slope = share * (kept * dot(gradient, line_at(a->value, key_head, key)) - mean);
        add_multiple(line_at(gradients->value, key_head, key), share * kept, gradient);
        add_multiple(line_at(gradients->key, key_head, key), a->scale * slope,
                     line_at(a->query, head, query));
        add_multiple(line_at(gradients->query, head, query), a->scale * slope,
                     line_at(a->key, key_head, key));
        if (gradients->scores) {
            ((double *)gradients->scores->data)[(head * a->queries + query) * a->keys + key] =
                slope;
        }
    }
}

void attention_backward_f64(const struct attention *a,
                            const struct attention_gradients *gradients) {
    for (int64_t row = 0; row < a->heads * a->queries; row++) {
        backward_query(a, gradients, row / a->queries, row % a->queries);
    }
}
