/* Helpers for the derivative formulas of the op table. Each is defined beside its family's ops, is
 * written in ops so that it can be differentiated again, and accepts the NULL of a failed call. */
#ifndef OPS_FORMULAS_H
#define OPS_FORMULAS_H

#include "autograd/formula.h"
#include "core/layout.h"
#include "dispatch/conventions.h"
#include "generated/op_functions.h"

#include <math.h>

/* factories.c */

hst_tensor *zeros_like(hst_ctx *c, hst_tensor *model);

/* A tensor with no dimensions, of the model's type and device. */
hst_tensor *scalar_like(hst_ctx *c, hst_scalar value, hst_tensor *model);

/* pointwise_formulas.c */

/* factor * tensor, at no cost if the factor is 1. */
hst_tensor *times_scalar(hst_ctx *c, hst_tensor *tensor, hst_scalar factor);

hst_scalar negated(hst_scalar value);
hst_tensor *one_plus(hst_ctx *c, hst_tensor *tensor);

/* The tensor with zeros where the bool mask is clear, and with zeros where it is set. */
hst_tensor *kept_where(hst_ctx *c, hst_tensor *mask, hst_tensor *tensor);
hst_tensor *zeroed_where(hst_ctx *c, hst_tensor *mask, hst_tensor *tensor);

/* a / (a^2 + b^2), and 0 at the origin. */
hst_tensor *over_squared_length(hst_ctx *c, hst_tensor *a, hst_tensor *b);

/* Second derivatives. The gate is x * sigmoid(linear * x + cubic * x^3). */
hst_tensor *gate_curvature(hst_ctx *c, hst_tensor *x, double linear, double cubic);
hst_tensor *gelu_curvature(hst_ctx *c, hst_tensor *x, const char *approximate);
hst_tensor *softplus_curvature(hst_ctx *c, hst_tensor *x, double beta, double threshold);

hst_tensor *arcsine_slope(hst_ctx *c, hst_tensor *x);
hst_tensor *erf_slope(hst_ctx *c, hst_tensor *x);
hst_tensor *fixed_power_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *base,
                                 hst_scalar exponent);
hst_tensor *power_base_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *base,
                                hst_tensor *exponent);
hst_tensor *power_exponent_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *base,
                                    hst_tensor *exponent, hst_tensor *power);
struct results clamp_tensor_backward(hst_ctx *c, hst_tensor *gradient, hst_tensor *self,
                                     hst_tensor *min, hst_tensor *max, int64_t wanted);

/* class_losses.c */

/* Class indices as rows of probabilities with the sizes of `input`, smoothed, and multiplied by the
 * classes' weights and by gradient / divisor. Ignored rows are zeros. */
hst_tensor *weighted_targets(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                             hst_tensor *target, hst_tensor *weight, hst_tensor *divisor,
                             int64_t ignore_index, double smoothing);

hst_tensor *slope_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *variable,
                           hst_tensor *slope, hst_tensor *divisor);

hst_tensor *cross_entropy_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                   hst_tensor *target, hst_tensor *weight, hst_tensor *statistics,
                                   hst_tensor *divisor, int64_t ignore_index, double smoothing);

/* losses.c */

hst_tensor *huber_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, hst_tensor *target,
                           double delta, double factor);
hst_tensor *binary_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                            hst_tensor *target);
hst_tensor *binary_target_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input);
hst_tensor *logistic_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                              hst_tensor *target, hst_tensor *pos_weight);
hst_tensor *logistic_target_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                     hst_tensor *pos_weight);
hst_tensor *logistic_weight_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                     hst_tensor *target);

/* products.c */

/* The tensor as a matrix, whose columns are its last dimension. */
hst_tensor *as_rows(hst_ctx *c, hst_tensor *tensor);

/* The gradients of the factors of a product. That of a transposed factor is transposed too, so that
 * a weight's gradient lies in memory as the weight does. */
hst_tensor *left_factor_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *left,
                                 hst_tensor *right);
hst_tensor *right_factor_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *left,
                                  const struct array *right);

/* beta * gradient, rounded only to the addend's own type. */
hst_tensor *addend_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *addend,
                            hst_scalar beta);

/* reduction_gradients.c */

/* A 16-bit tensor as f32, and any other as it is. */
hst_tensor *at_least_f32(hst_ctx *c, hst_tensor *tensor);

