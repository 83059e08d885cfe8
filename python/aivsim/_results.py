"""What a call gives back, and what it raises."""

import dataclasses
import re
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]


@dataclasses.dataclass(frozen=True)
class Frame:
    """One call of a stack."""

    file: str
    line: int
    function: str


@dataclasses.dataclass(frozen=True)
class Finding:
    """A fault that the checker found. `severity` is "error" or "warning"."""

    kind: str
    severity: str
    message: str
    fix: str
    file: str
    line: int
    core: int
    buffer: str
    begin: int
    end: int
    other_file: str
    other_line: int
    stack: tuple[Frame, ...]

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.kind}: {self.message}"


@dataclasses.dataclass(frozen=True)
class Site:
    """A call of Div, Sqrt or the like. `site` is its key under `precision["sites"]`."""

    site: str
    file: str
    line: int
    instruction: str
    dtype: str
    algo: str
    requested_algo: str
    elements: int
    flushed_inputs: int
    flushed_outputs: int
    estimated_cycles: float
    stack: tuple[Frame, ...]


def _fields(kind: type, entry: Json) -> Json:
    stack = tuple(Frame(f["file"], f["line"], f["function"]) for f in entry.get("stack", ()))
    return {**{f.name: entry.get(f.name) for f in dataclasses.fields(kind)}, "stack": stack}


def text_of(answer: Json) -> str:
    """The explanation that `aivsim run` would print."""
    return textwrap.dedent(answer["text"]).rstrip()


class Run:
    """One run of a kernel.

    Attributes:
        passed: Whether the kernel ended with no finding of severity "error".
        findings: Those of the checker, errors and warnings.
        warnings: Other remarks, as text.
        sites: The calls that have precision modes.
        tiling: The fields of the plan or the tiling data, with `cores` and `workspace_bytes`.
        estimated_cycles: Of the whole launch.
        kernel_seconds: The time that the simulation took on this machine.
        unchecked_outputs: What the kernel left, even if it failed.
        report: The case's entry in a JSON report.
    """

    def __init__(self, answer: Json, outputs: dict[str, Any]) -> None:
        case = answer["case"]
        self.report: Json = case
        self.passed: bool = case["status"] == "passed"
        self.findings = [Finding(**_fields(Finding, each)) for each in case["findings"]]
        self.warnings: list[str] = case["warnings"]
        self.sites = [Site(**_fields(Site, each)) for each in case["sites"]]
        self.tiling: Json = case["tiling"]
        self.estimated_cycles: int = case["estimated_cycles"]
        self.kernel_seconds: float = case["kernel_seconds"]
        self.unchecked_outputs = outputs
        self._text = text_of(answer)

    @property
    def outputs(self) -> dict[str, Any]:
        """The arrays by name. It raises KernelError if the run failed, so no test trusts them."""
        __tracebackhide__ = True
        self.check()
        return self.unchecked_outputs

    def check(self) -> None:
        """Raises KernelError if the run failed."""
        __tracebackhide__ = True
        if not self.passed:
            raise KernelError(self)

    def __str__(self) -> str:
        return f"{self.report['op']} {self.report['status']}\n{self._text}".rstrip()

    def __repr__(self) -> str:
        status, count = self.report["status"], len(self.findings)
        return f"<aivsim.Run of {self.report['op']}: {status}, {count} findings>"


class Error(Exception):
    """The base of aivsim's own exceptions."""


class BuildError(Error):
    """The sources do not compile, link or load, or they use a call that aivsim lacks."""


class KernelError(Error):
    """The checker found an error, or the user's code crashed or ran out of time.

    Attributes:
        failure: "crash", "timeout", or the kind of the first error.
        findings: All of the checker's.
        run: The whole result.
    """

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run
        self.findings = run.findings
        self.failure: str = run.report["failure"]


class KernelWarning(UserWarning):
    """A finding of severity "warning", or another remark on a call that passed."""


def check_and_warn(run: Run) -> None:
    """For the calls that return no Run to look at. The warning points at their caller."""
    __tracebackhide__ = True
    run.check()
    if run.findings or run.warnings:
        warnings.warn(str(run), KernelWarning, stacklevel=3)


def refusal(case: Json, labels: Sequence[str | None]) -> Exception:
    """The exception for a case that could not run. `labels` has the argument on each line."""
    message = case["message"]
    label = None
    if place := re.match(r"<call>(?::(\d+):\d+)?: ", message):
        message = message[place.end() :]
        label = labels[int(place[1]) - 1] if place[1] else None
    cause = case.get("cause")
    if cause in ("build", "unsupported"):
        return BuildError(message)
    if cause == "chip":
        label = "device"
        message = re.sub(r"write `device: (\w+)` in the case.*", r'pass device="\1"', message)
    if label is not None and not message.startswith(f"{label} "):
        message = f"{label}: {message}"
    return TypeError(message) if cause == "signature" else ValueError(message)
