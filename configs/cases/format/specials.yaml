# Every built-in operator passes its default rule with special values in any one input. The
# elementwise ones have such cases of their own, because their default modes flush on purpose.
x-matrix: &dtypes [float32, float16, bfloat16]
x-flags: &flags [false, true]
cases:
  - name: conv2d_transpose
    op: conv2d_transpose
    attrs: {groups: 2}
    inputs:
      x: {shape: [1, 2, 9, 9], uniform: [-2, 2]}
      weight: {shape: [2, 4, 2, 2], uniform: [-2, 2]}
    matrix: {inputs.x.specials: *flags, inputs.weight.specials: *flags}
  - name: conv2d_transpose_grad
    op: conv2d_transpose_grad
    inputs:
      x: {shape: [1, 6, 2, 2], uniform: [-2, 2]}
      weight: {shape: [6, 8, 1, 1], uniform: [-2, 2]}
      grad_y: {shape: [1, 8, 2, 2], uniform: [-2, 2]}
    matrix: {inputs.x.specials: *flags, inputs.weight.specials: *flags, inputs.grad_y.specials: *flags}
  - name: interpolate
    op: interpolate
    attrs: {size: [13, 7]}
    inputs: {x: {shape: [2, 3, 9, 11], uniform: [-2, 2], specials: true}}
    matrix: {attrs.mode: [bilinear, bicubic, area], inputs.x.dtype: *dtypes}
  - name: interpolate_grad
    op: interpolate_grad
    attrs: {size: [13, 7]}
    inputs:
      x: {shape: [2, 3, 9, 11], constant: 0}
      grad_y: {shape: [2, 3, 13, 7], uniform: [-2, 2], specials: true}
    matrix: {attrs.mode: [bilinear, bicubic], attrs.align_corners: *flags, tiling.variant: [gather, rows]}
  - name: grid_sample_grad
    op: grid_sample_grad
    inputs:
      x: {shape: [2, 3, 6, 7], uniform: [-2, 2]}
      grid: {shape: [2, 5, 6, 2], uniform: [-1.2, 1.2]}
      grad_y: {shape: [2, 3, 5, 6], uniform: [-2, 2]}
    matrix: {attrs.mode: [bilinear, bicubic], inputs.x.specials: *flags, inputs.grad_y.specials: *flags}
  - name: sync_batch_norm
    op: sync_batch_norm
    attrs: {rank_sizes: [1, 3]}
    inputs:
      x: {shape: [4, 40], uniform: [-2, 2]}
      weight: {shape: [40], uniform: [-2, 2]}
      bias: {shape: [40], uniform: [-2, 2]}
      running_var: {shape: [40], uniform: [0.5, 2]}
    matrix: {inputs.x.specials: *flags, inputs.weight.specials: *flags, inputs.bias.specials: *flags}
  - name: sync_batch_norm_grad
    op: sync_batch_norm_grad
    attrs: {rank_sizes: [1, 3]}
    inputs:
      x: {shape: [4, 40], uniform: [-2, 2]}
      weight: {shape: [40], uniform: [-2, 2]}
      grad_y: {shape: [4, 40], uniform: [-2, 2]}
    matrix: {inputs.x.specials: *flags, inputs.weight.specials: *flags, inputs.grad_y.specials: *flags}
  - name: gather_stats_fused
    op: sync_batch_norm_gather_stats_fused
    inputs:
      mean: {shape: [3, 60], uniform: [-2, 2]}
      invstd: {shape: [3, 60], uniform: [0.5, 2]}
      counts: {values: [5, 20, 11]}
      running_mean: {shape: [60], constant: 0}
      running_var: {shape: [60], constant: 1}
    matrix: {inputs.mean.specials: *flags, inputs.invstd.specials: *flags}
  - name: gather_stats
    op: sync_batch_norm_gather_stats
    inputs:
      total_sum: {shape: [20, 60], uniform: [-2, 2]}
      total_square_sum: {shape: [20, 60], uniform: [20, 40], specials: true}
      sample_count: {shape: [20], dtype: int32, uniform: [5, 50]}
      running_mean: {shape: [60], constant: 0}
      running_var: {shape: [60], constant: 1}
    matrix: {seed: [1, 3], inputs.sample_count.specials: *flags}
