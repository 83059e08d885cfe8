kernel: undefined.c
attrs: {auto_sync: true}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - name: zeros_by_multiplying
    attrs: {kernel: zeros_by_multiplying}
    expect_failure: undefined_data
  - {name: zeros_by_multiplying.fixed, attrs: {kernel: zeros_by_multiplying, fixed: true}}

  - name: packed_rows_in_a_large_buffer
    attrs: {kernel: packed_rows_in_a_large_buffer}
    expect_failure: undefined_data
  - name: packed_rows_in_a_large_buffer.fixed
    attrs: {kernel: packed_rows_in_a_large_buffer, fixed: true}

  - {name: sum_over_padding, attrs: {kernel: sum_over_padding}, expect_failure: undefined_data}
  - {name: sum_over_padding.fixed, attrs: {kernel: sum_over_padding, fixed: true}}

  - {name: scalar_from_padding, attrs: {kernel: scalar_from_padding}}
  - {name: scalar_from_padding.fixed, attrs: {kernel: scalar_from_padding, fixed: true}}

  - {name: short_mask, attrs: {kernel: short_mask}, expect_failure: undefined_data}
  - {name: short_mask.fixed, attrs: {kernel: short_mask, fixed: true}}

  - name: workspace_taken_for_zeros
    attrs: {kernel: workspace_taken_for_zeros}
    expect_failure: undefined_data
  - {name: workspace_taken_for_zeros.fixed, attrs: {kernel: workspace_taken_for_zeros, fixed: true}}

  - name: scalar_from_fresh_workspace
    attrs: {kernel: scalar_from_fresh_workspace}
    expect_failure: undefined_data
  - name: scalar_from_fresh_workspace.fixed
    attrs: {kernel: scalar_from_fresh_workspace, fixed: true}

  - name: atomic_without_clearing
    attrs: {kernel: atomic_without_clearing}
    expect_failure: undefined_data
  - {name: atomic_without_clearing.fixed, attrs: {kernel: atomic_without_clearing, fixed: true}}

  - name: select_of_an_undefined_lane
    attrs: {kernel: select_of_an_undefined_lane}
    expect_failure: undefined_data
  - name: select_of_an_undefined_lane.fixed
    attrs: {kernel: select_of_an_undefined_lane, fixed: true}

  - name: select_by_undefined_bits
    attrs: {kernel: select_by_undefined_bits}
    expect_failure: undefined_data
  - {name: select_by_undefined_bits.fixed, attrs: {kernel: select_by_undefined_bits, fixed: true}}

  - name: gather_of_an_undefined_lane
    attrs: {kernel: gather_of_an_undefined_lane}
    expect_failure: undefined_data
  - name: gather_of_an_undefined_lane.fixed
    attrs: {kernel: gather_of_an_undefined_lane, fixed: true}

  - name: gather_by_undefined_offsets
    attrs: {kernel: gather_by_undefined_offsets}
    expect_failure: undefined_data
  - name: gather_by_undefined_offsets.fixed
    attrs: {kernel: gather_by_undefined_offsets, fixed: true}

  - {name: no_last_tile, attrs: {kernel: no_last_tile}, expect_failure: unwritten_output}
  - {name: no_last_tile.fixed, attrs: {kernel: no_last_tile, fixed: true}}

  - name: clearing_in_atomic_mode
    attrs: {kernel: clearing_in_atomic_mode}
    expect_failure: undefined_data
  - {name: clearing_in_atomic_mode.fixed, attrs: {kernel: clearing_in_atomic_mode, fixed: true}}

  - name: undefined_beside_a_repair
    attrs: {kernel: undefined_beside_a_repair}
    expect_failure: undefined_data
  - {name: undefined_beside_a_repair.fixed, attrs: {kernel: undefined_beside_a_repair, fixed: true}}

  - name: padding_copied_out
    attrs: {kernel: padding_copied_out}
    expect_failure: undefined_data
  - {name: padding_copied_out.fixed, attrs: {kernel: padding_copied_out, fixed: true}}
