"""Goldens for grid_sample and its gradient."""

from collections.abc import Iterator

import torch
import torch.nn.functional as F
from golden import Case

# dtype, shape of x, mode, padding_mode, align_corners
SETTINGS = [
    ("float32", [2, 2, 4, 5], "bilinear", "zeros", False),
    ("float16", [1, 3, 5, 4], "bilinear", "border", True),
    ("float32", [1, 2, 3, 4], "bilinear", "reflection", False),
    ("bfloat16", [1, 2, 4, 4], "nearest", "reflection", False),
    ("float32", [1, 2, 5, 4], "bicubic", "zeros", True),
    ("float32", [1, 2, 3, 5], "bicubic", "reflection", False),
    ("float32", [1, 2, 3, 2, 5], "bilinear", "reflection", True),
    ("float16", [1, 2, 2, 3, 4], "nearest", "border", False),
]


def cases() -> Iterator[Case]:
    for dtype, shape, mode, padding, align in SETTINGS:
        axes = len(shape) - 2
        attrs = {"mode": mode, "padding_mode": padding, "align_corners": align}
        case = Case(f"{mode}_{padding}_{len(shape)}d", "grid_sample", dtype, attrs)
        x = case.uniform("x", shape)
        # Sixteenths give the same coordinates in every precision, and often hit ties and borders.
        reach = 3.5 if padding == "reflection" else 1.4
        drawn = case.uniform("grid", [shape[0], *[2, 3, 7][-axes:], axes], -reach, reach)
        grid = case.given("grid", torch.round(drawn * 16) / 16)
        y = F.grid_sample(x, grid, mode, padding, align)
        yield case.expect("y", y)
        yield case.gradient(y)
