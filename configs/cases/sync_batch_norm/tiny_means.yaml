# The fault that the vendor's fused gather shipped with. The means are normal numbers near 1e-37,
# but each term mean * counts / T is subnormal, so the default Div flushes it and the mean is lost.
# Each shape selects one tiling variant, and runs three ways:
#   VARIANT               as the kernel is written: passes
#   VARIANT_default_div   the `mean` site without its config: must fail
#   VARIANT_only_mean     every other site flushing: passes, so only `mean` needs its subnormals
op: sync_batch_norm_gather_stats_fused
cases:
  - name: common
    inputs: &common
      mean: {shape: [64, 100], uniform: [0.5e-37, 2.0e-37]}
      invstd: {shape: [64, 100], uniform: [0.5, 1.5]}
      counts: {shape: [64], uniform: [50, 100]}
      running_mean: {shape: [100], constant: 0}
      running_var: {shape: [100], constant: 1}
    expect_tiling: {variant: common}
  - name: common_default_div
    inputs: *common
    precision: &default_div {sites: {mean: INTRINSIC}}
    expect_failure: mismatch
  - name: common_only_mean
    inputs: *common
    precision: &only_mean {div: INTRINSIC, sqrt: INTRINSIC, sites: {mean: PRECISION_1ULP_FTZ_FALSE}}

  - name: workspace
    tiling: &small {cores: 2, ub_bytes: 16384}
    inputs: &workspace
      mean: {shape: [40, 700], uniform: [-2.0e-37, -0.5e-37]}
      invstd: {shape: [40, 700], uniform: [0.5, 1.5]}
      counts: {shape: [40], uniform: [50, 100]}
      running_mean: {shape: [700], constant: 0}
      running_var: {shape: [700], constant: 1}
    expect_tiling: {variant: workspace}
  - name: workspace_default_div
    tiling: *small
    inputs: *workspace
    precision: *default_div
    expect_failure: mismatch
  - name: workspace_only_mean
    tiling: *small
    inputs: *workspace
    precision: *only_mean

  - name: first_axis_common
    inputs: &first_axis_common
      mean: {shape: [300, 21], uniform: [0.5e-37, 2.0e-37]}
      invstd: {shape: [300, 21], uniform: [0.5, 1.5]}
      counts: {shape: [300], uniform: [50, 100]}
      running_mean: {shape: [21], constant: 0}
      running_var: {shape: [21], constant: 1}
    expect_tiling: {variant: first_axis_common}
  - name: first_axis_common_default_div
    inputs: *first_axis_common
    precision: *default_div
    expect_failure: mismatch
  - name: first_axis_common_only_mean
    inputs: *first_axis_common
    precision: *only_mean

  - name: first_axis_workspace
    tiling: *small
    inputs: &first_axis_workspace
      mean: {shape: [340, 330], uniform: [0.5e-37, 2.0e-37]}
      invstd: {shape: [340, 330], uniform: [0.5, 1.5]}
      counts: {shape: [340], uniform: [50, 100]}
      running_mean: {shape: [330], constant: 0}
      running_var: {shape: [330], constant: 1}
    expect_tiling: {variant: first_axis_workspace}
  - name: first_axis_workspace_default_div
    tiling: *small
    inputs: *first_axis_workspace
    precision: *default_div
    expect_failure: mismatch
  - name: first_axis_workspace_only_mean
    tiling: *small
    inputs: *first_axis_workspace
    precision: *only_mean

  # The 910B's only Div keeps subnormals.
  - name: ascend910b
    device: ascend910b
    inputs: *common
