/* Backends: one table gives Halfstep a new kind of device. docs/backends.md walks through it.
 *
 * Every callback of a backend may be called from any thread, and from several at once. `index` says
 * which of its devices is meant. A `stream` or an `event` is the backend's own pointer, and the
 * NULL stream is the device's default one. */
#ifndef HALFSTEP_BACKEND_H
#define HALFSTEP_BACKEND_H

#include <halfstep/dispatch.h>
#include <halfstep/tensor.h>

/* An hst_value with descriptions in place of tensors. An optional one may be HST_KIND_NONE, and a
 * Scalar is HST_KIND_BOOL, HST_KIND_INT or HST_KIND_FLOAT. */
typedef struct hst_operand {
    int64_t kind;
    int64_t count; /* the length of INTS, FLOATS, TENSORS and SCALARS; the index of a STREAM */
    union {
        int64_t integer; /* INT, BOOL, DTYPE and DEVICE */
        double real;
        const char *text;
        const hst_array *array; /* TENSOR, or the `count` of TENSORS side by side */
        hst_generator *generator;
        void *stream; /* the backend's own; another backend's arrives as HST_KIND_NONE */
        const int64_t *integers;
        const double *reals;
        const hst_scalar *scalars;
    } as;
} hst_operand;

/* What a kernel is given. All of it lasts until the kernel returns, so queued work copies what it
 * needs. Later versions add fields at the end. */
typedef struct hst_kernel_call hst_kernel_call;
struct hst_kernel_call {
    uint64_t size;
    const hst_op *op; /* the one that the kernel's signature names */
    void *user;       /* the kernel's */
    void *backend_user;
    int64_t index;
    void *stream;                 /* where the work is to be queued */
    int64_t compute;              /* the hst_dtype that operands are rounded or promoted to */
    int64_t threads;              /* how many of the host's it may use */
    const hst_operand *arguments; /* one for each in the kernel's signature */
    int64_t argument_count;
    const hst_array *results; /* to be written; none if the op only writes its arguments */
    int64_t result_count;

    /* Records the call's error, under the op's name, and returns `status`. */
    hst_status (*fail)(hst_kernel_call *call, hst_status status, const char *message);

    /* Device memory for the work that this call queues. On failure it records the error and returns
     * NULL. */
    void *(*scratch)(hst_kernel_call *call, int64_t bytes);

    /* For an op with no shape function, such as a composite: makes the next result, in row-major
     * order, and adds it to `results`. It fails as `scratch` does. */
    const hst_array *(*new_result)(hst_kernel_call *call, hst_dtype dtype, const int64_t *sizes,
                                   int64_t rank);

    /* Takes one call's random bits from `generator`: the Philox key, and the high half of the
     * counter. It fails as `fail` does. */
    hst_status (*draw)(hst_kernel_call *call, hst_generator *generator, uint64_t *key,
                       uint64_t *counter);
};

/* Does the work, or queues it. A kernel that fails must do so before it writes an argument. */
typedef hst_status (*hst_kernel_function)(hst_kernel_call *call);

/* A kernel on handles, which may call other ops. It runs in a fresh scope, below autocast and
 * autograd, and appends the op's results to `results`, or writes its arguments. It fails with
 * hst_error_set(), or by returning a status. */
typedef hst_status (*hst_boxed_function)(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                                         int64_t argument_count, hst_list *results, void *user);

enum {
    HST_ALL_STRIDED = -1
};

/* One kernel serves an op's functional, in-place and out forms. */
typedef struct hst_kernel {
    uint64_t size; /* sizeof(hst_kernel) */
    /* The op's name, overload and arguments, as hst_op_signature() gave them when the kernel was
     * written. Arguments added to its end since are dropped from a call while they are at
     * their defaults; otherwise the call fails with HST_ERR_UNSUPPORTED. */
    const char *signature;
    hst_kernel_function run; /* exactly one of these two */
    hst_boxed_function boxed;
    void *user;
    /* Bit i: it takes argument i with any strides. The others reach it in row-major order with no
     * gaps. With no bit set so do its results; with some, those are dense but may follow the order
     * of the arguments; with HST_ALL_STRIDED they have any strides too. */
    int64_t strided;
    /* Not zero: under autocast it reads f32, f16 and bf16 in any mix, and rounds them to `compute`.
     * Otherwise they are cast first. */
    int64_t converts;
    /* Not zero: the `run` of a pointwise op reads and writes any type. Otherwise its tensors, but
     * for a condition or a mask, are first cast to `compute`. Either way they have been broadcast
     * to the sizes of the result. */
    int64_t promotes;
    /* Not zero: the kernel of a built-in op converts, but would rather get an f32 weight in the
     * 16-bit type of `compute`. From the next step on, the optimizer keeps such a copy. The kernel
     * still gets the weight itself whenever the copy is not current. */
    int64_t takes_weight_copies;
} hst_kernel;

/* Where a callback that fails may say why. */
typedef struct hst_fault {
    char message[256];
} hst_fault;

typedef enum hst_copy_kind {
    HST_COPY_TO_DEVICE = 0,
    HST_COPY_TO_HOST = 1,
    HST_COPY_WITHIN = 2,
    HST_COPY_BETWEEN = 3, /* from another device of this backend */
} hst_copy_kind;

/* Bytes to be copied, in order with the other work on `stream`. The two ranges do not overlap. The
 * copy may be queued: the core leaves the host's range alone until the stream has passed it. */
