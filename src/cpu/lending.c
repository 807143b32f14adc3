/* The CPU's kernels in the public convention, for backends whose memory the host can reach. */
#include "core/generator.h"
#include "cpu/backend.h"
#include "dispatch/backend.h"
#include "dispatch/outside.h"

#include <string.h>

static struct array unpublish(const hst_array *published) {
    struct array array = {.data = published->data,
                          .dtype = (hst_dtype)published->dtype,
                          .rank = (int)published->rank};
    memcpy(array.sizes, published->sizes, sizeof array.sizes);
    memcpy(array.strides, published->strides, sizeof array.strides);
    return array;
}

/* A kernel reads nothing of a tensor but its array, so these need be no real handles. */
static hst_tensor **stand_ins(struct kernel_call *k, const hst_array *arrays, int64_t count) {
    hst_tensor *tensors = kernel_scratch(k, count, sizeof *tensors + sizeof(void *));
    if (!tensors) {
        return NULL;
    }
    hst_tensor **pointers = (hst_tensor **)(tensors + count);
    for (int64_t i = 0; i < count; i++) {
        tensors[i].array = unpublish(&arrays[i]);
        pointers[i] = &tensors[i];
    }
    return pointers;
}

struct lent_call {
    struct kernel_call k; /* first, so that run_lent() finds the rest */
    hst_kernel_call *call;
    hst_generator generator;
};

static void run_lent(struct kernel_call *k, const hst_value *operands) {
    struct lent_call *lent = (struct lent_call *)k;
    const hst_kernel_call *call = lent->call;
    hst_value arguments[OP_MAX_ARGUMENTS + 1];
    for (int index = 0; index < call->argument_count; index++) {
        hst_value *value = &arguments[index];
        const hst_array *arrays = call->arguments[index].as.array;
        *value = operands[index];
        if (value->kind == HST_KIND_TENSORS) {
            value->as.tensors = stand_ins(k, arrays, value->count);
        } else if (value->kind == HST_KIND_TENSOR) {
            hst_tensor **one = stand_ins(k, arrays, 1);
            value->as.tensor = one ? *one : NULL;
        } else if (value->kind == HST_KIND_GENERATOR) {
            value->as.generator = &lent->generator;
        }
    }
    hst_tensor **results = stand_ins(k, call->results, call->result_count);
    if (k->error->status != HST_OK) {
        return;
    }
    arguments[call->argument_count] = box_tensors((struct tensors){results, call->result_count});
    for (int i = 0; !k->op->element && i < call->result_count; i++) {
        k->results[i] = &results[i]->array;
    }
    backend_own_kernel(k->op, HST_CPU)->run(k, arguments);
}

static hst_status run(hst_kernel_call *call) {
    const struct op *op = op_of_handle(call->op);
    if (!backend_own_kernel(op, HST_CPU) || call->argument_count != op->input_count) {
        return call->fail(call, HST_ERR_ARGUMENT, "the CPU has no kernel for these arguments");
    }
    struct error error;
    error_clear(&error);
    struct lent_call lent = {.k = {.op = op,
                                   .compute = (hst_dtype)call->compute,
                                   .threads = (int)call->threads,
                                   .error = &error},
                             .call = call};
    hst_value operands[OP_MAX_ARGUMENTS];
    for (int index = 0; index < call->argument_count; index++) {
        memcpy(&operands[index], &call->arguments[index], sizeof *operands);
        if (operands[index].kind == HST_KIND_GENERATOR) {
            uint64_t counter;
            hst_status status =
                call->draw(call, operands[index].as.generator, &lent.generator.seed, &counter);
            if (status != HST_OK) {
                return status;
            }
            lent.generator.calls = counter;
        }
    }
    kernel_run(&(struct kernel){.run = run_lent}, &lent.k, operands);
    if (error.status == HST_OK) {
        return HST_OK;
    }
    /* `fail` puts the op's name in front again. */
    const char *cause = strstr(error.message, ": ");
    return call->fail(call, error.status, cause ? cause + 2 : error.message);
}

hst_status hst_cpu_kernel(hst_ctx *c, const hst_op *op, hst_kernel *kernel) {
    hst_kernel row;
    if (!context_accepts_pointer(c, __func__, "op", op) ||
        !context_accepts_pointer(c, __func__, "kernel", kernel) ||
        !outside_read_table(c, __func__, "hst_kernel", &row, sizeof row, kernel) ||
        !cpu_backend_start(c)) {
        return hst_error(c);
    }
    const struct op *descriptor = op_of_handle(op);
    const struct kernel *own = backend_own_kernel(descriptor, HST_CPU);
    if (!own || op_main_form(descriptor) != descriptor) {
        return context_fail(c, HST_ERR_NOT_FOUND, __func__, "%s has no kernel of its own",
                            descriptor->full_name);
    }
    row = (hst_kernel){.size = row.size,
                       .signature = descriptor->signature,
                       .run = run,
                       .strided =
                           own->strided == STRIDED_ALL ? HST_ALL_STRIDED : (int64_t)own->strided,
                       .converts = own->converts,
                       .promotes = descriptor->is_pointwise};
    memcpy(kernel, &row, row.size);
    return HST_OK;
}
