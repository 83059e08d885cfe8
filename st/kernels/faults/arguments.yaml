kernel: arguments.c
attrs: {auto_sync: true}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - {name: stride_of_256, attrs: {kernel: stride_of_256}, expect_failure: bad_argument}
  - {name: stride_of_256.fixed, attrs: {kernel: stride_of_256, fixed: true}}

  - name: scatter_on_any_chip
    attrs: {kernel: scatter_on_any_chip}
    expect_failure: unsupported
    matrix: {device: [ascend910b]}
  - {name: scatter_on_any_chip.fixed, attrs: {kernel: scatter_on_any_chip, fixed: true}}
  - name: scatter_on_any_chip.other_chip
    attrs: {kernel: scatter_on_any_chip}
    matrix: {device: [ascend950]}

  - {name: empty_tail, attrs: {kernel: empty_tail}, matrix: {device: [ascend950]}}
  - {name: empty_tail.fixed, attrs: {kernel: empty_tail, fixed: true}}
  - {name: empty_tail.other_chip, attrs: {kernel: empty_tail}, matrix: {device: [ascend910b]}}

  - {name: huge_square_root, attrs: {kernel: huge_square_root}, matrix: {device: [ascend950]}}
  - name: huge_square_root.fixed
    attrs: {kernel: huge_square_root, fixed: true}
    matrix: {device: [ascend950]}

  - {name: counter_mode_left_on, attrs: {kernel: counter_mode_left_on}}
  - {name: counter_mode_left_on.fixed, attrs: {kernel: counter_mode_left_on, fixed: true}}

  - {name: atomics_left_on, attrs: {kernel: atomics_left_on}}
  - {name: atomics_left_on.fixed, attrs: {kernel: atomics_left_on, fixed: true}}
