"""`aivsim advise` on the built-in operators."""

import subprocess

import pytest
import yaml

ORDINARY = {"x": {"shape": [512], "uniform": [-2, 2]}, "y": {"shape": [512], "uniform": [0.5, 2]}}
TINY = {"x": {"shape": [64], "uniform": [1e-37, 2e-37]}, "y": {"shape": [64], "constant": 100}}
HALF = {
    "x": {"shape": [64], "uniform": [1e-4, 2e-4], "dtype": "float16"},
    "y": {"shape": [64], "constant": 7, "dtype": "float16"},
}


def advise(aivsim, content, *args):
    aivsim.write("case.yaml", content)
    result = aivsim.json("advise", "case.yaml", *args)
    return result, next(iter(result.report["advice"]), None)


def example(root, name):
    return yaml.safe_load((root / "configs" / "advise" / f"{name}.yaml").read_text())


def div(ulp, *cases, **keys):
    named = [{"name": f"case{i}", **case} for i, case in enumerate(cases)]
    return {"op": "div", "tolerance": {"max_ulp": ulp}, "cases": named, **keys}


@pytest.mark.parametrize(
    ("name", "ulp", "mode"),
    [
        ("div_ordinary", 1, "INTRINSIC"),
        ("div_ordinary", 0, "PRECISION_0ULP_FTZ_TRUE"),
        ("div_subnormal", 1, "PRECISION_1ULP_FTZ_FALSE"),
        ("div_subnormal", 0, "PRECISION_0ULP_FTZ_FALSE"),
    ],
)
def test_div_gets_each_of_its_four_modes(aivsim, root, name, ulp, mode):
    result, advice = advise(aivsim, example(root, name), "--set", f"tolerance.max_ulp={ulp}")
    assert (result.code, advice["op"], advice["found"]) == (0, "div", True)
    assert advice["sites"] == {"quotient": mode}
    assert {case["sites"][0]["algo"] for case in result.cases} == {mode}
    assert f"static constexpr DivConfig quotient_config = {{DivAlgo::{mode}}};" in result.stdout
    assert bool(advice["probe"]) == ("FTZ_FALSE" not in mode)
    rows = advice["details"][0]["modes"]
    assert next(row["algo"] for row in rows if row["passed"]) == mode
    assert [row["site_cycles"] for row in rows] == sorted({row["site_cycles"] for row in rows})


def test_only_the_mean_of_the_fused_gather_keeps_subnormals(aivsim, root):
    suite = example(root, "fused_gather")
    result, advice = advise(aivsim, suite, "--no-probe")
    special = {site: mode for site, mode in advice["sites"].items() if mode != "INTRINSIC"}
    assert special == {"mean": "PRECISION_1ULP_FTZ_FALSE"}
    assert len(advice["sites"]) == 6
    mean = advice["details"][0]
    assert mean["results"]["least"] < 2**-126 < mean["operands"][0]["least"]
    assert mean["binades_above_subnormal"] < 0
    failure = mean["modes"][1]["failure"]
    assert (failure["case"], failure["error_model"]) == ("tiny_means", "fitted")
    assert (failure["output"], failure["element"]["value"]) == ("mean_all", 0)
    assert f"mean_all[{failure['element']['index']}] is 0" in " ".join(result.stdout.split())
    default, recommended, precise = advice["assignments"]
    assert [row["passed"] for row in advice["assignments"]] == [False, True, True]
    assert default["estimated_cycles"] < recommended["estimated_cycles"]
    assert recommended["estimated_cycles"] < precise["estimated_cycles"]

    block = result.stdout[result.stdout.index("precision:\n") :].split("\n\n")[0]
    pasted = aivsim.run(yaml.safe_dump(suite) + block)
    assert pasted.code == 0
    assert {site["site"]: site["algo"] for site in pasted.cases[1]["sites"]} == advice["sites"]
    assert sum(case["estimated_cycles"] for case in pasted.cases) == recommended["estimated_cycles"]

    repeated = subprocess.run(
        failure["repeat"], shell=True, cwd=aivsim.folder, capture_output=True, check=False
    )
    assert repeated.returncode == 1
    assert failure["message"].encode() in repeated.stdout


