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

  - name: long_gradient_sums
    op: interpolate_grad
    attrs: {mode: trilinear, size: [96, 96, 96]}
    inputs:
      x: {shape: [1, 1, 2, 2, 2], constant: 0}
      grad_y: {shape: [1, 1, 96, 96, 96], constant: 0.1}
    tolerance: {max_ulp: 1}
