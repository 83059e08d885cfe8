"""The cost of a call from Python. Run it with build/python in PYTHONPATH, or aivsim installed."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aivsim
import numpy as np

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SOFTMAX = EXAMPLES / "row_softmax"
LARGE = (4096, 4096)  # 64 MiB of float32
PAGE_FLOATS = 1024


def family_cpu_seconds(process: int) -> float:
    """Of a process and all below it. A busy machine disturbs this far less than the clock."""
    seconds = 0.0
    for task in Path(f"/proc/{process}/task").iterdir():
        seconds += int((task / "schedstat").read_text().split()[0]) / 1e9
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            parent = int(status.read_text().rpartition(")")[2].split()[1])
        except OSError:
            continue
        if parent == process:
            seconds += family_cpu_seconds(int(status.parent.name))
    return seconds


def measure(call: Callable[[], Any], count: int) -> tuple[float, float]:
    """The median time of a warm call, and the mean CPU time of all the processes."""
    for _ in range(3):
        call()
    times = []
    others = family_cpu_seconds(os.getpid()) - time.process_time()
    own = time.process_time()
    for _ in range(count):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    own = time.process_time() - own
    others = family_cpu_seconds(os.getpid()) - time.process_time() - others
    return statistics.median(times), (own + others) / count


def small_calls() -> None:
    x = np.random.default_rng(0).uniform(1, 2, (8, 128)).astype(np.float32)
    z = np.empty_like(x)
    div, softmax = aivsim.load("div"), aivsim.load(SOFTMAX)
    bare = aivsim.compile(EXAMPLES / "python/scaled_div.asc").scaled_div[8]
    calls = {
        "div, built in": lambda: div(x, x),
        "row_softmax, Ascend C": lambda: softmax(x),
        "scaled_div, bare": lambda: bare(x, x, aivsim.out(z), 2.0, {"count": x.size, "tile": 128}),
    }
    print("| A warm call on 4 KiB | Time, ms | CPU, ms |\n| --- | --- | --- |")
    for name, call in calls.items():
        seconds, cpu = measure(call, 300)
        print(f"| {name} | {seconds * 1e3:.2f} | {cpu * 1e3:.2f} |")


def kernel_seconds(keys: dict[str, str], names: str, check: bool, count: int) -> float:
    """By `aivsim bench`, whose tensors are in place and on huge pages."""
    tensor = {"shape": LARGE, "uniform": [1, 2]}
    case = json.dumps({**keys, "inputs": dict.fromkeys(names, tensor)})
    command = [sys.executable, "-m", "aivsim", "bench", "/dev/stdin", "--json=-"]
    command += [f"--repeat={count}", *([] if check else ["--no-check"])]
    done = subprocess.run(command, input=case, capture_output=True, text=True, check=True)
    return float(json.loads(done.stdout)["cases"][0]["kernel_seconds"])


def large_call(key: str, kernel: str, names: str, check: bool, count: int) -> None:
    op = aivsim.load(kernel, check=check)
    inputs = [np.random.default_rng(0).uniform(1, 2, LARGE).astype(np.float32) for _ in names]
    # Reading each page counts the cost of mapping the output too.
    seconds, cpu = measure(lambda: op(*inputs).reshape(-1)[::PAGE_FLOATS].sum(), count)
    own = kernel_seconds({key: kernel}, names, check, count)
    print(
        f"| {op.name}, checker {'on' if check else 'off'} | {own * 1e3:.1f} | {seconds * 1e3:.1f} "
        f"| {seconds / own:.2f} | {cpu * 1e3:.1f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["small", "large"])
    parser.add_argument("--repeat", type=int, default=9, help="timed calls on 64 MiB")
    options = parser.parse_args()
    if options.only != "large":
        small_calls()
    if options.only != "small":
        print("\n| Tensors of 64 MiB | Kernel, ms | Call, ms | Call / kernel | CPU, ms |")
        print("| --- | --- | --- | --- | --- |")
        for check in (True, False):
            large_call("kernel", str(SOFTMAX), "x", check, options.repeat)
        large_call("op", "exp", "x", True, options.repeat)
        large_call("op", "div", "xy", True, options.repeat)


if __name__ == "__main__":
    main()
