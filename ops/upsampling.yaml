# Upsampling. Samples are placed by the scales, if given, and otherwise by the ratio of the sizes.

- op: interpolate(Tensor input, int[]? size=None, float[]? scale_factor=None, str mode="nearest", bool? align_corners=None, bool? recompute_scale_factor=None) -> Tensor
  doc: Resizes [N, C, L] or [N, C, H, W] to size or by scale_factor, in the mode "nearest", "linear", "bilinear" or "area".
  autocast: f32
  o2: low
  positional: [size]
  composite: true
  converts: true

- op: interpolate.evenly(Tensor input, int[]? size=None, float? scale_factor=None, str mode="nearest", bool? align_corners=None, bool? recompute_scale_factor=None) -> Tensor
  doc: Is interpolate with one scale_factor for all dimensions.
  autocast: f32
  o2: low
  positional: [scale_factor]
  composite: true
  converts: true

- op: upsample_nearest1d(Tensor self, int[1] output_size, float? scales=None) -> Tensor
  doc: Resizes [N, C, L] by taking the nearest element at or before each position.
  autocast: f32
  o2: low
  variants: [out]
  cpu: {converts: true}
  derivatives:
    self: op_upsample_nearest1d_backward(c, grad, output_size, array_sizes(self_shape), scales)

- op: upsample_nearest1d_backward(Tensor grad_output, int[1] output_size, int[3] input_size, float? scales=None) -> Tensor
  doc: Gives the gradient of the input of upsample_nearest1d.
  autocast: follow
  variants: [out]
  derivatives:
    grad_output: op_upsample_nearest1d(c, grad, output_size, scales)

- op: upsample_nearest2d(Tensor self, int[2] output_size, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes [N, C, H, W] by taking the nearest element at or before each position.
  autocast: f32
  o2: low
  variants: [out]
  cpu: {converts: true, strided: [self]}
  derivatives:
    self: op_upsample_nearest2d_backward(c, grad, output_size, array_sizes(self_shape), scales_h, scales_w)

- op: upsample_nearest2d_backward(Tensor grad_output, int[2] output_size, int[4] input_size, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Gives the gradient of the input of upsample_nearest2d.
  autocast: follow
  variants: [out]
  cpu: {strided: [grad_output]}
  derivatives:
    grad_output: op_upsample_nearest2d(c, grad, output_size, scales_h, scales_w)

- op: upsample_bilinear2d(Tensor self, int[2] output_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes [N, C, H, W] by bilinear interpolation; with align_corners the corner elements keep their places, and otherwise the outer edges do.
  autocast: f32
  o2: low
  variants: [out]
  cpu: {converts: true, strided: [self]}
  derivatives:
    self: op_upsample_bilinear2d_backward(c, grad, output_size, array_sizes(self_shape), align_corners, scales_h, scales_w)

- op: upsample_bilinear2d_backward(Tensor grad_output, int[2] output_size, int[4] input_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Gives the gradient of the input of upsample_bilinear2d.
  autocast: follow
  variants: [out]
  cpu: {strided: [grad_output]}
  derivatives:
    grad_output: op_upsample_bilinear2d(c, grad, output_size, align_corners, scales_h, scales_w)
