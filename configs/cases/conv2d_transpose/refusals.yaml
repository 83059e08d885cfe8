op: conv2d_transpose
inputs:
  x: {shape: [1, 4, 3, 3], constant: 1}
  weight: {shape: [4, 2, 2, 2], constant: 1}
cases:
  - name: two_axes
    inputs: {x: {shape: [3, 3], constant: 1}}
    expect_error: both must have 4 axes
  - name: wrong_layout
    attrs: {data_format: NHWC}
    expect_error: has 3 channels as NHWC, but weight [4, 2, 2, 2] is for 4
  - name: groups_do_not_divide
    attrs: {groups: 3}
    expect_error: 3 groups do not divide 4 input channels
  - name: no_groups
    attrs: {groups: 0}
    expect_error: groups holds 0
  - name: bias_of_one_group
    attrs: {groups: 2}
    inputs: {bias: {shape: [2], constant: 1}}
    expect_error: bias is [2]; it must be [4]
  - name: empty_kernel
    inputs: {weight: {shape: [4, 2, 2, 0], constant: 1}}
    expect_error: the kernel's width must be from 1
  - name: zero_stride
    attrs: {stride: [1, 0]}
    expect_error: stride holds 0
  - name: three_dilations
    attrs: {dilation: [1, 1, 1]}
    expect_error: dilation has 3 numbers
  - name: three_paddings
    attrs: {padding: [1, 1, 1]}
    expect_error: padding has 3 numbers
  - name: negative_padding
    attrs: {padding: -1}
    expect_error: padding holds -1
  - name: padding_leaves_nothing
    attrs: {padding: [0, 0, 1, 3]}
    expect_error: padding 1 and 3 leaves the output a width of 0
  - name: output_padding_of_a_whole_stride
    attrs: {stride: 2, output_padding: [2, 0]}
    expect_error: output_padding 2 must be less than stride 2 or dilation 1, along the height
  - name: output_too_large
    attrs: {stride: 2000000000}
    expect_error: which is too large
  - name: grad_y_of_another_shape
    op: conv2d_transpose_grad
    inputs: {grad_y: {shape: [1, 2, 4, 5], constant: 1}}
    expect_error: grad_y has shape [1, 2, 4, 5], but must have the shape of y, [1, 2, 4, 4]
