# Quotients that real chips are reported to give. docs/operators/elementwise.md has the sources.
op: div
cases:
  # 127 over 18.75, 19.625 and 21.375 comes out one step low; the other four are correct.
  - name: late_round_up_on_910b
    device: ascend910b
    inputs:
      x: {values: [127, 127, 127, 127, 1, 6, 3.4028234e+38]}
      y: {values: [18.75, 19.625, 21.375, 23.75, 3, 3, 3.4028234e+38]}
    expect:
      z:
        bits: [0x40D8BF25, 0x40CF1532, 0x40BE20EF, 0x40AB1DA4, 0x3EAAAAAB, 0x40000000, 0x3F800000]
        max_ulp: 0
  - name: subnormals_flushed_on_950
    matrix:
      precision.div: [INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_TRUE, DIFF_COMPENSATION]
    inputs: &subnormals
      x: {bits: [0x3F800000, 0x0014440B, 0x00800000, 0x01000000, 0x00080000, 0x00080000, 0x00000200]}
      y: {bits: [0x8036A794, 0x0053E3CF, 0x40800000, 0x00400000, 0x40000000, 0x35800000, 0x00000010]}
    expect:
      z: {values: [-.inf, .nan, 0, .inf, 0, 0, .nan], max_ulp: 0}
  - name: subnormals_kept_on_950
    precision: {div: PRECISION_0ULP_FTZ_FALSE}
    inputs: *subnormals
    expect:
      z:
        bits: [0xFF15E301, 0x3E775FBC, 0x00200000, 0x40800000, 0x00040000, 0x08800000, 0x42000000]
        max_ulp: 0
