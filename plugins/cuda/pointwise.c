/* Which formula each pointwise op runs, and on which operands. */
#include "pointwise.h"

#include "families.h"
#include "formulas/selection.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* An op has a formula, or a function that picks one from its arguments and may edit them. */
struct rule {
    enum formula formula;
    enum formula (*choose)(struct cuda_call *k, hst_operand *operands);
};

static hst_operand real_operand(double value) {
    return (hst_operand){HST_KIND_FLOAT, .as.real = value};
}

static hst_operand integer_operand(int64_t value) {
    return (hst_operand){HST_KIND_INT, .as.integer = value};
}

static double value_of(const hst_operand *number) {
    return number->kind == HST_KIND_FLOAT ? number->as.real : (double)number->as.integer;
}

/* Of a type that is not floating, 0. */
static double largest_float(hst_dtype dtype) {
    return dtype == HST_F64    ? DBL_MAX
           : dtype == HST_F32  ? (double)FLT_MAX
           : dtype == HST_BF16 ? 0x1.FEp127
           : dtype == HST_F16  ? 0x1.FFCp15
                               : 0;
}

static bool computes_floats(const struct cuda_call *k) {
    return largest_float(k->compute) > 0;
}

/* An argument of a foreach op at one place in its lists. Any other is as it is. */
static hst_operand operand_at(const hst_operand *argument, int64_t place) {
    if (argument->kind == HST_KIND_TENSORS) {
        return (hst_operand){HST_KIND_TENSOR, .as.array = &argument->as.array[place]};
    }
    if (argument->kind == HST_KIND_SCALARS) {
        hst_scalar number = argument->as.scalars[place];
        return number.kind == HST_KIND_FLOAT ? real_operand(number.real)
                                             : integer_operand(number.integer);
    }
    return *argument;
}

static struct pointwise_job job_at(struct cuda_call *k, int64_t place) {
    const struct rule *rule = k->user;
    struct pointwise_job job = {.result = &k->call->results[place]};
    for (int i = 0; i < MOST_OPERANDS; i++) {
        /* The foreach forms of add and sub that take numbers have no alpha. */
        job.operands[i] = i < k->call->argument_count ? operand_at(&k->call->arguments[i], place)
                                                      : integer_operand(1);
    }
    job.formula = rule->choose ? rule->choose(k, job.operands) : rule->formula;
    return job;
}

static void run(struct cuda_call *k) {
    struct pointwise_job job = job_at(k, 0);
    pointwise_launch(k, &job);
}

/* Every place is checked before any is written. */
static void run_list(struct cuda_call *k) {
    int64_t count = k->call->result_count;
    struct pointwise_job *jobs = malloc((size_t)count * sizeof *jobs);
    if (!jobs) {
        cuda_fail(k, HST_ERR_NO_MEMORY, "out of memory: cannot describe the tensors of the list");
        return;
    }
    for (int64_t place = 0; place < count; place++) {
        jobs[place] = job_at(k, place);
    }
    pointwise_launch_list(k, jobs, count);
    free(jobs);
}

static enum formula choose_gelu(struct cuda_call *k, hst_operand *operands) {
    (void)k;
    return strcmp(operands[1].as.text, "tanh") == 0 ? FORMULA_tanh_gelu : FORMULA_exact_gelu;
}

static enum formula choose_gelu_backward(struct cuda_call *k, hst_operand *operands) {
    return choose_gelu(k, operands + 1) == FORMULA_tanh_gelu ? FORMULA_tanh_gelu_backward
                                                             : FORMULA_exact_gelu_backward;
}

static enum formula choose_clamp(struct cuda_call *k, hst_operand *operands) {
    (void)k;
    if (operands[1].kind == HST_KIND_NONE) {
        operands[1] = operands[2];
        return FORMULA_minimum;
    }
    return operands[2].kind == HST_KIND_NONE ? FORMULA_maximum : FORMULA_between;
}

