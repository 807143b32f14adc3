/* Two pretend GPUs, on which the CUDA backend's own sources run with no GPU. docs/cuda.md says what
 * that proves. A breach of CUDA's rules ends the process with a message. */
#ifndef EMULATOR_MACHINE_H
#define EMULATOR_MACHINE_H

#include <cuda_runtime_api.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    EMULATED_GPUS = 2
};

void emulator_abort(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* An integer from the environment. */
int64_t emulator_setting(const char *name, int64_t otherwise);

/* The calling thread's current device. */
int emulator_device(void);

/* Runs `work` on a copy of `bytes` bytes of `data`, as late as the stream allows. Only such work
 * may touch a device's memory. */
cudaError_t emulator_queue(cudaStream_t stream, void (*work)(void *data), const void *data,
                           size_t bytes);

/* Whether the range lies within one live block of `device`. */
bool emulator_holds(int device, const void *data, size_t bytes);

/* Between the machine's own files. All but the lock need the lock. */
void machine_lock(void);
void machine_unlock(void);
void memory_set_reachable(bool is_reachable);

/* Threads */

extern uint3 threadIdx, blockIdx, blockDim, gridDim;

/* Runs `kernel` once for each thread of the grid. */
void emulator_run_grid(unsigned blocks, unsigned threads, void (*kernel)(void *data), void *data);

void emulator_barrier(const char *file, int line);

/* Waits for the lanes of `mask`, and gives the words that all the warp's lanes offered. */
const uint32_t *emulator_exchange(unsigned mask, uint32_t word, const char *file, int line);

#ifdef __cplusplus
}
#endif

#endif
