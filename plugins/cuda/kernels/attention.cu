/* Attention. Where cuDNN does not serve, forward keeps a running largest score for each query, and
 * shrinks what it has summed whenever later keys bring a larger one. With the weights P rebuilt
 * from the statistics, and the output's gradient G, backward is:
 *
 *     S' = P * (G V^T - rowsum(G * O))     V' = P^T G     K' = scale S'^T Q     Q' = scale S' K
 *
 * One kernel makes Q' and another K' and V', so that no sum is shared between blocks. */
#include "attention.cuh"

#include "../dnn/routes.h"
#include "dispatch/conventions.h"
#include "draws.cuh"
#include "folds.cuh"

namespace {

/* Forward */

/* Over the threads that share a row of a tile. */
template <class T, class Combine> DEVICE T row_fold(T value, Combine combine) {
#pragma unroll
    for (int bit = 1; bit < TILE_THREADS; bit *= 2) {
        value = combine(value, from_partner(value, bit));
    }
    return value;
}

/* A warp with no query skips its shuffles as one. */
template <class T> DEVICE bool warp_has_queries(const meeting &m) {
    return (int)threadIdx.x / WARP * (WARP / TILE_THREADS) * EACH<T> < m.queries;
}

/* A query that has seen no key yet must not subtract -infinity from -infinity. */
template <class T> DEVICE T shift_of(T largest) {
    return largest == -(T)INFINITY ? 0 : largest;
}

template <class T> DEVICE T reciprocal_of(T total) {
    return total == 0 ? 0 : 1 / total;
}

/* The thread's queries so far. Each total is of its own columns alone. */
template <class T> struct running {
    T largest[EACH<T>], totals[EACH<T>];
    square<T> sums;
};

/* Turns scores into weights that are not yet divided by their total. */
template <class T>
DEVICE void take_in(const attention_pass &a, const meeting &m, running<T> &so_far,
                    square<T> &scores) {
#pragma unroll
    for (int i = 0; i < EACH<T>; i++) {
        T largest = so_far.largest[i];
#pragma unroll
        for (int j = 0; j < EACH<T>; j++) {
            largest = taking_greater()(largest, scores.at[i][j]);
        }
        largest = row_fold(largest, taking_greater());
        T shrink = exp(so_far.largest[i] - shift_of(largest));
        sliver<T> kept = kept_of<T>(a, m, own_row<T>() + i);
        so_far.largest[i] = largest;
        so_far.totals[i] *= shrink;
#pragma unroll
        for (int j = 0; j < EACH<T>; j++) {
            T weight = exp(scores.at[i][j] - shift_of(largest));
            so_far.totals[i] += weight;
            so_far.sums.at[i][j] *= shrink;
            scores.at[i][j] = weight * kept.at[j];
        }
    }
}

/* A part's result for one query is these, and then its sums. */
enum {
    PART_LARGEST,
    PART_TOTAL,
    PART_SUMS,
};

/* With `parts`, which holds a result for each part and query, a block takes only `length` keys. */
template <class T>
__global__ void __launch_bounds__(BLOCK, 2)
    attend(attention_pass const __grid_constant__ a, int64_t length, T *parts) {
    __shared__ factors<T> shared;
    int64_t part = blockIdx.x;
    int64_t first_column = take_digit(part, slices_in<T>(a.value_width)) * SIDE<T>;
    int columns = tile_extent<T>(first_column, a.value_width);
    meeting m = take_queries<T>(a, part);
    running<T> so_far = {};
#pragma unroll
    for (T &largest : so_far.largest) {
        largest = -(T)INFINITY;
    }
    int64_t end = lesser((part + 1) * length, a.visible_keys(m));
    for (m.first_key = part * length; m.first_key < end; m.first_key += SIDE<T>) {
        m.keys = tile_extent<T>(m.first_key, end);
        square<T> weights = scores_of(a, m, shared);
        if (warp_has_queries<T>(m)) {
            take_in(a, m, so_far, weights);
        }
        add_weighted<along::columns>(so_far.sums, shared, weights, m.queries,
                                     a.keys_in(a.value, m, first_column), columns);
    }
    if (!warp_has_queries<T>(m)) {
        return;
    }

    int64_t pitch = parts ? PART_SUMS + a.value_width : 2;
    int64_t first = ((part * a.heads + m.head) * a.queries + m.first_query) * pitch;
    T *records = (parts ? parts : (T *)a.statistics) + first;
#pragma unroll
    for (int i = 0; i < EACH<T>; i++) {
        T total = row_fold(so_far.totals[i], adding());
        int row = own_row<T>() + i;
        if (row < m.queries && first_column + own_column<T>() == 0) {
            records[row * pitch] = parts ? so_far.largest[i] : shift_of(so_far.largest[i]);
            records[row * pitch + 1] = parts ? total : reciprocal_of(total);
        }
#pragma unroll
        for (T &sum : so_far.sums.at[i]) {
            sum *= parts ? 1 : reciprocal_of(total);
        }
    }
    window results = {{parts, std::is_same_v<T, double> ? HST_F64 : HST_F32},
                      first + PART_SUMS + first_column,
                      pitch,
                      m.queries};
    store_tile(parts ? results : a.queries_in(a.output, m, first_column), columns, so_far.sums,
               (T)1);
}

/* The thread after a query's last column writes its statistics. */
template <class T>
void join_parts(cuda_call *k, const attention_pass &a, const T *parts, int64_t count) {
    int64_t rows = a.heads * a.queries;
    int64_t pitch = PART_SUMS + a.value_width;
    for_each(k, rows * (a.value_width + 1), [=] __device__(int64_t row) {
        int64_t column = take_digit(row, a.value_width + 1);
        T largest = -(T)INFINITY;
        for (int64_t part = 0; part < count; part++) {
            largest = taking_greater()(largest, parts[(part * rows + row) * pitch + PART_LARGEST]);
        }
        T total = 0;
        T sum = 0;
        for (int64_t part = 0; part < count; part++) {
            const T *own = parts + (part * rows + row) * pitch;
            T share = exp(own[PART_LARGEST] - shift_of(largest));
            total = fma(share, own[PART_TOTAL], total);
            sum = column < a.value_width ? fma(share, own[PART_SUMS + column], sum) : 0;
        }
        if (column < a.value_width) {
            window to = a.output.rows_of(row / a.queries, row % a.queries, 1, column);
            to.data.store_real(to.start, sum * reciprocal_of(total));
        } else {
            ((T *)a.statistics)[2 * row] = shift_of(largest);
            ((T *)a.statistics)[2 * row + 1] = reciprocal_of(total);
        }
    });
}

/* When decoding, a few queries meet many keys, and the keys are shared out. */
template <class T> void attend_plainly(cuda_call *k, const attention_pass &a) {
    int64_t tiles = a.heads * pieces_in(a.queries, SIDE<T>) * slices_in<T>(a.value_width);
    int64_t length = part_length<T>(k, tiles, a.keys);
    int64_t count = greater<int64_t>(pieces_in(a.keys, length), 1);
    int64_t results = count > 1 ? count * a.heads * a.queries : 0;
    T *parts = (T *)cuda_scratch(k, results * (PART_SUMS + a.value_width), sizeof(T));
    launch(k, attend<T>, count * tiles, BLOCK, a, length, parts);
    if (parts) {
        join_parts(k, a, parts, count);
    }
}

/* Backward */

struct gradients {
    stack output, query, key, value;
    void *scores; /* zeroed already, or NULL if not wanted */
    void *means;  /* of G V^T under each query's weights, which is rowsum(G * O) */
};

template <class T> struct derivatives { square<T> weights, slopes; /* P after dropout, and S' */ };

template <class T>
DEVICE derivatives<T> differentiate(const attention_pass &a, const gradients &g, const meeting &m,
                                    factors<T> &shared) {
    derivatives<T> d;
    d.weights = scores_of(a, m, shared);
    d.slopes = dot_rows(shared, a.queries_in(g.output, m), a.keys_in(a.value, m), a.value_width);
#pragma unroll
    for (int i = 0; i < EACH<T>; i++) {
        int row = own_row<T>() + i;
        if (row < m.queries && own_column<T>() < m.keys) {
            int64_t query = m.head * a.queries + m.first_query + row;
            T shift = ((const T *)a.statistics)[2 * query];
            T reciprocal = ((const T *)a.statistics)[2 * query + 1];
            T mean = ((const T *)g.means)[query];
            sliver<T> kept = kept_of<T>(a, m, row);
#pragma unroll
            for (int j = 0; j < EACH<T>; j++) {
                T weight = exp(d.weights.at[i][j] - shift) * reciprocal;
                d.weights.at[i][j] = weight * kept.at[j];
                d.slopes.at[i][j] = weight * (d.slopes.at[i][j] * kept.at[j] - mean);
            }
        }
    }
    return d;
}

template <class T>
__global__ void __launch_bounds__(BLOCK, 1)
    differentiate_queries(attention_pass const __grid_constant__ a,
                          gradients const __grid_constant__ g) {
    __shared__ factors<T> shared;
    int64_t block = blockIdx.x;
    int64_t first_column = take_digit(block, slices_in<T>(a.key_width)) * SIDE<T>;
    int columns = tile_extent<T>(first_column, a.key_width);
    meeting m = take_queries<T>(a, block);
    square<T> sums = {};
    for (int64_t end = a.visible_keys(m); m.first_key < end; m.first_key += SIDE<T>) {
        m.keys = tile_extent<T>(m.first_key, end);
        square<T> slopes = differentiate(a, g, m, shared).slopes;
        if (g.scores && first_column == 0) {
            T *to = (T *)g.scores + (m.head * a.queries + m.first_query) * a.keys + m.first_key;
            for_own_elements(slopes, m.queries, m.keys, [&](int row, int column, T slope) {
                to[row * a.keys + column] = slope;
            });
        }
        add_weighted<along::columns>(sums, shared, slopes, m.queries,
                                     a.keys_in(a.key, m, first_column), columns);
    }
    store_tile(a.queries_in(g.query, m, first_column), columns, sums, (T)a.scale);
}

template <class T>
__global__ void __launch_bounds__(BLOCK, 1)
    differentiate_keys(attention_pass const __grid_constant__ a,
                       gradients const __grid_constant__ g, int64_t key_heads) {
    __shared__ factors<T> shared;
    int64_t block = blockIdx.x;
    int64_t slices = slices_in<T>(greater(a.key_width, a.value_width));
    int64_t first_column = take_digit(block, slices) * SIDE<T>;
    int key_columns = tile_extent<T>(first_column, a.key_width);
    int value_columns = tile_extent<T>(first_column, a.value_width);
    int64_t key_head = take_digit(block, key_heads);
    meeting m = {0, 0, block * SIDE<T>, 0, tile_extent<T>(block * SIDE<T>, a.keys)};
    square<T> key_sums = {};
    square<T> value_sums = {};
    for (m.head = key_head * a.group; m.head < (key_head + 1) * a.group; m.head++) {
        for (m.first_query = a.is_causal ? m.first_key : 0; m.first_query < a.queries;
             m.first_query += SIDE<T>) {
            m.queries = tile_extent<T>(m.first_query, a.queries);
            derivatives<T> d = differentiate(a, g, m, shared);
            add_weighted<along::rows>(value_sums, shared, d.weights, m.keys,
                                      a.queries_in(g.output, m, first_column), value_columns);
            add_weighted<along::rows>(key_sums, shared, d.slopes, m.keys,
                                      a.queries_in(a.query, m, first_column), key_columns);
        }
    }
    store_tile(g.key.rows_of(key_head, m.first_key, m.keys, first_column), key_columns, key_sums,
               (T)a.scale);
    store_tile(g.value.rows_of(key_head, m.first_key, m.keys, first_column), value_columns,
               value_sums, (T)1);
}

template <class T> void differentiate_plainly(cuda_call *k, const attention_pass &a, gradients g) {
    T *means = (T *)(g.means = cuda_scratch(k, a.heads * a.queries, sizeof(T)));
    stack given = g.output;
    for_each(k, a.heads * a.queries, [=] __device__(int64_t row) {
        window left = given.rows_of(row / a.queries, row % a.queries, 1);
        window right = a.output.rows_of(row / a.queries, row % a.queries, 1);
        T sum = 0;
        for (int64_t i = 0; i < a.value_width; i += PACK) {
            int count = (int)lesser<int64_t>(a.value_width - i, PACK);
            auto x = load_run<T, PACK>(left.data, left.start + i, count);
            auto y = load_run<T, PACK>(right.data, right.start + i, count);
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                sum = fma(x.at[j], y.at[j], sum);
            }
        }
        means[row] = sum;
    });
    int64_t key_heads = a.key.matrices.count;
    int64_t slices = slices_in<T>(greater(a.key_width, a.value_width));
    launch(k, differentiate_queries<T>,
           a.heads * pieces_in(a.queries, SIDE<T>) * slices_in<T>(a.key_width), BLOCK, a, g);
    launch(k, differentiate_keys<T>, key_heads * pieces_in(a.keys, SIDE<T>) * slices, BLOCK, a, g,
           key_heads);
}

