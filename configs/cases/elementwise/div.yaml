op: div
cases:
  - name: odd_tail
    matrix: {tiling.cores: [1, 7], tiling.ub_bytes: [16384, 196352], device: [ascend950, ascend910b]}
    inputs:
      x: {shape: [3, 3001], uniform: [-2, 2]}
      y: {shape: [3, 3001], uniform: [0.5, 2]}
  - name: exact_mode_is_ieee
    precision: {sites: {quotient: PRECISION_0ULP_FTZ_FALSE}}
    tolerance: {max_ulp: 0}
    inputs:
      x: {shape: [4000], log_uniform: [1.0e-44, 1.0e+38], specials: true}
      y: {shape: [4000], log_uniform: [1.0e-44, 1.0e+38], specials: true}
  - name: default_mode_is_not_ieee
    tolerance: {max_ulp: 0}
    expect_failure: mismatch
    inputs:
      x: {shape: [1000], uniform: [1, 2]}
      y: {shape: [1000], uniform: [1, 2]}
  - name: default_tolerance_shows_a_flush
    expect_failure: mismatch
    inputs: {x: {values: [1.0e-37]}, y: {values: [1.0e+7]}}

  - name: broadcast_values
    inputs: {x: {values: [[2], [4]]}, y: {values: [1, 2, 4]}}
    expect: {z: {values: [[2, 1, 0.5], [4, 2, 1]], max_ulp: 0}}
  - name: by_a_scalar
    inputs: {x: {shape: [5, 777], uniform: [-2, 2]}, y: {shape: [], constant: 3}}
  - name: scalar_by_scalar
    inputs: {x: {shape: [], constant: 6}, y: {shape: [], constant: 3}}
    expect: {z: {shape: [], constant: 2, max_ulp: 0}}
  - name: short_inner_axis
    matrix: {device: [ascend950, ascend910b]}
    tiling: {cores: 3, ub_bytes: 16384}
    inputs:
      x: {shape: [2000, 1], dtype: float16, uniform: [1, 2]}
      y: {shape: [3], dtype: float16, uniform: [1, 2]}
  - name: rows_longer_than_ub
    tiling: {cores: 2, ub_bytes: 16384}
    inputs:
      x: {shape: [3, 1], dtype: bfloat16, uniform: [1, 2]}
      y: {shape: [5001], dtype: bfloat16, uniform: [1, 2]}
  - name: eight_alternating_axes
    matrix: {tiling.ub_bytes: [16384, 196352]}
    inputs:
      x: {shape: [2, 1, 3, 1, 5, 1, 2, 1], uniform: [1, 2]}
      y: {shape: [3, 1, 2, 1, 3, 1, 7], uniform: [1, 2]}
  - name: chunk_set_by_hand
    tiling: {set: {chunk: 5, per_core: 33}}
    inputs: {x: {shape: [100], uniform: [1, 2]}, y: {shape: [100], uniform: [1, 2]}}
  - name: empty
    inputs: {x: {shape: [0, 1], constant: 1}, y: {shape: [4], constant: 1}}
    expect: {z: {shape: [0, 4]}}

  - name: shapes_that_do_not_broadcast
    inputs: {x: {shape: [2, 3], constant: 1}, y: {shape: [2], constant: 1}}
    expect_error: x [2, 3] and y [2] do not broadcast
  - name: no_exact_mode_for_float16
    precision: {div: PRECISION_0ULP_FTZ_FALSE}
    inputs: {x: {values: [1], dtype: float16}, y: {values: [3], dtype: float16}}
    expect_error: PRECISION_0ULP_FTZ_FALSE
  - name: no_modes_on_910b
    device: ascend910b
    precision: {div: PRECISION_0ULP_FTZ_FALSE}
    inputs: {x: {values: [1]}, y: {values: [3]}}
    expect_error: PRECISION_0ULP_FTZ_FALSE
