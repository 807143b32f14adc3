#include "plans.h"

#include "../properties.h"
#include "../runtime.h"
#include "../vendor.h"
#include "descriptors.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PLANS = 512, /* for each GPU */
};

/* One with no engine is kept too, so that cuDNN is not asked again. */
struct plan {
    struct plan *older; /* by last use */
    struct dnn_demands demands;
    struct graph_form form;
    struct dnn_engines engines; /* several only until they have been timed */
};

/* Neither a handle nor a plan may serve two threads at once. */
static struct planner {
    pthread_mutex_t lock;
    cudnnHandle_t handle;
    struct plan *newest;
} planners[MOST_GPUS];

static void make_locks(void) {
    for (int i = 0; i < MOST_GPUS; i++) {
        pthread_mutex_init(&planners[i].lock, NULL);
    }
}

static bool check(struct cuda_call *k, cudnnStatus_t status, const char *deed) {
    if (status != CUDNN_STATUS_SUCCESS) {
        bool lacks_memory = status == CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED ||
                            status == CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED;
        cuda_fail(k, lacks_memory ? HST_ERR_NO_MEMORY : HST_ERR_DEVICE,
                  "cuDNN failed to %s: %s; set the option use_cudnn to 0 to do without it", deed,
                  cudnnGetErrorString(status));
    }
    return k->status == HST_OK;
}

static void free_plan(struct plan *plan) {
    if (plan) {
        dnn_free_engines(&plan->engines);
        free(plan);
    }
}

static struct plan *make_plan(struct cuda_call *k, cudnnHandle_t handle,
                              const struct graph_form *form, struct dnn_demands demands) {
    const cudnnStatus_t no_memory = CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED;
    struct plan *plan = malloc(sizeof *plan);
    if (plan) {
        plan->demands = demands;
        plan->form = *form;
        dnn_find_engines(&plan->engines, (struct dnn_target){handle, NULL}, form, demands);
    }
    if (!plan || plan->engines.owned.status == no_memory) {
        check(k, no_memory, "plan");
        free_plan(plan);
        return NULL;
    }
    return plan;
}

/* NULL after an error. */
static struct plan *plan_for(struct cuda_call *k, struct planner *planner,
                             const struct graph_form *form) {
    struct dnn_demands demands = {cuda_option(OPTION_EXHAUSTIVE_SEARCH) ? MOST_ENGINES : 1,
                                  cuda_option(OPTION_WORKSPACE_BYTES),
                                  cuda_option(OPTION_DETERMINISTIC)};
    struct plan **link = &planner->newest;
    for (int count = 1; *link; link = &(*link)->older, count++) {
        if (memcmp(&(*link)->form, form, sizeof *form) == 0 &&
            memcmp(&(*link)->demands, &demands, sizeof demands) == 0) {
            break;
        }
        if (count == MOST_PLANS) {
            free_plan(*link);
            *link = NULL;
            break;
        }
    }
    struct plan *plan = *link;
    if (plan) {
        *link = plan->older;
    } else {
        plan = make_plan(k, planner->handle, form, demands);
        cuda_count(COUNTER_CUDNN_PLANS);
    }
    if (plan) {
        plan->older = planner->newest;
        planner->newest = plan;
    }
    return plan;
}

static cudnnStatus_t execute(struct cuda_call *k, cudnnHandle_t handle,
                             const struct dnn_engine *engine, const struct graph *graph,
                             void *workspace) {
    for (int i = 0; i < graph->form.tensor_count; i++) {
        const struct graph_tensor *tensor = &graph->form.tensors[i];
        if (tensor->residence == IN_ACCUMULATOR) {
            size_t bytes = (size_t)(tensor->sizes[0] * tensor->strides[0]) * sizeof(float);
            (void)CUDA_CALL(k, cudaMemsetAsync, graph->addresses[i], 0, bytes, k->stream);
        }
    }
    return k->status == HST_OK ? dnn_execute(handle, engine, graph, workspace)
                               : CUDNN_STATUS_NOT_INITIALIZED;
}

struct trial {
    cudnnHandle_t handle;
    const struct dnn_engines *engines;
    const struct graph *graph;
    void *workspace;
};

/* A graph writes nothing that it reads, so it can be run again and again on the call's own data. */
static bool try_engine(struct cuda_call *k, const void *user, int candidate) {
    const struct trial *trial = user;
    return execute(k, trial->handle, &trial->engines->at[candidate], trial->graph,
                   trial->workspace) == CUDNN_STATUS_SUCCESS;
}

static bool run_locked(struct cuda_call *k, struct planner *planner, const struct graph *graph) {
    cudnnHandle_t handle = planner->handle;
    if (!handle && !check(k, cudnnCreate(&handle), "start")) {
        return true;
    }
    planner->handle = handle;
    struct plan *plan = check(k, cudnnSetStream(handle, k->stream), "take the stream")
                            ? plan_for(k, planner, &graph->form)
                            : NULL;
    if (!plan || plan->engines.count == 0) {
        return !plan;
    }
    struct dnn_engines *engines = &plan->engines;
    int64_t bytes = 0;
    for (int i = 0; i < engines->count; i++) {
        bytes = max_i64(bytes, engines->at[i].workspace_bytes);
    }
    void *workspace = vendor_workspace(k, bytes);
    if (engines->count > 1) {
        int fastest = vendor_fastest(k, engines->count, try_engine,
                                     &(struct trial){handle, engines, graph, workspace});
        if (k->status == HST_OK) {
            engines->at[0] = engines->at[fastest];
            engines->count = 1;
        }
    }
    if (check(k, execute(k, handle, &engines->at[0], graph, workspace), "run")) {
        cuda_count(COUNTER_CUDNN_CALLS);
    }
    return true;
}

bool dnn_run(struct cuda_call *k, const struct graph *graph) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_locks);
    struct planner *planner = &planners[k->gpu->index];
    pthread_mutex_lock(&planner->lock);
    bool has_run = k->status != HST_OK || run_locked(k, planner, graph);
    pthread_mutex_unlock(&planner->lock);
    return has_run;
}
