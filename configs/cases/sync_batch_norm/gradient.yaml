op: sync_batch_norm_grad
attrs: {rank_sizes: [2, 0, 3, 1]}
inputs:
  x: {shape: [6, 11, 5, 7], uniform: [-1, 2]}
  weight: {shape: [11], uniform: [0.5, 2]}
  bias: {shape: [11], uniform: [-1, 1]}
  grad_y: {shape: [6, 11, 5, 7], uniform: [-1, 1]}
cases:
  - name: ordinary
    matrix: {device: [ascend950, ascend910b], tiling.ub_bytes: [16384, 65536]}
  - name: default_modes_suffice
    precision: {div: INTRINSIC, sqrt: INTRINSIC}
    matrix: {precision.error_model: [fitted, toward_zero, away_from_zero, random]}
  - name: float16
    inputs: {x: {dtype: float16}, weight: {dtype: float16}, bias: {dtype: float16},
             grad_y: {dtype: float16}}
  - name: bfloat16
    inputs: {x: {dtype: bfloat16}, weight: {dtype: bfloat16}, bias: {dtype: bfloat16},
             grad_y: {dtype: bfloat16}}
  - name: mean_dwarfs_the_spread
    inputs: {x: {uniform: [9999.9, 10000.1]}}
    tolerance: {rtol: 1.0e-6, atol: 1.0e-5}
  - name: constant_channels_without_eps
    attrs: {eps: 0}
    inputs: {x: {constant: 1234.567}}
    expect:
      grad_x: {shape: [6, 11, 5, 7], constant: 0, max_ulp: 0}
      grad_weight: {shape: [11], constant: 0, max_ulp: 0}
  - name: long_sums
    attrs: {rank_sizes: 2}
    tiling: {cores: 1, ub_bytes: 16384}
    inputs:
      x: {shape: [2, 1, 300000]}
      weight: {shape: [1]}
      bias: {shape: [1]}
      grad_y: {shape: [2, 1, 300000], constant: 0.1}
    expect: {grad_bias: {values: [60000], max_ulp: 1}}
  - name: no_samples
    attrs: {rank_sizes: 0}
    inputs: {x: {shape: [0, 11]}, grad_y: {shape: [0, 11]}}
    expect:
      grad_weight: {shape: [11], constant: 0, max_ulp: 0}
      grad_bias: {shape: [11], constant: 0, max_ulp: 0}
  - name: grad_y_of_another_shape
    inputs: {grad_y: {shape: [6, 11, 35]}}
    expect_error: "grad_y has shape [6, 11, 35], but must have the shape of x, [6, 11, 5, 7]"
