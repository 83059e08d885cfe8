"""The Ascend C examples, and the folder that `aivsim new --ascendc` writes."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, Program

CHIPS = {"ascend950", "ascend910b"}
# The goldens call python3, which has to be the one with NumPy.
PYTHON = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


@pytest.mark.parametrize("name", ["row_softmax", "gather_stats"])
def test_example_passes_on_both_chips_with_no_finding(aivsim, name):
    result = aivsim.json("run", ROOT / "examples" / name, env=PYTHON)
    assert result.code == 0, result.stdout
    assert {case["device"] for case in result.cases} == CHIPS
    assert not any(case["findings"] for case in result.cases)


@pytest.mark.skipif(not shutil.which("clang++"), reason="there is no clang++")
@pytest.mark.parametrize("name, case", [("row_softmax", "float16*950*"), ("gather_stats", "tiny*")])
def test_clang_gives_the_same_bits(aivsim, name, case):
    command = ["run", ROOT / "examples" / name, "--filter", case]
    usual, clang = (aivsim.json(*command, env=PYTHON | env) for env in ({}, {"CXX": "clang++"}))
    assert clang.code == 0
    assert clang.case["outputs"] == usual.case["outputs"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The program, beside a new operator whose name is a function of the C library."""
    program = Program(BUILD / "bin/aivsim", tmp_path_factory.mktemp("新 算子"))
    assert program("new", "div", "--ascendc").code == 0
    return program


def test_a_new_operator_passes_on_both_chips(made):
    result = made.json("run", "div")
    assert result.code == 0, result.stdout
    assert {(case["op"], case["device"]) for case in result.cases} == {
        ("DivCustom", chip) for chip in CHIPS
    }


def test_its_golden_agrees_and_its_div_config_is_needed(made):
    golden = ["--set", "reference.op=null", "--set", "reference.command=[python3, golden.py]"]
    cases = made.folder / "div"
    inside = Program(made.path, cases)
    assert inside("run", ".", *golden, env=PYTHON).code == 0
    result = inside.json("run", ".", "--set", "precision.div=INTRINSIC")
    assert [name for name, status in result.statuses.items() if status != "passed"] == [
        "tiny_quotients"
    ]


def test_advice_names_its_div_line(made):
    (advice,) = made.json("advise", "div", "--no-probe").report["advice"]
    (site,) = advice["details"]
    lines = (made.folder / "div/op_kernel/div_custom.cpp").read_text().splitlines()
    assert "Div<T, divConfig>" in lines[site["line"] - 1]
    assert site["algo"] == "PRECISION_1ULP_FTZ_FALSE"


@pytest.mark.parametrize(
    "name, entry, type_name",
    [
        ("RowNorm", "row_norm_custom", "RowNormCustom"),
        ("conv-2d", "conv2d_custom", "Conv2dCustom"),
        ("add_custom", "add_custom", "AddCustom"),
        ("my_operator", "my_operator_custom", "MyOperatorCustom"),
    ],
)
def test_the_name_gives_the_type_and_the_entry(aivsim, name, entry, type_name):
    assert aivsim("new", name, "--ascendc", "--style", "memory").code == 0
    assert f"OP_ADD({type_name});" in (aivsim.folder / name / f"op_host/{entry}.cpp").read_text()
    assert f"void {entry}(" in (aivsim.folder / name / f"op_kernel/{entry}.cpp").read_text()


@pytest.mark.parametrize(
    "args, message",
    [
        (["2d", "--ascendc"], "start with a letter"),
        (["a/b", "--ascendc"], "no folder"),
        (["算子", "--ascendc"], "ASCII"),
        (["x" * 101, "--ascendc"], "up to 100"),
        (["x", "--ascendc", "--style", "mem"], "not 'mem'"),
        (["x", "--style", "memory"], "needs --ascendc"),
        (["taken", "--ascendc"], "exists already"),
    ],
)
def test_a_refusal_writes_nothing(aivsim, args, message):
    (aivsim.folder / "taken").mkdir()
    result = aivsim("new", *args)
    assert result.code == 2 and message in result.stderr
    assert list(aivsim.folder.rglob("*")) == [aivsim.folder / "taken"]


def test_the_guides_fault_is_reported_as_it_shows(aivsim):
    aivsim("new", "my_op", "--ascendc")
    kernel = aivsim.folder / "my_op/op_kernel/my_op_custom.cpp"
    padded = "DataCopyPad(zGm[offset], zLocal, OneBurst(count))"
    kernel.write_text(kernel.read_text().replace(padded, "DataCopy(zGm[offset], zLocal, count)"))
    report = aivsim("run", "my_op", "--filter", "ordinary*950*").stdout
    guide = (ROOT / "docs/ascendc.md").read_text()
    shown = guide.split("```text\n")[1].split("```")[0]
    assert shown in report.replace(f"{aivsim.folder.resolve()}/", "").replace("\n      ", "\n")
