/* Evaluates a graph node by node, by cuDNN's definitions. Each value is held in the order of its
 * own strides, and rounded to its own type, whether it is virtual or not. */
#include "cudnn_program.h"

#include "core/half.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_low(cudnnDataType_t type) {
    return type == CUDNN_DATA_HALF || type == CUDNN_DATA_BFLOAT16;
}

static int64_t span_of(const struct value *value) {
    int64_t span = 1;
    for (int dim = 0; dim < RANK; dim++) {
        span += (value->sizes[dim] - 1) * value->strides[dim];
    }
    return span;
}

int64_t value_bytes(const struct value *value) {
    return span_of(value) * (is_low(value->type) ? 2 : 4);
}

bool step_convolves(const struct step *step) {
    return step->type == CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR ||
           step->type == CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR ||
           step->type == CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_FILTER_DESCRIPTOR;
}

struct roles {
    int x, w, y;
};

static struct roles roles_in(const struct step *step) {
    const int *in = step->inputs;
    return step->type == CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR
               ? (struct roles){in[0], in[1], step->output}
           : step->type == CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR
               ? (struct roles){step->output, in[1], in[0]}
               : (struct roles){in[1], step->output, in[0]};
}

/* Checks */

static void check_convolution(const struct program *p, const struct step *step) {
    struct roles roles = roles_in(step);
    const int64_t *x = p->values[roles.x].sizes;
    const int64_t *w = p->values[roles.w].sizes;
    const int64_t *y = p->values[roles.y].sizes;
    REQUIRE(x[0] == y[0] && w[0] == y[1] && x[1] % w[1] == 0 && w[0] % (x[1] / w[1]) == 0);
    for (int dim = 0; dim < 2; dim++) {
        int64_t room = x[2 + dim] + step->before[dim] + step->after[dim] -
                       (w[2 + dim] - 1) * step->dilation[dim] - 1;
        REQUIRE(step->before[dim] >= 0 && step->after[dim] >= 0 && room >= 0);
        REQUIRE(y[2 + dim] == room / step->stride[dim] + 1);
    }
}

static void check_sizes(const struct program *p, const struct step *step) {
    const struct value *out = &p->values[step->output];
    const struct value *a = &p->values[step->inputs[0]];
    if (step_convolves(step)) {
        check_convolution(p, step);
    } else if (step->type == CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR) {
        const struct value *b = &p->values[step->inputs[1]];
        REQUIRE(a->sizes[0] == out->sizes[0] && a->sizes[1] == out->sizes[1]);
        REQUIRE(b->sizes[0] == out->sizes[0] && out->sizes[1] % b->sizes[1] == 0);
        REQUIRE(a->sizes[2] == out->sizes[2] && a->sizes[3] == b->sizes[2] &&
                b->sizes[3] == out->sizes[3]);
        REQUIRE(is_low(b->type) && (a->type == b->type || a->is_virtual));
    } else if (step->type == CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR) {
        REQUIRE(span_of(a) == span_of(out));
    } else {
        bool reduces = step->type == CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR;
        for (int dim = 0; dim < RANK; dim++) {
            REQUIRE(reduces ? a->sizes[dim] % out->sizes[dim] == 0
                            : a->sizes[dim] == out->sizes[dim]);
            for (int i = 1; i < 3 && step->inputs[i] != ABSENT; i++) {
                int64_t size = p->values[step->inputs[i]].sizes[dim];
                REQUIRE(size == 1 || size == out->sizes[dim]);
            }
        }
    }
}

/* The fused attention reads whole rows by 16-byte accesses. */
static void check_rows(const struct value *value) {
    int along = value->strides[3] == 1 ? 3 : 2;
    REQUIRE(value->strides[along] == 1 && value->sizes[along] % 8 == 0 && value->alignment >= 16);
    for (int dim = 0; dim < RANK; dim++) {
        REQUIRE(dim == along || value->strides[dim] % 8 == 0);
    }
}

void program_check(const struct program *p) {
    bool is_made[MOST_VALUES] = {false};
    bool is_read[MOST_VALUES] = {false};
    for (const struct step *step = p->steps; step < p->steps + p->step_count; step++) {
        for (int i = 0; i < 3 && step->inputs[i] != ABSENT; i++) {
            REQUIRE(is_made[step->inputs[i]] || !p->values[step->inputs[i]].is_virtual);
            is_read[step->inputs[i]] = true;
        }
        REQUIRE(!is_made[step->output] && !is_read[step->output]);
        REQUIRE(!p->values[step->output].is_by_value);
        is_made[step->output] = true;
        check_sizes(p, step);
    }
    for (int i = 0; i < p->value_count; i++) {
        REQUIRE(is_read[i] || !p->values[i].is_virtual);
        if (!step_convolves(p->steps) && !p->values[i].is_virtual && is_low(p->values[i].type)) {
            check_rows(&p->values[i]);
        }
    }
}

/* Evaluation */

static uint16_t narrowed(cudnnDataType_t type, double x) {
    return type == CUDNN_DATA_HALF ? f64_to_f16(x) : f64_to_bf16(x);
}

