#include "call.h"

#include "runtime.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>

void cuda_fail(struct cuda_call *k, hst_status status, const char *format, ...) {
    if (k->status == HST_OK) {
        hst_fault fault;
        va_list arguments;
        va_start(arguments, format);
        /* A number is written as the core writes it, whatever the host's locale. */
        locale_t before = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
        vsnprintf(fault.message, sizeof fault.message, format, arguments);
        uselocale(before);
        va_end(arguments);
        k->status = k->call->fail(k->call, status, fault.message);
    }
}

bool cuda_check(struct cuda_call *k, cudaError_t error, const char *function) {
    if (error != cudaSuccess) {
        hst_fault fault;
        hst_status status = runtime_check(error, function, &fault);
        cuda_fail(k, status, "%s", fault.message);
    }
    return k->status == HST_OK;
}

void *cuda_scratch(struct cuda_call *k, int64_t count, int64_t item_bytes) {
    if (k->status != HST_OK || count == 0) {
        return NULL;
    }
    void *data = k->call->scratch(k->call, count * item_bytes);
    k->status = data ? HST_OK : HST_ERR_NO_MEMORY;
    return data;
}

hst_array cuda_scratch_array(struct cuda_call *k, hst_dtype dtype, const int64_t *sizes,
                             int64_t rank) {
    hst_array array = {.dtype = dtype, .rank = rank};
    int64_t count = 1;
    for (int64_t dim = rank - 1; dim >= 0; dim--) {
        array.sizes[dim] = sizes[dim];
        array.strides[dim] = count;
        count *= sizes[dim];
    }
    array.data = cuda_scratch(k, count, element_bytes(dtype));
    return array;
}
