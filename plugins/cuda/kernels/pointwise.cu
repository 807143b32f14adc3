/* The kernels of pointwise ops. Each switches on the formula and on the types at run time, and all
 * its threads take the same branches. */
#include "../pointwise.h"
#include "flags.cuh"
#include "formulas/real.h"
#include "multi_tensor.cuh"
#include "walk.cuh"

#include <algorithm>

namespace {

template <class real> struct formulas {
#include "formulas/activations.h"
#include "formulas/arithmetic.h"
#include "formulas/comparisons.h"
#include "formulas/division.h"
#include "formulas/dropout.h"
#include "formulas/loss_terms.h"
#include "formulas/powers.h"
#include "formulas/quantization.h"
#include "formulas/selection.h"
#include "formulas/unary.h"
};

/* What a call's kernel is told */

constexpr int NUMBER = -1; /* in place of an operand's type */

/* The same for all the tensors of a list. An operand that the formula lacks is a number. */
struct recipe {
    formula name;
    int result_dtype;
    int dtypes[MOST_OPERANDS];
    bool is_run[MOST_OPERANDS]; /* or else a row or a listed tensor reads one element of it */
    int rounded_to;             /* for the operands of a comparison in double; or f64 */
};

struct addresses {
    int64_t count;
    void *result;
    uint64_t operands[MOST_OPERANDS]; /* an address, or the bits of a number in the working type */
};

/* The arrays of a walk. The last is no array: it gives a pack's place in its row. */
constexpr int RESULT = 0, FIRST_OPERAND = 1, COLUMN = FIRST_OPERAND + MOST_OPERANDS;
using operand_walk = walk<COLUMN + 1>;
using operand_offsets = offsets<COLUMN + 1>;

template <class T> using bits_of = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

template <class T> DEVICE T load_operand(int dtype, uint64_t operand, int64_t offset) {
    return dtype == NUMBER ? bit_cast<T>((bits_of<T>)operand)
                           : elements{(void *)operand, dtype}.load<T>(offset);
}

#define OPERANDS_1(at) x[0] at
#define OPERANDS_2(at) OPERANDS_1(at), x[1] at
#define OPERANDS_3(at) OPERANDS_2(at), x[2] at
#define OPERANDS_4(at) OPERANDS_3(at), x[3] at
#define OPERANDS_5(at) OPERANDS_4(at), x[4] at

/* One element at a time, in any types */

#define REAL_CASE(name, arity) \
    case FORMULA_##name:       \
        return formulas<T>::name##_real(OPERANDS_##arity());
#define INTEGER_CASE(name, arity) \
    case FORMULA_##name:          \
        return formulas<double>::name##_i64(OPERANDS_##arity());

template <class T> DEVICE T evaluate(formula name, const T (&x)[MOST_OPERANDS]) {
    if constexpr (std::is_integral_v<T>) {
        switch (name) {
            INTEGER_FORMULAS(INTEGER_CASE)
        default:
            return 0;
        }
    } else {
        switch (name) {
            REAL_FORMULAS(REAL_CASE)
        default:
            return 0;
        }
    }
}

template <class T>
DEVICE void map_element(const recipe &how, const addresses &own, const operand_offsets &offset) {
    T x[MOST_OPERANDS];
#pragma unroll
    for (int i = 0; i < MOST_OPERANDS; i++) {
        x[i] = load_operand<T>(how.dtypes[i], own.operands[i], offset.at[FIRST_OPERAND + i]);
    }
    if constexpr (std::is_same_v<T, double>) {
        x[0] = rounded_to(how.rounded_to, x[0]);
        x[1] = rounded_to(how.rounded_to, x[1]);
    }
    elements{own.result, how.result_dtype}.store(offset.at[RESULT], evaluate(how.name, x));
}

/* A pack at a time, in f32 */

#define PACK_CASE(name, arity)                                                \
    case FORMULA_##name:                                                      \
        _Pragma("unroll") for (int j = 0; j < PACK; j++) {                    \
            y.at[j] = formulas<float>::name##_real(OPERANDS_##arity(.at[j])); \
        }                                                                     \
        break;
#define ARITY_OF(name, arity) arity,
#define IS_WANTED(name, arity) wanted == FORMULA_##name ||

#define GROUP(group, FORMULAS)                                       \
    struct group {                                                   \
        static constexpr int ARITY = std::max({FORMULAS(ARITY_OF)}); \
        static bool has(formula wanted) {                            \
            return FORMULAS(IS_WANTED) false;                        \
        }                                                            \
        static DEVICE pack apply(formula wanted, const pack *x) {    \
            pack y = {};                                             \
            switch (wanted) {                                        \
                FORMULAS(PACK_CASE)                                  \
            default:;                                                \
            }                                                        \
            return y;                                                \
        }                                                            \
    }

GROUP(light, LIGHT_FORMULAS);
GROUP(gates, GATE_FORMULAS);
GROUP(common, COMMON_FORMULAS);

/* A pack as it lay in memory. Widening it waits for the load, so that is put off until the loads
 * of all the operands are under way. */
struct fetched {
    int dtype;
    sixteen_bytes halves[2];

