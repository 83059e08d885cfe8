"""Measures aivsim, and prints the tables of docs/speed.md and docs/cycles.md."""

import argparse
import copy
import math
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import styles
import yaml
from measure import MIB, ROUNDS, Build, Case, PyTorch, medians, print_table

SMALL_INPUT = {"shape": [100], "uniform": [1, 2]}


def time_workload(build: Build, pytorch: PyTorch, case: Case) -> dict[str, float]:
    return medians(
        {
            "pytorch": lambda: pytorch.seconds(case),
            "off": lambda: build.kernel_seconds(case, "--no-check"),
            "on": lambda: build.kernel_seconds(case),
            "alone": lambda: build.kernel_seconds(case, "--no-check", "--threads", "1"),
            "whole": lambda: build.aivsim("run", [case]).seconds,
        }
    )


def speed(build: Build, cases: list[Case], python: str) -> None:
    pytorch = PyTorch(python, build)
    print(f"\nPyTorch: {pytorch.version or 'not found; name its interpreter with --python'}")
    times = [time_workload(build, pytorch, case) for case in cases]
    pairs = [("off", "pytorch"), ("on", "pytorch"), ("alone", "off")]
    rows = [
        [case["name"]]
        + [f"{1e3 * t[key]:.1f}" for key in ("pytorch", "off", "on")]
        + [f"{t[a] / t[b]:.2f}" for a, b in pairs]
        + [f"{t['whole']:.2f}"]
        for case, t in zip(cases, times, strict=True)
    ]
    means = [math.exp(statistics.mean(math.log(t[a] / t[b]) for t in times)) for a, b in pairs]
    rows.append(["geometric mean", "", "", "", *(f"{mean:.2f}" for mean in means), ""])
    header = ["Workload", "PyTorch, ms", "Checker off, ms", "Checker on, ms", "Off / PyTorch"]
    print_table([*header, "On / PyTorch", f"1 thread / {build.threads}", "Whole run, s"], rows)


def overheads(build: Build, div: Case) -> None:
    natives = []
    ratios = []
    for _ in range(ROUNDS):
        natives.append(build.lines_of("native")[0])
        ratios.append(build.kernel_seconds(div, "--no-check") / natives[-1]["staged_division"])
    ns = {key: f"{1e9 * statistics.median(n[key] for n in natives):.1f} ns" for key in natives[0]}
    tiny = statistics.median(build.aivsim("run", small_cases(1)).seconds for _ in range(21))
    rows = [
        ["`div` over the staged native loop", f"{statistics.median(ratios):.2f}"],
        ["An indirect call to a bare loop of one repeat", ns["bare_call"]],
        ["`aiv_add` of one repeat, checker off", ns["count_form"]],
        ["`aiv_add_repeat` of one repeat, checker off", ns["repeat_form"]],
        ["`aiv_add` of one repeat, checker on", ns["count_form_checked"]],
        ["A whole run of a tiny case", f"{1e3 * tiny:.1f} ms"],
    ]
    for count in (1000, 10000):
        run = build.aivsim("run", small_cases(count))
        rows.append(
            [f"{count:,} small cases", f"{run.seconds:.2f} s, {run.peak_bytes / MIB:.0f} MiB"]
        )
    print_table(["What", "Measured"], rows)


def unusual(build: Build) -> None:
    """The operands and models that leave the usual loop of Div, beside those that do not."""
    x: Case = {"shape": [1 << 22], "uniform": [1, 2]}
    usual: Case = {"name": "div", "op": "div", "inputs": {"x": x, "y": x}}
    tiny = {**x, "uniform": [1e-40, 2e-40]}
    cases = {
        "usual": usual,
        "Subnormal dividends, flushed": {**usual, "inputs": {"x": tiny, "y": x}},
        "Subnormal dividends, kept": {
            **usual,
            "inputs": {"x": tiny, "y": x},
            "precision": {"div": "PRECISION_1ULP_FTZ_FALSE"},
        },
        **{
            f"Error model `{model}`": {**usual, "precision": {"error_model": model}}
            for model in ("toward_zero", "random")
        },
    }
    times = medians({name: partial(build.kernel_seconds, case) for name, case in cases.items()})
    usual_time = times.pop("usual")
    rows = [[name, f"{time / usual_time:.1f}"] for name, time in times.items()]
    print_table(["`div` of 2^22 floats", "Over the usual case"], rows)