static float widened(cudnnDataType_t type, uint16_t bits) {
    return type == CUDNN_DATA_HALF ? f16_to_f32(bits) : bf16_to_f32(bits);
}

static double rounded(cudnnDataType_t type, double x) {
    return is_low(type) ? widened(type, narrowed(type, x)) : (float)x;
}

static double cut_to(int bits, double x) {
    int exponent;
    double fraction = frexp(x, &exponent);
    return ldexp(trunc(ldexp(fraction, bits)), exponent - bits);
}

struct index {
    int64_t at[RANK];
};

static bool advance(struct index *index, const struct value *value) {
    for (int dim = RANK - 1; dim >= 0; dim--) {
        if (++index->at[dim] < value->sizes[dim]) {
            return true;
        }
        index->at[dim] = 0;
    }
    return false;
}

#define EACH_INDEX(i, value) \
    for (struct index i = {{0}}, *more = &(i); more; more = advance(&(i), value) ? more : NULL)

/* Where `value` is smaller than `whole`, neighbouring indices share an element. That is a
 * broadcast, a reduction, or a group of heads. */
static int64_t offset_in(const struct value *value, const struct value *whole,
                         const struct index *index) {
    int64_t offset = 0;
    for (int dim = 0; dim < RANK; dim++) {
        int64_t size = value->sizes[dim];
        offset += value->strides[dim] * (size == whole->sizes[dim] ? index->at[dim]
                                         : size == 1               ? 0
                                                     : index->at[dim] / (whole->sizes[dim] / size));
    }
    return offset;
}

static double apply(const struct step *step, const double *x, const struct index *index) {
    switch (step->mode) {
    case CUDNN_POINTWISE_IDENTITY:
        return x[0];
    case CUDNN_POINTWISE_EXP:
        return exp(x[0]);
    case CUDNN_POINTWISE_LOG:
        return log(x[0]);
    case CUDNN_POINTWISE_GEN_INDEX:
        return (double)index->at[step->axis];
    case CUDNN_POINTWISE_ADD:
        return x[0] + x[1];
    case CUDNN_POINTWISE_SUB:
        return x[0] - x[1];
    case CUDNN_POINTWISE_MUL:
        return x[0] * x[1];
    case CUDNN_POINTWISE_DIV:
        return x[0] / x[1];
    case CUDNN_POINTWISE_CMP_GE:
        return x[0] >= x[1];
    case CUDNN_POINTWISE_CMP_GT:
        return x[0] > x[1];
    case CUDNN_POINTWISE_BINARY_SELECT:
        return x[2] != 0 ? x[0] : x[1];
    default:
        emulator_abort("the pointwise mode %d of cuDNN is not emulated", step->mode);
    }
}

static void run_pointwise(const struct program *p, const struct step *step, double **held) {
    const struct value *out = &p->values[step->output];
    EACH_INDEX(index, out) {
        double x[] = {NAN, NAN, NAN};
        for (int i = 0; i < 3 && step->inputs[i] != ABSENT; i++) {
            x[i] = held[step->inputs[i]][offset_in(&p->values[step->inputs[i]], out, &index)];
        }
        held[step->output][offset_in(out, out, &index)] = apply(step, x, &index);
    }
}

static void run_reduction(const struct program *p, const struct step *step, double **held) {
    const struct value *in = &p->values[step->inputs[0]];
    const struct value *out = &p->values[step->output];
    bool adds = step->mode == CUDNN_REDUCE_TENSOR_ADD;
    REQUIRE(adds || step->mode == CUDNN_REDUCE_TENSOR_MAX);
    EACH_INDEX(index, out) {
        held[step->output][offset_in(out, out, &index)] = adds ? 0 : -INFINITY;
    }
    EACH_INDEX(index, in) {
        double *total = &held[step->output][offset_in(out, in, &index)];
        double x = held[step->inputs[0]][offset_in(in, in, &index)];
        *total = adds ? *total + x : fmax(*total, x);
    }
}

/* Tensor cores take both factors in 16 bits. */
static void run_matmul(const struct program *p, const struct step *step, double **held) {
    const struct value *a = &p->values[step->inputs[0]];
    const struct value *b = &p->values[step->inputs[1]];
    const struct value *out = &p->values[step->output];
    EACH_INDEX(index, a) {
        const int64_t *at = index.at;
        double left = rounded(b->type, held[step->inputs[0]][offset_in(a, a, &index)]);
        const double *right = held[step->inputs[1]] + at[0] * b->strides[0] +
                              at[1] / (a->sizes[1] / b->sizes[1]) * b->strides[1] +
                              at[3] * b->strides[2];
        double *sums =
            held[step->output] + offset_in(out, out, &(struct index){{at[0], at[1], at[2], 0}});
        for (int64_t j = 0; j < out->sizes[3]; j++) {
            sums[j * out->strides[3]] += left * right[j * b->strides[3]];
        }
    }
}

