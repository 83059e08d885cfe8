"""Bare Ascend C kernels, which have no host code."""

import dataclasses
import math
import os
import re
import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _advice, _arrays, _bulk, _options, _request, _structs
from ._advice import JUDGING, Advice
from ._arrays import Tensor
from ._options import StrPath
from ._request import Case, Target
from ._results import Json, Run, check_and_warn

_MOST_BLOCKS = 65535
_MOST_BYTES = (1 << 63) - 1
_SOURCE_OPTIONS = ("device", "precision", "seed", "timeout", "check", "threads")
_LAUNCH_OPTIONS = _SOURCE_OPTIONS[1:]
_INSTANCE = re.compile(r"[\w:]+<[\w:<>, +\-*()]*>", re.ASCII)


@dataclasses.dataclass(frozen=True, eq=False)
class out:
    """Marks an array as a pure output: the kernel must write all of it, and not read it first."""

    array: Any


@dataclasses.dataclass(frozen=True)
class workspace:
    """Stands for that many bytes of GM that start undefined. GetUserWorkspace gives them too."""

    size: int


def _memory_of(tensor: Tensor) -> tuple[Any, ...]:
    elements = tensor.elements
    return elements.ctypes.data, elements.shape, elements.strides, tensor.dtype


def _is_writable(tensor: Tensor) -> bool:
    elements = tensor.elements
    repeats = any(s == 0 and n > 1 for s, n in zip(elements.strides, elements.shape, strict=True))
    return bool(elements.flags.writeable) and not (repeats and elements.size > 0)


class _Arguments:
    """The arguments of one launch, as a case."""

    def __init__(self, case: Case, structs: Sequence[Json]) -> None:
        self.case = case
        self.structs = structs
        self.tensors: dict[str, Tensor] = {}
        self.given: dict[str, Any] = {}
        self.bound: list[Json | None] = []

    def _add_array(self, name: str, value: Any, parameter: Json) -> str:
        """Gives the name of its tensor, which is that of the first argument with this memory."""
        is_output = isinstance(value, out)
        array = value.array if is_output else value
        tensor = _arrays.as_tensor(array, name)
        wanted = _structs.scalar_dtype(parameter["layout"])
        if wanted not in (None, "uint8", tensor.dtype):
            raise TypeError(f"{name} is {tensor.dtype}, but the kernel takes {wanted}")
        is_written = _is_writable(tensor) and not parameter["is_const"]
        if is_output and not is_written:
            raise ValueError(f"{name} is an output, but the array or the parameter is read-only")
        same = (key for key, each in self.tensors.items() if _memory_of(each) == _memory_of(tensor))
        name = next(same, name)
        if is_written or name not in self.tensors:
            self.tensors[name], self.given[name] = tensor, array
        if not is_output or name in self.case.inputs:
            self.case.inputs[name] = self.tensors[name]
        if is_written:
            self.case.outputs[name] = tensor.form
        return name

    def add(self, name: str, value: Any, parameter: Json) -> Json | None:
        layout = parameter["layout"]
        if not parameter["is_pointer"]:
            return {"bytes": list(_structs.pack(value, layout, name))}
        if value is None:
            return None
        if isinstance(value, workspace):
            return {"workspace": _options.whole_number(value.size, name, 0, _MOST_BYTES)}
        if not isinstance(value, Mapping):
            return {"tensor": self._add_array(name, value, parameter)}
        if not layout["fields"] or _structs.scalar_dtype(layout) is not None:
            layout = _structs.find_struct(value, self.structs, name)
        data = np.frombuffer(_structs.pack(value, layout, name), np.uint8)
        self.case.inputs[name] = _arrays.as_tensor(data, name)
        return {"tensor": name}

    def update_in_place(self) -> list[str]:
        """Names the arrays that are both read and written, and spares them a second copy."""
        names = [name for name in self.case.outputs if name in self.case.inputs]
        for name in names:
            del self.case.outputs[name]
        for argument in self.bound:
            if argument is not None and argument.get("tensor") in names:
                argument["is_writable"] = True
        self.case.updated = names
        return names

    def write_back(self, changed: Mapping[str, Any]) -> None:
        """Each array has memory of its own in the simulator, so a written one must overlap none."""
        for name in changed:
            elements = self.tensors[name].elements
            for other, tensor in self.tensors.items():
                if other != name and np.shares_memory(elements, tensor.elements):
                    raise ValueError(
                        f"the kernel writes {name}, which overlaps {other}; pass the same array "
                        "for both, or separate ones"
                    )
        for name, data in changed.items():
            self.tensors[name].assign(data)


