"""Tensors between aivsim's shared memory and NumPy. The Python module has this file too."""

import importlib
import math
import mmap
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

Description = dict[str, Any]
NATIVE = {"bool", "float16", "float32", "float64", "complex64"} | {
    f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
}
# The modules that add the other types to NumPy, and their names there. TTK uses the first of each.
EXTENDED = {
    "bfloat16": {"ml_dtypes": "bfloat16"},
    "int4": {"ml_dtypes": "int4"},
    "float8_e4m3fn": {"ml_dtypes": "float8_e4m3fn"},
    "float8_e5m2": {"ml_dtypes": "float8_e5m2"},
    "float8_e8m0": {"en_dtypes": "float8_e8m0", "ml_dtypes": "float8_e8m0fnu"},
    "hifloat8": {"en_dtypes": "hifloat8"},
    "float4_e2m1": {"en_dtypes": "float4_e2m1", "ml_dtypes": "float4_e2m1fn"},
    "float4_e1m2": {"en_dtypes": "float4_e1m2"},
}
EXTENDED_NAMES = {name for modules in EXTENDED.values() for name in modules.values()}


class GoldenError(Exception):
    """A fault that needs no traceback."""


def dtype_named(name: str) -> Any:
    if name not in EXTENDED:
        return np.dtype(name)
    for module, attribute in EXTENDED[name].items():
        try:
            return np.dtype(getattr(importlib.import_module(module), attribute))
        except (ImportError, AttributeError):
            continue
    raise GoldenError(
        f"needs the module {' or '.join(EXTENDED[name])} for {name}, and {sys.executable} lacks it"
    )


def is_packed(name: str) -> bool:
    """aivsim keeps two such elements in a byte, and NumPy one."""
    return name.startswith(("int4", "float4"))


def packed(elements: Any) -> Any:
    """From flat bytes with an element each, to bytes with two."""
    even = np.pad(elements & 15, (0, elements.size % 2))
    return even[::2] | even[1::2] << 4


def unpacked(pairs: Any, count: int) -> Any:
    return np.stack([pairs & 15, pairs >> 4], -1).reshape(-1)[:count]


class SharedMemory:
    """One call's data. What a golden does to its inputs stays its own."""

    def __init__(self, file: int) -> None:
        self.file = file
        self.end = os.fstat(file).st_size
        self.view = mmap.mmap(file, self.end, access=mmap.ACCESS_COPY) if self.end else None

    def read(self, tensor: Description, widen_bfloat16: bool) -> Any:
        widen = widen_bfloat16 and tensor["dtype"] == "bfloat16"
        if tensor["dtype"] == "complex32":  # as in TTK
            return self.read({**tensor, "dtype": "float16", "shape": [*tensor["shape"], 2]}, False)
        dtype = dtype_named("uint16" if widen else tensor["dtype"])
        count = math.prod(tensor["shape"])
        if self.view is None or count == 0:
            array = np.empty(0, dtype)
        elif is_packed(tensor["dtype"]):
            pairs = np.frombuffer(self.view, np.uint8, (count + 1) // 2, tensor["offset"])
            array = unpacked(pairs, count).view(dtype)
        else:
            array = np.frombuffer(self.view, dtype, count, tensor["offset"])
        if widen:
            array = (array.astype(np.uint32) << 16).view(np.float32)
        return array.reshape(tensor["shape"])

    def write(self, array: Any) -> Description:
        tensor = {"dtype": array.dtype.name, "shape": list(array.shape), "offset": self.end}
        rest = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        if is_packed(array.dtype.name):
            rest = packed(rest)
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
    if hasattr(value, "detach"):  # PyTorch, which cannot hand the narrow floats to NumPy
        value = value.detach().cpu()
        if str(value.dtype).startswith(("torch.bfloat16", "torch.float8")):
            value = value.float()
        value = value.numpy()
    array = np.asarray(value)
    if array.dtype.name in EXTENDED_NAMES:
        return array
    if array.dtype.kind == "c":
        return array.astype(np.complex64)
    if array.dtype.kind == "f" and array.dtype.itemsize > 8:
        return array.astype(np.float64)
    if array.dtype.name not in NATIVE:
        kind = type(value).__name__ if array.dtype.kind in "OUS" else array.dtype.name
        raise GoldenError(f"returned a value of type {kind} for {name}, not an array of numbers")
    return array.astype(array.dtype.name, copy=False)  # in this machine's byte order


def as_output(array: Any, output: Description) -> Any:
    """Reads the stand-ins that goldens use for the types that NumPy lacks."""
    dtype = output["dtype"]
    if dtype == "complex32" and array.dtype.kind == "f" and array.shape[-1:] == (2,):
        return np.ascontiguousarray(array, np.float32).view(np.complex64)[..., 0]
    if "float8" in dtype and array.dtype.name in ("int8", "uint8"):
        return array.view(dtype_named(dtype))
    return array


def as_input(array: Any, tensor: Description) -> Any:
    """What a hook gave for an input, with the bytes that the input has."""
    if tensor["dtype"] == "complex32":
        if array.dtype.kind == "c":
            array = np.stack([array.real, array.imag], -1)
        return as_input(array, {**tensor, "dtype": "float16", "shape": [*tensor["shape"], 2]})
    array = with_shape(array, tensor, by_count=True)
    return array.astype(dtype_named(tensor["dtype"]), copy=False)


def with_shape(array: Any, tensor: Description, by_count: bool) -> Any:
    shape = tuple(tensor["shape"])
    if array.shape != shape and not (by_count and array.size == math.prod(shape)):
        raise GoldenError(
            f"returned the shape {list(array.shape)} for {tensor['name']}, which has {list(shape)}"
        )
    return array.reshape(shape)
