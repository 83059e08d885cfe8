kernel: flags.c
attrs: {auto_sync: true}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - name: no_set_at_the_end_of_a_tile
    attrs: {kernel: no_set_at_the_end_of_a_tile}
    expect_failure: wait_without_set
  - name: no_set_at_the_end_of_a_tile.fixed
    attrs: {kernel: no_set_at_the_end_of_a_tile, fixed: true}

  - {name: two_fetches, attrs: {kernel: two_fetches}, expect_failure: flag_set_twice}
  - {name: two_fetches.fixed, attrs: {kernel: two_fetches, fixed: true}}

  - name: no_wait_after_the_loop
    attrs: {kernel: no_wait_after_the_loop}
    expect_failure: flag_left_set
  - {name: no_wait_after_the_loop.fixed, attrs: {kernel: no_wait_after_the_loop, fixed: true}}

  - name: prefetch_never_used
    attrs: {kernel: prefetch_never_used}
    matrix: {device: [ascend910b]}
    expect_failure: flag_left_set
  - {name: prefetch_never_used.fixed, attrs: {kernel: prefetch_never_used, fixed: true}}

  - {name: no_free_in_the_loop, attrs: {kernel: no_free_in_the_loop}, expect_failure: queue_misuse}
  - {name: no_free_in_the_loop.fixed, attrs: {kernel: no_free_in_the_loop, fixed: true}}

  - {name: no_free_at_the_end, attrs: {kernel: no_free_at_the_end}}
  - {name: no_free_at_the_end.fixed, attrs: {kernel: no_free_at_the_end, fixed: true}}

  - {name: empty_queue, attrs: {kernel: empty_queue}, expect_failure: queue_misuse}
  - {name: empty_queue.fixed, attrs: {kernel: empty_queue, fixed: true}}

  - {name: shallow_queue, attrs: {kernel: shallow_queue}, expect_failure: queue_misuse}
  - {name: shallow_queue.fixed, attrs: {kernel: shallow_queue, fixed: true}}

  - {name: use_after_free, attrs: {kernel: use_after_free}, expect_failure: queue_misuse}
  - {name: use_after_free.fixed, attrs: {kernel: use_after_free, fixed: true}}

  - {name: double_free, attrs: {kernel: double_free}, expect_failure: queue_misuse}
  - {name: double_free.fixed, attrs: {kernel: double_free, fixed: true}}

  - name: tensor_from_before_a_reset
    attrs: {kernel: tensor_from_before_a_reset}
    expect_failure: queue_misuse
  - name: tensor_from_before_a_reset.fixed
    attrs: {kernel: tensor_from_before_a_reset, fixed: true}

  - {name: ids_never_released, attrs: {kernel: ids_never_released}, expect_failure: queue_misuse}
  - {name: ids_never_released.fixed, attrs: {kernel: ids_never_released, fixed: true}}

  - {name: failed_assert, attrs: {kernel: failed_assert}, expect_failure: assert}
  - {name: failed_assert.fixed, attrs: {kernel: failed_assert, fixed: true}}
