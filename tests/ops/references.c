#include "ops/references.h"

#include "ops/given.h"

#include "dispatch/conventions.h"

#include <math.h>
#include <string.h>

/* The place in `small` of element `index` of `large`, to which it broadcasts. */
static int64_t broadcast_index(const struct array *small, const struct array *large,
                               int64_t index) {
    int64_t place = 0;
    for (int back = 1; back <= small->rank; back++) {
        int64_t position = index % large->sizes[large->rank - back];
        index /= large->sizes[large->rank - back];
        place += small->sizes[small->rank - back] == 1
                     ? 0
                     : position * small->strides[small->rank - back];
    }
    return place;
}

static void map(struct given *g, int arity, double (*formula)(const double *)) {
    struct plain operands[3];
    int64_t sizes[HST_MAX_RANK] = {1, 1, 1, 1, 1, 1, 1, 1}; /* lined up at the end */
    int rank = 0;
    for (int j = 0; j < arity; j++) {
        operands[j] = operand(g, j);
        const struct array *shape = &operands[j].shape;
        rank = shape->rank > rank ? shape->rank : rank;
        for (int dim = 0; dim < shape->rank; dim++) {
            int64_t *size = &sizes[HST_MAX_RANK - shape->rank + dim];
            *size = *size == 1 ? shape->sizes[dim] : *size;
        }
    }
    g->count = 0;
    struct plain out = result(g, (struct ints){sizes + HST_MAX_RANK - rank, rank});
    for (int64_t i = 0; i < out.count; i++) {
        double x[3];
        for (int j = 0; j < arity; j++) {
            x[j] = operands[j].at[broadcast_index(&operands[j].shape, &out.shape, i)];
        }
        out.at[i] = formula(x);
    }
}

static double add(const double *x) {
    return x[0] + x[2] * x[1];
}
static double mul(const double *x) {
    return x[0] * x[1];
}
static double divide(const double *x) {
    return x[0] / x[1];
}
static double eq(const double *x) {
    return x[0] == x[1];
}
static double relu(const double *x) {
    return isnan(x[0]) ? x[0] : fmax(x[0], 0);
}
static double relu_backward(const double *x) {
    return x[1] > 0 || isnan(x[1]) ? x[0] : 0;
}
static double first(const double *x) {
    return x[0];
}
static double second(const double *x) {
    return x[1];
}

static void zeros(struct given *g) {
    result(g, unbox_ints(&g->arguments[0]));
}

static void full(struct given *g) {
    struct plain out = result(g, unbox_ints(&g->arguments[0]));
    for (int64_t i = 0; i < out.count; i++) {
        out.at[i] = number(g, 1);
    }
}

static int dim_of(const struct given *g, const struct array *shape, int argument) {
    int64_t dim = g->arguments[argument].as.integer;
    return (int)(dim < 0 ? dim + shape->rank : dim);
}

static void same_elements(struct given *g, struct plain x, struct ints sizes) {
    struct plain out = result(g, sizes);
    memcpy(out.at, x.at, min_i64(out.count, x.count) * sizeof(double));
}

static void reshape(struct given *g) {
    struct plain x = operand(g, 0);
    struct ints asked = unbox_ints(&g->arguments[1]);
    int64_t product = -1;
    int64_t sizes[HST_MAX_RANK];
    for (int64_t dim = 0; dim < asked.count; dim++) {
        product *= asked.at[dim];
    }
    for (int64_t dim = 0; dim < asked.count; dim++) {
        sizes[dim] = asked.at[dim] == -1 && product > 0 ? x.count / product : asked.at[dim];
    }
    same_elements(g, x, (struct ints){sizes, asked.count});
}

static void flatten(struct given *g) {
    struct plain x = operand(g, 0);
    int64_t sizes[HST_MAX_RANK] = {1, 1, 1, 1, 1, 1, 1, 1};
    int start = dim_of(g, &x.shape, 1);
    int end = x.shape.rank ? dim_of(g, &x.shape, 2) : 0;
    for (int dim = 0; dim < x.shape.rank; dim++) {
        sizes[dim <= start ? dim : max_i64(dim - (end - start), start)] *= x.shape.sizes[dim];
    }
    same_elements(g, x, (struct ints){sizes, max_i64(x.shape.rank - (end - start), 1)});
}

