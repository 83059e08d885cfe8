# A workload for each style of Ascend C. `aivsim run` judges them, and bench/run.py times them.
kernel: {operator: ., auto_sync: false}
cases:
  - name: softmax
    op: RowSoftmax
    inputs: {x: {shape: [8192, 1024], uniform: [-8, 8]}}
    reference: {python: "golden.py:softmax"}
    tolerance: {rtol: 1.0e-5}
  - name: rms_norm
    op: RmsNorm
    inputs:
      x: {shape: [8192, 1024], dtype: float16, uniform: [-2, 2]}
      gamma: {shape: [1024], dtype: float16, uniform: [0.5, 1.5]}
    reference: {python: "golden.py:rms_norm"}
    tolerance: {max_ulp: 1}
  - name: gather
    op: GatherColumns
    inputs:
      x: {shape: [8192, 1024], uniform: [-1, 1]}
      index: {shape: [8192, 1024], dtype: int32, uniform: [0, 1023]}
    reference: {python: "golden.py:gather"}
    tolerance: {max_ulp: 0}
