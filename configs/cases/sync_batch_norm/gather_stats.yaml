op: sync_batch_norm_gather_stats
inputs:
  total_sum: {shape: [19, 150], uniform: [-20, 20]}
  total_square_sum: {shape: [19, 150], uniform: [50, 100]}
  sample_count: {shape: [19], dtype: int32, uniform: [10, 100]}
  running_mean: {shape: [150], uniform: [-1, 1]}
  running_var: {shape: [150], uniform: [0.5, 2]}
cases:
  - name: ordinary
    tiling: {cores: 3, ub_bytes: 16384}
    matrix:
      device: [ascend950, ascend910b]
      tiling.variant: &variants [common, workspace, first_axis_common, first_axis_workspace]
  - name: default_modes_suffice
    precision: {div: INTRINSIC, sqrt: INTRINSIC}
    matrix: {precision.error_model: [fitted, toward_zero, away_from_zero, random]}
  - name: float16
    inputs: {total_sum: {dtype: float16}, total_square_sum: {dtype: float16},
             running_mean: {dtype: float16}, running_var: {dtype: float16}}
  - name: bfloat16
    inputs: {total_sum: {dtype: bfloat16}, total_square_sum: {dtype: bfloat16},
             running_mean: {dtype: bfloat16}, running_var: {dtype: bfloat16}}
  # The variance is a ten-thousandth of the squared mean, and still has all its digits.
  - name: variance_that_cancels
    attrs: {eps: 0, momentum: 1}
    inputs:
      total_sum: {uniform: [2999.9, 3000.1]}
      total_square_sum: {uniform: [300020, 300040]}
      sample_count: {constant: 30}
    tolerance: {max_ulp: 4}
    matrix: {device: [ascend950, ascend910b], tiling.variant: *variants}
  - name: negative_variance
    attrs: {momentum: 1}
    inputs:
      total_sum: {shape: [1, 2], values: [8, 2]}
      total_square_sum: {shape: [1, 2], values: [4, 4]}
      sample_count: {shape: [1], values: [4]}
      running_mean: {shape: [2]}
      running_var: {shape: [2]}
    expect:
      invstd_all: {values: [.nan, 1.15469284], max_ulp: 1}
      running_var_out: {values: [-4, 1], max_ulp: 0}
  - name: no_samples
    inputs: {sample_count: {constant: 0}}
    tolerance: {max_ulp: 0}
    expect: {invstd_all: {shape: [150], constant: 0}}
  - name: float_counts
    inputs: {sample_count: {dtype: float32}}
    expect_error: sample_count is float32
