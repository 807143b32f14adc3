/* What convolution, pooling and upsampling have in common. Their inner ops take batches of images,
 * [N, C, H, W], and the public ones see a signal as an image of one row. */
#ifndef OPS_SPATIAL_H
#define OPS_SPATIAL_H

#include "core/layout.h"
#include "ops/shapes.h"

/* One number for rows and one for columns. */
struct pair {
    int64_t at[2];
};

#define PAIR_INTS(pair) ((struct ints){(pair).at, 2})

/* A public op over the last `dims` dimensions, 1 or 2. */
struct spatial_call {
    hst_ctx *c;
    const char *name;
    int dims;
    bool is_batched;
    hst_tensor *images;
};

/* Takes `input` as a batch of images. False after an error. */
bool spatial_begin(struct spatial_call *call, hst_ctx *c, const char *name, int dims,
                   hst_tensor *input);

/* Gives a batch of images the dimensions that the input had. */
hst_tensor *spatial_end(const struct spatial_call *call, hst_tensor *images);

/* Reads an argument with a number for each dimension, none below `least`. A signal's one row gets
 * `for_signal`. */
struct pair spatial_pair(const struct spatial_call *call, const char *name, struct ints values,
                         int64_t least, int64_t for_signal);

/* The numbers of `pair` that the caller knows of. */
struct description spatial_describe(const struct spatial_call *call, struct pair pair);

/* Checks that there are `count` numbers, none below `least`, and each small enough that sums of a
 * few products of two cannot overflow. */
bool expect_spatial_numbers(struct error *error, const char *origin, const char *name,
                            struct ints values, int64_t count, int64_t least);

/* A batch of images whose height and width are such numbers. */
bool shape_expect_images(struct shaping *s, const char *name, const struct array *array,
                         int64_t least);

/* Describes the next result, in row-major order or with its channels last. */
void shape_images(struct shaping *s, hst_dtype dtype, struct ints sizes, bool channels_last);

#endif
