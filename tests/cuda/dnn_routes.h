/* For the tests of the ops that cuDNN serves: how calls ran, and a fixture that undoes settings. */
#ifndef TESTS_CUDA_DNN_ROUTES_H
#define TESTS_CUDA_DNN_ROUTES_H

#include "gpu.h"

struct route {
    int64_t cudnn_calls, plain_calls, plans, launches;
};

static inline struct route route_since(hst_ctx *c, struct route start) {
    int64_t plain_calls = counted(c, "plain_convolutions") + counted(c, "plain_attentions");
    return (struct route){counted(c, "cudnn_calls") - start.cudnn_calls,
                          plain_calls - start.plain_calls, counted(c, "cudnn_plans") - start.plans,
                          counted(c, "launches") - start.launches};
}

static inline struct route route_now(hst_ctx *c) {
    return route_since(c, (struct route){0});
}

static inline void check_calls(struct route taken, int64_t on_cudnn, int64_t plain,
                               const char *file, int line) {
    check_near((double)taken.cudnn_calls, (double)on_cudnn, 0, file, line);
    check_near((double)taken.plain_calls, (double)plain, 0, file, line);
}

#define expect_calls(taken, on_cudnn, plain) check_calls(taken, on_cudnn, plain, __FILE__, __LINE__)

/* The lack of an engine is remembered, so a test that uses this needs shapes of its own. */
static inline void withhold_engines(hst_ctx *c, const char *level) {
    skip_unless_emulated(c);
    setenv("HALFSTEP_EMULATOR_DNN", level, 1);
}

static inline int restore_settings(void **state) {
    hst_ctx *c = hst_ctx_new();
    unsetenv("HALFSTEP_EMULATOR_DNN");
    hst_device_set(c, gpu(c), "use_cudnn", 1);
    hst_device_set(c, gpu(c), "deterministic", 1);
    hst_device_set(c, gpu(c), "exhaustive_search", 0);
    hst_device_set(c, gpu(c), "workspace_bytes", 1 << 30);
    hst_ctx_free(c);
    return context_teardown(state);
}

#define ROUTE_TEST(test) cmocka_unit_test_setup_teardown(test, context_setup, restore_settings)

#endif
