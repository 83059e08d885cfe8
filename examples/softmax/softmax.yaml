kernel: softmax.c
tiling: {cores: 4}
matrix: {device: [ascend950, ascend910b]}
cases:
  - name: ragged_rows
    inputs:
      x: {shape: [19, 1001], normal: [0, 3]}
  - name: short_rows
    inputs:
      x: {shape: [3, 5, 7], uniform: [-10, 10]}
