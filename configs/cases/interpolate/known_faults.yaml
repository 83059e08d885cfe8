# Faults that frameworks have shipped. The 64-bit offsets are in configs/tiling/interpolate.yaml,
# and run in configs/large/.
op: interpolate
cases:
  # 10 * 0.7999999999999999 is just under 8, but the factor rounds to 0.8 in float32.
  - name: scale_in_float64_gives_7
    attrs: {mode: bilinear, scale_factor: 0.7999999999999999}
    inputs: {x: {shape: [1, 2, 10, 10], uniform: [-1, 1]}}
    expect: {y: {shape: [1, 2, 7, 7]}}
  - name: scale_in_float32_gives_8
    attrs: {mode: bilinear, scale_factor: 0.7999999999999999, scale_dtype: float32}
    inputs: {x: {shape: [1, 2, 10, 10], uniform: [-1, 1]}}
    expect: {y: {shape: [1, 2, 8, 8]}}

  # The later outputs lie beyond 2^24, where a float32 coordinate has no fraction left.
  - name: weights_beyond_2_to_the_24
    attrs: {mode: linear, size: 1001}
    inputs: {x: {shape: [1, 1, 18000001], dtype: float16, uniform: [-1, 1]}}

  # Four million equal terms. Plain float32 drifts out of the default tolerance.
  - name: long_sums_compensated
    op: interpolate_grad
    attrs: {mode: trilinear, size: 160}
    tiling: {ub_bytes: 16384}
    inputs: &long_sums
      x: {shape: [1, 1, 1, 1, 1], constant: 0}
      grad_y: {shape: [1, 1, 160, 160, 160], constant: 0.1}
    tolerance: {max_ulp: 3}
  - name: long_sums_float32
    op: interpolate_grad
    attrs: {mode: trilinear, size: 160, accumulate: float32}
    tiling: {ub_bytes: 16384}
    inputs: *long_sums
    expect_failure: mismatch

  # The same along one axis, where the sum is known.
  - name: one_long_sum_compensated
    op: interpolate_grad
    attrs: {mode: nearest, size: 1000000}
    inputs: &one_long_sum
      x: {shape: [1, 1, 1], constant: 0}
      grad_y: {shape: [1, 1, 1000000], constant: 0.1}
    tiling: {ub_bytes: 16384}
    expect: {grad_x: {values: [[[100000]]], max_ulp: 1}}
  - name: one_long_sum_float32
    op: interpolate_grad
    attrs: {mode: nearest, size: 1000000, accumulate: float32}
    inputs: *one_long_sum
    tiling: {ub_bytes: 16384}
    expect_failure: mismatch
