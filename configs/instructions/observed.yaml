# Results that real chips gave, or that the vendor documents. docs/numerics.md explains the format.
# A vector with `observed` is a known difference: the chip gave that, and the model gives `result`.

- op: div
  dtype: float32
  device: ascend910b
  algo: INTRINSIC
  source: https://github.com/Qeeweew/vllm-ascend/blob/00ce95d69837936185a0b7a773d09c5afbdb626b/benchmarks/deepseek_v41/rope_cache/REPORT.md
  vectors:
    - {a: 0x42FE0000, b: 0x41960000, result: 0x40D8BF25} # 127 / 18.75, one step below the nearest
    - {a: 0x42FE0000, b: 0x419D0000, result: 0x40CF1532} # 127 / 19.625, inferred from a quantiser's output
    - {a: 0x42FE0000, b: 0x41AB0000, result: 0x40BE20EF} # 127 / 21.375, likewise
    - {a: 0x42FE0000, b: 0x41BE0000, result: 0x40AB1DA4} # 127 / 23.75, likewise

- op: div
  dtype: float32
  device: ascend910b
  algo: INTRINSIC
  source: https://gitcode.com/cann/ops-math/issues/3946
  vectors:
    - {a: 0x3F800000, b: 0x40400000, result: 0x3EAAAAAB}
    - {a: 0x40C00000, b: 0x40400000, result: 0x40000000}

- op: div
  dtype: float32
  device: ascend910b
  algo: INTRINSIC
  source: https://github.com/hicann/asc-devkit/blob/ca3b72f6b4f376702407e982cf2cc174087341f5/docs/zh/api/appendix/memory_vector_compute_interface_boundary_value_summary.md
  vectors:
    - {a: 0x7F7FFFFF, b: 0x7F7FFFFF, result: 0x3F800000}

- op: div
  dtype: float32
  device: ascend950
  algo: [INTRINSIC, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_TRUE]
  source: https://gitcode.com/cann/asc-devkit # the Div page
  vectors:
    - {a: 0x3F800000, b: 0x8036A794, result: 0xFF800000}
    - {a: 0x0014440B, b: 0x0053E3CF, result: 0x7FFFFFFF}

- op: div
  dtype: float32
  device: ascend950
  algo: PRECISION_0ULP_FTZ_FALSE
  source: https://gitcode.com/cann/asc-devkit # the Div page
  vectors:
    - {a: 0x3F800000, b: 0x8036A794, result: 0xFF15E301}
    - {a: 0x0014440B, b: 0x0053E3CF, result: 0x3E775FBC}

- op: div
  dtype: float32
  device: ascend950
  algo: [INTRINSIC, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_TRUE]
  source: https://gitcode.com/cann/asc-devkit/tree/master/examples/01_simd_cpp_api/03_basic_api/02_reg_vector_compute/subnormal
  vectors:
    - {a: 0x00800000, b: 0x40800000, result: 0x00000000}
    - {a: 0x01000000, b: 0x00400000, result: 0x7F800000}
    - {a: 0x00080000, b: 0x40000000, result: 0x00000000}
    - {a: 0x00080000, b: 0x35800000, result: 0x00000000}
    - {a: 0x00000200, b: 0x00000010, result: 0x7FFFFFFF}

- op: div
  dtype: float32
  device: ascend950
  algo: PRECISION_0ULP_FTZ_FALSE
  source: https://gitcode.com/cann/asc-devkit/tree/master/examples/01_simd_cpp_api/03_basic_api/02_reg_vector_compute/subnormal
  vectors:
    - {a: 0x00800000, b: 0x40800000, result: 0x00200000}
    - {a: 0x01000000, b: 0x00400000, result: 0x40800000}
    - {a: 0x00080000, b: 0x40000000, result: 0x00040000}
    - {a: 0x00080000, b: 0x35800000, result: 0x08800000}
    - {a: 0x00000200, b: 0x00000010, result: 0x42000000}

- op: sqrt
  dtype: float32
  device: ascend950
  algo: PRECISION_0ULP_FTZ_FALSE
  source: https://gitcode.com/cann/asc-devkit # the Sqrt page
  vectors:
    - {a: 0x00776672, result: 0x1FF7402B}

- op: sqrt
  dtype: float32
  device: ascend950
  algo: PRECISION_1ULP_FTZ_FALSE
  source: https://gitcode.com/cann/asc-devkit # the Sqrt page
  vectors:
    - {a: 0x00776672, result: 0x1FF7402B, observed: 0x1FF7402C}

- op: exp
  dtype: float32
  device: ascend910b
  algo: INTRINSIC
  source: https://github.com/chaigua/tilelang-agent/tree/75f87440454d0560b0ce6314e3b62491bb237be6/.agents/skills/tilelang-op-optimize/references/pattern-library
  vectors:
    - {a: 0xC0317218, result: 0x3D800000, observed: 0x3D7FFFFF}

- op: reciprocal
  dtype: float16
  device: ascend910b
  algo: INTRINSIC
  source: https://gitcode.com/cann/asc-devkit # the Reciprocal page
  vectors:
    - {a: 0xC727, result: 0xB078}
    - {a: 0xC73D, result: 0xB06C}
    - {a: 0x3F16, result: 0x3884}
    - {a: 0xBD5B, result: 0xB9FC}
    - {a: 0x4479, result: 0x3324}

- op: rsqrt
  dtype: float16
  device: ascend910b
  algo: INTRINSIC
  source: https://gitcode.com/cann/asc-devkit # the Rsqrt page
  vectors:
    - {a: 0x3AAB, result: 0x3C60}
    - {a: 0x4066, result: 0x3968}
    - {a: 0x4158, result: 0x38E4}
    - {a: 0x40A0, result: 0x3940}
    - {a: 0x455C, result: 0x36E8}

- op: reciprocal
  dtype: float32
  device: ascend910b
  algo: INTRINSIC
  source: https://github.com/hicann/asc-devkit/blob/ca3b72f6b4f376702407e982cf2cc174087341f5/docs/zh/api/appendix/memory_vector_compute_interface_boundary_value_summary.md
  vectors:
    - {a: 0x7F7FFFFF, result: 0x00200000}

- op: rsqrt
  dtype: float32
  device: ascend910b
  algo: INTRINSIC
  source: https://github.com/hicann/asc-devkit/blob/ca3b72f6b4f376702407e982cf2cc174087341f5/docs/zh/api/appendix/memory_vector_compute_interface_boundary_value_summary.md
  vectors:
    - {a: 0x7F7FFFFF, result: 0x1F800000}
