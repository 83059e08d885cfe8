# Subnormal divisors at 1 ULP: PRECISION_1ULP_FTZ_FALSE.
# With --set tolerance.max_ulp=0 it takes PRECISION_0ULP_FTZ_FALSE.
op: div
tolerance: {max_ulp: 1}
cases:
  - name: ordinary
    inputs:
      x: {shape: [4096], uniform: [-2, 2]}
      y: {shape: [4096], uniform: [0.5, 2]}
  - name: subnormal_divisors
    inputs:
      x: {shape: [4096], uniform: [0.001, 0.01]}
      y: {shape: [4096], uniform: [1.0e-39, 1.0e-38]}