def _dim3(value: object, argument: str) -> tuple[int, ...]:
    sizes = value if isinstance(value, (tuple, list)) else (value,)
    if not 1 <= len(sizes) <= 3:
        raise ValueError(f"{argument} must have 1 to 3 sizes, not {len(sizes)}")
    return (*(_options.whole_number(n, argument, 1, _MOST_BLOCKS) for n in sizes), 1, 1)[:3]


class Launch:
    """A kernel with its number of blocks, as in `kernel[8]`."""

    def __init__(self, kernel: "Kernel", blocks: int, ub_bytes: int, sizes: bytes = b"") -> None:
        self._kernel = kernel
        self._sizes = sizes
        self._settings = {"blocks": blocks, "ub_bytes": ub_bytes}

    def _bind(self, args: Sequence[Any], keywords: Json, more: Sequence[str] = ()) -> _Arguments:
        kernel = self._kernel
        names = kernel.parameters
        _options.check_keywords(kernel.name, keywords, (*names, *_LAUNCH_OPTIONS, *more))
        if len(args) > len(names):
            raise TypeError(f"{kernel.name} takes ({', '.join(names)}), but {len(args)} were given")
        arguments = _Arguments(Case(kernel._target, keywords), kernel._structs)
        for index, (name, parameter) in enumerate(zip(names, kernel._parameters, strict=True)):
            if (index < len(args)) == (name in keywords):
                fault = "got two values for" if name in keywords else "needs the argument"
                raise TypeError(f"{kernel.name} {fault} {name}")
            value = args[index] if index < len(args) else keywords.pop(name)
            arguments.bound.append(arguments.add(name, value, parameter))
        if self._sizes:
            arguments.bound.append({"bytes": list(self._sizes)})
        arguments.case.launch = {**kernel._launch, **self._settings, "arguments": arguments.bound}
        return arguments

    def _call(self, arguments: _Arguments, is_brief: bool) -> tuple[Json, dict[str, Any]]:
        __tracebackhide__ = True
        updated = arguments.update_in_place()
        with _request.Loan(arguments.case, is_call=True) as loan:
            answer, data = loan.call(is_brief)
            changed = dict(zip((output["name"] for output in answer["outputs"]), data, strict=True))
            for name in updated:
                tensor = arguments.tensors[name]
                if not _bulk.equal(tensor.stored(), loan.bytes_of(tensor)):
                    changed[name] = loan.bytes_of(tensor)
            arguments.write_back(changed)
        return answer, {name: arguments.given[name] for name in (*updated, *changed)}

    def run(self, /, *args: Any, **keywords: Any) -> Run:
        """The same as a call, but it returns all that is known, and does not raise for findings."""
        __tracebackhide__ = True
        return Run(*self._call(self._bind(args, keywords), False))

    def __call__(self, /, *args: Any, **keywords: Any) -> None:
        """Runs the kernel under the checker. It writes into the arrays that it is given.

        A pointer takes an array, `aivsim.out(array)`, `aivsim.workspace(size)`, None, or a dict of
        tiling data. Any other parameter takes a number, or a dict for a struct. The options of
        `aivsim.compile` may be given too, apart from `device`.

        Raises:
            KernelError: The checker found an error, or the kernel crashed or ran out of time.
            TypeError, ValueError: An argument is wrong.
        """
        __tracebackhide__ = True
        answer, outputs = self._call(self._bind(args, keywords), True)
        if "case" in answer:
            check_and_warn(Run(answer, outputs))

    def case(self, /, *args: Any, **keywords: Any) -> Case:
        """A launch for `aivsim.advise`, with `expect={parameter: array}` and `tolerance`."""
        case = self._bind(args, keywords, JUDGING[:2]).case
        _options.mapping(keywords.get("expect"), "expect")
        return _advice.add_judging(case, keywords, ())

    def advise(self, /, *args: Any, probe: bool = True, **keywords: Any) -> Advice:
        """Short for `aivsim.advise(launch.case(...))`. The arrays do not change."""
        __tracebackhide__ = True
        return _advice.advise(self.case(*args, **keywords), probe=probe)


