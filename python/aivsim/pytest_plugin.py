"""Collects case files as tests, with one test for each case."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from . import _server
from ._results import Error, Json, KernelWarning, text_of
from ._server import Kind, Request

_NAMES_KERNEL = re.compile(r"""(^|[\s{,])["']?(op|kernel)["']?\s*:""")
_HAS_CASES = re.compile(r"""^[ \t]*["']?(cases|inputs)["']?\s*:""", re.MULTILINE)
_SNIFFED_BYTES = 1 << 20


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("aivsim")
    group.addoption(
        "--aivsim-set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="override a key of every aivsim case, as `aivsim run --set` does",
    )
    group.addoption("--aivsim-no-check", action="store_true", help="turn aivsim's checker off")
    parser.addini(
        "aivsim_files",
        "patterns of aivsim case files (default: each YAML file that looks like one)",
        type="args",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "aivsim: a case of an aivsim case file")


def _looks_like_cases(path: Path, is_named: bool) -> bool:
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES)
    is_wide = start.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = start.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    signs = _NAMES_KERNEL.search(text), _HAS_CASES.search(text)
    return any(signs) if is_named or path.stem == "cases" else all(signs)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    patterns = parent.config.getini("aivsim_files")
    is_named = parent.session.isinitpath(file_path)
    is_wanted = any(file_path.match(pattern) for pattern in patterns) or (
        (is_named or not patterns)
        and file_path.suffix in (".yaml", ".yml")
        and _looks_like_cases(file_path, is_named)
    )
    return CaseFile.from_parent(parent, path=file_path) if is_wanted else None


class CaseFailure(Exception):
    """Its text is the whole report."""


class CaseFile(pytest.File):
    _owner: _server.Owner | None = None

    def ask(self, request: Request) -> Json:
        folder = self.config.invocation_params.dir
        self._owner = self._owner or _server.Owner(str(folder))
        arguments = [f"--set={each}" for each in self.config.getoption("aivsim_set")]
        arguments += ["--no-check"] * self.config.getoption("aivsim_no_check")
        path = self.path.relative_to(folder) if self.path.is_relative_to(folder) else self.path
        return _server.ask(self._owner, (*arguments, "--", os.fspath(path)), request)

    def teardown(self) -> None:
        if self._owner is not None:
            _server.stop_idle(self._owner)
        self._owner = None

    def collect(self) -> Iterator[pytest.Item]:
        try:
            entries = self.ask(Request(Kind.NAMES))["names"]
        except Error as error:
            raise self.CollectError(str(error)) from None
        finally:
            self.teardown()
        for number, entry in enumerate(entries):
            if "problem" in entry:
                raise self.CollectError(entry["problem"])
            yield CaseItem.from_parent(self, name=entry["name"], number=number, line=entry["line"])


class CaseItem(pytest.Item):
    def __init__(self, *, number: int, line: int, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.number = number
        self.line = line
        self.add_marker("aivsim")

    def runtest(self) -> None:
        assert isinstance(self.parent, CaseFile)
        answer = self.parent.ask(Request(Kind.CASE, number=self.number))
        case = answer.get("case", {})
        if case.get("name") != self.name:
            raise CaseFailure(f"{self.path} has changed since it was collected")
        if case["status"] == "skipped":
            pytest.skip(case["message"])
        if case["status"] != "passed":
            raise CaseFailure(text_of(answer))
        if case["warnings"] or (case["findings"] and "failure" not in case):
            self.warn(KernelWarning(text_of(answer)))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, (CaseFailure, Error)):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