static void check_divisor(struct cuda_call *k, const hst_operand *divisor) {
    static const char message[] = "integers cannot be divided by zero";
    if (computes_floats(k) || element_count(result_at(k, 0)) == 0) {
        return;
    }
    if (divisor->kind == HST_KIND_TENSOR) {
        alarm_if_any_is_zero(k, divisor->as.array, message);
    } else if (value_of(divisor) == 0) {
        cuda_fail(k, HST_ERR_ARGUMENT, "%s", message);
    }
}

static enum formula choose_floor_divide(struct cuda_call *k, hst_operand *operands) {
    check_divisor(k, &operands[1]);
    return FORMULA_floored;
}

static enum formula choose_remainder(struct cuda_call *k, hst_operand *operands) {
    check_divisor(k, &operands[1]);
    return FORMULA_modulo;
}

static enum formula choose_division(struct cuda_call *k, hst_operand *operands) {
    if (operands[2].kind == HST_KIND_NONE) {
        return FORMULA_div;
    }
    check_divisor(k, &operands[1]);
    return strcmp(operands[2].as.text, "floor") == 0 ? FORMULA_floored : FORMULA_truncated;
}

static enum formula choose_power(struct cuda_call *k, hst_operand *operands) {
    double exponent = value_of(&operands[1]);
    if (!computes_floats(k)) {
        if (exponent < 0) {
            cuda_fail(k, HST_ERR_ARGUMENT, "integers cannot be raised to the negative power %g",
                      exponent);
        }
        return FORMULA_pow;
    }
    return exponent == 1      ? FORMULA_identity
           : exponent == 2    ? FORMULA_square
           : exponent == 3    ? FORMULA_cube
           : exponent == 0.5  ? FORMULA_sqrt
           : exponent == -0.5 ? FORMULA_rsqrt
           : exponent == -1   ? FORMULA_reciprocal
           : exponent == -2   ? FORMULA_inverse_square
                              : FORMULA_pow;
}

static enum formula choose_bitwise_not(struct cuda_call *k, hst_operand *operands) {
    operands[1] = integer_operand(k->compute == HST_BOOL ? 1 : -1); /* every bit that it has */
    return FORMULA_bitwise_xor;
}

static enum formula choose_binary(struct cuda_call *k, hst_operand *operands) {
    alarm_unless_probabilities(
        k, operands[0].as.array,
        "input has elements outside [0, 1]; for logits use binary_cross_entropy_with_logits");
    alarm_unless_probabilities(k, operands[1].as.array, "target has elements outside [0, 1]");
    return FORMULA_binary;
}

static enum formula choose_round_decimals(struct cuda_call *k, hst_operand *operands) {
    (void)k;
    double decimals = value_of(&operands[1]);
    operands[1] = real_operand(pow(10, fabs(decimals)));
    return decimals < 0 ? FORMULA_round_tens : FORMULA_round_fraction;
}

static enum formula choose_nan_to_num(struct cuda_call *k, hst_operand *operands) {
    const double defaults[] = {0, largest_float(k->compute), -largest_float(k->compute)};
    for (int i = 0; i < COUNT_OF(defaults); i++) {
        if (operands[1 + i].kind == HST_KIND_NONE) {
            operands[1 + i] = real_operand(defaults[i]);
        }
    }
    return FORMULA_replace_specials;
}

static void masked_fill(struct cuda_call *k) {
    const hst_operand *arguments = k->call->arguments;
    hst_operand value = arguments[2];
    hst_array bounded;
    bool is_bool = k->compute == HST_BOOL;
    if (element_count(result_at(k, 0)) == 0) {
        return;
    }
    if (is_bool || computes_floats(k)) {
        double largest = is_bool ? 1 : largest_float(k->compute);
        if (value.kind == HST_KIND_TENSOR) {
            bounded = cuda_scratch_array(k, is_bool ? HST_BOOL : HST_F64, NULL, 0);
            copy_kept_finite(k, &bounded, value.as.array, largest);
            value.as.array = &bounded;
        } else {
            value = is_bool ? integer_operand(value_of(&value) != 0)
                            : real_operand(kept_finite(value_of(&value), largest));
        }
    }
    pointwise_launch(k, &(struct pointwise_job){
                            FORMULA_where, result_at(k, 0), {arguments[1], value, arguments[0]}});
}

