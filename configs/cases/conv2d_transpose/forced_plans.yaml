# Chunks that the search never picks: unaligned, and with a tail on every axis.
attrs: {stride: [2, 3], dilation: [2, 1], padding: [1, 0, 2, 1], groups: 5}
inputs:
  x: {shape: [3, 25, 4, 5], uniform: [-1, 1]}
  weight: {shape: [25, 11, 3, 4], uniform: [-1, 1]}
  bias: {shape: [55], uniform: [-1, 1]}
matrix: {tiling.variant: [matrix, depthwise]}
cases:
  - name: forced_forward
    op: conv2d_transpose
    tiling:
      set: {cores: 5, groups: 3, in_channels: 3, out_channels: 9, tap_rows: 2, tap_columns: 3,
            images: 2, rows: 7, columns: 9}
  - name: forced_gradient
    op: conv2d_transpose_grad
    inputs:
      grad_y: {shape: [3, 55, 10, 13], uniform: [-1, 1]}
    tiling:
      set: {cores: 5, x_groups: 3, x_in_channels: 3, x_out_channels: 9, x_tap_rows: 2,
            x_tap_columns: 3, x_images: 2, x_rows: 3, x_columns: 3,
            weight_groups: 3, weight_in_channels: 3, weight_out_channels: 9, weight_tap_rows: 2,
            weight_tap_columns: 3, weight_images: 2, weight_rows: 3, weight_columns: 3}
