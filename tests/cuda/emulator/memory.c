/* The runtime's memory and copies. Fresh memory holds NaN, or -1. Under ASan a device's memory is
 * off limits except to queued work, and always past a block's end and once it is freed. */
#include "machine.h"

#include "base/poison.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 256
};

struct block {
    char *data;
    size_t bytes;
    int device;
};

static void *blocks; /* a tree */
static size_t used_bytes[EMULATED_GPUS];

static size_t total_bytes(void) {
    return (size_t)emulator_setting("HALFSTEP_EMULATOR_BYTES", INT64_C(8) << 30);
}

/* Ranges that overlap count as equal. */
static int compare_blocks(const void *left, const void *right) {
    const struct block *a = left;
    const struct block *b = right;
    return ((uintptr_t)a->data >= (uintptr_t)b->data + b->bytes) -
           ((uintptr_t)b->data >= (uintptr_t)a->data + a->bytes);
}

static struct block *block_at(const void *data) {
    struct block **found =
        tfind(&(struct block){.data = (char *)data, .bytes = 1}, &blocks, compare_blocks);
    return found ? *found : NULL;
}

bool emulator_holds(int device, const void *data, size_t bytes) {
    machine_lock();
    const struct block *block = block_at(data);
    bool holds = block && block->device == device &&
                 bytes <= block->bytes - (size_t)((const char *)data - block->data);
    machine_unlock();
    return holds;
}

static void mark(const void *node, VISIT visit, void *is_reachable) {
    if (visit == postorder || visit == leaf) {
        const struct block *block = *(struct block *const *)node;
        size_t reachable = *(bool *)is_reachable ? block->bytes : 0;
        UNPOISON(block->data, reachable);
        POISON(block->data, block->bytes - reachable);
    }
}

void memory_set_reachable(bool is_reachable) {
    twalk_r(blocks, mark, &is_reachable);
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
    int device = emulator_device();
    machine_lock();
    struct block *block = size <= total_bytes() - used_bytes[device] ? malloc(sizeof *block) : NULL;
    if (block) {
        *block = (struct block){NULL, size, device};
        if (posix_memalign((void **)&block->data, ALIGNMENT, size) != 0 ||
            !tsearch(block, &blocks, compare_blocks)) {
            emulator_abort("the host has no memory for a block of %zu bytes", size);
        }
        *devPtr = memset(block->data, 0xFF, size);
        POISON(block->data, size);
        used_bytes[device] += size;
    }
    machine_unlock();
    return block ? cudaSuccess : cudaErrorMemoryAllocation;
}

/* The real one may wait for the device, but does not promise to. */
cudaError_t cudaFree(void *devPtr) {
    machine_lock();
    struct block *block = block_at(devPtr);
    if (!block || block->data != devPtr) {
        emulator_abort("cudaFree was given what is no block");
    }
    tdelete(block, &blocks, compare_blocks);
    used_bytes[block->device] -= block->bytes;
    machine_unlock();
    UNPOISON(block->data, block->bytes);
    free(block->data);
    free(block);
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    machine_lock();
    *total = total_bytes();
    *free = *total - used_bytes[emulator_device()];
    machine_unlock();
    return cudaSuccess;
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags) {
    (void)flags;
    return posix_memalign(pHost, ALIGNMENT, size) == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaFreeHost(void *ptr) {
    free(ptr);
    return cudaSuccess;
}

struct transfer {
    void *to;
    const void *from; /* NULL to set each byte to `value` */
    size_t bytes;
    int value;
};

static void transfer(void *argument) {
    const struct transfer *job = argument;
    if (job->from) {
        memcpy(job->to, job->from, job->bytes);
    } else {
        memset(job->to, job->value, job->bytes);
    }
}

static cudaError_t queue_transfer(bool is_valid, struct transfer job, cudaStream_t stream) {
    return job.bytes == 0 ? cudaSuccess
           : is_valid     ? emulator_queue(stream, transfer, &job, sizeof job)
                          : cudaErrorInvalidValue;
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    int device = emulator_device();
    bool is_valid = emulator_holds(device, dst, count) == (kind != cudaMemcpyDeviceToHost) &&
                    emulator_holds(device, src, count) == (kind != cudaMemcpyHostToDevice);
    return queue_transfer(is_valid, (struct transfer){dst, src, count, 0}, stream);
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream) {
    bool is_valid = emulator_holds(dstDevice, dst, count) && emulator_holds(srcDevice, src, count);
    return queue_transfer(is_valid, (struct transfer){dst, src, count, 0}, stream);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    return queue_transfer(emulator_holds(emulator_device(), devPtr, count),
                          (struct transfer){devPtr, NULL, count, value}, stream);
}
