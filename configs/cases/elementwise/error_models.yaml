# The default tolerance admits every error model, over the whole range of each type.
precision: {ftz: false}
cases:
  - name: div
    op: div
    matrix:
      device: &chips [ascend950, ascend910b]
      precision.error_model: &models [fitted, toward_zero, away_from_zero, random]
    inputs:
      x: {shape: [3000], log_uniform: [1.0e-44, 1.0e+38], specials: true}
      y: {shape: [3000], log_uniform: [1.0e-44, 1.0e+38], specials: true}
  - name: div_float16
    op: div
    matrix: {device: *chips, precision.error_model: *models}
    inputs:
      x: {shape: [3000], dtype: float16, log_uniform: [1.0e-7, 60000], specials: true}
      y: {shape: [3000], dtype: float16, log_uniform: [1.0e-7, 60000], specials: true}
  - name: float32
    matrix: {op: &unary [sqrt, rsqrt, reciprocal, exp, ln], device: *chips, precision.error_model: *models}
    inputs: {x: {shape: [3000], log_uniform: [1.0e-44, 1.0e+38], specials: true}}
  - name: float16
    matrix: {op: *unary, device: *chips, precision.error_model: *models}
    inputs: {x: {shape: [3000], dtype: float16, log_uniform: [1.0e-7, 60000], specials: true}}
  - name: bfloat16
    matrix: {op: *unary, device: *chips, precision.error_model: [random]}
    inputs: {x: {shape: [3000], dtype: bfloat16, log_uniform: [1.0e-40, 1.0e+38], specials: true}}
  - name: exp_to_both_ends
    op: exp
    matrix: {device: *chips, precision.error_model: *models}
    inputs: {x: {shape: [3000], uniform: [-110, 95]}}
  - name: step_above_a_power_of_two
    op: exp
    precision: {error_model: away_from_zero}
    inputs: {x: {values: [-1.0e-8]}}
  - name: flushing_modes
    precision: {ftz: true}
    matrix: {op: *unary, precision.error_model: *models}
    inputs: {x: {shape: [3000], log_uniform: [0.001, 80]}}
