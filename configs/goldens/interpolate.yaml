# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch 2.13.0 in float64, rounded once to the case's dtype.
cases:
- name: nearest
  op: interpolate
  attrs:
    mode: nearest
    size: [8, 3]
  inputs:
    x: {file: data/interpolate/nearest.x.npy}
  expect:
    y: {file: data/interpolate/nearest.y.npy, max_ulp: 0}
- name: nearest_grad
  op: interpolate_grad
  attrs:
    mode: nearest
    size: [8, 3]
  inputs:
    x: {file: data/interpolate/nearest.x.npy}
    grad_y: {file: data/interpolate/nearest_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/nearest_grad.grad_x.npy, rtol: 0.0009765625, atol: 3.5e-06}
- name: exact
  op: interpolate
  attrs:
    mode: nearest-exact
    scale_factor: [1.7, 0.6, 1.5]
    data_format: NDHWC
  inputs:
    x: {file: data/interpolate/exact.x.npy}
  expect:
    y: {file: data/interpolate/exact.y.npy, max_ulp: 0}
- name: exact_grad
  op: interpolate_grad
  attrs:
    mode: nearest-exact
    scale_factor: [1.7, 0.6, 1.5]
    data_format: NDHWC
  inputs:
    x: {file: data/interpolate/exact.x.npy}
    grad_y: {file: data/interpolate/exact_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/exact_grad.grad_x.npy, rtol: 1.0e-05, atol: 5.1e-06}
- name: linear
  op: interpolate
  attrs: {mode: linear, scale_factor: 2.3, data_format: NWC}
  inputs:
    x: {file: data/interpolate/linear.x.npy}
  expect:
    y: {file: data/interpolate/linear.y.npy, rtol: 0.0078125, atol: 1.9e-06}
- name: linear_grad
  op: interpolate_grad
  attrs: {mode: linear, scale_factor: 2.3, data_format: NWC}
  inputs:
    x: {file: data/interpolate/linear.x.npy}
    grad_y: {file: data/interpolate/linear_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/linear_grad.grad_x.npy, rtol: 0.0078125, atol: 3.0e-06}
- name: bilinear
  op: interpolate
  attrs:
    mode: bilinear
    scale_factor: [0.75, 2.6]
  inputs:
    x: {file: data/interpolate/bilinear.x.npy}
  expect:
    y: {file: data/interpolate/bilinear.y.npy, rtol: 1.0e-05, atol: 1.7e-06}
- name: bilinear_grad
  op: interpolate_grad
  attrs:
    mode: bilinear
    scale_factor: [0.75, 2.6]
  inputs:
    x: {file: data/interpolate/bilinear.x.npy}
    grad_y: {file: data/interpolate/bilinear_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/bilinear_grad.grad_x.npy, rtol: 1.0e-05, atol: 2.7e-06}
- name: corners
  op: interpolate
  attrs:
    mode: trilinear
    size: [5, 1, 8]
    align_corners: true
  inputs:
    x: {file: data/interpolate/corners.x.npy}
  expect:
    y: {file: data/interpolate/corners.y.npy, rtol: 1.0e-05, atol: 1.6e-06}
- name: corners_grad
  op: interpolate_grad
  attrs:
    mode: trilinear
    size: [5, 1, 8]
    align_corners: true
  inputs:
    x: {file: data/interpolate/corners.x.npy}
    grad_y: {file: data/interpolate/corners_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/corners_grad.grad_x.npy, rtol: 1.0e-05, atol: 3.6e-06}
- name: bicubic
  op: interpolate
  attrs:
    mode: bicubic
    size: [9, 4]
    data_format: NHWC
  inputs:
    x: {file: data/interpolate/bicubic.x.npy}
  expect:
    y: {file: data/interpolate/bicubic.y.npy, rtol: 1.0e-05, atol: 2.2e-06}
- name: bicubic_grad
  op: interpolate_grad
  attrs:
    mode: bicubic
    size: [9, 4]
    data_format: NHWC
  inputs:
    x: {file: data/interpolate/bicubic.x.npy}
    grad_y: {file: data/interpolate/bicubic_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/bicubic_grad.grad_x.npy, rtol: 1.0e-05, atol: 3.1e-06}
- name: bicubic_kept
  op: interpolate
  attrs:
    mode: bicubic
    scale_factor: [1.1, 3.5]
  inputs:
    x: {file: data/interpolate/bicubic_kept.x.npy}
  expect:
    y: {file: data/interpolate/bicubic_kept.y.npy, rtol: 0.0009765625, atol: 2.4e-06}
- name: bicubic_kept_grad
  op: interpolate_grad
  attrs:
    mode: bicubic
    scale_factor: [1.1, 3.5]
  inputs:
    x: {file: data/interpolate/bicubic_kept.x.npy}
    grad_y: {file: data/interpolate/bicubic_kept_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/bicubic_kept_grad.grad_x.npy, rtol: 0.0009765625, atol: 2.6e-06}
- name: area
  op: interpolate
  attrs:
    mode: area
    size: [5, 2]
  inputs:
    x: {file: data/interpolate/area.x.npy}
  expect:
    y: {file: data/interpolate/area.y.npy, rtol: 1.0e-05, atol: 3.3e-07}
- name: area_grad
  op: interpolate_grad
  attrs:
    mode: area
    size: [5, 2]
  inputs:
    x: {file: data/interpolate/area.x.npy}
    grad_y: {file: data/interpolate/area_grad.grad_y.npy}
  expect:
    grad_x: {file: data/interpolate/area_grad.grad_x.npy, rtol: 1.0e-05, atol: 3.2e-08}
- name: bilinear_specials
  op: interpolate
  attrs:
    mode: bilinear
    size: [14, 8]
  inputs:
    x: {file: data/interpolate/bilinear_specials.x.npy}
  expect:
    y: {file: data/interpolate/bilinear_specials.y.npy, rtol: 1.0e-05, atol: 1.7e-06}
- name: bicubic_specials
  op: interpolate
  attrs:
    mode: bicubic
    size: [14, 8]
  inputs:
    x: {file: data/interpolate/bicubic_specials.x.npy}
  expect:
    y: {file: data/interpolate/bicubic_specials.y.npy, rtol: 1.0e-05, atol: 1.9e-06}
- name: area_specials
  op: interpolate
  attrs:
    mode: area
    size: [14, 8]
  inputs:
    x: {file: data/interpolate/area_specials.x.npy}
  expect:
    y: {file: data/interpolate/area_specials.y.npy, rtol: 1.0e-05, atol: 1.6e-06}
