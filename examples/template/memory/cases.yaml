kernel: . # the folder with op_host/ and op_kernel/
# When the kernel computes something else, edit golden.py and use the second line.
reference: {op: div}
# reference: {command: [python3, golden.py]}
inputs:
  x: {shape: [37, 1001], uniform: [-2, 2]}
  y: {shape: [37, 1001], uniform: [0.5, 2]}
cases:
  - name: ordinary
    matrix: {device: [ascend950, ascend910b]}

  - name: many_tiles # few cores and little UB, so that each core uses its buffers again
    tiling: {cores: 3, ub_bytes: 16384}
    matrix: {device: [ascend950, ascend910b]}

  - name: float16
    inputs: {x: {dtype: float16}, y: {dtype: float16}}

  # The 950's default Div flushes these quotients to zero: try --set precision.div=INTRINSIC.
  - name: tiny_quotients
    inputs:
      x: {shape: [64], uniform: [1.0e-37, 2.0e-37]}
      y: {shape: [64], uniform: [100, 200]}