#define COPES .strided = HST_ALL_STRIDED, .converts = true, .promotes = true
#define FIXED(name) (&(const struct rule){.formula = FORMULA_##name})
#define CHOICE(name) (&(const struct rule){.choose = choose_##name})

/* clang-format off */
#define PLAIN(op, formula) {op, run, FIXED(formula), COPES}
#define CHOSEN(op, choice) {op, run, CHOICE(choice), COPES}
#define FOREACH(op, formula) {op, run_list, FIXED(formula), COPES}
/* clang-format on */

const struct cuda_kernel pointwise_kernels[] = {
    PLAIN("relu", relu),
    PLAIN("_relu_backward", relu_backward),
    PLAIN("sigmoid", sigmoid),
    PLAIN("_sigmoid_backward", sigmoid_backward),
    PLAIN("tanh", tanh),
    PLAIN("_tanh_backward", tanh_backward),
    PLAIN("leaky_relu", leaky_relu),
    PLAIN("_leaky_relu_backward", leaky_relu_backward),
    PLAIN("elu", elu),
    PLAIN("_elu_backward", elu_backward),
    CHOSEN("gelu", gelu),
    CHOSEN("_gelu_backward", gelu_backward),
    PLAIN("silu", silu),
    PLAIN("_silu_backward", silu_backward),
    PLAIN("softplus", softplus),
    PLAIN("_softplus_backward", softplus_backward),
    PLAIN("logsigmoid", logsigmoid),
    PLAIN("_logsigmoid_backward", logsigmoid_backward),
    CHOSEN("hardtanh", clamp),
    PLAIN("relu6", relu6),
    PLAIN("add.Tensor", add),
    PLAIN("add.Scalar", add),
    PLAIN("sub.Tensor", sub),
    PLAIN("sub.Scalar", sub),
    PLAIN("rsub.Tensor", rsub),
    PLAIN("rsub.Scalar", rsub),
    PLAIN("mul.Tensor", mul),
    PLAIN("mul.Scalar", mul),
    PLAIN("div.Tensor", div),
    PLAIN("div.Scalar", div),
    CHOSEN("div.Tensor_mode", division),
    CHOSEN("div.Scalar_mode", division),
    PLAIN("_divisor_backward", divisor_backward),
    CHOSEN("floor_divide.Tensor", floor_divide),
    CHOSEN("floor_divide.Scalar", floor_divide),
    CHOSEN("remainder.Tensor", remainder),
    CHOSEN("remainder.Scalar", remainder),
    CHOSEN("remainder.Scalar_Tensor", remainder),
    PLAIN("pow.Tensor_Tensor", pow),
    CHOSEN("pow.Tensor_Scalar", power),
    PLAIN("pow.Scalar", pow),
    PLAIN("atan2", atan2),
    PLAIN("lerp.Tensor", lerp),
    PLAIN("lerp.Scalar", lerp),
    PLAIN("addcmul", addcmul),
    PLAIN("addcdiv", addcdiv),
    PLAIN("eq.Tensor", eq),
    PLAIN("eq.Scalar", eq),
    PLAIN("ne.Tensor", ne),
    PLAIN("ne.Scalar", ne),
    PLAIN("lt.Tensor", lt),
    PLAIN("lt.Scalar", lt),
    PLAIN("le.Tensor", le),
    PLAIN("le.Scalar", le),
    PLAIN("gt.Tensor", gt),
    PLAIN("gt.Scalar", gt),
    PLAIN("ge.Tensor", ge),
    PLAIN("ge.Scalar", ge),
    PLAIN("isnan", isnan),
    PLAIN("isinf", isinf),
    PLAIN("isfinite", isfinite),
    PLAIN("logical_not", logical_not),
    PLAIN("logical_and", logical_and),
    PLAIN("logical_or", logical_or),
    PLAIN("logical_xor", logical_xor),
    CHOSEN("bitwise_not", bitwise_not),
    PLAIN("bitwise_and.Tensor", bitwise_and),
    PLAIN("bitwise_and.Scalar", bitwise_and),
    PLAIN("bitwise_or.Tensor", bitwise_or),
    PLAIN("bitwise_or.Scalar", bitwise_or),
    PLAIN("bitwise_xor.Tensor", bitwise_xor),
    PLAIN("bitwise_xor.Scalar", bitwise_xor),
    PLAIN("_l1_loss", l1_terms),
    PLAIN("_huber_loss", huber_terms),
    PLAIN("_huber_loss_backward", huber_backward),
    CHOSEN("_binary_cross_entropy", binary),
    PLAIN("_binary_cross_entropy_backward", binary_backward),
    PLAIN("_binary_cross_entropy_with_logits", logistic_terms),
    PLAIN("_binary_cross_entropy_with_logits_backward", logistic_backward),
    PLAIN("_kl_div", divergence_terms),
    PLAIN("_kl_div.log_target", log_divergence_terms),
    PLAIN("_fake_quantize", fake_quantize),
    PLAIN("_dropout_backward", dropout_backward),
    PLAIN("where.self", where),
    PLAIN("where.ScalarOther", where),
    PLAIN("where.ScalarSelf", where),
    PLAIN("where.Scalar", where),
    {"masked_fill.Scalar", masked_fill, NULL, COPES},
    {"masked_fill.Tensor", masked_fill, NULL, COPES},
    PLAIN("maximum", maximum),
    PLAIN("minimum", minimum),
    PLAIN("_maximum.Scalar", maximum),
    PLAIN("_minimum.Scalar", minimum),
    PLAIN("_maximum_backward", maximum_backward),
    CHOSEN("clamp", clamp),
    CHOSEN("clamp.Tensor", clamp),
    PLAIN("clamp_min", maximum),
    PLAIN("clamp_min.Tensor", maximum),
    PLAIN("clamp_max", minimum),
    PLAIN("clamp_max.Tensor", minimum),
    PLAIN("_clamp_backward", clamp_backward),
    PLAIN("neg", neg),
    PLAIN("abs", abs),
    PLAIN("sign", sign),
    PLAIN("square", square),
    PLAIN("sqrt", sqrt),
    PLAIN("rsqrt", rsqrt),
    PLAIN("reciprocal", reciprocal),
    PLAIN("exp", exp),
    PLAIN("exp2", exp2),
    PLAIN("expm1", expm1),
    PLAIN("log", log),
    PLAIN("log2", log2),
    PLAIN("log10", log10),
    PLAIN("log1p", log1p),
    PLAIN("sin", sin),
    PLAIN("cos", cos),
    PLAIN("tan", tan),
    PLAIN("atan", atan),
    PLAIN("asin", asin),
    PLAIN("acos", acos),
    PLAIN("sinh", sinh),
    PLAIN("cosh", cosh),
    PLAIN("erf", erf),
    PLAIN("floor", floor),
    PLAIN("ceil", ceil),
    PLAIN("round", round),
    CHOSEN("round.decimals", round_decimals),
    PLAIN("trunc", trunc),
    CHOSEN("nan_to_num", nan_to_num),

    FOREACH("_foreach_sigmoid", sigmoid),
    FOREACH("_foreach_tanh", tanh),
    FOREACH("_foreach_add.List", add),
    FOREACH("_foreach_add.Tensor", add),
    FOREACH("_foreach_add.Scalar", add),
    FOREACH("_foreach_add.ScalarList", add),
    FOREACH("_foreach_sub.List", sub),
    FOREACH("_foreach_sub.Scalar", sub),
    FOREACH("_foreach_sub.ScalarList", sub),
    FOREACH("_foreach_mul.List", mul),
    FOREACH("_foreach_mul.Tensor", mul),
    FOREACH("_foreach_mul.Scalar", mul),
    FOREACH("_foreach_mul.ScalarList", mul),
    FOREACH("_foreach_div.List", div),
    FOREACH("_foreach_div.Tensor", div),
    FOREACH("_foreach_div.Scalar", div),
    FOREACH("_foreach_div.ScalarList", div),
    FOREACH("_foreach_pow.List", pow),
    {"_foreach_pow.Scalar", run_list, CHOICE(power), COPES},
    {"_foreach_pow.ScalarList", run_list, CHOICE(power), COPES},
    FOREACH("_foreach_pow.ScalarAndTensor", pow),
    FOREACH("_foreach_lerp.List", lerp),
    FOREACH("_foreach_lerp.Scalar", lerp),
    FOREACH("_foreach_lerp.ScalarList", lerp),
    FOREACH("_foreach_addcmul.Scalar", addcmul),
    FOREACH("_foreach_addcmul.ScalarList", addcmul),
    FOREACH("_foreach_addcmul.Tensor", addcmul),
    FOREACH("_foreach_addcdiv.Scalar", addcdiv),
    FOREACH("_foreach_addcdiv.ScalarList", addcdiv),
    FOREACH("_foreach_addcdiv.Tensor", addcdiv),
    FOREACH("_foreach_maximum.List", maximum),
    FOREACH("_foreach_minimum.List", minimum),
    FOREACH("_foreach_maximum.Scalar", maximum),
    FOREACH("_foreach_maximum.ScalarList", maximum),
    FOREACH("_foreach_minimum.Scalar", minimum),
    FOREACH("_foreach_minimum.ScalarList", minimum),
    FOREACH("_foreach_clamp_min.Scalar", maximum),
    FOREACH("_foreach_clamp_min.ScalarList", maximum),
    FOREACH("_foreach_clamp_min.List", maximum),
    FOREACH("_foreach_clamp_max.Scalar", minimum),
    FOREACH("_foreach_clamp_max.ScalarList", minimum),
    FOREACH("_foreach_clamp_max.List", minimum),
    FOREACH("_foreach_neg", neg),
    FOREACH("_foreach_abs", abs),
    FOREACH("_foreach_sign", sign),
    FOREACH("_foreach_square", square),
    FOREACH("_foreach_sqrt", sqrt),
    FOREACH("_foreach_rsqrt", rsqrt),
    FOREACH("_foreach_reciprocal", reciprocal),
    FOREACH("_foreach_exp", exp),
    FOREACH("_foreach_exp2", exp2),
    FOREACH("_foreach_expm1", expm1),
    FOREACH("_foreach_log", log),
    FOREACH("_foreach_log2", log2),
    FOREACH("_foreach_log10", log10),
    FOREACH("_foreach_log1p", log1p),
    FOREACH("_foreach_sin", sin),
    FOREACH("_foreach_cos", cos),
    FOREACH("_foreach_tan", tan),
    FOREACH("_foreach_atan", atan),
    FOREACH("_foreach_asin", asin),
    FOREACH("_foreach_acos", acos),
    FOREACH("_foreach_sinh", sinh),
    FOREACH("_foreach_cosh", cosh),
    FOREACH("_foreach_erf", erf),
    FOREACH("_foreach_floor", floor),
    FOREACH("_foreach_ceil", ceil),
    FOREACH("_foreach_round", round),
    FOREACH("_foreach_trunc", trunc),
    {0},
};
