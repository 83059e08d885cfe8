# One image, without the N axis.
op: conv2d_transpose
attrs: {stride: 2}
inputs:
  x: {shape: [1, 1, 2], values: [1, 2]}
  weight: {shape: [1, 2, 1, 1], values: [1, 10]}
cases:
  - name: unbatched
    expect: {y: {shape: [2, 1, 3], values: [1, 0, 2, 10, 0, 20]}}
  - name: unbatched_channels_last
    attrs: {data_format: NHWC}
    inputs: {x: {shape: [1, 2, 1]}}
    expect: {y: {shape: [1, 3, 2], values: [1, 10, 0, 0, 2, 20]}}
  - name: unbatched_gradient
    op: conv2d_transpose_grad
    inputs:
      bias: {values: [0, 0]}
      grad_y: {shape: [2, 1, 3], values: [1, 2, 3, 4, 5, 6]}
    expect:
      grad_x: {shape: [1, 1, 2], values: [41, 63]}
      grad_weight: {shape: [1, 2, 1, 1], values: [7, 16]}
      grad_bias: {values: [6, 15]}
