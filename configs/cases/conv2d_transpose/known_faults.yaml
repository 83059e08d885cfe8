# Inputs of the kind on which a framework went wrong. Every value is a small integer, so sums are exact.
tolerance: {max_ulp: 0}
cases:
  # An NHWC im2col clamped row -1 to row 0, so that the gradient landed a row off. With a kernel of
  # three rows, grad_x[i] = 1 * grad_y[i-1] + 10 * grad_y[i] + 100 * grad_y[i+1]. Clamping gives 211.
  - name: nhwc_same_padding_gradient
    op: conv2d_transpose_grad
    attrs: {padding: SAME, data_format: NHWC}
    inputs:
      x: {shape: [1, 3, 2, 1], values: [1, 0, 10, 0, 100, 0]}
      weight: {shape: [1, 1, 3, 1], values: [1, 10, 100]}
      grad_y: {shape: [1, 3, 2, 1], values: [1, 4, 2, 5, 3, 6]}
    expect:
      grad_x: {shape: [1, 3, 2, 1], values: [210, 540, 321, 654, 32, 65]}
      grad_weight: {shape: [1, 1, 3, 1], values: [210, 321, 32]}
    matrix: {device: [ascend950, ascend910b]}
  - name: nhwc_same_padding_groups_gradient
    op: conv2d_transpose_grad
    attrs: {padding: SAME, groups: 2, data_format: NHWC}
    inputs:
      x: {shape: [1, 3, 1, 2], values: [1, 100, 10, 10, 100, 1]}
      weight: {shape: [2, 1, 3, 1], values: [1, 10, 100, 100, 10, 1]}
      grad_y: {shape: [1, 3, 1, 2], values: [1, 4, 2, 5, 3, 6]}
    expect:
      grad_x: {shape: [1, 3, 1, 2], values: [210, 45, 321, 456, 32, 560]}
      grad_weight: {shape: [2, 1, 3, 1], values: [210, 321, 32, 45, 456, 560]}
    matrix: {device: [ascend950, ascend910b], tiling.variant: [matrix, depthwise]}

  # The full result is [1, 10, 102, 20, 200]. Appending a zero would give [10, 102, 20, 0].
  - name: output_padding_crops_less
    op: conv2d_transpose
    attrs: {stride: [1, 2], padding: [0, 1], output_padding: [0, 1]}
    inputs:
      x: {shape: [1, 1, 1, 2], values: [1, 2]}
      weight: {shape: [1, 1, 1, 3], values: [1, 10, 100]}
    expect:
      y: {shape: [1, 1, 1, 4], values: [10, 102, 20, 200]}
  - name: output_padding_past_the_full_result_holds_the_bias
    op: conv2d_transpose
    attrs: {stride: [1, 2], output_padding: [0, 1]}
    inputs:
      x: {shape: [1, 1, 1, 2], values: [1, 2]}
      weight: {shape: [1, 1, 1, 1], values: [10]}
      bias: {values: [5]}
    expect:
      y: {shape: [1, 1, 1, 4], values: [15, 5, 25, 5]}

  # Multiplying the padding by zero would give NaN at the edge.
  - name: infinite_weight_in_the_padding
    op: conv2d_transpose
    attrs: {padding: SAME}
    inputs:
      x: {shape: [1, 1, 1, 2], values: [1, 2]}
      weight: {shape: [1, 1, 1, 3], values: [.inf, 10, 100]}
    expect:
      y: {shape: [1, 1, 1, 2], values: [.inf, 120]}
    matrix: {tiling.variant: [matrix, depthwise]}
