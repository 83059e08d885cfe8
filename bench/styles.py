"""Measures the three styles of Ascend C, with the operators in ascendc/."""

import copy
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import yaml
from measure import MIB, Build, Case, PyTorch, medians, print_table

FOLDER = Path(__file__).resolve().with_name("ascendc")
SOFTMAX_IN_C = FOLDER.parents[1] / "examples/softmax/softmax.c"


def workloads() -> dict[str, Case]:
    file = yaml.safe_load((FOLDER / "cases.yaml").read_text())
    kernel = {**file["kernel"], "operator": str(FOLDER)}
    return {
        case["name"]: {"kernel": kernel, **{key: case[key] for key in ("name", "op", "inputs")}}
        for case in file["cases"]
    }


def row(
    title: str,
    build: Build,
    case: Case,
    off: Callable[[], float],
    on: Callable[[], float] | None = None,
) -> list[str]:
    """`off` times the yardstick; `on` does so for the checked side, if that has one of its own."""
    measures: dict[str, Callable[[], float]] = {
        "yardstick": off,
        "off": partial(build.kernel_seconds, case, "--no-check"),
        "on": partial(build.kernel_seconds, case),
    }
    t = medians({**measures, "checked": on} if on else measures)
    ratios = [t["off"] / t["yardstick"], t["on"] / t.get("checked", t["yardstick"])]
    return [title, *(f"{1e3 * t[key]:.1f}" for key in measures), *(f"{r:.2f}" for r in ratios)]


def speed(build: Build, python: str) -> None:
    build.check(FOLDER / "cases.yaml")
    pytorch = PyTorch(python, build)
    cases = workloads()
    softmax, norm, gather = cases["softmax"], cases["rms_norm"], cases["gather"]
    in_c = partial(build.kernel_seconds, {"kernel": str(SOFTMAX_IN_C), "inputs": softmax["inputs"]})

    def native(order: str) -> Callable[[], float]:
        return lambda: float(build.lines_of("gather")[0][order])

    rows = [
        row(
            "Memory-based softmax, over PyTorch", build, softmax, partial(pytorch.seconds, softmax)
        ),
        row("Register-based RMS norm, over PyTorch", build, norm, partial(pytorch.seconds, norm)),
        row("That softmax, over the C API's", build, softmax, partial(in_c, "--no-check"), in_c),
        row("SIMT gather, over C++ thread by thread", build, gather, native("by_thread")),
        row("SIMT gather, over C++ in address order", build, gather, native("by_address")),
    ]
    print_table(
        ["Workload", "Yardstick, ms", "Checker off, ms", "Checker on, ms", "Off", "On"], rows
    )


def with_rows(case: Case, rows: int) -> Case:
    sized = copy.deepcopy(case)
    for spec in sized["inputs"].values():
        if len(spec["shape"]) == 2:
            spec["shape"][0] = rows
    return sized


def tensor_bytes(case: Case) -> int:
    tensors = [*case["inputs"].values(), case["inputs"]["x"]]  # the output is like x
    return sum(math.prod(t["shape"]) * (2 if t.get("dtype") == "float16" else 4) for t in tensors)


def many_copies(pattern: int, blocks: int) -> Case:
    x = {"shape": [blocks, 8], "constant": 0}
    kernel = str(FOLDER.with_name("growth.c"))
    return {"kernel": kernel, "attrs": {"pattern": pattern}, "inputs": {"x": x}}


def growth(build: Build) -> None:
    pairs = {name: (case, with_rows(case, 81920)) for name, case in workloads().items()}
    patterns = {"Copies by columns": 25600, "Permuted copies": 25600, "Findings": 1024}
    for pattern, (name, count) in enumerate(patterns.items()):
        pairs[f"{name}, from {count:,}"] = (
            many_copies(pattern, count),
            many_copies(pattern, 10 * count),
        )
    rows = []
    for name, (small, large) in pairs.items():
        before = build.kernel_seconds(small)  # it compiles, so that no compiler adds to the peak
        after = build.aivsim("bench", [large], "--repeat", "5")
        sizes = (tensor_bytes(large), after.peak_bytes)
        ratio = after.cases[0]["kernel_seconds"] / before
        rows.append([name, f"{ratio:.1f}", *(f"{size / MIB:.0f}" for size in sizes)])
    print_table(["At ten times the size", "Time / original", "Tensors, MiB", "Peak, MiB"], rows)
