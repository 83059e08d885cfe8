# Special values, flushing, and check values of the models. None of these was seen on a chip.

- op: div
  dtype: float32
  device: ascend910b
  vectors: # one step below the nearest
    - {a: 0x3F800000, b: 0x41700000, result: 0x3D888888} # 1 / 15
    - {a: 0x40A00000, b: 0x41100000, result: 0x3F0E38E3} # 5 / 9
    - {a: 0x40A00000, b: 0x41300000, result: 0x3EE8BA2E} # 5 / 11
    - {a: 0xC0A00000, b: 0x41300000, result: 0xBEE8BA2E} # -5 / 11
    - {a: 0x00000001, b: 0x0000000F, result: 0x3D888888} # 1 / 15 in subnormals, which are kept

- op: div
  dtype: float32
  device: [ascend950, ascend910b]
  vectors:
    - {a: 0x3F800000, b: 0x80000000, result: 0xFF800000} # 1 / -0
    - {a: 0x00000000, b: 0x00000000, result: 0x7FFFFFFF}
    - {a: 0x7F800000, b: 0xFF800000, result: 0x7FFFFFFF}
    - {a: 0xBF800000, b: 0x7F800000, result: 0x80000000} # -1 / inf
    - {a: 0x7F7FFFFF, b: 0x3F000000, result: 0x7F800000} # overflow
    - {a: 0xFFC00001, b: 0x3F800000, result: 0x7FFFFFFF}

- op: div
  dtype: float32
  algo: [INTRINSIC, PRECISION_0ULP_FTZ_TRUE]
  vectors:
    - {a: 0x80400000, b: 0x3F800000, result: 0x80000000, flushed_inputs: 1}
    - {a: 0x00400000, b: 0x00000001, result: 0x7FFFFFFF, flushed_inputs: 2}
    - {a: 0x80800000, b: 0x40000000, result: 0x80000000, flushed_outputs: 1}
    - {a: 0x00FFFFFF, b: 0x40000000, result: 0x00800000, flushed_outputs: 0} # rounds up to normal
    - {a: 0x00800000, b: 0x7F000000, result: 0x00000000, flushed_outputs: 0} # zero in any mode

- op: div
  dtype: float32
  algo: [PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE]
  vectors:
    - {a: 0xFFC00001, b: 0x3F800000, result: 0x7FC00000} # the software routine's NaN
    - {a: 0x00000000, b: 0x00000000, result: 0x7FFFFFFF} # the divider's
    - {a: 0x007FFFFF, b: 0x3F800000, result: 0x007FFFFF, flushed_inputs: 0}

- op: div
  dtype: float32
  algo: PRECISION_0ULP_FTZ_FALSE
  vectors:
    - {a: 0x00C00002, b: 0x40400000, result: 0x00400001} # older releases round this twice
    - {a: 0x3F800000, b: 0x41700000, result: 0x3D888889}

- op: div
  dtype: float16
  algo: PRECISION_1ULP_FTZ_FALSE
  vectors:
    - {a: 0x7C01, b: 0x3C00, result: 0x7E00}
    - {a: 0x0000, b: 0x0000, result: 0x7FFF}
    - {a: 0x0400, b: 0x6400, result: 0x0001} # 2^-14 / 2^10

- op: sqrt
  dtype: float32
  algo: [INTRINSIC, PRECISION_0ULP_FTZ_FALSE]
  vectors:
    - {a: 0x80000000, result: 0x80000000}
    - {a: 0xBF800000, result: 0x7FFFFFFF}
    - {a: 0x7F800000, result: 0x7F800000, out_of_range: 0}

- op: sqrt
  dtype: float32
  algo: FAST_INVERSE
  vectors:
    - {a: 0x7E800000, result: 0x5F000000, out_of_range: 0} # 2^126
    - {a: 0x7E800001, result: 0x5F000000, out_of_range: 1}

- op: rsqrt
  dtype: float32
  device: [ascend950, ascend910b]
  vectors:
    - {a: 0x00000000, result: 0x7F800000}
    - {a: 0x80000000, result: 0xFF800000}
    - {a: 0xBF800000, result: 0x7FFFFFFF}
    - {a: 0x7F800000, result: 0x00000000}

- op: [reciprocal, rsqrt]
  dtype: float32
  device: ascend910b
  vectors:
    - {a: 0x3F800000, result: 0x3F7F8000} # the estimate for 1 is 0.998046875

- op: reciprocal
  dtype: float32
  vectors:
    - {a: 0x3F800000, result: 0x3F800000}
    - {a: 0x80000001, result: 0xFF800000, flushed_inputs: 1}
    - {a: 0x7F7FFFFF, result: 0x00000000, flushed_outputs: 1}

- op: exp
  dtype: float32
  vectors:
    - {a: 0xFF800000, result: 0x00000000}
    - {a: 0x7F800000, result: 0x7F800000}
    - {a: 0x3F800000, result: 0x402DF854}
    - {a: 0xC2C80000, result: 0x00000000, flushed_outputs: 1} # exp(-100)

- op: ln
  dtype: float32
  vectors:
    - {a: 0x80000000, result: 0xFF800000}
    - {a: 0xBF800000, result: 0x7FFFFFFF}
    - {a: 0x3F800000, result: 0x00000000}
    - {a: 0x00000001, result: 0xFF800000, flushed_inputs: 1}

- op: ln
  dtype: float32
  vectors: # the only operands for which rounding float64 misses the nearest float32
    - {a: 0x3C413D3A, result: 0xC08E1590}
    - {a: 0x41178FEB, result: 0x400FE5E8}
    - {a: 0x4C5D65A5, result: 0x418F034A}
    - {a: 0x65D890D3, result: 0x4254D1F8}
    - {a: 0x6F31A8EC, result: 0x42845A88}
