/* What the stock layers are built from.
 *
 * PyTorch names a layer's tensors and settings after the arguments of its function, so most layers
 * are just an op whose arguments are filled in by name. */
#ifndef NN_LAYER_H
#define NN_LAYER_H

#include "core/options.h"
#include "dispatch/boxed.h"
#include "generated/op_functions.h"
#include "nn/module.h"

#include <halfstep/nn.h>

/* Defines `type`_defaults from the field initialisers that follow, and the public `type`_init. */
#define DEFINE_OPTIONS(type, ...)                                    \
    static const type type##_defaults = {__VA_ARGS__};               \
    void type##_init(type *options, size_t size) {                   \
        options_init(options, size, &type##_defaults, sizeof(type)); \
    }

/* Declares `name`: the defaults with the caller's options, which may be NULL, laid over them. */
#define READ_OPTIONS(c, origin, type, name, given) \
    type name = type##_defaults;                   \
    options_read(c, origin, &(name), sizeof(name), given)

/* An argument of the op that is fixed when the layer is made. A tensor becomes a buffer, and
 * none sets nothing. */
struct layer_setting {
    const char *name;
    hst_value value;
};

#define SETTINGS(...) ((const struct layer_setting[]){__VA_ARGS__, {0}})
#define NO_SETTINGS ((const struct layer_setting[]){{0}})

/* A layer whose inputs are the first `input_count` arguments of the op. Each later argument is the
 * module's tensor of that name, a setting, the mode if it is called `training`, or the default. */
hst_module *layer_of_op(hst_ctx *c, const char *kind, const char *op_name, int input_count,
                        const struct layer_setting *settings);

/* Fails unless `value`, the argument called `name`, is at least `least`. */
bool layer_check_least(hst_ctx *c, const char *kind, const char *name, int64_t value,
                       int64_t least);

/* Fails unless `value` is from 0 to 1. */
bool layer_check_fraction(hst_ctx *c, const char *kind, const char *name, double value);

/* Fails unless `whole` falls into `parts` equal parts, of which there is at least one. */
bool layer_check_divides(hst_ctx *c, const char *kind, const char *parts_name, int64_t parts,
                         const char *whole_name, int64_t whole);

/* An f32 tensor filled with `value`, and one drawn from the uniform distribution within `bound`. */
hst_tensor *layer_constant(hst_ctx *c, struct ints sizes, double value);
hst_tensor *layer_uniform(hst_ctx *c, struct ints sizes, double bound);

/* Zeros that take no memory, to stand for a tensor until its elements are at hand. */
hst_tensor *layer_stand_in(hst_ctx *c, struct ints sizes, hst_dtype dtype);

/* A table [count, features] drawn from the standard normal distribution, with zeros in the row
 * `padding_idx` unless that is -1. It checks all of these. */
hst_tensor *layer_table(hst_ctx *c, const char *kind, int64_t count, int64_t features,
                        int64_t padding_idx, int64_t dtype);

/* Adds "weight", and "bias" unless its size is negative, both uniform within 1 / sqrt(fan in). The
 * fan in is the product of the weight's sizes but the first. */
void layer_add_weights(hst_ctx *c, hst_module *module, struct ints sizes, int64_t bias_size);

#endif
