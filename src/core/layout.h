/* The channels-last order of a batch of images, [N, C, H, W], which lies in memory as N, H, W, C.
 * As in PyTorch it is nothing but strides. */
#ifndef CORE_LAYOUT_H
#define CORE_LAYOUT_H

#include "core/array.h"

/* Whether the strides, which may leave gaps, grow from C over W and H to N. Those of dimensions of
 * size 1 count too, so that an image of one channel can say which order it was given. */
bool array_prefers_channels_last(const struct array *array);

/* `array` has four dimensions. */
void array_set_channels_last_strides(struct array *array);

/* Dense strides, channels-last or row-major. */
void array_set_format(struct array *array, bool channels_last);

/* The same, in the order that `model` prefers. */
void array_set_format_like(struct array *array, const struct array *model);

#endif
