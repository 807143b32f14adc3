/* The initializers of torch.nn.init. They record nothing, so they can be given a parameter. */
#include "base/compiler.h"
#include "ops/shapes.h"

#include <halfstep/autograd.h>

#include <math.h>
#include <string.h>

/* How many inputs feed an output of a weight [outputs, inputs, kernel...], and the reverse. */
struct fans {
    double in, out;
};

static struct fans fans_of(hst_ctx *c, const char *origin, const struct array *weight) {
    if (weight->rank < 2 || !dtype_is_float(weight->dtype)) {
        context_fail(c, weight->rank < 2 ? HST_ERR_SHAPE : HST_ERR_TYPE, origin,
                     "self must be a floating weight of at least 2 dimensions, but is %s",
                     describe_array(weight).text);
    }
    if (!context_ok(c) || array_count(weight) == 0) {
        return (struct fans){1, 1};
    }
    double count = (double)array_count(weight);
    return (struct fans){count / (double)weight->sizes[0], count / (double)weight->sizes[1]};
}

/* The factor that makes up for the variance which a nonlinearity takes away. */
static double gain_of(hst_ctx *c, const char *origin, const char *nonlinearity, double slope) {
    const struct {
        const char *name;
        double gain;
    } gains[] = {
        {"leaky_relu", sqrt(2 / (1 + slope * slope))},
        {"relu", M_SQRT2},
        {"tanh", 5.0 / 3},
        {"selu", 0.75},
        {"sigmoid", 1},
        {"linear", 1},
        {"conv1d", 1},
        {"conv2d", 1},
        {"conv3d", 1},
        {"conv_transpose1d", 1},
        {"conv_transpose2d", 1},
        {"conv_transpose3d", 1},
    };
    for (int i = 0; i < COUNT_OF(gains); i++) {
        if (strcmp(gains[i].name, nonlinearity) == 0) {
            return gains[i].gain;
        }
    }
    context_fail(c, HST_ERR_ARGUMENT, origin, "no gain is known for the nonlinearity \"%s\"",
                 nonlinearity);
    return 1;
}

static double kaiming_deviation(hst_ctx *c, const char *origin, const hst_tensor *self,
                                double slope, const char *mode, const char *nonlinearity) {
    struct fans fans = fans_of(c, origin, &self->array);
    bool is_fan_in = strcmp(mode, "fan_in") == 0;
    if (!is_fan_in && strcmp(mode, "fan_out") != 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "mode must be \"fan_in\" or \"fan_out\", but is \"%s\"", mode);
    }
    return gain_of(c, origin, nonlinearity, slope) / sqrt(is_fan_in ? fans.in : fans.out);
}

static double xavier_deviation(hst_ctx *c, const char *origin, const hst_tensor *self,
                               double gain) {
    struct fans fans = fans_of(c, origin, &self->array);
    if (!(gain >= 0) || isinf(gain)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "gain must be finite and not negative, but is %g",
                     gain);
    }
    return gain * sqrt(2 / (fans.in + fans.out));
}

/* The no-grad scopes below end with the composite's own. */

static hst_status draw_uniform(hst_ctx *c, hst_tensor *self, double deviation,
                               hst_generator *generator) {
    double bound = sqrt(3) * deviation;
    hst_no_grad_begin(c);
    return op_uniform_(c, self, -bound, bound, generator);
}

static hst_status draw_normal(hst_ctx *c, hst_tensor *self, double deviation,
                              hst_generator *generator) {
    hst_no_grad_begin(c);
    return op_normal_(c, self, 0, deviation, generator);
}

hst_status kaiming_uniform_composite(hst_ctx *c, hst_tensor *self, double a, const char *mode,
                                     const char *nonlinearity, hst_generator *generator) {
    double deviation = kaiming_deviation(c, "kaiming_uniform_", self, a, mode, nonlinearity);
    return draw_uniform(c, self, deviation, generator);
}

hst_status kaiming_normal_composite(hst_ctx *c, hst_tensor *self, double a, const char *mode,
                                    const char *nonlinearity, hst_generator *generator) {
    double deviation = kaiming_deviation(c, "kaiming_normal_", self, a, mode, nonlinearity);
    return draw_normal(c, self, deviation, generator);
}

hst_status xavier_uniform_composite(hst_ctx *c, hst_tensor *self, double gain,
                                    hst_generator *generator) {
    return draw_uniform(c, self, xavier_deviation(c, "xavier_uniform_", self, gain), generator);
}

hst_status xavier_normal_composite(hst_ctx *c, hst_tensor *self, double gain,
                                   hst_generator *generator) {
    return draw_normal(c, self, xavier_deviation(c, "xavier_normal_", self, gain), generator);
}

hst_status trunc_normal_composite(hst_ctx *c, hst_tensor *self, double mean, double std, double a,
                                  double b, hst_generator *generator) {
    hst_no_grad_begin(c);
    return op_truncated_normal_(c, self, mean, std, a, b, generator);
}

void truncated_normal_shape(struct shaping *s, const struct array *self, double mean, double std,
                            double a, double b, hst_generator *generator) {
    normal_shape(s, self, mean, std, generator);
    bool is_in_reach = std > 0 && (a - mean) / std < 0x1p500 && (b - mean) / std > -0x1p500;
    if (!(a <= b) || !is_in_reach) {
        shape_fail(s, HST_ERR_ARGUMENT,
                   "nothing from %g to %g can be drawn with mean %g and std %g", a, b, mean, std);
    }
}