/* The offset of row-major element `index` of a window with these sizes and strides. */
static int64_t window_offset(struct ints sizes, struct ints strides, int64_t index) {
    int64_t offset = 0;
    for (int64_t dim = strides.count - 1; dim >= 0; dim--) {
        offset += index % sizes.at[dim] * strides.at[dim];
        index /= sizes.at[dim];
    }
    return offset;
}

static void read_window(struct given *g, const double *memory, struct ints sizes,
                        struct ints strides) {
    struct plain out = result(g, sizes);
    for (int64_t i = 0; i < out.count; i++) {
        out.at[i] = memory[window_offset(sizes, strides, i)];
    }
}

static void transpose(struct given *g) {
    struct plain x = operand(g, 0);
    struct array swapped = x.shape;
    int dims[2] = {dim_of(g, &x.shape, 1), dim_of(g, &x.shape, 2)};
    for (int i = 0; i < 2; i++) {
        swapped.sizes[dims[i]] = x.shape.sizes[dims[1 - i]];
        swapped.strides[dims[i]] = x.shape.strides[dims[1 - i]];
    }
    read_window(g, x.at, array_sizes(&swapped), array_strides(&swapped));
}

static void expand(struct given *g) {
    struct plain x = operand(g, 0);
    struct ints asked = unbox_ints(&g->arguments[1]);
    int64_t sizes[HST_MAX_RANK];
    for (int64_t dim = 0; dim < asked.count; dim++) {
        sizes[dim] =
            asked.at[dim] == -1 ? x.shape.sizes[dim - asked.count + x.shape.rank] : asked.at[dim];
    }
    struct plain out = result(g, (struct ints){sizes, asked.count});
    for (int64_t i = 0; i < out.count; i++) {
        out.at[i] = x.at[broadcast_index(&x.shape, &out.shape, i)];
    }
}

static void narrow(struct given *g) {
    struct plain x = operand(g, 0);
    int dim = dim_of(g, &x.shape, 1);
    int64_t start = g->arguments[2].as.integer;
    start += start < 0 ? x.shape.sizes[dim] : 0;
    x.shape.sizes[dim] = g->arguments[3].as.integer;
    read_window(g, x.at + start * x.shape.strides[dim], array_sizes(&x.shape),
                array_strides(&x.shape));
}

enum {
    WINDOW_MEMORY = 64
};

static void write_window(double *memory, struct plain x, const hst_value *strides, bool adds) {
    for (int64_t i = 0; i < x.count; i++) {
        double *place = &memory[window_offset(array_sizes(&x.shape), unbox_ints(strides), i)];
        *place = (adds ? *place : 0) + x.at[i];
    }
}

static void window_read(struct given *g) {
    double memory[WINDOW_MEMORY] = {0};
    const hst_value *a = g->arguments;
    write_window(memory, operand(g, 0), &a[1], false);
    read_window(g, memory + a[4].as.integer, unbox_ints(&a[2]), unbox_ints(&a[3]));
}

static void window_spread(struct given *g) {
    double memory[WINDOW_MEMORY] = {0};
    const hst_value *a = g->arguments;
    write_window(memory + a[4].as.integer, operand(g, 0), &a[3], true);
    read_window(g, memory, unbox_ints(&a[1]), unbox_ints(&a[2]));
}

static void window_write(struct given *g) {
    double memory[WINDOW_MEMORY] = {0};
    const hst_value *a = g->arguments;
    write_window(memory, operand(g, 0), &a[2], false);
    write_window(memory + a[4].as.integer, operand(g, 1), &a[3], false);
    read_window(g, memory, array_sizes(unbox_array(&a[0])), unbox_ints(&a[2]));
}

/* Where element `i` of the slices that `index` lists lies in the whole. */
static int64_t indexed_place(struct fold whole, struct plain index, int64_t i) {
    int64_t slice = i / whole.inner;
    return (slice / index.count * whole.length + (int64_t)index.at[slice % index.count]) *
               whole.inner +
           i % whole.inner;
}

static void index_select(struct given *g) {
    struct plain x = operand(g, 0);
    struct plain index = operand(g, 2);
    struct fold fold = array_fold(&x.shape, dim_of(g, &x.shape, 1));
    x.shape.sizes[dim_of(g, &x.shape, 1)] = index.count;
    struct plain out = result(g, array_sizes(&x.shape));
    for (int64_t i = 0; i < out.count; i++) {
        out.at[i] = x.at[indexed_place(fold, index, i)];
    }
}

