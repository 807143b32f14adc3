/* Defines two ops and overrides a built-in kernel, and checks each result. docs/custom-ops.md walks
 * through it. */
#include <halfstep/halfstep.h>

#include <math.h>
#include <stdio.h>

static const char softclip_schema[] = "mylib::softclip(Tensor x, float limit=1.0) -> Tensor";

/* For every backend: checks the arguments, and makes the result. */
static hst_status softclip_shape(hst_kernel_call *call) {
    const hst_array *x = call->arguments[0].as.array;
    if (!(call->arguments[1].as.real > 0)) {
        return call->fail(call, HST_ERR_ARGUMENT, "limit must be positive");
    }
    call->new_result(call, (hst_dtype)x->dtype, x->sizes, x->rank);
    return HST_OK;
}

/* y = limit * tanh(x / limit). Both arrays are row-major, with no gaps. */
static hst_status softclip_cpu(hst_kernel_call *call) {
    const hst_array *x = call->arguments[0].as.array;
    float limit = (float)call->arguments[1].as.real;
    if (x->dtype != HST_F32) {
        return call->fail(call, HST_ERR_TYPE, "x must be f32");
    }
    int64_t count = 1;
    for (int64_t dim = 0; dim < x->rank; dim++) {
        count *= x->sizes[dim];
    }
    const float *from = x->data;
    float *to = call->results[0].data;
    for (int64_t i = 0; i < count; i++) {
        to[i] = limit * tanhf(from[i] / limit);
    }
    return HST_OK;
}

static void softclip_save(hst_ctx *c, hst_recorded_call *call, const hst_value *arguments,
                          int64_t argument_count, hst_list *results, void *user) {
    (void)argument_count;
    (void)user;
    hst_list_append_tensor(c, call->saved, "y", hst_list_tensor(c, results, 0));
    hst_list_append(c, call->saved, "limit", &arguments[1]);
}

/* dy/dx = 1 - (y / limit)^2. It is written in ops, so it has a derivative too. */
static void softclip_backward(hst_ctx *c, const hst_recorded_call *call, hst_list *result_gradients,
                              hst_list *gradients, void *user) {
    (void)user;
    hst_value limit;
    hst_list_peek(c, call->saved, 1, &limit);
    hst_tensor *y = hst_list_tensor(c, call->saved, 0);
    hst_tensor *flatness = hst_square(c, hst_div_scalar(c, y, hst_float(limit.as.real)));
    hst_tensor *incoming = hst_list_tensor(c, result_gradients, 0);
    hst_list_append_tensor(c, gradients, NULL,
                           hst_sub(c, incoming, hst_mul(c, incoming, flatness)));
}

static void define_softclip(hst_ctx *c) {
    hst_op_define_options options;
    hst_op_define_options_init(&options, sizeof options);
    options.doc = "Squeezes x smoothly into (-limit, limit).";
    options.autocast = "f32";
    options.shape = softclip_shape;
    const hst_op *op = hst_op_define_with(c, softclip_schema, &options);

    hst_kernel kernel = {.size = sizeof kernel, .signature = softclip_schema, .run = softclip_cpu};
    hst_kernel_register(c, "cpu", &kernel, NULL);
    hst_derivative_register(c, op, softclip_save, softclip_backward, NULL, NULL);
}

static hst_tensor *softclip(hst_ctx *c, hst_tensor *x, double limit) {
    hst_named_value arguments[] = {{NULL, {HST_KIND_TENSOR, .as.tensor = x}},
                                   {"limit", {HST_KIND_FLOAT, .as.real = limit}}};
    return hst_list_tensor(c, hst_op_call_named(c, "mylib::softclip", arguments, 2), 0);
}

/* A composite, with two results. It serves every backend and needs no derivative. */
static hst_status standardize(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                              int64_t argument_count, hst_list *results, void *user) {
    (void)op;
    (void)argument_count;
    (void)user;
    hst_tensor *mean = hst_mean(c, arguments[0].as.tensor);
    hst_tensor *centred = hst_sub(c, arguments[0].as.tensor, mean);
    hst_tensor *deviation = hst_sqrt(c, hst_mean(c, hst_square(c, centred)));
    hst_list_append_tensor(c, results, NULL, hst_div(c, centred, deviation));
    return hst_list_append_tensor(c, results, NULL, mean);
}

