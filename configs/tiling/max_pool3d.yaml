op: max_pool3d
cases:
  # Two planes of y, from five of x.
  - name: whole_windows_in_one_patch
    attrs: {kernel_size: 3, strides: 2, ceil_mode: true}
    inputs: {x: {shape: [4, 32, 32, 56, 56]}}
    expect_tiling:
      {variant: gather, cores: 64, tile_elements: 1568, patch_taps: 27, patch_elements: 15680, tiles: 1024}
  - name: window_larger_than_ub
    tiling: {ub_bytes: 16384, set: {patch_taps: 256}}
    attrs: {kernel_size: [1, 1, 4000]}
    inputs: {x: {shape: [1, 1, 1, 1, 4000]}}
    expect_tiling: {variant: reduce, cores: 1, tile_elements: 1, patch_elements: 256}
  - name: global_pooling_reduces
    attrs: {kernel_size: [32, 56, 56]}
    inputs: {x: {shape: [4, 32, 32, 56, 56]}}
    expect_tiling: {variant: reduce, cores: 64, tiles_per_core: 2}
  - name: tensor_beyond_32_bits
    attrs: {kernel_size: 2, data_format: NDHWC}
    inputs: {x: {shape: [8, 128, 128, 128, 512], dtype: float16}}
    expect_tiling: {cores: 64, tile_elements: 2048, patch_taps: 8, tiles: 524288}
  - name: gradient_keeps_int32_winners
    op: max_pool3d_grad
    attrs: {kernel_size: 2}
    inputs: {x: {shape: [2, 3, 8, 8, 8]}, grad_y: {shape: [2, 3, 4, 4, 4]}}
    expect_tiling: {workspace_bytes: 1536, grad_patch_taps: 1, grad_tile_elements: 256, grad_tiles: 12}
