"""advise --patch. ut/host/patch_rewrite_test.c has the forms of text, which need no compiler."""

import subprocess

from conftest import ROOT

FORMS = (ROOT / "st/kernels/patch/op_kernel/forms.cpp").read_text()
NAME = "my 算子/forms.cpp"
TINY = {"x": {"uniform": [1e-37, 2e-37]}, "y": {"uniform": [100, 200]}}
CASES = {
    "kernel": {"operator": "div", "entry": NAME, "auto_sync": True},
    "reference": {"op": "div"},
    "tolerance": {"max_ulp": 8},
    "tiling": {"cores": 1},
    "inputs": {name: {"shape": [64], "uniform": [1, 2]} for name in "xy"},
    "cases": [
        {"name": "tiny", "inputs": TINY},
        {"name": "old_chip", "device": "ascend910b"},
        {"name": "half", "inputs": {name: {"dtype": "float16"} for name in "xy"}},
    ],
}


def test_the_patch_makes_the_cases_pass_on_each_chip_and_dtype(aivsim):
    aivsim("new", "div", "--ascendc")
    source = aivsim.write(NAME, "\ufeff" + FORMS.replace("\n", "\r\n"))
    before = source.read_bytes()
    aivsim.write("case.yaml", CASES)
    result = aivsim("advise", "case.yaml", "--filter", "tiny", "--no-probe", "--patch", "-")
    assert result.code == 0, result.stderr
    assert "With the patch, 1 of 1 cases pass." in result.stderr and source.read_bytes() == before
    assert result.stderr.count("becomes PRECISION_1ULP_FTZ_FALSE") == FORMS.count("// needs")
    assert result.stderr.count("PRECISION_0ULP_FTZ_TRUE becomes INTRINSIC") == 1

    with (aivsim.folder / "advice.diff").open("wb") as diff:
        aivsim("advise", "case.yaml", "--filter", "tiny", "--no-probe", "--patch", "-", stdout=diff)
    subprocess.run(["patch", "-s", "-p1", "-i", "advice.diff"], cwd=aivsim.folder, check=True)
    after = source.read_bytes()
    assert after.count(b"\n") == after.count(b"\r\n") and b"divConfig" not in after
    run = aivsim.json("run", "case.yaml")
    assert run.code == 0, run.stdout
    tiny, old_chip, half = ([site["algo"] for site in case["sites"]] for case in run.cases)
    assert sorted(tiny) == ["INTRINSIC"] + 4 * ["PRECISION_1ULP_FTZ_FALSE"]
    assert (old_chip, half) == (2 * ["INTRINSIC"], 3 * ["INTRINSIC"])

    again = aivsim("advise", "case.yaml", "--filter", "tiny", "--no-probe", "--patch", "again.diff")
    assert again.code == 0 and (aivsim.folder / "again.diff").read_text() == ""


def test_a_line_that_cannot_be_edited_is_named_and_fails(aivsim):
    inputs = {name: {"shape": [64], **TINY[name]} for name in TINY}
    aivsim.write("case.yaml", {"op": "div", "inputs": inputs})
    result = aivsim("advise", "case.yaml", "--no-probe", "--patch", "advice.diff")
    assert result.code == 1 and (aivsim.folder / "advice.diff").read_text() == ""
    assert "folder:\n  quotient: " in result.stdout
    assert "quotient: not changed to PRECISION_1ULP_FTZ_FALSE, since the kernel is" in result.stdout
    assert "With the patch, case case does not pass:\n  z: " in result.stdout


def test_the_patch_replaces_no_input_and_no_report(aivsim):
    aivsim.write("case.yaml", {"op": "sqrt", "inputs": {"x": {"values": [1]}}})
    aivsim.write("kernel.h", "")
    for options, cause in [
        (["kernel.h"], "would overwrite"),
        (["no/such.diff"], "cannot write"),
        (["r", "--json", "r"], "name the same file"),
    ]:
        result = aivsim("advise", "case.yaml", "--patch", *options)
        assert (result.code, result.stdout) == (2, "") and cause in result.stderr
