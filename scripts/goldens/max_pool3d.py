"""Goldens for max_pool3d and its gradient."""

from collections.abc import Iterator

import torch
import torch.nn.functional as F
from golden import Case

# name, dtype, shape, kernel_size, strides, pad_list, dilation, ceil_mode, data_format
SETTINGS = [
    ("ceil", "float32", [1, 2, 6, 6, 5], 3, 2, 0, 1, True, "NCDHW"),
    ("padded", "float16", [2, 1, 4, 5, 6], [2, 3, 4], [1, 2, 3], [1, 1, 2], 1, False, "NCDHW"),
    ("dilated", "bfloat16", [1, 5, 6, 7, 2], [2, 2, 3], [2, 1, 2], 1, [3, 2, 2], True, "NDHWC"),
    ("channels", "float32", [1, 3, 3, 4, 9], 2, [1, 2, 1], [0, 1, 0], 1, True, "NDHWC"),
]
ATTRS = ["kernel_size", "strides", "pad_list", "dilation", "ceil_mode", "data_format"]


def pool(case: Case, x: torch.Tensor) -> Iterator[Case]:
    """The forward case and its gradient."""
    *window, data_format = (case.attrs[name] for name in ATTRS)
    last = data_format == "NDHWC"
    y, indices = F.max_pool3d_with_indices(x.movedim(-1, 1) if last else x, *window)
    if last:
        y, indices = y.movedim(1, -1), indices.movedim(1, -1)
    yield case.expect("y", y, max_ulp=0).expect("indices", indices)
    yield case.gradient(y)


def cases() -> Iterator[Case]:
    for name, dtype, shape, *attrs in SETTINGS:
        case = Case(name, "max_pool3d", dtype, dict(zip(ATTRS, attrs, strict=True)))
        yield from pool(case, case.uniform("x", shape))

    case = Case(
        "ties", "max_pool3d", attrs=dict(zip(ATTRS, [2, 1, 1, 1, False, "NCDHW"], strict=True))
    )
    drawn = case.uniform("x", [1, 1, 3, 4, 5], 0, 12).long()
    few = torch.tensor([-torch.inf] * 7 + [-0.0, 0.0, 1.0, 1.0, torch.nan])
    yield from pool(case, case.given("x", few[drawn]))
