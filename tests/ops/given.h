/* What a reference is given, and how it reads that. */
#ifndef TESTS_OPS_GIVEN_H
#define TESTS_OPS_GIVEN_H

#include "ops/trial.h"

struct given {
    hst_ctx *c;
    const hst_value *arguments;
    struct plain *results; /* a writing op finds its written arguments here already */
    int count;
};

static inline struct plain element(const struct given *g, int argument, int64_t index) {
    return plain_of(g->c, unbox_tensors(&g->arguments[argument]).at[index]);
}

/* A tensor argument, or a number as a tensor with no dimensions. */
static inline struct plain operand(const struct given *g, int argument) {
    if (g->arguments[argument].kind == HST_KIND_TENSOR) {
        return element(g, argument, 0);
    }
    struct plain number = plain_new(g->c, EMPTY_INTS);
    number.at[0] = scalar_to_f64(unbox_scalar(&g->arguments[argument]));
    return number;
}

static inline double number(const struct given *g, int argument) {
    return operand(g, argument).at[0];
}

static inline bool is_given(const struct given *g, int argument) {
    return g->arguments[argument].kind != HST_KIND_NONE;
}

static inline struct plain result(struct given *g, struct ints sizes) {
    g->results[g->count] = plain_new(g->c, sizes);
    return g->results[g->count++];
}

/* A table of these ends with a NULL op. */
struct reference {
    const char *op;
    void (*run)(struct given *g);
};

extern const struct reference training_references[];

#endif
