/* An operation graph as the stand-in for cuDNN has read it from the descriptors. It shares no code
 * with the backend's own graphs. */
#ifndef EMULATOR_CUDNN_PROGRAM_H
#define EMULATOR_CUDNN_PROGRAM_H

#include "machine.h"

#include <cudnn_graph.h>

#define REQUIRE(condition) ((condition) ? (void)0 : emulator_abort("cuDNN requires %s", #condition))

enum {
    RANK = 4,
    MOST_VALUES = 64,
    ABSENT = -1,
};

struct value {
    int64_t identifier, alignment, sizes[RANK], strides[RANK];
    cudnnDataType_t type;
    bool is_virtual, is_by_value, is_accumulator;
    void *data; /* these two come with each execution */
    float number;
};

struct step {
    cudnnBackendDescriptorType_t type;
    int mode;
    int64_t axis;
    int64_t stride[2], dilation[2], before[2], after[2];
    int inputs[3], output;
};

struct program {
    int value_count, step_count;
    struct value values[MOST_VALUES];
    struct step steps[MOST_VALUES];

    /* How the engine at hand computes. */
    int input_bits, sum_bits; /* of the significands that a convolution keeps */
    double drift;             /* what its sums are off by */
    void *workspace;
    int64_t workspace_bytes;
};

bool step_convolves(const struct step *step);

/* Ends the process unless the sizes and types of each step agree, and its inputs come before it. */
void program_check(const struct program *program);

int64_t value_bytes(const struct value *value);

/* Queued work. */
void program_run(void *program);

#endif
