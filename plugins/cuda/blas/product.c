/* Brings a product into a form that cuBLASLt takes, and falls back where it has no algorithm.
 *
 * cuBLASLt is column-major, and a row-major matrix is its own transpose there. So it is asked for
 * the transposed result: its A is our b, and its B our a. */
#include "product.h"

#include "../properties.h"
#include "gemm.h"

enum {
    /* In a 16-bit product with no side under this, the tensor cores' fastest code repays a copy. */
    LARGE_SIDE = 256,
    /* That code wants each run of elements to begin and to end at the best alignment. */
    RUN_STEP = BEST_ALIGNMENT / 2,
};

static bool is_16_bit(int64_t dtype) {
    return dtype == HST_F16 || dtype == HST_BF16;
}

static bool is_large(const struct product *p) {
    return is_16_bit(p->compute) && row_count(&p->a) >= LARGE_SIDE &&
           column_count(&p->a) >= LARGE_SIDE && column_count(&p->b) >= LARGE_SIDE;
}

/* Whether its columns, and not its rows, are what lies closest together. */
static bool is_column_major(const hst_array *array) {
    return column_count(array) > 1 && column_stride(array) > 1 &&
           (row_count(array) == 1 ||
            (row_stride(array) > 0 && row_stride(array) < column_stride(array)));
}

static int64_t matrix_count(const hst_array *array) {
    return element_count(array) / (row_count(array) * column_count(array));
}

/* The one stride from each matrix to the next; -1 if there is no such. */
static int64_t stack_stride(const hst_array *array) {
    int64_t stride = 0;
    int64_t count = 1;
    for (int64_t dim = array->rank - 3; dim >= 0; dim--) {
        if (array->sizes[dim] > 1) {
            stride = count == 1 ? array->strides[dim] : stride;
            if (array->strides[dim] != stride * count) {
                return -1;
            }
            count *= array->sizes[dim];
        }
    }
    return stride;
}

/* False if no leading dimension can express it. */
static bool express(const hst_array *given, struct stored *stored) {
    bool is_transposed = is_column_major(given);
    const hst_array array = is_transposed ? transposed(*given) : *given;
    int64_t run = column_count(&array);
    int64_t leading = row_count(&array) == 1 ? run : row_stride(&array);
    int64_t stride = stack_stride(&array);
    uint64_t bits = (uintptr_t)array.data | BEST_ALIGNMENT |
                    (uint64_t)(leading | stride) * (uint64_t)element_bytes(array.dtype);
    *stored = (struct stored){array.dtype, run,           row_count(&array),      leading,
                              stride,      is_transposed, (int64_t)(bits & -bits)};
    return (run == 1 || column_stride(&array) == 1) && leading >= run && leading <= INT32_MAX &&
           stride >= 0;
}

static bool is_usable(const struct product *p, const hst_array *array, struct stored *stored) {
    return express(array, stored) && (stored->alignment == BEST_ALIGNMENT || !is_large(p));
}

static hst_array scratch_like(struct cuda_call *k, const hst_array *array, int64_t dtype) {
    return cuda_scratch_array(k, (hst_dtype)dtype, array->sizes, array->rank);
}

/* A dense copy in `dtype`, in the same order. A stack of one matrix stays one matrix. */
static hst_array packed(struct cuda_call *k, const hst_array *given, hst_dtype dtype) {
    bool is_transposed = is_column_major(given);
    bool repeats = stack_stride(given) == 0;
    hst_array from = is_transposed ? transposed(*given) : *given;
    for (int64_t dim = 0; repeats && dim < from.rank - 2; dim++) {
        from.sizes[dim] = 1;
    }
    hst_array to = scratch_like(k, &from, dtype);
    cuda_realign(k, &to, &from);
    if (from.dtype == HST_F32 && is_16_bit(dtype)) {
        cuda_count(COUNTER_OPERAND_CASTS);
    }
    for (int64_t dim = 0; repeats && dim < from.rank - 2; dim++) {
        to.sizes[dim] = given->sizes[dim];
        to.strides[dim] = 0;
    }
    return is_transposed ? transposed(to) : to;
}

