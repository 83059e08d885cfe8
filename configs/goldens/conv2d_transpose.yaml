# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch 2.13.0 in float64, rounded once to the case's dtype.
cases:
- name: strided
  op: conv2d_transpose
  attrs: {stride: 2, padding: 1}
  inputs:
    x: {file: data/conv2d_transpose/strided.x.npy}
    weight: {file: data/conv2d_transpose/strided.weight.npy}
    bias: {file: data/conv2d_transpose/strided.bias.npy}
  expect:
    y: {file: data/conv2d_transpose/strided.y.npy, rtol: 1.0e-05, atol: 7.9e-06}
- name: strided_grad
  op: conv2d_transpose_grad
  attrs: {stride: 2, padding: 1}
  inputs:
    x: {file: data/conv2d_transpose/strided.x.npy}
    weight: {file: data/conv2d_transpose/strided.weight.npy}
    bias: {file: data/conv2d_transpose/strided.bias.npy}
    grad_y: {file: data/conv2d_transpose/strided_grad.grad_y.npy}
  expect:
    grad_x: {file: data/conv2d_transpose/strided_grad.grad_x.npy, rtol: 1.0e-05, atol: 6.4e-06}
    grad_weight: {file: data/conv2d_transpose/strided_grad.grad_weight.npy, rtol: 1.0e-05, atol: 7.2e-06}
    grad_bias: {file: data/conv2d_transpose/strided_grad.grad_bias.npy, rtol: 1.0e-05, atol: 6.6e-06}
- name: same
  op: conv2d_transpose
  attrs: {padding: SAME, data_format: NHWC}
  inputs:
    x: {file: data/conv2d_transpose/same.x.npy}
    weight: {file: data/conv2d_transpose/same.weight.npy}
  expect:
    y: {file: data/conv2d_transpose/same.y.npy, rtol: 1.0e-05, atol: 7.7e-06}
- name: same_grad
  op: conv2d_transpose_grad
  attrs: {padding: SAME, data_format: NHWC}
  inputs:
    x: {file: data/conv2d_transpose/same.x.npy}
    weight: {file: data/conv2d_transpose/same.weight.npy}
    grad_y: {file: data/conv2d_transpose/same_grad.grad_y.npy}
  expect:
    grad_x: {file: data/conv2d_transpose/same_grad.grad_x.npy, rtol: 1.0e-05, atol: 8.4e-06}
    grad_weight: {file: data/conv2d_transpose/same_grad.grad_weight.npy, rtol: 1.0e-05, atol: 9.0e-06}
- name: same_groups
  op: conv2d_transpose
  attrs:
    padding: SAME
    stride: [1, 3]
    groups: 2
    data_format: NHWC
  inputs:
    x: {file: data/conv2d_transpose/same_groups.x.npy}
    weight: {file: data/conv2d_transpose/same_groups.weight.npy}
    bias: {file: data/conv2d_transpose/same_groups.bias.npy}
  expect:
    y: {file: data/conv2d_transpose/same_groups.y.npy, rtol: 1.0e-05, atol: 3.8e-06}
- name: same_groups_grad
  op: conv2d_transpose_grad
  attrs:
    padding: SAME
    stride: [1, 3]
    groups: 2
    data_format: NHWC
  inputs:
    x: {file: data/conv2d_transpose/same_groups.x.npy}
    weight: {file: data/conv2d_transpose/same_groups.weight.npy}
    bias: {file: data/conv2d_transpose/same_groups.bias.npy}
    grad_y: {file: data/conv2d_transpose/same_groups_grad.grad_y.npy}
  expect:
    grad_x: {file: data/conv2d_transpose/same_groups_grad.grad_x.npy, rtol: 1.0e-05, atol: 4.5e-06}
    grad_weight: {file: data/conv2d_transpose/same_groups_grad.grad_weight.npy, rtol: 1.0e-05, atol: 3.9e-06}
    grad_bias: {file: data/conv2d_transpose/same_groups_grad.grad_bias.npy, rtol: 1.0e-05, atol: 6.3e-06}
- name: uneven
  op: conv2d_transpose
  attrs:
    stride: [3, 2]
    dilation: [2, 3]
    padding: [2, 0, 1, 3]
    output_padding: [2, 1]
  inputs:
    x: {file: data/conv2d_transpose/uneven.x.npy}
    weight: {file: data/conv2d_transpose/uneven.weight.npy}
    bias: {file: data/conv2d_transpose/uneven.bias.npy}
  expect:
    y: {file: data/conv2d_transpose/uneven.y.npy, rtol: 0.0009765625, atol: 5.0e-06}
- name: uneven_grad
  op: conv2d_transpose_grad
  attrs:
    stride: [3, 2]
    dilation: [2, 3]
    padding: [2, 0, 1, 3]
    output_padding: [2, 1]
  inputs:
    x: {file: data/conv2d_transpose/uneven.x.npy}
    weight: {file: data/conv2d_transpose/uneven.weight.npy}
    bias: {file: data/conv2d_transpose/uneven.bias.npy}
    grad_y: {file: data/conv2d_transpose/uneven_grad.grad_y.npy}
  expect:
    grad_x: {file: data/conv2d_transpose/uneven_grad.grad_x.npy, rtol: 0.0009765625, atol: 5.3e-06}
    grad_weight: {file: data/conv2d_transpose/uneven_grad.grad_weight.npy, rtol: 0.0009765625, atol: 3.9e-06}
    grad_bias: {file: data/conv2d_transpose/uneven_grad.grad_bias.npy, rtol: 0.0009765625, atol: 9.3e-06}
- name: depthwise
  op: conv2d_transpose
  attrs: {stride: 2, groups: 5, data_format: NHWC}
  inputs:
    x: {file: data/conv2d_transpose/depthwise.x.npy}
    weight: {file: data/conv2d_transpose/depthwise.weight.npy}
    bias: {file: data/conv2d_transpose/depthwise.bias.npy}
  expect:
    y: {file: data/conv2d_transpose/depthwise.y.npy, rtol: 0.0078125, atol: 3.2e-06}
- name: depthwise_grad
  op: conv2d_transpose_grad
  attrs: {stride: 2, groups: 5, data_format: NHWC}
  inputs:
    x: {file: data/conv2d_transpose/depthwise.x.npy}
    weight: {file: data/conv2d_transpose/depthwise.weight.npy}
    bias: {file: data/conv2d_transpose/depthwise.bias.npy}
    grad_y: {file: data/conv2d_transpose/depthwise_grad.grad_y.npy}
  expect:
    grad_x: {file: data/conv2d_transpose/depthwise_grad.grad_x.npy, rtol: 0.0078125, atol: 3.2e-06}
    grad_weight: {file: data/conv2d_transpose/depthwise_grad.grad_weight.npy, rtol: 0.0078125, atol: 5.2e-06}
    grad_bias: {file: data/conv2d_transpose/depthwise_grad.grad_bias.npy, rtol: 0.0078125, atol: 8.7e-06}
