"""NumPy arrays and PyTorch tensors, as the engine's tensors and back."""

import dataclasses
import math
import sys
from collections.abc import Sequence
from typing import Any, TypeVar, cast

import numpy as np

from . import _bulk, _formats, _memory

ArrayT = TypeVar("ArrayT")

# From the names of NumPy's extensions, and of PyTorch, to the engine's.
_NAMES = {name: name for name in _formats.NATIVE | {"complex32"}} | {
    theirs: ours for ours, modules in _formats.EXTENDED.items() for theirs in modules.values()
}
_TORCH_NAMES = {"float8_e8m0": "float8_e8m0fnu"}
_known: dict[Any, str] = {}  # since NumPy works out a dtype's name slowly


def dtype_name(dtype: Any, argument: str) -> str:
    """The engine's name for a dtype of either library, or for a name."""
    if isinstance(dtype, str):
        return _NAMES.get(dtype, dtype)
    if dtype not in _known:
        text = str(dtype)
        try:
            theirs = text[len("torch.") :] if text.startswith("torch.") else np.dtype(dtype).name
            _known[dtype] = _NAMES[theirs]
        except (KeyError, TypeError):
            raise TypeError(f"{argument} has the dtype {dtype}, which aivsim lacks") from None
    return _known[dtype]


def item_bytes(dtype: str) -> int:
    """Of an element in NumPy, which gives a 4-bit one a whole byte."""
    if dtype in _formats.NATIVE:
        return int(np.dtype(dtype).itemsize)
    return {"bfloat16": 2, "complex32": 4}.get(dtype, 1)


def stored_bytes(dtype: str, shape: Sequence[int]) -> int:
    count = math.prod(shape)
    return (count + 1) // 2 if _formats.is_packed(dtype) else count * item_bytes(dtype)


def is_torch(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def is_array(value: object) -> bool:
    return isinstance(value, (np.ndarray, np.generic)) or is_torch(value)


@dataclasses.dataclass(frozen=True, eq=False)
class Tensor:
    """A caller's array. `elements` shares its memory, with an integer type where NumPy has none."""

    dtype: str
    elements: Any
    is_torch: bool

    @property
    def form(self) -> dict[str, Any]:
        return {"shape": self.elements.shape, "dtype": self.dtype}

    @property
    def bytes(self) -> int:
        return stored_bytes(self.dtype, self.elements.shape)

    @property
    def lies_as_stored(self) -> bool:
        """Whether its memory has just the bytes that the device would hold."""
        flags = self.elements.flags
        is_plain = self.elements.dtype.isnative and not _formats.is_packed(self.dtype)
        return bool(flags.c_contiguous and flags.aligned and is_plain)

    def laid_over(self, data: Any) -> Any:
        """Flat bytes as an array of its shape and type, in this machine's byte order."""
        dtype = self.elements.dtype
        return data.view(dtype if dtype.isnative else dtype.newbyteorder()).reshape(
            self.elements.shape
        )

    def store(self, target: Any) -> None:
        """Writes it as the device holds it, to a flat array of that many bytes."""
        elements = self.elements
        if _formats.is_packed(self.dtype):
            target[:] = _formats.packed(elements.reshape(-1).view(np.uint8))
        else:
            _bulk.copy(self.laid_over(target), elements)

    def stored(self) -> Any:
        """Those bytes. They are the caller's own if they lie rightly already."""
        if self.lies_as_stored:
            return self.elements.reshape(-1).view(np.uint8)
        target = np.empty(self.bytes, np.uint8)
        self.store(target)
        return target

    def assign(self, data: Any) -> None:
        """The reverse of `store`."""
        elements = self.elements
        if _formats.is_packed(self.dtype):
            data = _formats.unpacked(data, elements.size)
        _bulk.copy(elements, self.laid_over(data))


def _from_torch(value: Any, argument: str) -> Tensor:
    torch = sys.modules["torch"]
    if value.device.type != "cpu":
        raise ValueError(f"{argument} is on the device {value.device}; pass {argument}.cpu()")
    if value.layout != torch.strided or value.is_nested:
        raise TypeError(f"{argument} must be a dense tensor")
    dtype = dtype_name(value.dtype, argument)
    if _formats.is_packed(dtype):
        raise TypeError(f"{argument} has the dtype {value.dtype}; pass an array of ml_dtypes")
    plain = value.detach().resolve_conj().resolve_neg()
    if dtype not in _formats.NATIVE:
        plain = plain.view({1: torch.uint8, 2: torch.int16, 4: torch.int32}[item_bytes(dtype)])
    elements = plain.numpy()
    if value.is_conj() or value.is_neg():
        elements.flags.writeable = False  # it is a copy
    return Tensor(dtype, elements, True)


def as_tensor(value: object, argument: str) -> Tensor:
    if is_torch(value):
        return _from_torch(value, argument)
    if not is_array(value) or hasattr(value, "mask"):
        raise TypeError(
            f"{argument} must be a NumPy array or a PyTorch tensor, not {type(value).__name__}"
        )
    elements = np.asarray(value)
    return Tensor(dtype_name(elements.dtype, argument), elements, False)


def _to_torch(data: Any, dtype: str, shape: Sequence[int], name: str) -> Any:
    torch = sys.modules["torch"]
    kind = getattr(torch, _TORCH_NAMES.get(dtype, dtype), None)
    if kind is None or _formats.is_packed(dtype):
        raise TypeError(f"the output {name} is {dtype}, which PyTorch lacks; pass NumPy arrays")
    if data.size == 0:
        return torch.empty(shape, dtype=kind)
    return torch.from_numpy(data).view(kind).reshape(shape)


def as_array(data: Any, form: dict[str, Any], wants_torch: bool) -> Any:
    """An array over an output's flat bytes."""
    dtype, shape = form["dtype"], form["shape"]
    if wants_torch:
        return _to_torch(data, dtype, shape, form["name"])
    if dtype == "complex32":  # as for a golden
        dtype, shape = "float16", [*shape, 2]
    if _formats.is_packed(dtype):
        data = _formats.unpacked(data, math.prod(shape))
    try:
        return data.view(_formats.dtype_named(dtype)).reshape(shape)
    except _formats.GoldenError as lack:
        raise ImportError(f"the output {form['name']} {lack}") from None


def share(array: ArrayT) -> ArrayT:
    """A copy of a NumPy array or PyTorch tensor, in memory that the workers read where it lies.

    Every call copies an ordinary input, which for a large one can take as long as a simple kernel.
    You may change the result between calls. After a fork, both processes may see such changes.

    Raises:
        TypeError, ValueError: It is no array that a call would take.
    """
    tensor = as_tensor(array, "array")
    data = _memory.allocate(tensor.elements.nbytes)
    copy = tensor.laid_over(data)
    _bulk.copy(copy, tensor.elements)
    if tensor.is_torch:
        copy = _to_torch(data, tensor.dtype, copy.shape, "array")
    return cast(ArrayT, copy)