/* The calls */

stack stack_of(const hst_array &array) {
    hst_array matrices = array;
    matrices.rank -= 2;
    return {elements_of(&array), walk_over({&matrices}, order::row_major),
            array.strides[array.rank - 2], array.strides[array.rank - 1]};
}

/* The stack of an operand, or of a copy if its columns lie apart. */
stack with_whole_rows(cuda_call *k, const hst_array &array) {
    if (array.strides[array.rank - 1] == 1 || array.sizes[array.rank - 1] <= 1) {
        return stack_of(array);
    }
    hst_array copy = cuda_scratch_array(k, (hst_dtype)array.dtype, array.sizes, array.rank);
    cuda_copy(k, &copy, &array);
    return stack_of(copy);
}

attention_pass describe(cuda_call *k, const attention &whole, const hst_array *mask,
                        double dropout_p, const hst_array *statistics, const hst_array *seed) {
    const hst_array &query = whole.arrays[ATTENTION_QUERY];
    const hst_array &value = whole.arrays[ATTENTION_VALUE];
    int64_t last = query.rank - 1;
    attention_pass a = {with_whole_rows(k, query), with_whole_rows(k, whole.arrays[ATTENTION_KEY]),
                        with_whole_rows(k, value),
                        with_whole_rows(k, whole.arrays[ATTENTION_OUTPUT])};
    if (mask) {
        hst_array spread = broadcast_like(*mask, query);
        a.mask = stack_of(spread);
    }
    a.heads = a.query.matrices.count;
    a.group = a.heads / greater<int64_t>(a.key.matrices.count, 1);
    a.queries = query.sizes[last - 1];
    a.keys = value.sizes[last - 1];
    a.key_width = query.sizes[last];
    a.value_width = value.sizes[last];
    a.scale = whole.scale;
    a.is_causal = whole.is_causal;
    a.statistics = statistics->data;
    a.drop_threshold = (uint32_t)fmin(dropout_p * 0x1p32, UINT32_MAX);
    a.keep_scale = dropout_scale(1 - dropout_p);
    a.stream = (const random_stream *)seed->data;
    return a;
}

