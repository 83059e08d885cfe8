"""The advisor: the cheapest precision modes under which some calls pass."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from . import _arrays, _options, _request
from ._request import Case, Tensors
from ._results import Json
from ._server import Kind

JUDGING = ("expect", "tolerance", "reference")


class Advice:
    """What `aivsim advise` would say. Print it for the evidence, and the lines to paste.

    Attributes:
        found: Whether any modes make every case pass.
        message: The conclusion.
        sites: The mode for each site.
        report: The entry of `advice` in a JSON report.
    """

    def __init__(self, answer: Json) -> None:
        self.report: Json = answer["advice"]
        self.found: bool = self.report["found"]
        self.message: str = self.report["message"]
        self.sites: dict[str, str] = self.report["sites"]
        self._text: str = answer["text"].rstrip()

    @property
    def precision(self) -> dict[str, Any]:
        """The advice, as a value for the option `precision`."""
        if not self.found:
            raise ValueError(f"there is no advice: {self.message}")
        return {"sites": dict(self.sites)}

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<aivsim.Advice: {self.sites if self.found else self.message}>"


def as_tensors(value: Any, argument: str) -> Tensors:
    if isinstance(value, (list, tuple)):
        return [_arrays.as_tensor(each, f"{argument}[{i}]") for i, each in enumerate(value)]
    return _arrays.as_tensor(value, argument)


def _by_name(expect: Any, outputs: Sequence[str]) -> Mapping[str, Any]:
    if isinstance(expect, Mapping):
        return expect
    values = expect if isinstance(expect, (list, tuple)) else [expect]
    if len(outputs) == 1 and len(values) > 1:  # the members of a list
        return {outputs[0]: values}
    if len(values) > len(outputs):
        raise ValueError(f"expect has {len(values)} arrays, but there are {len(outputs)} outputs")
    return dict(zip(outputs, values, strict=False))


def add_judging(case: Case, given: Mapping[str, Any], outputs: Sequence[str]) -> Case:
    """Takes the keywords of JUDGING. `outputs` names the arrays that are given by position."""
    if given.get("expect") is not None:
        case.expect = {
            name: as_tensors(value, f"expect[{name!r}]")
            for name, value in _by_name(given["expect"], outputs).items()
            if value is not None
        }
    for key in ("tolerance", "reference"):
        if given.get(key) is not None:
            case.keys[key] = _options.plain(given[key], key)
    reference = case.keys.get("reference")
    if isinstance(reference, dict) and isinstance(reference.get("python"), str):
        reference["python"] = os.path.abspath(reference["python"])
    return case


def advise(*cases: Case, probe: bool = True) -> Advice:
    """Finds the cheapest mode for each site, under which all the cases pass.

    Args:
        cases: From the method `case` of one operator, or of launches of one kernel.
        probe: Also rescale the inputs, to find where flushing would start to matter.
    """
    __tracebackhide__ = True
    if not cases or not all(isinstance(case, Case) for case in cases):
        raise TypeError("advise() takes cases, such as op.case(x, expect=y)")
    kinds = {
        (case.target, case.server_arguments, (case.launch or {}).get("function")) for case in cases
    }
    if len(kinds) > 1:
        raise ValueError("cases must be for one kernel, with the same `check` and `threads`")
    with _request.Loan(*cases) as loan:
        answer = loan.submit(Kind.ADVICE, not _options.flag(probe, "probe"))
    if "advice" not in answer:
        raise ValueError("expect is needed, since nothing else judges the outputs")
    return Advice(answer)