/* Adds each product that joins one pixel of y and one of x, through one tap. */
static void join_pixels(const struct program *p, const struct step *step, struct roles roles,
                        double *x, double *w, double *y) {
    const struct value *weight = &p->values[roles.w];
    int64_t channels = weight->sizes[1];
    int64_t each_group = weight->sizes[0] / (p->values[roles.x].sizes[1] / channels);
    int64_t x_step = p->values[roles.x].strides[1];
    int64_t w_step = weight->strides[1];
    for (int64_t output = 0; output < weight->sizes[0]; output++) {
        double *xs = x + output / each_group * channels * x_step;
        double *ws = w + output * weight->strides[0];
        double *own = y + output * p->values[roles.y].strides[1];
        if (step->output == roles.y) {
            double sum = 0;
            for (int64_t i = 0; i < channels; i++) {
                sum += xs[i * x_step] * ws[i * w_step];
            }
            *own += sum;
        } else if (step->output == roles.x) {
            for (int64_t i = 0; i < channels; i++) {
                xs[i * x_step] += *own * ws[i * w_step];
            }
        } else {
            for (int64_t i = 0; i < channels; i++) {
                ws[i * w_step] += *own * xs[i * x_step];
            }
        }
    }
}

static void run_convolution(const struct program *p, const struct step *step, double **held) {
    struct roles roles = roles_in(step);
    const struct value *x = &p->values[roles.x];
    const struct value *w = &p->values[roles.w];
    const struct value *y = &p->values[roles.y];
    for (int i = 0; i < 2; i++) {
        for (int64_t j = span_of(&p->values[step->inputs[i]]) - 1; j >= 0; j--) {
            held[step->inputs[i]][j] = cut_to(p->input_bits, held[step->inputs[i]][j]);
        }
    }
    const struct value meetings = {
        .sizes = {y->sizes[0], w->sizes[2] * w->sizes[3], y->sizes[2], y->sizes[3]}};
    EACH_INDEX(index, &meetings) {
        int64_t taps[] = {index.at[1] / w->sizes[3], index.at[1] % w->sizes[3]};
        int64_t offsets[] = {index.at[0] * x->strides[0], 0, index.at[0] * y->strides[0]};
        bool is_inside = true;
        for (int dim = 0; dim < 2; dim++) {
            int64_t at = index.at[2 + dim] * step->stride[dim] + taps[dim] * step->dilation[dim] -
                         step->before[dim];
            is_inside = is_inside && at >= 0 && at < x->sizes[2 + dim];
            offsets[0] += at * x->strides[2 + dim];
            offsets[1] += taps[dim] * w->strides[2 + dim];
            offsets[2] += index.at[2 + dim] * y->strides[2 + dim];
        }
        if (is_inside) {
            join_pixels(p, step, roles, held[roles.x] + offsets[0], held[roles.w] + offsets[1],
                        held[roles.y] + offsets[2]);
        }
    }
    for (int64_t j = span_of(&p->values[step->output]) - 1; j >= 0; j--) {
        held[step->output][j] = cut_to(p->sum_bits, held[step->output][j]) + p->drift;
    }
}

/* Reads only the elements themselves, not what lies between them. */
static double *hold(const struct value *value, bool is_loaded) {
    double *held = calloc((size_t)span_of(value), sizeof *held);
    if (!held) {
        emulator_abort("the host has no memory for a tensor of cuDNN's");
    }
    if (value->is_by_value) {
        held[0] = value->number;
    } else if (is_loaded) {
        EACH_INDEX(index, value) {
            int64_t at = offset_in(value, value, &index);
            held[at] = is_low(value->type) ? widened(value->type, ((uint16_t *)value->data)[at])
                                           : ((float *)value->data)[at];
        }
    }
    return held;
}

static void settle(const struct value *value, double *held) {
    for (int64_t i = span_of(value) - 1; i >= 0; i--) {
        held[i] = rounded(value->type, held[i]);
    }
    if (value->is_virtual) {
        return;
    }
    EACH_INDEX(index, value) {
        int64_t at = offset_in(value, value, &index);
        if (is_low(value->type)) {
            ((uint16_t *)value->data)[at] = narrowed(value->type, held[at]);
        } else {
            ((float *)value->data)[at] = (float)held[at];
        }
    }
}

void program_run(void *program) {
    const struct program *p = program;
    if (p->workspace_bytes > 0) {
        memset(p->workspace, 0xFF, (size_t)p->workspace_bytes);
    }
    double *held[MOST_VALUES] = {NULL};
    for (const struct step *step = p->steps; step < p->steps + p->step_count; step++) {
        for (int i = 0; i < 3 && step->inputs[i] != ABSENT; i++) {
            if (!held[step->inputs[i]]) {
                held[step->inputs[i]] = hold(&p->values[step->inputs[i]], true);
            }
        }
        const struct value *out = &p->values[step->output];
        held[step->output] = hold(out, out->is_accumulator);
        if (step->type == CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR) {
            memcpy(held[step->output], held[step->inputs[0]], (size_t)span_of(out) * sizeof **held);
        } else {
            (step_convolves(step)                                      ? run_convolution
             : step->type == CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR ? run_matmul
             : step->type == CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR
                 ? run_reduction
                 : run_pointwise)(p, step, held);
        }
        settle(out, held[step->output]);
    }
    for (int i = 0; i < p->value_count; i++) {
        free(held[i]);
    }
}
