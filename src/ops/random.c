/* Random draws. */
#include "autograd/recompute.h"
#include "core/generator.h"
#include "ops/formulas.h"
#include "ops/shapes.h"

#include <halfstep/tensor.h>

#include <math.h>

hst_status hst_generator_draw(hst_ctx *c, hst_generator *generator, uint64_t *words,
                              int64_t count) {
    if (count < 0) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "count must not be negative, but is %" PRId64,
                     count);
    }
    if (context_accepts(c, __func__, "generator", generator, &generator_class) &&
        (count == 0 || context_accepts_pointer(c, __func__, "words", words))) {
        recomputation_watch(c, generator);
        generator_draw(c, __func__, generator, words, count);
    }
    return hst_error(c);
}

void uniform_shape(struct shaping *s, const struct array *self, double from, double to,
                   hst_generator *generator) {
    (void)generator;
    if (!shape_expect_float(s, "self", self)) {
        return;
    }
    double lowest = dtype_round(self->dtype, from);
    double highest = dtype_round(self->dtype, to);
    if (!(from <= to) || !isfinite(lowest) || !isfinite(highest) || !isfinite(to - from)) {
        shape_fail(s, HST_ERR_ARGUMENT, "from %g to %g is not a finite range of %s", from, to,
                   hst_dtype_name(self->dtype));
    }
}

void randperm_shape(struct shaping *s, int64_t n, hst_generator *generator, hst_dtype dtype,
                    hst_device device) {
    (void)generator;
    (void)device;
    dtype = dtype == HST_DTYPE_NONE ? HST_I64 : dtype;
    if (n > 0 && n - 1 > dtype_last_whole_number(dtype)) {
        shape_fail(s, HST_ERR_TYPE, "%s cannot hold every number below %" PRId64,
                   hst_dtype_name(dtype), n);
    }
    shape_result(s, dtype, INTS(n));
}

void normal_shape(struct shaping *s, const struct array *self, double mean, double std,
                  hst_generator *generator) {
    (void)generator;
    if (shape_expect_float(s, "self", self) && !(isfinite(mean) && isfinite(std) && std >= 0)) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "mean and std must be finite and std not negative, but they are %g and %g", mean,
                   std);
    }
}

void random_from_shape(struct shaping *s, const struct array *self, int64_t from, hst_scalar to,
                       hst_generator *generator) {
    (void)generator;
    int64_t highest = dtype_last_whole_number(self->dtype);
    bool is_signed = self->dtype != HST_U8 && self->dtype != HST_BOOL;
    int64_t lowest = is_signed ? -highest - !dtype_is_float(self->dtype) : 0;
    bool has_end = to.kind != HST_KIND_NONE;
    if (has_end && to.integer <= from) {
        shape_fail(s, HST_ERR_ARGUMENT, "the range [%" PRId64 ", %" PRId64 ") is empty", from,
                   to.integer);
    } else if (from < lowest || (has_end ? to.integer - 1 : from) > highest) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "the range must lie from %" PRId64 " to %" PRId64
                   ", where %s holds every integer",
                   lowest, highest, hst_dtype_name(self->dtype));
    }
}

hst_status random_to_composite(hst_ctx *c, hst_tensor *self, int64_t to, hst_generator *generator) {
    return op_random_from_(c, self, 0, hst_int(to), generator);
}

hst_status random_composite(hst_ctx *c, hst_tensor *self, hst_generator *generator) {
    return op_random_from_(c, self, 0, NO_SCALAR, generator);
}

hst_tensor *rand_composite(hst_ctx *c, struct ints size, hst_generator *generator, hst_dtype dtype,
                           hst_device device) {
    hst_tensor *tensor = op_empty(c, size, dtype, device);
    op_uniform_(c, tensor, 0, 1, generator);
    return tensor;
}

hst_tensor *rand_like_composite(hst_ctx *c, hst_tensor *self, hst_generator *generator,
                                hst_dtype dtype, hst_device device) {
    hst_tensor *tensor = op_empty_like(c, self, dtype, device);
    op_uniform_(c, tensor, 0, 1, generator);
    return tensor;
}

hst_tensor *randn_composite(hst_ctx *c, struct ints size, hst_generator *generator, hst_dtype dtype,
                            hst_device device) {
    hst_tensor *tensor = op_empty(c, size, dtype, device);
    op_normal_(c, tensor, 0, 1, generator);
    return tensor;
}

hst_tensor *randn_like_composite(hst_ctx *c, hst_tensor *self, hst_generator *generator,
                                 hst_dtype dtype, hst_device device) {
    hst_tensor *tensor = op_empty_like(c, self, dtype, device);
    op_normal_(c, tensor, 0, 1, generator);
    return tensor;
}

/* Drawing over a copy of the parameters gives them a gradient of zero, as in PyTorch. */
hst_tensor *normal_tensor_tensor_composite(hst_ctx *c, hst_tensor *mean, hst_tensor *std,
                                           hst_generator *generator) {
    if (hst_item(c, op_all(c, op_ge_scalar(c, std, hst_int(0)), EMPTY_INTS, false)) == 0) {
        context_fail(c, HST_ERR_ARGUMENT, "normal", "std holds a negative number or NaN");
    }
    hst_tensor *draws = op_add(c, mean, std, hst_int(1));
    op_normal_(c, draws, 0, 1, generator);
    op_mul_(c, draws, op_detach(c, std));
    op_add_(c, draws, op_detach(c, mean), hst_int(1));
    return draws;
}

