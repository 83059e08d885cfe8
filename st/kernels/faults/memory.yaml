kernel: memory.c
attrs: {auto_sync: true}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - {name: small_buffer, attrs: {kernel: small_buffer}, expect_failure: ub_overrun}
  - {name: small_buffer.fixed, attrs: {kernel: small_buffer, fixed: true}}

  - {name: stride_in_elements, attrs: {kernel: stride_in_elements}, expect_failure: ub_overrun}
  - {name: stride_in_elements.fixed, attrs: {kernel: stride_in_elements, fixed: true}}

  - {name: packed_rows, attrs: {kernel: packed_rows}, expect_failure: ub_overrun}
  - {name: packed_rows.fixed, attrs: {kernel: packed_rows, fixed: true}}

  - {name: full_last_tile, attrs: {kernel: full_last_tile}, expect_failure: gm_overrun}
  - {name: full_last_tile.fixed, attrs: {kernel: full_last_tile, fixed: true}}

  - {name: before_the_start, attrs: {kernel: before_the_start}, expect_failure: gm_overrun}
  - {name: before_the_start.fixed, attrs: {kernel: before_the_start, fixed: true}}

  - {name: split_inside_a_block, attrs: {kernel: split_inside_a_block}, expect_failure: misaligned}
  - {name: split_inside_a_block.fixed, attrs: {kernel: split_inside_a_block, fixed: true}}

  - {name: unaligned_count, attrs: {kernel: unaligned_count}, expect_failure: dropped_tail}
  - {name: unaligned_count.fixed, attrs: {kernel: unaligned_count, fixed: true}}

  - name: forgotten_double_buffer
    attrs: {kernel: forgotten_double_buffer}
    expect_failure: ub_budget
  - {name: forgotten_double_buffer.fixed, attrs: {kernel: forgotten_double_buffer, fixed: true}}

  - {name: unsigned_budget, attrs: {kernel: unsigned_budget}, expect_failure: ub_budget}
  - {name: unsigned_budget.fixed, attrs: {kernel: unsigned_budget, fixed: true}}

  - name: select_scratch
    attrs: {kernel: select_scratch}
    expect_failure: ub_budget
    matrix: {device: [ascend910b]}
  - {name: select_scratch.fixed, attrs: {kernel: select_scratch, fixed: true}}
  - name: select_scratch.other_chip
    attrs: {kernel: select_scratch}
    matrix: {device: [ascend950]}

  - {name: input_as_scratch, attrs: {kernel: input_as_scratch}, expect_failure: input_written}
  - {name: input_as_scratch.fixed, attrs: {kernel: input_as_scratch, fixed: true}}

  - {name: shifted_up, attrs: {kernel: shifted_up}, expect_failure: overlap}
  - {name: shifted_up.fixed, attrs: {kernel: shifted_up, fixed: true}}

  - {name: shifted_down, attrs: {kernel: shifted_down}}
  - {name: shifted_down.fixed, attrs: {kernel: shifted_down, fixed: true}}

  - {name: gather_in_place, attrs: {kernel: gather_in_place}, expect_failure: overlap}
  - {name: gather_in_place.fixed, attrs: {kernel: gather_in_place, fixed: true}}
