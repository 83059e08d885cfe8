"""The checker on Ascend C: the kernels of st/operators/faults, judged by their comments.

A kernel with a namesake in st/kernels/faults runs on that kernel's cases.
"""

import re
import shutil

import pytest
import yaml
from conftest import BUILD, ROOT, Program
from test_checker import CATALOGUE as C_FAULTS
from test_checker import FAULTS as C_FOLDER
from test_checker import base_name, named

FOLDER = ROOT / "st/operators/faults"
WITHOUT_TWIN = {
    "stride_of_256": "the 910B's repeat stride is a uint8_t, so the call never sees the 256",
}
# How the kernels without a namesake run, where that is not on one core with auto-sync.
SETTINGS = {
    "race_through_a_pointer": {"kernel": {"auto_sync": False}, "matrix": {"device": ["ascend950"]}},
    "per_core_global": {"tiling": {"cores": 4}},
}
PROMISE = re.compile(
    r"Reports: (?P<severity>\w+) (?P<kind>\w+)(?: in '(?P<buffer>[^']+)')?"
    r'(?: (?P<begin>-?\d+)\.\.(?P<end>\d+))?, fix "(?P<fix>[^"]+)"\.(?: Also: (?P<also>\w+)\.)?\n'
    r"[^\n]*(?:void|struct) (?P<name>\w+).*?\n};?\n",
    re.DOTALL,
)
C_WORDS = re.compile(r"aiv_|AIV_|\b[a-z0-9]+(?:_[a-z0-9]+)+\b")


def faults_in(path):
    source = path.read_text(encoding="utf-8")
    kernels = list(PROMISE.finditer(source))
    assert len(kernels) == source.count("Reports:"), f"a comment in {path} is malformed"
    for kernel in kernels:
        marks = {
            mark: [
                source.count("\n", 0, found.start()) + 1
                for found in re.compile(rf"// [A-Z ]*{mark}").finditer(source, *kernel.span())
            ]
            for mark in ("FAULT", "OTHER", "CALLER")
        }
        yield kernel["name"], {**kernel.groupdict(), **marks, "file": str(path)}


CATALOGUE = dict(f for path in sorted(FOLDER.glob("op_kernel/*.h")) for f in faults_in(path))


def cases_of_the_c_kernels():
    for path in sorted(C_FOLDER.glob("*.yaml")):
        file = yaml.safe_load(path.read_text(encoding="utf-8"))
        for case in file["cases"]:
            attrs = {**file["attrs"], **case["attrs"]}
            if attrs["kernel"] in CATALOGUE:
                kernel = {"auto_sync": attrs.pop("auto_sync")}
                yield {"tiling": file["tiling"], **case, "attrs": attrs, "kernel": kernel}


def cases_of_the_other_kernels():
    for name in sorted(CATALOGUE.keys() - C_FAULTS.keys()):
        faulty = {"name": name, "attrs": {"kernel": name}, **SETTINGS.get(name, {})}
        yield {**faulty, "expect_failure": CATALOGUE[name]["kind"]}
        yield {**faulty, "name": f"{name}.fixed", "attrs": {"kernel": name, "fixed": True}}


@pytest.fixture(scope="module", params=["g++", "clang++"])
def cases(request, tmp_path_factory):
    if shutil.which(request.param) is None:
        pytest.skip(f"there is no {request.param}")
    x = [1 + i / 128 for i in range(128)]
    file = {
        "kernel": {"operator": str(FOLDER)},
        "tiling": {"cores": 1},
        "inputs": {"x": {"values": x}},
        "expect": {"y": {"values": [2 * value for value in x], "max_ulp": 0}},
        "matrix": {"device": ["ascend950", "ascend910b"]},
        "cases": [*cases_of_the_c_kernels(), *cases_of_the_other_kernels()],
    }
    program = Program(BUILD / "bin/aivsim", tmp_path_factory.mktemp("faults"))
    return program.run(file, "--threads", 1, env={"CXX": request.param}).cases


