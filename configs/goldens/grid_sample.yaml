# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch 2.13.0 in float64, rounded once to the case's dtype.
cases:
- name: bilinear_zeros_4d
  op: grid_sample
  attrs: {mode: bilinear, padding_mode: zeros, align_corners: false}
  inputs:
    x: {file: data/grid_sample/bilinear_zeros_4d.x.npy}
    grid: {file: data/grid_sample/bilinear_zeros_4d.grid.npy}
  expect:
    y: {file: data/grid_sample/bilinear_zeros_4d.y.npy, rtol: 1.0e-05, atol: 1.7e-06}
- name: bilinear_zeros_4d_grad
  op: grid_sample_grad
  attrs: {mode: bilinear, padding_mode: zeros, align_corners: false}
  inputs:
    x: {file: data/grid_sample/bilinear_zeros_4d.x.npy}
    grid: {file: data/grid_sample/bilinear_zeros_4d.grid.npy}
    grad_y: {file: data/grid_sample/bilinear_zeros_4d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/bilinear_zeros_4d_grad.grad_x.npy, rtol: 1.0e-05, atol: 1.8e-06}
    grad_grid: {file: data/grid_sample/bilinear_zeros_4d_grad.grad_grid.npy, rtol: 1.0e-05, atol: 1.1e-05}
- name: bilinear_border_4d
  op: grid_sample
  attrs: {mode: bilinear, padding_mode: border, align_corners: true}
  inputs:
    x: {file: data/grid_sample/bilinear_border_4d.x.npy}
    grid: {file: data/grid_sample/bilinear_border_4d.grid.npy}
  expect:
    y: {file: data/grid_sample/bilinear_border_4d.y.npy, rtol: 0.0009765625, atol: 1.9e-06}
- name: bilinear_border_4d_grad
  op: grid_sample_grad
  attrs: {mode: bilinear, padding_mode: border, align_corners: true}
  inputs:
    x: {file: data/grid_sample/bilinear_border_4d.x.npy}
    grid: {file: data/grid_sample/bilinear_border_4d.grid.npy}
    grad_y: {file: data/grid_sample/bilinear_border_4d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/bilinear_border_4d_grad.grad_x.npy, rtol: 0.0009765625, atol: 2.4e-06}
    grad_grid: {file: data/grid_sample/bilinear_border_4d_grad.grad_grid.npy, rtol: 0.0009765625, atol: 7.8e-06}
- name: bilinear_reflection_4d
  op: grid_sample
  attrs: {mode: bilinear, padding_mode: reflection, align_corners: false}
  inputs:
    x: {file: data/grid_sample/bilinear_reflection_4d.x.npy}
    grid: {file: data/grid_sample/bilinear_reflection_4d.grid.npy}
  expect:
    y: {file: data/grid_sample/bilinear_reflection_4d.y.npy, rtol: 1.0e-05, atol: 1.8e-06}
- name: bilinear_reflection_4d_grad
  op: grid_sample_grad
  attrs: {mode: bilinear, padding_mode: reflection, align_corners: false}
  inputs:
    x: {file: data/grid_sample/bilinear_reflection_4d.x.npy}
    grid: {file: data/grid_sample/bilinear_reflection_4d.grid.npy}
    grad_y: {file: data/grid_sample/bilinear_reflection_4d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/bilinear_reflection_4d_grad.grad_x.npy, rtol: 1.0e-05, atol: 3.5e-06}
    grad_grid: {file: data/grid_sample/bilinear_reflection_4d_grad.grad_grid.npy, rtol: 1.0e-05, atol: 4.2e-06}
- name: nearest_reflection_4d
  op: grid_sample
  attrs: {mode: nearest, padding_mode: reflection, align_corners: false}
  inputs:
    x: {file: data/grid_sample/nearest_reflection_4d.x.npy}
    grid: {file: data/grid_sample/nearest_reflection_4d.grid.npy}
  expect:
    y: {file: data/grid_sample/nearest_reflection_4d.y.npy, rtol: 0.0078125, atol: 1.9e-06}
- name: nearest_reflection_4d_grad
  op: grid_sample_grad
  attrs: {mode: nearest, padding_mode: reflection, align_corners: false}
  inputs:
    x: {file: data/grid_sample/nearest_reflection_4d.x.npy}
    grid: {file: data/grid_sample/nearest_reflection_4d.grid.npy}
    grad_y: {file: data/grid_sample/nearest_reflection_4d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/nearest_reflection_4d_grad.grad_x.npy, rtol: 0.0078125, atol: 3.0e-06}
    grad_grid: {file: data/grid_sample/nearest_reflection_4d_grad.grad_grid.npy, rtol: 0.0078125, atol: 0.0}
