"""The checker, judged on the kernels of st/kernels/faults by what their comments promise."""

import re
from dataclasses import dataclass

import numpy as np
import pytest
from conftest import BUILD, ROOT, Program

FAULTS = ROOT / "st" / "kernels" / "faults"
PROMISE = re.compile(
    r"Reports: (?P<severity>\w+) (?P<kind>\w+)(?: in '(?P<buffer>\w+)')?"
    r'(?: (?P<begin>-?\d+)\.\.(?P<end>\d+))?, fix "(?P<fix>[^"]+)"\.(?: Also: (?P<also>\w+)\.)?'
    r" \*/\nstatic void (?P<name>\w+)\(.*?\n}\n",
    re.DOTALL,
)


@dataclass
class Fault:
    """What a faulty kernel's comments say."""

    file: str
    fields: dict[str, object]
    fix: str
    also: list[str]


def marked_line(source, kernel, mark):
    found = re.compile(rf"/\* [A-Z ]*{mark}[A-Z ]* \*/").search(source, *kernel.span())
    return source.count("\n", 0, found.start()) + 1 if found else 0


def faults_in(path):
    source = path.read_text(encoding="utf-8")
    kernels = list(PROMISE.finditer(source))
    assert len(kernels) == source.count("Reports:"), f"a comment in {path} is malformed"
    for kernel in kernels:
        fields = {
            "kind": kernel["kind"],
            "severity": kernel["severity"],
            "line": marked_line(source, kernel, "FAULT"),
            "other_line": marked_line(source, kernel, "OTHER"),
            "buffer": kernel["buffer"] or "",
            "begin": int(kernel["begin"] or 0),
            "end": int(kernel["end"] or 0),
        }
        also = [kernel["also"]] if kernel["also"] else []
        yield kernel["name"], Fault(path.name, fields, kernel["fix"], also)


CATALOGUE = dict(fault for path in sorted(FAULTS.glob("*.c")) for fault in faults_in(path))


def base_name(case):
    """`kernel` for a faulty case, and `kernel.variant` for a twin or another setting."""
    return case["name"].partition("[")[0]


def shows_fault(case):
    return base_name(case) in CATALOGUE or "expect_failure" in case


def named(cases, name):
    found = [case for case in cases if base_name(case) == name]
    assert found, f"no case is named {name}"
    return found


def digests(case):
    return {name: output.get("digest") for name, output in case["outputs"].items()}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Program(BUILD / "bin" / "aivsim", tmp_path_factory.mktemp("faults"))


@pytest.fixture(scope="module")
def cases(program):
    return program.json("run", FAULTS, "--threads", 1, "--out", "out").cases


def saved(program, case, output):
    (folder,) = (program.folder / "out").glob(f"{base_name(case)}*{case['device']}*")
    return np.load(folder / f"{output}.npy")


def test_every_case_ends_as_its_file_expects(cases):
    assert [(case["name"], case["message"]) for case in cases if case["status"] != "passed"] == []


@pytest.mark.parametrize("name", CATALOGUE)
def test_fault_is_reported_once_with_its_place_and_fix(cases, name):
    fault = CATALOGUE[name]
    variants = [case for case in cases if base_name(case).startswith(f"{name}.")]
    for case in named(cases, name) + [case for case in variants if shows_fault(case)]:
        assert [f["kind"] for f in case["findings"]] == [fault.fields["kind"], *fault.also]
        finding = case["findings"][0]
        assert {key: finding[key] for key in fault.fields} == fault.fields
        assert fault.fix in finding["fix"]
        for file, line in (("file", "line"), ("other_file", "other_line")):
            assert finding[file].endswith(fault.file) == (finding[line] > 0)
        assert finding["buffer"] in finding["message"] or finding["kind"] == "ub_budget"


def test_each_twin_runs_on_the_chips_of_its_fault_and_is_exact(cases):
    for name in CATALOGUE:
        twins = named(cases, f"{name}.fixed")
        assert {case["device"] for case in named(cases, name)} <= {c["device"] for c in twins}
        assert [case["outputs"]["y"]["max_ulp"] for case in twins] == [0] * len(twins)


def test_twins_and_clean_kernels_have_no_finding(cases):
    clean = [case for case in cases if not shows_fault(case)]
    assert len(clean) > len(CATALOGUE)
    assert {case["name"]: case["findings"] for case in clean if case["findings"]} == {}


def test_every_kind_has_a_kernel_and_is_documented():
    source = (ROOT / "vector_isa" / "core" / "findings.c").read_text(encoding="utf-8")
    kinds = set(re.findall(r'\[AIV_\w+\] =\s+\{"(\w+)"', source))
    manual = (ROOT / "docs" / "checker.md").read_text(encoding="utf-8")
    # Only Ascend C has registers and threads.
    twins = "".join(path.read_text() for path in (ROOT / "st").glob("ascendc_*/faults.h"))
    in_ascend_c = set(re.findall(r"; // (\w+)", twins)) & kinds
    assert {fault.fields["kind"] for fault in CATALOGUE.values()} | in_ascend_c == kinds
    assert set(re.findall(r"^\| `(\w+)` \| (?:error|warning)", manual, re.MULTILINE)) == kinds


@pytest.mark.parametrize(
    ("name", "core"),
    [("shares_that_overlap", 1), ("stale_after_a_copy", 0), ("no_last_tile", -1)],
)
def test_finding_names_the_lowest_core_that_showed_it(cases, name, core):
    assert {f["core"] for case in named(cases, name) for f in case["findings"]} == {core}


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_change_no_finding_and_no_bit_of_a_sound_kernel(program, cases, threads):
    again = program.json("run", FAULTS, "--threads", threads).cases
    for case, other in zip(cases, again, strict=True):
        assert other["findings"] == case["findings"], case["name"]
        if case.get("failure") != "core_race":
            assert digests(other) == digests(case), case["name"]


def test_no_check_keeps_the_results_and_the_faults_that_stop_a_core(program, cases):
    unchecked = program.json("run", FAULTS, "--threads", 1, "--no-check").cases
    for case, other in zip(cases, unchecked, strict=True):
        if all(digests(case).values()) and case["outputs"]:
            assert digests(other) == digests(case), case["name"]
            assert other["estimated_cycles"] == case["estimated_cycles"], case["name"]
            assert other["findings"] == [], case["name"]
        elif case["failure"] != "undefined_data":
            assert other["findings"] == case["findings"], case["name"]


def test_fresh_ub_and_workspace_hold_poison(program, cases):
    for case in named(cases, "fresh_memory"):
        assert np.isnan(saved(program, case, "y")).all()


def test_flush_counts_ignore_undefined_lanes(cases):
    (case,) = named(cases, "subnormal_padding")
    assert [site["flushed_inputs"] for site in case["sites"]] == [5]


def test_atomic_sums_take_the_cores_in_ascending_order(program, cases):
    for case in named(cases, "atomic_sum"):
        x = saved(program, {**case, "name": "double_buffered"}, "y") / np.float32(2)
        terms = [x * (np.float32(1) / np.float32(i + 1)) for i in range(case["tiling"]["cores"])]
        assert not np.array_equal(sum(terms), sum(reversed(terms)))
        assert np.array_equal(saved(program, case, "zeroed"), sum(terms))


def test_double_buffering_shortens_the_estimate(cases):
    pairs = zip(named(cases, "single_buffered"), named(cases, "double_buffered"), strict=True)
    for single, double in pairs:
        assert double["estimated_cycles"] < 0.75 * single["estimated_cycles"]
