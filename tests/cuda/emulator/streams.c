/* The runtime's devices, streams and events. Work waits until the host needs it, so that whatever
 * lacks an event or a wait sees stale values every time. */
#include "machine.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

struct work {
    struct work *next;
    void (*run)(void *data);
    alignas(16) char data[];
};

struct CUstream_st {
    struct CUstream_st *older; /* in the list of all */
    int device;
    struct work *first, *last;
    int64_t queued, done;
    int64_t asked; /* the place in it that was last found to be ahead */
};

/* A place in a stream. */
struct CUevent_st {
    struct CUstream_st *stream;
    int64_t place;
    int device;
};

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct CUstream_st defaults[EMULATED_GPUS] = {[1] = {.older = defaults, .device = 1}};
static struct CUstream_st *newest = &defaults[1];
static _Thread_local int current_device;

void machine_lock(void) {
    pthread_mutex_lock(&lock);
}

void machine_unlock(void) {
    pthread_mutex_unlock(&lock);
}

int emulator_device(void) {
    return current_device;
}

static struct CUstream_st *stream_of(cudaStream_t stream) {
    return stream ? stream : &defaults[current_device];
}

static void reach(void *event) {
    static int depth;
    const struct CUevent_st goal = *(struct CUevent_st *)event;
    machine_lock();
    bool has_work = goal.stream && goal.stream->done < goal.place;
    if (has_work && depth++ == 0) {
        memory_set_reachable(true);
    }
    while (has_work && goal.stream->done < goal.place) {
        struct work *work = goal.stream->first;
        work->run(work->data);
        goal.stream->first = work->next;
        goal.stream->done++;
        free(work);
    }
    if (has_work && --depth == 0) {
        memory_set_reachable(false);
    }
    machine_unlock();
}

static struct CUevent_st end_of(cudaStream_t stream) {
    machine_lock();
    struct CUstream_st *own = stream_of(stream);
    struct CUevent_st end = {own, own->queued, own->device};
    machine_unlock();
    return end;
}

/* Work is never done when it is first asked after, and always is the second time. */
static cudaError_t query(struct CUevent_st event) {
    machine_lock();
    bool is_ahead = event.stream && event.stream->done < event.place;
    bool is_first = is_ahead && event.stream->asked < event.place;
    if (is_first) {
        event.stream->asked = event.place;
    } else {
        reach(&event);
    }
    machine_unlock();
    return is_first ? cudaErrorNotReady : cudaSuccess;
}

cudaError_t emulator_queue(cudaStream_t stream, void (*work)(void *data), const void *data,
                           size_t bytes) {
    struct CUstream_st *own = stream_of(stream);
    if (own->device != current_device) {
        return cudaErrorInvalidResourceHandle;
    }
    struct work *queued = malloc(sizeof *queued + bytes);
    if (!queued) {
        emulator_abort("the host has no memory for its queue");
    }
    *queued = (struct work){NULL, work};
    memcpy(queued->data, data, bytes);
    machine_lock();
    *(own->first ? &own->last->next : &own->first) = queued;
    own->last = queued;
    own->queued++;
    machine_unlock();
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) {
    if (flags != cudaStreamNonBlocking) {
        emulator_abort("only streams that do not wait for the default one are emulated");
    }
    struct CUstream_st *stream = *pStream = calloc(1, sizeof *stream);
    if (!stream) {
        return cudaErrorMemoryAllocation;
    }
    machine_lock();
    *stream = (struct CUstream_st){.older = newest, .device = current_device};
    newest = stream;
    machine_unlock();
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return query(end_of(stream));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    struct CUevent_st end = end_of(stream);
    reach(&end);
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    machine_lock();
    for (struct CUstream_st *stream = newest; stream; stream = stream->older) {
        if (stream->device == current_device) {
            cudaStreamSynchronize(stream);
        }
    }
    machine_unlock();
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return flags ? cudaErrorInvalidValue : emulator_queue(stream, reach, event, sizeof *event);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    (void)flags;
    if (!(*event = malloc(sizeof **event))) {
        return cudaErrorMemoryAllocation;
    }
    **event = (struct CUevent_st){.device = current_device};
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    free(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    if (event->device != stream_of(stream)->device) {
        return cudaErrorInvalidResourceHandle;
    }
    *event = end_of(stream);
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return query(*event);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    reach(event);
    return cudaSuccess;
}

/* Each piece of work takes a millisecond. */
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    if (!start->stream || start->stream != end->stream) {
        return cudaErrorInvalidResourceHandle;
    }
    *ms = (float)(end->place - start->place);
    return end->stream->done < end->place ? cudaErrorNotReady : cudaSuccess;
}

/* HALFSTEP_EMULATOR_DRIVER and HALFSTEP_EMULATOR_GPUS stand for machines that lack something. */

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    *driverVersion = (int)emulator_setting("HALFSTEP_EMULATOR_DRIVER", CUDART_VERSION);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    if (emulator_setting("HALFSTEP_EMULATOR_DRIVER", CUDART_VERSION) < CUDART_VERSION) {
        return cudaErrorInsufficientDriver;
    }
    *count = emulator_setting("HALFSTEP_EMULATOR_GPUS", 1) ? EMULATED_GPUS : 0;
    return *count ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaSetDevice(int device) {
    if (device < 0 || device >= EMULATED_GPUS) {
        return cudaErrorInvalidDevice;
    }
    current_device = device;
    return cudaSuccess;
}

/* With so few processors, small tensors too take the loops that stride over a grid. */
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    (void)device;
    *value = attr == cudaDevAttrComputeCapabilityMajor   ? 9
             : attr == cudaDevAttrComputeCapabilityMinor ? 0
             : attr == cudaDevAttrMultiProcessorCount    ? 1
                                                         : -1;
    return *value < 0 ? cudaErrorInvalidValue : cudaSuccess;
}

cudaError_t cudaGetLastError(void) {
    return cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorMemoryAllocation        ? "out of memory"
           : error == cudaErrorInvalidResourceHandle ? "invalid resource handle"
           : error == cudaErrorInvalidConfiguration  ? "invalid configuration argument"
                                                     : "invalid argument";
}
