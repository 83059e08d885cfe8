"""Report files, --out and the terminal: nothing lost, and users' text stays text."""

import json
import os
import pty
import resource

import junitparser
import numpy as np
import pytest
from samples import FLUSHED, ORDINARY, REFUSED, named, suite

AWKWARD = ["..", ".", "../up", "/abs", "a/b", "a%2Fb", '<a b="&">]]>', "\x1b[2J\x07", "均" * 200]


def test_junit(aivsim):
    aivsim.run(suite(good=ORDINARY, bad=FLUSHED, refused=REFUSED), "--junit", "r.xml")
    (tests,) = junitparser.JUnitXml.fromfile(str(aivsim.folder / "r.xml"))
    assert (tests.tests, tests.failures, tests.errors, tests.skipped) == (3, 1, 1, 0)
    good, bad, refused = tests
    assert (good.name, good.classname, good.result) == ("good", "case.yaml", [])
    assert isinstance(bad.result[0], junitparser.Failure) and "repeat: " in bad.result[0].text
    assert isinstance(refused.result[0], junitparser.Error) and "dtype" in refused.result[0].message


def test_trace(aivsim):
    result = aivsim.run(suite(refused=REFUSED, a=ORDINARY, b=ORDINARY), "--trace", "t.json")
    events = json.loads((aivsim.folder / "t.json").read_text())["traceEvents"]
    processes = {e["args"]["name"]: e["pid"] for e in events if e["name"] == "process_name"}
    spans = [e for e in events if e["ph"] == "X" and e["pid"] == processes["a"]]
    case = result.cases[1]
    assert list(processes) == ["a", "b"] and "trace" not in case
    assert {"MTE2", "V", "MTE3"} <= {span["cat"] for span in spans}
    assert "{file}:{line}".format(**case["sites"][0]) in {s["args"]["source"] for s in spans}
    assert 0 < max(s["ts"] + s["dur"] for s in spans) <= case["estimate"]["seconds"] * 1.001e6


def test_slices_of_a_pipe_do_not_overlap_in_whole_nanoseconds(aivsim):
    content = {"op": "sqrt", "tiling": {"cores": 1, "ub_bytes": 4096}}
    aivsim.run(content | {"inputs": {"x": {"shape": [9000], "constant": 4}}}, "--trace", "t.json")
    events = json.loads((aivsim.folder / "t.json").read_text())["traceEvents"]
    slices = [(round(e["ts"] * 1e3), round(e["dur"] * 1e3)) for e in events if e.get("cat") == "V"]
    gaps = [b[0] - a[0] - a[1] for a, b in zip(slices, slices[1:], strict=False)]
    assert len(gaps) > 20 and min(gaps) == 0


def test_a_report_on_standard_output_has_it_to_itself(aivsim):
    aivsim.write("case.yaml", ORDINARY)
    result = aivsim("run", "case.yaml", "--json", "-")
    assert json.loads(result.stdout)["summary"]["passed"] == 1 and "1 passed" in result.stderr


def test_out_holds_failed_cases_too(aivsim):
    assert aivsim.run(FLUSHED, "--out", "deep/out").code == 1
    z = np.load(aivsim.folder / "deep/out/case/z.npy")
    assert (z.dtype, z.tolist()) == (np.float32, [[0.5, 0]])


def test_a_name_stays_text_and_stays_inside_out(aivsim):
    names = [*AWKWARD, "均" * 201]
    result = aivsim.run(named(*names, case=FLUSHED), "--out", "a/out", "--junit", "r.xml")
    assert (result.code, list(result.statuses)) == (1, names)
    written = list(aivsim.folder.rglob("*.npy"))
    assert len(written) == len(names)
    assert {path.parent.parent for path in written} == {aivsim.folder / "a/out"}
    assert "\x1b" not in result.stdout and "\x07" not in result.stdout
    (tests,) = junitparser.JUnitXml.fromfile(str(aivsim.folder / "r.xml"))
    assert '<a b="&">]]>' in [test.name for test in tests]


def test_a_file_name_need_not_be_utf8(aivsim):
    aivsim.write(os.fsdecode(b"caf\xe9.yaml"), FLUSHED)
    result = aivsim.json("run", ".", "--junit", "r.xml")
    assert result.code == 1 and "caf\\xe9.yaml" in result.case["repeat"]
    assert junitparser.JUnitXml.fromfile(str(aivsim.folder / "r.xml")).failures == 1


@pytest.mark.parametrize(
    "args",
    [
        ["--json", "case.yaml"],
        ["--junit", "link"],
        ["--html", "link"],
        ["--trace", "out/first/z.npy"],
        ["--out", "out"],
        ["--out", "out", "--filter", "first"],
    ],
)
def test_an_input_is_never_overwritten(aivsim, args):
    tensor = {"file": "out/first/z.npy"}
    reader = {"op": "div", "inputs": {"x": tensor, "y": tensor}}
    inputs = [aivsim.write("case.yaml", suite(first=ORDINARY, second=reader))]
    inputs.append(aivsim.write(tensor["file"], ""))
    np.save(inputs[1], np.ones(3, np.float32))
    (aivsim.folder / "link").symlink_to("case.yaml")
    before = [path.read_bytes() for path in inputs]
    result = aivsim("run", "case.yaml", *args)
    assert result.code == 2 and "would overwrite" in result.stderr
    assert [path.read_bytes() for path in inputs] == before


