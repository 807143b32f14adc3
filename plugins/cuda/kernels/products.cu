/* The plain tiled product, and the passes that go round a product on cuBLASLt. */
#include "../blas/product.h"
#include "elements.cuh"
#include "walk.cuh"

namespace {

constexpr int SIDE = 16; /* of a block's square of threads, and the depth of a tile */
constexpr int EACH = 4;  /* a thread makes EACH x EACH results */
constexpr int TILE = SIDE * EACH;

struct matrix {
    elements values;
    int64_t row_stride, column_stride;
};

matrix matrix_of(const hst_array *array) {
    return array ? matrix{elements_of(array), row_stride(array), column_stride(array)} : matrix{};
}

/* Both factors have the summed dimension as their columns, so `right` is b transposed. */
template <class T> struct tiled_job {
    matrix left, right, addend, result;
    walk<4> stack; /* of those four */
    int64_t m, n, depth;
    T alpha, beta;
    int compute, addend_precision;
};

/* Unsigned, so that sums of integers wrap. */
template <class T> using sum_of = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;

template <class T> DEVICE T load_rounded(elements values, int64_t i, int precision) {
    if constexpr (std::is_same_v<T, float>) {
        return rounded_to(precision, values.load_f32(i));
    } else if constexpr (std::is_same_v<T, double>) {
        return values.load_real<T>(i);
    } else {
        return values.load<T>(i);
    }
}

/* Neighbouring threads follow the smaller stride. What lies past the edges is 0. */
template <class T>
DEVICE void load_tile(T (&tile)[SIDE][TILE + 1], const matrix &from, int64_t corner, int64_t rows,
                      int64_t columns, int compute) {
    bool goes_down = from.row_stride < from.column_stride;
#pragma unroll 1
    for (int i = threadIdx.x; i < SIDE * TILE; i += BLOCK) {
        int row = goes_down ? i % TILE : i / SIDE;
        int column = goes_down ? i / TILE : i % SIDE;
        int64_t at = corner + row * from.row_stride + column * from.column_stride;
        tile[column][row] =
            row < rows && column < columns ? load_rounded<T>(from.values, at, compute) : 0;
    }
}

template <class T> DEVICE T multiply_add(T a, T b, T sum) {
    if constexpr (std::is_integral_v<T>) {
        return a * b + sum;
    } else {
        return fma(a, b, sum);
    }
}

template <class T>
DEVICE void store_sum(const tiled_job<T> &job, const offsets<4> &stack, int64_t row, int64_t column,
                      sum_of<T> sum) {
    sum *= (sum_of<T>)job.alpha;
    if (job.addend.values.data) {
        int64_t at = stack.at[2] + row * job.addend.row_stride + column * job.addend.column_stride;
        T addend = load_rounded<T>(job.addend.values, at, job.addend_precision);
        sum = multiply_add<sum_of<T>>(job.beta, addend, sum);
    }
    int64_t at = stack.at[3] + row * job.result.row_stride + column * job.result.column_stride;
    if constexpr (std::is_integral_v<T>) {
        job.result.values.store(at, (T)sum);
    } else {
        job.result.values.store_real(at, sum);
    }
}

template <class T>
__global__ void __launch_bounds__(BLOCK)
    multiply_tiles(tiled_job<T> const __grid_constant__ job, const int *halt) {
    __shared__ T left[SIDE][TILE + 1];
    __shared__ T right[SIDE][TILE + 1];
    if (is_halted(halt)) {
        return;
    }
    int64_t across = pieces_in(job.n, TILE);
    int64_t down = pieces_in(job.m, TILE);
    int64_t first_column = blockIdx.x % across * TILE;
    int64_t first_row = blockIdx.x / across % down * TILE;
    offsets<4> stack = job.stack(blockIdx.x / across / down);
    int64_t rows = job.m - first_row;
    int64_t columns = job.n - first_column;
    int row = threadIdx.x / SIDE;
    int column = threadIdx.x % SIDE;

    sum_of<T> sums[EACH][EACH] = {};
    for (int64_t done = 0; done < job.depth; done += SIDE) {
        load_tile(left, job.left,
                  stack.at[0] + first_row * job.left.row_stride + done * job.left.column_stride,
                  rows, job.depth - done, job.compute);
        load_tile(right, job.right,
                  stack.at[1] + first_column * job.right.row_stride +
                      done * job.right.column_stride,
                  columns, job.depth - done, job.compute);
        __syncthreads(); /* the tiles are written */
#pragma unroll 2
        for (int step = 0; step < SIDE && row < rows && column < columns; step++) {
#pragma unroll
            for (int i = 0; i < EACH * EACH; i++) {
                sum_of<T> &sum = sums[i / EACH][i % EACH];
                sum = multiply_add<sum_of<T>>(left[step][row + i / EACH * SIDE],
                                              right[step][column + i % EACH * SIDE], sum);
            }
        }
        __syncthreads(); /* and read */
    }
#pragma unroll
    for (int i = 0; i < EACH * EACH; i++) {
        int own_row = row + i / EACH * SIDE;
        int own_column = column + i % EACH * SIDE;
        if (own_row < rows && own_column < columns) {
            store_sum(job, stack, first_row + own_row, first_column + own_column,
                      sums[i / EACH][i % EACH]);
        }
    }
}

template <class T> T scalar_in(hst_scalar number) {
    return std::is_integral_v<T> ? (T)number.integer : (T)real_of(number);
}

hst_array leading_part(hst_array array, int64_t dropped) {
    array.rank -= dropped;
    return array;
}

template <class T> void multiply_plainly(cuda_call *k, const product *p) {
    const hst_array right = transposed(p->b);
    const hst_array *addend = p->addend.data ? &p->addend : nullptr;
    const hst_array stack = leading_part(p->a, 2);
    const tiled_job<T> job = {
        matrix_of(&p->a),
        matrix_of(&right),
        matrix_of(addend),
        matrix_of(&p->result),
        walk_over({&stack, &p->b, addend, &p->result}, order::row_major),
        row_count(&p->result),
        column_count(&p->result),
        column_count(&p->a),
        scalar_in<T>(p->alpha),
        scalar_in<T>(p->beta),
        p->compute,
        addend_precision(p),
    };
    launch(k, multiply_tiles<T>, job.stack.count * pieces_in(job.m, TILE) * pieces_in(job.n, TILE),
           BLOCK, job, k->halt);
}

template <class T> void finish(cuda_call *k, const product *p, const hst_array *partial) {
    const hst_array *given = p->addend.data ? &p->addend : nullptr;
    walk<3> walk = walk_over({&p->result, partial, given});
    elements result = elements_of(&p->result);
    elements sums = elements_of(partial);
    elements addend = elements_of(given);
    T beta = scalar_in<T>(p->beta);
    int precision = addend_precision(p);
    for_each(k, walk.count, [=] __device__(int64_t i) {
        offsets<3> offset = walk(i);
        T sum = sums.load_real<T>(offset.at[1]);
        if (addend.data) {
            sum = fma(beta, load_rounded<T>(addend, offset.at[2], precision), sum);
        }
        result.store_real(offset.at[0], sum);
    });
}

/* A block moves one piece of a row. Its accesses are narrow but coalesced, and a thread has all its
 * loads in flight at once. */
__global__ void __launch_bounds__(BLOCK)
    move_rows(walk<2> const __grid_constant__ rows, int64_t length, uint16_t *to,
              const uint16_t *from) {
    unsigned pieces = (unsigned)pieces_in(length, BLOCK * PACK);
    offsets<2> row = rows(blockIdx.x / pieces);
    int64_t first = (int64_t)(blockIdx.x % pieces) * BLOCK * PACK + threadIdx.x;
    uint16_t held[PACK];
#pragma unroll
    for (int j = 0; j < PACK; j++) {
        held[j] = first + j * BLOCK < length ? from[row.at[1] + first + j * BLOCK] : 0;
    }
#pragma unroll
    for (int j = 0; j < PACK; j++) {
        if (first + j * BLOCK < length) {
            to[row.at[0] + first + j * BLOCK] = held[j];
        }
    }
}

} // namespace

void cuda_multiply_plainly(cuda_call *k, const product *product) {
    IN_WORKING_TYPE(product->compute, multiply_plainly, k, product);
}

void cuda_finish_product(cuda_call *k, const product *product, const hst_array *partial) {
    IN_REAL_TYPE(product->compute, finish, k, product, partial);
}

void cuda_realign(cuda_call *k, const hst_array *to, const hst_array *from) {
    int64_t length = column_count(to);
    if (!is_low(to->dtype) || to->dtype != from->dtype || length < BLOCK ||
        column_stride(to) != 1 || column_stride(from) != 1) {
        cuda_copy(k, to, from);
        return;
    }
    const hst_array starts = leading_part(*to, 1);
    walk<2> rows = walk_over({&starts, from});
    launch(k, move_rows, rows.count * pieces_in(length, BLOCK * PACK), BLOCK, rows, length,
           (uint16_t *)to->data, (const uint16_t *)from->data);
}
