# Each way to give a tensor. Dividing by 1 in this mode hands x back unchanged.
format: 1
op: div
precision: {div: DivAlgo::precision_0ulp_ftz_false}
tolerance: {max_ulp: 0}
x-half: &half {dtype: half, shape: [2]}
inputs:
  x: {shape: [2], uniform: [1, 2]}
  y: {values: 1}
cases:
  - name: values_replace_the_inherited_source
    inputs: {x: {values: [1e-5, -inf]}}
    expect: {z: {bits: [0x3727C5AC, 0xFF800000]}}
  - name: nested_values_give_the_shape
    inputs: {x: {shape: null, values: [[1, 2, 3], [4, 5, .nan]]}}
    expect: {z: {shape: [2, 3], values: [1, 2, 3, 4, 5, nan]}}
  - name: constant_takes_the_outputs_shape
    inputs: {x: {constant: 0x1p-149}}
    expect: {z: {constant: 1.4e-45}}
  - name: merge_keys
    precision: null
    inputs:
      x: {<<: *half, bits: [0x3C00, -0x4000]}
      y: {<<: *half, shape: [1], values: [1]}
    expect: {z: {values: [1, -2]}}
  - name: a_rule_replaces_the_inherited_rule
    inputs: {x: {values: [1, 2]}}
    tolerance: {atol: 0.5}
    expect: {z: {values: [1.4, 2]}}
  - name: close_lets_its_share_fail
    inputs: {x: {shape: [4], values: [1, 2, 3, 4]}}
    expect: {z: {values: [1, 2, 3, 5], standard: close, share: 0.25}}
  - name: and_no_more
    inputs: {x: {shape: [4], values: [1, 2, 3, 4]}}
    expect: {z: {values: [1, 2, 3, 5], standard: close, share: 0.24}}
    expect_failure: mismatch
  - name: generated
    inputs: {x: {shape: [300], specials: True}}
    matrix:
      inputs.x: [{normal: [0, 1]}, {log_uniform: [-1e3, -1e-3]}, {signed_log_uniform: [1e-44, inf]}]
  - name: by_position
    inputs: [{values: [6]}, {values: [3]}]
    expect: [{values: [2]}]
