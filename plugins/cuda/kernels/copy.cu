/* Copying, converting and filling, of one tensor or of a list. */
#include "multi_tensor.cuh"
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

/* One input of cat, and its window in the result. */
struct joined_part {
    int64_t count;
    void *to;
    elements from;
    int unit_bytes; /* what one step of the walk moves, or 0 if it converts an element */
    int shift;      /* from a count of elements to one of steps */
    walk<2> steps;
};

joined_part part_for(const hst_array *window, const hst_array *from) {
    joined_part part = {element_count(from),      window->data, elements_of(from), 0, 0,
                        walk_over({window, from})};
    if (window->dtype == from->dtype) {
        bool has_runs = part.steps.strides[0][0] == 1 && part.steps.strides[0][1] == 1;
        int bytes = (int)element_bytes(from->dtype);
        part.unit_bytes =
            has_runs && widen_to_accesses(&part.steps, window, from) ? ACCESS_BYTES : bytes;
        part.shift = __builtin_ctz(part.unit_bytes / bytes);
    }
    return part;
}

template <class Bits> DEVICE void move_unit(const joined_part &part, offsets<2> offset) {
    ((Bits *)part.to)[offset.at[0]] = ((const Bits *)part.from.data)[offset.at[1]];
}

DEVICE void join_step(const joined_part &part, int dtype, offsets<2> offset) {
    elements to = {part.to, dtype};
    if (part.unit_bytes == ACCESS_BYTES) {
        move_unit<sixteen_bytes>(part, offset);
    } else if (part.unit_bytes == 8) {
        move_unit<uint64_t>(part, offset);
    } else if (part.unit_bytes == 4) {
        move_unit<uint32_t>(part, offset);
    } else if (part.unit_bytes == 2) {
        move_unit<uint16_t>(part, offset);
    } else if (part.unit_bytes == 1) {
        move_unit<uint8_t>(part, offset);
    } else if (fits_f32(part.from.dtype)) {
        to.store(offset.at[0], part.from.load_f32(offset.at[1]));
    } else {
        /* The result has the widest type, so an input of f64 is never converted. */
        to.store(offset.at[0], part.from.load<int64_t>(offset.at[1]));
    }
}

void cat(cuda_call *k) {
    const hst_array *result = result_at(k, 0);
    if (element_count(result) == 0) {
        return;
    }
    int64_t along = (integer_at(k, 1) + result->rank) % result->rank;
    int dtype = (int)result->dtype;
    int64_t start = 0;
    auto next_part = [&](int64_t i) {
        const hst_array *from = &array_at(k, 0)[i];
        if (element_count(from) == 0) {
            return joined_part{};
        }
        hst_array window = *result;
        window.data = (char *)result->data + start * result->strides[along] * element_bytes(dtype);
        window.sizes[along] = from->sizes[along];
        start += from->sizes[along];
        return part_for(&window, from);
    };
    multi_tensor_apply_lightly(k, count_at(k, 0), next_part,
                               [=] __device__(const joined_part &part, chunk own) {
                                   for (int64_t i = (own.begin >> part.shift) + threadIdx.x;
                                        i < own.end >> part.shift; i += BLOCK) {
                                       join_step(part, dtype, part.steps(i));
                                   }
                               });
}

/* Like copy_ and fill_, their foreach forms go on after a fault. */

struct listed_copy {
    int64_t count; /* of bytes */
    char *to;
    const char *from;
};

void foreach_copy_(cuda_call *k) {
    k->halt = nullptr;
    auto copy_at = [=](int64_t i) {
        const hst_array *to = &array_at(k, 0)[i];
        return listed_copy{element_count(to) * element_bytes(to->dtype), (char *)to->data,
                           (const char *)array_at(k, 1)[i].data};
    };
    multi_tensor_apply(
        k, count_at(k, 0), copy_at, [] __device__(const listed_copy &bytes, chunk own) {
            bool is_aligned = ((uintptr_t)bytes.to | (uintptr_t)bytes.from) % ACCESS_BYTES == 0;
            int64_t wide_end = is_aligned ? own.end & -ACCESS_BYTES : own.begin;
            for (int64_t i = own.begin + threadIdx.x * ACCESS_BYTES; i < wide_end;
                 i += BLOCK * ACCESS_BYTES) {
                *(sixteen_bytes *)(bytes.to + i) = *(const sixteen_bytes *)(bytes.from + i);
            }
            for (int64_t i = wide_end + threadIdx.x; i < own.end; i += BLOCK) {
                bytes.to[i] = bytes.from[i];
            }
        });
}

struct listed_fill {
    int64_t count;
    void *to;
    uint64_t value; /* the bits of a double if the type is floating, and else of an int64_t */
};

template <class T> uint64_t fill_bits(int dtype, T value) {
    double real = is_low(dtype)      ? before_narrowing(value)
                  : dtype == HST_F32 ? (float)value
                                     : (double)value;
    return is_float(dtype) ? bit_cast<uint64_t>(real)
                           : (uint64_t)(dtype == HST_BOOL ? value != 0 : convert<int64_t>(value));
}

void foreach_fill_(cuda_call *k) {
    k->halt = nullptr;
    int dtype = k->compute;
    auto fill_at = [=](int64_t i) {
        const hst_operand &given = k->call->arguments[1];
        hst_scalar value = given.kind == HST_KIND_SCALARS
                               ? given.as.scalars[i]
                               : hst_scalar{given.kind, given.as.integer, given.as.real};
        const hst_array *to = &array_at(k, 0)[i];
        return listed_fill{element_count(to), to->data,
                           value.kind == HST_KIND_FLOAT ? fill_bits(dtype, value.real)
                                                        : fill_bits(dtype, value.integer)};
    };
    multi_tensor_apply(k, count_at(k, 0), fill_at,
                       [=] __device__(const listed_fill &fill, chunk own) {
                           elements to = {fill.to, dtype};
                           if (fits_f32(dtype)) {
                               float x = (float)bit_cast<double>(fill.value);
                               for_each_pack(own, [&](int64_t i, int64_t count) {
                                   to.store_pack(i, {{x, x, x, x, x, x, x, x}}, count);
                               });
                               return;
                           }
                           /* As an i64, an f64 keeps its bits. */
                           to.dtype = dtype == HST_F64 ? HST_I64 : dtype;
                           for (int64_t i = own.begin + threadIdx.x; i < own.end; i += BLOCK) {
                               to.store(i, (int64_t)fill.value);
                           }
                       });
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
    {"cat", cat, nullptr, HST_ALL_STRIDED, true},
    {"_foreach_copy_", foreach_copy_, nullptr, HST_ALL_STRIDED},
    {"_foreach_fill_.Scalar", foreach_fill_, nullptr, HST_ALL_STRIDED},
    {"_foreach_fill_.ScalarList", foreach_fill_, nullptr, HST_ALL_STRIDED},
    {},
};
