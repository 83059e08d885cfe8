# Instructions without a precision mode. `b` is the scalar where the instruction takes one.

- op: [add, adds]
  dtype: float32
  vectors:
    - {a: 0x00000001, b: 0x00000001, result: 0x00000002} # subnormals are kept
    - {a: 0x7F800000, b: 0xFF800000, result: 0x7FFFFFFF}
    - {a: 0xFFC00001, b: 0x3F800000, result: 0x7FFFFFFF}

- op: [max, maxs]
  dtype: float32
  vectors:
    - {a: 0x80000000, b: 0x00000000, result: 0x00000000}
    - {a: 0x00000000, b: 0x80000000, result: 0x00000000}
    - {a: 0x3F800000, b: 0x7FC00000, result: 0x7FFFFFFF}

- op: [min, mins]
  dtype: float32
  vectors:
    - {a: 0x00000000, b: 0x80000000, result: 0x80000000}
    - {a: 0x7FC00000, b: 0x3F800000, result: 0x7FFFFFFF}

- op: [mul_add_dst, axpy]
  dtype: float32
  vectors:
    - {a: 0x3F800001, b: 0x3F800001, dst: 0xBF800002, result: 0x28800000} # unfused, it is 0

- op: [mul_add_dst, axpy]
  dtype: float16
  vectors: # 1.5 * (1 + 2^-10) is a tie; a sum in float32 would lose the addend that breaks it
    - {a: 0x5E00, b: 0x3C01, dst: 0x8001, result: 0x5E01}
    - {a: 0x5E00, b: 0x3C01, dst: 0x0000, result: 0x5E02}

- op: fused_mul_add
  dtype: float32
  vectors:
    - {a: 0x40000000, b: 0x3F800000, dst: 0x40400000, result: 0x40E00000} # 2 * 3 + 1

- op: mul_add_dst
  dtype: bfloat16
  vectors:
    - {a: 0x3F81, b: 0x3F81, dst: 0xBF82, result: 0x3880}

- op: axpy
  dtype: bfloat16
  vectors:
    - {a: 0x3F81, b: 0x3F81, dst: 0xBF82, result: 0x0000} # Mul and then Add

- op: leaky_relu
  dtype: float32
  vectors:
    - {a: 0xC0000000, b: 0x3E800000, result: 0xBF000000}
    - {a: 0x40000000, b: 0x3E800000, result: 0x40000000}

- op: abs
  dtype: float32
  vectors:
    - {a: 0xFF800001, result: 0x7F800001} # only the sign changes

- op: [copy, duplicate]
  dtype: float32
  vectors:
    - {a: 0xFF800001, b: 0xFF800001, result: 0xFF800001}

- op: [add, adds]
  dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
  vectors:
    - {a: -1, b: 3, result: 2} # sums wrap

- op: sub
  dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
  vectors:
    - {a: 2, b: 3, result: -1}

- op: [mul, muls]
  dtype: [int16, uint16]
  vectors:
    - {a: 300, b: 300, result: 24464}

- op: [mul_add_dst, axpy]
  dtype: [int32, int64]
  vectors:
    - {a: -2, b: 3, dst: 10, result: 4}

- op: fused_mul_add
  dtype: [int32, int64]
  vectors:
    - {a: -2, b: 3, dst: 10, result: -17}

- op: [max, maxs]
  dtype: [int8, int16, int32, int64]
  vectors:
    - {a: -1, b: 1, result: 1}

- op: [min, mins]
  dtype: [uint8, uint16, uint32, uint64]
  vectors:
    - {a: -1, b: 1, result: 1} # all ones is the greatest

- op: div
  dtype: [int16, int32, int64]
  vectors:
    - {a: -7, b: 2, result: -3}
    - {a: 7, b: -1, result: -7}
    - {a: 7, b: 0, result: -1} # assumed

- op: div
  dtype: int64
  vectors:
    - {a: 0x8000000000000000, b: -1, result: 0x8000000000000000}

- op: div
  dtype: uint32
  vectors:
    - {a: 0xFFFFFFFE, b: 2, result: 0x7FFFFFFF}

- op: abs
  dtype: int16
  vectors:
    - {a: -5, result: 5}
    - {a: -32768, result: -32768}

- op: relu
  dtype: int32
  vectors:
    - {a: -5, result: 0}
    - {a: 5, result: 5}

- {op: and, dtype: [uint16, int64], vectors: [{a: 0b1100, b: 0b1010, result: 0b1000}]}
- {op: or, dtype: [uint16, int64], vectors: [{a: 0b1100, b: 0b1010, result: 0b1110}]}
- {op: not, dtype: [int8, int16], vectors: [{a: 5, result: -6}]}

- op: shift_left
  dtype: [int16, uint16]
  vectors:
    - {a: 0xAAAA, b: 1, result: 0x5554}
    - {a: 0xAAAA, b: 16, result: 0}

- op: shift_right
  dtype: int32
  vectors:
    - {a: -8, b: 1, result: -4}
    - {a: -8, b: 32, result: -1}

- op: shift_right
  dtype: uint32
  vectors:
    - {a: 0x80000000, b: 31, result: 1}
    - {a: 0x80000000, b: 32, result: 0}

- op: compare
  dtype: float32
  relation: [lt, gt, eq, le, ge, ne]
  vectors:
    - {a: 0x00000000, b: 0x00000001, result: [1, 0, 0, 1, 0, 1]} # subnormals are kept
    - {a: 0x80000000, b: 0x00000000, result: [0, 0, 1, 1, 1, 0]}
    - {a: 0x7F800000, b: 0x7F800000, result: [0, 0, 1, 1, 1, 0]}
    - {a: 0x7FC00000, b: 0x7FC00000, result: [0, 0, 0, 0, 0, 1]}

- op: compare
  dtype: [int8, int16, int32, int64]
  relation: [lt, gt, eq, le, ge, ne]
  vectors:
    - {a: -1, b: 1, result: [1, 0, 0, 1, 0, 1]}

- op: compare
  dtype: [uint8, uint16, uint32, uint64]
  relation: [lt, gt, eq, le, ge, ne]
  vectors:
    - {a: -1, b: -2, result: [0, 1, 0, 0, 1, 1]}
    - {a: -1, b: 1, result: [0, 1, 0, 0, 1, 1]}