typedef struct hst_copy {
    uint64_t size;
    int64_t kind; /* an hst_copy_kind */
    void *to;
    const void *from;
    int64_t bytes;
    int64_t index; /* the device of `stream`; for HST_COPY_BETWEEN, the one that is written */
    void *stream;
    int64_t from_index; /* for HST_COPY_BETWEEN */
} hst_copy;

/* Only the fields up to `free` are required; the others may be zero, or lie past `size`. */
typedef struct hst_backend {
    uint64_t size;    /* sizeof(hst_backend) */
    const char *name; /* up to 31 lower-case letters, digits and underscores; a letter first */
    int64_t device_count;
    void *user;

    /* Memory, which is all that `empty` needs: aligned for any element type, and never 0 bytes.
     * When there is none, return HST_ERR_NO_MEMORY. No queued work uses a block that is freed. */
    hst_status (*allocate)(void *user, int64_t index, int64_t bytes, void **data, hst_fault *fault);
    void (*free)(void *user, int64_t index, void *data, int64_t bytes);

    const hst_kernel *kernels;
    int64_t kernel_count;
    /* Serves the ops that need a kernel and have none here. It gets `user`, tensors of any strides,
     * and autocast's operands uncast, with the choice in force for the op if it is called again. */
    hst_boxed_function fallback;

    /* Without this, elements cannot enter or leave the device. It may refuse HST_COPY_BETWEEN with
     * HST_ERR_UNSUPPORTED, and the bytes then go through the host. */
    hst_status (*copy)(void *user, const hst_copy *copy, hst_fault *fault);

    /* Streams and events, for a backend that queues work: all or none. A stream lasts as long as
     * the process, and an event may be freed while it is queued. The event that a stream waits for
     * may belong to another device of the backend. */
    hst_status (*stream_new)(void *user, int64_t index, void **stream, hst_fault *fault);
    hst_status (*stream_query)(void *user, int64_t index, void *stream, bool *is_done,
                               hst_fault *fault);
    hst_status (*stream_synchronize)(void *user, int64_t index, void *stream, hst_fault *fault);
    hst_status (*stream_wait)(void *user, int64_t index, void *stream, void *event,
                              hst_fault *fault);
    hst_status (*event_new)(void *user, int64_t index, void **event, hst_fault *fault);
    void (*event_free)(void *user, int64_t index, void *event);
    hst_status (*event_record)(void *user, int64_t index, void *event, void *stream,
                               hst_fault *fault);
    hst_status (*event_query)(void *user, int64_t index, void *event, bool *is_done,
                              hst_fault *fault);
    hst_status (*event_synchronize)(void *user, int64_t index, void *event, hst_fault *fault);

    /* Queued work that finds a fault in its data, such as an index out of range, keeps the first.
     * From then on the device's kernels that write an argument write nothing, so no update is
     * applied; only fills, draws and copies, which set up lasting state, still run. This returns
     * that fault and forgets it, or HST_OK. The core asks after each wait of which the user can be
     * told.
     */
    hst_status (*take_fault)(void *user, int64_t index, hst_fault *fault);

    /* Host memory that copies can use while the host goes on. Both or neither. */
    hst_status (*allocate_pinned)(void *user, int64_t bytes, void **data, hst_fault *fault);
    void (*free_pinned)(void *user, void *data, int64_t bytes);

    /* These serve hst_device_get() and hst_device_set(), and give HST_ERR_NOT_FOUND for an unknown
     * name. The core asks for "free_bytes" before a job that may not fit. */
    hst_status (*get)(void *user, int64_t index, const char *name, int64_t *value,
                      hst_fault *fault);
    hst_status (*set)(void *user, int64_t index, const char *name, int64_t value, hst_fault *fault);
} hst_backend;

/* Registers a backend for as long as the process lasts, and returns its device 0. It copies the
 * table, the name and the kernels. Other threads may run ops meanwhile.
 *
 * It does all or nothing. It fails with HST_ERR_EXISTS for a name that is taken or two kernels for
 * one op, HST_ERR_NOT_FOUND for an unknown op, HST_ERR_UNSUPPORTED for a table from a later
 * version, and HST_ERR_ARGUMENT for a signature that does not fit or a callback that is missing. */
HST_API hst_device hst_backend_register(hst_ctx *c, const hst_backend *backend);

/* Fills `kernel`, whose `size` is set, with the CPU's kernel for `op`, for a backend whose memory
 * the host can reach. Its `run` needs no context, and reads only these fields of a call: op,
 * compute, threads, the arguments and results, fail and draw. It calls `draw` once if the op takes
 * a generator. Fails with HST_ERR_NOT_FOUND for a composite and others that need no kernel, and for
 * a form that another's kernel serves. */
HST_API hst_status hst_cpu_kernel(hst_ctx *c, const hst_op *op, hst_kernel *kernel);

/* A boxed kernel that copies the arguments to the CPU, runs the op there, and copies back what it
 * wrote or made. Name it as a backend's `fallback`, or as the kernel of single ops. */
HST_API hst_status hst_cpu_fallback(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                                    int64_t argument_count, hst_list *results, void *user);

/* How often hst_cpu_fallback() has served `op` on the backend of `device`, or any op if that is
 * NULL, in the whole process. -1 if there is no such device. */
HST_API int64_t hst_cpu_fallback_calls(hst_device device, const hst_op *op);

#endif
