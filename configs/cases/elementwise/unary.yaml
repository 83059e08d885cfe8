cases:
  - name: small_ub
    matrix:
      op: [sqrt, rsqrt, reciprocal, exp, ln]
      inputs.x.dtype: [float32, float16, bfloat16]
    tiling: {cores: 2, ub_bytes: 16384}
    inputs: {x: {shape: [7, 1001], uniform: [0.1, 5]}}
  - name: sqrt_of_special_values
    op: sqrt
    inputs: {x: {values: [0, -1, .inf, 4]}}
    expect: {y: {values: [0, .nan, .inf, 2], max_ulp: 0}}
  - name: ln_of_special_values
    op: ln
    inputs: {x: {values: [0, -1, .inf, 1]}}
    expect: {y: {values: [-.inf, .nan, .inf, 0], max_ulp: 0}}
  - name: exact_sqrt
    op: sqrt
    precision: {sites: {sqrt: PRECISION_0ULP_FTZ_FALSE}}
    tolerance: {max_ulp: 0}
    inputs: {x: {shape: [2000], log_uniform: [1.0e-44, 1.0e+37]}}
  - name: estimate_of_one_on_910b
    device: ascend910b
    matrix: {op: [rsqrt, reciprocal]}
    inputs: {x: {values: [1]}}
    expect: {y: {values: [0.998046875], max_ulp: 0}}
  - name: flushed_input_shows
    matrix: {op: [sqrt, rsqrt, reciprocal, ln]}
    inputs: {x: {values: [1.0e-38]}}
    expect_failure: mismatch
  - name: flushed_output_shows
    op: exp
    inputs: {x: {values: [-100]}}
    expect_failure: mismatch
  - name: flushed_float16_output_shows
    op: exp
    inputs: {x: {values: [-15], dtype: float16}}
    expect_failure: mismatch
  - name: empty
    op: exp
    inputs: {x: {shape: [3, 0], constant: 1}}
    expect: {y: {shape: [3, 0]}}
  - name: integers_are_refused
    op: sqrt
    inputs: {x: {values: [4], dtype: int32}}
    expect_error: int32
