"""From Python's values to those of a case. Whether they suit is for the engine to say."""

import difflib
import enum
import math
import numbers
import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from . import _arrays

StrPath = str | os.PathLike[str]

CASE_KEYS = ("device", "precision", "tiling", "seed", "timeout")
OPTIONS = (*CASE_KEYS, "check", "threads")
_MOST_THREADS = 256


def plain(value: Any, argument: str) -> Any:
    """The value as JSON can hold it."""
    if isinstance(value, enum.Enum):
        value = value.value
    elif _arrays.is_array(value):
        value = value.tolist()
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item, argument) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [plain(item, argument) for item in value]
    raise TypeError(f"{argument} cannot take a value of type {type(value).__name__}")


def whole_number(value: object, argument: str, least: int, greatest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{argument} must be an integer, not {type(value).__name__}")
    if not least <= int(value) <= greatest:
        raise ValueError(f"{argument} must be from {least} to {greatest}, not {value}")
    return int(value)


def flag(value: object, argument: str) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{argument} must be True or False, not {type(value).__name__}")
    return value


def mapping(value: object, argument: str) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise TypeError(f"{argument} must be a dict, not {type(value).__name__}")
    return value or {}


def path(value: object, argument: str) -> str:
    """Absolute, so that it outlasts a change of the working folder."""
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(f"{argument} must be a path, not {type(value).__name__}")
    return os.path.join(os.getcwd(), os.fsdecode(value))


def paths(values: object, argument: str) -> list[str]:
    if isinstance(values, Iterable) and not isinstance(values, (str, bytes)):
        return [path(value, argument) for value in values]
    return [path(values, argument)]


def suggestion(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name, known, 1)
    return f"did you mean {close[0]}?" if close else f"there are: {', '.join(known) or 'none'}"


def check_keywords(function: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"{function} has no argument {name!r}; {suggestion(name, known)}")


def case_keys(options: Mapping[str, Any]) -> dict[str, Any]:
    keys = {key: plain(options[key], key) for key in CASE_KEYS if options.get(key) is not None}
    device = keys.get("device")
    if isinstance(device, str) and ("." in device or "/" in device):
        keys["device"] = path(device, "device")
    return keys


def server_arguments(options: Mapping[str, Any]) -> tuple[str, ...]:
    arguments = [] if flag(options.get("check", True), "check") else ["--no-check"]
    if options.get("threads") is not None:
        arguments.append(
            f"--threads={whole_number(options['threads'], 'threads', 1, _MOST_THREADS)}"
        )
    return tuple(arguments)
