"""Goldens for conv2d_transpose and its gradients."""

from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from golden import Case

NHWC = {"data_format": "NHWC"}

# name, dtype, x, weight, whether there is a bias, attributes
SETTINGS: list[tuple[str, str, list[int], list[int], bool, dict[str, Any]]] = [
    ("strided", "float32", [2, 3, 3, 4], [3, 2, 3, 3], True, {"stride": 2, "padding": 1}),
    ("same", "float32", [1, 4, 5, 3], [3, 2, 3, 3], False, {"padding": "SAME", **NHWC}),
    (
        "same_groups",
        "float32",
        [1, 3, 3, 4],
        [4, 3, 4, 2],
        True,
        {"padding": "SAME", "stride": [1, 3], "groups": 2, **NHWC},
    ),
    (
        "uneven",
        "float16",
        [1, 2, 4, 3],
        [2, 3, 2, 3],
        True,
        {"stride": [3, 2], "dilation": [2, 3], "padding": [2, 0, 1, 3], "output_padding": [2, 1]},
    ),
    ("depthwise", "bfloat16", [1, 3, 3, 5], [5, 2, 2, 2], True, {"stride": 2, "groups": 5, **NHWC}),
]


def pair(value: int | list[int]) -> list[int]:
    return value if isinstance(value, list) else [value, value]


def crops(attrs: dict[str, Any], kernel: torch.Size, side: int) -> tuple[int, int]:
    """What is taken off each end of the full result. A negative crop adds to it."""
    padding = attrs.get("padding", 0)
    if padding == "SAME":
        extent = pair(attrs.get("dilation", 1))[side] * (kernel[side] - 1) + 1
        total = extent - pair(attrs.get("stride", 1))[side]
        before = max(total, 0) // 2
        after = total - before
    else:
        numbers = pair(0 if padding == "VALID" else padding)
        before, after = numbers[2 * side :][:2] if len(numbers) == 4 else pair(numbers[side])
    return before, after - pair(attrs.get("output_padding", 0))[side]


def convolve(
    attrs: dict[str, Any], x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None
) -> torch.Tensor:
    """PyTorch pads both ends alike, so this crops its unpadded result."""
    last = attrs.get("data_format") == "NHWC"
    window = {name: attrs[name] for name in ("stride", "dilation", "groups") if name in attrs}
    full = F.conv_transpose2d(x.movedim(-1, 1).contiguous() if last else x, weight, **window)
    top, bottom = crops(attrs, weight.shape[2:], 0)
    left, right = crops(attrs, weight.shape[2:], 1)
    y = F.pad(F.pad(full, (0, -right, 0, -bottom)), (-left, 0, -top, 0))
    if bias is not None:
        y = y + bias[:, None, None]
    return y.movedim(1, -1) if last else y


def cases() -> Iterator[Case]:
    for name, dtype, x_shape, weight_shape, has_bias, attrs in SETTINGS:
        case = Case(name, "conv2d_transpose", dtype, attrs)
        x, weight = case.uniform("x", x_shape), case.uniform("weight", weight_shape)
        channels = weight_shape[1] * attrs.get("groups", 1)
        y = convolve(attrs, x, weight, case.uniform("bias", [channels]) if has_bias else None)
        yield case.expect("y", y)
        yield case.gradient(y)