/* Repeats the result of a reduction over `dims` until it has the sizes of the input again. */
hst_tensor *spread_over_reduced(hst_ctx *c, hst_tensor *reduced, struct ints sizes,
                                struct ints dims);

hst_tensor *mean_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                          struct ints dims);
hst_tensor *extreme_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                             hst_tensor *extremes, struct ints dims);
hst_tensor *product_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, struct ints dims);
hst_tensor *variance_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, struct ints dims,
                              double correction);
hst_tensor *deviation_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                               hst_tensor *deviation, struct ints dims, double correction);
hst_tensor *norm_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input, hst_tensor *norm,
                          double p, struct ints dims);
hst_tensor *logsumexp_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                               hst_tensor *result, struct ints dims);

/* sorting.c */

/* Zeros like the input, with the gradient at `indices` along `dim`, which both may lack. */
hst_tensor *chosen_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *input,
                            int64_t dim, hst_tensor *indices);

/* normalization_gradients.c */

/* Each gives the gradients of input, weight and bias. */
struct results layer_norm_gradients(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                    struct ints normalized_shape, hst_tensor *weight,
                                    hst_tensor *statistics, bool centers, double eps,
                                    int64_t wanted);
struct results group_norm_gradients(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                    int64_t groups, hst_tensor *weight, hst_tensor *statistics,
                                    double eps, int64_t wanted);
struct results batch_norm_gradients(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                                    hst_tensor *weight, hst_tensor *statistics, bool training,
                                    double eps, int64_t wanted);

/* softmax.c */

hst_tensor *softmax_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *output, int64_t dim,
                             bool is_log, hst_dtype input_dtype);

/* convolutions.c */

/* Sums [N, C, H, W] to [C]. */
hst_tensor *sum_per_channel(hst_ctx *c, hst_tensor *images, hst_dtype dtype);

/* spatial.c */

/* The sizes after those of batch and channels. */
struct ints plane_sizes(const struct array *images);

/* views.c */

hst_tensor *permute_backward(hst_ctx *c, hst_tensor *gradient, struct ints dims);

/* slices.c */

/* Zeros of these sizes, with the type and the device of `model`. */
hst_tensor *zeros_for(hst_ctx *c, hst_tensor *model, struct ints sizes);

hst_tensor *narrow_backward(hst_ctx *c, hst_tensor *gradient, struct ints sizes, int64_t dim,
                            int64_t start);
hst_tensor *select_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                            int64_t dim, int64_t index);
hst_tensor *slice_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape, int64_t dim,
                           hst_scalar start, hst_scalar end, int64_t step);
hst_tensor *diagonal_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                              int64_t offset, int64_t dim1, int64_t dim2);

/* joining.c */

hst_list *cat_backward(hst_ctx *c, hst_tensor *gradient, struct shapes parts, int64_t dim);

/* padding.c */

hst_tensor *pad_constant_backward(hst_ctx *c, hst_tensor *gradient, struct ints pad);

/* indexing.c */

hst_tensor *index_select_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                                  int64_t dim, hst_tensor *index);

hst_tensor *embedding_gradient(hst_ctx *c, hst_tensor *gradient, hst_tensor *input,
                               const struct array *table, hst_scalar padding_idx, bool sparse);

/* The table with zeros in the row `padding_idx`, if that is given. */
hst_tensor *without_padding_row(hst_ctx *c, hst_tensor *table, hst_scalar padding_idx);

/* sparse_rows.c */

hst_tensor *sum_rows_gradient(hst_ctx *c, hst_tensor *gradient, const struct array *values,
                              hst_tensor *rows, hst_tensor *sources, hst_tensor *factors,
                              bool sparse);

/* advanced_indexing.c */

hst_tensor *index_points_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                                  struct ints dims, struct tensors indices, int64_t place);

/* features.c */

hst_tensor *find_features_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                                   hst_tensor *positions);

/* gather.c */

hst_tensor *gather_backward(hst_ctx *c, hst_tensor *gradient, const struct array *shape,
                            int64_t dim, hst_tensor *index);

/* The gradient of a scatter's `src`, which may be larger than `index`. */
hst_tensor *scatter_source_backward(hst_ctx *c, hst_tensor *gradient, int64_t dim,
                                    hst_tensor *index, const struct array *shape);

#endif
