"""Calls as cases, lent to a worker in shared memory; host/run/loan.h has the form."""

import dataclasses
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from . import _arrays, _memory, _options, _server
from ._arrays import Tensor
from ._results import Json, KernelError, Run, refusal
from ._server import Kind

Tensors = Tensor | list[Tensor]

_FIRST_SHARED = 2  # after the files of the inputs and the outputs
_encode = json.JSONEncoder(ensure_ascii=False).encode
# JSON may hold these as they are, but the text is read as YAML too.
_SPECIAL_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


@dataclasses.dataclass(frozen=True, eq=False)
class Target:
    """An operator or a source, with the options that it was loaded with."""

    keys: Json
    options: Mapping[str, Any]
    owner: _server.Owner = dataclasses.field(default_factory=_server.Owner)

    @staticmethod
    def of(keys: Json, options: Mapping[str, Any]) -> "Target":
        settings = {key: options[key] for key in ("check", "threads") if key in options}
        return Target({**keys, **_options.case_keys(options)}, settings)


@dataclasses.dataclass(eq=False)
class Case:
    """The arguments of one call, for `aivsim.advise`. Get one from the method `case`."""

    target: Target
    options: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    inputs: dict[str, Tensors] = dataclasses.field(default_factory=dict)
    formats: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    attrs: Json = dataclasses.field(default_factory=dict)
    outputs: Json = dataclasses.field(default_factory=dict)
    expect: dict[str, Tensors] = dataclasses.field(default_factory=dict)
    keys: Json = dataclasses.field(default_factory=dict)
    launch: Json | None = None
    updated: Sequence[str] = ()  # the inputs that a bare kernel may change in the loan

    @property
    def server_arguments(self) -> tuple[str, ...]:
        return _options.server_arguments({**self.target.options, **self.options})


def members(groups: Mapping[str, Tensors]) -> list[Tensor]:
    return [t for group in groups.values() for t in (group if isinstance(group, list) else [group])]


def _forms(groups: Mapping[str, Tensors], formats: Mapping[str, Any]) -> Json:
    def form(tensor: Tensor, name: str) -> Json:
        return {**tensor.form, "format": formats[name]} if name in formats else tensor.form

    return {
        name: [form(each, name) for each in group] if isinstance(group, list) else form(group, name)
        for name, group in groups.items()
    }


