"""Usage, and the commands beside `run`: tile, bench and list."""

import json
import re

import pytest
from samples import FLUSHED, ORDINARY, REFUSED, suite


@pytest.mark.parametrize(
    ("args", "text"),
    [
        ([], "Usage"),
        (["rum"], "did you mean 'run'"),
        (["run"], "needs PATH"),
        (["run", "case.yaml", "--fliter", "a"], "did you mean '--filter'"),
        (["run", "case.yaml", "--json"], "needs FILE"),
        (["run", "case.yaml", "--out", "--no-check"], "needs DIR"),
        (["run", "case.yaml", "--no-check=1"], "takes no value"),
        (["tile", "case.yaml", "--out", "o"], "'--out' for tile; it belongs to run"),
        (["run", "case.yaml", "--set", "expect_failure=pipe_rase"], "did you mean 'pipe_race'?"),
        (["run", "case.yaml", "--set", "tiling={cores:[1]}"], "put a space after the colon"),
        (["run", "case.yaml", "--set", "seed"], "KEY=VALUE"),
        (["run", "case.yaml", "--shard", "0/2"], "from 1 to N"),
        (["run", "case.yaml", "--shard", "3/2"], "from 1 to N"),
        (["run", "case.yaml", "--shard", "2"], "from 1 to N"),
        (["run", "case.yaml", "--threads", "0"], "whole number"),
        (["run", "case.yaml", "--max-memory", "lots"], "such as"),
        (["run", "case.yaml", "--filter", "other"], "no case ran"),
        (["run", "missing.yaml"], "missing.yaml: "),
        (["bench", "case.yaml", "--repeat", "2x"], "whole number"),
        (["list", "extra"], "unexpected argument"),
    ],
)
def test_unusable_usage(aivsim, args, text):
    aivsim.write("case.yaml", ORDINARY)
    result = aivsim(*args)
    assert result.code == 2 and text in result.stderr


def test_every_command_and_option_is_in_the_manual(aivsim, root):
    manual = "".join(page.read_text() for page in (root / "docs").glob("*.md"))
    commands = re.findall(r"^  (\w+) ", aivsim("--help").stdout, re.MULTILINE)
    assert {"run", "tile", "bench", "list"} <= set(commands)
    for command in commands:
        result = aivsim(command, "--help")
        assert result.code == 0 and result.stdout.startswith(f"Usage: aivsim {command}")
        assert f"aivsim {command}" in manual
        for option in re.findall(r"^  (--[\w-]+)", result.stdout, re.MULTILINE):
            assert f"`{option}" in manual


def test_version_names_the_simd_path(aivsim):
    result = aivsim("--version", env={"AIVSIM_SIMD": "portable"})
    assert re.fullmatch(r"aivsim \d+\.\d+\.\d+ \(SIMD path: portable\)\n", result.stdout)


def test_quiet_and_verbose(aivsim):
    cases = suite(good=ORDINARY, bad=FLUSHED)
    assert "good" not in aivsim.run(cases, "--quiet").stdout
    assert "bad" in aivsim.run(cases, "--quiet").stdout
    assert "site quotient" not in aivsim.run(ORDINARY).stdout
    assert "site quotient" in aivsim.run(ORDINARY, "--verbose").stdout


def test_tile_plans_tensors_that_no_memory_holds(aivsim):
    huge = {"shape": [1 << 45]}
    limits = {"cores": 7, "ub_bytes": 16384}
    aivsim.write("a.yaml", {"op": "div", "inputs": {"x": huge, "y": huge}, "tiling": limits})
    result = aivsim.json("tile", "a.yaml")
    plan = result.case["tiling"]
    assert (result.code, plan["cores"], plan["total"]) == (0, 7, 1 << 45)
    assert 0 < plan["ub_bytes"] == sum(s["count"] * s["bytes"] for s in plan["ub_map"]) <= 16384
    for text in (f"chunk={plan['chunk']}", f"UB: {plan['ub_bytes']} bytes", "workspace: 0"):
        assert text in result.stdout
    assert aivsim("tile", "a.yaml", "--set", "expect_tiling.cores=7").code == 0
    assert aivsim("tile", "a.yaml", "--set", "expect_tiling.cores=8").code == 1
    assert aivsim("tile", "a.yaml", "--set", "expect_error=anything").code == 1


def test_tile_leaves_to_run_what_only_a_launch_shows(aivsim):
    cases = suite(
        a={**FLUSHED, "expect_failure": "mismatch"},
        b={**ORDINARY, "expect_error": "site", "precision": {"sites": {"other": "INTRINSIC"}}},
        c={**REFUSED, "expect_error": "dtype"},
    )
    assert aivsim.run(cases).code == 0
    assert aivsim.json("tile", "case.yaml").statuses == {
        "a": "passed",
        "b": "skipped",
        "c": "passed",
    }
    only_skipped = aivsim("tile", "case.yaml", "--filter", "b")
    assert only_skipped.code == 2 and "0 passed, 0 failed, 1 skipped" in only_skipped.stdout


def test_bench_times_the_same_bits_without_judging_them(aivsim):
    digest = aivsim.run(FLUSHED).case["outputs"]["z"]["digest"]
    result = aivsim.json("bench", "case.yaml", "--repeat", 3)
    bench = result.case["bench"]
    assert (result.code, bench["runs"], result.case["outputs"]["z"]["digest"]) == (0, 3, digest)
    assert 0 < bench["min_seconds"] <= result.case["kernel_seconds"] <= bench["max_seconds"]
    assert "median" in result.stdout and digest[:8] in result.stdout


def test_list(aivsim):
    text = aivsim("list").stdout
    for part in ("div(x, y) -> z", "quotient (div)", "ascend910b", "PRECISION_0ULP_FTZ_FALSE"):
        assert part in text
    catalog = json.loads(aivsim("list", "--json", "-").stdout)
    modes = {device["name"]: device["modes"]["div"] for device in catalog["devices"]}
    assert (len(modes["ascend950"]), modes["ascend910b"]) == (6, ["INTRINSIC"])
    assert all(f"  {op['name']}(" in text for op in catalog["operators"])
