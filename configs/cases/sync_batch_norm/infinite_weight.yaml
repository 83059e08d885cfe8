# Each element is the infinity of its own sign.
inputs:
  x: {values: [[1], [2], [4]]}
  weight: {values: [.inf]}
cases:
  - name: forward
    op: sync_batch_norm
    expect: {y: {shape: [3, 1], values: [-.inf, -.inf, .inf]}}
  - name: backward
    op: sync_batch_norm_grad
    inputs: {grad_y: {values: [[1], [5], [2]]}}
    expect: {grad_x: {shape: [3, 1], values: [-.inf, .inf, -.inf]}}
