# Inputs on which a framework's kernel went wrong, or easily could.
op: max_pool3d
cases:
  # An integer division ahead of the ceiling made ceil_mode do nothing.
  - name: ceil_mode_adds_a_window
    attrs: {kernel_size: 3, strides: 2, ceil_mode: true}
    inputs: {x: {shape: [4, 3, 6, 6, 5], uniform: [-1, 1]}}
    expect: {y: {shape: [4, 3, 3, 3, 2]}, indices: {shape: [4, 3, 3, 3, 2]}}
  - name: floor_mode_does_not
    attrs: {kernel_size: 3, strides: 2}
    inputs: {x: {shape: [4, 3, 6, 6, 5], uniform: [-1, 1]}}
    expect: {y: {shape: [4, 3, 2, 2, 2]}}
  - name: no_window_starts_in_padding
    attrs: {kernel_size: 3, strides: 3, pad_list: 1, ceil_mode: true}
    inputs: {x: {shape: [1, 2, 5, 5, 5], uniform: [-1, 1]}}
    expect: {y: {shape: [1, 2, 2, 2, 2]}}
  - name: padding_never_wins
    attrs: {kernel_size: [1, 1, 3], strides: 1, pad_list: [0, 0, 2]}
    inputs: {x: {shape: [1, 1, 1, 1, 3], values: [-.inf, -.inf, -5]}}
    expect:
      y: {shape: [1, 1, 1, 1, 5], values: [-.inf, -.inf, -5, -5, -5]}
      indices: {shape: [1, 1, 1, 1, 5], values: [0, 0, 2, 2, 2]}
  - name: first_maximum_and_last_nan_win
    matrix:
      device: [ascend950, ascend910b]
      inputs.x.dtype: [float32, float16, bfloat16]
      tiling.variant: [gather, reduce]
      tiling.set.patch_taps: [1, 3, 8]
    attrs: {kernel_size: 2}
    inputs:
      x:
        shape: [1, 3, 2, 2, 2]
        values: [0, 0, 0, 7, 7, 0, 7, 0, 1, .nan, .inf, 1, .nan, 1, 9, 1, -1, -0.0, 0, 0, 0, 0, 0, 0]
    expect:
      y: {shape: [1, 3, 1, 1, 1], values: [7, .nan, 0]}
      indices: {shape: [1, 3, 1, 1, 1], values: [3, 4, 1]}
  # Float32 holds no odd number above 2^24.
  - name: index_beyond_2_to_the_24
    attrs: {kernel_size: 1, strides: [1, 4097, 4096]}
    inputs: {x: {shape: [1, 1, 1, 4098, 4097], dtype: float16, constant: 1}}
    expect:
      indices: {shape: [1, 1, 1, 2, 2], values: [0, 4096, 16785409, 16789505]}
  # One element wins all 4096 windows.
  - name: long_gradient_sum
    op: max_pool3d_grad
    attrs: {kernel_size: 16, strides: 1, pad_list: 15}
    inputs:
      x: {shape: [1, 1, 1, 1, 1], constant: 1}
      grad_y: {shape: [1, 1, 16, 16, 16], constant: 0.1}
    expect: {grad_x: {shape: [1, 1, 1, 1, 1], constant: 409.6, max_ulp: 0}}
  - name: infinite_gradient_stays_with_its_winner
    op: max_pool3d_grad
    attrs: {kernel_size: [1, 1, 9], strides: 1}
    inputs:
      x: {shape: [1, 1, 1, 1, 10], values: [5, 0, 0, 0, 0, 0, 0, 0, 0, 6]}
      grad_y: {shape: [1, 1, 1, 1, 2], values: [.inf, 2]}
    expect: {grad_x: {shape: [1, 1, 1, 1, 10], values: [.inf, 0, 0, 0, 0, 0, 0, 0, 0, 2]}}
