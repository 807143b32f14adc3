/* Sums, products, extremes, moments and norms; searches, inner products and running sums. */
#include "folds.cuh"
#include "lines.cuh"
#include "multi_tensor.cuh"
#include "reducers.cuh"

namespace {

constexpr unsigned ALL_DIMS = ~0u;
constexpr reducer SUM = {term::itself, joining::sum};
constexpr reducer PRODUCT = {term::itself, joining::product};
constexpr reducer GREATEST = {term::itself, joining::greatest};
constexpr reducer LEAST = {term::itself, joining::least};
constexpr reducer ANY = {term::truth, joining::greatest};
constexpr reducer ALL = {term::truth, joining::product};
constexpr reducer SQUARES = {term::square, joining::sum};
constexpr reducer EXPONENTIALS = {term::exponential, joining::sum};

/* The dimensions that an argument names: one or a list. None, or an empty list, names all. */
unsigned dims_at(const cuda_call *k, int index) {
    if (index >= k->call->argument_count || !is_given(k, index)) {
        return ALL_DIMS;
    }
    int64_t rank = greater<int64_t>(array_at(k, 0)->rank, 1);
    if (k->call->arguments[index].kind == HST_KIND_INT) {
        return 1u << (integer_at(k, index) + rank) % rank;
    }
    unsigned dims = 0;
    for (int64_t i = 0; i < count_at(k, index); i++) {
        dims |= 1u << (integers_at(k, index)[i] + rank) % rank;
    }
    return dims ? dims : ALL_DIMS;
}

bool holds_integers(int64_t dtype) {
    return !is_float(dtype) && dtype != HST_BOOL;
}

/* A result is the root of the total over the divisor, or a sum of exponentials' log, plus the
 * center if `adds_center`. */
struct reduction {
    reducer how;
    elements from, to;
    double divisor = 1, root = 1;
    const double *centers = nullptr; /* for each result, taken from its elements */
    bool adds_center = false;

    bool suits_packs() const {
        return how.suits_packs() && !centers && fits_f32(from.dtype) &&
               (fits_f32(to.dtype) || to.dtype == HST_BOOL);
    }

    /* An infinite center would turn its own exponential into NaN. */
    DEVICE double center(int64_t i) const {
        bool is_void = !centers || (how.of_element == term::exponential && isinf(centers[i]));
        return is_void ? 0 : centers[i];
    }

