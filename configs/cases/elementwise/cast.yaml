op: cast
cases:
  - name: rint
    attrs: {to: int32, round_mode: CAST_RINT}
    inputs: &halves {x: {values: [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 2.75, .nan]}}
    expect: {y: {values: [-2, -2, 0, 0, 2, 2, 3, 0]}}
  - name: floor
    attrs: {to: int32, round_mode: FLOOR}
    inputs: *halves
    expect: {y: {values: [-3, -2, -1, 0, 1, 2, 2, 0]}}
  - name: ceil
    attrs: {to: int16, round_mode: "RoundMode::CAST_CEIL"}
    inputs: *halves
    expect: {y: {values: [-2, -1, 0, 1, 2, 3, 3, 0]}}
  - name: round
    attrs: {to: int64, round_mode: round}
    inputs: *halves
    expect: {y: {values: [-3, -2, -1, 1, 2, 3, 3, 0]}}
  - name: float32_to_itself_gives_whole_numbers
    attrs: {to: fp32, round_mode: trunc}
    inputs: *halves
    expect: {y: {values: [-2, -1, 0, 0, 1, 2, 2, .nan], max_ulp: 0}}
  - name: odd
    attrs: {to: half, round_mode: CAST_ODD}
    inputs: {x: {values: [1, 1.0001, 1.0012, 70000]}}
    expect: {y: {bits: [0x3C00, 0x3C01, 0x3C01, 0x7BFF], max_ulp: 0}}
  - name: integers_saturate
    attrs: {to: uint8}
    inputs: {x: {values: [-3, 255.5, .inf], dtype: float16}}
    expect: {y: {values: [0, 255, 255]}}
  - name: int64_is_rounded_once
    attrs: {to: float32}
    inputs: {x: {bits: [0x1000001000000001], dtype: int64}}
    expect: {y: {bits: [0x5D800001], max_ulp: 0}}

  - name: from_float32
    tiling: {cores: 2, ub_bytes: 16384}
    matrix:
      attrs.to: [float32, fp16, bf16, int16, int32, int64]
      attrs.round_mode: [RINT, FLOOR, CEIL, ROUND, TRUNC]
    inputs: {x: {shape: [5001], normal: [0, 40000], specials: true}}
  - name: widening_needs_no_mode
    attrs: {to: float32}
    matrix: {inputs.x.dtype: [float16, bfloat16, int16], device: [ascend950, ascend910b]}
    inputs: {x: {shape: [3, 333], uniform: [-300, 300]}}
  - name: empty
    attrs: {to: float16}
    inputs: {x: {shape: [0], constant: 1}}
    expect: {y: {shape: [0]}}

  - name: pair_that_no_chip_has
    attrs: {to: int8}
    inputs: {x: {values: [1]}}
    expect_error: no Cast from float32 to int8; it casts float32 to float32, float16,
  - name: pair_that_the_910b_lacks
    device: ascend910b
    attrs: {to: bfloat16}
    inputs: {x: {values: [1], dtype: float16}}
    expect_error: no Cast from float16 to bfloat16
  - name: mode_that_the_pair_lacks
    attrs: {to: float32, round_mode: CAST_RINT}
    inputs: {x: {values: [1], dtype: float16}}
    expect_error: has no round_mode CAST_RINT; it has CAST_NONE
  - name: unknown_type
    attrs: {to: float17}
    inputs: {x: {values: [1]}}
    expect_error: float17
