# Plans only: nothing here is allocated. The kernel steps through GM by the *_plane_step fields.
op: interpolate
cases:
  - name: planes_beyond_32_bits
    attrs: {mode: trilinear, size: [2048, 2048, 1025]}
    inputs: {x: {shape: [1, 3, 1300, 1300, 1300], dtype: float16}}
    expect_tiling: {source_plane_step: 2197000000, target_plane_step: 4299161600}
  - name: planes_beyond_32_bits_grad
    op: interpolate_grad
    attrs: {mode: bilinear, size: 40000, data_format: NHWC}
    inputs:
      x: {shape: [2, 30000, 30000, 3], dtype: float16}
      grad_y: {shape: [2, 40000, 40000, 3], dtype: float16}
    expect_tiling: {source_plane_step: 4800000000, target_plane_step: 2700000000}
  - name: tiles_beyond_32_bits
    attrs: {mode: bilinear, size: [4100, 4100]}
    tiling: {set: {tile_planes: 1, tile_h: 1, tile_lanes: 100}}
    inputs: {x: {shape: [512, 64, 1000, 1000], dtype: float16}}
    expect_tiling: {tiles: 5508300800, target_plane_step: 16810000} # 32768 * 4100 * 41
  - name: long_axis_takes_its_table_in_windows
    attrs: {mode: linear, size: 18000001}
    inputs: {x: {shape: [1, 1, 17000003]}}
    expect_tiling: {variant: gather, tile_lanes: 4096, launches: 70, workspace_bytes: 0}
  - name: many_channels_are_rows
    attrs: {mode: bilinear, scale_factor: 2, data_format: NHWC}
    inputs: {x: {shape: [8, 64, 64, 512]}}
    expect_tiling: {variant: rows, cores: 64, pieces: 1, launches: 1, workspace_bytes: 0}
  - name: few_channels_are_gathered
    attrs: {mode: bicubic, size: 224, data_format: NHWC}
    inputs: {x: {shape: [8, 1080, 1920, 3]}}
    expect_tiling: {variant: gather, cores: 64, taps_h: 4, taps_lanes: 4, pieces: 1}
  - name: wide_window_comes_in_pieces
    attrs: {mode: area, size: 1}
    tiling: {ub_bytes: 16384}
    inputs: {x: {shape: [1, 1, 102400]}}
    expect_tiling: {taps_lanes: 1024, pieces: 100, launches: 1, workspace_bytes: 0}
