#include "data/images.h"

#include "data/upload.h"

#include "core/tensor.h"

#include <halfstep/ops.h>

#include <inttypes.h>
#include <math.h>
#include <zlib.h>

int64_t labels_count_classes(hst_ctx *c, const char *path, hst_tensor *labels,
                             int64_t trained_classes) {
    int64_t limit = trained_classes ? trained_classes : MAX_CLASSES;
    const void *elements = hst_tensor_data(c, labels);
    int64_t classes = 0;
    for (int64_t i = 0; elements && i < array_count(&labels->array); i++) {
        double label = element_load_f64(labels->array.dtype, elements, i);
        if (label != floor(label) || label < 0 || label >= (double)limit) {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s has the label %.15g at index %" PRId64 ", but %s from 0 to %" PRId64,
                         path, label, i,
                         trained_classes ? "the training labels run"
                                         : "labels must be whole numbers",
                         limit - 1);
            break;
        }
        classes = max_i64(classes, (int64_t)label + 1);
    }
    return classes;
}

/* Bytes are widened on the device, as they are a quarter of the size to move. */
hst_tensor *images_to_floats(hst_ctx *c, hst_tensor *images, hst_device device) {
    hst_tensor *pixels = hst_to(c, upload_aside(c, images, device), HST_F32);
    if (hst_tensor_dtype(c, images) == HST_U8) {
        hst_div_scalar_(c, pixels, hst_float(255));
    }
    return pixels;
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
