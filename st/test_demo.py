"""The demo prints what the program computes, in one screen."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

OUTPUTS = ["mean_all", "invstd_all", "running_mean_out", "running_var_out"]
MODES = ["INTRINSIC", "PRECISION_0ULP_FTZ_FALSE"]


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """A folder with an awkward name. The tests share its operator, which is then compiled once."""
    folder = tmp_path_factory.mktemp("examples") / "the demo: [1]"
    shutil.copytree(ROOT / "examples" / "gather_stats", folder / "gather_stats")
    return folder


@pytest.fixture
def demo(examples, tmp_path):
    """A copy of the demo beside that operator."""
    return Path(shutil.copytree(ROOT / "examples" / "demo", examples / tmp_path.name))


def run_demo(demo, *args):
    env = {name: value for name, value in os.environ.items() if name != "AIVSIM_SIMD"}
    return subprocess.run(
        [demo / "run.sh", *args], capture_output=True, text=True, check=False, env=env
    )


def screen(demo, aivsim):
    done = run_demo(demo, aivsim.path)
    assert done.returncode == 0, done.stderr
    return done.stdout


def cells(text, label):
    """The columns of each row that has this label."""
    return [re.split(r"  +", row) for row in re.findall(rf"^  {label}  +(.*)$", text, re.MULTILINE)]


def test_it_fits_a_screen_and_names_its_simd_path(demo, aivsim):
    lines = screen(demo, aivsim).splitlines()
    assert len(lines) <= 50
    assert max(map(len, lines)) <= 100
    has_avx2 = aivsim("--version", env={"AIVSIM_SIMD": "avx2"}).code == 0
    assert ("avx2" in lines[0]) == has_avx2


def test_ordinary_figures_are_those_of_real_runs(demo, aivsim):
    text = screen(demo, aivsim)
    runs = [
        aivsim.json("run", demo / "cases.yaml", "--set", f"precision.div={mode}", "--out", mode)
        for mode in MODES
    ]
    differing = 0
    for name in OUTPUTS:
        errors = [run.cases[0]["outputs"][name]["mean_rel_error"] for run in runs]
        default, precise = (np.load(aivsim.folder / m / "ordinary" / f"{name}.npy") for m in MODES)
        steps = np.abs(default.view(np.int32) - precise.view(np.int32))
        summary = f"{np.count_nonzero(steps)}, <= {steps.max()} ULP" if steps.any() else "0"
        assert cells(text, name) == [[f"{errors[0]:.1e}", f"{errors[1]:.1e}", summary]]
        assert max(errors) < 1e-7
        assert steps.max() <= 2
        differing += np.count_nonzero(steps)
    assert differing > 0
    assert cells(text, "verdict")[0] == ["passed", "passed"]


def test_the_default_div_loses_tiny_means_at_the_named_line(demo, aivsim, root):
    text = screen(demo, aivsim)
    tiny = np.abs(np.load(demo / "data" / "tiny_mean.npy")) < 1e-30
    assert cells(text, "its value")[0][0] == "0"
    assert cells(text, "wrong means") == [[str(tiny.all(axis=0).sum()), "0"]]
    assert cells(text, "flushed to zero") == [[str(tiny.sum()), "0"]]
    assert cells(text, "verdict")[1] == ["failed", "passed"]
    (line,) = re.findall(r"The Div that flushed is at gather_stats.cpp:(\d+), in DivideTerms", text)
    source = root / "examples/gather_stats/op_kernel/arch35/gather_stats.cpp"
    assert "Div<float, divConfig>" in source.read_text().splitlines()[int(line) - 1]


def test_it_ends_with_the_advice(demo, aivsim):
    advice = screen(demo, aivsim).split("\n\n")[-1]
    assert advice.startswith("Advice for GatherStats")
    modes = re.findall(r"^  \S+:\d+ +\w+ +(\w+) +(\w+)$", advice, re.M)
    assert modes == [
        ("DivideTerms", "PRECISION_1ULP_FTZ_FALSE"),
        *[("MergeVariances", "INTRINSIC")] * 5,
    ]
    assert "DivConfig div_1ulp_ftz_false = {DivAlgo::PRECISION_1ULP_FTZ_FALSE};" in advice


def test_it_claims_no_loss_where_there_is_none(demo, aivsim):
    shutil.copy(demo / "data" / "mean.npy", demo / "data" / "tiny_mean.npy")
    text = screen(demo, aivsim)
    assert cells(text, "verdict") == [["passed", "passed"]] * 2
    assert "The Div that flushed" not in text
    assert "The default mode is enough" in text
    assert not cells(text, "flushed to zero")


def test_a_missing_input_stops_it(demo, aivsim):
    (demo / "data" / "counts.npy").unlink()
    done = run_demo(demo, aivsim.path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "counts.npy" in done.stderr


def test_it_needs_the_program(demo):
    done = run_demo(demo)
    assert done.returncode == 2
    assert "usage" in done.stderr


def test_the_script_makes_the_committed_inputs(demo, root):
    shutil.rmtree(demo / "data")
    subprocess.run([sys.executable, demo / "make_inputs.py"], check=True)
    committed = sorted((root / "examples" / "demo" / "data").iterdir())
    assert [path.name for path in committed] == sorted(os.listdir(demo / "data"))
    for path in committed:
        np.testing.assert_allclose(np.load(demo / "data" / path.name), np.load(path), rtol=2e-7)
