#include "support/runs.h"

int file_setup(void **state) {
    return scratch_enter(state) || context_setup(state);
}

int file_teardown(void **state) {
    return context_teardown(state) | scratch_leave(state);
}

hst_checkpoint *set_of(hst_ctx *c, const char *name, void *handle) {
    hst_checkpoint *set = hst_checkpoint_new(c);
    hst_checkpoint_add(c, set, name, handle);
    return set;
}

hst_status load_set(hst_ctx *c, hst_checkpoint *set, const char *path) {
    return hst_checkpoint_load(c, set, hst_checkpoint_open(c, path));
}

bool set_matches_file(hst_ctx *c, hst_checkpoint *set, const char *path) {
    hst_checkpoint_save(c, set, "present");
    expect_ok(c);
    return same_files("present", path);
}

void round_parameters(hst_ctx *c, hst_module *module) {
    hst_list *parameters = hst_module_parameters(c, module);
    for (int64_t i = 0; i < hst_list_count(c, parameters); i++) {
        hst_tensor *parameter = hst_list_tensor(c, parameters, i);
        hst_set_data(c, parameter, hst_to(c, hst_detach(c, parameter), HST_F16));
    }
}

hst_scaler *scaler_at(hst_ctx *c, double scale, int64_t interval) {
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    options.init_scale = scale;
    options.growth_interval = interval;
    return hst_scaler_new_with(c, &options);
}