    template <class T> DEVICE void finish(int64_t i, T total) const {
        if constexpr (std::is_integral_v<T>) {
            to.store(i, total);
        } else {
            double x = total / divisor;
            x = root == 2 ? sqrt(x) : x;
            if constexpr (std::is_same_v<T, double>) {
                x = root == 1 || root == 2 ? x : pow(x, 1 / root);
                x = how.of_element == term::exponential ? log(x) : x;
                x = adds_center ? x + center(i) : x;
            }
            to.store(i, (T)x);
        }
    }
};

template <class T> void reduce_in(cuda_call *k, const line_layout &layout, reduction job) {
    fold_lines<STRIP<T>>(
        k, layout, job.how.identity<T>(),
        [=] __device__(const bundle &own) {
            strip<T> totals = strip_of(job.how.identity<T>());
            T center = std::is_same_v<T, double> ? (T)job.center(own.first_result) : 0;
            in_batches<BATCH<T>>(
                own.steps, [&](int64_t step) { return fetch<T>(job.from, own[step]); },
                [&](const fetched<T> &read) {
                    strip<T> x = unpack(job.from, read);
                    x.at[0] -= center;
                    job.how.take(&totals, x, read.from.count);
                });
            return totals;
        },
        job.how, [=] __device__(int64_t i, T total) { job.finish(i, total); });
}

void reduce(cuda_call *k, line_layout layout, const reduction &job) {
    if (holds_integers(job.to.dtype) || !(is_float(job.from.dtype) || is_float(job.to.dtype))) {
        reduce_in<int64_t>(k, layout, job);
    } else if (job.suits_packs() && cut_into_packs(&layout)) {
        reduce_in<float>(k, layout, job);
    } else {
        reduce_in<double>(k, layout, job);
    }
}

reduction reduction_of(const cuda_call *k, reducer how) {
    return {how, elements_of(array_at(k, 0)), elements_of(result_at(k, 0))};
}

void reduce_plainly(cuda_call *k) {
    reduce(k, lines_of(array_at(k, 0), dims_at(k, 1)), reduction_of(k, *(const reducer *)k->user));
}

void mean(cuda_call *k) {
    line_layout layout = lines_of(array_at(k, 0), dims_at(k, 1));
    reduction job = reduction_of(k, SUM);
    job.divisor = (double)layout.steps.count;
    reduce(k, layout, job);
}

/* A first pass, into scratch memory. */
reduction for_centers(cuda_call *k, const line_layout &layout, reducer how) {
    void *centers = cuda_scratch(k, layout.results, sizeof(double));
    return {how, elements_of(array_at(k, 0)), {centers, HST_F64}};
}

template <int ROOT> void spread(cuda_call *k) {
    line_layout layout = lines_of(array_at(k, 0), dims_at(k, 1));
    reduction means = for_centers(k, layout, SUM);
    means.divisor = (double)layout.steps.count;
    reduce(k, layout, means);
    means.centers = (const double *)means.to.data;
    if (means.from.dtype == HST_F64) {
        /* What rounding took from the means, so that equal elements have a variance of 0. */
        means.adds_center = true;
        reduce(k, layout, means);
    }
    reduction job = reduction_of(k, SQUARES);
    job.divisor = fmax(means.divisor - real_at(k, 2), 0);
    job.root = ROOT;
    job.centers = means.centers;
    reduce(k, layout, job);
}

void logsumexp(cuda_call *k) {
    line_layout layout = lines_of(array_at(k, 0), dims_at(k, 1));
    reduction largest = for_centers(k, layout, GREATEST);
    reduce(k, layout, largest);
    reduction job = reduction_of(k, EXPONENTIALS);
    job.centers = (const double *)largest.to.data;
    job.adds_center = true;
    reduce(k, layout, job);
}

/* Norms */

reduction norm_of(const cuda_call *k, double p) {
    if (isinf(p)) {
        return reduction_of(k, {term::magnitude, p > 0 ? joining::greatest : joining::least});
    }
    term kind = p == 0   ? term::truth
                : p == 1 ? term::magnitude
                : p == 2 ? term::square
                         : term::power;
    reduction job = reduction_of(k, {kind, joining::sum, p});
    job.root = p == 0 ? 1 : p;
    return job;
}

struct measured_tensor {
    void *data;
    int64_t count;
};

template <class T> void measure_chunks(cuda_call *k, int64_t count, reduction job, double *totals) {
    const hst_array *tensors = array_at(k, 0);
    multi_tensor_apply(
        k, count,
        [&](int64_t i) {
            return measured_tensor{tensors[i].data, element_count(&tensors[i])};
        },
        [=] __device__(const measured_tensor &tensor, chunk own) {
            elements from = {tensor.data, job.from.dtype};
            strip<T> lanes = strip_of(job.how.identity<T>());
            in_batches<BATCH<T>>(
                {own.begin + threadIdx.x * STRIP<T>, own.end, BLOCK * STRIP<T>},
                [&](int64_t i) { return fetch<T>(from, place_at<T>(i, own.end - i)); },
                [&](const fetched<T> &x) { job.how.take(&lanes, unpack(from, x), x.from.count); });
            T total = lanes.at[0];
            for (int j = 1; j < STRIP<T>; j++) {
                total = job.how(total, lanes.at[j]);
            }
            total = block_fold(total, job.how);
            if (threadIdx.x == 0) {
                totals[own.number] = total;
            }
        });
}

/* Its count of 1 gives it one block. */
struct finished_tensor {
    void *result;
    int64_t count, first_chunk, end_chunk;
};

/* The norms of `count` whole row-major tensors of one type. */
void norms_of_tensors(cuda_call *k, int64_t count, reduction job) {
    const hst_array *tensors = array_at(k, 0);
    int64_t chunks = 0;
    for (int64_t i = 0; i < count; i++) {
        chunks += pieces_in(element_count(&tensors[i]), CHUNK);
    }
    double *totals = (double *)cuda_scratch(k, chunks, sizeof(double));
    (job.suits_packs() ? measure_chunks<float> : measure_chunks<double>)(k, count, job, totals);
    chunks = 0;
    multi_tensor_apply(
        k, count,
        [&](int64_t i) {
            int64_t first = chunks;
            chunks += pieces_in(element_count(&tensors[i]), CHUNK);
            return finished_tensor{k->call->results[i].data, 1, first, chunks};
        },
        [=] __device__(const finished_tensor &tensor, chunk) {
            double total = job.how.identity<double>();
#pragma unroll 1
            for (int64_t i = tensor.first_chunk + threadIdx.x; i < tensor.end_chunk; i += BLOCK) {
                total = job.how(total, totals[i]);
            }
            total = block_fold(total, job.how);
            if (threadIdx.x == 0) {
                reduction own = job;
                own.to.data = tensor.result;
                own.finish(0, total);
            }
        });
}

/* That of a whole tensor goes the way of a list's, and so has the same bits. */
void norm(cuda_call *k) {
    const hst_array *self = array_at(k, 0);
    reduction job = norm_of(k, real_at(k, 1));
    if (element_count(result_at(k, 0)) == 1) {
        norms_of_tensors(k, 1, job);
    } else {
        reduce(k, lines_of(self, dims_at(k, 2)), job);
    }
}

void foreach_norm(cuda_call *k) {
    norms_of_tensors(k, count_at(k, 0), norm_of(k, real_at(k, 1)));
}

/* Searches */

struct candidate {
    int64_t key, index, offset;
};

struct preferring {
    DEVICE candidate operator()(candidate a, candidate b) const {
        return a.key > b.key || (a.key == b.key && a.index < b.index) ? a : b;
    }
};

/* An integer that is greater the more the element is wanted. A NaN is wanted most. */
DEVICE int64_t key_of(elements from, int64_t offset, bool wants_greatest) {
    int64_t key;
    if (is_float(from.dtype)) {
        double x = from.dtype == HST_F64 ? from.load_real<double>(offset) : from.load_f32(offset);
        if (isnan(x)) {
            return INT64_MAX;
        }
        key = bit_cast<int64_t>(fabs(x));
        key = x < 0 ? -key : key;
    } else {
        key = from.load<int64_t>(offset);
    }
    return wants_greatest ? key : ~key;
}

/* The indices are the last result, and the values, if they are wanted, the first. */
void search(cuda_call *k) {
    bool wants_greatest = k->user == &GREATEST;
    bool wants_values = k->call->result_count == 2;
    elements from = elements_of(array_at(k, 0));
    char *values = wants_values ? (char *)result_at(k, 0)->data : nullptr;
    int64_t *indices = (int64_t *)result_at(k, wants_values)->data;
    int64_t bytes = element_bytes(from.dtype);
    candidate none = {INT64_MIN, INT64_MAX, 0};
    fold_lines<1>(
        k, lines_of(array_at(k, 0), dims_at(k, 1), order::row_major), none,
        [=] __device__(const bundle &own) {
            candidate best = none;
#pragma unroll 1
            for (int64_t i = own.steps.first; i < own.steps.end; i += own.steps.stride) {
                int64_t offset = own[i].offset;
                best = preferring()(best, {key_of(from, offset, wants_greatest), i, offset});
            }
            return strip<candidate>{{best}};
        },
        preferring(),
        [=] __device__(int64_t i, const candidate &best) {
            indices[i] = best.index;
#pragma unroll 1
            for (int64_t j = 0; values && j < bytes; j++) {
                values[i * bytes + j] = ((const char *)from.data)[best.offset * bytes + j];
            }
        });
}

/* Inner products */

template <class T> void dot_in(cuda_call *k) {
    elements left = elements_of(array_at(k, 0));
    elements right = elements_of(array_at(k, 1));
    elements to = elements_of(result_at(k, 0));
    int64_t length = array_at(k, 0)->sizes[0];
    int64_t left_stride = array_at(k, 0)->strides[0];
    int64_t right_stride = array_at(k, 1)->strides[0];
    fold_lines<1>(
        k, lines_of(1, pieces_in(length, STRIP<T>)), T(0),
        [=] __device__(const bundle &own) {
            T total = 0;
            in_batches<1>(
                own.steps,
                [&](int64_t step) {
                    int64_t i = step * STRIP<T>;
                    return fetched_pair<T>{
                        fetch<T>(left, place_at<T>(i * left_stride, length - i)),
                        fetch<T>(right, place_at<T>(i * right_stride, length - i))};
                },
                [&](const fetched_pair<T> &read) {
                    strip<T> a = unpack(left, read.first);
                    strip<T> b = unpack(right, read.second);
                    T added = 0;
                    for (int j = 0; j < STRIP<T>; j++) {
                        added = wrapping_sum(added, wrapping_product(a.at[j], b.at[j]));
                    }
                    total = wrapping_sum(total, added);
                });
            return strip<T, 1>{{total}};
        },
        SUM, [=] __device__(int64_t, T total) { to.store(0, total); });
}

void dot(cuda_call *k) {
    bool are_runs = array_at(k, 0)->strides[0] == 1 && array_at(k, 1)->strides[0] == 1;
    (!is_float(k->compute)              ? dot_in<int64_t>
     : fits_f32(k->compute) && are_runs ? dot_in<float>
                                        : dot_in<double>)(k);
}

/* Running sums */

struct scan_shape : split_sizes {
    bool is_reversed;