def shows_fault(case):
    return base_name(case) in CATALOGUE or "expect_failure" in case


def test_every_c_fault_has_a_twin_that_promises_the_same():
    assert C_FAULTS.keys() - CATALOGUE.keys() == WITHOUT_TWIN.keys()
    for name in C_FAULTS.keys() & CATALOGUE.keys():
        for key in ("kind", "severity", "begin", "end"):
            assert str(C_FAULTS[name].fields[key]) == (CATALOGUE[name][key] or "0"), name


def test_every_case_ends_as_expected(cases):
    assert [(case["name"], case["message"]) for case in cases if case["status"] != "passed"] == []


@pytest.mark.parametrize("name", CATALOGUE)
def test_fault_is_reported_once_with_its_lines_buffer_and_fix(cases, name):
    fault = CATALOGUE[name]
    variants = [case for case in cases if base_name(case).startswith(f"{name}.")]
    for case in named(cases, name) + list(filter(shows_fault, variants)):
        kinds = [finding["kind"] for finding in case["findings"]]
        assert kinds == [kind for kind in (fault["kind"], fault["also"]) if kind]
        finding = case["findings"][0]
        assert (finding["severity"], finding["buffer"]) == (
            fault["severity"],
            fault["buffer"] or "",
        )
        assert [finding[key] for key in ("begin", "end")] == [
            int(fault[key] or 0) for key in ("begin", "end")
        ]
        assert fault["fix"] in finding["fix"]
        for mark, prefix in (("FAULT", ""), ("OTHER", "other_")):
            place = (finding[f"{prefix}file"], finding[f"{prefix}line"])
            assert place == ((fault["file"], *fault[mark]) if fault[mark] else ("", 0))


@pytest.mark.parametrize("name", [name for name in CATALOGUE if CATALOGUE[name]["FAULT"]])
def test_the_stack_leads_from_the_fault_to_the_entry(cases, name):
    lines = CATALOGUE[name]["FAULT"] + CATALOGUE[name]["CALLER"]
    for case in named(cases, name):
        stack = case["findings"][0]["stack"]
        assert [frame["line"] for frame in stack[: len(lines)]] == lines
        functions = [frame["function"] for frame in stack[len(lines) - 1 :]]
        assert len(functions) == 3, functions
        assert name in functions[0] and "Offer" in functions[1] and "faults" in functions[2]


def test_corrections_have_no_finding_and_run_on_the_chips_of_their_fault(cases):
    assert [case["name"] for case in cases if case["findings"] and not shows_fault(case)] == []
    for name in CATALOGUE:
        chips = {case["device"] for case in named(cases, f"{name}.fixed")}
        assert {case["device"] for case in named(cases, name)} <= chips


def test_a_barrier_that_polls_gm_runs_alike_on_any_number_of_threads(aivsim):
    x = [1 + i / 128 for i in range(128)]
    file = {
        "kernel": {"operator": str(FOLDER)},
        "tiling": {"cores": 4},
        "inputs": {"x": {"values": x}},
        "expect": {"y": {"values": [2 * value for value in x], "max_ulp": 0}},
        "attrs": {"kernel": "barrier_by_polling"},
        "cases": [
            {"name": "whole", "attrs": {"fixed": True}},
            {"name": "lost_flag", "expect_failure": "sync_all_mismatch"},
        ],
    }
    alone, together = (aivsim.run(file, "--threads", n, env={"CXX": "g++"}) for n in (1, 4))
    assert set(alone.statuses.values()) == set(together.statuses.values()) == {"passed"}
    [warning] = alone.cases[0]["findings"]
    assert (warning["kind"], warning["severity"]) == ("core_race", "warning")
    assert "SyncAll" in warning["fix"]
    for key in ("findings", "estimate"):
        assert alone.cases[0][key] == together.cases[0][key]


def test_findings_speak_ascend_c(cases):
    texts = {f[key] for case in cases for f in case["findings"] for key in ("message", "fix")}
    assert len(texts) > len(CATALOGUE)
    assert [text for text in texts if C_WORDS.search(text)] == []
