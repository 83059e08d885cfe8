cases:
  - name: gather_variant_forced_within_batch_norm
    op: sync_batch_norm
    attrs: {rank_sizes: [2, 0, 1, 3]}
    tiling: {cores: 3, ub_bytes: 16384}
    inputs:
      x: {shape: [6, 70], uniform: [-1, 3]}
      running_var: {shape: [70], uniform: [1, 2]}
    matrix: {tiling.variant: [common, workspace, first_axis_common, first_axis_workspace]}
  - name: negative_counts_follow_the_formulas
    op: sync_batch_norm_gather_stats_fused
    attrs: {eps: 0, momentum: 1}
    inputs:
      mean: {values: [[2], [2]]}
      invstd: {values: [[0.5], [0.5]]}
      counts: {values: [3, -1]}
      running_mean: {values: [0]}
      running_var: {values: [1]}
    expect:
      mean_all: {values: [2]}
      invstd_all: {values: [0.5]}
      running_var_out: {values: [8]}
