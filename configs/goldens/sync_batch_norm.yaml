# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch 2.13.0 in float64, rounded once to the case's dtype.
cases:
- name: from_moments
  op: sync_batch_norm_gather_stats_fused
  attrs: {momentum: 0.1, eps: 0.001}
  inputs:
    mean: {file: data/sync_batch_norm/from_moments.mean.npy}
    invstd: {file: data/sync_batch_norm/from_moments.invstd.npy}
    counts: {file: data/sync_batch_norm/from_moments.counts.npy}
    running_mean: {file: data/sync_batch_norm/from_moments.running_mean.npy}
    running_var: {file: data/sync_batch_norm/from_moments.running_var.npy}
  expect:
    mean_all: {file: data/sync_batch_norm/from_moments.mean_all.npy, rtol: 1.0e-05, atol: 3.2e-06}
    invstd_all: {file: data/sync_batch_norm/from_moments.invstd_all.npy, rtol: 1.0e-05, atol: 2.3e-06}
    running_mean_out: {file: data/sync_batch_norm/from_moments.running_mean_out.npy, rtol: 1.0e-05, atol: 1.6e-06}
    running_var_out: {file: data/sync_batch_norm/from_moments.running_var_out.npy, rtol: 1.0e-05, atol: 3.4e-06}
- name: from_sums
  op: sync_batch_norm_gather_stats
  attrs: {momentum: 0.1, eps: 0.001}
  inputs:
    total_sum: {file: data/sync_batch_norm/from_sums.total_sum.npy}
    total_square_sum: {file: data/sync_batch_norm/from_sums.total_square_sum.npy}
    sample_count: {file: data/sync_batch_norm/from_sums.sample_count.npy}
    running_mean: {file: data/sync_batch_norm/from_sums.running_mean.npy}
    running_var: {file: data/sync_batch_norm/from_sums.running_var.npy}
  expect:
    mean_all: {file: data/sync_batch_norm/from_sums.mean_all.npy, rtol: 1.0e-05, atol: 3.1e-06}
    invstd_all: {file: data/sync_batch_norm/from_sums.invstd_all.npy, rtol: 1.0e-05, atol: 2.1e-06}
    running_mean_out: {file: data/sync_batch_norm/from_sums.running_mean_out.npy, rtol: 1.0e-05, atol: 1.6e-06}
    running_var_out: {file: data/sync_batch_norm/from_sums.running_var_out.npy, rtol: 1.0e-05, atol: 3.8e-06}
- name: features
  op: sync_batch_norm
  attrs:
    rank_sizes: [3, 0, 4]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/features.x.npy}
    weight: {file: data/sync_batch_norm/features.weight.npy}
    bias: {file: data/sync_batch_norm/features.bias.npy}
    running_mean: {file: data/sync_batch_norm/features.running_mean.npy}
    running_var: {file: data/sync_batch_norm/features.running_var.npy}
  expect:
    running_mean_out: {file: data/sync_batch_norm/features.running_mean_out.npy, rtol: 1.0e-05, atol: 2.1e-06}
    running_var_out: {file: data/sync_batch_norm/features.running_var_out.npy, rtol: 1.0e-05, atol: 3.4e-06}
    y: {file: data/sync_batch_norm/features.y.npy, rtol: 1.0e-05, atol: 4.0e-06}
- name: features_grad
  op: sync_batch_norm_grad
  attrs:
    rank_sizes: [3, 0, 4]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/features.x.npy}
    weight: {file: data/sync_batch_norm/features.weight.npy}
    bias: {file: data/sync_batch_norm/features.bias.npy}
    grad_y: {file: data/sync_batch_norm/features_grad.grad_y.npy}
  expect:
    grad_x: {file: data/sync_batch_norm/features_grad.grad_x.npy, rtol: 1.0e-05, atol: 1.3e-06}
    grad_weight: {file: data/sync_batch_norm/features_grad.grad_weight.npy, rtol: 1.0e-05, atol: 6.6e-06}
    grad_bias: {file: data/sync_batch_norm/features_grad.grad_bias.npy, rtol: 1.0e-05, atol: 9.3e-06}
- name: images
  op: sync_batch_norm
  attrs:
    rank_sizes: [1, 2]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/images.x.npy}
    weight: {file: data/sync_batch_norm/images.weight.npy}
    bias: {file: data/sync_batch_norm/images.bias.npy}
    running_mean: {file: data/sync_batch_norm/images.running_mean.npy}
    running_var: {file: data/sync_batch_norm/images.running_var.npy}
  expect:
    running_mean_out: {file: data/sync_batch_norm/images.running_mean_out.npy, rtol: 1.0e-05, atol: 1.2e-06}
    running_var_out: {file: data/sync_batch_norm/images.running_var_out.npy, rtol: 1.0e-05, atol: 3.9e-06}
    y: {file: data/sync_batch_norm/images.y.npy, rtol: 1.0e-05, atol: 2.3e-06}
