op: grid_sample
cases:
  - name: a_plane_that_fits
    inputs: {x: {shape: [8, 32, 128, 128]}, grid: {shape: [8, 128, 128, 2]}}
    expect_tiling: {variant: gather, windows: 1, window: 16384, workspace_bytes: 0}
    matrix: {device: [ascend950, ascend910b]}
  - name: a_plane_in_windows
    tiling: {ub_bytes: 16384}
    inputs: {x: {shape: [1, 3, 128, 128]}, grid: {shape: [1, 32, 32, 2]}}
    expect_tiling: {variant: gather, windows: 8, window: 2048}
  - name: a_plane_beyond_float32_indices
    tiling: {ub_bytes: 16384}
    inputs: {x: {shape: [1, 3, 4200, 4200]}, grid: {shape: [1, 32, 32, 2]}}
    expect_tiling: {variant: direct, staged_channels: 3}
  - name: more_than_2_to_the_32_points
    inputs: {x: {shape: [1, 1, 4200, 4200]}, grid: {shape: [1, 131072, 65536, 2]}}
    expect_tiling: {variant: direct, tile: 128, tiles: 67108864}
  - name: bands_for_a_small_batch
    op: grid_sample_grad
    inputs:
      x: {shape: [8, 32, 128, 128]}
      grid: {shape: [8, 128, 128, 2]}
      grad_y: {shape: [8, 32, 128, 128]}
    expect_tiling: {share_channels: 32, bands: 4, shares: 32, workspace_bytes: 33554432}
  - name: channels_in_even_groups
    op: grid_sample_grad
    tiling: {cores: 2}
    inputs:
      x: {shape: [1, 150, 16, 16]}
      grid: {shape: [1, 16, 16, 2]}
      grad_y: {shape: [1, 150, 16, 16]}
    expect_tiling: {share_channels: 50, bands: 1, shares: 3, workspace_bytes: 204800}
