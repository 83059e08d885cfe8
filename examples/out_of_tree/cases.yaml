op: div
inputs:
  x: {shape: [1000], uniform: [1, 2]}
  y: {shape: [1000], uniform: [1, 2]}
tolerance: {max_ulp: 1}
