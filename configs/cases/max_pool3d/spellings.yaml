# The forms in which other frameworks give the attributes.
op: max_pool3d
inputs: {x: {shape: [1, 1, 1, 1, 5], values: [3, 1, 4, 1, 5]}}
cases:
  - name: five_numbers
    attrs: {kernel_size: [1, 1, 1, 1, 2], strides: [1, 1, 1, 1, 1], dilation: [1, 1, 1, 1, 2]}
    expect: {y: {shape: [1, 1, 1, 1, 3], values: [4, 1, 5]}}
  - name: five_numbers_channels_last
    attrs: {kernel_size: [1, 1, 1, 2, 1], data_format: NDHWC}
    inputs: {x: {shape: [1, 1, 1, 5, 1]}}
    expect: {y: {shape: [1, 1, 1, 2, 1], values: [3, 4]}}
  - name: calculated_is_pad
    attrs: {kernel_size: [1, 1, 2], pad_mode: CALCULATED, pad_list: [0, 0, 1]}
    expect: {y: {shape: [1, 1, 1, 1, 3], values: [3, 4, 5]}}
  - name: valid_ignores_pad_list_and_ceil_mode
    attrs: {kernel_size: [1, 1, 2], pad_mode: VALID, pad_list: 1, ceil_mode: true}
    expect: {y: {shape: [1, 1, 1, 1, 2], values: [3, 4]}}
  - name: same_ignores_pad_list
    attrs: {kernel_size: [1, 1, 2], pad_mode: SAME, pad_list: 1}
    expect: {indices: {shape: [1, 1, 1, 1, 3], values: [0, 2, 4]}}
  - name: long_padding_that_no_window_lies_in
    attrs: {kernel_size: [1, 1, 2], strides: 4, pad_list: [0, 0, 0, 0, 0, 3]}
    expect: {y: {shape: [1, 1, 1, 1, 2], values: [3, 5]}}
  - name: gradient_of_global_pooling_at_stride_1
    op: max_pool3d_grad
    attrs: {kernel_size: [1, 1, 5], strides: 1}
    inputs: {grad_y: {shape: [1, 1, 1, 1, 1], values: [7]}}
    expect: {grad_x: {shape: [1, 1, 1, 1, 5], values: [0, 0, 0, 0, 7]}}
    expect_tiling: {grad_patch_taps: 1}
