#include "data/images.h"

#include <halfstep/ops.h>
#include <halfstep/tensor.h>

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
