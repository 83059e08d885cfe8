"""The `pre_compare` and `compare` hooks of a TTK spec."""

import inspect
from collections.abc import Callable
from types import MappingProxyType, SimpleNamespace
from typing import Any

import numpy as np
from aivsim_arrays import Description, GoldenError, flatten

MOST_AXES = 8
MOST_REASON_CHARACTERS = 1000


def nest(values: list[Any], layout: list[Any]) -> list[Any]:
    rest = iter(values)
    return [[next(rest) for _ in e] if isinstance(e, list) else next(rest) for e in layout]


def shape_records(arrays: list[Any], outputs: list[Description]) -> list[Any]:
    """TTK adds one array, with the rank and sizes of each output whose shape the kernel wrote."""
    shapes = [np.shape(a) for a, o in zip(arrays, outputs, strict=True) if o["computed"]]
    records = [[len(shape), *shape, *[1] * (MOST_AXES - len(shape))] for shape in shapes]
    return [np.array(records, np.uint64).reshape(-1)] if records else []


def arguments(actual: list[Any], expected: list[Any], request: dict[str, Any]) -> list[Any]:
    """The kernel's outputs, and then the golden's."""
    outputs = list(flatten(request["outputs"]))
    return [
        argument
        for side in (actual, expected)
        for argument in nest(side, request["outputs"]) + shape_records(side, outputs)
    ]


def prepare(hook: Callable[..., Any], given: list[Any]) -> list[Any]:
    returned = hook(*given)
    if returned is None:  # it worked in place
        return given
    wanted, got = len(list(flatten(given))), len(list(flatten(returned)))
    if got != wanted:
        raise GoldenError(f"has a pre_compare that returned {got} arrays for {wanted}")
    return nest(list(flatten(returned)), given)


def complaint(
    hook: Callable[..., Any],
    given: list[Any],
    inputs: list[Any],
    attributes: dict[str, Any],
    case: str,
) -> str:
    """Why the hook fails the outputs, or "" if it passes them."""
    keywords = {}
    if "compare_context" in inspect.signature(hook).parameters:
        keywords["compare_context"] = SimpleNamespace(
            testcase_name=case, input_tensors=inputs, attributes=MappingProxyType(attributes)
        )
    verdicts = list(flatten(hook(*given, **keywords)))
    if not verdicts or not all(
        isinstance(v, dict) and isinstance(v.get("pass"), (bool, int, np.bool_)) for v in verdicts
    ):
        raise GoldenError("has a compare that did not return dicts with a true or false 'pass'")
    reasons = [
        str(v.get("error_info") or f"precision {v.get('precision')}")
        for v in verdicts
        if not v["pass"]
    ]
    return "; ".join(reasons)[:MOST_REASON_CHARACTERS]
