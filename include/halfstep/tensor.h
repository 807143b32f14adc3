/* Tensors: getting elements in and out, and asking about shape. Ops are in ops.h.
 *
 * The queries answer after an error too. Given a NULL or dead tensor they record an error and
 * return -1, HST_DTYPE_NONE or HST_DEVICE_NONE. */
#ifndef HALFSTEP_TENSOR_H
#define HALFSTEP_TENSOR_H

#include <halfstep/types.h>

/* The plain description of a tensor. Its strides count elements, and are never negative. */
typedef struct hst_array {
    void *data; /* the address, on its device, of the element whose indices are all zero */
    int64_t dtype;
    int64_t rank;
    int64_t sizes[HST_MAX_RANK];
    int64_t strides[HST_MAX_RANK];
} hst_array;

/* A CPU tensor holding a copy of `count` row-major elements of type `dtype`. Fails with
 * HST_ERR_SHAPE unless the sizes multiply to `count`. */
HST_API hst_tensor *hst_tensor_from(hst_ctx *c, const void *data, int64_t count, hst_dtype dtype,
                                    const int64_t *sizes, int64_t rank);

/* A tensor over the caller's buffer, with no copy. `strides` are in elements and not negative; NULL
 * means row-major. `data` must be aligned for its type. `release(user)` runs when the last tensor
 * that uses the buffer is gone. */
HST_API hst_tensor *hst_tensor_wrap(hst_ctx *c, void *data, hst_dtype dtype, const int64_t *sizes,
                                    const int64_t *strides, int64_t rank, void *user,
                                    hst_destructor release);

/* The same over memory of `device`. Work that is queued on the tensor may outlast it, so `release`
 * must wait for that work, or free the memory behind it. */
HST_API hst_tensor *hst_tensor_wrap_on(hst_ctx *c, hst_device device, void *data, hst_dtype dtype,
                                       const int64_t *sizes, const int64_t *strides, int64_t rank,
                                       void *user, hst_destructor release);

/* Copies the elements out in row-major order, converted to `dtype`. Fails with HST_ERR_SHAPE unless
 * there are exactly `count`. It waits for the current stream of the tensor's device. */
HST_API hst_status hst_tensor_read(hst_ctx *c, hst_tensor *tensor, void *data, int64_t count,
                                   hst_dtype dtype);

/* Copies `count` row-major elements of type `dtype` in, converted. Autograd does not record it, so
 * it can set a parameter. */
HST_API hst_status hst_tensor_write(hst_ctx *c, hst_tensor *tensor, const void *data, int64_t count,
                                    hst_dtype dtype);

/* The value of a tensor with one element. */
HST_API double hst_item(hst_ctx *c, hst_tensor *tensor);

/* The address of the first element of a CPU tensor, valid while the tensor lives. Autograd cannot
 * see writes through it. Fails with HST_ERR_UNSUPPORTED for a tensor on another device. */
HST_API void *hst_tensor_data(hst_ctx *c, hst_tensor *tensor);

/* Describes a tensor on any device, for code that queues work of its own there. It does not wait.
 * Since that code may write it, a weight is from then on cast at each use, and never read from a
 * 16-bit copy. A failed call leaves zeros. */
HST_API hst_status hst_tensor_describe(hst_ctx *c, hst_tensor *tensor, hst_array *array);

/* How often this context has shown tensor values to the host: once for each hst_tensor_read(),
 * hst_item(), hst_tensor_data() and copy from a device to the host, those made inside the library
 * too. Each would make the host wait for an asynchronous device. A query. */
HST_API int64_t hst_host_reads(hst_ctx *c);

HST_API hst_dtype hst_tensor_dtype(hst_ctx *c, hst_tensor *tensor);
HST_API hst_device hst_tensor_device(hst_ctx *c, hst_tensor *tensor);
HST_API int64_t hst_tensor_rank(hst_ctx *c, hst_tensor *tensor);

/* The number of elements. */
HST_API int64_t hst_tensor_count(hst_ctx *c, hst_tensor *tensor);

/* The size, and the stride in elements, of one dimension; -1 names the last. */
HST_API int64_t hst_tensor_size(hst_ctx *c, hst_tensor *tensor, int64_t dim);
HST_API int64_t hst_tensor_stride(hst_ctx *c, hst_tensor *tensor, int64_t dim);

#endif
