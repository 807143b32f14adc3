/* Devices. One is a backend and an index, written "toy:1". The CPU is HST_CPU, written "cpu". */
#ifndef HALFSTEP_DEVICE_H
#define HALFSTEP_DEVICE_H

#include <halfstep/types.h>

/* The device called "name:index", or "name" for index 0. Fails with HST_ERR_ARGUMENT for other
 * text, HST_ERR_NOT_FOUND for an unknown backend, and HST_ERR_INDEX for an index past its count.
 * "cuda" loads that backend at its first use, or fails with HST_ERR_UNSUPPORTED and what is
 * missing.
 */
HST_API hst_device hst_device_parse(hst_ctx *c, const char *text);

/* Device `index` of the backend that `device` belongs to. Fails in the same way. */
HST_API hst_device hst_device_at(hst_ctx *c, hst_device device, int64_t index);

/* "toy:1" and "toy". The text lasts as long as the process; it is "none" for what is no device. */
HST_API const char *hst_device_name(hst_device device);
HST_API const char *hst_device_backend(hst_device device);

/* Its index, and how many devices its backend has; -1 for what is no device. */
HST_API int64_t hst_device_index(hst_device device);
HST_API int64_t hst_device_count(hst_device device);

/* Device 0 of each backend, the CPU first; HST_DEVICE_NONE past the end. */
HST_API hst_device hst_backend_at(int64_t position);

/* An option or a counter that the device's backend offers by name; docs/cuda.md lists CUDA's. They
 * fail with HST_ERR_NOT_FOUND for any other name. */
HST_API int64_t hst_device_get(hst_ctx *c, hst_device device, const char *name);
HST_API hst_status hst_device_set(hst_ctx *c, hst_device device, const char *name, int64_t value);

#endif
