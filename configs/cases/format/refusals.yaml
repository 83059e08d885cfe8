# Mistakes in a case, and what each is told. Every one fails only its own case.
op: sqrt
inputs: {x: {shape: [2], uniform: [1, 2]}}
cases:
  - {name: key, tolerence: {}, expect_error: "unknown key 'tolerence'; did you mean 'tolerance'?"}
  - {name: nested_key, tiling: {core: 1}, expect_error: "did you mean 'cores'?"}
  - {name: far_key, tiling: {blocks: 1}, expect_error: "expected cores, ub_bytes, variant or set"}
  - {name: variant, tiling: {variant: elementwse}, expect_error: "did you mean 'elementwise'?"}
  - {name: plan_field, tiling: {set: {chnk: 8}}, expect_error: "did you mean 'chunk'?"}
  - name: choice
    op: max_pool3d
    attrs: {kernel_size: 1, data_format: NDHCW}
    inputs: {x: {shape: [1, 1, 1, 1, 1]}}
    expect_error: did you mean 'NDHWC'?
  - {name: dotted_key, tiling.cores: 1, expect_error: "write `tiling: {cores: ...}`"}
  - {name: repeated_key, seed: 1, seed: 2, expect_error: "repeated key 'seed'"}
  - {name: operator, op: sqtr, expect_error: "did you mean 'sqrt'?"}
  - {name: no_operator, op: null, expect_error: has no `op`}
  - {name: device, device: ascend910, expect_error: "did you mean 'ascend910b'?"}
  - {name: mode, precision: {sqrt: INTRINSIK}, expect_error: "did you mean 'INTRINSIC'?"}
  - {name: model, precision: {error_model: fited}, expect_error: "did you mean 'fitted'?"}
  - {name: attribute, op: cast, attrs: {roundmode: rint}, expect_error: "did you mean 'round_mode'?"}
  - {name: input, inputs: {X: {values: 1}}, expect_error: "unknown input 'X'; did you mean 'x'?"}
  - {name: output, expect: {z: {values: 1}}, expect_error: "unknown output 'z'; expected y"}
  - {name: position, inputs: [{values: 1}, {values: 1}], expect_error: the operator has only 1}
  - {name: seed, seed: -1, expect_error: seed must be a whole number}
  - {name: cores, tiling: {cores: 0}, expect_error: "at least 1, not '0'"}
  - {name: two_rules, tolerance: {max_ulp: 1, rtol: 0.1}, expect_error: give one rule}
  - {name: negative_tolerance, tolerance: {rtol: -1}, expect_error: rtol must be a number from 0}
  - {name: lone_share, tolerance: {share: 0.1}, expect_error: share needs}
  - {name: standard, tolerance: {standard: clsoe}, expect_error: "did you mean 'close'?"}
  - {name: empty_matrix, matrix: {seed: []}, expect_error: no values for 'seed'}
  - {name: shell_command, reference: {command: python3 a.py}, expect_error: no shell}
  - {name: dtype, inputs: {x: {dtype: flaot16}}, expect_error: "did you mean 'float16'?"}
  - {name: negative_size, inputs: {x: {shape: [-1]}}, expect_error: "at least 0, not '-1'"}
  - {name: python_tuple, inputs: {x: {shape: "(2, 3)"}}, expect_error: square brackets}
  - {name: no_shape, inputs: {x: {shape: null}}, expect_error: "'x' needs a shape"}
  - {name: no_source, inputs: {x: {uniform: null}}, expect_error: input 'x' has no values}
  - {name: two_sources, inputs: {x: {constant: 1, bits: 1}}, expect_error: has bits and constant}
  - {name: count, inputs: {x: {values: [1, 2, 3]}}, expect_error: "3 values, but the shape [2] takes 2"}
  - {name: ragged, inputs: {x: {values: [[1], [2, 3]]}}, expect_error: ragged}
  - {name: word, inputs: {x: {values: [1, two]}}, expect_error: "a number, not 'two'"}
  - name: wide_bits
    inputs: {x: {dtype: float16, bits: [1, 0x3F800000]}}
    expect_error: does not fit the bits of float16
  - name: wide_integer
    op: cast
    attrs: {to: float16}
    inputs: {x: {dtype: int8, values: [1, 128]}}
    expect_error: "'128' does not fit int8"
  - {name: reversed_range, inputs: {x: {uniform: [2, 1]}}, expect_error: needs low <= high}
  - {name: log_of_zero, inputs: {x: {log_uniform: [0, 1]}}, expect_error: bounds of one sign}
  - name: range_beyond_dtype
    inputs: {x: {dtype: float16, uniform: [1e5, 1e6]}}
    expect_error: holds no finite float16 value
  - {name: missing_file, inputs: {x: {file: absent.npy}}, expect_error: "absent.npy: cannot read"}
  - {name: twin}
  - {name: twin, expect_error: duplicate case name 'twin'}
