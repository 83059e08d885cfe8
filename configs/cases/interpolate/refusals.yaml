op: interpolate
inputs: {x: {shape: [1, 2, 4, 6], constant: 1}}
cases:
  - name: no_size
    expect_error: give either size or scale_factor
  - name: size_and_scale
    attrs: {size: 3, scale_factor: 2}
    expect_error: not both
  - name: too_many_sizes
    attrs: {size: [3, 3, 3]}
    expect_error: size has 3 numbers, but x of shape [1, 2, 4, 6] has 2 spatial axes
  - name: negative_size
    attrs: {size: [3, -1]}
    expect_error: spatial axis 1 of x would go from 6 to -1
  - name: scaled_to_nothing
    attrs: {scale_factor: 0.2}
    expect_error: "from 4 to 0: the output size must be at least 1"
  - name: negative_scale
    attrs: {scale_factor: -2}
    expect_error: scale_factor must be positive and finite, not -2
  - name: vast_scale
    attrs: {scale_factor: 1.0e+30}
    expect_error: an axis holds at most 2^51 elements
  - name: from_nothing
    attrs: {size: 3}
    inputs: {x: {shape: [1, 2, 0, 6]}}
    expect_error: there is nothing to interpolate from
  - name: no_spatial_axis
    attrs: {size: 3}
    inputs: {x: {shape: [4, 6]}}
    expect_error: 1 to 3 spatial axes, but its shape is [4, 6]
  - name: mode_of_another_rank
    attrs: {size: 3, mode: trilinear}
    expect_error: mode trilinear needs x of rank 5
  - name: nearest_with_corners
    attrs: {size: 3, align_corners: true}
    expect_error: align_corners applies to the linear modes and bicubic, not to nearest
  - name: unknown_align_mode
    attrs: {size: 3, mode: bilinear, align_mode: 2}
    expect_error: align_mode must be 0 or 1, not 2
  - name: too_many_channels_to_gather
    attrs: {size: 3, data_format: NHWC}
    tiling: {variant: gather}
    inputs: {x: {shape: [1, 2, 2, 256]}}
    expect_error: variant gather takes at most 255 contiguous channels
  - name: grad_y_of_another_shape
    op: interpolate_grad
    attrs: {size: 3}
    inputs: {grad_y: {shape: [1, 2, 3, 4], constant: 1}}
    expect_error: grad_y has shape [1, 2, 3, 4], but must have the shape of y, [1, 2, 3, 3]
