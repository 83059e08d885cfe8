op: interpolate_grad
tiling: {cores: 5, ub_bytes: 16384}
cases:
  - name: channels_first
    attrs: {size: [45, 19]}
    inputs:
      x: {shape: [2, 3, 29, 31], constant: 0}
      grad_y: {shape: [2, 3, 45, 19], uniform: [-1, 1]}
    matrix:
      attrs.mode: [nearest, nearest-exact, bilinear, bicubic, area]
      attrs.accumulate: [compensated, float32]
      device: [ascend950, ascend910b]
  - name: channels_last_float16
    attrs: {size: [20, 4, 13], data_format: NDHWC}
    inputs:
      x: {shape: [2, 3, 11, 6, 5], dtype: float16, constant: 0}
      grad_y: {shape: [2, 20, 4, 13, 5], dtype: float16, uniform: [-1, 1]}
    matrix:
      attrs.mode: [nearest, trilinear, area]
      tiling.variant: [gather, rows]
  - name: fan_in_larger_than_ub_bfloat16
    attrs: {mode: linear, size: 30001, align_corners: true}
    inputs:
      x: {shape: [1, 2, 3], dtype: bfloat16, constant: 0}
      grad_y: {shape: [1, 2, 30001], dtype: bfloat16, uniform: [0, 1]}
  - name: sum_carried_between_launches
    attrs: {mode: bilinear, size: [3, 20001]}
    tiling: {set: {table_bytes: 20000}}
    inputs:
      x: {shape: [1, 3, 2, 2], constant: 0}
      grad_y: {shape: [1, 3, 3, 20001], uniform: [0, 1]}
    matrix: {device: [ascend950, ascend910b]}
  - name: unread_inputs_get_zero
    attrs: {mode: nearest, size: 2}
    inputs:
      x: {shape: [1, 1, 6], constant: .nan}
      grad_y: {values: [[[.inf, .nan]]]}
    expect: {grad_x: {values: [[[.inf, 0, 0, .nan, 0, 0]]], max_ulp: 0}}
    matrix: {tiling.variant: [gather, rows]}
  - name: compensation_keeps_an_infinity
    attrs: {mode: nearest, size: 5000}
    inputs:
      x: {shape: [1, 1, 1], constant: 0}
      grad_y: {shape: [1, 1, 5000], constant: -.inf}
    expect: {grad_x: {values: [[[-.inf]]], max_ulp: 0}}
    matrix: {tiling.variant: [gather, rows]}
  - name: no_channels
    attrs: {mode: linear, size: 7}
    inputs:
      x: {shape: [2, 0, 3], constant: 0}
      grad_y: {shape: [2, 0, 7], constant: 0}
    expect: {grad_x: {shape: [2, 0, 3]}}
