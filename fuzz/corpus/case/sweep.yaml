op: div
sweep: {count: 3, dims: {N: [1, 9], C: [N, "N * 4"], D: "ceil_div(C, 2)"}}
inputs:
  x: {shape: [N, C + 1], uniform: [1, D]}
  y: {shape: [C + 1], constant: N}
tiling: {cores: "min(N, 4)"}
matrix: {seed: [1, 2]}
