"""Loads one golden file, and answers aivsim's requests about it."""

import importlib.util
import inspect
import random
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import aivsim_compare
import aivsim_ttk as ttk
import numpy as np
from aivsim_arrays import (
    GoldenError,
    SharedMemory,
    as_array,
    as_input,
    as_output,
    flatten,
    with_shape,
)

Request = dict[str, Any]
HOOK_FILES = ("input.py", "inputs.py")
MOST_FRAMES = 6
loaded: dict[Path, ModuleType] = {}


def load(path: Path) -> ModuleType:
    if path not in loaded:
        if str(path.parent) not in sys.path:
            sys.path.insert(0, str(path.parent))
        # Under its own name a neighbour can import it, but it must not replace a library.
        name = f"aivsim_user_{path.stem}" if path.stem in sys.modules else path.stem
        spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
        assert spec is not None and spec.loader is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        loaded[path] = module
    return loaded[path]


def find_plugin(request: Request) -> ttk.Plugin:
    path = Path(request["file"])
    module = load(path)
    if "function" in request:
        if not callable(getattr(module, request["function"], None)):
            raise GoldenError(f"has no function {request['function']}")
        return ttk.Plugin(getattr(module, request["function"]))
    beside = [path.with_name(name) for name in HOOK_FILES]
    hooks = [load(f) for f in beside if f.is_file() and b"__input__" in f.read_bytes()]
    return ttk.find_plugin([module, *hooks], request["names"])


def keywords_for(function: Callable[..., Any], request: Request) -> dict[str, Any]:
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:  # it is built in
        return {}
    keywords = dict(request["attrs"])
    for name in request["float_attrs"]:  # JSON has words for what is not finite
        keywords[name] = np.array(keywords[name], np.float64).tolist()
    if "written_attrs" in request:  # TTK passes no defaults, so they only fill what is missing
        needed = {name for name, p in parameters.items() if p.default is p.empty}
        keywords = {name: value for name, value in keywords.items() if name in needed}
        keywords |= ttk.literal(request["written_attrs"])
    if "function" not in request:
        keywords |= ttk.extra_keywords(request)
    for name, parameter in list(parameters.items())[: len(request["inputs"])]:
        if parameter.kind != parameter.POSITIONAL_OR_KEYWORD:
            break
        keywords.pop(name, None)
    if any(p.kind == p.VAR_KEYWORD for p in parameters.values()):
        return keywords
    return {name: value for name, value in keywords.items() if name in parameters}


def read_inputs(request: Request, memory: SharedMemory) -> list[Any]:
    def read(entry: Any) -> Any:
        if isinstance(entry, list):
            return [read(member) for member in entry]
        if "shape" not in entry:
            return None
        array = memory.read(entry, widen_bfloat16="function" in request)
        return array if "function" in request else np.atleast_1d(array)

    return [read(entry) for entry in request["inputs"]]


def call(function: Callable[..., Any], inputs: list[Any], request: Request) -> Any:
    random.seed(request["seed"])
    np.random.seed(request["seed"])
    if hasattr(sys.modules.get("torch"), "manual_seed"):
        sys.modules["torch"].manual_seed(request["seed"])
    with np.errstate(all="ignore"):
        return function(*inputs, **keywords_for(function, request))


def call_on_inputs(
    function: Callable[..., Any], request: Request, memory: SharedMemory
) -> tuple[list[Any], Any]:
    """The inputs as the function left them, and what it returned."""
    inputs = read_inputs(request, memory)
    try:
        return inputs, call(function, inputs, request)
    except TypeError as error:
        if "function" in request or "only 0-dimensional arrays" not in str(error):
            raise
    # From a new mapping, since the first call may have changed its inputs.
    inputs = [ttk.as_number(x) for x in read_inputs(request, SharedMemory(memory.file))]
    return inputs, call(function, inputs, request)


def customize(hook: Callable[..., Any], request: Request, memory: SharedMemory) -> list[Any]:
    inputs, returned = call_on_inputs(hook, request, memory)
    values = list(flatten(inputs if returned is None else returned))
    tensors = list(flatten(request["inputs"]))
    while len(values) < len(tensors) and "shape" not in tensors[len(values)]:
        values.append(None)
    if len(values) != len(tensors):
        raise GoldenError(f"returned {len(values)} arrays for {len(tensors)} inputs")
    return [
        memory.write(as_input(as_array(value, tensor["name"]), tensor))
        if "shape" in tensor
        else None
        for value, tensor in zip(values, tensors, strict=True)
    ]


