/* Shorthands for tests that define ops and register kernels. */
#ifndef SUPPORT_LIBRARY_H
#define SUPPORT_LIBRARY_H

#include "support/check.h"

/* The head of an hst_boxed_function. */
#define BOXED(name)                                                                                \
    static hst_status name(                                                                        \
        hst_ctx *c, __attribute__((unused)) const hst_op *op,                                      \
        __attribute__((unused)) const hst_value *arguments, __attribute__((unused)) int64_t count, \
        __attribute__((unused)) hst_list *results, __attribute__((unused)) void *user)

#define TENSOR_VALUE(handle) ((hst_value){HST_KIND_TENSOR, .as.tensor = (handle)})

/* Stands for two arguments: named values, and their number. */
#define NAMED(...)                          \
    (const hst_named_value[]){__VA_ARGS__}, \
        (int64_t)(sizeof((hst_named_value[]){__VA_ARGS__}) / sizeof(hst_named_value))

static inline hst_registration *add_boxed(hst_ctx *c, const hst_op *op, const char *backend,
                                          hst_boxed_function function, void *user,
                                          hst_destructor destroy) {
    hst_kernel kernel = {.size = sizeof kernel,
                         .signature = hst_op_signature(op),
                         .boxed = function,
                         .user = user,
                         .strided = HST_ALL_STRIDED};
    return hst_kernel_register(c, backend, &kernel, destroy);
}

/* Calls an op that takes one tensor and makes one. */
static inline hst_tensor *call_on(hst_ctx *c, const hst_op *op, hst_tensor *tensor) {
    hst_value result;
    hst_op_call(c, op, &TENSOR_VALUE(tensor), 1, &result, 1);
    return result.as.tensor;
}

/* A boxed kernel for such an op: what is underneath, plus 100. */
static inline hst_status add_hundred(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                                     int64_t count, hst_list *results, void *user) {
    (void)user;
    hst_value below;
    hst_op_call(c, op, arguments, count, &below, 1);
    return hst_list_append_tensor(c, results, NULL,
                                  hst_add_scalar(c, below.as.tensor, hst_int(100)));
}

/* Another, and the derivative that goes with it: x * x. */
static inline hst_status square_boxed(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                                      int64_t count, hst_list *results, void *user) {
    (void)op;
    (void)count;
    (void)user;
    hst_tensor *x = arguments[0].as.tensor;
    return hst_list_append_tensor(c, results, NULL, hst_mul(c, x, x));
}

static inline void save_first(hst_ctx *c, hst_recorded_call *call, const hst_value *arguments,
                              int64_t count, hst_list *results, void *user) {
    (void)count;
    (void)results;
    (void)user;
    hst_list_append(c, call->saved, NULL, &arguments[0]);
}

static inline void square_backward(hst_ctx *c, const hst_recorded_call *call, hst_list *incoming,
                                   hst_list *gradients, void *user) {
    (void)user;
    hst_tensor *twice = hst_mul_scalar(c, hst_list_tensor(c, call->saved, 0), hst_int(2));
    hst_list_append_tensor(c, gradients, NULL, hst_mul(c, hst_list_tensor(c, incoming, 0), twice));
}

#endif
