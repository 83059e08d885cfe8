op: sync_batch_norm_gather_stats_fused
inputs:
  mean: {shape: [37, 150], uniform: [-1, 1]}
  invstd: {shape: [37, 150], uniform: [0.5, 1.5]}
  counts: {shape: [37], uniform: [10, 100]}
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
    matrix:
      precision.error_model: [fitted, toward_zero, away_from_zero, random]
      tiling.variant: [common, first_axis_common]
  - name: float16
    inputs: {mean: {dtype: float16}, invstd: {dtype: float16},
             running_mean: {dtype: float16}, running_var: {dtype: float16}}
    matrix: {tiling.variant: *variants}
  - name: bfloat16
    inputs: {mean: {dtype: bfloat16}, invstd: {dtype: bfloat16},
             running_mean: {dtype: bfloat16}, running_var: {dtype: bfloat16}}
    matrix: {device: [ascend950, ascend910b]}
  - name: plan_set_by_hand
    tiling: {set: {chunk: 13, tile_rows: 5}}
    matrix: {tiling.variant: *variants}

  # Ranks {0, 2} and {4, 6}: a mean of 3, and squared deviations of 20.
  - name: worked_example
    attrs: {momentum: 0.75, eps: 0}
    inputs:
      mean: {shape: [2, 1], values: [1, 5]}
      invstd: {shape: [2, 1], values: [1, 1]}
      counts: {shape: [2], values: [2, 2]}
      running_mean: {shape: [1], values: [4]}
      running_var: {shape: [1], values: [8]}
    expect:
      mean_all: {values: [3], max_ulp: 0}
      invstd_all: {values: [0.4472135955], max_ulp: 1}
      running_mean_out: {values: [3.25], max_ulp: 0}
      running_var_out: {values: [7], max_ulp: 0}
  # 0.1 * 7 / 10 + 1.4 * 3 / 10 in float32, step by step, has these bits. Dividing the sum, or
  # dividing the counts first, gives others.
  - name: order_of_operations
    inputs:
      mean: {shape: [2, 1], values: [0.1, 1.4]}
      invstd: {shape: [2, 1], values: [1, 1]}
      counts: {shape: [2], values: [7, 3]}
      running_mean: {shape: [1], values: [0]}
      running_var: {shape: [1], values: [1]}
    expect:
      mean_all: {bits: [0x3EFAE147], max_ulp: 0}
  # A plain float32 sum of these terms is off by 0.13%.
  - name: a_million_ranks
    tiling: {cores: 2, ub_bytes: 16384}
    inputs:
      mean: {shape: [1000000, 1], constant: 0.7}
      invstd: {shape: [1000000, 1], constant: 0.3}
      counts: {shape: [1000000], constant: 33.3}
      running_mean: {shape: [1], constant: 0}
      running_var: {shape: [1], constant: 0}
    tolerance: {max_ulp: 4}
  - name: infinite_variance
    inputs:
      mean: {shape: [2, 2], values: [1, 1, 3, .inf]}
      invstd: {shape: [2, 2], values: [0, 1, 1, 1]}
      counts: {shape: [2], values: [2, 2]}
      running_mean: {shape: [2], constant: 0}
      running_var: {shape: [2], constant: 1}
    expect:
      mean_all: {values: [2, .inf]}
      invstd_all: {values: [0, .nan]}
      running_var_out: {values: [.inf, .nan]}
    matrix: {tiling.variant: *variants}
  - name: no_samples
    inputs:
      mean: {constant: .nan}
      counts: {constant: 0}
    tolerance: {max_ulp: 0}
    expect:
      mean_all: {shape: [150], constant: 0}
      invstd_all: {shape: [150], constant: 0}
    matrix: {tiling.variant: *variants}
  - name: no_ranks
    inputs: {mean: {shape: [0, 150]}, invstd: {shape: [0, 150]}, counts: {shape: [0]}}
    tolerance: {max_ulp: 0}
    matrix: {tiling.variant: *variants}
  - name: no_channels
    inputs: {mean: {shape: [37, 0]}, invstd: {shape: [37, 0]},
             running_mean: {shape: [0]}, running_var: {shape: [0]}}
    expect: {mean_all: {shape: [0]}}

  - name: mean_of_rank_1
    inputs: {mean: {shape: [37]}}
    expect_error: "mean has shape [37], but must be [ranks, channels]"
  - name: invstd_of_another_shape
    inputs: {invstd: {shape: [37, 149]}}
    expect_error: "invstd has shape [37, 149], but must have the shape of mean, [37, 150]"
  - name: too_few_counts
    inputs: {counts: {shape: [36]}}
    expect_error: "counts has shape [36], but mean of shape [37, 150] needs [37]"
  - name: too_many_running_values
    inputs: {running_var: {shape: [151]}}
    expect_error: "running_var has shape [151], but mean of shape [37, 150] needs [150]"
  - name: half_counts
    inputs: {counts: {dtype: float16}}
    expect_error: counts is float16
  - name: negative_eps
    attrs: {eps: -1}
    expect_error: eps is -1
  - name: forced_variant_that_does_not_fit
    tiling: {cores: 1, ub_bytes: 16384}
    inputs: {mean: {shape: [37, 900]}, invstd: {shape: [37, 900]},
             running_mean: {shape: [900]}, running_var: {shape: [900]}}
    expect_error: UB
    matrix: {tiling.variant: [common, first_axis_common]}
