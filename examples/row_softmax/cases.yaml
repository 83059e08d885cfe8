kernel: .
reference: {python: "golden.py:softmax"} # it needs NumPy
tolerance: {rtol: 1.0e-5}
matrix: {device: [ascend950, ascend910b]}
cases:
  - name: ragged_rows
    attrs: {scale: 0.5}
    inputs: {x: {shape: [4, 25, 301], uniform: [-8, 8]}}
    tiling: {cores: 7}

  - name: float16
    inputs: {x: {shape: [70, 1000], dtype: float16, normal: [0, 2]}}
    tolerance: {max_ulp: 1}

  - name: longest_row_of_the_910b
    inputs: {x: {shape: [3, 8176], uniform: [-5, 5]}}

  - name: row_too_long
    inputs: {x: {shape: [1, 20000], constant: 0}}
    expect_error: elements, not 20000
