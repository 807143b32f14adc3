#include "data/images.h"

#include <halfstep/context.h>
#include <halfstep/ops.h>
#include <halfstep/tensor.h>

#include <zlib.h>

/* They travel as bytes, a quarter of their size as floats. */
static hst_tensor *unit_pixels(hst_ctx *c, hst_tensor *bytes, hst_device device) {
    hst_tensor *pixels = hst_to(c, hst_to_device(c, bytes, device), HST_F32);
    hst_div_scalar_(c, pixels, hst_float(255));
    return pixels;
}

struct examples examples_gather(hst_ctx *c, const struct examples *all, hst_tensor *indices,
                                hst_device device) {
    return (struct examples){
        .images = unit_pixels(c, hst_index_select(c, all->images, 0, indices), device),
        .labels = hst_to_device(c, hst_index_select(c, all->labels, 0, indices), device),
        .count = hst_tensor_count(c, indices),
    };
}

struct examples examples_slice(hst_ctx *c, const struct examples *all, int64_t start, int64_t count,
                               hst_device device) {
    return (struct examples){
        .images = unit_pixels(c, hst_narrow(c, all->images, 0, start, count), device),
        .labels = hst_to_device(c, hst_narrow(c, all->labels, 0, start, count), device),
        .count = count,
    };
}

static uLong add_to_checksum(hst_ctx *c, uLong checksum, hst_tensor *tensor) {
    const void *elements = hst_tensor_data(c, hst_contiguous(c, tensor));
    if (!elements) {
        return checksum;
    }
    int64_t bytes = hst_tensor_count(c, tensor) * hst_dtype_size(hst_tensor_dtype(c, tensor));
    return crc32_z(checksum, elements, (size_t)bytes);
}

uint32_t examples_checksum(hst_ctx *c, const struct examples *all) {
    hst_scope scope = hst_scope_begin(c);
    uLong checksum = add_to_checksum(c, 0, all->images);
    checksum = add_to_checksum(c, checksum, hst_to(c, all->labels, HST_I64));
    hst_scope_end(c, scope);
    return (uint32_t)checksum;
}
