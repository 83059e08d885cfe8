"""Rules that count elements, and the default rule's treatment of small values."""

import pytest
from conftest import ROOT

DIV_LIST = str(ROOT / "st/operators/div_list")


def test_inexact_share(aivsim):
    steps = [0x40000000] * 9 + [0x40000001]
    cases = [
        {"name": str(share), "tolerance": {"max_ulp": 1, "inexact_share": share}}
        for share in (0.1, 0.09)
    ]
    inputs = {"x": {"shape": [10], "constant": 4}}
    result = aivsim.run(
        {"op": "sqrt", "inputs": inputs, "expect": {"y": {"bits": steps}}, "cases": cases}
    )
    assert result.statuses == {"0.1": "passed", "0.09": "failed"}
    assert "1 of 10 elements are inexact" in result.cases[1]["message"]


def test_binary_equal_tells_the_zeros_apart(aivsim):
    cases = [{"name": name, "expect": {"y": {"values": [name]}}} for name in ("0.0", "-0.0")]
    content = {"op": "sqrt", "inputs": {"x": {"values": [0]}}, "cases": cases}
    result = aivsim.run(content, "--standard", "binary_equal")
    assert result.statuses == {"0.0": "passed", "-0.0": "failed"}


def test_a_share_of_integers_warns(aivsim):
    content = {
        "op": "max_pool3d",
        "attrs": {"kernel_size": 1},
        "inputs": {"x": {"shape": [1, 1, 2, 2, 2], "uniform": [0, 1]}},
        "tolerance": {"standard": "close", "share": 0.5},
    }
    (warning,) = aivsim.run(content).case["warnings"]
    assert warning.startswith("indices:") and "inexact_share" in warning


def test_the_typical_size_excuses_lost_values_only_as_often_as_chance_does(aivsim):
    def case(name, ones, lost):
        return {
            "name": name,
            "inputs": {"xs": [{"values": [1] * ones + [0] * lost, "dtype": "float16"}]},
            "expect": {"ys": [{"values": [1] * ones + [1e-4] * lost}]},
        }

    cases = [case("short", 20, 1), case("chance", 200, 1), case("many", 200, 5)]
    result = aivsim.run({"kernel": DIV_LIST, "cases": cases})
    assert result.statuses == {"short": "failed", "chance": "passed", "many": "failed"}, (
        result.stdout
    )
    assert "off by more than half their size" in result.cases[1]["warnings"][0]


def test_out_drops_old_tensors_when_the_build_fails(aivsim):
    old = aivsim.write("out/case/y.npy", "old")
    aivsim.write("broken.c", "not C")
    case = aivsim.run({"kernel": "broken.c"}, "--out", "out").case
    assert case["cause"] == "build" and not old.exists()


def test_only_a_built_in_kernel_is_excused_where_float32_overflows(aivsim):
    """The mean is 3e38, but mean * count is not a float32."""
    rows = {"mean": [[3e38, 1]], "invstd": [[1, 1]], "counts": [8]}
    rows |= {"running_mean": [0, 0], "running_var": [1, 1]}
    name = "sync_batch_norm_gather_stats_fused"
    cases = [
        {"name": "built_in", "op": name},
        {"name": "finite", "op": name, "expect": {"mean_all": {"values": [3e38, 2]}}},
        {"name": "own", "kernel": str(ROOT / "examples/gather_stats"), "reference": {"op": name}},
    ]
    result = aivsim.run({"inputs": [{"values": row} for row in rows.values()], "cases": cases})
    assert result.statuses == {"built_in": "passed", "finite": "failed", "own": "failed"}
    assert "mean_all: 1 of 2 elements differ" in result.cases[0]["warnings"][0]
    assert result.cases[2]["outputs"]["mean_all"]["worst"][0]["value"] == "inf"


def test_inexact_share_fails_a_kernel_that_truncates(aivsim):
    values = [i / 8 + 1 / 16 for i in range(-100, 100)]
    content = {
        "op": "cast",
        "attrs": {"to": "int8"},
        "inputs": {"x": {"values": values, "dtype": "float16"}},
        "expect": {"y": {"values": [round(value) for value in values], "max_ulp": 1}},
        "matrix": {"attrs.round_mode": ["RINT", "TRUNC", "FLOOR"]},
    }
    assert aivsim.run(content, "--out", "out").code == 0
    rounded, cut, lowered = aivsim.run(content, "--set", "expect.y.inexact_share=0.001").cases
    assert rounded["status"] == "passed"
    assert cut["message"].endswith("all are nearer to zero, as if truncated")
    assert lowered["message"].endswith("all are too low, as if rounded down")
    files = [next(aivsim.folder.glob(f"out/*{mode}*/y.npy")) for mode in ("TRUNC", "RINT")]
    assert aivsim("compare", *files, "--max-ulp", 1).code == 0
    assert aivsim("compare", *files, "--max-ulp", 1, "--inexact-share", 0.001).code == 1
    assert "needs --max-ulp" in aivsim("compare", *files, "--inexact-share", 0.001).stderr


def test_integers_stay_exact_under_a_standard(aivsim):
    content = {
        "op": "cast",
        "attrs": {"to": "int32", "round_mode": "RINT"},
        "inputs": {"x": {"values": [100000] * 4}},
        "expect": {"y": {"values": [100000] * 3 + [100001], "standard": "close", "share": 0.5}},
    }
    case = aivsim.run(content).case
    assert case["status"] == "failed" and "inexact_share" in case["warnings"][0]


def test_the_share_of_each_rule_that_an_output_uses(aivsim):
    off = 2 + 2**-12  # 1,024 steps from 2, in one of 200 elements
    shares = [
        ({"max_ulp": 4096}, 0.25),
        ({"max_ulp": 512}, 2),
        ({"max_ulp": 0}, "inf"),
        ({"max_ulp": 4096, "inexact_share": 0.01}, 0.5),
        ({"atol": 2**-10}, 0.25),
        ({"standard": "close", "rtol": 0, "atol": 2**-13, "share": 0}, 2),
        ({"standard": "close", "rtol": 0, "atol": 2**-13, "share": 0.02}, 0.25),
        ({"standard": "mix_tolerance"}, 2**-12 / 0.01),
        ({"standard": "stat_rel_err"}, 0.1),
    ]
    content = {
        "op": "sqrt",
        "precision": {"sqrt": "PRECISION_0ULP_FTZ_FALSE"},
        "inputs": {"x": {"shape": [200], "constant": 4}},
        "expect": {"y": {"values": [off] + [2] * 199}},
        "cases": [{"name": str(i), "tolerance": rule} for i, (rule, _) in enumerate(shares)],
    }
    found = [case["outputs"]["y"]["tolerance_used"] for case in aivsim.run(content).cases]
    assert found == pytest.approx([share for _, share in shares], rel=1e-3)
