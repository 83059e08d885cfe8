"""The cost of a call from Python. Run it with build/python in PYTHONPATH, or aivsim installed."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aivsim
import numpy as np

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SOFTMAX = EXAMPLES / "row_softmax"
BARE = EXAMPLES / "python/scaled_div.asc"
PROGRAM = sys.executable, "-m", "aivsim"
LARGE = (4096, 4096)  # 64 MiB of float32
PAGE_FLOATS = 1024
CALLS_PER_ROUND = 5


def times_of(call: Callable[[], Any], count: int) -> list[float]:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return times


def uniform(shape: tuple[int, ...]) -> Any:
    return np.random.default_rng(0).random(shape, np.float32) + np.float32(1)


def small_calls() -> None:
    x = uniform((8, 128))
    z = np.empty_like(x)
    div, softmax = aivsim.load("div"), aivsim.load(SOFTMAX)
    bare = aivsim.compile(BARE).scaled_div[8]
    calls = {
        "div, built in": lambda: div(x, x),
        "RowSoftmax, Ascend C": lambda: softmax(x),
        "scaled_div, bare": lambda: bare(x, x, aivsim.out(z), 2.0, {"count": x.size, "tile": 128}),
    }
    print("| A warm call on 4 KiB | Least, ms | Median, ms |\n| --- | --- | --- |")
    for name, call in calls.items():
        times = times_of(call, 501)[1:]
        print(f"| {name} | {min(times) * 1e3:.2f} | {statistics.median(times) * 1e3:.2f} |")


def kernel_seconds(keys: dict[str, str], names: tuple[str, ...], check: bool) -> float:
    """The least by `aivsim bench`, whose tensors are in place already."""
    tensor = {"shape": LARGE, "uniform": [1, 2]}
    case = json.dumps({**keys, "inputs": dict.fromkeys(names, tensor)})
    command = [*PROGRAM, "bench", "/dev/stdin", "--json=-"]
    command += [f"--repeat={CALLS_PER_ROUND}", *([] if check else ["--no-check"])]
    done = subprocess.run(command, input=case, capture_output=True, text=True, check=True)
    return float(json.loads(done.stdout)["cases"][0]["bench"]["min_seconds"])


def print_row(name: str, check: bool, own: list[float], calls: list[float]) -> None:
    figures = f"{min(own) * 1e3:.1f} | {min(calls) * 1e3:.1f} | {min(calls) / min(own):.2f}"
    print(f"| {name} | {'on' if check else 'off'} | {figures} |", flush=True)


def large_call(key: str, kernel: str, check: bool, rounds: int) -> None:
    op = aivsim.load(kernel, check=check)
    inputs = [uniform(LARGE) for _ in op.inputs]
    own, calls = [], []
    for _ in range(rounds):
        own.append(kernel_seconds({key: kernel}, op.inputs, check))
        # Reading each page counts the cost of mapping the output too.
        calls += times_of(lambda: op(*inputs).reshape(-1)[::PAGE_FLOATS].sum(), CALLS_PER_ROUND)
    print_row(op.name, check, own, calls)


def large_launch(rounds: int) -> None:
    """`aivsim bench` cannot run a bare kernel, so its own time is that of the same calls."""
    launch = aivsim.compile(BARE).scaled_div[56]
    x, y, z = (uniform(LARGE) for _ in range(3))
    arguments = x, y, aivsim.out(z), 2.0, {"count": x.size, "tile": 4096}
    own: list[float] = []
    calls = times_of(
        lambda: own.append(launch.run(*arguments).kernel_seconds), rounds * CALLS_PER_ROUND
    )
    print_row("scaled_div, bare", True, own, calls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["small", "large"])
    parser.add_argument("--rounds", type=int, default=3, help="of five calls on 64 MiB")
    options = parser.parse_args()
    if options.only != "large":
        small_calls()
    if options.only != "small":
        print("\n| Tensors of 64 MiB | Checker | Kernel, ms | Call, ms | Call / kernel |")
        print("| --- | --- | --- | --- | --- |")
        for check in (True, False):
            large_call("kernel", str(SOFTMAX), check, options.rounds)
        with tempfile.TemporaryDirectory() as folder:
            command = [*PROGRAM, "new", "div", "--ascendc"]
            subprocess.run(command, cwd=folder, capture_output=True, check=True)
            large_call("kernel", f"{folder}/div", True, options.rounds)
        large_call("op", "exp", True, options.rounds)
        large_call("op", "div", True, options.rounds)
        large_launch(options.rounds)


if __name__ == "__main__":
    main()
