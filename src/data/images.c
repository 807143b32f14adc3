#include "data/images.h"

#include <halfstep/context.h>
#include <halfstep/ops.h>
#include <halfstep/tensor.h>

#include <zlib.h>

static hst_tensor *unit_pixels(hst_ctx *c, hst_tensor *bytes) {
    hst_tensor *pixels = hst_to(c, bytes, HST_F32);
    hst_div_scalar_(c, pixels, hst_float(255));
    return pixels;
}

struct examples examples_gather(hst_ctx *c, const struct examples *all, hst_tensor *indices) {
    return (struct examples){
        .images = unit_pixels(c, hst_index_select(c, all->images, 0, indices)),
        .labels = hst_index_select(c, all->labels, 0, indices),
        .count = hst_tensor_count(c, indices),
    };
}

struct examples examples_slice(hst_ctx *c, const struct examples *all, int64_t start,
                               int64_t count) {
    return (struct examples){
        .images = unit_pixels(c, hst_narrow(c, all->images, 0, start, count)),
        .labels = hst_narrow(c, all->labels, 0, start, count),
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