def test_a_forgotten_report_name_costs_no_case_file(aivsim):
    first = aivsim.write("a.yaml", "op: div")
    aivsim.write("b.yaml", ORDINARY)
    assert aivsim("run", "--json", "a.yaml", "b.yaml").code == 2
    assert first.read_text() == "op: div"


@pytest.mark.parametrize(
    ("args", "text"),
    [
        (["--json", "missing/r.json"], "No such file"),
        (["--json", "/dev/full"], "No space"),
        (["--junit", "/dev/full"], "No space"),
        (["--html", "/dev/full"], "No space"),
        (["--trace", "."], "Is a directory"),
        (["--out", "case.yaml"], "Not a directory"),
        (["--json", "r", "--junit", "./r"], "the same file"),
    ],
)
def test_an_unwritable_place_is_an_error(aivsim, args, text):
    aivsim.write("case.yaml", ORDINARY)
    result = aivsim("run", "case.yaml", *args)
    assert result.code == 2 and text in result.stderr
    assert os.listdir(aivsim.folder) == ["case.yaml"]


def test_full_standard_output_is_an_error(aivsim):
    aivsim.write("case.yaml", ORDINARY)
    with open("/dev/full", "w") as full:
        result = aivsim("run", "case.yaml", stdout=full)
    assert result.code == 2 and "standard output" in result.stderr


@pytest.mark.parametrize(
    "args", [["--json", "out/a/z.npy"], ["--html", "out/a/z.npy"], ["--out", "out"]]
)
def test_a_write_that_fails_halfway_leaves_no_partial_file(aivsim, args):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    aivsim.write("case.yaml", named(*"abcdefgh"))
    old = aivsim.write("out/a/z.npy", "old")
    result = aivsim("run", "case.yaml", *args, preexec_fn=limit_file_size)
    assert result.code == 2 and "File too large" in result.stderr
    # An earlier run's tensor must not pass for this one's, so --out removes it.
    kept = {} if "--out" in args else {"z.npy": "old"}
    assert {path.name: path.read_text() for path in old.parent.iterdir()} == kept


def test_colour_and_progress_are_for_terminals(aivsim):
    def on_terminal(**env):
        ours, theirs = pty.openpty()
        aivsim("run", "case.yaml", stdout=theirs, env={"TERM": "xterm", "NO_COLOR": "", **env})
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen:
            text = b""
            while b"1 passed" not in text:
                text += screen.read(4096)
        return text.decode()

    piped = aivsim.run(ORDINARY).stdout
    assert "\x1b" not in piped and "done" not in piped
    assert "\x1b[32mPASS" in on_terminal() and "[0 done, 0 failed] case" in on_terminal()
    assert "\x1b[32m" not in on_terminal(NO_COLOR="1")
    assert "\x1b" not in on_terminal(TERM="dumb")


@pytest.mark.parametrize("name", ["k.h", "k.HPP", "k.cpp", "k.asc", "golden.py", "link.json"])
def test_a_report_never_overwrites_a_source_or_header(aivsim, name):
    aivsim.write("case.yaml", ORDINARY)
    aivsim.write("x.csv.h", "mine")
    (aivsim.folder / "link.json").symlink_to("x.csv.h")
    source = aivsim.write(name, "mine")
    for command in [
        ["run", "case.yaml", "--html"],
        ["tile", "case.yaml", "--json"],
        ["list", "--json"],
    ]:
        result = aivsim(*command, name)
        assert result.code == 2 and "would overwrite" in result.stderr
    assert source.read_text() == "mine"


@pytest.mark.parametrize(
    ("x", "expected"), [(["nan", "nan"], [1, 2]), ([1, "inf"], [1, 2]), ([1, 2], [1, 0])]
)
def test_no_relative_error_is_not_an_error_of_zero(aivsim, x, expected):
    inputs = {"x": {"values": [float(value) for value in x]}, "y": {"values": [1, 1]}}
    case = {"op": "div", "inputs": inputs, "expect": {"z": {"values": expected, "max_ulp": 0}}}
    result = aivsim.run(case, "--html", "r.html")
    output = result.case["outputs"]["z"]
    assert (result.code, output["mean_rel_error"], output["max_rel_error"]) == (1, "nan", "nan")
    assert "relative error not defined" in result.stdout
    assert "Relative error: not defined" in (aivsim.folder / "r.html").read_text()


def test_tile_gives_no_ub_figure_without_a_map(aivsim, root):
    result = aivsim("tile", root / "st/kernels/faults/cores.yaml")
    assert "UB: the plan declares no map" in result.stdout and "UB: 0" not in result.stdout