/* Counts the calls of whichever op it overrides. Calling that op reaches the kernel underneath. */
static hst_status count_calls(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                              int64_t argument_count, hst_list *results, void *user) {
    ++*(int *)user;
    hst_value result;
    hst_op_call(c, op, arguments, argument_count, &result, 1);
    return hst_list_append(c, results, NULL, &result);
}

static bool check(hst_ctx *c, const char *what, double actual, double wanted) {
    bool holds = hst_ok(c) && fabs(actual - wanted) <= 1e-6;
    printf("%-34s %9.6f%s\n", what, actual, holds ? "" : "  WRONG");
    return holds;
}

static bool check_softclip(hst_ctx *c) {
    hst_tensor *x = hst_tensor_from(c, (float[]){3}, 1, HST_F32, NULL, 0);
    hst_set_requires_grad(c, x, true);
    hst_tensor *y = softclip(c, x, 2);

    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.inputs = &x;
    options.inputs_count = 1;
    options.create_graph = true;
    hst_tensor *slope = hst_list_tensor(c, hst_gradients(c, y, &options), 0);
    hst_backward(c, slope);

    /* The kernel takes only f32, which its policy gives it. */
    hst_scope region = hst_autocast_begin(c, HST_F16);
    double from_f16 = hst_item(c, softclip(c, hst_to(c, x, HST_F16), 2));
    hst_scope_end(c, region);

    double t = tanh(1.5);
    return check(c, "softclip(3, limit=2)", hst_item(c, y), 2 * t) &&
           check(c, "its derivative", hst_item(c, slope), 1 - t * t) &&
           check(c, "its second derivative", hst_item(c, hst_grad(c, x)), -t * (1 - t * t)) &&
           check(c, "of f16, in an autocast region", from_f16, 2 * t);
}

static bool check_composite(hst_ctx *c) {
    const hst_op *op = hst_op_define(c, "mylib::standardize(Tensor x) -> (Tensor, Tensor mean)");
    hst_composite_register(c, op, standardize, NULL, NULL);

    hst_tensor *x = hst_tensor_from(c, (float[]){1, 5}, 2, HST_F32, (int64_t[]){2}, 1);
    hst_set_requires_grad(c, x, true);
    hst_value results[2];
    hst_op_call(c, op, &(hst_value){HST_KIND_TENSOR, .as.tensor = x}, 1, results, 2);
    hst_backward(c, results[1].as.tensor);
    return check(c, "standardize([1, 5])[1]",
                 hst_item(c, hst_select(c, results[0].as.tensor, 0, 1)), 1) &&
           check(c, "the gradient of its mean", hst_item(c, hst_select(c, hst_grad(c, x), 0, 0)),
                 0.5);
}

static bool check_override(hst_ctx *c) {
    int calls = 0;
    hst_kernel kernel = {.size = sizeof kernel,
                         .signature = "exp(Tensor self) -> Tensor",
                         .boxed = count_calls,
                         .user = &calls};
    hst_registration *override = hst_kernel_register(c, "cpu", &kernel, NULL);

    hst_tensor *x = hst_exp(c, hst_tensor_from(c, (float[]){-1}, 1, HST_F32, NULL, 0));
    hst_exp_(c, x);
    hst_foreach_exp(c, (hst_tensor *[]){x, x}, 2);
    hst_registration_remove(c, override);
    hst_exp(c, x);
    return check(c, "exp(exp(-1)), overridden", hst_item(c, x), exp(exp(-1))) &&
           check(c, "calls that the override saw", calls, 4);
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    define_softclip(c);
    bool passed = check_softclip(c) && check_composite(c) && check_override(c);
    if (!hst_ok(c)) {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return passed ? 0 : 1;
}
