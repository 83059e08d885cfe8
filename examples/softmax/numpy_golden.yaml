# The same kernel, judged by NumPy in place of its C reference.
kernel: softmax.c
reference: {command: [python3, golden.py]}
tolerance: {rtol: 1.0e-5, atol: 0}
inputs:
  x: {shape: [8, 300], uniform: [-5, 5]}
