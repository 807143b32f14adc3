# Pooling. An input is [N, C, ...] or [C, ...], and with no stride the windows lie side by side.

- op: max_pool1d(Tensor input, int[1] kernel_size, int[1]? stride=None, int[1] padding=0, int[1] dilation=1, bool ceil_mode=False) -> Tensor
  doc: Gives the largest element of each window over the last dimension; a NaN is largest.
  autocast: follow
  composite: true

- op: max_pool2d(Tensor input, int[2] kernel_size, int[2]? stride=None, int[2] padding=0, int[2] dilation=1, bool ceil_mode=False) -> Tensor
  doc: Gives the largest element of each window over the last two dimensions; a NaN is largest.
  autocast: follow
  composite: true

- op: max_pool1d_with_indices(Tensor input, int[1] kernel_size, int[1]? stride=None, int[1] padding=0, int[1] dilation=1, bool ceil_mode=False) -> (Tensor output, Tensor indices)
  doc: Is max_pool1d, and also gives the index of each largest element.
  autocast: follow
  composite: true

- op: max_pool2d_with_indices(Tensor input, int[2] kernel_size, int[2]? stride=None, int[2] padding=0, int[2] dilation=1, bool ceil_mode=False) -> (Tensor output, Tensor indices)
  doc: Is max_pool2d, and also gives the index of each largest element in its flattened plane.
  autocast: follow
  composite: true

- op: adaptive_max_pool1d(Tensor input, int[1] output_size) -> Tensor
  doc: Gives the largest element of each of output_size windows that cover the last dimension.
  autocast: follow
  composite: true

- op: adaptive_max_pool2d(Tensor input, int[2] output_size) -> Tensor
  doc: Gives the largest element of each of output_size windows that cover the last two dimensions.
  autocast: follow
  composite: true

- op: adaptive_max_pool1d_with_indices(Tensor input, int[1] output_size) -> (Tensor output, Tensor indices)
  doc: Is adaptive_max_pool1d, and also gives the index of each largest element.
  autocast: follow
  composite: true

- op: adaptive_max_pool2d_with_indices(Tensor input, int[2] output_size) -> (Tensor output, Tensor indices)
  doc: Is adaptive_max_pool2d, and also gives the index of each largest element in its flattened plane.
  autocast: follow
  composite: true

- op: avg_pool1d(Tensor input, int[1] kernel_size, int[1]? stride=None, int[1] padding=0, bool ceil_mode=False, bool count_include_pad=True) -> Tensor
  doc: Gives the mean of each window over the last dimension.
  autocast: follow
  composite: true

- op: avg_pool2d(Tensor input, int[2] kernel_size, int[2]? stride=None, int[2] padding=0, bool ceil_mode=False, bool count_include_pad=True, int? divisor_override=None) -> Tensor
  doc: Gives the mean of each window over the last two dimensions, or its sum over divisor_override.
  autocast: follow
  composite: true

- op: adaptive_avg_pool1d(Tensor input, int[1] output_size) -> Tensor
  doc: Gives the mean of each of output_size windows that cover the last dimension.
  autocast: follow
  composite: true

- op: adaptive_avg_pool2d(Tensor input, int[2] output_size) -> Tensor
  doc: Gives the mean of each of output_size windows that cover the last two dimensions.
  autocast: follow
  composite: true

# Inner ops take batches of images. src/formulas/pooling.h describes `window` and `choices`.

- op: _max_pool(Tensor input, int[2] size, int[] window) -> (Tensor output, Tensor choices)
  doc: Gives the largest element of each window, and which of its taps that was.
  autocast: follow
  cpu: {strided: [input]}
  derivatives:
    input: op_max_pool_backward(c, grad, choices, plane_sizes(input_shape), window)
    choices: none

- op: _max_pool_backward(Tensor gradient, Tensor choices, int[2] size, int[] window) -> Tensor
  doc: Adds each element of gradient to the element of a zero image that its window chose.
  autocast: follow
  cpu: {strided: [gradient, choices]}
  derivatives:
    gradient: op_max_pool_gather(c, grad, choices, window)
    choices: none

- op: _max_pool_gather(Tensor input, Tensor choices, int[] window) -> Tensor
  doc: Takes from input the element that each window chose.
  autocast: follow
  cpu: {strided: [choices]}
  derivatives:
    input: op_max_pool_backward(c, grad, choices, plane_sizes(input_shape), window)
    choices: none

- op: _max_pool_indices(Tensor choices, int[2] size, int[] window) -> Tensor
  doc: Gives the index, in a flattened plane of the given size, of the element that each window chose.
  autocast: follow
  cpu: {strided: [choices]}
  derivatives: none

- op: _avg_pool(Tensor input, int[2] size, int[] window, bool count_include_pad, int divisor) -> Tensor
  doc: Gives the sum of each window over divisor, or its mean if that is 0.
  autocast: follow
  cpu: {strided: [input]}
  derivatives:
    input: op_avg_pool_backward(c, grad, plane_sizes(input_shape), window, count_include_pad, divisor, array_prefers_channels_last(input_shape))

- op: _avg_pool_backward(Tensor gradient, int[2] size, int[] window, bool count_include_pad, int divisor, bool channels_last=False) -> Tensor
  doc: Spreads each element of gradient over its window, in an image of the given size and memory format.
  autocast: follow
  cpu: {strided: [gradient]}
  derivatives:
    gradient: op_avg_pool(c, grad, plane_sizes(gradient_shape), window, count_include_pad, divisor)