class _Text:
    """JSON with a line for each argument, so that the line of an error names the argument."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.labels: list[str | None] = []

    def add(self, line: str, label: str | None = None) -> None:
        self.lines.append(line)
        self.labels.append(label)

    def add_members(self, values: Json, end: str = ",", label: str = "{}") -> None:
        for index, (key, value) in enumerate(values.items(), 1):
            comma = "," if index < len(values) else end
            self.add(f"{_encode(key)}: {_encode(value)}{comma}", label.format(key))

    def add_group(self, key: str, values: Json, label: str = "{}") -> None:
        if values:
            self.add(f'"{key}": {{', key)
            self.add_members(values, "},", label)

    def encoded(self) -> bytes:
        text = _SPECIAL_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", "\n".join(self.lines))
        try:
            return text.encode()
        except UnicodeEncodeError as error:
            label = self.labels[text.count("\n", 0, error.start)]
            raise ValueError(f"{label} has text that is not valid Unicode") from None

    def add_case(self, case: Case, name: str, end: str) -> None:
        self.add("{")
        self.add_members({**_options.case_keys(case.options), **case.keys})
        self.add_group("inputs", _forms(case.inputs, case.formats))
        self.add_group("attrs", case.attrs)
        self.add_group("outputs", case.outputs, "outputs[{!r}]")
        self.add_group("expect", _forms(case.expect, {}), "expect[{!r}]")
        self.add(f'"name": "{name}"}}{end}')


class _Place(NamedTuple):
    file: int
    offset: int
    is_updated: bool


def _text_of(cases: Sequence[Case], places: list[list[_Place]]) -> _Text:
    text = _Text()
    text.add("{")
    text.add_members({**cases[0].target.keys, "x-places": places})
    if cases[0].launch is not None:
        text.add_members({"x-launches": [case.launch for case in cases]})
    text.add('"cases": [')
    for number, case in enumerate(cases, 1):
        text.add_case(case, f"call {number}", "," if number < len(cases) else "]}")
    return text


class Loan:
    """Some cases in a file of shared memory, for the length of a `with` statement."""

    def __init__(self, *cases: Case, is_call: bool = False) -> None:
        self._cases = cases
        self._copies: dict[Tensor, slice] = {}
        self._shared: list[_memory.SharedFile] = []
        self._most_shared = _server.MOST_FILES - _FIRST_SHARED if is_call else 0
        self._text_at = 0
        self._text = _text_of(cases, [self._places_of(case) for case in cases])
        encoded = self._text.encoded()
        self._text_bytes = len(encoded)
        self._file = _memory.inputs.take()
        self._view = self._file.view(self._text_at + len(encoded))
        self._view.data[self._text_at : self._text_at + len(encoded)] = encoded
        self._copy_tensors()

    def __enter__(self) -> "Loan":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:  # after Ctrl-C, the worker may not have ended yet
            _memory.inputs.give(self._file)

    def _places_of(self, case: Case) -> list[_Place]:
        updated = [case.inputs[name] for name in case.updated]
        tensors = members(case.inputs) + members(case.expect)
        return [self._place(tensor, tensor in updated) for tensor in tensors]

    def _place(self, tensor: Tensor, is_updated: bool) -> _Place:
        """An updated array is always copied, so that a run that fails or repeats loses nothing."""
        file = _memory.file_of(tensor.elements) if tensor.lies_as_stored else None
        if file is not None and not is_updated and len(self._shared) < self._most_shared:
            self._shared.append(file)
            number = _FIRST_SHARED + len(self._shared) - 1
            return _Place(number, _memory.place(0, tensor.bytes), False)
        if tensor not in self._copies:
            size = tensor.bytes
            start = _memory.place(self._text_at, size)
            self._text_at = _memory.place(start + size, 0)  # on a page of its own
            self._copies[tensor] = slice(start, start + size)
        return _Place(0, self._copies[tensor].start, is_updated)

    def _copy_tensors(self) -> None:
        for tensor in self._copies:
            tensor.store(self.bytes_of(tensor))

    def bytes_of(self, tensor: Tensor) -> Any:
        return self._view[self._copies[tensor]]

    def _ask(self, request: _server.Request, more: Sequence[_memory.SharedFile]) -> Json:
        first = self._cases[0]
        files = [file.descriptor for file in (self._file, *more)]
        return _server.ask(first.target.owner, first.server_arguments, request, files)

    def submit(self, kind: Kind, is_brief: bool, *files: _memory.SharedFile) -> Json:
        """The server's answer. It raises for a case that could not run to its end."""
        __tracebackhide__ = True
        request = _server.Request(kind, self._text_at, self._text_bytes, len(self._cases), is_brief)
        answer = self._ask(request, files)
        if answer.get("wants_repeat"):
            self._copy_tensors()
            answer = self._ask(request._replace(is_repeat=True), files)
        case = answer.get("case", {})
        if "stopped" in case:
            raise KernelError(Run(answer, {}))
        if case.get("status") == "error":
            raise refusal(case, self._text.labels)
        return answer

    def call(self, is_brief: bool) -> tuple[Json, list[Any]]:
        """The answer, and the flat bytes of each of its `outputs`."""
        __tracebackhide__ = True
        file = _memory.outputs.take()
        answer = self.submit(Kind.CALL, is_brief, file, *self._shared)
        parts = [
            (output["offset"], _arrays.stored_bytes(output["dtype"], output["shape"]))
            for output in answer["outputs"]
        ]
        return answer, _memory.take_outputs(file, parts)


def signature(case: Case) -> Json:
    """Builds the case's operator or source, and describes it."""
    __tracebackhide__ = True
    with Loan(case) as loan:
        return dict(json.loads(loan.submit(Kind.SIGNATURE, True)["signature"]))
