/* Copying, converting and filling. */
#include "elements.cuh"
#include "walk.cuh"

namespace {

template <class T>
void convert_each(cuda_call *k, const walk<2> &walk, elements to, elements from) {
    for_each(k, walk.count, [=] __device__(int64_t i) {
        offsets<2> offset = walk(i);
        to.store(offset.at[0], from.load<T>(offset.at[1]));
    });
}

/* As integers, so that every bit of a NaN arrives. */
template <class Bits>
void move_each(cuda_call *k, const walk<2> &walk, void *to, const void *from) {
    for_each(k, walk.count, [=] __device__(int64_t i) {
        offsets<2> offset = walk(i);
        ((Bits *)to)[offset.at[0]] = ((const Bits *)from)[offset.at[1]];
    });
}

/* Both are runs in their fastest dimension, which `rows` counts in packs. */
void convert_packs(cuda_call *k, walk<2> rows, elements to, elements from) {
    int64_t length = rows.sizes[0];
    int64_t packs = pieces_in(length, PACK);
    rows.count = rows.count / length * packs;
    rows.sizes[0] = packs;
    rows.strides[0][0] = rows.strides[0][1] = PACK;
    for_each(k, rows.count, [=] __device__(int64_t i) {
        offsets<2> offset = rows(i);
        int64_t count = length % PACK == 0 ? PACK : length - i % packs * PACK;
        to.store_pack(offset.at[0], from.load_pack(offset.at[1], count), count);
    });
}

/* Makes the walk one over 16-byte accesses, if its runs and addresses allow. */
bool widen_to_accesses(walk<2> *walk, const hst_array *to, const hst_array *from) {
    int64_t ratio = ACCESS_BYTES / element_bytes(to->dtype);
    int64_t counts = walk->sizes[0];
    for (int dim = 1; dim < walk->rank; dim++) {
        counts |= walk->strides[dim][0] | walk->strides[dim][1];
    }
    if (counts % ratio != 0 || ((uintptr_t)to->data | (uintptr_t)from->data) % ACCESS_BYTES != 0) {
        return false;
    }
    walk->count /= ratio;
    walk->sizes[0] /= ratio;
    for (int dim = 1; dim < walk->rank; dim++) {
        walk->strides[dim][0] /= ratio;
        walk->strides[dim][1] /= ratio;
    }
    return true;
}

void copy(cuda_call *k, const hst_array *to, const hst_array *from) {
    walk<2> walk = walk_over({to, from});
    bool has_runs = walk.strides[0][0] == 1 && walk.strides[0][1] == 1;
    int64_t bytes = element_bytes(to->dtype);
    if (walk.count == 0) {
        return;
    }
    if (to->dtype != from->dtype) {
        if (has_runs && fits_f32(to->dtype) && fits_f32(from->dtype)) {
            convert_packs(k, walk, elements_of(to), elements_of(from));
        } else {
            IN_WORKING_TYPE(from->dtype, convert_each, k, walk, elements_of(to), elements_of(from));
        }
    } else if (has_runs && widen_to_accesses(&walk, to, from)) {
        move_each<sixteen_bytes>(k, walk, to->data, from->data);
    } else {
        (bytes == 8   ? move_each<uint64_t>
         : bytes == 4 ? move_each<uint32_t>
         : bytes == 2 ? move_each<uint16_t>
                      : move_each<uint8_t>)(k, walk, to->data, from->data);
    }
}

/* The source broadcasts. */
void copy_(cuda_call *k) {
    const hst_array *to = array_at(k, 0);
    const hst_array *given = array_at(k, 1);
    hst_array from = *to;
    from.data = given->data;
    from.dtype = given->dtype;
    for (int64_t dim = 0; dim < to->rank; dim++) {
        int64_t own = dim + given->rank - to->rank;
        from.strides[dim] = own < 0 || given->sizes[own] == 1 ? 0 : given->strides[own];
    }
    copy(k, to, &from);
}

template <class T> void fill_with(cuda_call *k, const hst_array *array, const hst_operand &value) {
    walk<1> walk = walk_over({array});
    elements to = elements_of(array);
    T number = number_of<T>(value);
    if (walk.is_one_run(0) && fits_f32(to.dtype)) {
        float x = is_low(to.dtype) ? before_narrowing(number) : (float)number;
        for_each(k, pieces_in(walk.count, PACK), [=] __device__(int64_t i) {
            to.store_pack(i * PACK, {{x, x, x, x, x, x, x, x}}, walk.count - i * PACK);
        });
    } else {
        for_each(k, walk.count, [=] __device__(int64_t i) { to.store(walk(i).at[0], number); });
    }
}

void fill_(cuda_call *k) {
    const hst_operand &value = k->call->arguments[1];
    (value.kind == HST_KIND_FLOAT ? fill_with<double> : fill_with<int64_t>)(k, array_at(k, 0),
                                                                            value);
}

} // namespace

void cuda_copy(cuda_call *k, const hst_array *to, const hst_array *from) {
    const int *halt = std::exchange(k->halt, nullptr);
    copy(k, to, from);
    k->halt = halt;
}

const cuda_kernel copy_kernels[] = {
    {"copy_", copy_, nullptr, HST_ALL_STRIDED},
    {"fill_.Scalar", fill_, nullptr, HST_ALL_STRIDED},
    {},
};
