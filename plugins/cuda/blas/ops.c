/* The ops that are one product each. */
#include "../families.h"
#include "product.h"

/* `array` with the leading sizes of `result`, and matrices of the given sizes. */
static hst_array broadcast(const hst_array *array, const hst_array *result, int64_t rows,
                           int64_t columns) {
    hst_array view = *result;
    view.data = array->data;
    view.dtype = array->dtype;
    view.sizes[view.rank - 2] = rows;
    view.sizes[view.rank - 1] = columns;
    for (int64_t dim = 0; dim < view.rank; dim++) {
        int64_t own = dim + array->rank - view.rank;
        view.strides[dim] = own < 0 || array->sizes[own] == 1 ? 0 : array->strides[own];
    }
    return view;
}

/* `addend` may be NULL. */
static void multiply(struct cuda_call *k, const hst_array *result, hst_scalar alpha,
                     const hst_array *a, const hst_array *b, hst_scalar beta,
                     const hst_array *addend) {
    struct product product = {
        .a = broadcast(a, result, row_count(a), column_count(a)),
        .b = broadcast(b, result, row_count(b), column_count(b)),
        .result = *result,
        .alpha = alpha,
        .beta = beta,
        .compute = k->compute,
    };
    if (addend && real_of(beta) != 0) {
        product.addend = broadcast(addend, result, row_count(result), column_count(result));
    }
    cuda_multiply(k, &product);
}

static void stacked_product(struct cuda_call *k) {
    multiply(k, result_at(k, 0), whole_number(1), array_at(k, 0), array_at(k, 1), whole_number(0),
             NULL);
}

static hst_scalar scalar_at(const struct cuda_call *k, int index) {
    return k->call->arguments[index].kind == HST_KIND_FLOAT
               ? (hst_scalar){HST_KIND_FLOAT, .real = real_at(k, index)}
               : whole_number(integer_at(k, index));
}

static void addmm(struct cuda_call *k) {
    multiply(k, result_at(k, 0), scalar_at(k, 4), array_at(k, 1), array_at(k, 2), scalar_at(k, 3),
             array_at(k, 0));
}

/* It gathers a gradient, which a fault spoils anyway, so it is spared the copies that halting
 * takes. */
static void add_product(struct cuda_call *k) {
    k->halt = NULL;
    multiply(k, array_at(k, 0), whole_number(1), array_at(k, 1), array_at(k, 2), whole_number(1),
             array_at(k, 0));
}

/* As one matrix, whose columns are the last dimension. False if its strides do not allow that. */
static bool fold_rows(const hst_array *array, hst_array *rows) {
    int64_t last = array->rank - 1;
    *rows = (hst_array){
        array->data, array->dtype, 2, {1, array->sizes[last]}, {0, array->strides[last]}};
    bool folds = true;
    for (int64_t dim = last - 1; dim >= 0; dim--) {
        if (array->sizes[dim] != 1) {
            rows->strides[0] = rows->sizes[0] == 1 ? array->strides[dim] : rows->strides[0];
            folds = folds && array->strides[dim] == rows->strides[0] * rows->sizes[0];
            rows->sizes[0] *= array->sizes[dim];
        }
    }
    return folds;
}

static void linear(struct cuda_call *k) {
    const hst_array *input = array_at(k, 0);
    const hst_array *result = result_at(k, 0);
    const hst_array weight = transposed(*array_at(k, 1));
    hst_array rows;
    if (!fold_rows(input, &rows)) {
        hst_array dense = cuda_scratch_array(k, k->compute, input->sizes, input->rank);
        cuda_copy(k, &dense, input);
        fold_rows(&dense, &rows);
    }
    hst_array sums;
    if (fold_rows(result, &sums)) {
        multiply(k, &sums, whole_number(1), &rows, &weight, whole_number(1), array_at(k, 2));
        return;
    }
    hst_array dense = cuda_scratch_array(k, (hst_dtype)result->dtype, result->sizes, result->rank);
    fold_rows(&dense, &sums);
    multiply(k, &sums, whole_number(1), &rows, &weight, whole_number(1), array_at(k, 2));
    cuda_copy(k, result, &dense);
}

#define PRODUCT(name, function)                                                        \
    {                                                                                  \
        .op = (name), .run = (function), .strided = HST_ALL_STRIDED, .converts = true, \
        .takes_weight_copies = true                                                    \
    }

const struct cuda_kernel product_kernels[] = {
    PRODUCT("mm", stacked_product),
    PRODUCT("bmm", stacked_product),
    PRODUCT("_matmul", stacked_product),
    PRODUCT("addmm", addmm),
    PRODUCT("baddbmm", addmm),
    PRODUCT("linear", linear),
    {.op = "_add_product_", .run = add_product, .strided = HST_ALL_STRIDED},
    {0},
};
