"""Numbers and dicts as the bytes of a kernel's own types."""

import math
import numbers
import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from . import _arrays, _options
from ._results import Json


def scalar_dtype(layout: Json) -> str | None:
    """The dtype of a type that is one number."""
    if [field["name"] for field in layout["fields"]] != [""]:
        return None
    (field,) = layout["fields"]
    return "bool" if field["kind"] == "bool" else f"{field['kind']}{8 * field['size']}"


def _bfloat(value: float) -> bytes:
    """Rounds once, to nearest even."""
    if math.isfinite(value) and value != 0:
        step = 2.0 ** max(math.frexp(value)[1] - 8, -133)
        value = math.copysign(round(value / step) * step, value)
    return struct.pack("<f", value)[2:]


def _number(value: Any, field: Json, argument: str) -> bytes:
    kind, size = field["kind"], field["size"]
    if _arrays.is_array(value) and value.ndim == 0:
        value = value.item()
    if kind == "pointer":
        if value is not None:
            raise TypeError(f"{argument} is a pointer inside a struct, so it takes only None")
        return bytes(size)
    if kind in ("float", "bfloat"):
        if not isinstance(value, numbers.Real):
            raise TypeError(f"{argument} must be a number, not {type(value).__name__}")
        try:
            if kind == "bfloat":
                return _bfloat(float(value))
            return struct.pack({2: "<e", 4: "<f", 8: "<d"}[size], float(value))
        except OverflowError:
            raise ValueError(f"{argument} is {value}, too large for {kind}{8 * size}") from None
    least = -(1 << 8 * size - 1) if kind == "int" else 0
    greatest = 1 if kind == "bool" else least + (1 << 8 * size) - 1
    value = int(value) if isinstance(value, bool) else value
    whole = _options.whole_number(value, argument, least, greatest)
    return whole.to_bytes(size, "little", signed=kind == "int")


def _is_sequence(value: object) -> bool:
    return isinstance(value, (list, tuple, range))


def _flatten(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """The names are those of a layout's fields: "base.rows", "parts[1].size"."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flatten(item, f"{name}.{key}" if name else str(key))
    elif _is_sequence(value) and any(isinstance(item, Mapping) for item in value):
        for index, item in enumerate(value):
            yield from _flatten(item, f"{name}[{index}]")
    else:
        yield name, value


def _elements(value: Any, field: Json, argument: str) -> bytes:
    if not _is_sequence(value) and not _arrays.is_array(value):
        raise TypeError(f"{argument} must be a list, not {type(value).__name__}")
    items = np.array(value.tolist() if _arrays.is_array(value) else value, object)
    # Rows that are too short would move the later ones.
    if items.size > field["count"] or (items.ndim > 1 and items.size != field["count"]):
        raise ValueError(f"{argument} has room for {field['count']} numbers, not {items.size}")
    return b"".join(_number(item, field, f"{argument}[{i}]") for i, item in enumerate(items.flat))


def _may_lack(name: str, given: Mapping[str, Any]) -> bool:
    """Whether it is in one of the later structs of an array, of which nothing is given."""
    starts = [name[: end.end()] for end in re.finditer(r"\[[1-9]\d*\]\.", name)]
    return any(not any(key.startswith(start) for key in given) for start in starts)


def pack(value: Any, layout: Json, argument: str) -> bytes:
    """A number, or a struct. Its padding, and the rest of each array, are zeros."""
    fields = {field["name"]: field for field in layout["fields"]}
    if "" in fields:
        return _number(value, fields[""], argument)
    if not isinstance(value, Mapping):
        raise TypeError(
            f"{argument} must be a dict with the fields of {layout['name']}, "
            f"not {type(value).__name__}"
        )
    given = dict(_flatten(value, ""))
    data = bytearray(layout["size"])
    for name, item in given.items():
        if name not in fields:
            hint = _options.suggestion(name, fields)
            raise TypeError(f"{argument}: {layout['name']} has no field {name!r}; {hint}")
        field = fields[name]
        part = (_elements if field["count"] else _number)(item, field, f"{argument}.{name}")
        data[field["offset"] : field["offset"] + len(part)] = part
    for name in fields:
        if name not in given and not _may_lack(name, given):
            raise TypeError(f"{argument} lacks the field {name} of {layout['name']}")
    return bytes(data)


def find_struct(value: Mapping[str, Any], structs: Sequence[Json], argument: str) -> Json:
    """For a GM_ADDR, which has no type: the source's struct that is most like the dict."""
    names = {name for name, _ in _flatten(value, "")}
    tops = {re.split(r"[.\[]", name)[0] for name in names}

    def likeness(layout: Json) -> tuple[int, int]:
        own = {re.split(r"[.\[]", field["name"])[0] for field in layout["fields"]}
        return len(own & tops), -len(own ^ tops)

    best = max(structs, key=likeness, default=None)
    if best is None or likeness(best)[0] == 0:
        raise TypeError(f"{argument}: the source uses no struct with the fields {sorted(tops)}")
    for other in structs:
        if likeness(other) == likeness(best) and other["fields"] != best["fields"]:
            raise TypeError(
                f"{argument} could be a {best['name']} or a {other['name']}; declare the parameter "
                f"as `__gm__ {best['name']} *`, or pass its bytes as an array"
            )
    return best
