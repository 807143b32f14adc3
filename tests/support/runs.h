/* What the tests of checkpoints share. */
#ifndef SUPPORT_RUNS_H
#define SUPPORT_RUNS_H

#include "support/check.h"
#include "support/files.h"

/* A CONTEXT_TEST that runs in a new, empty folder. */
#define FILE_TEST(test) cmocka_unit_test_setup_teardown(test, file_setup, file_teardown)
int file_setup(void **state);
int file_teardown(void **state);

struct run {
    hst_module *model;
    hst_scaler *scaler;
    hst_optim *optim;
    hst_checkpoint *set;
};

hst_checkpoint *set_of(hst_ctx *c, const char *name, void *handle);
hst_status load_set(hst_ctx *c, hst_checkpoint *set, const char *path);

/* Equal state gives equal bytes, so this compares every bit of the set with the file. */
bool set_matches_file(hst_ctx *c, hst_checkpoint *set, const char *path);

/* Converts them to f16. */
void round_parameters(hst_ctx *c, hst_module *module);

hst_scaler *scaler_at(hst_ctx *c, double scale, int64_t interval);

#endif
