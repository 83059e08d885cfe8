op: sqrt
ttk_row: true
kernel: {sources: [a.c], include: inc, defines: {N: 1}}
reference: {command: [python3, golden.py]}
attrs: {x: [1, 2]}
inputs: [{shape: 2, dtype: int64, signed_log_uniform: [1, 9]}, null]
expect: [{verify: false}]
expect_error: text
skip: false
