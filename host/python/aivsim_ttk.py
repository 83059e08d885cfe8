"""The conventions of TTK, the vendor's test kit: where a golden is, and what it is given."""

import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np
from aivsim_arrays import Description, GoldenError, flatten

GREATEST = {"float16": 65504.0, "bfloat16": 3.3895313892515355e38, "float32": 3.4028234663852886e38}
CHIPS = {"ascend910b": ("Ascend910B", "Ascend910B1"), "ascend950": ("Ascend950", "Ascend950")}
WORDS = {"true": True, "false": False, "null": None}


@dataclass
class Plugin:
    """What the files register for one operator."""

    golden: Callable[..., Any]
    hook: Callable[..., Any] | None = None
    tolerance: dict[str, Any] = field(default_factory=dict)
    pre_compare: Callable[..., Any] | None = None
    compare: Callable[..., Any] | None = None


class Number(np.ndarray):  # type: ignore[type-arg]
    """TTK gives a scalar the shape (1,), which int() and float() took until NumPy 2.4."""

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())


def as_number(value: Any) -> Any:
    return value.view(Number) if isinstance(value, np.ndarray) and value.size == 1 else value


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def resolve(module: ModuleType, entry: Any) -> Any:
    if not isinstance(entry, str):
        return entry
    if hasattr(module, entry):
        return getattr(module, entry)
    if "." in entry:
        return pkgutil.resolve_name(entry)
    raise GoldenError(f"registers {entry}, which it does not define")


def table_of(module: ModuleType, name: str) -> dict[str, Any]:
    table = getattr(module, name, {})
    if not isinstance(table, dict):  # Python gives every module a __spec__ of its own
        return {}
    return dict(table if name == "__spec__" else table.get("kernel", {}))


def registered(modules: list[ModuleType], table: str, names: list[str]) -> Any:
    for name in names:
        for module in modules:
            for key, entry in table_of(module, table).items():
                if plain(key) == plain(name):
                    return resolve(module, entry)
    return None


def find_plugin(modules: list[ModuleType], names: list[str]) -> Plugin:
    """`modules` starts with the golden's own. `names` are the operator's."""
    spec = registered(modules, "__spec__", names)
    golden = resolve(modules[0], getattr(spec, "golden", None))
    golden = golden or registered(modules, "__golden__", names)
    if golden is None:
        known = [*table_of(modules[0], "__golden__"), *table_of(modules[0], "__spec__")]
        raise GoldenError(
            f"registers no kernel golden for {names[0]} in __golden__ or __spec__"
            + (f", only for {', '.join(known)}" if known else "")
            + "; to call a plain function, write FILE.py:NAME"
        )
    return Plugin(
        golden,
        getattr(spec, "customize_inputs", None) or registered(modules, "__input__", names),
        getattr(spec, "tolerance", None) or {},
        resolve(modules[0], getattr(spec, "pre_compare", None)),
        resolve(modules[0], getattr(spec, "compare", None)),
    )


def misplaced(golden: Callable[..., Any], inputs: list[Any]) -> str:
    """Inputs go by position. If the golden has their names in another order, says which."""
    try:
        parameters = list(inspect.signature(golden).parameters)[: len(inputs)]
    except ValueError:  # it is built in
        return ""
    firsts = [next(flatten(entry), {"name": ""}) for entry in inputs]
    names = [tensor["name"].partition("[")[0] for tensor in firsts]
    return ", ".join(
        f"{name} as {parameter}"
        for name, parameter in zip(names, parameters, strict=False)
        if name != parameter and name in parameters and parameter in names
    )


def standards(plugin: Plugin) -> dict[str, Any]:
    """The spec's standard and threshold for each dtype."""
    return {
        str(dtype): {
            "standard": str(entry.get("standard", "")).lower(),
            "threshold": float(entry.get("threshold") or 0),
        }
        for dtype, entry in plugin.tolerance.items()
        if entry
    }


def literal(node: Any) -> Any:
    """A value as the case wrote it. A word without quotes comes as {"word": text}."""
    if isinstance(node, list):
        return [literal(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "map" in node:
        return {key: literal(item) for key, item in node["map"].items()}
    for parse in (int, float):
        try:
            return parse(node["word"])
        except ValueError:
            continue
    return WORDS.get(node["word"].lower(), node["word"])


def nested(entries: list[Any], read: Callable[[Description], Any]) -> tuple[Any, ...]:
    return tuple(nested(e, read) if isinstance(e, list) else read(e) for e in entries)


def shape_of(tensor: Description, key: str = "shape") -> tuple[int, ...] | None:
    return tuple(tensor[key if key in tensor else "shape"]) if "shape" in tensor else None


def extra_keywords(request: dict[str, Any]) -> dict[str, Any]:
    short, full = CHIPS[request["chip"]]
    keywords = {
        "short_soc_version": short,
        "full_soc_version": full,
        "testcase_name": request["case"],
        "golden_mode": "Enable",
        "input_ranges": nested(request["inputs"], lambda t: tuple(map(float, t["range"]))),
    }
    for side in ("input", "output"):
        tensors = request[f"{side}s"]
        keywords |= {
            f"{side}_dtypes": nested(tensors, lambda t: t.get("dtype")),
            f"{side}_formats": nested(tensors, lambda t: t["format"]),
            f"{side}_ori_formats": nested(tensors, lambda t: t.get("ori_format", t["format"])),
            f"{side}_ori_shapes": nested(tensors, lambda t: shape_of(t, "ori_shape")),
        }
    return keywords


def holds_exact_integers(array: Any) -> bool:
    if array.dtype.name not in ("float32", "float64"):
        return False
    limit = 2.0 ** (np.finfo(array.dtype).nmant + 1)
    return bool(np.all((np.abs(array) <= limit) & (np.trunc(array) == array)))


def as_compared(array: Any, output: Description) -> Any:
    """TTK does not round a wider golden, but takes what passes the dtype's range for infinite."""
    if "int" in output["dtype"] and holds_exact_integers(array):
        return array.astype(np.int64)
    is_integer = array.dtype.kind in "iub" or array.dtype.name == "int4"
    if array.dtype.kind == "c" and "complex" in output["dtype"]:
        return array
    if array.dtype.kind == "c" or ("float" not in output["dtype"] and not is_integer):
        raise GoldenError(
            f"returned {array.dtype.name} for {output['name']}, which is {output['dtype']}"
        )
    greatest = GREATEST.get(output["dtype"])
    if greatest is None or is_integer or array.dtype.name == output["dtype"]:
        return array
    wide = array.astype(np.float64)
    return np.where(np.abs(wide) > greatest, np.copysign(np.inf, wide), wide)
