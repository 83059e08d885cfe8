# Shapes at the edges of the tiling, judged by the float64 reference.
op: conv2d_transpose_grad
matrix: {device: [ascend950, ascend910b], tiling.ub_bytes: [16384, 196352]}
cases:
  - name: float16
    attrs: {stride: 2, padding: 1, output_padding: 1}
    inputs:
      x: {shape: [2, 19, 5, 7], dtype: float16, uniform: [-1, 1]}
      weight: {shape: [19, 11, 3, 3], dtype: float16, uniform: [-1, 1]}
      bias: {shape: [11], dtype: float16, uniform: [-1, 1]}
      grad_y: {shape: [2, 11, 10, 14], dtype: float16, uniform: [-1, 1]}
  - name: bfloat16
    attrs: {stride: 2, padding: SAME, groups: 3, data_format: NHWC}
    inputs:
      x: {shape: [2, 5, 7, 9], dtype: bfloat16, uniform: [-1, 1]}
      weight: {shape: [9, 7, 4, 3], dtype: bfloat16, uniform: [-1, 1]}
      bias: {shape: [21], dtype: bfloat16, uniform: [-1, 1]}
      grad_y: {shape: [2, 10, 14, 21], dtype: bfloat16, uniform: [-1, 1]}
  - name: many_channels
    attrs: {padding: VALID}
    inputs:
      x: {shape: [1, 300, 2, 2], uniform: [-1, 1]}
      weight: {shape: [300, 150, 2, 1], uniform: [-1, 1]}
      bias: {shape: [150], uniform: [-1, 1]}
      grad_y: {shape: [1, 150, 3, 2], uniform: [-1, 1]}
  - name: long_rows
    attrs: {stride: [1, 2], padding: [0, 0, 3, 0]}
    inputs:
      x: {shape: [1, 2, 1, 5000], uniform: [-1, 1]}
      weight: {shape: [2, 3, 1, 4], uniform: [-1, 1]}
      grad_y: {shape: [1, 3, 1, 9999], uniform: [-1, 1]}
  - name: huge_kernel
    attrs: {data_format: NHWC}
    inputs:
      x: {shape: [1, 2, 3, 2], uniform: [-1, 1]}
      weight: {shape: [2, 2, 70, 80], uniform: [-1, 1]}
      grad_y: {shape: [1, 71, 82, 2], uniform: [-1, 1]}
  - name: huge_stride
    attrs: {stride: [1, 5000]}
    inputs:
      x: {shape: [1, 3, 2, 3], uniform: [-1, 1]}
      weight: {shape: [3, 2, 2, 2], uniform: [-1, 1]}
      bias: {shape: [2], uniform: [-1, 1]}
      grad_y: {shape: [1, 2, 3, 10002], uniform: [-1, 1]}
  - name: huge_dilation
    attrs: {dilation: 1000000000, padding: 1000000000}
    inputs:
      x: {shape: [1, 3, 5, 6], uniform: [-1, 1]}
      weight: {shape: [3, 2, 3, 3], uniform: [-1, 1]}
      grad_y: {shape: [1, 2, 5, 6], uniform: [-1, 1]}
  - name: depthwise
    attrs: {stride: 2, padding: 1, groups: 70, data_format: NHWC}
    inputs:
      x: {shape: [2, 5, 6, 70], uniform: [-1, 1]}
      weight: {shape: [70, 1, 4, 4], uniform: [-1, 1]}
      bias: {shape: [70], uniform: [-1, 1]}
      grad_y: {shape: [2, 10, 12, 70], uniform: [-1, 1]}
  - name: depthwise_multiplier
    attrs: {stride: [1, 40], groups: 66}
    inputs:
      x: {shape: [1, 66, 2, 3], uniform: [-1, 1]}
      weight: {shape: [66, 2, 2, 3], uniform: [-1, 1]}
      bias: {shape: [132], uniform: [-1, 1]}
      grad_y: {shape: [1, 132, 3, 83], uniform: [-1, 1]}
