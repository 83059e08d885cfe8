# Ordinary operands at 1 ULP: INTRINSIC will do, with a warning about subnormal divisors.
# With --set tolerance.max_ulp=0 it takes PRECISION_0ULP_FTZ_TRUE.
op: div
tolerance: {max_ulp: 1}
cases:
  - name: ordinary
    inputs:
      x: {shape: [4096], uniform: [-2, 2]}
      y: {shape: [4096], uniform: [0.5, 2]}
