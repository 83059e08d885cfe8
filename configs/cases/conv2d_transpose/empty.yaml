cases:
  - name: no_images
    op: conv2d_transpose
    inputs:
      x: {shape: [0, 2, 3, 3], constant: 1}
      weight: {shape: [2, 4, 2, 2], constant: 1}
    expect:
      y: {shape: [0, 4, 4, 4]}
  - name: no_rows
    op: conv2d_transpose
    inputs:
      x: {shape: [1, 2, 0, 3], constant: 1}
      weight: {shape: [2, 4, 2, 2], constant: 1}
    expect:
      y: {shape: [1, 4, 0, 4]}
  - name: no_input_channels_leave_the_bias
    op: conv2d_transpose
    inputs:
      x: {shape: [1, 0, 1, 1], constant: 1}
      weight: {shape: [0, 2, 1, 2], constant: 1}
      bias: {values: [3, 4]}
    expect:
      y: {shape: [1, 2, 1, 2], values: [3, 3, 4, 4], max_ulp: 0}
  - name: no_images_give_zero_gradients
    op: conv2d_transpose_grad
    inputs:
      x: {shape: [0, 2, 3, 3], constant: 1}
      weight: {shape: [2, 4, 2, 2], constant: 1}
      bias: {shape: [4], constant: 1}
      grad_y: {shape: [0, 4, 4, 4], constant: 1}
    expect:
      grad_x: {shape: [0, 2, 3, 3]}
      grad_weight: {shape: [2, 4, 2, 2], constant: 0, max_ulp: 0}
      grad_bias: {shape: [4], constant: 0, max_ulp: 0}
  - name: no_output_channels_give_a_zero_gradient
    op: conv2d_transpose_grad
    inputs:
      x: {shape: [1, 2, 3, 3], constant: 1}
      weight: {shape: [2, 0, 2, 2], constant: 1}
      grad_y: {shape: [1, 0, 4, 4], constant: 1}
    expect:
      grad_x: {shape: [1, 2, 3, 3], constant: 0, max_ulp: 0}
