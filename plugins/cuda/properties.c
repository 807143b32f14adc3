#include "properties.h"

#include "runtime.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static struct {
    const char *name;
    _Atomic int64_t value;
} properties[PROPERTY_COUNT] = {
    [OPTION_EXHAUSTIVE_SEARCH] = {"exhaustive_search", 0},
    [OPTION_WORKSPACE_BYTES] = {"workspace_bytes", 1 << 30},
    [OPTION_USE_CUBLAS] = {"use_cublas", 1},
    [OPTION_USE_CUDNN] = {"use_cudnn", 1},
    [OPTION_DETERMINISTIC] = {"deterministic", 1},
    [COUNTER_LAUNCHES] = {"launches", 0},
    [COUNTER_CUBLAS_CALLS] = {"cublas_calls", 0},
    [COUNTER_CUDNN_CALLS] = {"cudnn_calls", 0},
    [COUNTER_CUDNN_PLANS] = {"cudnn_plans", 0},
    [COUNTER_OPERAND_CASTS] = {"operand_casts", 0},
    [COUNTER_UNFUSED_PRODUCTS] = {"unfused_products", 0},
    [COUNTER_PLAIN_PRODUCTS] = {"plain_products", 0},
    [COUNTER_PLAIN_CONVOLUTIONS] = {"plain_convolutions", 0},
    [COUNTER_PLAIN_ATTENTIONS] = {"plain_attentions", 0},
};

int64_t cuda_option(enum property option) {
    return properties[option].value;
}

void cuda_count(enum property counter) {
    atomic_fetch_add_explicit(&properties[counter].value, 1, memory_order_relaxed);
}

/* -1 if none of the first `count` has the name. */
static int find(const char *name, int count, hst_fault *fault) {
    for (int i = 0; i < count; i++) {
        if (strcmp(name, properties[i].name) == 0) {
            return i;
        }
    }
    snprintf(fault->message, sizeof fault->message, "its options are %s, %s, %s, %s and %s",
             properties[0].name, properties[1].name, properties[2].name, properties[3].name,
             properties[4].name);
    return -1;
}

hst_status property_get(void *user, int64_t index, const char *name, int64_t *value,
                        hst_fault *fault) {
    (void)user;
    if (strcmp(name, "free_bytes") == 0 || strcmp(name, "total_bytes") == 0) {
        size_t free_bytes;
        size_t total_bytes;
        TRY(cudaSetDevice, (int)index);
        TRY(cudaMemGetInfo, &free_bytes, &total_bytes);
        *value = (int64_t)(name[0] == 'f' ? free_bytes : total_bytes);
        return HST_OK;
    }
    int found = find(name, PROPERTY_COUNT, fault);
    *value = found < 0 ? -1 : properties[found].value;
    return found < 0 ? HST_ERR_NOT_FOUND : HST_OK;
}

hst_status property_set(void *user, int64_t index, const char *name, int64_t value,
                        hst_fault *fault) {
    (void)user, (void)index;
    int found = find(name, FIRST_COUNTER, fault);
    if (found < 0) {
        return HST_ERR_NOT_FOUND;
    }
    if (value < 0 || (value > 1 && found != OPTION_WORKSPACE_BYTES)) {
        snprintf(fault->message, sizeof fault->message, "it must be %s",
                 found == OPTION_WORKSPACE_BYTES ? "0 or more" : "0 or 1");
        return HST_ERR_ARGUMENT;
    }
    properties[found].value = value;
    return HST_OK;
}
