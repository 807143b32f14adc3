/* A backend from outside the library. docs/backends.md walks through it.
 *
 * "toy" has memory, copies and one kernel, and gets the rest of add from the core. "lazy" is the
 * same table with the CPU fallback, so every op works on it. */
#include <halfstep/halfstep.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The backend */

enum {
    DEVICE_COUNT = 2
};

/* A backend that several threads use would count atomically. */
static int adds_on[DEVICE_COUNT];

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)user, (void)index, (void)fault;
    *data = malloc((size_t)bytes);
    return *data ? HST_OK : HST_ERR_NO_MEMORY;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user, (void)index, (void)bytes;
    free(data);
}

static hst_status copy(void *user, const hst_copy *run, hst_fault *fault) {
    (void)user, (void)fault;
    memcpy(run->to, run->from, (size_t)run->bytes);
    return HST_OK;
}

/* It declares no strides and no promotion, so its tensors come row-major, and of one size and type.
 */
static hst_status add(hst_kernel_call *call) {
    if (call->compute != HST_F32) {
        return call->fail(call, HST_ERR_TYPE, "toy adds only f32");
    }
    const float *self = call->arguments[0].as.array->data;
    const float *other = call->arguments[1].as.array->data;
    const hst_operand *number = &call->arguments[2];
    float alpha =
        number->kind == HST_KIND_FLOAT ? (float)number->as.real : (float)number->as.integer;
    const hst_array *result = &call->results[0];
    int64_t count = 1;
    for (int64_t dim = 0; dim < result->rank; dim++) {
        count *= result->sizes[dim];
    }
    for (int64_t i = 0; i < count; i++) {
        ((float *)result->data)[i] = self[i] + alpha * other[i];
    }
    adds_on[call->index]++;
    return HST_OK;
}

static const hst_kernel kernels[] = {
    {.size = sizeof(hst_kernel),
     .signature = "add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor",
     .run = add},
};

static const hst_backend toy = {
    .size = sizeof(hst_backend),
    .name = "toy",
    .device_count = DEVICE_COUNT,
    .allocate = allocate,
    .free = release,
    .kernels = kernels,
    .kernel_count = sizeof kernels / sizeof *kernels,
    .copy = copy,
};

/* Its use */

static int failures;

static void check(hst_ctx *c, bool holds, const char *claim) {
    printf("%s: %s\n", holds && hst_ok(c) ? "ok" : "FAILED", claim);
    failures += !holds || !hst_ok(c);
}

static hst_tensor *vector(hst_ctx *c, hst_device device, float a, float b, float d) {
    return hst_to_device(c, hst_tensor_from(c, (float[]){a, b, d}, 3, HST_F32, (int64_t[]){3}, 1),
                         device);
}

static bool holds(hst_ctx *c, hst_tensor *tensor, float a, float b, float d) {
    float got[3];
    return hst_tensor_read(c, tensor, got, 3, HST_F32) == HST_OK && got[0] == a && got[1] == b &&
           got[2] == d;
}

static void use_one_kernel(hst_ctx *c) {
    hst_backend_register(c, &toy);
    hst_device device = hst_device_parse(c, "toy:1");
    hst_tensor *x = vector(c, device, 1, 2, 3);
    hst_tensor *sum = hst_add(c, x, vector(c, device, 10, 20, 30));
    check(c, holds(c, sum, 11, 22, 33) && hst_tensor_device(c, sum) == device, "add runs on toy:1");
    hst_add_(c, sum, x);
    check(c, holds(c, sum, 12, 24, 36), "the same kernel serves add_");
    check(c, adds_on[0] == 0 && adds_on[1] == 2, "it ran twice, on device 1");

    hst_mul(c, x, x);
    bool is_refused = hst_error(c) == HST_ERR_UNSUPPORTED;
    printf("    %s\n", hst_error_message(c));
    hst_error_clear(c);
    check(c, is_refused, "an op with no kernel is an error");
}

static void use_the_fallback(hst_ctx *c) {
    hst_backend lazy = toy;
    lazy.name = "lazy";
    lazy.fallback = hst_cpu_fallback;
    hst_device device = hst_backend_register(c, &lazy);

    hst_tensor *x = vector(c, HST_CPU, 1, 2, 3);
    hst_set_requires_grad(c, x, true);
    hst_tensor *moved = hst_to_device(c, x, device);
    hst_tensor *y = hst_add(c, hst_mul(c, moved, moved), moved);
    check(c, holds(c, y, 2, 6, 12), "x * x + x runs on lazy:0");
    check(c,
          hst_cpu_fallback_calls(device, hst_op_find(c, "mul.Tensor")) == 1 &&
              hst_cpu_fallback_calls(device, hst_op_find(c, "add.Tensor")) == 0,
          "mul went through the CPU, and add did not");
    hst_backward(c, hst_sum(c, y));
    check(c, holds(c, hst_grad(c, x), 3, 5, 7), "the gradient 2 * x + 1 comes back to the CPU");
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    use_one_kernel(c);
    use_the_fallback(c);
    if (!hst_ok(c)) {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return failures > 0;
}
