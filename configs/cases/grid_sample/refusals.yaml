op: grid_sample
inputs:
  x: {shape: [2, 3, 4, 5], constant: 0}
  grid: {shape: [2, 6, 7, 2], constant: 0}
cases:
  - name: x_of_rank_3
    inputs: {x: {shape: [2, 3, 4], constant: 0}}
    expect_error: "x must be [N, C, H, W] or [N, C, D, H, W], but is [2, 3, 4]"
  - name: another_batch
    inputs: {grid: {shape: [1, 6, 7, 2], constant: 0}}
    expect_error: "grid must be [2, H, W, 2], but is [1, 6, 7, 2]"
  - name: three_coordinates_for_an_image
    inputs: {grid: {shape: [2, 6, 7, 3], constant: 0}}
    expect_error: "grid must be [2, H, W, 2], but is [2, 6, 7, 3]"
  - name: grid_of_an_image_for_a_volume
    inputs: {x: {shape: [2, 3, 4, 5, 6], constant: 0}}
    expect_error: "grid must be [2, D, H, W, 3], but is [2, 6, 7, 2]"
  - name: bicubic_volume
    attrs: {mode: bicubic}
    inputs:
      x: {shape: [1, 1, 2, 2, 2], constant: 0}
      grid: {shape: [1, 1, 1, 1, 3], constant: 0}
    expect_error: mode bicubic needs a 4-D x
  - name: no_pixels
    inputs: {x: {shape: [2, 3, 0, 5], constant: 0}}
    expect_error: "x [2, 3, 0, 5] has no pixels to sample"
  - name: too_many_pixels
    inputs: {x: {shape: [2, 0, 50000, 50000], constant: 0}}
    expect_error: a channel may have 2000000000 pixels
  - name: too_long_an_axis
    inputs: {x: {shape: [2, 0, 1, 536870913], constant: 0}}
    expect_error: 536870912 along one axis
  - name: grad_y_of_another_shape
    op: grid_sample_grad
    inputs: {grad_y: {shape: [2, 3, 7, 6], constant: 0}}
    expect_error: "grad_y has shape [2, 3, 7, 6], but must have the shape of y, [2, 3, 6, 7]"