@pytest.mark.parametrize(
    ("dividends", "inputs"), [([0.5, 1.0], ["y"]), ([1000.0, 2000.0], ["x", "y"])]
)
def test_ordinary_operands_get_the_warning_about_infinities(aivsim, dividends, inputs):
    def suite(x_scale=1.0, y_scale=1.0):
        x = [value * x_scale for value in dividends]
        return div(0, {"inputs": {"x": {"values": x}, "y": {"values": [y_scale, 3 * y_scale]}}})

    result, advice = advise(aivsim, suite())
    warning = advice["probe"][0]
    assert advice["sites"] == {"quotient": "PRECISION_0ULP_FTZ_TRUE"}
    assert (warning["inputs"], warning["exponent"]) == (inputs, -127)
    assert (warning["infinities"], warning["value"]) == (1, "inf")
    assert "Warning: quotient flushes subnormals" in result.stdout
    assert "1 infinity: z[0] is inf" in " ".join(result.stdout.split())

    for exponent, code in [(-126, 0), (-127, 1)]:
        scaled = suite(2.0**exponent if "x" in inputs else 1.0, 2.0**exponent)
        assert aivsim.run({**scaled, **yaml.safe_load(advice["paste"]["yaml"])}).code == code


def test_the_probe_finds_the_tiny_means_from_ordinary_ones(aivsim, root):
    _, advice = advise(aivsim, example(root, "fused_gather"), "--filter", "ordinary")
    assert set(advice["sites"].values()) == {"INTRINSIC"}
    assert ("mean", ["mean"]) in [(w["site"], w["inputs"]) for w in advice["probe"]]


def test_the_probe_finds_the_narrow_range_in_which_exp_flushes(aivsim):
    _, advice = advise(aivsim, {"op": "exp", "inputs": {"x": {"values": [-3.0]}}})
    assert [(w["exponent"], w["zeros"]) for w in advice["probe"]] == [(5, 1)]


def test_the_cases_own_modes_give_way(aivsim):
    own = {"div": "PRECISION_0ULP_FTZ_FALSE", "sites": {"quotient": "PRECISION_0ULP_FTZ_TRUE"}}
    _, advice = advise(aivsim, div(1, {"inputs": ORDINARY, "precision": own}), "--no-probe")
    assert (advice["sites"], advice["probe_runs"]) == ({"quotient": "INTRINSIC"}, 0)


def test_a_pass_under_the_fitted_model_alone_is_not_enough(aivsim):
    suite = div(0, {"inputs": {"x": {"values": [1]}, "y": {"values": [3]}}})
    assert aivsim.run(suite).code == 0
    _, advice = advise(aivsim, suite)
    assert advice["sites"] == {"quotient": "PRECISION_0ULP_FTZ_TRUE"}
    assert advice["details"][0]["modes"][0]["failure"]["error_model"] != "fitted"


@pytest.mark.parametrize(
    ("inputs", "ftz", "mode"),
    [
        ([ORDINARY], [False], "PRECISION_1ULP_FTZ_TRUE"),
        ([TINY], [False], "INTRINSIC"),
        ([ORDINARY, TINY], [True, False], "INTRINSIC"),
        ([TINY, ORDINARY], [True, False], "PRECISION_1ULP_FTZ_FALSE"),
    ],
)
def test_without_ftz_the_default_is_the_dear_mode_that_keeps_subnormals(aivsim, inputs, ftz, mode):
    cases = [{"inputs": i, "precision": {"ftz": f}} for i, f in zip(inputs, ftz, strict=True)]
    assert advise(aivsim, div(1, *cases), "--no-probe")[1]["sites"] == {"quotient": mode}


def test_the_probe_takes_a_case_in_which_the_default_flushes(aivsim):
    suite = div(1, {"inputs": TINY, "precision": {"ftz": False}}, {"inputs": ORDINARY})
    suite["cases"].append({"inputs": ORDINARY, "precision": {"ftz": False}})
    suite["cases"].reverse()
    _, advice = advise(aivsim, suite)
    assert {warning["case"] for warning in advice["probe"]} == {"case1"}
    assert "--cce-ftz=false" in advice["notes"][0]


def test_half_has_no_exact_mode(aivsim):
    _, advice = advise(aivsim, div(1, {"inputs": HALF}))
    modes = [row["algo"] for row in advice["details"][0]["modes"]]
    assert modes == ["INTRINSIC", "PRECISION_1ULP_FTZ_FALSE"]
    assert advice["sites"] == {"quotient": modes[1]}
    mixed = div(1, {"inputs": HALF}, {"inputs": ORDINARY, "tolerance": {"max_ulp": 0}})
    result, advice = advise(aivsim, mixed)
    assert (result.code, advice["found"]) == (1, False)
    assert "not a mode" not in result.stdout
    assert "quotient runs on float16 in case0" in result.stdout


def test_the_910b_has_nothing_to_choose(aivsim):
    old = {"inputs": TINY, "device": "ascend910b"}
    result, advice = advise(aivsim, div(1, old))
    assert (result.code, advice["sites"]) == (0, {"quotient": "INTRINSIC"})
    assert "nothing to choose" in result.stdout
    result, advice = advise(aivsim, div(1, old, {"inputs": TINY}))
    assert (result.code, advice["sites"]) == (0, {"quotient": "PRECISION_1ULP_FTZ_FALSE"})
    assert "only INTRINSIC" in advice["notes"][0]
    block = yaml.safe_load(advice["paste"]["yaml"])
    pasted = aivsim.run(div(1, old, {"inputs": TINY}, **block))
    modes = [case["sites"][0]["algo"] for case in pasted.cases]
    assert (pasted.code, modes) == (0, ["INTRINSIC", "PRECISION_1ULP_FTZ_FALSE"])
    block["precision"]["sites_for"] = "950x"
    assert "'950x'" in aivsim.run(div(1, old, **block)).case["message"]


