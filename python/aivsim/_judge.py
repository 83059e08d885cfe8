"""The engine's judge, for arrays."""

import json
import warnings
from typing import Any

from . import _arrays, _options
from ._arrays import Tensor
from ._binding import binding
from ._results import Json, KernelWarning, text_of


def _ask(request: Json, tensors: dict[str, Tensor]) -> Json:
    ffi, lib = binding()
    forms = {name: tensor.form for name, tensor in tensors.items()}
    data = [ffi.from_buffer(tensor.stored()) for tensor in tensors.values()]
    text = json.dumps({**request, **forms}).encode()
    answer = lib.aivpy_judge(text, *data, *[ffi.NULL] * (3 - len(data)))
    if answer == ffi.NULL:
        raise MemoryError
    return dict(json.loads(ffi.string(ffi.gc(answer, lib.aivpy_free))))


def _check_forms(tensors: dict[str, Tensor]) -> None:
    __tracebackhide__ = True
    actual = tensors["actual"]
    for name, tensor in tensors.items():
        if tensor.elements.shape != actual.elements.shape:
            raise AssertionError(
                f"actual has the shape {actual.elements.shape}, but {name} has "
                f"{tensor.elements.shape}"
            )
        if tensor.dtype.startswith("complex") != actual.dtype.startswith("complex"):
            raise AssertionError(f"actual is {actual.dtype}, but {name} is {tensor.dtype}")


def assert_close(
    actual: Any,
    expected: Any,
    *,
    max_ulp: int | None = None,
    inexact_share: float | None = None,
    rtol: float | None = None,
    atol: float | None = None,
    standard: str | None = None,
    share: float | None = None,
    round_expected: bool | None = None,
    competitor: Any = None,
    level: int | None = None,
) -> None:
    """Raises AssertionError, with the worst elements, unless `actual` passes the rule.

    The keywords are those of a case's `tolerance`. With none, the rule is the default for a Python
    golden. `expected` may have a wider dtype; distances count in steps of the dtype of `actual`.

    Args:
        max_ulp: No element may be more steps than this from the expected value.
        inexact_share: At most this share of the elements may be off at all.
        rtol, atol: |actual - expected| <= atol + rtol * |expected|, or a standard's own figures.
        standard: "mix_tolerance", "stat_rel_err", "close", "binary_equal" or "cross_check".
        share: Of the elements, that may fail under "close" and "mix_tolerance".
        round_expected: Round `expected` to the dtype of `actual` first.
        competitor: The third array of "cross_check", which is then the rule.
        level: Of "cross_check": 0, 1 (the default) or 2.
    """
    __tracebackhide__ = True
    keys = {
        "max_ulp": max_ulp, "inexact_share": inexact_share, "rtol": rtol, "atol": atol,
        "standard": standard, "share": share, "round_expected": round_expected,
    }  # fmt: skip
    rule = {key: _options.plain(value, key) for key, value in keys.items() if value is not None}
    arrays = {"actual": actual, "expected": expected}
    if competitor is not None:
        arrays["competitor"] = competitor
        for key, value in rule.items():
            if (key, value) != ("standard", "cross_check"):
                raise ValueError(f"{key} does not go with competitor, whose rule is cross_check")
    elif standard == "cross_check" or level is not None:
        raise ValueError("competitor is needed for the standard cross_check, and for level")
    tensors = {name: _arrays.as_tensor(array, name) for name, array in arrays.items()}
    _check_forms(tensors)
    answer = _ask({"tolerance": rule, "level": _options.plain(level, "level")}, tensors)
    if "error" in answer:
        raise ValueError(answer["error"])
    if not answer["verdict"]["passed"]:
        raise AssertionError(text_of(answer))
    for text in answer["warnings"]:
        warnings.warn(text.replace("--max-ulp", "max_ulp"), KernelWarning, stacklevel=2)
