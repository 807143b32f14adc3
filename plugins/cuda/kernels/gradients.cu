/* Measuring, checking, unscaling and clipping a whole list of gradients. */
#include "dispatch/recipes.h"
#include "folds.cuh"
#include "multi_tensor.cuh"
#include "step_state.cuh"
#include "walk.cuh"

namespace {

/* A tensor's elements in the order of memory. */
struct flat {
    int64_t count;
    void *data;
    int dtype;
    int index; /* in its list */
};

bool is_dense(const hst_array *array) {
    return is_row_major(array) || element_count(array) == 0 || walk_over({array}).is_one_run(0);
}

flat flat_of(const hst_array *array, int64_t index = 0) {
    return {element_count(array), array->data, (int)array->dtype, (int)index};
}

hst_array dense_copy(cuda_call *k, const hst_array *array) {
    hst_array copy = cuda_scratch_array(k, (hst_dtype)array->dtype, array->sizes, array->rank);
    cuda_copy(k, &copy, array);
    return copy;
}

/* Has `body` read the list that is the call's first argument. */
template <class Body> void read_list(cuda_call *k, const Body &body) {
    auto entry_at = [=](int64_t i) {
        const hst_array *array = array_at(k, 0) + i;
        if (is_dense(array)) {
            return flat_of(array, i);
        }
        const hst_array copy = dense_copy(k, array);
        return flat_of(&copy, i);
    };
    multi_tensor_apply_lightly(k, count_at(k, 0), entry_at, body);
}

int64_t chunks_in_list(const cuda_call *k) {
    int64_t chunks = 0;
    for (int64_t i = 0; i < count_at(k, 0); i++) {
        chunks += pieces_in(element_count(array_at(k, 0) + i), CHUNK);
    }
    return chunks;
}

/* Norms. Each chunk leaves one number, and one block then joins those in a fixed order. */

constexpr int JOINING_THREADS = 1024;

int threads_to_join(int64_t count) {
    return (int)lesser<int64_t>(WARP * (1 + count / (4 * WARP)), JOINING_THREADS);
}

/* Relative to the largest element, no square that matters overflows or vanishes. */
DEVICE double norm_in_block(const double *x, int64_t count, double *largest) {
    double own = 0;
    for (int64_t i = threadIdx.x; i < count; i += blockDim.x) {
        own = taking_greater()(own, fabs(x[i]));
    }
    *largest = block_fold(own, taking_greater());
    if (*largest == 0 || !isfinite(*largest)) {
        return *largest;
    }
    double sum = 0;
    for (int64_t i = threadIdx.x; i < count; i += blockDim.x) {
        double share = x[i] / *largest;
        sum += share * share;
    }
    return *largest * sqrt(block_fold(sum, adding()));
}

/* This thread's part, for f32, f16 and bf16. In f64 no such square overflows or vanishes. */
DEVICE double sum_of_squares(const flat &tensor, chunk own, float *largest) {
    double sum = 0;
    for_each_pack(own, [&](int64_t i, int64_t count) {
        pack x = elements{tensor.data, tensor.dtype}.load_pack(i, count);
#pragma unroll
        for (float each : x.at) {
            sum = fma((double)each, (double)each, sum);
            *largest = taking_greater()(*largest, fabsf(each));
        }
    });
    return sum;
}

__global__ void __launch_bounds__(JOINING_THREADS)
    join_norms(const double *norms, int64_t count, const float *scale, double *result,
               const int *halt) {
    if (!is_halted(halt)) {
        double largest;
        double norm = norm_in_block(norms, count, &largest);
        if (threadIdx.x == 0) {
            *result = norm * inverse_of(scale);
        }
    }
}

/* Threads that raise `found` all write the same bits, so they need no order. */
void measure_gradients(cuda_call *k) {
    int64_t chunks = chunks_in_list(k);
    double *norms = (double *)cuda_scratch(k, chunks, sizeof *norms);
    const float *scale = address_at<float>(k, 1);
    float *found = (float *)array_at(k, 2)->data;
    read_list(k, [=] __device__(const flat &tensor, chunk own) {
        double norm;
        bool is_finite;
        if (tensor.dtype == HST_F64) {
            double largest;
            norm = norm_in_block((const double *)tensor.data + own.begin, own.end - own.begin,
                                 &largest);
            is_finite = isfinite(largest * inverse_of(scale));
        } else {
            float largest = 0;
            norm = sqrt(block_fold(sum_of_squares(tensor, own, &largest), adding()));
            is_finite = isfinite(largest * (float)inverse_of(scale));
        }
        if (!is_finite) {
            *found = 1;
        }
        if (threadIdx.x == 0) {
            norms[own.number] = norm;
        }
    });
    launch(k, join_norms, 1, threads_to_join(chunks), (const double *)norms, chunks, scale,
           (double *)array_at(k, 3)->data, k->halt);
}

/* The terms of a p-norm, and how they add up. */
struct norm_rule {
    double p;