def match_outputs(returned: Any, request: Request) -> list[Any]:
    """A value for each output. A golden may leave out the absent ones, or keep their places."""
    if returned is None:
        raise GoldenError("returned nothing")
    values = list(flatten(returned))
    present = ["shape" in tensor for tensor in flatten(request["outputs"])]
    if len(values) == sum(present) != len(present):
        rest = iter(values)
        return [next(rest) if is_present else None for is_present in present]
    # TTK pairs results with outputs until one of the two lists ends.
    is_short = any(present[len(values) :])
    if (is_short and not values) or (
        "function" in request and (is_short or len(values) > len(present))
    ):
        raise GoldenError(f"returned {len(values)} arrays, but there are {sum(present)} outputs")
    return (values + [None] * len(present))[: len(present)]


def compute(golden: Callable[..., Any], request: Request, memory: SharedMemory) -> list[Any]:
    is_ttk = "function" not in request
    values = match_outputs(call_on_inputs(golden, request, memory)[1], request)
    results: list[Any] = []
    for value, output in zip(values, flatten(request["outputs"]), strict=True):
        if not output["wanted"] or (value is None and is_ttk):
            results.append(None)
            continue
        array = as_output(as_array(value, output["name"]), output)
        if not output["computed"]:
            array = with_shape(array, output, by_count=is_ttk)
        elif is_ttk and array.size == np.prod(output["shape"]):
            array = array.reshape(output["shape"])
        results.append(ttk.as_compared(array, output) if is_ttk else array)
    if all(result is None for result in results):
        raise GoldenError("returned None for every output")
    return results


def write_all(arrays: list[Any], memory: SharedMemory) -> list[Any]:
    return [None if array is None else memory.write(array) for array in arrays]


def as_text(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", " ")


def compare(plugin: ttk.Plugin, request: Request, data: int) -> dict[str, Any]:
    """The golden's results and the kernel's as pre_compare leaves them, and compare's verdict."""
    memory = SharedMemory(data)
    outputs = list(flatten(request["outputs"]))
    expected = [None if a is None else a.copy() for a in compute(plugin.golden, request, memory)]
    actual = [np.atleast_1d(memory.read(o, False)) if "shape" in o else None for o in outputs]
    reply: dict[str, Any] = {"tensors": write_all(expected, memory)}
    expected = [None if array is None else np.atleast_1d(array) for array in expected]
    given = aivsim_compare.arguments(actual, expected, request)
    if plugin.pre_compare is not None:
        given = aivsim_compare.prepare(plugin.pre_compare, given)
    if plugin.compare is not None:
        inputs = read_inputs(request, SharedMemory(data))  # the golden may have changed its own
        attributes = ttk.literal(request.get("written_attrs", {"map": {}})) or request["attrs"]
        reason = aivsim_compare.complaint(
            plugin.compare, given, inputs, attributes, request["case"]
        )
        return reply | {"complaint": as_text(reason)}
    for key, side in (("actual", given[: len(given) // 2]), ("tensors", given[len(given) // 2 :])):
        arrays = zip(flatten(side), outputs, strict=False)  # the shapes' records come last
        reply[key] = write_all(
            [None if a is None else as_array(a, output["name"]) for a, output in arrays], memory
        )
    return reply


def explain(error: BaseException) -> str:
    if isinstance(error, GoldenError):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        cause = f"needs the module {error.name}, and {sys.executable} lacks it"
        cause += "; install it, or set AIVSIM_PYTHON"
    elif isinstance(error, SystemExit):
        cause = f"called exit({error.code!r})"
    else:
        cause = f"raised {type(error).__name__}: {str(error)[:1000]}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename[0] != "<"]
    return "\n".join([cause, *(f"  at {f.filename}:{f.lineno}" for f in frames[-MOST_FRAMES:])])


def answer(request: Request, data: int) -> dict[str, Any]:
    try:
        plugin = find_plugin(request)
        if request["action"] == "describe":
            return {
                "has_hook": plugin.hook is not None,
                "has_own_comparison": bool(plugin.pre_compare or plugin.compare),
                "misplaced": ttk.misplaced(plugin.golden, request["inputs"]),
                "standards": ttk.standards(plugin),
            }
        if request["action"] == "customize" and plugin.hook is not None:
            return {"tensors": customize(plugin.hook, request, SharedMemory(data))}
        if request["action"] == "compare":
            return compare(plugin, request, data)
        memory = SharedMemory(data)
        return {"tensors": write_all(compute(plugin.golden, request, memory), memory)}
    except BaseException as error:
        return {"error": as_text(explain(error))}
