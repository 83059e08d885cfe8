kernel: . # the folder with op_host/ and op_kernel/
device: ascend950
# When the kernel computes something else, edit golden.py and use the second line.
reference: {op: div}
# reference: {command: [python3, golden.py]}
inputs:
  x: {shape: [37, 1001], uniform: [-2, 2]}
  y: {shape: [37, 1001], uniform: [0.5, 2]}
cases:
  - name: ordinary

  - name: few_cores # so that each thread takes many elements
    tiling: {cores: 3}

  - name: float16
    inputs: {x: {dtype: float16}, y: {dtype: float16}}
