# The forms in which other frameworks give the attributes.
op: interpolate
cases:
  - name: format_of_another_rank
    attrs: {size: 2, data_format: NHWC}
    inputs: {x: {values: [[[1, 2]]]}}
    expect: {y: {values: [[[1, 2], [1, 2]]]}}
  - name: align_corners_false_suits_every_mode
    attrs: {size: [4], align_corners: false}
    inputs: {x: {values: [[[1, 2]]]}}
    expect: {y: {values: [[[1, 1, 2, 2]]]}}
    matrix: {attrs.mode: [nearest, NEAREST-EXACT, area]}
  - name: empty_batch_takes_any_size
    attrs: {size: [2, 0]}
    inputs: {x: {shape: [0, 3, 0, 4], constant: 0}}
    expect: {y: {shape: [0, 3, 2, 0]}}
  - name: gradient_of_an_empty_batch_of_any_size
    op: interpolate_grad
    attrs: {size: [2, 0]}
    inputs:
      x: {shape: [0, 3, 0, 4], constant: 0}
      grad_y: {shape: [0, 3, 2, 0], constant: 0}
    expect: {grad_x: {shape: [0, 3, 0, 4]}}