static void prepare_factor(struct cuda_call *k, const struct product *p, hst_array *factor) {
    if (factor->dtype != p->compute || !is_usable(p, factor, &(struct stored){0})) {
        *factor = packed(k, factor, p->compute);
    }
}

/* The addend as one row that the epilogue can read; NULL if it is more than a bias. */
static const void *bias_of(struct cuda_call *k, const struct product *p) {
    const hst_array *addend = &p->addend;
    if (!addend->data || real_of(p->beta) != 1 || stack_stride(addend) != 0 ||
        (row_count(addend) > 1 && row_stride(addend) != 0)) {
        return NULL;
    }
    hst_array row = {
        addend->data, addend->dtype, 2, {1, column_count(addend)}, {0, column_stride(addend)}};
    bool serves = row.dtype == p->result.dtype && is_row_major(&row) &&
                  (uintptr_t)row.data % BEST_ALIGNMENT == 0;
    return serves ? row.data : packed(k, &row, (hst_dtype)p->result.dtype).data;
}

/* `d` is row-major, and the factors are prepared. */
static bool run_gemm(struct cuda_call *k, const struct product *p, const hst_array *d,
                     const void *bias, double beta) {
    struct gemm gemm = {
        .shape = {.count = matrix_count(d), .has_bias = bias != NULL, .accumulates = beta != 0},
        .a = p->b.data,
        .b = p->a.data,
        .bias = bias,
        .d = d->data,
        .alpha = real_of(p->alpha),
        .beta = beta,
    };
    return express(&p->b, &gemm.shape.a) && express(&p->a, &gemm.shape.b) &&
           express(d, &gemm.shape.d) && gemm_run(k, &gemm);
}

/* Whether cuBLASLt can write the result's type, and read the addend in it. */
static bool can_fuse(const struct product *p) {
    return p->result.dtype == p->compute ||
           (p->result.dtype == HST_F32 && (!p->addend.data || addend_precision(p) == HST_F32));
}

/* cuBLASLt cannot halt, so an update goes by way of scratch. */
static bool multiply_fused(struct cuda_call *k, const struct product *p) {
    struct stored stored;
    bool is_direct =
        !k->halt && is_usable(p, &p->result, &stored) && !stored.is_transposed &&
        (matrix_count(&p->result) == 1 || stored.stride >= stored.columns * stored.leading);
    hst_array d = is_direct ? p->result : scratch_like(k, &p->result, p->result.dtype);
    bool is_in_place = p->addend.data == d.data;
    const void *bias = is_in_place ? NULL : bias_of(k, p);
    bool accumulates = p->addend.data && !bias;
    if (accumulates && !is_in_place) {
        cuda_copy(k, &d, &p->addend);
    }
    if (!run_gemm(k, p, &d, bias, accumulates ? real_of(p->beta) : 0)) {
        return false;
    }
    if (k->halt) {
        cuda_finish_product(k, &(struct product){.result = p->result, .compute = p->compute}, &d);
    } else if (!is_direct) {
        cuda_realign(k, &p->result, &d);
    }
    return true;
}

/* The sums wait in full precision, so they are still rounded once. */
static bool multiply_unfused(struct cuda_call *k, const struct product *p) {
    hst_array sums = scratch_like(k, &p->result, p->compute == HST_F64 ? HST_F64 : HST_F32);
    if (!run_gemm(k, p, &sums, NULL, 0)) {
        return false;
    }
    cuda_finish_product(k, p, &sums);
    return true;
}

static void fall_back(struct cuda_call *k, const struct product *p) {
    if (k->status == HST_OK) {
        cuda_count(COUNTER_PLAIN_PRODUCTS);
        cuda_multiply_plainly(k, p);
    }
}

