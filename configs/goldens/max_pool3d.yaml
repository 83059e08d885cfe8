# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch 2.13.0 in float64, rounded once to the case's dtype.
cases:
- name: ceil
  op: max_pool3d
  attrs: {kernel_size: 3, strides: 2, pad_list: 0, dilation: 1, ceil_mode: true, data_format: NCDHW}
  inputs:
    x: {file: data/max_pool3d/ceil.x.npy}
  expect:
    y: {file: data/max_pool3d/ceil.y.npy, max_ulp: 0}
    indices: {file: data/max_pool3d/ceil.indices.npy, max_ulp: 0}
- name: ceil_grad
  op: max_pool3d_grad
  attrs: {kernel_size: 3, strides: 2, pad_list: 0, dilation: 1, ceil_mode: true, data_format: NCDHW}
  inputs:
    x: {file: data/max_pool3d/ceil.x.npy}
    grad_y: {file: data/max_pool3d/ceil_grad.grad_y.npy}
  expect:
    grad_x: {file: data/max_pool3d/ceil_grad.grad_x.npy, rtol: 1.0e-05, atol: 3.5e-06}
- name: padded
  op: max_pool3d
  attrs:
    kernel_size: [2, 3, 4]
    strides: [1, 2, 3]
    pad_list: [1, 1, 2]
    dilation: 1
    ceil_mode: false
    data_format: NCDHW
  inputs:
    x: {file: data/max_pool3d/padded.x.npy}
  expect:
    y: {file: data/max_pool3d/padded.y.npy, max_ulp: 0}
    indices: {file: data/max_pool3d/padded.indices.npy, max_ulp: 0}
- name: padded_grad
  op: max_pool3d_grad
  attrs:
    kernel_size: [2, 3, 4]
    strides: [1, 2, 3]
    pad_list: [1, 1, 2]
    dilation: 1
    ceil_mode: false
    data_format: NCDHW
  inputs:
    x: {file: data/max_pool3d/padded.x.npy}
    grad_y: {file: data/max_pool3d/padded_grad.grad_y.npy}
  expect:
    grad_x: {file: data/max_pool3d/padded_grad.grad_x.npy, rtol: 0.0009765625, atol: 3.2e-06}
- name: dilated
  op: max_pool3d
  attrs:
    kernel_size: [2, 2, 3]
    strides: [2, 1, 2]
    pad_list: 1
    dilation: [3, 2, 2]
    ceil_mode: true
    data_format: NDHWC
  inputs:
    x: {file: data/max_pool3d/dilated.x.npy}
  expect:
    y: {file: data/max_pool3d/dilated.y.npy, max_ulp: 0}
    indices: {file: data/max_pool3d/dilated.indices.npy, max_ulp: 0}
- name: dilated_grad
  op: max_pool3d_grad
  attrs:
    kernel_size: [2, 2, 3]
    strides: [2, 1, 2]
    pad_list: 1
    dilation: [3, 2, 2]
    ceil_mode: true
    data_format: NDHWC
  inputs:
    x: {file: data/max_pool3d/dilated.x.npy}
    grad_y: {file: data/max_pool3d/dilated_grad.grad_y.npy}
  expect:
    grad_x: {file: data/max_pool3d/dilated_grad.grad_x.npy, rtol: 0.0078125, atol: 7.3e-06}
- name: channels
  op: max_pool3d
  attrs:
    kernel_size: 2
    strides: [1, 2, 1]
    pad_list: [0, 1, 0]
    dilation: 1
    ceil_mode: true
    data_format: NDHWC
  inputs:
    x: {file: data/max_pool3d/channels.x.npy}
  expect:
    y: {file: data/max_pool3d/channels.y.npy, max_ulp: 0}
    indices: {file: data/max_pool3d/channels.indices.npy, max_ulp: 0}
- name: channels_grad
  op: max_pool3d_grad
  attrs:
    kernel_size: 2
    strides: [1, 2, 1]
    pad_list: [0, 1, 0]
    dilation: 1
    ceil_mode: true
    data_format: NDHWC
  inputs:
    x: {file: data/max_pool3d/channels.x.npy}
    grad_y: {file: data/max_pool3d/channels_grad.grad_y.npy}
  expect:
    grad_x: {file: data/max_pool3d/channels_grad.grad_x.npy, rtol: 1.0e-05, atol: 3.5e-06}
- name: ties
  op: max_pool3d
  attrs: {kernel_size: 2, strides: 1, pad_list: 1, dilation: 1, ceil_mode: false, data_format: NCDHW}
  inputs:
    x: {file: data/max_pool3d/ties.x.npy}
  expect:
    y: {file: data/max_pool3d/ties.y.npy, max_ulp: 0}
    indices: {file: data/max_pool3d/ties.indices.npy, max_ulp: 0}
- name: ties_grad
  op: max_pool3d_grad
  attrs: {kernel_size: 2, strides: 1, pad_list: 1, dilation: 1, ceil_mode: false, data_format: NCDHW}
  inputs:
    x: {file: data/max_pool3d/ties.x.npy}
    grad_y: {file: data/max_pool3d/ties_grad.grad_y.npy}
  expect:
    grad_x: {file: data/max_pool3d/ties_grad.grad_x.npy, rtol: 1.0e-05, atol: 4.9e-06}
