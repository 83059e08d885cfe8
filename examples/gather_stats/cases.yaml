kernel: .
reference: {op: sync_batch_norm_gather_stats_fused}
attrs: {momentum: 0.1}
inputs:
  mean: {shape: [67, 201], uniform: [-2, 2]}
  invstd: {shape: [67, 201], uniform: [0.5, 2]}
  counts: {shape: [67], uniform: [50, 100]}
  running_mean: {shape: [201], uniform: [-1, 1]}
  running_var: {shape: [201], uniform: [0.5, 2]}
cases:
  - name: float32
    tiling: {cores: 2}
    matrix: {device: [ascend950, ascend910b]}

  - name: bfloat16
    inputs:
      mean: &bfloat16 {dtype: bfloat16}
      invstd: *bfloat16
      running_mean: *bfloat16
      running_var: *bfloat16

  - name: float16
    device: ascend910b
    inputs:
      mean: &float16 {dtype: float16}
      invstd: *float16
      running_mean: *float16
      running_var: *float16

  - name: tiny_means # the 950 needs its divConfig for these
    inputs: {mean: {uniform: [0.5e-37, 2.0e-37]}}

  - name: shapes_that_differ
    inputs: {counts: {shape: [3]}}
    expect_error: the shapes must be
