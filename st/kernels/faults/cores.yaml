kernel: cores.c
attrs: {auto_sync: true}
tiling: {cores: 4}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - {name: shares_that_overlap, attrs: {kernel: shares_that_overlap}, expect_failure: core_race}
  - {name: shares_that_overlap.fixed, attrs: {kernel: shares_that_overlap, fixed: true}}

  - name: exchange_without_sync_all
    attrs: {kernel: exchange_without_sync_all}
    expect_failure: core_race
  - {name: exchange_without_sync_all.fixed, attrs: {kernel: exchange_without_sync_all, fixed: true}}

  - name: clearing_without_sync_all
    attrs: {kernel: clearing_without_sync_all}
    expect_failure: core_race
  - {name: clearing_without_sync_all.fixed, attrs: {kernel: clearing_without_sync_all, fixed: true}}

  - {name: early_return, attrs: {kernel: early_return}, expect_failure: sync_all_mismatch}
  - {name: early_return.fixed, attrs: {kernel: early_return, fixed: true}}

  - {name: shared_cache_line, attrs: {kernel: shared_cache_line}, expect_failure: scalar_cache}
  - {name: shared_cache_line.fixed, attrs: {kernel: shared_cache_line, fixed: true}}

  - name: unflushed_for_another_core
    attrs: {kernel: unflushed_for_another_core}
    expect_failure: scalar_cache
  - name: unflushed_for_another_core.fixed
    attrs: {kernel: unflushed_for_another_core, fixed: true}

  - name: unflushed_for_a_copy
    attrs: {kernel: unflushed_for_a_copy}
    expect_failure: scalar_cache
  - {name: unflushed_for_a_copy.fixed, attrs: {kernel: unflushed_for_a_copy, fixed: true}}

  - {name: stale_after_a_copy, attrs: {kernel: stale_after_a_copy}, expect_failure: scalar_cache}
  - {name: stale_after_a_copy.fixed, attrs: {kernel: stale_after_a_copy, fixed: true}}

  - name: stale_after_sync_all
    attrs: {kernel: stale_after_sync_all}
    expect_failure: scalar_cache
  - {name: stale_after_sync_all.fixed, attrs: {kernel: stale_after_sync_all, fixed: true}}

  - name: stale_after_a_late_flush
    attrs: {kernel: stale_after_a_late_flush}
    expect_failure: scalar_cache
  - {name: stale_after_a_late_flush.fixed, attrs: {kernel: stale_after_a_late_flush, fixed: true}}

  - name: line_loaded_under_a_copy
    attrs: {kernel: line_loaded_under_a_copy, auto_sync: false}
    expect_failure: scalar_cache
  - name: line_loaded_under_a_copy.fixed
    attrs: {kernel: line_loaded_under_a_copy, fixed: true, auto_sync: false}
