/* File formats. A message names the path and the cause. A missing file or folder is
 * HST_ERR_NOT_FOUND, a full disk HST_ERR_NO_SPACE, and any other refusal by the system HST_ERR_IO.
 */
#ifndef HALFSTEP_IO_H
#define HALFSTEP_IO_H

#include <halfstep/types.h>

/* Reads an IDX file, the format of MNIST. It may be gzipped, whatever its name. The tensor is u8,
 * i32, f32 or f64, as the file says; signed 8-bit and 16-bit elements are widened to i32. Fails
 * with HST_ERR_CORRUPT if the file is not IDX, fails its checksum, or is shorter or longer than its
 * header says, and with HST_ERR_UNSUPPORTED if it has more than HST_MAX_RANK dimensions. */
HST_API hst_tensor *hst_idx_read(hst_ctx *c, const char *path);

/* Writes a list of named tensors, such as hst_module_parameters() gives, as a safetensors file that
 * PyTorch loads. `path` is replaced in one step, once the new file is on the disk, so a failure
 * leaves an earlier file as it was. Fails with HST_ERR_ARGUMENT if a name is empty, repeated, not
 * UTF-8, or "__metadata__". */
HST_API hst_status hst_safetensors_write(hst_ctx *c, const char *path, hst_list *named_tensors);

#endif
