# The demo's cases. make_inputs.py wrote their data.
kernel: ../gather_stats
reference: {op: sync_batch_norm_gather_stats_fused}
attrs: {momentum: 0.1, eps: 1.0e-5}
inputs:
  mean: {file: data/mean.npy}
  invstd: {file: data/invstd.npy}
  counts: {file: data/counts.npy}
  running_mean: {file: data/running_mean.npy}
  running_var: {file: data/running_var.npy}
cases:
  - name: ordinary
  - name: tiny_means # the same, but some channels have means near 1e-37
    inputs:
      mean: {file: data/tiny_mean.npy}
