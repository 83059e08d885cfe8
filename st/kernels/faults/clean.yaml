kernel: clean.c
attrs: {auto_sync: true}
tiling: {cores: 1}
inputs: {x: {shape: [128], uniform: [1, 2]}}
matrix: {device: [ascend950, ascend910b]}
cases:
  - {name: computing_on_padding, attrs: {kernel: computing_on_padding, auto_sync: false}}
  - {name: one_block_on_three_pipes, attrs: {kernel: one_block_on_three_pipes, auto_sync: false}}
  - {name: interleaved_blocks, attrs: {kernel: interleaved_blocks, auto_sync: false}}
  - {name: interleaved_lanes, attrs: {kernel: interleaved_lanes, auto_sync: false}}
  - {name: interleaved_cores, attrs: {kernel: interleaved_cores}, tiling: {cores: 4}}
  - {name: mask_with_an_undefined_tail, attrs: {kernel: mask_with_an_undefined_tail}}
  - {name: select_around_undefined_lanes, attrs: {kernel: select_around_undefined_lanes}}
  - {name: gather_around_undefined_lanes, attrs: {kernel: gather_around_undefined_lanes}}
  - {name: undefined_through_workspace, attrs: {kernel: undefined_through_workspace}}
  - {name: output_put_right, attrs: {kernel: output_put_right}}
  - {name: row_accumulation, attrs: {kernel: row_accumulation}}
  - name: casts_in_place
    attrs: {kernel: casts_in_place}
    inputs: {x: {constant: 1.5, plant: [-3, 0.25, 1000, 7]}}
  - name: overwrite_after_a_scalar_read
    attrs: {kernel: overwrite_after_a_scalar_read, auto_sync: false}
  - name: output_that_starts_as_zeros
    attrs: {kernel: output_that_starts_as_zeros, output: zeroed}
  - name: output_that_aliases_the_input
    attrs: {kernel: output_that_aliases_the_input, output: in_place}