    DEVICE double identity() const {
        return p == -INFINITY ? INFINITY : 0;
    }

    DEVICE double term(double x) const {
        return p == 0 ? x != 0 : p == 1 || isinf(p) ? fabs(x) : p == 2 ? x * x : pow(fabs(x), p);
    }

    DEVICE double operator()(double a, double b) const {
        return !isinf(p) ? a + b : p > 0 ? taking_greater()(a, b) : -taking_greater()(-a, -b);
    }

    DEVICE double norm(double total) const {
        return p == 0 || p == 1 || isinf(p) ? total : p == 2 ? sqrt(total) : pow(total, 1 / p);
    }
};

__global__ void __launch_bounds__(JOINING_THREADS)
    join_totals(const double *totals, int64_t count, norm_rule rule, elements result) {
    double total = rule.identity();
    for (int64_t i = threadIdx.x; i < count; i += blockDim.x) {
        total = rule(total, totals[i]);
    }
    total = block_fold(total, rule);
    if (threadIdx.x == 0) {
        result.store(0, rule.norm(total));
    }
}

/* It is the norm of the tensors' norms, so type 0 counts tensors: their chunks raise one flag. */
void get_total_norm(cuda_call *k) {
    const norm_rule rule = {count_at(k, 0) > 0 ? real_at(k, 1) : 1};
    int64_t count = rule.p == 0 ? count_at(k, 0) : chunks_in_list(k);
    double *totals = (double *)cuda_scratch(k, count, sizeof *totals);
    if (rule.p == 0) {
        (void)CUDA_CALL(k, cudaMemsetAsync, totals, 0, count * sizeof *totals, k->stream);
    }
    read_list(k, [=] __device__(const flat &tensor, chunk own) {
        double total = rule.identity();
        if (rule.p == 2 && tensor.dtype != HST_F64) {
            float largest = 0;
            total = sum_of_squares(tensor, own, &largest);
        } else {
            for (int64_t i = own.begin + threadIdx.x; i < own.end; i += BLOCK) {
                total = rule(total, rule.term(elements{tensor.data, tensor.dtype}.load<double>(i)));
            }
        }
        total = block_fold(total, rule);
        if (threadIdx.x == 0 && rule.p != 0) {
            totals[own.number] = total;
        } else if (threadIdx.x == 0 && total != 0) {
            totals[tensor.index] = 1;
        }
    });
    launch(k, join_totals, 1, threads_to_join(count), (const double *)totals, count, rule,
           elements_of(result_at(k, 0)));
}

/* Passes that look at each element alone */

enum class pass {
    check,    /* whether it is finite once it is divided by `source` */
    divide,   /* by `source`, and check */
    multiply, /* by `source`, and check */
    clip,     /* by the norm in `source`, to `limit` */
    clamp,    /* to `limit` */
};

struct rescaling {
    pass kind;
    elements source, found; /* either may have no data */
    double limit;

