op: sync_batch_norm
attrs: {rank_sizes: [2, 0, 3, 1]}
inputs:
  x: {shape: [6, 11, 5, 7], uniform: [-1, 2]}
  weight: {shape: [11], uniform: [0.5, 2]}
  bias: {shape: [11], uniform: [-1, 1]}
  running_mean: {shape: [11], uniform: [-1, 1]}
  running_var: {shape: [11], uniform: [0.5, 2]}
cases:
  - name: ordinary
    matrix:
      device: [ascend950, ascend910b]
      tiling.ub_bytes: [16384, 65536]
      inputs.x.shape: &shapes [[6, 11], [6, 11, 5, 7], [6, 11, 1001]]
  - name: default_modes_suffice
    precision: {div: INTRINSIC, sqrt: INTRINSIC}
    matrix: {precision.error_model: [fitted, toward_zero, away_from_zero, random]}
  - name: float16
    inputs: {x: {dtype: float16}, weight: {dtype: float16}, bias: {dtype: float16},
             running_mean: {dtype: float16}, running_var: {dtype: float16}}
  - name: bfloat16
    inputs: {x: {dtype: bfloat16}, weight: {dtype: bfloat16}, bias: {dtype: bfloat16},
             running_mean: {dtype: bfloat16}, running_var: {dtype: bfloat16}}
  # The default rule would allow an error of 0.3 here, since float32 sums are allowed to have one.
  - name: mean_dwarfs_the_spread
    attrs: {momentum: 1, eps: 0}
    inputs: {x: {uniform: [9999.9, 10000.1]}}
    tolerance: {rtol: 1.0e-6, atol: 1.0e-6}
    matrix: {device: [ascend950, ascend910b], inputs.x.shape: *shapes}
  - name: variance_far_below_eps
    attrs: {momentum: 1, eps: 0.001}
    inputs: {x: {uniform: [-1.0e-8, 1.0e-8]}}
    tolerance: {rtol: 1.0e-5}
  - name: constant_channels
    attrs: {momentum: 1}
    inputs: {x: {constant: 1234.567}, bias: {constant: 0.25}}
    expect:
      y: {shape: [6, 11, 5, 7], constant: 0.25, max_ulp: 0}
      running_mean_out: {shape: [11], constant: 1234.567, max_ulp: 0}
      running_var_out: {shape: [11], constant: 0, max_ulp: 0}
    matrix: {attrs.eps: [0, 1.0e-5], device: [ascend950, ascend910b], tiling.ub_bytes: [16384, 65536]}
  - name: non_finite_elements_stay_in_their_channel
    attrs: {rank_sizes: [1, 1]}
    inputs:
      x: {shape: [2, 3], values: [.inf, 1, .nan, 1, 3, 1]}
      weight: {shape: [3]}
      bias: {shape: [3]}
      running_mean: {shape: [3]}
      running_var: {shape: [3]}
  - name: no_samples
    attrs: {rank_sizes: [0, 0]}
    inputs: {x: {shape: [0, 11, 5]}}
    tolerance: {max_ulp: 0}
    expect: {y: {shape: [0, 11, 5]}}
  - name: no_positions
    inputs: {x: {shape: [6, 11, 0]}}
    tolerance: {max_ulp: 0}
  - name: no_channels
    inputs: {x: {shape: [6, 0, 5]}, weight: {shape: [0]}, bias: {shape: [0]},
             running_mean: {shape: [0]}, running_var: {shape: [0]}}
    expect: {y: {shape: [6, 0, 5]}}

  - name: x_of_rank_1
    inputs: {x: {shape: [6]}}
    expect_error: "x has shape [6], but must be [batch, channels, ...]"
  - name: too_few_weights
    inputs: {weight: {shape: [10]}}
    expect_error: "weight has shape [10], but x of shape [6, 11, 5, 7] needs [11]"
  - name: ranks_miss_a_sample
    attrs: {rank_sizes: [2, 3]}
    expect_error: "rank_sizes add up to 5, but x of shape [6, 11, 5, 7] has 6 samples"
  - name: negative_rank
    attrs: {rank_sizes: [7, -1]}
    expect_error: "rank_sizes[1] is -1"
