/* File formats. A message names the path and the cause. A missing file or folder is
 * HST_ERR_NOT_FOUND, a full disk HST_ERR_NO_SPACE, and any other refusal by the system HST_ERR_IO.
 * docs/limits.md gives the limits on sizes, and on how far gzipped data may inflate. */
#ifndef HALFSTEP_IO_H
#define HALFSTEP_IO_H

#include <halfstep/value.h>

/* Reads an IDX file, the format of MNIST. It may be gzipped, whatever its name. The tensor is u8,
 * i32, f32 or f64, as the file says; signed 8-bit and 16-bit elements are widened to i32. Fails
 * with HST_ERR_CORRUPT if the file is not IDX, fails its checksum, or is shorter or longer than its
 * header says, and with HST_ERR_UNSUPPORTED if it has more than HST_MAX_RANK dimensions or
 * inflates too far. */
HST_API hst_tensor *hst_idx_read(hst_ctx *c, const char *path);

/* Reads a NumPy .npy file of version 1 to 3, in C or Fortran order and either byte order, as a
 * row-major tensor. int8, int16 and uint16 are widened to i32, and uint32 and uint64 to i64. Fails
 * with HST_ERR_CORRUPT if the file is not .npy, or is shorter or longer than its header says, and
 * with HST_ERR_UNSUPPORTED for an .npz archive, a pickle, elements that are not plain real numbers
 * or bools, or more than HST_MAX_RANK dimensions. */
HST_API hst_tensor *hst_npy_read(hst_ctx *c, const char *path);

/* Writes a list of named tensors, such as hst_module_parameters() gives, as a safetensors file that
 * PyTorch loads. `path` is replaced in one step, once the new file is on the disk, so a failure
 * leaves an earlier file as it was. Fails with HST_ERR_ARGUMENT if a name is empty, repeated, not
 * UTF-8, or "__metadata__". */
HST_API hst_status hst_safetensors_write(hst_ctx *c, const char *path, hst_list *named_tensors);

typedef struct hst_safetensors_options {
    uint64_t size;
    hst_list *metadata; /* NULL; named UTF-8 texts for the header. "format" is "pt" unless given */
    int64_t checksums;  /* false; true adds CRC-32s to the metadata, which reading then checks */
} hst_safetensors_options;

HST_API void hst_safetensors_options_init(hst_safetensors_options *options, size_t size);
HST_API hst_status hst_safetensors_write_with(hst_ctx *c, const char *path, hst_list *named_tensors,
                                              const hst_safetensors_options *options);

/* Takes the next bytes of a file, which it borrows, and fails by leaving an error on the context.
 */
typedef void (*hst_write_callback)(hst_ctx *c, const void *bytes, int64_t count, void *user);

/* Hands the same file to `write`, piece by piece, before it returns. */
HST_API hst_status hst_safetensors_write_to(hst_ctx *c, hst_write_callback write, void *user,
                                            hst_list *named_tensors,
                                            const hst_safetensors_options *options);

/* A handle on a safetensors file that is open for reading. Contexts may share it. */
typedef struct hst_safetensors hst_safetensors;

/* Reads and checks the header, and no elements. Fails with HST_ERR_CORRUPT unless the tensors that
 * it lists fill the rest of the file exactly, and with HST_ERR_UNSUPPORTED for an unknown element
 * type or more than HST_MAX_RANK dimensions. */
HST_API hst_safetensors *hst_safetensors_open(hst_ctx *c, const char *path);

/* The same for `size` bytes in memory, which are not copied and need no alignment. They must stay
 * as they are until `release(user)` runs, when the handle is gone. */
HST_API hst_safetensors *hst_safetensors_open_memory(hst_ctx *c, const void *bytes, int64_t size,
                                                     void *user, hst_destructor release);

/* The header's texts under their names, less the checksums. */
HST_API hst_list *hst_safetensors_metadata(hst_ctx *c, hst_safetensors *file);

/* Each tensor's sizes, as ints under its name, in the header's order. */
HST_API hst_list *hst_safetensors_shapes(hst_ctx *c, hst_safetensors *file);

/* One tensor's type, and a new tensor with its elements. They fail with HST_ERR_NOT_FOUND, or with
 * HST_ERR_UNSUPPORTED for a type that Halfstep lacks, such as I8. Elements that fail their
 * checksum are HST_ERR_CORRUPT. */
HST_API hst_dtype hst_safetensors_dtype(hst_ctx *c, hst_safetensors *file, const char *name);
HST_API hst_tensor *hst_safetensors_tensor(hst_ctx *c, hst_safetensors *file, const char *name);

/* Every tensor under its name, as hst_module_load_state() takes them. */
HST_API hst_list *hst_safetensors_tensors(hst_ctx *c, hst_safetensors *file);

#endif