    DEVICE double amount() const {
        double given = source.data ? source.load<double>(0) : 1;
        return kind == pass::clamp      ? limit
               : kind == pass::clip     ? clipping_factor(given, limit)
               : kind == pass::multiply ? given
                                        : 1 / given;
    }

    template <class T> DEVICE T changed(T x, T by) const {
        return kind != pass::clamp ? x * by : x > by ? by : x < -by ? -by : x;
    }

    DEVICE void operator()(const flat &tensor, chunk own) const {
        const double by = amount();
        const bool writes = kind != pass::check;
        bool is_finite = true;
        if (kind == pass::clip && by == 1) {
            return;
        }
        if (tensor.dtype == HST_F64) {
            for (int64_t i = own.begin + threadIdx.x; i < own.end; i += BLOCK) {
                double x = changed(((const double *)tensor.data)[i], by);
                is_finite = is_finite && isfinite(x);
                if (writes) {
                    ((double *)tensor.data)[i] = x;
                }
            }
        } else {
            const elements values = {tensor.data, tensor.dtype};
            for_each_pack(own, [&](int64_t i, int64_t count) {
                pack x = values.load_pack(i, count);
#pragma unroll
                for (float &each : x.at) {
                    each = rounded_to(writes ? tensor.dtype : HST_F32, changed(each, (float)by));
                    is_finite = is_finite && isfinite(each);
                }
                if (writes) {
                    values.store_pack(i, x, count);
                }
            });
        }
        if (!is_finite && found.data) {
            found.store(0, 1.0f);
        }
    }
};

/* The rare tensor with gaps goes by way of a copy, which comes back unchanged if the call halts. */
void rescale(cuda_call *k, pass kind, const hst_array *source, const hst_array *found,
             double limit = 0) {
    const rescaling body = {kind, elements_of(source), elements_of(found), limit};
    const hst_array *tensors = array_at(k, 0);
    bool has_gaps = false;
    auto dense_at = [&](int64_t i) {
        bool fits = is_dense(&tensors[i]);
        has_gaps = has_gaps || !fits;
        return fits ? flat_of(&tensors[i]) : flat{};
    };
    multi_tensor_apply_lightly(k, count_at(k, 0), dense_at, body);
    for (int64_t i = 0; has_gaps && i < count_at(k, 0); i++) {
        if (!is_dense(&tensors[i])) {
            const hst_array copy = dense_copy(k, &tensors[i]);
            multi_tensor_apply_lightly(
                k, 1, [&](int64_t) { return flat_of(&copy); }, body);
            cuda_copy(k, &tensors[i], &copy);
        }
    }
}

void find_non_finite(cuda_call *k) {
    read_list(k, rescaling{pass::check, elements_of(array_at(k, 1)), elements_of(array_at(k, 2))});
}

void unscale(cuda_call *k) {
    rescale(k, pass::divide, array_at(k, 1), array_at(k, 2));
}

void unscale_by_inverse(cuda_call *k) {
    rescale(k, pass::multiply, array_at(k, 2), array_at(k, 1));
}

void clip_with_norm(cuda_call *k) {
    rescale(k, pass::clip, array_at(k, 2), nullptr, real_at(k, 1));
}

void clip_by_value(cuda_call *k) {
    rescale(k, pass::clamp, nullptr, nullptr, real_at(k, 1));
}

} // namespace

const cuda_kernel gradient_kernels[] = {
    {"_measure_gradients_", measure_gradients, nullptr, HST_ALL_STRIDED},
    {"get_total_norm", get_total_norm, nullptr, HST_ALL_STRIDED},
    {"_find_non_finite", find_non_finite, nullptr, HST_ALL_STRIDED},
    {"_unscale_", unscale, nullptr, HST_ALL_STRIDED},
    {"_unscale_by_inverse_", unscale_by_inverse, nullptr, HST_ALL_STRIDED},
    {"clip_tensors_with_norm_", clip_with_norm, nullptr, HST_ALL_STRIDED},
    {"clip_tensors_by_value_", clip_by_value, nullptr, HST_ALL_STRIDED},
    {},
};
