"""What `aivsim run` makes of a case: verdicts, negative cases and exit statuses."""

import numpy as np
import pytest
from samples import FLUSHED, ORDINARY, REFUSED, suite

HALVES = {"op": "div", "inputs": {"x": {"values": [1, 3]}, "y": {"values": [2, 2]}}}


def test_a_passing_case_has_the_documented_fields(aivsim):
    result = aivsim.run({**ORDINARY, "tiling": {"cores": 2}})
    case = result.case
    assert (result.code, result.stderr, result.report["format"]) == (0, "", 1)
    assert (case["name"], case["op"], case["status"], case["message"]) == (
        "case", "div", "passed", "")  # fmt: skip
    z = case["outputs"]["z"]
    assert (z["shape"], z["dtype"], z["max_ulp"], z["mismatches"]) == ([3, 1001], "float32", 1, 0)
    assert sum(z["ulp_histogram"].values()) == 3003
    (site,) = case["sites"]
    assert (site["site"], site["instruction"], site["algo"]) == ("quotient", "div", "INTRINSIC")
    assert case["findings"] == [] and 1 <= case["tiling"]["cores"] <= 2
    assert case["estimated_cycles"] > 0 and case["kernel_seconds"] > 0
    assert f"~{case['estimated_cycles']} cycles" in result.stdout
    assert result.stdout.endswith("\n1 passed, 0 failed\n")


def test_a_failure_names_the_output_the_element_and_the_site(aivsim):
    result = aivsim.run(FLUSHED)
    assert (result.code, result.case["failure"]) == (1, "mismatch")
    (worst,) = result.case["outputs"]["z"]["worst"]
    assert (worst["position"], worst["value"], worst["bits"]) == ([0, 1], 0, "0x00000000")
    assert worst["expected"] == float(np.float32(2e-38)) / 4
    for text in ("z: 1 of 2 elements", "[0, 1] is 0 (0x00000000)", "0: 1 | >4096: 1", "quotient"):
        assert text in result.stdout
    assert result.case["sites"][0]["flushed_outputs"] == 1


def test_set_overrides_every_case(aivsim):
    result = aivsim.run(suite(a=FLUSHED, b=FLUSHED), "--set=precision.div=PRECISION_0ULP_FTZ_FALSE")
    assert (result.code, result.statuses) == (0, {"a": "passed", "b": "passed"})


def test_one_bad_case_stops_no_other_and_2_wins_over_1(aivsim):
    result = aivsim.run(suite(a=REFUSED, b=FLUSHED, c={"opp": "div"}, d=ORDINARY))
    assert result.code == 2
    assert result.statuses == {"a": "error", "b": "failed", "c": "error", "d": "passed"}
    assert result.report["summary"] == {"passed": 1, "failed": 1, "error": 2, "skipped": 0}
    assert result.stdout.endswith("1 passed, 1 failed, 2 errors\n")
    assert result.stderr.startswith("case.yaml:2:3: ")


@pytest.mark.parametrize(
    ("case", "status", "text"),
    [
        ({**FLUSHED, "expect_failure": "mismatch"}, "passed", "as expected"),
        ({**ORDINARY, "expect_failure": "mismatch"}, "failed", "but it passed"),
        ({**FLUSHED, "expect_failure": "crash"}, "failed", "expected to fail with crash"),
        ({**REFUSED, "expect_failure": "mismatch"}, "error", "dtype"),
        ({**REFUSED, "expect_error": "one dtype"}, "passed", "as expected"),
        ({**REFUSED, "expect_error": "case.yaml"}, "error", "expect_error"),
        ({**ORDINARY, "expect_error": "dtype"}, "failed", "there was none"),
        ({**HALVES, "expect_tiling": {"cores": 1, "total": 2}}, "passed", ""),
        ({**HALVES, "expect_tiling": {"cores": 3}}, "failed", "cores is 1, expected 3"),
        ({**HALVES, "expect_tiling": {"totl": 2}}, "error", "did you mean 'total'"),
        ({**FLUSHED, "verify": False}, "passed", "verify: false"),
        ({**HALVES, "verify": False, "expect": {"z": {"values": [1, 1]}}}, "failed", "2 of 2"),
        ({**HALVES, "expect": {"z": {"values": [0.5, 1.5]}}}, "passed", ""),
        ({**HALVES, "expect": {"z": {"values": [[0.5, 1.5]]}}}, "failed", "expected [1, 2]"),
        ({**FLUSHED, "expect": {"z": {"shape": [1, 2]}}}, "failed", "1 of 2"),
        ({**ORDINARY, "tolerance": {"max_ulp": 0}}, "failed", "max_ulp 0"),
        ({**ORDINARY, "tolerance": {"max_ulp": 0}, "expect": {"z": {"max_ulp": 1}}}, "passed", ""),
        ({**FLUSHED, "tolerance": {"standard": "mix_tolerance"}}, "passed", ""),
        ({**HALVES, "precision": {"sites": {"quotent": "INTRINSIC"}}}, "error", "'quotient'"),
        ({**HALVES, "precision": {"sites": {"div.c:9999": "INTRINSIC"}}}, "error", "unknown site"),
    ],
)
def test_status(aivsim, case, status, text):
    result = aivsim.run(case)
    assert result.case["status"] == status, result.stdout
    assert text in result.case["message"]
    assert result.code == {"passed": 0, "failed": 1, "error": 2}[status]


