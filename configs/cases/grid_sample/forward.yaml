op: grid_sample
inputs:
  x: {shape: [2, 3, 9, 14], uniform: [-2, 2]}
  grid: {shape: [2, 7, 11, 2], uniform: [-2.5, 2.5]}
cases:
  - name: image
    matrix:
      attrs.mode: [bilinear, nearest, bicubic]
      attrs.padding_mode: [zeros, border, reflection]
      attrs.align_corners: [false, true]
      device: [ascend950, ascend910b]
  - name: volume
    inputs:
      x: {shape: [2, 2, 5, 1, 6], uniform: [-2, 2]}
      grid: {shape: [2, 3, 4, 5, 3], uniform: [-2.5, 2.5]}
    matrix:
      attrs.mode: [bilinear, nearest]
      attrs.padding_mode: [zeros, border, reflection]
      attrs.align_corners: [false, true]
  - name: float16_in_a_small_ub
    attrs: {mode: bicubic, padding_mode: reflection}
    tiling: {cores: 3, ub_bytes: 16384}
    inputs:
      x: {shape: [1, 5, 67, 71], dtype: float16, uniform: [-2, 2]}
      grid: {shape: [1, 9, 13, 2], dtype: float16, uniform: [-1.2, 1.2]}
    matrix: {tiling.variant: [gather, direct], device: [ascend950, ascend910b]}
  - name: bfloat16_in_a_small_ub
    tiling: {cores: 2, ub_bytes: 16384}
    inputs:
      x: {shape: [2, 19, 13, 17, 15], dtype: bfloat16, uniform: [-2, 2]}
      grid: {shape: [2, 3, 4, 5, 3], dtype: bfloat16, uniform: [-1.2, 1.2]}
    matrix: {tiling.variant: [gather, direct], device: [ascend950, ascend910b]}
  - name: taps_close_together_in_a_large_plane
    tiling: {ub_bytes: 16384}
    inputs:
      x: {shape: [1, 2, 300, 200], uniform: [-2, 2]}
      grid: {shape: [1, 9, 13, 2], uniform: [0.5, 0.51]}
    expect_tiling: {variant: direct}
  - name: every_tap_outside_a_large_plane
    tiling: {ub_bytes: 16384}
    inputs:
      x: {shape: [1, 2, 300, 200], constant: .nan}
      grid: {shape: [1, 9, 13, 2], uniform: [1.5, 2]}
    expect: {y: {shape: [1, 2, 9, 13], constant: 0, max_ulp: 0}}
    matrix: {tiling.variant: [gather, direct]}
  - name: special_coordinates
    inputs:
      grid: {shape: [2, 16, 16, 2], uniform: [-1.2, 1.2], specials: true}
    matrix:
      attrs.mode: [bilinear, nearest, bicubic]
      attrs.padding_mode: [zeros, border, reflection]
  - name: far_reflections
    attrs: {padding_mode: reflection}
    inputs:
      grid: {shape: [2, 16, 16, 2], log_uniform: [1, 1.0e+9]}
    matrix: {attrs.mode: [bilinear, nearest, bicubic], attrs.align_corners: [false, true]}
  - name: no_points
    inputs:
      grid: {shape: [2, 0, 5, 2], constant: 0}
    expect: {y: {shape: [2, 3, 0, 5]}}
  - name: no_channels
    inputs:
      x: {shape: [2, 0, 4, 4], constant: 0}
    expect: {y: {shape: [2, 0, 7, 11]}}
