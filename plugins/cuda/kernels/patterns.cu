/* Ops in which an element depends on its position: sequences, borders, mirrors and triangles. */
#include "elements.cuh"
#include "formulas/wrapping.h"

namespace {

/* Each element is computed from its index in 64 bits, and rounded once. */
void arange(cuda_call *k) {
    const hst_operand *arguments = k->call->arguments;
    elements result = elements_of(result_at(k, 0));
    int64_t count = element_count(result_at(k, 0));
    if (arguments[0].kind == HST_KIND_FLOAT || arguments[2].kind == HST_KIND_FLOAT) {
        double start = real_at(k, 0), step = real_at(k, 2);
        for_each(k, count,
                 [=] __device__(int64_t i) { result.store(i, start + (double)i * step); });
    } else {
        int64_t start = integer_at(k, 0), step = integer_at(k, 2);
        for_each(k, count, [=] __device__(int64_t i) {
            result.store(i, wrapping_add(start, wrapping_mul(i, step)));
        });
    }
}

/* The second half counts back from the end, so that both ends are exact. */
void linspace(cuda_call *k) {
    elements result = elements_of(result_at(k, 0));
    int64_t last = integer_at(k, 2) - 1;
    double start = real_at(k, 0), end = real_at(k, 1);
    double step = (end - start) / (double)greater<int64_t>(last, 1);
    for_each(k, last + 1, [=] __device__(int64_t i) {
        result.store(i, i <= last / 2 ? start + (double)i * step : end - (double)(last - i) * step);
    });
}

void eye(cuda_call *k) {
    elements result = elements_of(result_at(k, 0));
    int64_t columns = result_at(k, 0)->sizes[1];
    for_each(k, element_count(result_at(k, 0)), [=] __device__(int64_t i) {
        result.store(i, i / columns == i % columns ? 1.0f : 0.0f);
    });
}

void step_along(hst_array *array, int64_t dim, int64_t steps) {
    array->data = (char *)array->data + steps * array->strides[dim] * element_bytes(array->dtype);
}

template <class T> void fill_dense(cuda_call *k, const hst_array *array, const hst_operand &value) {
    elements to = elements_of(array);
    T number = number_of<T>(value);
    for_each(k, element_count(array), [=] __device__(int64_t i) { to.store(i, number); });
}

/* A negative width crops. */
void pad(cuda_call *k) {
    hst_array kept = *array_at(k, 0), inside = *result_at(k, 0);
    const int64_t *widths = integers_at(k, 1);
    int64_t pairs = count_at(k, 1) / 2;
    for (int64_t pair = 0; pair < pairs; pair++) {
        int64_t dim = kept.rank - 1 - pair;
        inside.sizes[dim] -= max_i64(widths[2 * pair], 0) + max_i64(widths[2 * pair + 1], 0);
        kept.sizes[dim] = inside.sizes[dim];
    }
    if (element_count(&inside) < element_count(result_at(k, 0))) {
        const hst_operand &value = k->call->arguments[2];
        (value.kind == HST_KIND_FLOAT ? fill_dense<double>
                                      : fill_dense<int64_t>)(k, result_at(k, 0), value);
    }
    if (element_count(&inside) > 0) {
        for (int64_t pair = 0; pair < pairs; pair++) {
            step_along(&inside, kept.rank - 1 - pair, max_i64(widths[2 * pair], 0));
            step_along(&kept, kept.rank - 1 - pair, max_i64(-widths[2 * pair], 0));
        }
        cuda_copy(k, &inside, &kept);
    }
}

/* No tensor has negative strides, but the source of a copy may. */
void flip(cuda_call *k) {
    hst_array mirrored = *array_at(k, 0);
    for (int64_t i = 0; i < count_at(k, 1) && element_count(&mirrored) > 1; i++) {
        int64_t dim = (integers_at(k, 1)[i] + mirrored.rank) % mirrored.rank;
        step_along(&mirrored, dim, mirrored.sizes[dim] - 1);
        mirrored.strides[dim] *= -1;
    }
    cuda_copy(k, result_at(k, 0), &mirrored);
}

/* All zero bits are 0 in every type. */
template <class Bits> void keep_triangle(cuda_call *k, bool is_upper) {
    const hst_array *self = array_at(k, 0);
    const Bits *from = (const Bits *)self->data;
    Bits *to = (Bits *)result_at(k, 0)->data;
    int64_t rows = self->sizes[self->rank - 2], columns = self->sizes[self->rank - 1];
    int64_t diagonal = integer_at(k, 1);
    for_each(k, element_count(self), [=] __device__(int64_t i) {
        int64_t own = i % columns - i / columns % rows;
        to[i] = (is_upper ? own >= diagonal : own <= diagonal) ? from[i] : 0;
    });
}

template <bool IS_UPPER> void triangle(cuda_call *k) {
    int64_t bytes = element_bytes(array_at(k, 0)->dtype);
    (bytes == 8   ? keep_triangle<uint64_t>
     : bytes == 4 ? keep_triangle<uint32_t>
     : bytes == 2 ? keep_triangle<uint16_t>
                  : keep_triangle<uint8_t>)(k, IS_UPPER);
}

} // namespace

const cuda_kernel patterns_kernels[] = {
    {"arange.start_step", arange},
    {"linspace", linspace},
    {"eye", eye},
    {"_pad", pad, nullptr, 1 << 0},
    {"flip", flip, nullptr, HST_ALL_STRIDED},
    {"tril", triangle<false>},
    {"triu", triangle<true>},
    {},
};
