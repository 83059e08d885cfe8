kernel: pipes.c
attrs: {auto_sync: false}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - name: compute_before_arrival
    attrs: {kernel: compute_before_arrival}
    expect_failure: pipe_race
  - {name: compute_before_arrival.fixed, attrs: {kernel: compute_before_arrival, fixed: true}}
  - name: compute_before_arrival.auto_sync
    attrs: {kernel: compute_before_arrival, auto_sync: true}
    expect_failure: pipe_race

  - {name: set_too_early, attrs: {kernel: set_too_early}, expect_failure: pipe_race}
  - {name: set_too_early.fixed, attrs: {kernel: set_too_early, fixed: true}}

  - name: copy_out_of_an_input_queue
    attrs: {kernel: copy_out_of_an_input_queue}
    expect_failure: pipe_race
  - name: copy_out_of_an_input_queue.fixed
    attrs: {kernel: copy_out_of_an_input_queue, fixed: true}
  - name: copy_out_of_an_input_queue.auto_sync
    attrs: {kernel: copy_out_of_an_input_queue, auto_sync: true}
    expect_failure: pipe_race

  - {name: refill_while_reading, attrs: {kernel: refill_while_reading}, expect_failure: pipe_race}
  - {name: refill_while_reading.fixed, attrs: {kernel: refill_while_reading, fixed: true}}
  - name: refill_while_reading.auto_sync
    attrs: {kernel: refill_while_reading, auto_sync: true}
    expect_failure: pipe_race

  - name: overwrite_while_leaving
    attrs: {kernel: overwrite_while_leaving}
    expect_failure: pipe_race
  - {name: overwrite_while_leaving.fixed, attrs: {kernel: overwrite_while_leaving, fixed: true}}

  - name: dependent_vector_calls
    attrs: {kernel: dependent_vector_calls}
    expect_failure: pipe_race
    matrix: {device: [ascend910b]}
  - {name: dependent_vector_calls.fixed, attrs: {kernel: dependent_vector_calls, fixed: true}}
  - name: dependent_vector_calls.other_chip
    attrs: {kernel: dependent_vector_calls}
    matrix: {device: [ascend950]}
  - name: dependent_vector_calls.auto_sync
    attrs: {kernel: dependent_vector_calls, auto_sync: true}

  - name: in_place_after_a_read
    attrs: {kernel: in_place_after_a_read}
    expect_failure: pipe_race
    matrix: {device: [ascend910b]}
  - {name: in_place_after_a_read.fixed, attrs: {kernel: in_place_after_a_read, fixed: true}}
  - name: in_place_after_a_read.other_chip
    attrs: {kernel: in_place_after_a_read}
    matrix: {device: [ascend950]}

  - name: reduction_after_a_read
    attrs: {kernel: reduction_after_a_read}
    expect_failure: pipe_race
    matrix: {device: [ascend910b]}
  - {name: reduction_after_a_read.fixed, attrs: {kernel: reduction_after_a_read, fixed: true}}
  - name: reduction_after_a_read.other_chip
    attrs: {kernel: reduction_after_a_read}
    matrix: {device: [ascend950]}

  - {name: half_a_round_trip, attrs: {kernel: half_a_round_trip}, expect_failure: pipe_race}
  - {name: half_a_round_trip.fixed, attrs: {kernel: half_a_round_trip, fixed: true}}
  - name: half_a_round_trip.auto_sync
    attrs: {kernel: half_a_round_trip, auto_sync: true}
    expect_failure: pipe_race

  - name: chain_in_the_wrong_order
    attrs: {kernel: chain_in_the_wrong_order}
    expect_failure: pipe_race
  - {name: chain_in_the_wrong_order.fixed, attrs: {kernel: chain_in_the_wrong_order, fixed: true}}

  - name: scalar_waits_for_the_wrong_pipe
    attrs: {kernel: scalar_waits_for_the_wrong_pipe}
    expect_failure: pipe_race
  - name: scalar_waits_for_the_wrong_pipe.fixed
    attrs: {kernel: scalar_waits_for_the_wrong_pipe, fixed: true}

  - {name: scalar_read_too_soon, attrs: {kernel: scalar_read_too_soon}, expect_failure: pipe_race}
  - {name: scalar_read_too_soon.fixed, attrs: {kernel: scalar_read_too_soon, fixed: true}}
  - {name: scalar_read_too_soon.auto_sync, attrs: {kernel: scalar_read_too_soon, auto_sync: true}}

  - {name: scalar_write_too_late, attrs: {kernel: scalar_write_too_late}, expect_failure: pipe_race}
  - {name: scalar_write_too_late.fixed, attrs: {kernel: scalar_write_too_late, fixed: true}}
  - {name: scalar_write_too_late.auto_sync, attrs: {kernel: scalar_write_too_late, auto_sync: true}}

  - {name: read_back_too_soon, attrs: {kernel: read_back_too_soon}, expect_failure: pipe_race}
  - {name: read_back_too_soon.fixed, attrs: {kernel: read_back_too_soon, fixed: true}}

  - name: atomic_overtakes_clearing
    attrs: {kernel: atomic_overtakes_clearing}
    expect_failure: pipe_race
  - {name: atomic_overtakes_clearing.fixed, attrs: {kernel: atomic_overtakes_clearing, fixed: true}}
  - name: atomic_overtakes_clearing.auto_sync
    attrs: {kernel: atomic_overtakes_clearing, auto_sync: true}
    expect_failure: pipe_race

  - {name: reset_as_a_barrier, attrs: {kernel: reset_as_a_barrier}, expect_failure: pipe_race}
  - {name: reset_as_a_barrier.fixed, attrs: {kernel: reset_as_a_barrier, fixed: true}}
