# Each rounding mode on ties, overflow and NaN. The results are in the order of `round`.

- op: cast
  dtype: float32
  to: int32
  round: [rint, floor, ceil, round, trunc]
  vectors:
    - {a: 0x40200000, result: [2, 2, 3, 3, 2]} # 2.5
    - {a: 0xC0200000, result: [-2, -3, -2, -3, -2]} # -2.5
    - {a: 0x40600000, result: [4, 3, 4, 4, 3]} # 3.5
    - {a: 0x3EFFFFFF, result: [0, 0, 1, 0, 0]} # just below one half
    - {a: 0x00000001, result: [0, 0, 1, 0, 0]} # subnormals are kept
    - {a: 0x4F000000, result: 2147483647} # 2^31
    - {a: 0xFF800000, result: -2147483648}
    - {a: 0x7FC00000, result: 0}

- op: cast
  dtype: float32
  to: float32
  round: [rint, floor, ceil, round, trunc]
  vectors:
    - {a: 0xBF000000, result: [0x80000000, 0xBF800000, 0x80000000, 0xBF800000, 0x80000000]} # -0.5
    - {a: 0x4B000001, result: 0x4B000001}

- op: cast
  dtype: float32
  to: float16
  round: [none, rint, floor, ceil, round, trunc, odd]
  vectors:
    - {a: 0x3F801000, result: [0x3C00, 0x3C00, 0x3C00, 0x3C01, 0x3C01, 0x3C00, 0x3C01]} # 1 + 2^-11
    - {a: 0x477FF000, result: [0x7C00, 0x7C00, 0x7BFF, 0x7C00, 0x7C00, 0x7BFF, 0x7BFF]} # 65520
    - {a: 0xB3000000, result: [0x8000, 0x8000, 0x8001, 0x8000, 0x8001, 0x8000, 0x8001]} # -2^-25
    - {a: 0xFF800000, result: 0xFC00}
    - {a: 0xFFC00000, result: 0x7FFF}

- op: cast
  dtype: float32
  to: bfloat16
  round: [rint, floor, ceil, round, trunc]
  vectors:
    - {a: 0x3F808000, result: [0x3F80, 0x3F80, 0x3F81, 0x3F81, 0x3F80]}
    - {a: 0xFF7FFFFF, result: [0xFF80, 0xFF80, 0xFF7F, 0xFF80, 0xFF7F]}
    - {a: 0x7F800001, result: 0x7FFF}

- op: cast
  dtype: float16
  to: float32
  round: none
  vectors:
    - {a: 0x0001, result: 0x33800000}
    - {a: 0xFE00, result: 0x7FFFFFFF}

- op: cast
  dtype: float16
  to: uint8
  round: [rint, floor, ceil, round, trunc]
  vectors:
    - {a: 0x5BFC, result: 255} # 255.5
    - {a: 0xB800, result: 0} # -0.5

- op: cast
  dtype: int32
  to: float32
  round: [rint, floor, ceil, round, trunc]
  vectors:
    - {a: 16777217, result: [0x4B800000, 0x4B800000, 0x4B800001, 0x4B800001, 0x4B800000]}

- op: cast
  dtype: int64
  to: float32
  round: rint
  vectors:
    - {a: 0x4000004000000001, result: 0x5E800001} # a double would make this a tie

- op: cast
  dtype: int32
  to: float16
  round: [none, rint, floor, ceil, round, trunc]
  vectors:
    - {a: 2051, result: 0x6802} # the mode is ignored

- op: cast
  dtype: int32
  to: int16
  round: none
  vectors:
    - {a: 40000, result: 32767}
    - {a: -40000, result: -32768}