def test_each_mode_shows_its_share_of_the_tolerance(aivsim):
    result, advice = advise(aivsim, div(4, {"inputs": ORDINARY}))
    shares = {mode["algo"]: mode["tolerance_used"] for mode in advice["details"][0]["modes"]}
    assert shares == {algo: 0 if "0ULP" in algo else 0.25 for algo in shares}
    assert "The advice uses up to 25% of the tolerance." in result.stdout
    assert "  0%" in result.stdout
    assert "flipped" not in result.stdout and "flipped" not in advice["assignments"][0]


def test_each_operator_gets_its_own_advice(aivsim):
    suite = div(0, {"inputs": TINY}, {"op": "sqrt", "inputs": {"x": {"values": [2, 3]}}})
    result, _ = advise(aivsim, suite)
    assert [(a["op"], list(a["sites"].values())) for a in result.report["advice"]] == [
        ("div", ["PRECISION_0ULP_FTZ_FALSE"]),
        ("sqrt", ["PRECISION_0ULP_FTZ_FALSE"]),
    ]
    assert "SqrtConfig" in result.stdout


def test_cases_that_are_no_evidence_are_left_out(aivsim):
    useless = [
        {"inputs": TINY, "expect_failure": "mismatch"},
        {"inputs": {"x": TINY["x"]}, "expect_error": "y"},
        {"inputs": TINY, "verify": False},
        {"inputs": TINY, "skip": "later"},
    ]
    result, advice = advise(aivsim, div(1, *useless, {"inputs": ORDINARY}), "--no-probe")
    assert (result.code, advice["sites"]) == (0, {"quotient": "INTRINSIC"})
    assert advice["cases"] == ["case4"]
    kinds = [case.get("left_out") for case in result.cases]
    assert kinds == ["negative", "negative", "unjudged", "skipped", None]
    assert "Left out 2 negative cases: case0, case1\nLeft out 1 unjudged case" in result.stdout
    result, advice = advise(aivsim, div(1, *useless))
    assert (result.code, advice) == (2, None)


def test_a_refused_case_does_not_stop_the_others(aivsim):
    result, advice = advise(aivsim, div(1, {"inputs": {"x": TINY["x"]}}, {"inputs": TINY}))
    assert (result.code, result.statuses) == (2, {"case0": "error", "case1": "passed"})
    assert advice["cases"] == ["case1"]
    assert "case.yaml:" in result.stderr


def test_a_wrong_expectation_is_not_blamed_on_a_mode(aivsim):
    inputs = {"x": {"values": [1]}, "y": {"values": [4]}}
    result, advice = advise(aivsim, div(1, {"inputs": inputs, "expect": {"z": {"values": [0.5]}}}))
    assert (result.code, advice["found"], advice["sites"]) == (1, False, {})
    assert "the cause is not a mode" in result.stdout
    assert "z[0] is 0.25, expected 0.5" in " ".join(result.stdout.split())
    assert result.case["status"] == "failed"


def test_a_failure_under_stress_alone_fails_its_case(aivsim):
    suite = {"op": "exp", "inputs": {"x": {"values": [0.3]}}, "tolerance": {"max_ulp": 0}}
    result, advice = advise(aivsim, suite)
    assert (result.code, result.case["status"]) == (1, "failed")
    assert "passes under the fitted error model" in advice["notes"][0]


def test_a_case_may_need_the_flush(aivsim):
    case = {"inputs": TINY, "expect": {"z": {"shape": [64], "constant": 0}}}
    _, advice = advise(aivsim, div(0, case, {"inputs": ORDINARY}))
    assert advice["sites"] == {"quotient": "PRECISION_0ULP_FTZ_TRUE"}
    assert advice["assignments"][-1]["passed"] is False
    assert advice["details"][0]["flushed_outputs"] == 64


def test_a_failure_on_the_910b_points_to_its_coarse_estimates(aivsim):
    content = {
        "op": "rsqrt",
        "device": "ascend910b",
        "inputs": {"x": {"shape": [256], "uniform": [1, 2]}},
        "tolerance": {"max_ulp": 4},
    }
    result = aivsim.json("advise", aivsim.write("case.yaml", content))
    assert result.code == 1
    assert any("about 8 bits" in note for note in result.report["advice"][0]["notes"])
