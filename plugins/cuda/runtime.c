#include "runtime.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    LEAST_CAPABILITY = 80 /* for bf16 */
};

static struct gpu gpus[MOST_GPUS];
static atomic_bool has_started[MOST_GPUS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for starting, and for taking a fault */

hst_status runtime_check(cudaError_t error, const char *function, hst_fault *fault) {
    if (error == cudaSuccess) {
        return HST_OK;
    }
    (void)cudaGetLastError(); /* or cuBLAS would take it for its own */
    snprintf(fault->message, sizeof fault->message, "%s failed: %s", function,
             cudaGetErrorString(error));
    return error == cudaErrorMemoryAllocation ? HST_ERR_NO_MEMORY : HST_ERR_DEVICE;
}

/* The wait orders it before the work of streams that do not wait for the default one. */
static hst_status clear_fault(struct gpu *gpu, hst_fault *fault) {
    gpu->record->status = HST_OK;
    TRY(cudaMemsetAsync, gpu->is_faulty, 0, sizeof *gpu->is_faulty, NULL);
    TRY(cudaStreamSynchronize, NULL);
    return HST_OK;
}

static hst_status start(struct gpu *gpu, int index, hst_fault *fault) {
    int major;
    int minor;
    TRY(cudaDeviceGetAttribute, &major, cudaDevAttrComputeCapabilityMajor, index);
    TRY(cudaDeviceGetAttribute, &minor, cudaDevAttrComputeCapabilityMinor, index);
    TRY(cudaDeviceGetAttribute, &gpu->processors, cudaDevAttrMultiProcessorCount, index);
    gpu->index = index;
    gpu->capability = 10 * major + minor;
    if (gpu->capability < LEAST_CAPABILITY) {
        snprintf(fault->message, sizeof fault->message,
                 "this GPU has compute capability %d.%d, and 8.0 or later is needed", major, minor);
        return HST_ERR_UNSUPPORTED;
    }
    if (!gpu->record) {
        TRY(cudaHostAlloc, (void **)&gpu->record, sizeof *gpu->record,
            cudaHostAllocMapped | cudaHostAllocPortable);
    }
    if (!gpu->is_faulty) {
        TRY(cudaMalloc, (void **)&gpu->is_faulty, sizeof *gpu->is_faulty);
    }
    return clear_fault(gpu, fault);
}

hst_status runtime_enter(int64_t index, const struct gpu **gpu, hst_fault *fault) {
    TRY(cudaSetDevice, (int)index);
    hst_status status = HST_OK;
    if (!has_started[index]) {
        pthread_mutex_lock(&lock);
        status = has_started[index] ? HST_OK : start(&gpus[index], (int)index, fault);
        has_started[index] = status == HST_OK;
        pthread_mutex_unlock(&lock);
    }
    *gpu = &gpus[index];
    return status;
}

static hst_status allocate(void *user, int64_t index, int64_t bytes, void **data,
                           hst_fault *fault) {
    (void)user;
    const struct gpu *gpu;
    hst_status status = runtime_enter(index, &gpu, fault);
    return status ? status : runtime_check(cudaMalloc(data, (size_t)bytes), "cudaMalloc", fault);
}

/* Freeing fails only once the device is lost or the process is ending. Nobody can be told, and the
 * next call on a lost device fails by itself. */
static void release(void *user, int64_t index, void *data, int64_t bytes) {
    (void)user, (void)bytes;
    hst_fault unheard;
    if (runtime_check(cudaSetDevice((int)index), "cudaSetDevice", &unheard) == HST_OK) {
        runtime_check(cudaFree(data), "cudaFree", &unheard);
    }
}

static hst_status allocate_pinned(void *user, int64_t bytes, void **data, hst_fault *fault) {
    (void)user;
    TRY(cudaHostAlloc, data, (size_t)bytes, cudaHostAllocPortable);
    return HST_OK;
}

static void free_pinned(void *user, void *data, int64_t bytes) {
    (void)user, (void)bytes;
    runtime_check(cudaFreeHost(data), "cudaFreeHost", &(hst_fault){0});
}

static hst_status copy(void *user, const hst_copy *copy, hst_fault *fault) {
    (void)user;
    static const enum cudaMemcpyKind kinds[] = {[HST_COPY_TO_DEVICE] = cudaMemcpyHostToDevice,
                                                [HST_COPY_TO_HOST] = cudaMemcpyDeviceToHost,
                                                [HST_COPY_WITHIN] = cudaMemcpyDeviceToDevice};
    size_t bytes = (size_t)copy->bytes;
    TRY(cudaSetDevice, (int)copy->index);
    if (copy->kind == HST_COPY_BETWEEN) {
        TRY(cudaMemcpyPeerAsync, copy->to, (int)copy->index, copy->from, (int)copy->from_index,
            bytes, copy->stream);
    } else {
        TRY(cudaMemcpyAsync, copy->to, copy->from, bytes, kinds[copy->kind], copy->stream);
    }
    return HST_OK;
}

static hst_status answer(cudaError_t error, const char *function, bool *is_done, hst_fault *fault) {
    *is_done = error == cudaSuccess;
    return error == cudaErrorNotReady ? HST_OK : runtime_check(error, function, fault);
}

static hst_status stream_new(void *user, int64_t index, void **stream, hst_fault *fault) {
    (void)user;
    cudaStream_t made;
    TRY(cudaSetDevice, (int)index);
    TRY(cudaStreamCreateWithFlags, &made, cudaStreamNonBlocking);
    *stream = made;
    return HST_OK;
}

static hst_status stream_query(void *user, int64_t index, void *stream, bool *is_done,
                               hst_fault *fault) {
    (void)user;
    TRY(cudaSetDevice, (int)index);
    return answer(cudaStreamQuery(stream), "cudaStreamQuery", is_done, fault);
}

static hst_status stream_synchronize(void *user, int64_t index, void *stream, hst_fault *fault) {
    (void)user;
    TRY(cudaSetDevice, (int)index);
    TRY(cudaStreamSynchronize, stream);
    return HST_OK;
}

static hst_status stream_wait(void *user, int64_t index, void *stream, void *event,
                              hst_fault *fault) {
    (void)user;
    TRY(cudaSetDevice, (int)index);
    TRY(cudaStreamWaitEvent, stream, event, 0);
    return HST_OK;
}

static hst_status event_new(void *user, int64_t index, void **event, hst_fault *fault) {
    (void)user;
    cudaEvent_t made;
    TRY(cudaSetDevice, (int)index);
    TRY(cudaEventCreateWithFlags, &made, cudaEventDisableTiming);
    *event = made;
    return HST_OK;
}

static void event_free(void *user, int64_t index, void *event) {
    (void)user, (void)index;
    runtime_check(cudaEventDestroy(event), "cudaEventDestroy", &(hst_fault){0});
}

static hst_status event_record(void *user, int64_t index, void *event, void *stream,
                               hst_fault *fault) {
    (void)user;
    TRY(cudaSetDevice, (int)index);
    TRY(cudaEventRecord, event, stream);
    return HST_OK;
}

static hst_status event_query(void *user, int64_t index, void *event, bool *is_done,
                              hst_fault *fault) {
    (void)user;
    TRY(cudaSetDevice, (int)index);
    return answer(cudaEventQuery(event), "cudaEventQuery", is_done, fault);
}

static hst_status event_synchronize(void *user, int64_t index, void *event, hst_fault *fault) {
    (void)user;
    TRY(cudaSetDevice, (int)index);
    TRY(cudaEventSynchronize, event);
    return HST_OK;
}

/* Updates that are still queued on other streams must halt too, so it waits for them. */
static hst_status describe_fault(struct gpu *gpu, hst_fault *fault) {
    TRY(cudaSetDevice, gpu->index);
    TRY(cudaDeviceSynchronize, );
    const struct fault_record record = *gpu->record;
    hst_status status = clear_fault(gpu, fault);
    if (status != HST_OK || record.status == HST_OK) {
        return status;
    }
    size_t used = (size_t)snprintf(fault->message, sizeof fault->message,
                                   "%.64s: ", record.op + (record.op[0] == '_'));
    snprintf(fault->message + used, sizeof fault->message - used, record.format, record.values[0],
             record.values[1], record.values[2]);
    return (hst_status)record.status;
}

static hst_status take_fault(void *user, int64_t index, hst_fault *fault) {
    (void)user;
    if (!has_started[index] || *(volatile int *)&gpus[index].record->status == HST_OK) {
        return HST_OK;
    }
    pthread_mutex_lock(&lock);
    hst_status status = describe_fault(&gpus[index], fault);
    pthread_mutex_unlock(&lock);
    return status;
}

static hst_status say_what_is_missing(cudaError_t error, hst_fault *fault) {
    int driver = 0;
    TRY(cudaDriverGetVersion, &driver);
    if (driver == 0) {
        snprintf(fault->message, sizeof fault->message, "no NVIDIA driver is installed");
    } else if (error == cudaErrorInsufficientDriver) {
        snprintf(fault->message, sizeof fault->message,
                 "the NVIDIA driver is for CUDA %d.%d, and this build needs one for CUDA %d",
                 driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    } else if (error == cudaErrorNoDevice || error == cudaSuccess) {
        snprintf(fault->message, sizeof fault->message,
                 "the NVIDIA driver finds no GPU, or CUDA_VISIBLE_DEVICES hides them all");
    } else {
        runtime_check(error, "cudaGetDeviceCount", fault);
    }
    return HST_ERR_UNSUPPORTED;
}

hst_status runtime_open(hst_backend *table, hst_fault *fault) {
    int count = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess || count == 0) {
        return say_what_is_missing(error, fault);
    }
    *table = (hst_backend){
        .size = sizeof *table,
        .name = "cuda",
        .device_count = min_i64(count, MOST_GPUS),
        .allocate = allocate,
        .free = release,
        .copy = copy,
        .stream_new = stream_new,
        .stream_query = stream_query,
        .stream_synchronize = stream_synchronize,
        .stream_wait = stream_wait,
        .event_new = event_new,
        .event_free = event_free,
        .event_record = event_record,
        .event_query = event_query,
        .event_synchronize = event_synchronize,
        .take_fault = take_fault,
        .allocate_pinned = allocate_pinned,
        .free_pinned = free_pinned,
    };
    return HST_OK;
}