class Kernel:
    """A `__global__` function. Write `kernel[blocks]`, or `kernel[blocks, dynamic_ub_bytes]`.

    One that names no kind of core is SIMT code, and takes `kernel[grid, block]` or
    `kernel[grid, block, dynamic_ub_bytes]`. Each size is a number, or a tuple of up to three.

    Attributes:
        name: With its namespaces and template arguments.
        parameters: Their names.
    """

    def __init__(self, target: Target, signature: Json, kernel: Json, auto_sync: bool) -> None:
        self.name: str = kernel["name"]
        self.parameters: tuple[str, ...] = tuple(
            each["name"] or f"argument {number}"
            for number, each in enumerate(kernel["parameters"], 1)
        )
        self._target = target
        self._parameters = kernel["parameters"]
        self._is_simt = kernel["is_simt"]
        self._usage = f"{self.name}[{'grid, block' if self._is_simt else 'blocks'}"
        self._structs = signature["structs"]
        self._launch = {
            "function": self.name,
            "library": signature["library"],
            "auto_sync": auto_sync,
        }

    def __getitem__(self, settings: int | tuple[int | Sequence[int], ...]) -> Launch:
        given = settings if isinstance(settings, tuple) else (settings,)
        needed = 2 if self._is_simt else 1
        if not needed <= len(given) <= needed + 1:
            why = ", since a kernel without __aicore__ is SIMT code" if self._is_simt else ""
            raise TypeError(f"write {self._usage}] or {self._usage}, dynamic_ub_bytes]{why}")
        ub_bytes = _options.whole_number((*given, 0)[needed], "dynamic_ub_bytes", 0, 1 << 30)
        if not self._is_simt:
            return Launch(
                self, _options.whole_number(given[0], "blocks", 1, _MOST_BLOCKS), ub_bytes
            )
        grid, block = _dim3(given[0], "grid"), _dim3(given[1], "block")
        blocks = _options.whole_number(math.prod(grid), "the size of grid", 1, _MOST_BLOCKS)
        return Launch(self, blocks, ub_bytes, struct.pack("6I", *grid, *block))

    def __call__(self, /, *args: Any, **keywords: Any) -> None:
        raise TypeError(f"give the number of blocks first: {self._usage}](...)")

    def __repr__(self) -> str:
        return f"<aivsim.Kernel {self.name}({', '.join(self.parameters)})>"


class Module:
    """The kernels of a source: `module.add`, `module["ops::add"]` or `module["add<half>"]`."""

    def __init__(self, target: Target, auto_sync: bool) -> None:
        __tracebackhide__ = True
        self._target = target
        self._auto_sync = auto_sync
        self._kernels: dict[str, Kernel] = {}
        self._templates: list[str] = self._build(target, None)["templates"]

    def _build(self, target: Target, instance: str | None) -> Json:
        __tracebackhide__ = True
        signature = _request.signature(Case(target, launch={"function": instance}))
        for kernel in signature["kernels"]:
            self._kernels[kernel["name"]] = Kernel(target, signature, kernel, self._auto_sync)
        return signature

    def _lack(self, name: str) -> str:
        if name in self._templates:
            return f'{name} is a template; write module["{name}<...>"] with its arguments'
        hint = _options.suggestion(name, [*self._kernels, *self._templates])
        return f"the source has no kernel {name}; {hint}"

    def __getitem__(self, name: str) -> Kernel:
        """The first use of a template's instance compiles it."""
        __tracebackhide__ = True
        if not isinstance(name, str):
            raise TypeError(f"name a kernel first, as in module.add[{name!r}]")
        is_instance = _INSTANCE.fullmatch(name) and name.partition("<")[0] in self._templates
        if name not in self._kernels and is_instance:
            self._build(Target(self._target.keys, self._target.options), name)
        if name not in self._kernels:
            raise KeyError(self._lack(name))
        return self._kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        kernels = vars(self).get("_kernels")  # which pickle has not always set yet
        if kernels is None or name not in kernels:
            raise AttributeError(name if kernels is None else self._lack(name))
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self._kernels)]

    def __repr__(self) -> str:
        names = [*self._kernels, *(f"{name}<...>" for name in self._templates)]
        return f"<aivsim.Module with {', '.join(names)}>"


def compile(
    source: StrPath,
    *,
    include: StrPath | Iterable[StrPath] = (),
    defines: Mapping[str, Any] | Sequence[str] = (),
    auto_sync: bool = True,
    **options: Any,
) -> Module:
    """Builds the kernels of an Ascend C source. After editing it, compile it again.

    Args:
        source: The path of a `.asc` or `.cpp` file.
        include: More folders of headers.
        defines: Macros, as a dict or as a list of "NAME=VALUE".
        auto_sync: False is the device compiler's `--cce-auto-sync=off`.
        options: Those of `aivsim.load`, apart from `tiling`.

    Raises:
        BuildError: The source does not compile.
        TypeError, ValueError: An argument is wrong.
    """
    __tracebackhide__ = True
    _options.check_keywords("compile()", options, _SOURCE_OPTIONS)
    path = _options.path(source, "source")
    if not os.path.isfile(path):
        raise ValueError(f"source: there is no file {path.splitlines()[0]}")
    kernel = {
        "sources": [path],
        "include": _options.paths(include, "include"),
        "defines": _options.plain(defines, "defines"),
    }
    return Module(Target.of({"kernel": kernel}, options), _options.flag(auto_sync, "auto_sync"))
