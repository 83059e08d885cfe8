"""Operators: Ascend C folders, kernels in C, and the built-in ones."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _advice, _arrays, _options, _request
from ._advice import JUDGING, Advice
from ._options import StrPath
from ._request import Case, Target
from ._results import Json, Run, check_and_warn

_CALL_OPTIONS = (*_options.OPTIONS, "outputs", "formats")


def _output_form(value: Any, argument: str) -> Any:
    if isinstance(value, (list, tuple)):
        return [_output_form(each, argument) for each in value]
    if _arrays.is_array(value):
        return _arrays.as_tensor(value, argument).form
    if isinstance(value, Mapping) and value.get("dtype") is not None:
        value = {**value, "dtype": _arrays.dtype_name(value["dtype"], argument)}
    return _options.plain(value, argument)


class Operator:
    """An operator that is ready to call. Get one from `aivsim.load`.

    Attributes:
        name: As its OpDef or descriptor has it.
        inputs: The names of its inputs, in order.
        outputs: Those of its outputs.
        attrs: Those of its attributes.
    """

    def __init__(self, target: Target) -> None:
        __tracebackhide__ = True
        signature = _request.signature(Case(target))
        self._target = target
        self._inputs = {each["name"]: each for each in signature["inputs"]}
        self._lists = [each["name"] for each in signature["outputs"] if each["is_list"]]
        self.name: str = signature["name"]
        self.inputs: tuple[str, ...] = tuple(self._inputs)
        self.outputs: tuple[str, ...] = tuple(each["name"] for each in signature["outputs"])
        self.attrs: tuple[str, ...] = tuple(each["name"] for each in signature["attrs"])
        self._numeric = {each["name"] for each in signature["attrs"] if not each["takes_text"]}

    def __repr__(self) -> str:
        names = [*self.inputs, *(["*", *self.attrs] if self.attrs else [])]
        return f"<aivsim.Operator {self.name}({', '.join(names)}) -> {', '.join(self.outputs)}>"

    def _bind_inputs(self, case: Case, args: Sequence[Any], keywords: Json) -> None:
        if len(args) > len(self.inputs):
            raise TypeError(
                f"{self.name} has the inputs {', '.join(self.inputs)}, but {len(args)} were given; "
                "pass attributes by keyword"
            )
        for index, (name, declared) in enumerate(self._inputs.items()):
            if index < len(args) and name in keywords and name not in self.attrs:
                raise TypeError(f"{self.name} got two values for {name}")
            value = args[index] if index < len(args) else keywords.pop(name, None)
            if value is None:
                if not declared["is_optional"]:
                    raise TypeError(f"{self.name} needs the input {name}")
            elif not declared["is_list"]:
                case.inputs[name] = _arrays.as_tensor(value, name)
            elif isinstance(value, (list, tuple)):
                case.inputs[name] = _advice.as_tensors(value, name)
            else:
                raise TypeError(f"{name} must be a list of arrays, not {type(value).__name__}")

    def _bind(self, args: Sequence[Any], keywords: Json, more: Sequence[str] = ()) -> Case:
        """Leaves the options in `keywords`. The operator's own names come first."""
        known = (*self.inputs, *self.attrs, *_CALL_OPTIONS, *more)
        _options.check_keywords(self.name, keywords, known)
        case = Case(self._target, keywords)
        self._bind_inputs(case, args, keywords)
        for name in self.attrs:
            if name in self._numeric and isinstance(keywords.get(name), str):
                raise TypeError(f"{name} must be a number, a bool or a list of them, not str")
            if name in keywords:
                case.attrs[name] = _options.plain(keywords.pop(name), name)
        for name, form in _options.mapping(keywords.get("outputs"), "outputs").items():
            case.outputs[name] = _output_form(form, f"outputs[{name!r}]")
        case.formats = _options.plain(
            _options.mapping(keywords.get("formats"), "formats"), "formats"
        )
        for name in case.formats:
            if name not in case.inputs:
                raise ValueError(f"formats names {name!r}, which is no input of this call")
        return case

    def _call(self, case: Case, is_brief: bool) -> tuple[Json, dict[str, Any]]:
        __tracebackhide__ = True
        with _request.Loan(case, is_call=True) as loan:
            answer, data = loan.call(is_brief)
        wants_torch = any(tensor.is_torch for tensor in _request.members(case.inputs))
        outputs: dict[str, Any] = {name: [] for name in self._lists}
        for form, flat in zip(answer["outputs"], data, strict=True):
            name, is_member, _ = form["name"].partition("[")
            array = _arrays.as_array(flat, form, wants_torch)
            if is_member:
                outputs.setdefault(name, []).append(array)
            else:
                outputs[name] = array
        return answer, outputs

    def __call__(self, /, *inputs: Any, **keywords: Any) -> Any:
        """Runs the operator under the checker, and returns its output, or a tuple of several.

        Inputs go by position or by name, and attributes by name. The options of `aivsim.load` may
        be given too, with `outputs` and `formats`. The inputs never change. The outputs are PyTorch
        tensors if any input is one, and otherwise NumPy arrays.

        Raises:
            KernelError: The checker found an error, or the kernel crashed or ran out of time.
            BuildError: The kernel does not compile for these dtypes.
            TypeError, ValueError: An argument is wrong, or the operator's tiling refuses it.
        """
        __tracebackhide__ = True
        answer, outputs = self._call(self._bind(inputs, keywords), True)
        if "case" in answer:
            check_and_warn(Run(answer, outputs))
        values = [outputs.pop(name, None) for name in self.outputs]
        values += outputs.values()  # the inputs that it updates
        while values and values[-1] is None:
            values.pop()
        return values[0] if len(values) == 1 else tuple(values)

    def run(self, /, *inputs: Any, **keywords: Any) -> Run:
        """The same as a call, but it returns all that is known, and does not raise for findings."""
        __tracebackhide__ = True
        return Run(*self._call(self._bind(inputs, keywords), False))

    def case(self, /, *inputs: Any, **keywords: Any) -> Case:
        """A call for `aivsim.advise`. It also takes `expect`, `tolerance` and `reference`."""
        case = self._bind(inputs, keywords, JUDGING)
        return _advice.add_judging(case, keywords, self.outputs)

    def advise(self, /, *inputs: Any, probe: bool = True, **keywords: Any) -> Advice:
        """Short for `aivsim.advise(op.case(...))`."""
        __tracebackhide__ = True
        return _advice.advise(self.case(*inputs, **keywords), probe=probe)


