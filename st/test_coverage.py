"""--coverage. ut/host/coverage_text_test.c has the reading of a kernel's text."""

import re
import shutil

import pytest
from conftest import ROOT
from test_ascendc_cases import DIV_LIST, div_list

BRANCHES = ROOT / "st/kernels/coverage/branches.c"


def read_lcov(path):
    """The count of each line, by file. It checks each record's totals."""
    files = {}
    for record in path.read_text().split("end_of_record\n")[:-1]:
        counts = {int(a): int(b) for a, b in re.findall(r"^DA:(\d+),(\d+)$", record, re.M)}
        assert record.endswith(f"LF:{len(counts)}\nLH:{sum(n > 0 for n in counts.values())}\n")
        files[re.search(r"^SF:(.*)$", record, re.M)[1]] = counts
    return files


def line_with(path, text):
    return next(i for i, line in enumerate(path.read_text().splitlines(), 1) if text in line)


@pytest.mark.parametrize(("compiler", "options"), [("cc", ["--jobs", 2]), ("clang", [])])
def test_each_line_counts_the_cases_that_ran_it(aivsim, compiler, options):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    content = {
        "kernel": str(BRANCHES),
        "verify": False,
        "inputs": {"x": {"constant": 4}},
        "matrix": {"inputs.x.shape": [[8], [2, 4]]},
    }
    result = aivsim.run(content, "--coverage", "c.info", *options, env={"CC": compiler})
    assert result.code == 0, result.stdout
    ((path, counts),) = read_lcov(aivsim.folder / "c.info").items()
    marks = [re.search(r"/\* (\d) \*/", line) for line in BRANCHES.read_text().splitlines()]
    expected = {number: int(mark[1]) for number, mark in enumerate(marks, 1) if mark}
    assert path == str(BRANCHES) and {number: counts[number] for number in expected} == expected
    missed = ", ".join(str(number) for number, count in expected.items() if count == 0)
    assert f"not run: {missed}\n" in result.stdout
    assert "Precision sites: 1 of 2 reached. No case reached:\n    never\n" in result.stdout


def test_a_key_that_no_case_reaches_has_its_lines_and_sites_named(aivsim):
    kernel, host = (DIV_LIST / half / "div_list.cpp" for half in ("op_kernel", "op_host"))
    divide = line_with(kernel, "Div(x")
    result = aivsim.run(div_list(), "--coverage", "c.info")
    files = read_lcov(aivsim.folder / "c.info")
    assert result.code == 0 and all(path.startswith(str(DIV_LIST)) for path in files)
    for path, text, count in [
        (kernel, "Div(x", 0),
        (kernel, "return; //", 0),
        (kernel, "Muls(x", 1),
        (kernel, "return member", 1),
        (host, "no plan today", 0),
        (host, "SetBlockDim", 1),
    ]:
        assert files[str(path)][line_with(path, text)] == count, text
    assert line_with(kernel, "using T") not in files[str(kernel)]
    assert "Tiling keys: 1 of 2 reached. No case reached:\n    1  <1>\n" in result.stdout
    assert f"No case reached:\n    op_kernel/div_list.cpp:{divide}  Div\n" in result.stdout


def test_a_key_is_shown_with_its_own_dtype(aivsim):
    folder = ROOT / "examples/gather_stats"
    result = aivsim("run", folder, "--filter", "float32*950*", "--coverage", "c.info")
    assert "No case reached:\n    1  <half>\n    27  <bfloat16_t>\n" in result.stdout


def test_a_built_in_operator_has_sites_but_no_lines(aivsim):
    result = aivsim.run({"op": "sqrt", "inputs": {"x": {"values": [4]}}}, "--coverage", "c.info")
    assert result.code == 0 and "Precision sites: 1 of 1 reached\n" in result.stdout
    assert (aivsim.folder / "c.info").read_text() == ""
    assert aivsim("run", "case.yaml", "--coverage", "case.yaml").code == 2
