/* What the files that implement ops have in common: their prototypes, and arithmetic on shapes. */
#ifndef OPS_SHAPES_H
#define OPS_SHAPES_H

#include "dispatch/shaping.h"
#include "generated/op_functions.h"
#include "generated/op_implementations.h"

#include <inttypes.h>

/* Widens the rank and sizes of `shape` so that `other` broadcasts to them. False if the two do not
 * broadcast, and then `shape` is unchanged. */
bool broadcast_with(struct array *shape, const struct array *other);

/* Whether `from` can be repeated to fill `to`. */
bool broadcasts_to(const struct array *from, const struct array *to);

/* A cast may wrap, but a number written in the program that does not fit its type is a mistake. */
bool shape_expect_fits(struct shaping *s, hst_scalar value, hst_dtype dtype);

/* A tensor with no dimensions, or NULL. */
void shape_expect_number(struct shaping *s, const char *name, const struct array *array,
                         hst_dtype dtype);

/* None, or a row of a table, which may count from the end. */
void shape_check_padding_row(struct shaping *s, hst_scalar padding_idx, int64_t rows);

/* Bit d is set for each dimension in `dims`; an absent or empty list names all. False after an
 * error for a dimension out of range or named twice. */
bool mask_of_dims(struct error *error, const char *origin, const struct array *array,
                  struct ints dims, uint32_t *mask);

/* Describes the result of folding the dimensions in `mask` away, or down to size one. */
struct array *shape_reduced(struct shaping *s, const struct array *array, uint32_t mask,
                            bool keepdim, hst_dtype dtype);

/* The result type of an op that needs floats: `dtype` if it is given, or else that of `self`. */
hst_dtype shape_floating_result(struct shaping *s, const struct array *self, hst_dtype dtype);

#endif
