op: grid_sample_grad
inputs:
  x: {shape: [2, 3, 9, 16], uniform: [-2, 2]}
  grid: {shape: [2, 7, 11, 2], uniform: [-2.5, 2.5]}
  grad_y: {shape: [2, 3, 7, 11], uniform: [-2, 2]}
cases:
  - name: image
    matrix:
      attrs.mode: [bilinear, nearest, bicubic]
      attrs.padding_mode: [zeros, border, reflection]
      attrs.align_corners: [false, true]
      device: [ascend950, ascend910b]
  - name: volume
    inputs:
      x: {shape: [1, 2, 5, 1, 6], uniform: [-2, 2]}
      grid: {shape: [1, 3, 4, 5, 3], uniform: [-2.5, 2.5]}
      grad_y: {shape: [1, 2, 3, 4, 5], uniform: [-2, 2]}
    matrix:
      attrs.mode: [bilinear, nearest]
      attrs.padding_mode: [zeros, border, reflection]
      attrs.accumulate: [compensated, float32]
  - name: float16_in_a_small_ub
    attrs: {mode: bicubic, padding_mode: reflection}
    tiling: {cores: 3, ub_bytes: 16384}
    inputs:
      x: {shape: [1, 5, 47, 71], dtype: float16, uniform: [-2, 2]}
      grid: {shape: [1, 5, 13, 2], dtype: float16, uniform: [-1.2, 1.2]}
      grad_y: {shape: [1, 5, 5, 13], dtype: float16, uniform: [-2, 2]}
    matrix: {tiling.variant: [gather, direct], device: [ascend950, ascend910b]}
  - name: bfloat16_with_many_channels
    tiling: {cores: 2}
    inputs:
      x: {shape: [1, 131, 3, 4, 5], dtype: bfloat16, uniform: [-2, 2]}
      grid: {shape: [1, 2, 3, 3, 3], dtype: bfloat16, uniform: [-1.2, 1.2]}
      grad_y: {shape: [1, 131, 2, 3, 3], dtype: bfloat16, uniform: [-2, 2]}
    matrix: {tiling.ub_bytes: [16384, 196608], device: [ascend950, ascend910b]}
  - name: special_coordinates
    inputs:
      grid: {shape: [2, 7, 11, 2], uniform: [-1.2, 1.2], specials: true}
    matrix:
      attrs.mode: [bilinear, nearest, bicubic]
      attrs.padding_mode: [zeros, border, reflection]
  - name: no_points
    inputs:
      x: {shape: [1, 1, 2, 2], constant: 1}
      grid: {shape: [1, 0, 5, 2], constant: 0}
      grad_y: {shape: [1, 1, 0, 5], constant: 0}
    expect:
      grad_x: {shape: [1, 1, 2, 2], constant: 0, max_ulp: 0}
  - name: no_channels
    inputs:
      x: {shape: [2, 0, 4, 4], constant: 0}
      grad_y: {shape: [2, 0, 7, 11], constant: 0}
    expect:
      grad_grid: {shape: [2, 7, 11, 2], constant: 0, max_ulp: 0}

  # 10,000 times float32(0.1) is 1000.0000149. Plain float32 sums give 999.9029.
  - &one_pixel
    name: long_sum_into_one_pixel
    attrs: {mode: nearest}
    inputs:
      x: {shape: [1, 1, 1, 1], constant: 1}
      grid: {shape: [1, 100, 100, 2], constant: 0}
      grad_y: {shape: [1, 1, 100, 100], constant: 0.1}
    expect:
      grad_x: {values: [[[[1000.0000149]]]], max_ulp: 1}
  - <<: *one_pixel
    name: long_sum_into_one_pixel_uncompensated
    attrs: {mode: nearest, accumulate: float32}
    expect_failure: mismatch
  - &many_channels
    name: long_sum_over_channels
    attrs: {align_corners: true}
    inputs:
      x: {shape: [1, 10000, 1, 3], constant: 1}
      grid: {shape: [1, 1, 1, 2], values: [-1.5, 0]}
      grad_y: {shape: [1, 10000, 1, 1], constant: 0.1}
    expect:
      grad_grid: {values: [[[[1000.0000149, 0]]]], max_ulp: 1}
  - <<: *many_channels
    name: long_sum_over_channels_uncompensated
    attrs: {align_corners: true, accumulate: float32}
    expect_failure: mismatch
  - name: an_infinite_sum_stays_infinite
    attrs: {mode: nearest, align_corners: true}
    inputs:
      x: {shape: [1, 1, 1, 3], constant: 1}
      grid: {shape: [1, 3, 3, 2], values: [-1, 0, 0, 0, 1, 0, -1, 0, 0, 0, 1, 0, -1, 0, 0, 0, 1, 0]}
      grad_y: {shape: [1, 1, 3, 3], values: [1, 1, 1, .inf, -.inf, .inf, 1, 1, -.inf]}
    expect:
      grad_x: {values: [[[[.inf, -.inf, .nan]]]], max_ulp: 0}
