op: max_pool3d
inputs: {x: {shape: [1, 2, 4, 5, 6], constant: 0}}
cases:
  - name: window_larger_than_x
    attrs: {kernel_size: [1, 3, 1], dilation: 3}
    expect_error: on H of x [1, 2, 4, 5, 6], a window spans 7 elements
  - name: window_one_too_large_for_its_stride
    attrs: {kernel_size: 5, strides: 3, pad_mode: valid}
    expect_error: only 4
  - name: zero_stride
    attrs: {kernel_size: 2, strides: [1, 0, 1]}
    expect_error: strides holds 0
  - name: negative_padding
    attrs: {kernel_size: 2, pad_list: -1}
    expect_error: pad_list holds -1
  - name: two_kernel_sizes
    attrs: {kernel_size: [2, 2]}
    expect_error: kernel_size has 2 numbers; it takes 1, 3 or 5
  - name: window_wholly_in_padding
    attrs: {kernel_size: 2, pad_list: [0, 0, 2]}
    expect_error: on W, pad_list holds 2
  - name: last_window_wholly_in_padding
    attrs: {kernel_size: 2, pad_list: [0, 0, 0, 0, 0, 2]}
    expect_error: on W, pad_list holds 2, so a window that spans 2 elements lies wholly in the padding
  - name: pooling_across_channels
    attrs: {kernel_size: [1, 1, 2, 2, 2], data_format: NDHWC}
    expect_error: kernel_size holds 1 for N and 2 for C; both must be 1
  - name: three_axes
    attrs: {kernel_size: 1}
    inputs: {x: {shape: [4, 5, 6]}}
    expect_error: x is [4, 5, 6]
  - name: positions_beyond_int32
    attrs: {kernel_size: 2}
    inputs: {x: {shape: [1, 1, 2048, 1024, 1024]}}
    expect_error: D * H * W reaches 2^31
  - name: grad_y_of_another_shape
    op: max_pool3d_grad
    attrs: {kernel_size: 2}
    inputs: {grad_y: {shape: [1, 2, 2, 3, 3], constant: 0}}
    expect_error: must have the shape of y, [1, 2, 2, 2, 3]
