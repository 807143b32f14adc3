/* The structs of DLPack 1.x, the protocol by which array libraries share memory. */
#ifndef PYTHON_DLPACK_H
#define PYTHON_DLPACK_H

#include <stdint.h>

enum {
    DLPACK_MAJOR = 1,
    DLPACK_MINOR = 0,
    DLPACK_CPU = 1,
};

enum dlpack_flag {
    DLPACK_READ_ONLY = 1 << 0,
    DLPACK_IS_COPIED = 1 << 1,
};

enum dlpack_code {
    DLPACK_INT = 0,
    DLPACK_UINT = 1,
    DLPACK_FLOAT = 2,
    DLPACK_BFLOAT = 4,
    DLPACK_BOOL = 6,
};

struct dlpack_type {
    uint8_t code;
    uint8_t bits;
    uint16_t lanes;
};

struct dlpack_tensor {
    void *data;
    int32_t device_type;
    int32_t device_index;
    int32_t rank;
    struct dlpack_type type;
    int64_t *sizes;
    int64_t *strides; /* in elements; NULL means row-major */
    uint64_t byte_offset;
};

/* In a capsule called "dltensor". */
struct dlpack_legacy {
    struct dlpack_tensor tensor;
    void *manager;
    void (*deleter)(struct dlpack_legacy *self);
};

/* In a capsule called "dltensor_versioned". Another major version keeps the first four members. */
struct dlpack_versioned {
    uint32_t major;
    uint32_t minor;
    void *manager;
    void (*deleter)(struct dlpack_versioned *self);
    uint64_t flags;
    struct dlpack_tensor tensor;
};

#endif
