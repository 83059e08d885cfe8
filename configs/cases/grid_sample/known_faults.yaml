# Inputs of the kinds on which frameworks have gone wrong. Each expectation follows from the comment.
op: grid_sample
tolerance: {max_ulp: 0}
matrix: {device: [ascend950, ascend910b]}
cases:
  # The coordinates are -0.75, -0.25, 0.75 and 2.75. Rounding floor(c) again, as trunc(floor(c) + 0.5),
  # moves cell -1 to 0; rounding c in place of the floor moves the last two.
  - name: second_rounding_after_floor
    inputs:
      x: {values: [[[[8, 16, 32, 64]]]]}
      grid: {values: [[[[-1.125, 0], [-0.875, 0], [-0.375, 0], [0.625, 0]]]]}
    expect:
      y: {values: [[[[2, 6, 14, 56]]]]}

  # The coordinates -0.5, 0.5, 1.5, 2.5 and 3.5 go to 0, 0, 2, 2 and 4. round() gives -1, 1, 2, 3 and 4.
  - name: nearest_ties_to_even_4d
    attrs: {mode: nearest}
    inputs:
      x: {values: [[[[1, 2, 3, 4]]]]}
      grid: {values: [[[[-1, 0], [-0.5, 0], [0, 0], [0.5, 0], [1, 0]]]]}
    expect:
      y: {values: [[[[1, 1, 3, 3, 0]]]]}
  - name: nearest_ties_to_even_5d
    attrs: {mode: nearest}
    inputs:
      x: {shape: [1, 1, 4, 2, 2], values: [1, 9, 9, 9, 2, 9, 9, 9, 3, 9, 9, 9, 4, 9, 9, 9]}
      grid: {values: [[[[[0, 0, -1], [0, 0, -0.5], [0, 0, 0], [0, 0, 0.5], [0, 0, 1]]]]]}
    expect:
      y: {values: [[[[[1, 1, 3, 3, 0]]]]]}
  # -1.5, -2.5, 4.5 and 5.5 are mirrored to 0.5, 1.5, 2.5 and 1.5 first, and only then rounded.
  - name: nearest_ties_to_even_after_reflection
    attrs: {mode: nearest, padding_mode: reflection}
    inputs:
      x: {values: [[[[1, 2, 3, 4]]]]}
      grid: {values: [[[[-1.5, 0], [-2, 0], [1.5, 0], [2, 0]]]]}
    expect:
      y: {values: [[[[1, 3, 3, 3]]]]}

  # -0.25 and 3.25 lie beyond 0 and 3 but round onto them; 3.75 is below the size but rounds past it.
  - name: bounds_tested_on_floats
    attrs: {mode: nearest}
    inputs:
      x: {values: [[[[1, 2, 3, 4], [5, 6, 7, 8]]]]}
      grid: {values: [[[[-0.875, -0.5], [0.875, -0.5], [1.125, -0.5], [-1.125, 0.5]]]]}
    expect:
      y: {values: [[[[1, 4, 0, 0]]]]}

  # x[i] = i * i, so in cell i the gradient is 88 * (2 * i + 1). Cells 63 and 51, then 64 and 51.
  - &cell_border
    name: cell_border_fused
    op: grid_sample_grad
    inputs:
      x:
        shape: [1, 1, 1, 176]
        values: [
          0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256, 289, 324, 361,
          400, 441, 484, 529, 576, 625, 676, 729, 784, 841, 900, 961, 1024, 1089, 1156, 1225,
          1296, 1369, 1444, 1521, 1600, 1681, 1764, 1849, 1936, 2025, 2116, 2209, 2304, 2401,
          2500, 2601, 2704, 2809, 2916, 3025, 3136, 3249, 3364, 3481, 3600, 3721, 3844, 3969,
          4096, 4225, 4356, 4489, 4624, 4761, 4900, 5041, 5184, 5329, 5476, 5625, 5776, 5929,
          6084, 6241, 6400, 6561, 6724, 6889, 7056, 7225, 7396, 7569, 7744, 7921, 8100, 8281,
          8464, 8649, 8836, 9025, 9216, 9409, 9604, 9801, 10000, 10201, 10404, 10609, 10816,
          11025, 11236, 11449, 11664, 11881, 12100, 12321, 12544, 12769, 12996, 13225, 13456,
          13689, 13924, 14161, 14400, 14641, 14884, 15129, 15376, 15625, 15876, 16129, 16384,
          16641, 16900, 17161, 17424, 17689, 17956, 18225, 18496, 18769, 19044, 19321, 19600,
          19881, 20164, 20449, 20736, 21025, 21316, 21609, 21904, 22201, 22500, 22801, 23104,
          23409, 23716, 24025, 24336, 24649, 24964, 25281, 25600, 25921, 26244, 26569, 26896,
          27225, 27556, 27889, 28224, 28561, 28900, 29241, 29584, 29929, 30276, 30625]
      grid: {values: [[[[-0.2670455, 0], [-0.41477278, 0]]]]}
      grad_y: {values: [[[[1, 1]]]]}
    attrs: {padding_mode: border, coordinate_rounding: fused}
    expect:
      grad_grid: {values: [[[[11176, 0], [9064, 0]]]]}
  - <<: *cell_border
    name: cell_border_separate
    attrs: {padding_mode: border, coordinate_rounding: separate}
    expect:
      grad_grid: {values: [[[[11352, 0], [9064, 0]]]]}

  # A zero weight on a clamped index would give NaN at the first two points.
  - name: outside_taps_spread_nothing
    inputs:
      x: {values: [[[[.nan, 2, 4, .inf]]]]}
      grid: {values: [[[[-2, 0], [2, 0], [0, 0], [1, 0], [0, 1]]]]}
    expect:
      y: {values: [[[[0, 0, 3, .inf, 1.5]]]]}
    matrix: {tiling.variant: [gather, direct]}

  - &wild
    name: wild_coordinates_are_outside
    inputs:
      x: {values: [[[[1, 2, 3, 4]]]]}
      grid: {values: [[[[.nan, 0], [.inf, 0], [-.inf, 0], [1.0e+30, 0], [-1.0e+30, 0]]]]}
    expect:
      y: {values: [[[[0, 0, 0, 0, 0]]]]}
    matrix: {attrs.mode: [bilinear, nearest, bicubic]}
  - <<: *wild
    name: wild_coordinates_at_the_border
    attrs: {padding_mode: border}
    expect:
      y: {values: [[[[1, 4, 1, 4, 1]]]]}
  - <<: *wild
    name: wild_coordinates_reflected
    attrs: {padding_mode: reflection}
    expect:
      y: {values: [[[[1, 1, 1, 1, 1]]]]}