def _locate(kernel: object) -> Json | None:
    """The start of the case key `kernel`, or None for the name of a built-in operator."""
    if isinstance(kernel, (list, tuple)):
        return {"sources": _options.paths(kernel, "kernel")}
    path = _options.path(kernel, "kernel")
    is_word = isinstance(kernel, str) and kernel.isidentifier()
    # A folder of tests may have the name of a built-in operator.
    parts = ("op_host", "op_kernel") if is_word else (".",)
    if any(os.path.isdir(os.path.join(path, part)) for part in parts):
        return {"operator": path}
    if is_word:
        return None
    if not os.path.exists(path):
        raise ValueError(f"kernel: there is no file or folder {path}")
    if path.endswith((".asc", ".cpp")):
        raise ValueError(
            f"kernel: {path} is one source; load its operator folder, or use aivsim.compile"
        )
    return {"sources": [path]}


def load(
    kernel: StrPath | Sequence[StrPath],
    *,
    op: str | None = None,
    search: StrPath | Iterable[StrPath] = (),
    include: StrPath | Iterable[StrPath] = (),
    sources: StrPath | Iterable[StrPath] = (),
    defines: Mapping[str, Any] | Sequence[str] = (),
    entry: StrPath | None = None,
    function: str | None = None,
    auto_sync: bool | None = None,
    **options: Any,
) -> Operator:
    """Builds an operator, or takes it from the cache. After editing its sources, load it again.

    Args:
        kernel: An Ascend C folder, the sources of a kernel in C, or a built-in operator's name.
        op: Picks one, where the folder defines several.
        search, include, sources, defines, entry, function, auto_sync: As under the case key
            `kernel`.
        options: The defaults of every call. `device`, `precision`, `tiling`, `seed` and `timeout`
            are as in a case. `check=False` turns the checker off, and `threads` limits the threads.

    Raises:
        BuildError: The sources do not compile.
        TypeError, ValueError: An argument is wrong.
    """
    __tracebackhide__ = True
    _options.check_keywords("load()", options, _options.OPTIONS)
    found = _locate(kernel)
    settings = {
        "search": _options.paths(search, "search"),
        "include": _options.paths(include, "include"),
        "sources": (found or {}).get("sources", []) + _options.paths(sources, "sources"),
        "defines": _options.plain(defines, "defines"),
        "entry": None if entry is None else _options.path(entry, "entry"),
        "function": _options.plain(function, "function"),
        "auto_sync": None if auto_sync is None else _options.flag(auto_sync, "auto_sync"),
    }
    given = {key: value for key, value in settings.items() if value not in (None, [], {})}
    if found is not None:
        keys = {"kernel": {**found, **given}, "op": _options.plain(op, "op")}
        return Operator(Target.of(keys, options))
    if given or op is not None:
        raise ValueError(
            f"{next(iter(given), 'op')} needs a folder or a source, but {kernel} is none"
        )
    try:
        return Operator(Target.of({"op": kernel}, options))
    except ValueError as error:
        if not str(error).startswith("op: "):
            raise
        cause = str(error).removeprefix("op: ")
        raise ValueError(
            f"kernel: there is no operator folder {kernel} here, and {cause}"
        ) from None
