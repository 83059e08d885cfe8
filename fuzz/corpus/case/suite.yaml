format: 1
op: div
device: ascend910b
x-base: &base {shape: [2, 3], dtype: fp16}
precision: {div: default, ftz: True, error_model: random, sites: {quotient: {algo: INTRINSIC}}}
tiling: {cores: 8, ub_bytes: 16384, variant: elementwise, set: {chunk: 64}}
cases:
  - name: generated
    seed: 7
    inputs:
      x: {<<: *base, uniform: [-2, 2], specials: true, plant: [1, .inf]}
      y: {<<: *base, log_uniform: [1e-3, 10]}
    tolerance: {max_ulp: 0}
    matrix: {tiling.cores: [1, 7], inputs.x: [{normal: [0, 1]}, {dtype: int8}]}
  - inputs: {x: {values: [[1.0], [nan]]}, y: {bits: [0x00400000]}}
    expect: {z: {constant: 1, standard: close, share: 0.1, rtol: 1e-5}}
    expect_tiling: {variant: elementwise, cores: 1}
    expect_failure: mismatch