def test_a_site_can_be_named_by_its_line(aivsim):
    (site,) = aivsim.run(FLUSHED).case["sites"]
    key = f"{site['file'].split('/')[-1]}:{site['line']}"
    assert (
        aivsim.run({**FLUSHED, "precision": {"sites": {key: "PRECISION_0ULP_FTZ_FALSE"}}}).code == 0
    )


def test_an_expectation_of_only_nan_gets_a_warning(aivsim):
    result = aivsim.run({"op": "div", "inputs": {"x": {"values": [0]}, "y": {"values": [0]}}})
    assert result.code == 0
    assert "NaN" in result.case["warnings"][0] and "warning: z" in result.stdout


def test_numbers_that_are_not_finite_are_strings(aivsim):
    z = aivsim.run({**HALVES, "expect": {"z": {"values": [0.5, "-inf"]}}}).case["outputs"]["z"]
    assert (z["max_ulp"], z["worst"][0]["expected"]) == ("inf", "-inf")


def test_memory_is_checked_before_it_is_taken(aivsim):
    huge = {"shape": [1 << 45], "constant": 1}
    result = aivsim.run({"op": "div", "inputs": {"x": huge, "y": huge}})
    assert result.code == 2 and "384 TiB" in result.stderr and "--max-memory" in result.stderr
    assert aivsim.run(ORDINARY, "--max-memory", "35K").code == 2
    assert aivsim.run(ORDINARY, "--max-memory", "1 MiB").code == 0


def test_the_bits_depend_on_no_option_of_the_host(aivsim):
    tensor = {"shape": [200003], "log_uniform": [1e-30, 1e30], "specials": True}
    case = {"op": "div", "inputs": {"x": tensor, "y": tensor}}
    refusal = aivsim("--version", env={"AIVSIM_SIMD": "none"})
    paths = refusal.stderr.split(":")[-1].replace(",", " ").split()
    assert refusal.code == 2 and "portable" in paths
    runs = [aivsim.run(case, "--threads", threads) for threads in (1, 2, 5)]
    runs += [aivsim.run(case, env={"AIVSIM_SIMD": path}) for path in paths]
    runs += [aivsim.run(case, option) for option in ("--no-check", "--in-process")]
    for key in ("outputs", "sites", "estimated_cycles"):
        assert all(run.case[key] == runs[0].case[key] for run in runs), key
    assert aivsim.run(case, "--set", "seed=1").case["outputs"] != runs[0].case["outputs"]


def test_an_operators_name_ignores_letter_case(aivsim):
    assert aivsim.run({**HALVES, "op": "DIV"}).case["op"] == "div"


def test_a_declared_site_that_no_call_carries_is_reported(aivsim):
    aivsim("new", "scale")
    source = (aivsim.folder / "scale.c").read_text()
    assert '{"quotient",' in source
    aivsim.write("scale.c", source.replace('{"quotient",', '{"typo", AIV_MATH_DIV}, {"quotient",'))
    result = aivsim.json("run", ".", "--set", "precision.sites.typo=INTRINSIC")
    assert result.code == 0
    assert all("carries the site 'typo'" in case["warnings"][0] for case in result.cases)


def test_a_built_in_reference_judges_a_c_operator(aivsim):
    case = {"op": "sqrt", "inputs": {"x": {"values": [1, 4]}}}
    assert aivsim.run({**case, "reference": {"op": "sqrt"}}).code == 0
    assert "1 of 2" in aivsim.run({**case, "reference": {"op": "rsqrt"}}).case["message"]
    refused = aivsim.run({**case, "reference": {"op": "div"}})
    assert "the reference div refuses the case: div needs the input y" in refused.case["message"]