    /* What one thread takes. Neighbours read columns side by side, so theirs can be long. */
    ANYWHERE int segment() const {
        return inner >= WARP ? 512 : 16;
    }

    /* Calls `visit(offset)` for the elements of one of [outer, segments, inner], in turn. */
    template <class Visit> DEVICE void follow(int64_t number, Visit visit) const {
        int64_t segments = pieces_in(length, segment());
        int64_t first = number / inner % segments * segment();
        int64_t start = number / inner / segments * length * inner + number % inner;
#pragma unroll 1
        for (int64_t i = first; i < lesser(first + segment(), length); i++) {
            visit(start + (is_reversed ? length - 1 - i : i) * inner);
        }
    }
};

/* Each segment starts from the running sum of those before it. `to` may be `from`. */
template <class T> void scan(cuda_call *k, scan_shape shape, elements from, elements to) {
    int64_t segments = pieces_in(shape.length, shape.segment());
    int64_t count = shape.outer * segments * shape.inner;
    T *carries = (T *)cuda_scratch(k, segments > 1 ? count : 0, sizeof(T));
    if (carries) {
        for_each(k, count, [=] __device__(int64_t i) {
            T sum = 0;
            shape.follow(i, [&](int64_t at) { sum = wrapping_sum(sum, from.load<T>(at)); });
            carries[i] = sum;
        });
        elements sums = {carries, std::is_integral_v<T> ? HST_I64 : HST_F64};
        scan<T>(k, {{shape.outer, segments, shape.inner}, false}, sums, sums);
    }
    for_each(k, count, [=] __device__(int64_t i) {
        T sum = i / shape.inner % segments > 0 ? carries[i - shape.inner] : 0;
        shape.follow(i, [&](int64_t at) {
            sum = wrapping_sum(sum, from.load<T>(at));
            to.store(at, sum);
        });
    });
}

template <bool IS_REVERSED> void cumsum(cuda_call *k) {
    const hst_array *self = array_at(k, 0);
    const hst_array *result = result_at(k, 0);
    (holds_integers(result->dtype) ? scan<int64_t>
                                   : scan<double>)(k,
                                                   {split_at(self, integer_at(k, 1)), IS_REVERSED},
                                                   elements_of(self), elements_of(result));
}

constexpr int64_t SELF = 1 << 0;

} // namespace

