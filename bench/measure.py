"""Running aivsim and its yardsticks, and reading what they report."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Case = dict[str, Any]
MIB = 1 << 20
ROUNDS = 5


def print_table(header: list[str], rows: Iterable[list[Any]]) -> None:
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|", flush=True)


def medians(measures: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Takes turns, so that a slow spell of the machine touches every side of a ratio."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    return {name: statistics.median(each[name] for each in rounds) for name in measures}


@dataclass
class Run:
    seconds: float
    peak_bytes: int  # of the largest process, which is the worker
    cases: list[Case]


@dataclass
class Build:
    folder: Path
    threads: int

    def environment(self) -> dict[str, str]:
        return {**os.environ, "OMP_NUM_THREADS": str(self.threads)}

    def aivsim(self, command: str, cases: list[Case], *options: str) -> Run:
        """One whole run of the program, which must pass."""
        with tempfile.TemporaryDirectory() as folder:
            path, report, usage = (
                Path(folder, name) for name in ("c.yaml", "report.json", "usage")
            )
            path.write_text(json.dumps({"cases": cases}, indent=0))
            # A child of this process would start with this process's own peak.
            timer: list[str | Path] = ["time", "--format=%M", "--output", usage]
            words = [*timer, self.folder / "bin/aivsim", command, path, "--json", report, *options]
            start = time.perf_counter()
            subprocess.run(words, env=self.environment(), stdout=subprocess.DEVNULL, check=True)
            seconds = time.perf_counter() - start
            return Run(
                seconds, 1024 * int(usage.read_text()), json.loads(report.read_text())["cases"]
            )

    def check(self, case_file: Path) -> None:
        """A workload that gives wrong values is not worth timing."""
        words: list[str | Path] = [self.folder / "bin/aivsim", "run", "--quiet", case_file]
        subprocess.run(words, env=self.environment(), check=True)

    def kernel_seconds(self, case: Case, *options: str) -> float:
        return float(
            self.aivsim("bench", [case], "--repeat", "15", *options).cases[0]["kernel_seconds"]
        )

    def lines_of(self, program: str) -> list[dict[str, Any]]:
        text = subprocess.check_output(self.folder / "bench" / program, env=self.environment())
        return [json.loads(line) for line in text.splitlines()]


class PyTorch:
    """pytorch.py in another interpreter. `version` is None if that has no PyTorch."""

    def __init__(self, python: str, build: Build) -> None:
        # A warm heap, so that it does not pay for fresh pages on each call.
        heap = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 34)}
        self.process = subprocess.Popen(
            [python, Path(__file__).with_name("pytorch.py")],
            env={**build.environment(), **heap},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.version = self.answer()

    def answer(self) -> Any:
        assert self.process.stdout is not None
        return json.loads(self.process.stdout.readline() or "null")

    def seconds(self, case: Case) -> float:
        if self.version is None:
            return float("nan")
        print(json.dumps(case), file=self.process.stdin, flush=True)
        seconds = float(self.answer())
        time.sleep(0.3)  # its threads spin for a while, on the cores that are measured next
        return seconds
