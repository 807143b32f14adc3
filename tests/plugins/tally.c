/* A plug-in with a backend, "tally", whose memory is the host's, an op and an override. It fails
 * after registering while the variable TALLY_FAILS is set, and first loads the plug-in that
 * TALLY_LOADS names. */
#include "host_memory.h"

#include <stdlib.h>
#include <string.h>

/* Not what neg or sign means, so that a test can tell whose kernel ran. */
static hst_status add_one(hst_kernel_call *call) {
    const hst_array *self = call->arguments[0].as.array;
    if (call->compute != HST_F32 || self->rank != 1) {
        return call->fail(call, HST_ERR_TYPE, "tally takes f32 vectors");
    }
    for (int64_t i = 0; i < self->sizes[0]; i++) {
        ((float *)call->results[0].data)[i] = ((const float *)self->data)[i] + 1;
    }
    return HST_OK;
}

static hst_status make_next(hst_kernel_call *call) {
    const hst_array *self = call->arguments[0].as.array;
    return call->new_result(call, HST_F32, self->sizes, self->rank) ? add_one(call) : HST_OK;
}

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    if (core->find("hst_of_a_later_version") || core->find(NULL)) {
        return HST_ERR_STATE;
    }
    const char *inner = getenv("TALLY_LOADS");
    if (inner) {
        HST_CORE(core, hst_plugin_load)(c, inner);
    }
    hst_kernel kernel = {
        .size = sizeof kernel, .signature = "neg(Tensor self) -> Tensor", .run = add_one};
    hst_backend table = {.size = sizeof table,
                         .name = "tally",
                         .device_count = 2,
                         .allocate = allocate,
                         .free = release,
                         .kernels = &kernel,
                         .kernel_count = 1,
                         .fallback = HST_CORE(core, hst_cpu_fallback),
                         .copy = copy};
    HST_CORE(core, hst_backend_register)(c, &table);

    kernel.signature = "tally::next(Tensor self) -> Tensor";
    HST_CORE(core, hst_op_define)(c, kernel.signature);
    kernel.run = make_next;
    HST_CORE(core, hst_kernel_register)(c, "tally", &kernel, NULL);
    kernel.signature = "sign(Tensor self) -> Tensor";
    kernel.run = add_one;
    HST_CORE(core, hst_kernel_register)(c, "cpu", &kernel, NULL);

    /* The plug-in can use what it has registered. */
    hst_device device = HST_CORE(core, hst_device_parse)(c, "tally:1");
    hst_tensor *ones = HST_CORE(core, hst_ones)(c, (int64_t[]){3}, 1, HST_F32);
    HST_CORE(core, hst_to_device)(c, ones, device);
    return getenv("TALLY_FAILS") ? HST_CORE(core, hst_error_set)(c, HST_ERR_DEVICE, "no driver")
                                 : HST_OK;
}
