op: interpolate
attrs: {mode: bilinear, size: [4, 4], align_corners: yes}
inputs: {x: {file: fortran.npy, dtype: float32}}
expect: {y: {file: scalar.npy, atol: 0}}
timeout: 5
