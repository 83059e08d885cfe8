op: sync_batch_norm_gather_stats_fused
cases:
  - name: 255_ranks_split_channels
    inputs: {mean: {shape: [255, 100]}, invstd: {shape: [255, 100]}, counts: {shape: [255]},
             running_mean: {shape: [100]}, running_var: {shape: [100]}}
    expect_tiling: {variant: common, cores: 7, per_core: 16, last_core: 4, workspace_bytes: 0}
  - name: 256_ranks_split_ranks
    inputs: {mean: {shape: [256, 100]}, invstd: {shape: [256, 100]}, counts: {shape: [256]},
             running_mean: {shape: [100]}, running_var: {shape: [100]}}
    expect_tiling: {variant: first_axis_common, cores: 64, rows_per_core: 4, chunks: 1}
  - name: as_many_channels_as_ranks
    inputs: {mean: {shape: [256, 256]}, invstd: {shape: [256, 256]}, counts: {shape: [256]},
             running_mean: {shape: [256]}, running_var: {shape: [256]}}
    expect_tiling: {variant: common, cores: 2, per_core: 128, tile_rows: 96}
  - name: most_channels_that_fit
    tiling: {cores: 1, ub_bytes: 16384}
    inputs: {mean: {shape: [8, 320]}, invstd: {shape: [8, 320]}, counts: {shape: [8]},
             running_mean: {shape: [320]}, running_var: {shape: [320]}}
    expect_tiling: {variant: common, chunk: 320, tile_rows: 1}
  - name: one_channel_too_many
    tiling: {cores: 1, ub_bytes: 16384}
    inputs: {mean: {shape: [8, 321]}, invstd: {shape: [8, 321]}, counts: {shape: [8]},
             running_mean: {shape: [321]}, running_var: {shape: [321]}}
    expect_tiling: {variant: workspace, chunk: 320, chunks: 2, tail: 1}
  - name: longest_row_that_fits
    inputs: {mean: {shape: [10000, 5248]}, invstd: {shape: [10000, 5248]}, counts: {shape: [10000]},
             running_mean: {shape: [5248]}, running_var: {shape: [5248]}}
    expect_tiling: {variant: first_axis_common, chunks: 1}
  - name: a_longer_row
    inputs: {mean: {shape: [10000, 5249]}, invstd: {shape: [10000, 5249]}, counts: {shape: [10000]},
             running_mean: {shape: [5249]}, running_var: {shape: [5249]}}
    expect_tiling: {variant: first_axis_workspace, chunk: 1024, chunks: 6, tail: 129}
  - name: beyond_32_bits
    inputs: {mean: {shape: [1024, 8388608]}, invstd: {shape: [1024, 8388608]}, counts: {shape: [1024]},
             running_mean: {shape: [8388608]}, running_var: {shape: [8388608]}}
    expect_tiling: {variant: workspace, cores: 64, per_core: 131072, workspace_bytes: 201326592}
  - name: long_channels
    op: sync_batch_norm
    attrs: {rank_sizes: [8, 8, 8, 8]}
    inputs: {x: {shape: [32, 64, 56, 56]}}
    expect_tiling: {variant: per_channel, cores: 64, tile_columns: 3136, slices: 4}
  - name: few_channels_are_sliced
    op: sync_batch_norm
    inputs: {x: {shape: [32, 2, 224, 224]}}
    expect_tiling: {variant: per_channel, slices: 32, sum_cores: 64}
  - name: rank_2
    op: sync_batch_norm
    inputs: {x: {shape: [256, 8192]}}
    expect_tiling: {variant: across_channels, cores: 64, group: 128, tile_samples: 97}
  - name: short_channels
    op: sync_batch_norm
    inputs: {x: {shape: [64, 512, 7, 7]}}
    expect_tiling: {variant: across_channels, cores: 64, group: 8, tile_columns: 392}
