"""Goldens for the elementwise operators. The device promises 1 ULP, and Rsqrt is two of them."""

from collections.abc import Iterator

import torch
from golden import Case

DTYPES = ["float32", "float16", "bfloat16"]
UNARY = {
    "sqrt": torch.sqrt,
    "rsqrt": torch.rsqrt,
    "reciprocal": torch.reciprocal,
    "exp": torch.exp,
    "ln": torch.log,
}


def cases() -> Iterator[Case]:
    for dtype in DTYPES:
        case = Case(f"div_{dtype}", "div", dtype)
        z = case.uniform("x", [3, 1, 5], -4, 4) / case.uniform("y", [4, 1], 0.5, 2)
        yield case.expect("z", z, max_ulp=1)

    for number, (op, function) in enumerate(UNARY.items()):
        for dtype in ("float32", DTYPES[1 + number % 2]):
            case = Case(f"{op}_{dtype}", op, dtype)
            y = function(case.uniform("x", [41], 0.01, 9))
            yield case.expect("y", y, max_ulp=2 if op == "rsqrt" else 1)

    for dtype in DTYPES[1:]:
        case = Case(f"cast_to_{dtype}", "cast", attrs={"to": dtype})
        yield case.expect("y", case.uniform("x", [41], -70000, 70000), dtype, max_ulp=0)
    case = Case("cast_floor", "cast", attrs={"to": "int32", "round_mode": "CAST_FLOOR"})
    yield case.expect("y", case.uniform("x", [41], -9, 9).floor(), "int32")