    DEVICE uint32_t &word(int j) {
        return halves[j / 4].words[j % 4];
    }

    DEVICE pack widened() {
        pack x;
#pragma unroll
        for (int j = 0; j < PACK; j++) {
            x.at[j] = bit_cast<float>(word(j));
        }
        if (dtype == HST_BF16) {
            widen_pairs(HST_BF16, &x);
        } else if (dtype == HST_F16) {
            widen_pairs(HST_F16, &x);
        } else if (dtype == HST_BOOL) {
#pragma unroll
            for (int j = 0; j < PACK; j++) {
                x.at[j] = flag_in({{word(0), word(1)}}, j);
            }
        }
        return x;
    }

    DEVICE void widen_pairs(int low, pack *x) {
#pragma unroll
        for (int j = 0; j < PACK; j++) {
            x->at[j] = widen(low, (uint16_t)(word(j / 2) >> j % 2 * 16));
        }
    }
};

DEVICE fetched fetch(int dtype, bool is_run, uint64_t operand, int64_t offset, int64_t count) {
    fetched got = {dtype, {}};
    const char *address = (const char *)operand + offset * (dtype == HST_F32    ? 4
                                                            : dtype == HST_BOOL ? 1
                                                                                : 2);
    if (is_run && count >= PACK && dtype == HST_BOOL && (uintptr_t)address % PACK == 0) {
        eight_flags flags = *(const eight_flags *)address;
        got.word(0) = flags.words[0];
        got.word(1) = flags.words[1];
    } else if (is_run && count >= PACK && (uintptr_t)address % ACCESS_BYTES == 0) {
        got.halves[0] = ((const sixteen_bytes *)address)[0];
        if (dtype == HST_F32) {
            got.halves[1] = ((const sixteen_bytes *)address)[1];
        }
    } else {
        /* The first element goes everywhere, and a run's others are shifted in. Thus the code has
         * one narrow load, and no index that would move the words out of registers. */
        got.dtype = HST_F32;
#pragma unroll 1
        for (int j = 0; j < (is_run ? PACK : 1); j++) {
            float x = j < count ? load_operand<float>(dtype, operand, offset + j) : 0;
#pragma unroll
            for (int i = 0; i < PACK; i++) {
                got.word(i) = j == 0 || i == PACK - 1 ? bit_cast<uint32_t>(x) : got.word(i + 1);
            }
        }
    }
    return got;
}

template <class Group>
DEVICE void map_pack(const recipe &how, const addresses &own, const operand_offsets &offset,
                     int64_t count) {
    fetched got[Group::ARITY];
    pack x[Group::ARITY];
#pragma unroll
    for (int i = 0; i < Group::ARITY; i++) {
        got[i] = fetch(how.dtypes[i], how.is_run[i], own.operands[i], offset.at[FIRST_OPERAND + i],
                       count);
    }
#pragma unroll
    for (int i = 0; i < Group::ARITY; i++) {
        x[i] = got[i].widened();
    }
    pack y = Group::apply(how.name, x);
    if (how.result_dtype == HST_BOOL) {
        store_flags((uint8_t *)own.result + offset.at[RESULT], y, count);
    } else {
        elements{own.result, how.result_dtype}.store_pack(offset.at[RESULT], y, count);
    }
}

/* From jobs to launches */

constexpr int ARITIES[] = {REAL_FORMULAS(ARITY_OF) BIT_FORMULAS(ARITY_OF)};

const hst_array *tensor_at(const pointwise_job &job, int i) {
    bool is_tensor = i < ARITIES[job.formula] && job.operands[i].kind == HST_KIND_TENSOR;
    return is_tensor ? job.operands[i].as.array : nullptr;
}

/* NULL unless the operand is a tensor with dimensions. */
const hst_array *array_to_walk(const pointwise_job &job, int i) {
    const hst_array *tensor = tensor_at(job, i);
    return tensor && tensor->rank > 0 ? tensor : nullptr;
}

/* A comparison rounds its operands to their common type first, so that f16's 0.1 equals 0.1. */
bool rounds_operands(const cuda_call *k, formula name) {
    return is_low(k->compute) && (name == FORMULA_eq || name == FORMULA_ne || name == FORMULA_lt ||
                                  name == FORMULA_le || name == FORMULA_gt || name == FORMULA_ge);
}

recipe recipe_for(const cuda_call *k, const pointwise_job &job) {
    recipe how = {job.formula, (int)job.result->dtype, {}, {}, HST_F64};
    for (int i = 0; i < MOST_OPERANDS; i++) {
        const hst_array *tensor = tensor_at(job, i);
        how.dtypes[i] = tensor ? (int)tensor->dtype : NUMBER;
        if (tensor && tensor->dtype != k->compute && rounds_operands(k, job.formula)) {
            how.rounded_to = k->compute;
        }
    }
    return how;
}

/* A tensor that must be rounded is read as double, so that it is rounded only once. */
int64_t working_dtype(const cuda_call *k, const recipe &how) {
    return is_low(how.rounded_to) ? HST_F64 : k->compute;
}

template <class T> addresses addresses_of(const cuda_call *k, const pointwise_job &job) {
    addresses own = {element_count(job.result), job.result->data, {}};
    for (int i = 0; i < ARITIES[job.formula]; i++) {
        const hst_operand &operand = job.operands[i];
        if (operand.kind == HST_KIND_TENSOR) {
            own.operands[i] = (uintptr_t)operand.as.array->data;
            continue;
        }
        T number = operand.kind == HST_KIND_NONE ? convert<T>(NAN) : number_of<T>(operand);
        if (rounds_operands(k, job.formula)) {
            number = (T)rounded_to(k->compute, (float)number);
        }
        own.operands[i] = bit_cast<bits_of<T>>(number);
    }
    return own;
}

bool has_packs(int dtype) {
    return fits_f32(dtype) || dtype == HST_BOOL;
}

bool can_move_packs(const cuda_call *k, const recipe &how) {
    bool can = fits_f32(working_dtype(k, how)) && has_packs(how.result_dtype);
    for (int i = 0; i < MOST_OPERANDS; i++) {
        can = can && (!how.is_run[i] || has_packs(how.dtypes[i]));
    }
    return can;
}

bool is_defined(cuda_call *k, formula wanted) {
    static const char *const names[] = {"i64", "i32", "u8", "bool"};
    if (!is_float(k->compute) && !(INTEGER_FORMULAS(IS_WANTED) false)) {
        cuda_fail(k, HST_ERR_TYPE, "it is not defined for %s", names[k->compute - HST_I64]);
    }
    return k->status == HST_OK;
}

template <class T>
void launch_elements(cuda_call *k, const pointwise_job &job, recipe how, operand_walk walk) {
    addresses own = addresses_of<T>(k, job);
    for_each(k, walk.count, [=] __device__(int64_t i) { map_element<T>(how, own, walk(i)); });
}

template <class Group>
void launch_packs(cuda_call *k, const pointwise_job &job, recipe how, operand_walk rows) {
    addresses own = addresses_of<float>(k, job);
    int64_t length = rows.sizes[0];
    rows.sizes[0] = pieces_in(length, PACK);
    rows.count = rows.count / length * rows.sizes[0];
    rows.strides[0][COLUMN] = 1;
    for (int64_t &stride : rows.strides[0]) {
        stride *= PACK;
    }
    for_each(k, rows.count, [=] __device__(int64_t i) {
        operand_offsets offset = rows(i);
        map_pack<Group>(how, own, offset, length - offset.at[COLUMN]);
    });
}

/* The jobs of a foreach op, of which a launch takes those of one formula. */
template <class T> struct listed_jobs {
    const cuda_call *k;
    const pointwise_job *jobs;
    formula name;

    addresses operator()(int64_t i) const {
        return jobs[i].formula == name ? addresses_of<T>(k, jobs[i]) : addresses{};
    }
};

DEVICE operand_offsets listed_offsets(const recipe &how, int64_t index) {
    operand_offsets offset = {{index}};
#pragma unroll
    for (int i = 0; i < MOST_OPERANDS; i++) {
        offset.at[FIRST_OPERAND + i] = how.is_run[i] ? index : 0;
    }
    return offset;
}

template <class T>
void launch_listed_elements(cuda_call *k, const pointwise_job *jobs, int64_t count, recipe how) {
    multi_tensor_apply(k, count, listed_jobs<T>{k, jobs, how.name},
                       [=] __device__(const addresses &own, chunk part) {
                           for (int64_t i = part.begin + threadIdx.x; i < part.end; i += BLOCK) {
                               map_element<T>(how, own, listed_offsets(how, i));
                           }
                       });
}

template <class Group>
void launch_listed_packs(cuda_call *k, const pointwise_job *jobs, int64_t count, recipe how) {
    multi_tensor_apply(k, count, listed_jobs<float>{k, jobs, how.name},
                       [=] __device__(const addresses &own, chunk part) {
                           for_each_pack(part, [&](int64_t i, int64_t length) {
                               map_pack<Group>(how, own, listed_offsets(how, i), length);
                           });
                       });
}

/* For the jobs that have the formula of the first. */
void launch_like_first(cuda_call *k, const pointwise_job *jobs, int64_t count) {
    recipe how = recipe_for(k, jobs[0]);
    for (int i = 0; i < ARITIES[how.name]; i++) {
        /* The first of a list may have no dimensions, though others have. */
        how.is_run[i] =
            i < k->call->argument_count && k->call->arguments[i].kind == HST_KIND_TENSORS;
    }
    if (can_move_packs(k, how) && light::has(how.name)) {
        launch_listed_packs<light>(k, jobs, count, how);
    } else if (can_move_packs(k, how) && common::has(how.name)) {
        launch_listed_packs<common>(k, jobs, count, how);
    } else {
        IN_WORKING_TYPE(working_dtype(k, how), launch_listed_elements, k, jobs, count, how);
    }
}

void check_elements(cuda_call *k, const hst_array *array, bool refuses_zero, const char *message) {
    walk<1> walk = walk_over({array});
    elements from = elements_of(array);
    fault_alarm alarm = alarm_for(k, HST_ERR_ARGUMENT, message);
    for_each(k, walk.count, [=] __device__(int64_t i) {
        double x = from.load<double>(walk(i).at[0]);
        if (refuses_zero ? x == 0 : x < 0 || x > 1) {
            alarm.sound();
        }
    });
}

} // namespace

