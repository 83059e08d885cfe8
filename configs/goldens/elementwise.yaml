# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch 2.13.0 in float64, rounded once to the case's dtype.
cases:
- name: div_float32
  op: div
  inputs:
    x: {file: data/elementwise/div_float32.x.npy}
    y: {file: data/elementwise/div_float32.y.npy}
  expect:
    z: {file: data/elementwise/div_float32.z.npy, max_ulp: 1}
- name: div_float16
  op: div
  inputs:
    x: {file: data/elementwise/div_float16.x.npy}
    y: {file: data/elementwise/div_float16.y.npy}
  expect:
    z: {file: data/elementwise/div_float16.z.npy, max_ulp: 1}
- name: div_bfloat16
  op: div
  inputs:
    x: {file: data/elementwise/div_bfloat16.x.npy}
    y: {file: data/elementwise/div_bfloat16.y.npy}
  expect:
    z: {file: data/elementwise/div_bfloat16.z.npy, max_ulp: 1}
- name: sqrt_float32
  op: sqrt
  inputs:
    x: {file: data/elementwise/sqrt_float32.x.npy}
  expect:
    y: {file: data/elementwise/sqrt_float32.y.npy, max_ulp: 1}
- name: sqrt_float16
  op: sqrt
  inputs:
    x: {file: data/elementwise/sqrt_float16.x.npy}
  expect:
    y: {file: data/elementwise/sqrt_float16.y.npy, max_ulp: 1}
- name: rsqrt_float32
  op: rsqrt
  inputs:
    x: {file: data/elementwise/rsqrt_float32.x.npy}
  expect:
    y: {file: data/elementwise/rsqrt_float32.y.npy, max_ulp: 2}
- name: rsqrt_bfloat16
  op: rsqrt
  inputs:
    x: {file: data/elementwise/rsqrt_bfloat16.x.npy}
  expect:
    y: {file: data/elementwise/rsqrt_bfloat16.y.npy, max_ulp: 2}
- name: reciprocal_float32
  op: reciprocal
  inputs:
    x: {file: data/elementwise/reciprocal_float32.x.npy}
  expect:
    y: {file: data/elementwise/reciprocal_float32.y.npy, max_ulp: 1}
- name: reciprocal_float16
  op: reciprocal
  inputs:
    x: {file: data/elementwise/reciprocal_float16.x.npy}
  expect:
    y: {file: data/elementwise/reciprocal_float16.y.npy, max_ulp: 1}
- name: exp_float32
  op: exp
  inputs:
    x: {file: data/elementwise/exp_float32.x.npy}
  expect:
    y: {file: data/elementwise/exp_float32.y.npy, max_ulp: 1}
- name: exp_bfloat16
  op: exp
  inputs:
    x: {file: data/elementwise/exp_bfloat16.x.npy}
  expect:
    y: {file: data/elementwise/exp_bfloat16.y.npy, max_ulp: 1}
- name: ln_float32
  op: ln
  inputs:
    x: {file: data/elementwise/ln_float32.x.npy}
  expect:
    y: {file: data/elementwise/ln_float32.y.npy, max_ulp: 1}
- name: ln_float16
  op: ln
  inputs:
    x: {file: data/elementwise/ln_float16.x.npy}
  expect:
    y: {file: data/elementwise/ln_float16.y.npy, max_ulp: 1}
- name: cast_to_float16
  op: cast
  attrs: {to: float16}
  inputs:
    x: {file: data/elementwise/cast_to_float16.x.npy}
  expect:
    y: {file: data/elementwise/cast_to_float16.y.npy, max_ulp: 0}
- name: cast_to_bfloat16
  op: cast
  attrs: {to: bfloat16}
  inputs:
    x: {file: data/elementwise/cast_to_bfloat16.x.npy}
  expect:
    y: {file: data/elementwise/cast_to_bfloat16.y.npy, max_ulp: 0}
- name: cast_floor
  op: cast
  attrs: {to: int32, round_mode: CAST_FLOOR}
  inputs:
    x: {file: data/elementwise/cast_floor.x.npy}
  expect:
    y: {file: data/elementwise/cast_floor.y.npy, max_ulp: 0}
