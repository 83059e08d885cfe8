# Every mode against the reference. The small UB cuts the tensors into tiles with tails.
op: interpolate
tiling: {cores: 5, ub_bytes: 16384}
cases:
  - name: one_axis
    attrs: {scale_factor: 1.7}
    inputs: {x: {shape: [2, 3, 701], uniform: [-1, 1]}}
    matrix:
      attrs.mode: [nearest, nearest-exact, linear, area]
      attrs.data_format: [NCW, NWC]
      device: [ascend950, ascend910b]
  - name: two_axes
    attrs: {size: [45, 19]}
    inputs: {x: {shape: [2, 13, 29, 31], uniform: [-1, 1]}}
    matrix:
      attrs.mode: [nearest, bilinear, bicubic, area]
      attrs.data_format: [NCHW, NHWC]
      inputs.x.dtype: [float32, float16, bfloat16]
  - name: three_axes
    device: ascend910b
    attrs: {size: [7, 20, 13]}
    inputs: {x: {shape: [2, 5, 11, 9, 6], uniform: [-1, 1]}}
    matrix:
      attrs.mode: [nearest-exact, trilinear, area]
      attrs.data_format: [NCDHW, NDHWC]
      tiling.variant: [gather, rows]
  - name: window_larger_than_ub
    attrs: {mode: area, size: [1, 2]}
    inputs: {x: {shape: [1, 2, 9, 20001], uniform: [0, 1]}}
  - name: channels_larger_than_ub
    attrs: {mode: bicubic, size: [3, 5], data_format: NHWC}
    inputs: {x: {shape: [1, 4, 3, 9001], dtype: float16, uniform: [-1, 1]}}
  - name: far_down_and_far_up
    attrs: {mode: bilinear, size: [3, 5003]}
    inputs: {x: {shape: [1, 2, 30011, 2], uniform: [-1, 1]}}
  - name: table_in_windows
    attrs: {mode: linear, size: 9001}
    tiling: {set: {table_bytes: 20000}}
    inputs: {x: {shape: [1, 2, 7001], uniform: [-1, 1]}}
  - name: nearest_keeps_every_value
    attrs: {mode: nearest, scale_factor: [2, 1]}
    inputs: {x: {shape: [1, 1, 1, 4], values: [-0.0, 1.0e-45, .inf, .nan]}}
    expect:
      y: {shape: [1, 1, 2, 4], values: [-0.0, 1.0e-45, .inf, .nan, -0.0, 1.0e-45, .inf, .nan], max_ulp: 0}
  - name: half_pixel
    attrs: {mode: linear, size: 4}
    inputs: {x: {values: [[[0, 8]]]}}
    expect: {y: {values: [[[0, 2, 6, 8]]], max_ulp: 0}}
  - name: align_mode_1
    attrs: {mode: linear, size: 4, align_mode: 1}
    inputs: {x: {values: [[[0, 8]]]}}
    expect: {y: {values: [[[0, 4, 8, 8]]], max_ulp: 0}}
  - name: align_corners_wins
    attrs: {mode: linear, size: 5, align_mode: 1, align_corners: true}
    inputs: {x: {values: [[[0, 8]]]}}
    expect: {y: {values: [[[0, 2, 4, 6, 8]]], max_ulp: 0}}
  - name: unchanged_axis_is_copied
    attrs: {mode: linear, scale_factor: 1.2}
    inputs: {x: {values: [[[1, .inf, 3]]]}}
    expect: {y: {values: [[[1, .inf, 3]]], max_ulp: 0}}
  - name: short_window_leaves_its_neighbour_alone # the windows hold 2, 3 and 2 elements
    attrs: {mode: area, size: 3}
    inputs: {x: {values: [[[1, 3, .inf, 5, 7]]]}}
    expect: {y: {values: [[[2, .inf, 6]]], max_ulp: 0}}
    matrix: {tiling.variant: [gather, rows]}
  - name: no_batch
    attrs: {mode: bilinear, size: [5, 6]}
    inputs: {x: {shape: [0, 3, 4, 4], constant: 0}}
    expect: {y: {shape: [0, 3, 5, 6]}}
  - name: empty_axis
    attrs: {scale_factor: 2}
    inputs: {x: {shape: [1, 3, 0, 4], constant: 0}}
    expect: {y: {shape: [1, 3, 0, 8]}}
