/* Two backends with one kernel each, ReLU in f32, for trying the conformance tests themselves. That
 * of "sound" is right. That of "faulty" turns a NaN into 0, as x86's own maximum would. */
#include <halfstep/halfstep.h>

#include <stdlib.h>
#include <string.h>

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)user, (void)index, (void)fault;
    return (*data = malloc((size_t)bytes)) ? HST_OK : HST_ERR_NO_MEMORY;
}

static void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user, (void)index, (void)bytes;
    free(data);
}

static hst_status copy_bytes(void *user, const hst_copy *copy, hst_fault *fault) {
    (void)user, (void)fault;
    memcpy(copy->to, copy->from, (size_t)copy->bytes);
    return HST_OK;
}

static hst_status map(hst_kernel_call *call, float (*function)(float)) {
    const hst_array *self = call->arguments[0].as.array;
    if (self->dtype != HST_F32) {
        return call->fail(call, HST_ERR_UNSUPPORTED, "this kernel takes only f32");
    }
    int64_t count = 1;
    for (int64_t dim = 0; dim < self->rank; dim++) {
        count *= self->sizes[dim];
    }
    for (int64_t i = 0; i < count; i++) {
        ((float *)call->results[0].data)[i] = function(((const float *)self->data)[i]);
    }
    return HST_OK;
}

static float keep_unless_negative(float x) {
    return x < 0 ? 0 : x;
}

static float keep_if_positive(float x) {
    return x > 0 ? x : 0;
}

static hst_status sound_relu(hst_kernel_call *call) {
    return map(call, keep_unless_negative);
}

static hst_status faulty_relu(hst_kernel_call *call) {
    return map(call, keep_if_positive);
}

static void add_backend(hst_ctx *c, const hst_core *core, const char *name,
                        hst_kernel_function relu) {
    hst_kernel kernel = {
        .size = sizeof kernel, .signature = "relu(Tensor self) -> Tensor", .run = relu};
    hst_backend backend = {.size = sizeof backend,
                           .name = name,
                           .device_count = 1,
                           .allocate = allocate,
                           .free = release,
                           .kernels = &kernel,
                           .kernel_count = 1,
                           .copy = copy_bytes};
    HST_CORE(core, hst_backend_register)(c, &backend);
}

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    add_backend(c, core, "sound", sound_relu);
    add_backend(c, core, "faulty", faulty_relu);
    return HST_CORE(core, hst_error)(c);
}
