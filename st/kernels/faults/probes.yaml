kernel: probes.c
attrs: {auto_sync: true}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - {name: fresh_memory, attrs: {kernel: fresh_memory}, expect_failure: undefined_data}
  - name: subnormal_padding
    attrs: {kernel: subnormal_padding, output: zeroed}
    inputs: {x: {constant: 1.0e-40}}
    expect: {zeroed: {constant: 0}}
    matrix: {device: [ascend950]}
  - name: atomic_sum
    attrs: {kernel: atomic_sum, output: zeroed}
    tiling: {cores: 24}
    verify: false
  - {name: single_buffered, attrs: {kernel: single_buffered}}
  - {name: double_buffered, attrs: {kernel: double_buffered}}
