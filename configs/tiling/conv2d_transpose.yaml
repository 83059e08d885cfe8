op: conv2d_transpose
cases:
  # Whole rows make long bursts, and with one step the weights stay in UB from tile to tile.
  - name: whole_rows_and_resident_weights
    attrs: {stride: 2, padding: 1}
    inputs:
      x: {shape: [8, 64, 56, 56], dtype: float32}
      weight: {shape: [64, 32, 3, 3], dtype: float32}
    expect_tiling: {variant: matrix, cores: 64, columns: 111, in_channels: 64, steps: 1}
  - name: depthwise
    attrs: {stride: 2, groups: 64}
    inputs:
      x: {shape: [8, 64, 56, 56], dtype: float16}
      weight: {shape: [64, 1, 3, 3], dtype: float16}
    expect_tiling: {variant: depthwise, cores: 64, in_channels: 1, out_channels: 1, steps: 1}
  - name: three_groups_are_too_few_for_depthwise
    attrs: {groups: 3}
    inputs:
      x: {shape: [1, 3, 8, 8], dtype: float32}
      weight: {shape: [3, 1, 3, 3], dtype: float32}
    expect_tiling: {variant: matrix, groups: 1}
  - name: forced_chunks_are_lowered_to_the_axes
    tiling: {set: {groups: 9, in_channels: 999, out_channels: 5, rows: 2, columns: 999}}
    inputs:
      x: {shape: [1, 200, 4, 4], dtype: float32}
      weight: {shape: [200, 10, 1, 1], dtype: float32}
    expect_tiling: {groups: 1, in_channels: 128, columns: 4, tiles: 4, steps: 2}
  - name: taps_far_apart_go_one_at_a_time
    op: conv2d_transpose_grad
    attrs: {dilation: 40000, padding: 40000}
    tiling: {ub_bytes: 16384}
    inputs:
      x: {shape: [1, 4, 100000, 100000], dtype: float16}
      weight: {shape: [4, 4, 3, 3], dtype: float16}
      grad_y: {shape: [1, 4, 100000, 100000], dtype: float16}
    expect_tiling: {x_tap_rows: 1, x_tap_columns: 1, weight_tiles: 9, bias_tiles: 0}
