"""Fixtures that run the built program as a user does: in an empty folder, through its reports."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
import yaml

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("AIVSIM_BUILD", ROOT / "build")).resolve()
# Goldens need NumPy, which the interpreter of these tests has.
os.environ["AIVSIM_PYTHON"] = sys.executable
sys.path.insert(0, str(BUILD / "python"))  # the Python module


@dataclass
class Result:
    """What one command did."""

    code: int
    stdout: str
    stderr: str
    report: dict[str, Any]

    @property
    def cases(self) -> list[dict[str, Any]]:
        return list(self.report["cases"])

    @property
    def case(self) -> dict[str, Any]:
        """The only case."""
        (only,) = self.cases
        return only

    @property
    def statuses(self) -> dict[str, str]:
        return {case["name"]: case["status"] for case in self.cases}


@dataclass
class Program:
    """The program, and the folder that it runs in."""

    path: Path
    folder: Path

    def __call__(self, *args: object, env: dict[str, str] | None = None, **options: Any) -> Result:
        """Runs `aivsim ARGS`. The options go to subprocess.run."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300, **options}
        done = subprocess.run(
            [self.path, *map(str, args)],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            encoding="utf-8",
            check=False,
            **options,
        )
        return Result(done.returncode, done.stdout, done.stderr, {})

    def json(self, *args: object, **options: Any) -> Result:
        """The same with --json, whose report the result then holds."""
        path = self.folder / ".report.json"
        result = self(*args, "--json", path, **options)
        assert path.exists(), result.stderr
        result.report = json.loads(path.read_text(encoding="utf-8"))
        path.unlink()
        return result

    def write(self, name: str, content: str | dict[str, Any]) -> Path:
        """Writes text, or a mapping as YAML, into the folder."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        path.write_text(text, encoding="utf-8")
        return path

    def run(self, content: str | dict[str, Any], *args: object, **options: Any) -> Result:
        """Writes case.yaml, and runs it with a JSON report."""
        self.write("case.yaml", content)
        return self.json("run", "case.yaml", *args, **options)


@pytest.fixture
def aivsim(tmp_path: Path) -> Program:
    return Program(BUILD / "bin" / "aivsim", tmp_path)


@pytest.fixture
def root() -> Path:
    """The checkout."""
    return ROOT