static void index_add(struct given *g) {
    struct plain out = g->results[g->count++] = operand(g, 0);
    struct plain index = operand(g, 2);
    struct plain source = operand(g, 3);
    for (int64_t i = 0; i < source.count; i++) {
        out.at[indexed_place(array_fold(&out.shape, dim_of(g, &out.shape, 1)), index, i)] +=
            source.at[i] * scalar_to_f64(unbox_scalar(&g->arguments[4]));
    }
}

/* Makes a reduction's result, and returns its shape with the reduced dimensions kept. */
static struct array reduced(struct given *g, const struct array *shape, struct ints dims,
                            bool keepdim) {
    struct array kept = *shape;
    int64_t sizes[HST_MAX_RANK];
    int rank = 0;
    for (int dim = 0; dim < shape->rank; dim++) {
        bool is_reduced = dims.count < 0;
        for (int64_t i = 0; i < dims.count; i++) {
            is_reduced = is_reduced || (dims.at[i] + shape->rank) % shape->rank == dim;
        }
        kept.sizes[dim] = sizes[rank] = is_reduced ? 1 : shape->sizes[dim];
        rank += keepdim || !is_reduced;
    }
    result(g, (struct ints){sizes, rank});
    array_set_contiguous_strides(&kept);
    return kept;
}

static void sum(struct given *g) {
    struct plain x = operand(g, 0);
    struct array kept = reduced(g, &x.shape, unbox_ints(&g->arguments[1]), number(g, 2) != 0);
    for (int64_t i = 0; i < x.count; i++) {
        g->results[0].at[broadcast_index(&kept, &x.shape, i)] += x.at[i];
    }
}

static void argmax(struct given *g) {
    struct plain x = operand(g, 0);
    const int64_t *dim = &g->arguments[1].as.integer;
    reduced(g, &x.shape, is_given(g, 1) ? (struct ints){dim, 1} : NO_INTS, number(g, 2) != 0);
    struct fold fold = is_given(g, 1) ? array_fold(&x.shape, *dim) : (struct fold){1, x.count, 1};
    for (int64_t i = 0; i < g->results[0].count; i++) {
        const double *line = x.at + i / fold.inner * fold.length * fold.inner + i % fold.inner;
        int64_t best = 0;
        for (int64_t j = 1; j < fold.length; j++) {
            double leader = line[best * fold.inner];
            double value = line[j * fold.inner];
            best = value > leader || (isnan(value) && !isnan(leader)) ? j : best;
        }
        g->results[0].at[i] = (double)best;
    }
}

static void product(struct given *g, bool is_linear) {
    struct plain a = operand(g, 0);
    struct plain b = operand(g, 1);
    int64_t columns = b.shape.sizes[!is_linear];
    int64_t depth = b.shape.sizes[is_linear];
    a.shape.sizes[a.shape.rank - 1] = columns;
    struct plain out = result(g, array_sizes(&a.shape));
    const double *bias = is_linear && is_given(g, 2) ? operand(g, 2).at : NULL;
    for (int64_t i = 0; i < out.count; i++) {
        int64_t row = i / columns;
        int64_t column = i % columns;
        out.at[i] = bias ? bias[column] : 0;
        for (int64_t k = 0; k < depth; k++) {
            out.at[i] +=
                a.at[row * depth + k] * b.at[is_linear ? column * depth + k : k * columns + column];
        }
    }
}

static void mm(struct given *g) {
    product(g, false);
}
static void linear(struct given *g) {
    product(g, true);
}

/* The share of class `j` in a smoothed target, times its weight from argument `weights`. */
static double class_share(struct given *g, int weights, int64_t classes, double target, int64_t j,
                          double smoothing) {
    double weight = is_given(g, weights) ? operand(g, weights).at[j] : 1;
    return weight * ((1 - smoothing) * ((double)j == target) + smoothing / (double)classes);
}

