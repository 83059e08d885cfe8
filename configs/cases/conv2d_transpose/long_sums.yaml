# Sums of equal terms, whose rounding errors all point one way.
cases:
  # One float32 chain over these 262144 terms would be 0.25% off.
  - name: pixels
    op: conv2d_transpose_grad
    inputs:
      x: {shape: [4, 1, 256, 256], constant: 1}
      weight: {shape: [1, 1, 1, 1], constant: 1}
      bias: {shape: [1], constant: 0}
      grad_y: {shape: [4, 1, 256, 256], constant: 0.1}
    expect:
      grad_weight: {shape: [1, 1, 1, 1], values: [26214.4], rtol: 4.0e-6, atol: 0}
      grad_bias: {values: [26214.4], rtol: 4.0e-6, atol: 0}
    matrix: {tiling.variant: [matrix, depthwise]}
  - name: input_channels
    op: conv2d_transpose
    tiling: {ub_bytes: 16384}
    inputs:
      x: {shape: [1, 262144, 1, 1], constant: 0.1}
      weight: {shape: [262144, 1, 1, 1], constant: 1}
    expect:
      y: {shape: [1, 1, 1, 1], values: [26214.4], rtol: 4.0e-6, atol: 0}

  # Compensation subtracts one total from the next, which must not turn an infinity into NaN.
  - name: infinity_survives_compensation
    op: conv2d_transpose_grad
    inputs:
      x: {shape: [1, 1, 1, 2000], constant: 1}
      weight: {shape: [1, 1, 1, 1], constant: 1}
      grad_y: {shape: [1, 1, 1, 2000], constant: -.inf}
    expect:
      grad_weight: {shape: [1, 1, 1, 1], values: [-.inf], max_ulp: 0}
    matrix: {device: [ascend950, ascend910b]}
  - name: overflow_between_chains
    op: conv2d_transpose_grad
    inputs:
      x: {shape: [1, 1, 1, 2000], constant: 1}
      weight: {shape: [1, 1, 1, 1], constant: 1}
      grad_y: {shape: [1, 1, 1, 2000], constant: 1.0e+36}
    expect:
      grad_weight: {shape: [1, 1, 1, 1], values: [.inf], max_ulp: 0}
    matrix: {device: [ascend950, ascend910b]}
