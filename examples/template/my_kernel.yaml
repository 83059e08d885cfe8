kernel: my_kernel.c
cases:
  - name: ordinary
    inputs:
      x: {shape: [37, 1001], uniform: [-2, 2]}
      y: {shape: [37, 1001], uniform: [-2, 2]}
    matrix: {device: [ascend950, ascend910b]}

  - name: many_tiles
    tiling: {cores: 3, set: {chunk: 64}}
    inputs:
      x: {shape: [1003], uniform: [-2, 2]}
      y: {shape: [1003], uniform: [-2, 2]}

  # The 950's default Div flushes these quotients to zero. Remove `precision` to see the report.
  - name: tiny_quotients
    precision: {sites: {quotient: PRECISION_0ULP_FTZ_FALSE}}
    inputs:
      x: {shape: [64], uniform: [1.0e-37, 2.0e-37]}
      y: {shape: [64], uniform: [100, 200]}
