# The compensation of a sum that is already infinite must not push a later term over the edge.
op: interpolate_grad
attrs: {size: 24}
inputs:
  x: {shape: [1, 1, 1], constant: 0}
  grad_y:
    shape: [1, 1, 24]
    values: [0, 0, 0, 0, 0, 0, 0, 0, -.inf, 0, 0, 0, 0, 0, 0, 0, 3.4028234e+38, 0, 0, 0, 0, 0, 0, 0]
expect:
  grad_x: {shape: [1, 1, 1], values: [-.inf]}
matrix: {tiling.variant: [gather, rows]}
