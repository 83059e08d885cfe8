op: div
cases:
  - name: odd_tail
    tiling: {cores: 7}
    inputs: {x: {shape: [3, 1001]}, y: {shape: [3, 1001]}}
    expect_tiling: {variant: elementwise, cores: 7, row: 1, per_core: 432, chunk: 432, last_core: 411}
  # Six buffers of float32 share the UB.
  - name: small_ub
    tiling: {cores: 1, ub_bytes: 16384}
    inputs: {x: {shape: [5000]}, y: {shape: [5000]}}
    expect_tiling: {cores: 1, chunk: 680, chunks: 8, tail: 240}
  - name: tiles_of_32_kib
    inputs: {x: {shape: [16777216]}, y: {shape: [16777216]}}
    expect_tiling: {cores: 64, per_core: 262144, chunk: 8192, chunks: 32}
  - name: short_rows_share_a_tile
    inputs: {x: {shape: [1000000, 3]}, y: {shape: [3]}}
    expect_tiling: {row: 3, total: 1000000, chunk: 1762}
  - name: beyond_32_bits
    op: exp
    inputs: {x: {shape: [65536, 131072], dtype: float16}}
    expect_tiling: {total: 8589934592, per_core: 134217728, chunk: 16384}
  # A block of int8 is 32 elements.
  - name: aligned_for_the_narrower_type
    op: cast
    attrs: {to: int8}
    inputs: {x: {shape: [100], dtype: float16}}
    expect_tiling: {cores: 4, per_core: 32, last_core: 4}
  - name: empty
    inputs: {x: {shape: [0, 3]}, y: {shape: [3]}}
    expect_tiling: {cores: 0, total: 0}
