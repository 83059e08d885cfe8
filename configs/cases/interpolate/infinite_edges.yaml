# Infinity times a tap of weight 0 is NaN, also where both taps fall on one edge element.
# The expected values are those of PyTorch 2.13 on the CPU.
op: interpolate_grad
tolerance: {max_ulp: 0}
attrs: {mode: bilinear, size: [3, 3], align_corners: true}
inputs: {x: {shape: [1, 1, 2, 2], constant: 0}}
matrix: {tiling.variant: [gather, rows]}
cases:
  - name: last_corner
    inputs: {grad_y: {shape: [1, 1, 3, 3], values: [1, 1, 1, 1, 1, 1, 1, 1, .inf]}}
    expect: {grad_x: {shape: [1, 1, 2, 2], values: [2.25, 2.25, 2.25, .nan]}}
  - name: one_pixel
    attrs: {size: [2, 2], align_corners: false}
    inputs:
      x: {shape: [1, 1, 1, 1]}
      grad_y: {shape: [1, 1, 2, 2], values: [.inf, 1, 1, 1]}
    expect: {grad_x: {shape: [1, 1, 1, 1], values: [.nan]}}
