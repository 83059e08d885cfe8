"""A case whose expected values come from PyTorch. A family module yields these from `cases()`:

    case = Case("scaled", "interpolate", "float16", attrs={"size": [5, 7]})
    y = F.interpolate(case.uniform("x", [1, 2, 3, 4]), size=[5, 7])
    yield case.expect("y", y)
    yield case.gradient(y)

Inputs are rounded to their dtype and handed out as float64. Each result is rounded once.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

# The tolerance rule. rtol is one step of a 16-bit type, or about 100 roundings of a float32. atol
# allows for sums that cancel: it is relative to the largest finite expected value.
RTOL = {"float32": 1e-5, "float16": 2.0**-10, "bfloat16": 2.0**-7}
ATOL_OF_LARGEST = 2e-6


def to_bfloat16(values: NDArray[np.float64]) -> NDArray[np.float32]:
    """Rounds to nearest even in one step; PyTorch would go through float32."""
    step = np.maximum(np.frexp(values)[1], -125) - 8
    return np.asarray(np.ldexp(np.rint(np.ldexp(values, -step)), step), dtype=np.float32)


@dataclass(frozen=True)
class Stored:
    """Values that `dtype` holds exactly, and the rule by which an output is judged."""

    values: NDArray[Any]
    dtype: str
    rule: dict[str, float] = field(default_factory=dict)

    @staticmethod
    def rounded(values: ArrayLike | torch.Tensor, dtype: str) -> Stored:
        array = np.asarray(values.detach() if isinstance(values, torch.Tensor) else values)
        with np.errstate(over="ignore"):
            if dtype == "bfloat16":
                return Stored(to_bfloat16(array.astype(np.float64, order="C")), dtype)
            return Stored(array.astype(dtype, order="C"), dtype)

    def as_saved(self) -> NDArray[Any]:
        """NumPy has no bfloat16, so its bits are saved as two-byte records."""
        if self.dtype != "bfloat16":
            return self.values
        return np.asarray(self.values.view(np.uint32) >> 16, dtype=np.uint16).view("V2")


def tolerance(expected: Stored) -> dict[str, float]:
    finite = expected.values[np.isfinite(expected.values)]
    atol = ATOL_OF_LARGEST * float(np.abs(finite).max(initial=0))
    if expected.dtype == "float16":
        atol = max(atol, 2.0**-24)  # one step among the subnormals
    return {"rtol": RTOL[expected.dtype], "atol": float(f"{atol:.2g}")}


@dataclass
class Case:
    """`keys` holds any other case keys, such as `device` and `tiling`."""

    name: str
    op: str
    dtype: str = "float32"
    attrs: dict[str, Any] = field(default_factory=dict)
    keys: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, Stored] = field(default_factory=dict)
    expected: dict[str, Stored] = field(default_factory=dict)
    leaves: dict[str, torch.Tensor] = field(default_factory=dict)

    def given(
        self, name: str, values: ArrayLike | torch.Tensor, dtype: str | None = None
    ) -> torch.Tensor:
        """Adds an input, and returns it as a float64 tensor that autograd follows."""
        self.inputs[name] = Stored.rounded(values, dtype or self.dtype)
        exact = self.inputs[name].values.astype(np.float64)
        self.leaves[name] = torch.tensor(exact, requires_grad=True)
        return self.leaves[name]

    def uniform(
        self,
        name: str,
        shape: Sequence[int],
        low: float = -1,
        high: float = 1,
        dtype: str | None = None,
    ) -> torch.Tensor:
        """Adds a random input, which depends only on its name and the case's."""
        # Unlike NumPy's newer generators, RandomState keeps its stream from release to release.
        random = np.random.RandomState(zlib.crc32(f"{self.name}.{name}".encode()))
        return self.given(name, random.uniform(low, high, tuple(shape)), dtype)

    def expect(
        self, name: str, values: torch.Tensor, dtype: str | None = None, max_ulp: int | None = None
    ) -> Case:
        """Adds an output. Integers must be equal; floats follow `max_ulp`, or else the rule."""
        stored = Stored.rounded(
            values, dtype or (self.dtype if values.is_floating_point() else "int64")
        )
        by_rule = max_ulp is None and stored.dtype in RTOL
        rule: dict[str, float] = tolerance(stored) if by_rule else {"max_ulp": max_ulp or 0}
        self.expected[name] = replace(stored, rule=rule)
        return self

    def gradient(self, y: torch.Tensor, without: Sequence[str] = ()) -> Case:
        """The case for OP_grad, with a random grad_y and every input not named in `without`."""
        leaves = {name: leaf for name, leaf in self.leaves.items() if name not in without}
        inputs = {name: self.inputs[name] for name in leaves}
        case = Case(
            f"{self.name}_grad", f"{self.op}_grad", self.dtype, self.attrs, self.keys, inputs
        )
        grad_y = case.uniform("grad_y", y.shape)
        grads = torch.autograd.grad(y, list(leaves.values()), grad_y, materialize_grads=True)
        for name, grad in zip(leaves, grads, strict=True):
            case.expect(f"grad_{name}", grad)
        return case
