"""Goldens for interpolate and its gradient."""

from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from golden import Case

# name, dtype, shape, attributes
SETTINGS: list[tuple[str, str, list[int], dict[str, Any]]] = [
    ("nearest", "float16", [1, 2, 5, 7], {"mode": "nearest", "size": [8, 3]}),
    (
        "exact",
        "float32",
        [1, 3, 4, 5, 2],
        {
            "mode": "nearest-exact",
            "scale_factor": [1.7, 0.6, 1.5],
            "data_format": "NDHWC",
        },
    ),
    (
        "linear",
        "bfloat16",
        [2, 9, 3],
        {"mode": "linear", "scale_factor": 2.3, "data_format": "NWC"},
    ),
    (
        "bilinear",
        "float32",
        [1, 2, 10, 4],
        {"mode": "bilinear", "scale_factor": [0.75, 2.6]},
    ),
    (
        "corners",
        "float32",
        [1, 1, 3, 4, 5],
        {"mode": "trilinear", "size": [5, 1, 8], "align_corners": True},
    ),
    (
        "bicubic",
        "float32",
        [1, 5, 6, 2],
        {"mode": "bicubic", "size": [9, 4], "data_format": "NHWC"},
    ),
    (
        "bicubic_kept",
        "float16",
        [1, 1, 6, 2],
        {"mode": "bicubic", "scale_factor": [1.1, 3.5]},
    ),
    ("area", "float32", [1, 1, 3, 80], {"mode": "area", "size": [5, 2]}),
]


def resize(case: Case, x: torch.Tensor) -> Iterator[Case]:
    """The forward case and its gradient."""
    attrs = dict(case.attrs)
    last = attrs.pop("data_format", "").endswith("C")
    y = F.interpolate(x.movedim(-1, 1) if last else x, **attrs)
    y = y.movedim(1, -1) if last else y
    yield case.expect("y", y, max_ulp=0 if attrs["mode"].startswith("nearest") else None)
    yield case.gradient(y)


def cases() -> Iterator[Case]:
    for name, dtype, shape, attrs in SETTINGS:
        case = Case(name, "interpolate", dtype, attrs)
        yield from resize(case, case.uniform("x", shape))

    for mode in ("bilinear", "bicubic", "area"):
        case = Case(f"{mode}_specials", "interpolate", attrs={"mode": mode, "size": [14, 8]})
        x = case.uniform("x", [1, 1, 7, 11]).detach()
        x[0, 0, 0, 0], x[0, 0, 1, 9], x[0, 0, 6, 4] = torch.inf, torch.nan, -torch.inf
        yield next(resize(case, case.given("x", x)))