void cuda_sum(cuda_call *k, const hst_array *array, unsigned folded, const hst_array *result) {
    reduce(k, lines_of(array, folded), {SUM, elements_of(array), elements_of(result)});
}

const cuda_kernel reductions_kernels[] = {
    {"sum", reduce_plainly, &SUM, SELF, true},
    {"prod", reduce_plainly, &PRODUCT, SELF, true},
    {"amax", reduce_plainly, &GREATEST, SELF},
    {"amin", reduce_plainly, &LEAST, SELF},
    {"max", reduce_plainly, &GREATEST, SELF},
    {"min", reduce_plainly, &LEAST, SELF},
    {"any", reduce_plainly, &ANY, SELF},
    {"all", reduce_plainly, &ALL, SELF},
    {"mean", mean, nullptr, SELF, true},
    {"var.correction", spread<1>, nullptr, SELF, true},
    {"std.correction", spread<2>, nullptr, SELF, true},
    {"logsumexp", logsumexp, nullptr, SELF, true},
    {"norm", norm, nullptr, 0, true},
    {"_foreach_norm", foreach_norm},
    {"argmax", search, &GREATEST, SELF},
    {"argmin", search, &LEAST, SELF},
    {"max.dim", search, &GREATEST, SELF},
    {"min.dim", search, &LEAST, SELF},
    {"dot", dot, nullptr, SELF | 1 << 1, true},
    {"cumsum", cumsum<false>, nullptr, 0, true},
    {"_cumsum_reversed", cumsum<true>},
    {},
};
