/* The vocabulary that every other header shares: statuses, element types, scalars and handles.
 *
 * Four rules hold for the whole API.
 *  - Arguments are borrowed. Every returned handle is one new reference, owned by the innermost
 *    scope of the context (context.h).
 *  - A failed call returns NULL or a status, sets its outputs to NULL, NaN or -1, and records the
 *    error on the context. Until hst_error_clear(), later calls do nothing, clean-up and queries
 *    aside, so one check after a run of calls is enough.
 *  - A NULL or dead handle is an error, not a crash.
 *  - An options struct starts with its own size and is filled by its _init function. Passing NULL
 *    for it gives the defaults. */
#ifndef HALFSTEP_TYPES_H
#define HALFSTEP_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HST_API extern "C" __attribute__((visibility("default")))
#else
#define HST_API extern __attribute__((visibility("default")))
#endif

/* X(name, code, text). A code never changes its meaning. */
#define HST_STATUS_LIST(X)                          \
    X(HST_OK, 0, "no error")                        \
    X(HST_ERR_ARGUMENT, 1, "bad argument")          \
    X(HST_ERR_SHAPE, 2, "wrong shape")              \
    X(HST_ERR_TYPE, 3, "wrong type")                \
    X(HST_ERR_INDEX, 4, "index out of range")       \
    X(HST_ERR_HANDLE, 5, "null or dead handle")     \
    X(HST_ERR_STATE, 6, "call out of order")        \
    X(HST_ERR_GRADIENT, 7, "no gradient possible")  \
    X(HST_ERR_UNSUPPORTED, 8, "not supported")      \
    X(HST_ERR_NO_MEMORY, 9, "out of memory")        \
    X(HST_ERR_NOT_FOUND, 10, "not found")           \
    X(HST_ERR_CORRUPT, 11, "corrupt data")          \
    X(HST_ERR_NO_SPACE, 12, "no space on the disk") \
    X(HST_ERR_IO, 13, "input or output failed")     \
    X(HST_ERR_CALLBACK, 14, "a callback failed")    \
    X(HST_ERR_DEVICE, 15, "a device failed")        \
    X(HST_ERR_EXISTS, 16, "already there")

typedef enum hst_status {
#define HST_STATUS_ENTRY(name, code, text) name = (code),
    HST_STATUS_LIST(HST_STATUS_ENTRY)
#undef HST_STATUS_ENTRY
} hst_status;

/* Element types. f16 and bf16 elements are stored as uint16_t, and bool as one byte, 0 or 1. */
typedef enum hst_dtype {
    HST_DTYPE_NONE = -1, /* no type: an option left out, or the answer of a failed query */
    HST_F32 = 0,
    HST_F16 = 1,
    HST_BF16 = 2,
    HST_F64 = 3,
    HST_I64 = 4,
    HST_I32 = 5,
    HST_U8 = 6,
    HST_BOOL = 7,
} hst_dtype;

/* Where a tensor's elements live; see device.h. */
typedef int32_t hst_device;
enum {
    HST_DEVICE_NONE = -1,
    HST_CPU = 0,
};

/* The most dimensions that a tensor can have. */
enum {
    HST_MAX_RANK = 8
};

/* What a scalar or a boxed value (value.h) holds. */
typedef enum hst_kind {
    HST_KIND_NONE = 0,
    HST_KIND_BOOL = 1,
    HST_KIND_INT = 2,
    HST_KIND_FLOAT = 3,
    HST_KIND_TEXT = 4,
    HST_KIND_DTYPE = 5,
    HST_KIND_DEVICE = 6,
    HST_KIND_TENSOR = 7,
    HST_KIND_GENERATOR = 8,
    HST_KIND_LIST = 9,
    HST_KIND_INTS = 10,
    HST_KIND_FLOATS = 11,
    HST_KIND_TENSORS = 12,
    HST_KIND_SCALARS = 13,
    HST_KIND_STREAM = 14,
} hst_kind;

/* A number that keeps its kind and all 64 bits. Make one with hst_int(), hst_float() or
 * hst_bool(). */
typedef struct hst_scalar {
    int64_t kind;    /* HST_KIND_BOOL, HST_KIND_INT or HST_KIND_FLOAT */
    int64_t integer; /* the value of a bool or an int */
    double real;     /* the value of a float */
} hst_scalar;

typedef struct hst_ctx hst_ctx;

/* Handles: opaque and atomically counted. */
typedef struct hst_tensor hst_tensor;
typedef struct hst_list hst_list;
typedef struct hst_event hst_event;
typedef struct hst_generator hst_generator;
typedef struct hst_hook hst_hook;
typedef struct hst_modes hst_modes;
typedef struct hst_module hst_module;
typedef struct hst_optim hst_optim;
typedef struct hst_policy hst_policy;
typedef struct hst_scaler hst_scaler;
typedef struct hst_stream hst_stream;

/* Frees a callback's user data. It runs exactly once, also when the call that took it fails, on
 * the thread that drops the last reference. It may be NULL. */
typedef void (*hst_destructor)(void *user);

/* The library's version, such as "0.1.0". */
HST_API const char *hst_version(void);

/* A few words for a status. The text is static. */
HST_API const char *hst_status_text(hst_status status);

/* "f32", "bf16" and so on, or "none" for anything that is not a type. The text is static. */
HST_API const char *hst_dtype_name(hst_dtype dtype);

/* Bytes per element, or -1 for anything that is not a type. */
HST_API int64_t hst_dtype_size(hst_dtype dtype);

HST_API hst_scalar hst_int(int64_t value);
HST_API hst_scalar hst_float(double value);
HST_API hst_scalar hst_bool(bool value);

#endif