def small_cases(count: int) -> list[Case]:
    """One case and a matrix of seeds, so that the file's own size stays the same."""
    inputs = {"x": SMALL_INPUT, "y": SMALL_INPUT}
    seeds = {
        "seed": list(range(min(count, 100))),
        "tiling.ub_bytes": [16384 + 32 * i for i in range(max(count // 100, 1))],
    }
    return [{"name": "small", "op": "div", "inputs": inputs, "matrix": seeds}]


def tenfold(case: Case) -> Case:
    """Ten times the first axis of every tensor that has the batch."""
    large = copy.deepcopy(case)
    for name, spec in large["inputs"].items():
        if name not in ("weight", "bias", "running_mean", "running_var"):
            spec["shape"][0] *= 10
    if "rank_sizes" in large.get("attrs", {}):
        large["attrs"]["rank_sizes"] = [10 * size for size in large["attrs"]["rank_sizes"]]
    return large


def tensor_bytes(case: Case, result: Case) -> int:
    tensors = [*case["inputs"].values(), *result["outputs"].values()]
    return sum(math.prod(t["shape"]) * (8 if t.get("dtype") == "int64" else 4) for t in tensors)


def memory(build: Build, cases: list[Case]) -> None:
    rows = []
    for case in cases:
        row: list[Any] = [case["name"]]
        seconds = []
        for sized in (case, tenfold(case)):
            run = build.aivsim("bench", [sized], "--repeat", "5")
            tensors = tensor_bytes(sized, run.cases[0])
            row += [f"{tensors / MIB:.0f}", f"{run.peak_bytes / MIB:.0f}"]
            seconds.append(run.cases[0]["kernel_seconds"])
        rows.append([*row, f"{seconds[1] / seconds[0]:.1f}"])
    header = [
        "Workload",
        "Tensors, MiB",
        "Peak, MiB",
        "Tenfold: tensors",
        "Peak",
        "Time / original",
    ]
    print_table(header, rows)


def cycles(build: Build) -> None:
    rows = []
    for line in build.lines_of("timings"):
        published, estimate = line["published"], line["estimate"]
        judged = (
            [f"{published:,.1f}", f"{estimate / published - 1:+.0%}"] if published else ["", ""]
        )
        rows.append(
            [
                line["row"],
                line["title"],
                line["chip"],
                f"{estimate:,.1f}",
                *judged,
                f"{line['vector']:,.1f}",
            ]
        )
    print_table(
        ["Row", "Kernel", "Chip", "Estimate, us", "Published, us", "Miss", "V busy, us"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--python", default=sys.executable, help="an interpreter with PyTorch")
    names = ["speed", "styles", "growth", "unusual", "overheads", "memory", "cycles"]
    parser.add_argument("--only", choices=names)
    args = parser.parse_args()
    build = Build(args.build, args.threads)
    cases = yaml.safe_load(Path(__file__).with_name("speed.yaml").read_text())["cases"]
    parts: dict[str, Callable[[], None]] = {
        "speed": lambda: speed(build, cases, args.python),
        "styles": lambda: styles.speed(build, args.python),
        "growth": lambda: styles.growth(build),
        "unusual": lambda: unusual(build),
        "overheads": lambda: overheads(build, cases[0]),
        "memory": lambda: memory(build, cases),
        "cycles": lambda: cycles(build),
    }
    for name, part in parts.items():
        if args.only in (None, name):
            part()


if __name__ == "__main__":
    main()