static void multiply_whole(struct cuda_call *k, struct product p) {
    prepare_factor(k, &p, &p.a);
    prepare_factor(k, &p, &p.b);
    if (can_fuse(&p) && multiply_fused(k, &p)) {
        return;
    }
    if (!multiply_unfused(k, &p)) {
        fall_back(k, &p);
    } else if (can_fuse(&p)) {
        cuda_count(COUNTER_UNFUSED_PRODUCTS);
    }
}

/* Large products whose runs do not end at the best alignment, as with GPT-2's 50,257 tokens, are
 * cut into a body whose runs do and a thin edge. */

/* Leaves the body of dimension `dim`, counted from the end, in one, and the rest in the other. */
static void cut(hst_array *body, hst_array *edge, int64_t dim) {
    if (body->data) {
        dim += body->rank;
        edge->sizes[dim] = body->sizes[dim] % RUN_STEP;
        body->sizes[dim] -= edge->sizes[dim];
        edge->data =
            (char *)body->data + body->sizes[dim] * body->strides[dim] * element_bytes(body->dtype);
    }
}

static void multiply_in_parts(struct cuda_call *k, const struct product *p);

static void cut_result(struct cuda_call *k, const struct product *p, int64_t dim) {
    struct product body = *p;
    struct product edge = *p;
    cut(dim == -2 ? &body.a : &body.b, dim == -2 ? &edge.a : &edge.b, dim);
    cut(&body.addend, &edge.addend, dim);
    cut(&body.result, &edge.result, dim);
    multiply_in_parts(k, &body);
    multiply_whole(k, edge);
}

static void cut_sums(struct cuda_call *k, const struct product *p) {
    bool is_direct = p->result.dtype == HST_F32 && !k->halt;
    struct product body = *p;
    if (!is_direct) {
        body.result = scratch_like(k, &p->result, HST_F32);
        body.addend.data = NULL;
    }
    struct product edge = body;
    edge.addend = edge.result;
    edge.beta = whole_number(1);
    cut(&body.a, &edge.a, -1);
    cut(&body.b, &edge.b, -2);
    const int *halt = k->halt;
    k->halt = NULL;
    multiply_whole(k, body);
    multiply_whole(k, edge);
    k->halt = halt;
    if (!is_direct) {
        cuda_finish_product(k, p, &body.result);
    }
}

static void multiply_in_parts(struct cuda_call *k, const struct product *p) {
    bool cuts = is_large(p);
    if (cuts && column_count(&p->b) % RUN_STEP != 0) {
        cut_result(k, p, -1);
    } else if (cuts && row_count(&p->a) % RUN_STEP != 0 && is_column_major(&p->a)) {
        cut_result(k, p, -2);
    } else if (cuts && column_count(&p->a) % RUN_STEP != 0 &&
               (!is_column_major(&p->a) || is_column_major(&p->b))) {
        cut_sums(k, p);
    } else {
        multiply_whole(k, *p);
    }
}

static bool suits_cublas(const struct product *p) {
    int64_t depth = column_count(&p->a);
    int64_t longest = max_i64(max_i64(row_count(&p->a), column_count(&p->b)),
                              max_i64(depth, matrix_count(&p->result)));
    bool is_real = p->compute == HST_F32 || p->compute == HST_F64 || is_16_bit(p->compute);
    /* With an alpha of 0 it would not read the factors, and so would hide a NaN. */
    return is_real && depth > 0 && longest <= INT32_MAX && real_of(p->alpha) != 0 &&
           cuda_option(OPTION_USE_CUBLAS);
}

void cuda_multiply(struct cuda_call *k, const struct product *product) {
    if (element_count(&product->result) == 0) {
        return;
    }
    struct product p = *product;
    if (is_column_major(&p.result)) {
        p.a = transposed(product->b);
        p.b = transposed(product->a);
        p.result = transposed(p.result);
        p.addend = p.addend.data ? transposed(p.addend) : p.addend;
    }
    if (suits_cublas(&p)) {
        multiply_in_parts(k, &p);
    } else {
        fall_back(k, &p);
    }
}