static void cross_entropy_forward(struct given *g) {
    struct plain x = operand(g, 0);
    struct plain target = operand(g, 1);
    int64_t classes = x.shape.sizes[1];
    bool each = number(g, 4) == 0;
    struct plain loss = result(g, each ? INTS(target.count) : EMPTY_INTS);
    struct plain statistics = result(g, INTS(target.count, 2));
    double counted = 0;
    for (int64_t i = 0; i < target.count; i++) {
        if (target.at[i] == number(g, 3)) {
            continue;
        }
        const double *row = x.at + i * classes;
        double largest = -INFINITY;
        double total = 0;
        for (int64_t j = 0; j < classes; j++) {
            largest = row[j] > largest || isnan(row[j]) ? row[j] : largest;
        }
        for (int64_t j = 0; j < classes; j++) {
            total += exp(row[j] - largest);
        }
        statistics.at[2 * i] = largest;
        statistics.at[2 * i + 1] = log(total);
        for (int64_t j = 0; j < classes; j++) {
            double share = class_share(g, 2, classes, target.at[i], j, number(g, 5));
            loss.at[each ? i : 0] -= share == 0 ? 0 : share * log(exp(row[j] - largest) / total);
        }
        counted += class_share(g, 2, classes, target.at[i], (int64_t)target.at[i], 0);
    }
    double divisor = result(g, EMPTY_INTS).at[0] = number(g, 4) == 1 && counted > 0 ? counted : 1;
    if (!each) {
        loss.at[0] /= divisor;
    }
}

static void cross_entropy_backward(struct given *g) {
    struct plain gradient = operand(g, 0);
    struct plain x = operand(g, 1);
    struct plain target = operand(g, 2);
    struct plain statistics = operand(g, 4);
    struct plain out = result(g, array_sizes(&x.shape));
    int64_t classes = x.shape.sizes[1];
    for (int64_t i = 0; i < out.count; i++) {
        int64_t row = i / classes;
        double probability = exp(x.at[i] - statistics.at[2 * row] - statistics.at[2 * row + 1]);
        double factor =
            target.at[row] == number(g, 6) ? 0 : gradient.at[row % gradient.count] / number(g, 5);
        for (int64_t j = 0; j < classes; j++) {
            out.at[i] += factor * class_share(g, 3, classes, target.at[row], j, number(g, 7)) *
                         (probability - (j == i % classes));
        }
    }
}

static const struct {
    const char *op;
    int arity;
    double (*formula)(const double *);
} formulas[] = {
    {"add.Tensor", 3, add},      {"mul.Tensor", 2, mul},
    {"mul.Scalar", 2, mul},      {"div.Tensor", 2, divide},
    {"div.Scalar", 2, divide},   {"eq.Tensor", 2, eq},
    {"relu", 1, relu},           {"_relu_backward", 2, relu_backward},
    {"fill_.Scalar", 2, second}, {"copy_", 2, second},
    {"clone", 1, first},         {"contiguous", 1, first},
    {"to.device", 1, first},     {"_transfer", 1, first},
    {"to.dtype", 1, first},      {"_to_copy", 1, first},
    {"detach", 1, first},
};

static const struct reference functions[] = {
    {"empty", zeros},
    {"zeros", zeros},
    {"full", full},
    {"view", reshape},
    {"reshape", reshape},
    {"flatten.using_ints", flatten},
    {"transpose.int", transpose},
    {"expand", expand},
    {"narrow", narrow},
    {"_window_read", window_read},
    {"_window_spread", window_spread},
    {"_window_write", window_write},
    {"index_select", index_select},
    {"index_add", index_add},
    {"sum", sum},
    {"argmax", argmax},
    {"mm", mm},
    {"linear", linear},
    {"_cross_entropy", cross_entropy_forward},
    {"_cross_entropy_backward", cross_entropy_backward},
    {NULL, NULL},
};

int reference_run(const struct trial *trial, struct plain *results) {
    const struct op *op = trial->sample->op;
    struct given g = {trial->c, trial->arguments, results, 0};
    for (int i = 0; i < trial->input_count; i++) {
        if (op->arguments[trial->owners[i]].written) {
            results[g.count++] = plain_of(g.c, trial->inputs[i]);
        }
    }
    for (int i = 0; i < COUNT_OF(formulas); i++) {
        if (strcmp(formulas[i].op, op->full_name) == 0) {
            map(&g, formulas[i].arity, formulas[i].formula);
            return g.count;
        }
    }
    const struct reference *tables[] = {functions, training_references};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        for (const struct reference *row = tables[i]; row->op; row++) {
            if (strcmp(row->op, op->full_name) == 0) {
                row->run(&g);
                return g.count;
            }
        }
    }
    return 0;
}