- name: images_grad
  op: sync_batch_norm_grad
  attrs:
    rank_sizes: [1, 2]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/images.x.npy}
    weight: {file: data/sync_batch_norm/images.weight.npy}
    bias: {file: data/sync_batch_norm/images.bias.npy}
    grad_y: {file: data/sync_batch_norm/images_grad.grad_y.npy}
  expect:
    grad_x: {file: data/sync_batch_norm/images_grad.grad_x.npy, rtol: 1.0e-05, atol: 1.0e-06}
    grad_weight: {file: data/sync_batch_norm/images_grad.grad_weight.npy, rtol: 1.0e-05, atol: 1.7e-05}
    grad_bias: {file: data/sync_batch_norm/images_grad.grad_bias.npy, rtol: 1.0e-05, atol: 1.6e-05}
- name: float16
  op: sync_batch_norm
  attrs:
    rank_sizes: [2, 2]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/float16.x.npy}
    weight: {file: data/sync_batch_norm/float16.weight.npy}
    bias: {file: data/sync_batch_norm/float16.bias.npy}
    running_mean: {file: data/sync_batch_norm/float16.running_mean.npy}
    running_var: {file: data/sync_batch_norm/float16.running_var.npy}
  expect:
    running_mean_out: {file: data/sync_batch_norm/float16.running_mean_out.npy, rtol: 0.0009765625, atol: 1.7e-06}
    running_var_out: {file: data/sync_batch_norm/float16.running_var_out.npy, rtol: 0.0009765625, atol: 2.8e-06}
    y: {file: data/sync_batch_norm/float16.y.npy, rtol: 0.0009765625, atol: 1.7e-06}
- name: float16_grad
  op: sync_batch_norm_grad
  attrs:
    rank_sizes: [2, 2]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/float16.x.npy}
    weight: {file: data/sync_batch_norm/float16.weight.npy}
    bias: {file: data/sync_batch_norm/float16.bias.npy}
    grad_y: {file: data/sync_batch_norm/float16_grad.grad_y.npy}
  expect:
    grad_x: {file: data/sync_batch_norm/float16_grad.grad_x.npy, rtol: 0.0009765625, atol: 7.9e-07}
    grad_weight: {file: data/sync_batch_norm/float16_grad.grad_weight.npy, rtol: 0.0009765625, atol: 1.2e-05}
    grad_bias: {file: data/sync_batch_norm/float16_grad.grad_bias.npy, rtol: 0.0009765625, atol: 1.2e-05}
- name: bfloat16
  op: sync_batch_norm
  attrs:
    rank_sizes: [3]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/bfloat16.x.npy}
    weight: {file: data/sync_batch_norm/bfloat16.weight.npy}
    bias: {file: data/sync_batch_norm/bfloat16.bias.npy}
    running_mean: {file: data/sync_batch_norm/bfloat16.running_mean.npy}
    running_var: {file: data/sync_batch_norm/bfloat16.running_var.npy}
  expect:
    running_mean_out: {file: data/sync_batch_norm/bfloat16.running_mean_out.npy, rtol: 0.0078125, atol: 1.3e-06}
    running_var_out: {file: data/sync_batch_norm/bfloat16.running_var_out.npy, rtol: 0.0078125, atol: 3.1e-06}
    y: {file: data/sync_batch_norm/bfloat16.y.npy, rtol: 0.0078125, atol: 3.8e-06}
- name: bfloat16_grad
  op: sync_batch_norm_grad
  attrs:
    rank_sizes: [3]
    momentum: 0.1
    eps: 0.001
  inputs:
    x: {file: data/sync_batch_norm/bfloat16.x.npy}
    weight: {file: data/sync_batch_norm/bfloat16.weight.npy}
    bias: {file: data/sync_batch_norm/bfloat16.bias.npy}
    grad_y: {file: data/sync_batch_norm/bfloat16_grad.grad_y.npy}
  expect:
    grad_x: {file: data/sync_batch_norm/bfloat16_grad.grad_x.npy, rtol: 0.0078125, atol: 1.9e-06}
    grad_weight: {file: data/sync_batch_norm/bfloat16_grad.grad_weight.npy, rtol: 0.0078125, atol: 1.0e-05}
    grad_bias: {file: data/sync_batch_norm/bfloat16_grad.grad_bias.npy, rtol: 0.0078125, atol: 7.6e-06}
