"""Tensors between aivsim's shared memory and NumPy."""

import math
import mmap
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

Description = dict[str, Any]
NATIVE = {"bool", "float16", "float32", "float64"} | {
    f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
}


class GoldenError(Exception):
    """A fault that needs no traceback."""


def dtype_named(name: str) -> Any:
    if name != "bfloat16":
        return np.dtype(name)
    try:
        import ml_dtypes
    except ImportError:
        raise GoldenError(
            f"needs the module ml_dtypes for bfloat16, and {sys.executable} lacks it"
        ) from None
    return np.dtype(ml_dtypes.bfloat16)


class SharedMemory:
    """One call's data. What a golden does to its inputs stays its own."""

    def __init__(self, file: int) -> None:
        self.file = file
        self.end = os.fstat(file).st_size
        self.view = mmap.mmap(file, self.end, access=mmap.ACCESS_COPY) if self.end else None

    def read(self, tensor: Description, widen_bfloat16: bool) -> Any:
        widen = widen_bfloat16 and tensor["dtype"] == "bfloat16"
        dtype = dtype_named("uint16" if widen else tensor["dtype"])
        count = math.prod(tensor["shape"])
        if self.view is None or count == 0:
            array = np.empty(0, dtype)
        else:
            array = np.frombuffer(self.view, dtype, count, tensor["offset"])
        if widen:
            array = (array.astype(np.uint32) << 16).view(np.float32)
        return array.reshape(tensor["shape"])

    def write(self, array: Any) -> Description:
        tensor = {"dtype": array.dtype.name, "shape": list(array.shape), "offset": self.end}
        rest = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        while rest.size > 0:
            written = os.pwrite(self.file, rest, self.end)
            self.end += written
            rest = rest[written:]
        return tensor


def flatten(value: Any) -> Iterator[Any]:
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from flatten(item)
    else:
        yield value


def as_array(value: Any, name: str) -> Any:
    """What a golden gave for a tensor, as an array of a dtype that aivsim has."""
    if hasattr(value, "detach"):  # PyTorch, which cannot hand bfloat16 to NumPy
        value = value.detach().cpu()
        if str(value.dtype) == "torch.bfloat16":
            value = value.float()
        value = value.numpy()
    array = np.asarray(value)
    if array.dtype.name == "bfloat16":
        return array
    if array.dtype.kind == "f" and array.dtype.itemsize > 8:
        return array.astype(np.float64)
    if array.dtype.name not in NATIVE:
        kind = type(value).__name__ if array.dtype.kind in "OUS" else array.dtype.name
        raise GoldenError(f"returned a value of type {kind} for {name}, not an array of numbers")
    return array.astype(array.dtype.name, copy=False)  # in this machine's byte order


def with_shape(array: Any, tensor: Description, by_count: bool) -> Any:
    shape = tuple(tensor["shape"])
    if array.shape != shape and not (by_count and array.size == math.prod(shape)):
        raise GoldenError(
            f"returned the shape {list(array.shape)} for {tensor['name']}, which has {list(shape)}"
        )
    return array.reshape(shape)
