"""The cost of a call from Python. Run it with build/python in PYTHONPATH, or aivsim installed."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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


def print_row(name: str, check: bool, own: list[float], *calls: list[float]) -> None:
    cells = [f"{min(each) * 1e3:.1f} | {min(each) / min(own):.2f}" for each in calls]
    figures = " | ".join([f"{min(own) * 1e3:.1f}", *cells])
    print(f"| {name} | {'on' if check else 'off'} | {figures} |", flush=True)


def call_times(op: aivsim.Operator, inputs: list[Any]) -> list[float]:
    """Reading each page counts the cost of mapping the output too."""
    return times_of(lambda: op(*inputs).reshape(-1)[::PAGE_FLOATS].sum(), CALLS_PER_ROUND)


def large_call(key: str, kernel: str, check: bool, rounds: int) -> None:
    op = aivsim.load(kernel, check=check)
    ordinary = [uniform(LARGE) for _ in op.inputs]
    shared = [aivsim.share(each) for each in ordinary]
    own, copying, sharing = [], [], []
    for _ in range(rounds):
        own.append(kernel_seconds({key: kernel}, op.inputs, check))
        copying += call_times(op, ordinary)
        sharing += call_times(op, shared)
    print_row(op.name, check, own, copying, sharing)


def large_launch(rounds: int) -> None:
    """`aivsim bench` cannot run a bare kernel, so its own time is that of the same calls."""
    launch = aivsim.compile(BARE).scaled_div[56]
    ordinary = [uniform(LARGE), uniform(LARGE)]
    shared = [aivsim.share(each) for each in ordinary]
    for each in shared:
        each.flags.writeable = False
    rest = aivsim.out(uniform(LARGE)), 2.0, {"count": shared[0].size, "tile": 4096}
    own: list[float] = []
    copying, sharing = [], []

    def call(inputs: list[Any]) -> None:
        own.append(launch.run(*inputs, *rest).kernel_seconds)

    for _ in range(rounds):
        copying += times_of(lambda: call(ordinary), CALLS_PER_ROUND)
        sharing += times_of(lambda: call(shared), CALLS_PER_ROUND)
    print_row("scaled_div, bare", True, own, copying, sharing)


def plain_copy(rounds: int) -> None:
    """What any way of copying an input must cost: NumPy's copy, on every core."""
    cores = len(os.sched_getaffinity(0))
    sources, targets = (np.array_split(uniform(LARGE), cores) for _ in range(2))
    with ThreadPoolExecutor(cores) as pool:
        count = rounds * CALLS_PER_ROUND
        times = times_of(lambda: list(pool.map(np.copyto, targets, sources)), count)
    print(f"\nNumPy copies one such tensor in {min(times) * 1e3:.1f} ms on {cores} threads.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["small", "large"])
    parser.add_argument("--rounds", type=int, default=3, help="of five calls on 64 MiB")
    options = parser.parse_args()
    if options.only != "large":
        small_calls()
    if options.only != "small":
        columns = "Kernel, ms | Ordinary inputs, ms | / kernel | Shared inputs, ms | / kernel"
        print(f"\n| Tensors of 64 MiB | Checker | {columns} |\n|{' --- |' * 7}")
        for check in (True, False):
            large_call("kernel", str(SOFTMAX), check, options.rounds)
        with tempfile.TemporaryDirectory() as folder:
            command = [*PROGRAM, "new", "div", "--ascendc"]
            subprocess.run(command, cwd=folder, capture_output=True, check=True)
            large_call("kernel", f"{folder}/div", True, options.rounds)
        large_call("op", "exp", True, options.rounds)
        large_call("op", "div", True, options.rounds)
        large_launch(options.rounds)
        plain_copy(options.rounds)


if __name__ == "__main__":
    main()
