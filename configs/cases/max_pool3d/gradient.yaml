op: max_pool3d_grad
cases:
  - name: overlapping_windows_add_up
    attrs: {kernel_size: [1, 1, 2], strides: 1}
    inputs:
      x: {shape: [1, 1, 1, 1, 4], values: [1, 5, 2, 2]}
      grad_y: {shape: [1, 1, 1, 1, 3], values: [1, 10, 100]}
    expect: {grad_x: {shape: [1, 1, 1, 1, 4], values: [0, 11, 100, 0], max_ulp: 0}}
  - name: small_ub
    matrix: {device: [ascend950, ascend910b]}
    tiling: {cores: 3, ub_bytes: 16384}
    attrs: {kernel_size: 3, strides: 2, ceil_mode: true}
    inputs:
      x: {shape: [2, 3, 8, 20, 19], uniform: [-1, 1], specials: true}
      grad_y: {shape: [2, 3, 4, 10, 9], uniform: [-1, 1]}
  - name: channels_last_float16
    matrix: {device: [ascend950, ascend910b]}
    attrs: {kernel_size: 3, strides: 1, pad_mode: same, data_format: NDHWC}
    inputs:
      x: {shape: [2, 4, 5, 6, 7], dtype: float16, uniform: [-1, 1]}
      grad_y: {shape: [2, 4, 5, 6, 7], dtype: float16, uniform: [-1, 1]}
  - name: dilation_and_stride_share_no_factor
    attrs: {kernel_size: 3, strides: [2, 3, 2], dilation: [5, 2, 7], pad_list: 2}
    inputs:
      x: {shape: [1, 2, 13, 9, 21], dtype: bfloat16, uniform: [-1, 1]}
      grad_y: {shape: [1, 2, 4, 3, 6], dtype: bfloat16, uniform: [-1, 1]}
  - name: stride_longer_than_a_tile
    tiling: {ub_bytes: 16384}
    attrs: {kernel_size: [1, 1, 700], strides: [1, 1, 1001]}
    inputs:
      x: {shape: [1, 1, 1, 2, 3000], uniform: [-1, 1]}
      grad_y: {shape: [1, 1, 1, 2, 3], uniform: [-1, 1]}
  - name: empty
    attrs: {kernel_size: 2}
    inputs:
      x: {shape: [2, 0, 4, 4, 4], constant: 0}
      grad_y: {shape: [2, 0, 2, 2, 2], constant: 0}
    expect: {grad_x: {shape: [2, 0, 4, 4, 4]}}
