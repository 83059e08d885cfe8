# Inputs of the kinds on which real frameworks went wrong. The lost mean is in tiny_means.yaml.
cases:
  # A rank without samples sends zeros or garbage, and 1 / 0 or NaN times its count is NaN.
  - name: rank_without_samples
    op: sync_batch_norm_gather_stats_fused
    attrs: {momentum: 0.5, eps: 0}
    inputs:
      mean: {values: [[0, .nan, .inf], [2, 4, -6], [1.0e+38, -.inf, 1.0e-40]]}
      invstd: {values: [[0, .nan, .inf], [1, 0.5, 2], [1.0e-40, 0, .nan]]}
      counts: {values: [0, 2, 0]}
      running_mean: {values: [0, 0, 0]}
      running_var: {values: [1, 1, 1]}
    tolerance: {max_ulp: 0}
    expect:
      mean_all: {values: [2, 4, -6]}
      invstd_all: {values: [1, 0.5, 2]}
      running_mean_out: {values: [1, 2, -3]}
      running_var_out: {values: [1.5, 4.5, 0.75]}
    matrix:
      device: [ascend950, ascend910b]
      tiling.variant: [common, workspace, first_axis_common, first_axis_workspace]
  # A channel with fewer elements than a repeat has lanes must not sum the lanes beyond them.
  - name: reduction_shorter_than_a_repeat
    op: sync_batch_norm
    tiling: {ub_bytes: 16384}
    inputs:
      x: {shape: [8, 12, 4], uniform: [1, 2]}
    matrix: {device: [ascend950, ascend910b], inputs.x.shape: [[8, 12, 4], [1, 3, 41]]}
