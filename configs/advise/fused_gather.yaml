# The means are normal numbers, but each term mean * counts / T is subnormal. Only the `mean` site
# needs a mode that keeps them.
op: sync_batch_norm_gather_stats_fused
inputs:
  invstd: {shape: [64, 100], uniform: [0.5, 1.5]}
  counts: {shape: [64], uniform: [50, 100]}
  running_mean: {shape: [100], constant: 0}
  running_var: {shape: [100], constant: 1}
cases:
  - name: ordinary
    inputs:
      mean: {shape: [64, 100], uniform: [-1, 1]}
  - name: tiny_means
    inputs:
      mean: {shape: [64, 100], uniform: [0.5e-37, 2.0e-37]}
