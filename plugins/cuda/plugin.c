/* The plug-in's entry point, and the one door through which every call reaches its kernel. */
#include "families.h"
#include "properties.h"
#include "runtime.h"

#include <halfstep/halfstep.h>

#include <stdio.h>
#include <string.h>

enum {
    MOST_KERNELS = 512
};

#define LIST_FAMILY(name) name##_kernels,
static const struct cuda_kernel *const families[] = {CUDA_FAMILIES(LIST_FAMILY)};

static struct entry {
    const struct cuda_kernel *kernel;
    bool returns_nothing;
} entries[MOST_KERNELS];

const char *cuda_op_name(const struct cuda_call *k) {
    return ((const struct entry *)k->call->user)->kernel->op;
}

static bool writes_over_self(const hst_kernel_call *call) {
    const hst_operand *self = call->arguments;
    int64_t count = self->kind == HST_KIND_TENSORS ? self->count : self->kind == HST_KIND_TENSOR;
    for (int64_t i = 0; i < min_i64(count, call->result_count); i++) {
        if (self->as.array[i].data == call->results[i].data && element_count(&call->results[i])) {
            return true;
        }
    }
    return false;
}

static hst_status run(hst_kernel_call *call) {
    const struct entry *entry = call->user;
    struct cuda_call k = {.call = call,
                          .user = entry->kernel->user,
                          .stream = call->stream,
                          .compute = (hst_dtype)call->compute};
    hst_fault fault;
    hst_status status = runtime_enter(call->index, &k.gpu, &fault);
    if (status != HST_OK) {
        return call->fail(call, status, fault.message);
    }
    k.halt = entry->returns_nothing || writes_over_self(call) ? k.gpu->is_faulty : NULL;
    entry->kernel->run(&k);
    return k.status;
}

/* The kernels are built with the core, so they take its signatures as they find them. */
static int64_t list_kernels(hst_ctx *c, const hst_core *core, hst_kernel *kernels) {
    int64_t count = 0;
    for (int i = 0; i < COUNT_OF(families); i++) {
        for (const struct cuda_kernel *row = families[i]; row->op; row++) {
            if (count == MOST_KERNELS) {
                HST_CORE(core, hst_error_set)(c, HST_ERR_STATE, "MOST_KERNELS is too small");
                return 0;
            }
            const hst_op *op = HST_CORE(core, hst_op_find)(c, row->op);
            const char *signature = op ? HST_CORE(core, hst_op_signature)(op) : "";
            entries[count] = (struct entry){row, strstr(signature, "-> ()") != NULL};
            kernels[count] = (hst_kernel){.size = sizeof(hst_kernel),
                                          .signature = signature,
                                          .run = run,
                                          .user = &entries[count],
                                          .strided = row->strided,
                                          .converts = row->converts,
                                          .promotes = row->promotes,
                                          .takes_weight_copies = row->takes_weight_copies};
            count++;
        }
    }
    return count;
}

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    static hst_kernel kernels[MOST_KERNELS];
    hst_backend table;
    hst_fault fault;
    hst_status status = HST_ERR_UNSUPPORTED;
    if (strcmp(core->version, HALFSTEP_VERSION) != 0) {
        snprintf(fault.message, sizeof fault.message, "it is for Halfstep %s, not %s",
                 HALFSTEP_VERSION, core->version);
    } else {
        status = runtime_open(&table, &fault);
    }
    if (status != HST_OK) {
        HST_CORE(core, hst_error_set)(c, status, fault.message);
        return status;
    }
    table.kernels = kernels;
    table.kernel_count = list_kernels(c, core, kernels);
    table.fallback = HST_CORE(core, hst_cpu_fallback);
    table.get = property_get;
    table.set = property_set;
    HST_CORE(core, hst_backend_register)(c, &table);
    return HST_OK;
}