void pointwise_launch(cuda_call *k, const pointwise_job *job) {
    const hst_array *arrays[COLUMN + 1] = {job->result};
    for (int i = 0; i < MOST_OPERANDS; i++) {
        arrays[FIRST_OPERAND + i] = array_to_walk(*job, i);
    }
    operand_walk walk = walk_over(arrays);
    if (!is_defined(k, job->formula) || walk.count == 0) {
        return;
    }
    recipe how = recipe_for(k, *job);
    bool has_rows = walk.strides[0][RESULT] == 1 && walk.sizes[0] >= PACK;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        int64_t stride = walk.strides[0][FIRST_OPERAND + i];
        how.is_run[i] = stride == 1;
        has_rows = has_rows && (stride == 0 || stride == 1);
    }
    bool moves_packs = has_rows && can_move_packs(k, how);
    if (moves_packs && light::has(how.name)) {
        launch_packs<light>(k, *job, how, walk);
    } else if (moves_packs && gates::has(how.name)) {
        launch_packs<gates>(k, *job, how, walk);
    } else if (moves_packs && common::has(how.name)) {
        launch_packs<common>(k, *job, how, walk);
    } else {
        IN_WORKING_TYPE(working_dtype(k, how), launch_elements, k, *job, how, walk);
    }
}

/* Only pow with a list of exponents has more than one formula. */
void pointwise_launch_list(cuda_call *k, const pointwise_job *jobs, int64_t count) {
    bool is_done[FORMULA_COUNT] = {};
    for (int64_t i = 0; i < count; i++) {
        if (!std::exchange(is_done[jobs[i].formula], true) && is_defined(k, jobs[i].formula)) {
            launch_like_first(k, jobs + i, count - i);
        }
    }
}

void alarm_if_any_is_zero(cuda_call *k, const hst_array *array, const char *message) {
    check_elements(k, array, true, message);
}

void alarm_unless_probabilities(cuda_call *k, const hst_array *array, const char *message) {
    check_elements(k, array, false, message);
}

void copy_kept_finite(cuda_call *k, const hst_array *to, const hst_array *from, double largest) {
    elements target = elements_of(to), source = elements_of(from);
    for_each(k, 1, [=] __device__(int64_t) {
        target.store(0, formulas<double>::kept_finite(source.load<double>(0), largest));
    });
}
