op: max_pool3d
cases:
  - name: types_and_layouts
    matrix:
      device: [ascend950, ascend910b]
      inputs.x.dtype: [float32, float16, bfloat16]
      attrs.data_format: [NCDHW, NDHWC]
    tiling: {cores: 3, ub_bytes: 16384}
    attrs: {kernel_size: [2, 3, 3], strides: [1, 2, 2], pad_list: [1, 0, 1, 2, 0, 1], ceil_mode: true}
    inputs: {x: {shape: [2, 5, 9, 12, 11], uniform: [-1, 1], specials: true}}
  - name: same_pads_the_end_first
    attrs: {kernel_size: [1, 1, 2], strides: 1, pad_mode: SAME}
    inputs: {x: {shape: [1, 1, 1, 1, 3], values: [3, 2, 1]}}
    expect: {y: {shape: [1, 1, 1, 1, 3], values: [3, 2, 1]}}
  - name: same_with_dilation
    attrs: {kernel_size: [2, 4, 4], strides: [2, 5, 5], dilation: [5, 1, 2], pad_mode: same}
    inputs: {x: {shape: [2, 3, 101, 3, 3], uniform: [-1, 1]}}
    expect: {y: {shape: [2, 3, 51, 1, 1]}}
  - name: valid_ignores_ceil_mode
    attrs: {kernel_size: 2, pad_mode: valid, ceil_mode: true}
    inputs: {x: {shape: [1, 1, 5, 5, 5], uniform: [-1, 1]}}
    expect: {y: {shape: [1, 1, 2, 2, 2]}}
  - name: without_a_batch_axis
    attrs: {kernel_size: 2}
    inputs: {x: {shape: [3, 4, 6, 8], uniform: [-1, 1]}}
    expect: {y: {shape: [3, 2, 3, 4]}}
  - name: window_larger_than_ub
    matrix: {tiling.variant: [gather, reduce]}
    tiling: {ub_bytes: 16384}
    attrs: {kernel_size: [3, 5, 3000], strides: 2}
    inputs: {x: {shape: [1, 2, 3, 5, 3003], uniform: [-1, 1]}}
  - name: channels_larger_than_ub
    tiling: {cores: 2, ub_bytes: 16384}
    attrs: {kernel_size: 2, strides: 1, data_format: NDHWC}
    inputs: {x: {shape: [1, 2, 2, 3, 5001], uniform: [-1, 1]}}
  - name: window_far_larger_than_x
    matrix: {tiling.variant: [gather, reduce]}
    attrs: {kernel_size: 2000000000, strides: 2, pad_mode: same}
    inputs: {x: {shape: [1, 2, 3, 4, 5], uniform: [-1, 1]}}
  - name: dilation_steps_over_x
    attrs: {kernel_size: [1, 1, 2], dilation: 2, pad_list: [0, 0, 1]}
    inputs: {x: {shape: [1, 1, 1, 1, 1], constant: 3}}
    expect:
      y: {shape: [1, 1, 1, 1, 1], values: [-.inf]}
      indices: {shape: [1, 1, 1, 1, 1], values: [-1]}
  - name: empty_batch
    attrs: {kernel_size: 2}
    inputs: {x: {shape: [0, 3, 4, 4, 4], constant: 0}}
    expect: {y: {shape: [0, 3, 2, 2, 2]}}
  - name: empty_depth
    attrs: {kernel_size: 2}
    inputs: {x: {shape: [1, 3, 0, 4, 4], constant: 0}}
    expect: {y: {shape: [1, 3, 0, 2, 2]}}