bool write_seed(cuda_call *k, double dropout_p, const hst_array *seed) {
    random_stream stream = dropout_p > 0 ? take_stream(k) : random_stream{};
    random_stream *to = (random_stream *)seed->data;
    for_each(k, 1, [=] __device__(int64_t) { *to = stream; });
    return k->status == HST_OK;
}

/* cuDNN keeps one number for each query, the logarithm of its summed exponentials. As a shift of
 * the scores it leaves a sum of 1, so either route's backward can follow the other's forward. */
bool attend_on_cudnn(cuda_call *k, const attention &whole, const hst_array *statistics) {
    if (!dnn_suits_attention(&whole)) {
        return false;
    }
    int64_t rows = element_count(statistics) / 2;
    float *pairs = (float *)statistics->data;
    float *log_sums = (float *)cuda_scratch(k, rows, sizeof(float));
    for_each(k, whole.is_backward ? rows : 0,
             [=] __device__(int64_t i) { log_sums[i] = pairs[2 * i] - log(pairs[2 * i + 1]); });
    if (!dnn_attend(k, &whole, log_sums)) {
        return false;
    }
    for_each(k, whole.is_backward ? 0 : rows, [=] __device__(int64_t i) {
        pairs[2 * i] = log_sums[i];
        pairs[2 * i + 1] = 1;
    });
    return true;
}