hst_tensor *normal_tensor_float_composite(hst_ctx *c, hst_tensor *mean, double std,
                                          hst_generator *generator) {
    hst_tensor *draws = op_clone(c, mean);
    op_normal_(c, draws, 0, std, generator);
    op_add_(c, draws, op_detach(c, mean), hst_int(1));
    return draws;
}

hst_tensor *normal_float_tensor_composite(hst_ctx *c, double mean, hst_tensor *std,
                                          hst_generator *generator) {
    return op_normal_tensor_tensor(c, scalar_like(c, hst_float(mean), std), std, generator);
}

hst_tensor *normal_float_float_composite(hst_ctx *c, double mean, double std, struct ints size,
                                         hst_generator *generator, hst_dtype dtype,
                                         hst_device device) {
    hst_tensor *tensor = op_empty(c, size, dtype, device);
    op_normal_(c, tensor, mean, std, generator);
    return tensor;
}

hst_tensor *randint_from_composite(hst_ctx *c, int64_t low, int64_t high, struct ints size,
                                   hst_generator *generator, hst_dtype dtype, hst_device device) {
    hst_tensor *tensor = op_empty(c, size, dtype == HST_DTYPE_NONE ? HST_I64 : dtype, device);
    op_random_from_(c, tensor, low, hst_int(high), generator);
    return tensor;
}

hst_tensor *randint_composite(hst_ctx *c, int64_t high, struct ints size, hst_generator *generator,
                              hst_dtype dtype, hst_device device) {
    return op_randint_from(c, 0, high, size, generator, dtype, device);
}

hst_tensor *randint_like_from_composite(hst_ctx *c, hst_tensor *self, int64_t low, int64_t high,
                                        hst_generator *generator, hst_dtype dtype,
                                        hst_device device) {
    hst_tensor *tensor = op_empty_like(c, self, dtype, device);
    op_random_from_(c, tensor, low, hst_int(high), generator);
    return tensor;
}

hst_tensor *randint_like_composite(hst_ctx *c, hst_tensor *self, int64_t high,
                                   hst_generator *generator, hst_dtype dtype, hst_device device) {
    return op_randint_like_from(c, self, 0, high, generator, dtype, device);
}

static bool check_probability(struct error *error, const char *origin, double p) {
    if (!(p >= 0 && p <= 1)) {
        error_set(error, HST_ERR_ARGUMENT, origin, "p must be from 0 to 1, but is %g", p);
    }
    return error->status == HST_OK;
}

void bernoulli_shape(struct shaping *s, const struct array *self, hst_generator *generator) {
    (void)generator;
    shape_expect_float(s, "self", self);
    shape_result(s, self->dtype, array_sizes(self));
}

void bernoulli_float_shape(struct shaping *s, const struct array *self, double p,
                           hst_generator *generator) {
    (void)self;
    (void)generator;
    check_probability(s->error, op_title(s->op), p);
}

hst_status bernoulli_tensor_composite(hst_ctx *c, hst_tensor *self, hst_tensor *p,
                                      hst_generator *generator) {
    if (!broadcasts_to(&p->array, &self->array)) {
        return context_fail(c, HST_ERR_SHAPE, "bernoulli_", "p, %s, does not broadcast to self, %s",
                            describe_array(&p->array).text, describe_array(&self->array).text);
    }
    return op_copy_(c, self,
                    op_bernoulli(c, op_expand(c, p, array_sizes(&self->array)), generator));
}

void multinomial_shape(struct shaping *s, const struct array *self, int64_t num_samples,
                       bool replacement, hst_generator *generator) {
    (void)generator;
    if (!shape_expect_float(s, "self", self)) {
        return;
    }
    if (self->rank < 1 || self->rank > 2 || self->sizes[self->rank - 1] == 0) {
        shape_fail(s, HST_ERR_SHAPE, "self must be a row of weights or a matrix of rows, but is %s",
                   describe_array(self).text);
    } else if (num_samples < 1) {
        shape_fail(s, HST_ERR_ARGUMENT, "num_samples must be positive, but is %" PRId64,
                   num_samples);
    } else if (!replacement && num_samples > self->sizes[self->rank - 1]) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "the rows of %s are too short for %" PRId64 " draws without replacement",
                   describe_array(self).text, num_samples);
    } else {
        shape_result(s, HST_I64,
                     self->rank == 1 ? INTS(num_samples) : INTS(self->sizes[0], num_samples));
    }
}

hst_tensor *dropout_composite(hst_ctx *c, hst_tensor *input, double p, bool training,
                              hst_generator *generator) {
    if (!check_probability(&c->error, "dropout", p)) {
        return NULL;
    }
    return training && p > 0 ? op_dropout_with_mask(c, input, p, generator).at[0] : input;
}

hst_status apply_dropout_composite(hst_ctx *c, hst_tensor *self, double p, bool training,
                                   hst_generator *generator) {
    hst_tensor *output = op_dropout(c, self, p, training, generator);
    return output == self ? HST_OK : op_copy_(c, self, output);
}

void dropout_with_mask_shape(struct shaping *s, const struct array *input, double p,
                             hst_generator *generator) {
    (void)generator;
    check_probability(s->error, op_title(s->op), p);
    shape_expect_float(s, "input", input);
    shape_result(s, input->dtype, array_sizes(input));
    shape_result(s, HST_BOOL, array_sizes(input));
}
