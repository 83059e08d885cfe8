# The opt-in suite of `./build.sh test-large`. It needs about 5 GiB of memory. The reference is
# streamed, and judges every element.
op: interpolate
cases:
  - name: output_beyond_2_to_the_31 # 2,155,520,000 elements
    attrs: {mode: bilinear, size: [42100, 400]}
    inputs: {x: {shape: [2, 64, 10000, 97], dtype: float16, uniform: [-1, 1]}}
  - name: axis_beyond_2_to_the_24
    attrs: {mode: linear, size: 18000001}
    inputs: {x: {shape: [1, 1, 17000003], uniform: [-1, 1]}}
  - name: axis_beyond_2_to_the_24_grad
    op: interpolate_grad
    attrs: {mode: linear, size: 18000001}
    inputs:
      x: {shape: [1, 1, 17000003], constant: 0}
      grad_y: {shape: [1, 1, 18000001], uniform: [-1, 1]}