- name: bicubic_zeros_4d
  op: grid_sample
  attrs: {mode: bicubic, padding_mode: zeros, align_corners: true}
  inputs:
    x: {file: data/grid_sample/bicubic_zeros_4d.x.npy}
    grid: {file: data/grid_sample/bicubic_zeros_4d.grid.npy}
  expect:
    y: {file: data/grid_sample/bicubic_zeros_4d.y.npy, rtol: 1.0e-05, atol: 2.2e-06}
- name: bicubic_zeros_4d_grad
  op: grid_sample_grad
  attrs: {mode: bicubic, padding_mode: zeros, align_corners: true}
  inputs:
    x: {file: data/grid_sample/bicubic_zeros_4d.x.npy}
    grid: {file: data/grid_sample/bicubic_zeros_4d.grid.npy}
    grad_y: {file: data/grid_sample/bicubic_zeros_4d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/bicubic_zeros_4d_grad.grad_x.npy, rtol: 1.0e-05, atol: 2.1e-06}
    grad_grid: {file: data/grid_sample/bicubic_zeros_4d_grad.grad_grid.npy, rtol: 1.0e-05, atol: 6.5e-06}
- name: bicubic_reflection_4d
  op: grid_sample
  attrs: {mode: bicubic, padding_mode: reflection, align_corners: false}
  inputs:
    x: {file: data/grid_sample/bicubic_reflection_4d.x.npy}
    grid: {file: data/grid_sample/bicubic_reflection_4d.grid.npy}
  expect:
    y: {file: data/grid_sample/bicubic_reflection_4d.y.npy, rtol: 1.0e-05, atol: 2.4e-06}
- name: bicubic_reflection_4d_grad
  op: grid_sample_grad
  attrs: {mode: bicubic, padding_mode: reflection, align_corners: false}
  inputs:
    x: {file: data/grid_sample/bicubic_reflection_4d.x.npy}
    grid: {file: data/grid_sample/bicubic_reflection_4d.grid.npy}
    grad_y: {file: data/grid_sample/bicubic_reflection_4d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/bicubic_reflection_4d_grad.grad_x.npy, rtol: 1.0e-05, atol: 2.8e-06}
    grad_grid: {file: data/grid_sample/bicubic_reflection_4d_grad.grad_grid.npy, rtol: 1.0e-05, atol: 9.1e-06}
- name: bilinear_reflection_5d
  op: grid_sample
  attrs: {mode: bilinear, padding_mode: reflection, align_corners: true}
  inputs:
    x: {file: data/grid_sample/bilinear_reflection_5d.x.npy}
    grid: {file: data/grid_sample/bilinear_reflection_5d.grid.npy}
  expect:
    y: {file: data/grid_sample/bilinear_reflection_5d.y.npy, rtol: 1.0e-05, atol: 1.6e-06}
- name: bilinear_reflection_5d_grad
  op: grid_sample_grad
  attrs: {mode: bilinear, padding_mode: reflection, align_corners: true}
  inputs:
    x: {file: data/grid_sample/bilinear_reflection_5d.x.npy}
    grid: {file: data/grid_sample/bilinear_reflection_5d.grid.npy}
    grad_y: {file: data/grid_sample/bilinear_reflection_5d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/bilinear_reflection_5d_grad.grad_x.npy, rtol: 1.0e-05, atol: 1.7e-06}
    grad_grid: {file: data/grid_sample/bilinear_reflection_5d_grad.grad_grid.npy, rtol: 1.0e-05, atol: 3.4e-06}
- name: nearest_border_5d
  op: grid_sample
  attrs: {mode: nearest, padding_mode: border, align_corners: false}
  inputs:
    x: {file: data/grid_sample/nearest_border_5d.x.npy}
    grid: {file: data/grid_sample/nearest_border_5d.grid.npy}
  expect:
    y: {file: data/grid_sample/nearest_border_5d.y.npy, rtol: 0.0009765625, atol: 2.0e-06}
- name: nearest_border_5d_grad
  op: grid_sample_grad
  attrs: {mode: nearest, padding_mode: border, align_corners: false}
  inputs:
    x: {file: data/grid_sample/nearest_border_5d.x.npy}
    grid: {file: data/grid_sample/nearest_border_5d.grid.npy}
    grad_y: {file: data/grid_sample/nearest_border_5d_grad.grad_y.npy}
  expect:
    grad_x: {file: data/grid_sample/nearest_border_5d_grad.grad_x.npy, rtol: 0.0009765625, atol: 4.4e-06}
    grad_grid: {file: data/grid_sample/nearest_border_5d_grad.grad_grid.npy, rtol: 0.0009765625, atol: 6.0e-08}