void forward(cuda_call *k) {
    attention whole = {{*array_at(k, 0), *array_at(k, 1), *array_at(k, 2), *result_at(k, 0)}};
    const hst_array *mask = array_at(k, 3);
    double dropout_p = real_at(k, 4);
    whole.is_causal = integer_at(k, 5);
    whole.scale = real_at(k, 6);
    const hst_array *statistics = result_at(k, 1);
    const hst_array *seed = result_at(k, 2);
    if (!write_seed(k, dropout_p, seed) ||
        (!mask && dropout_p == 0 && attend_on_cudnn(k, whole, statistics))) {
        return;
    }
    cuda_count(COUNTER_PLAIN_ATTENTIONS);
    IN_REAL_TYPE(statistics->dtype, attend_plainly, k,
                 describe(k, whole, mask, dropout_p, statistics, seed));
}

void backward(cuda_call *k) {
    attention whole = {{*array_at(k, 1), *array_at(k, 2), *array_at(k, 3), *array_at(k, 5)},
                       {*result_at(k, 0), *result_at(k, 1), *result_at(k, 2), *array_at(k, 0)}};
    const hst_array *mask = array_at(k, 4);
    const hst_array *statistics = array_at(k, 6);
    double dropout_p = real_at(k, 8);
    whole.is_backward = true;
    whole.is_causal = integer_at(k, 9);
    whole.scale = real_at(k, 10);
    const hst_array *scores = result_at(k, 3);
    int64_t score_bytes = element_count(scores) * element_bytes(scores->dtype);
    if (!mask && dropout_p == 0 && score_bytes == 0 && attend_on_cudnn(k, whole, statistics)) {
        return;
    }
    if (score_bytes > 0 &&
        !CUDA_CALL(k, cudaMemsetAsync, scores->data, 0, score_bytes, k->stream)) {
        return;
    }
    cuda_count(COUNTER_PLAIN_ATTENTIONS);
    gradients g = {
        with_whole_rows(k, whole.gradients[ATTENTION_OUTPUT]),
        stack_of(whole.gradients[ATTENTION_QUERY]), stack_of(whole.gradients[ATTENTION_KEY]),
        stack_of(whole.gradients[ATTENTION_VALUE]), score_bytes > 0 ? scores->data : nullptr};
    IN_REAL_TYPE(statistics->dtype, differentiate_plainly, k,
                 describe(k, whole, mask, dropout_p, statistics, array_at(k, 7)), g);
}

} // namespace

const cuda_kernel attention_kernels[] = {
    {"_scaled_dot_product_attention", forward, nullptr, 0b1111},
    {"_scaled_dot_product_attention_backward", backward, nullptr, 0b111111},
    {},
};
