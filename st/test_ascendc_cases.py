"""Cases for the Ascend C folders in st/operators: tensors, attributes, plans and judging."""

import re
import sys

import numpy as np
import pytest
from conftest import ROOT

DIV_LIST = ROOT / "st/operators/div_list"
KEEP_MASKED = ROOT / "st/operators/keep_masked"
BIG = 2**53 + 1

GOLDEN = """
import json, pathlib, sys
import numpy as np
inputs, outputs = map(pathlib.Path, sys.argv[-2:])
attrs = json.loads((inputs / "attrs.json").read_text())
pathlib.Path("attrs.json").write_text(json.dumps(attrs))
for path in inputs.glob("xs*.npy"):
    y = np.load(path).astype(np.float64) * attrs["scale"] * float(sys.argv[1])
    np.save(outputs / path.name.replace("xs", "ys"), y)
"""


def div_list(**keys):
    inputs = {"xs": [{"values": [2, 4, 6]}, {"values": [[8], [10]]}]}
    return {"kernel": str(DIV_LIST), "inputs": inputs, **keys}


def keep_masked(**keys):
    return {
        "kernel": str(KEEP_MASKED),
        "device": "ascend910b",
        "attrs": {"staged": False},
        "inputs": {
            "x": {"values": [BIG, 5, -7, 9], "dtype": "int64"},
            "mask": {"values": [True, False, True, True], "dtype": "bool"},
            "limit": {"values": [2], "dtype": "int64"},
            "total": {"values": [10], "dtype": "int64"},
        },
        "outputs": {"y": {"shape": [4]}, "dropped": {"shape": [4]}},
        **keys,
    }


def named(**cases):
    return [{"name": name, **keys} for name, keys in cases.items()]


def messages(result):
    return {case["name"]: case["message"] for case in result.cases}


def place_of(text):
    """The "file:line" of a comment in div_list's host code."""
    lines = (DIV_LIST / "op_host/div_list.cpp").read_text().splitlines()
    (number,) = (i + 1 for i, line in enumerate(lines) if line.endswith(text))
    return f"div_list.cpp:{number}"


def test_only_the_first_wrong_members_of_a_list_are_shown(aivsim):
    content = div_list(inputs={"xs": [{"values": [2]}] * 6}, expect={"ys": [{"values": [3]}] * 6})
    brief = aivsim.run(content).stdout
    assert "ys[3]: float32" in brief and "ys[4]: float32" not in brief
    assert "wrong outputs that only --verbose shows: 2\n" in brief
    assert "ys[5]: float32" in aivsim.run(content, "--verbose").stdout


def test_lists_and_optional_inputs(aivsim):
    halves = [{"values": [1, 2, 3]}, {"values": [[4], [5]]}]
    cases = named(
        absent={"attrs": {"scale": 0.5}, "expect": {"ys": halves}},
        present={"inputs": {"divisor": {"shape": [3], "constant": 2}}, "expect": {"ys": halves}},
        wrong_member={"expect": {"ys": [{"values": [2, 4, 6]}, {"values": [[8], [11]]}]}},
        unjudged={},
        partly={"outputs": {"ys": [{}, {}]}, "expect": {"ys": [{"values": [2, 4, 6]}]}},
    )
    result = aivsim.run(div_list(op="div_list", cases=cases))
    assert [name for name, status in result.statuses.items() if status != "passed"] == [
        "wrong_member"
    ], result.stdout
    assert [case["tiling"]["key"] for case in result.cases[:2]] == [0, 1]
    assert messages(result)["absent"] == ""
    assert messages(result)["wrong_member"].startswith("ys[1]: 1 of 2 elements")
    assert "only the checker judged the case" in messages(result)["unjudged"]
    assert "only the checker judged ys[1]" in messages(result)["partly"]


def test_a_command_judges_a_long_list_by_the_default_rule(aivsim):
    aivsim.write("golden.py", GOLDEN)
    members = [{"shape": [i % 40 + 1], "uniform": [-2, 2]} for i in range(300)]
    cases = [
        {"name": name, "reference": {"command": [sys.executable, "golden.py", factor]}}
        for name, factor in {"off": "1.0001", "right": "1"}.items()
    ]
    attrs = {"scale": 0.1, "big": BIG, "sizes": [4], "rows": [[1], [2, 3]]}
    result = aivsim.run(div_list(inputs={"xs": members}, attrs=attrs, cases=cases), "--out", "out")
    assert result.statuses == {"off": "failed", "right": "passed"}, result.stdout
    assert len(result.cases[1]["outputs"]) == 300
    first, later = (np.load(aivsim.folder / f"out/right/ys[{i}].npy") for i in (5, 45))
    assert first.shape == later.shape == (6,)
    assert not np.array_equal(first, later)
    seen = (aivsim.folder / "attrs.json").read_text()
    assert f'"big": {BIG}, "flag": false, "sizes": [4]' in seen
    assert '"rows": [[1], [2, 3]]' in seen


def test_the_tiling_sees_the_original_shape_and_format(aivsim):
    padded = {"shape": [1, 16], "uniform": [1, 2], "ori_shape": [5], "ori_format": "NHWC"}
    cases = named(
        plain={"expect_tiling": {"lengths[0]": 3, "originSize": 3, "originFormat": 2}},
        padded={
            "inputs": {"xs": [padded]},
            "expect_tiling": {"lengths[0]": 16, "originSize": 5, "originFormat": 1},
        },
    )
    aivsim.write("case.yaml", div_list(cases=cases))
    result = aivsim.json("tile", "case.yaml")
    assert list(result.statuses.values()) == ["passed"] * 2, result.stdout
    assert result.cases[1]["outputs"]["ys[0]"]["shape"] == [1, 16]


def test_inference_sees_the_original_format_of_an_unchanged_shape(aivsim):
    labelled = {"shape": [1, 16], "uniform": [1, 2], "ori_format": "NHWC"}
    cases = named(
        same={"inputs": {"xs": [labelled]}},
        converted={"inputs": {"xs": [{**labelled, "ori_shape": [5]}]}},
    )
    aivsim.write("case.yaml", div_list(attrs={"fault": "needs_nhwc"}, cases=cases))
    assert list(aivsim.json("tile", "case.yaml").statuses.values()) == ["passed", "error"]


def test_attributes_and_limits_reach_the_tiling(aivsim):
    attrs = {"big": -(2**63), "flag": True, "sizes": [1, 2, BIG], "weights": [1, 0.1]}
    attrs |= {"switches": [False, True], "rows": [[1], [2, 3]]}
    seen = {"big": -(2**63), "flag": 1, "lastSize": BIG, "sizeCount": 3, "lastWeight": 0.1}
    seen |= {"lastSwitch": 1, "lastRowEnd": 3}
    cases = named(
        given={"attrs": attrs, "expect_tiling": {f"seen.{k}": v for k, v in seen.items()}},
        defaults={"expect_tiling": {"seen.big": 7, "seen.sizeCount": 2, "lengths[1]": 2}},
        empty={"attrs": {"sizes": []}, "expect_tiling": {"seen.sizeCount": 0}},
        limits={
            "tiling": {"cores": 1, "ub_bytes": 9000},
            "expect_tiling": {"platformCores": 1, "platformUb": 9000, "cores": 1},
        },
        off_by_one={"attrs": {"big": BIG}, "expect_tiling": {"seen.big": BIG - 1}},
    )
    aivsim.write("case.yaml", div_list(expect_tiling={"tilingCalls": 1}, cases=cases))
    for options in ([], ["--in-process"]):
        result = aivsim.json("tile", "case.yaml", *options)
        assert list(result.statuses.values()) == ["passed"] * 4 + ["failed"], result.stdout
        assert f"seen.big is {BIG}, expected {BIG - 1}" in messages(result)["off_by_one"]


def test_settings_change_the_tiling_data(aivsim):
    tripled = [{"values": [6, 12, 18]}, {"values": [[24], [30]]}]
    cases = named(
        real={"tiling": {"set": {"scale": 3.0, "cores": 1}}, "expect": {"ys": tripled}},
        element={"tiling": {"set": {"lengths[0]": 2}}, "expect_failure": "unwritten_output"},
        in_place={
            "tiling": {"set": {"scale": 3, "lengths[0]": 2}},
            "outputs": {"ys": [{"in_place": "xs"}, {}]},
            "expect": {"ys": [{"values": [6, 12, 6]}, tripled[1]]},
        },
        key={"tiling": {"set": {"key": 1}}, "expect_failure": "unwritten_output"},
        unknown={"tiling": {"set": {"member": 1}}, "expect_error": "did you mean 'members'"},
        too_low={"tiling": {"set": {"members": -1}}, "expect_error": "from 0 to 4294967295"},
        variant={"tiling": {"variant": "a"}, "expect_error": "set: {key: N}"},
    )
    result = aivsim.run(div_list(cases=cases))
    assert result.code == 0, result.stdout


def test_an_output_that_the_golden_lacks_may_stay_wholly_unwritten(aivsim):
    lines = ["__golden__ = {'kernel': {'div_list': 'golden'}}", "def golden(xs, *more, **attrs):"]
    aivsim.write("golden.py", "\n".join([*lines, "    return None, xs[1]"]))
    cases = named(
        wholly={"tiling": {"set": {"lengths[0]": 0}}}, partly={"tiling": {"set": {"lengths[0]": 2}}}
    )
    result = aivsim.run(div_list(reference={"python": "golden.py"}, cases=cases))
    assert result.statuses == {"wholly": "passed", "partly": "failed"}, result.stdout
    assert [case["findings"][0]["severity"] for case in result.cases] == ["warning", "error"]


def test_in_place_outputs_computed_shapes_and_exact_integers(aivsim):
    np.save(aivsim.folder / "mask.npy", np.array([False, True, False, False]))
    right = {
        "y": {"values": [BIG, -7]},
        "total": {"values": [BIG + 3]},
        "dropped": {"values": [False, True, False, True]},
    }
    counter = {"launches": {"values": [40], "dtype": "int64"}}
    cases = named(
        right={"expect": right},
        from_file={"inputs": {"mask": {"file": "mask.npy"}}, "expect": {"y": {"values": [5]}}},
        unsigned={"expect": {"total": {"values": [BIG + 3], "dtype": "uint64"}}},
        off_by_one={
            "expect": {"total": {"values": [BIG + 2], "dtype": "uint64"}},
            "expect_failure": "mismatch",
        },
        other_shape={"expect": {"y": {"values": [BIG]}}, "expect_failure": "mismatch"},
        optional={"expect": {"count": {"values": [2]}}},
        updated={"inputs": counter, "expect": {"launches": {"values": [41]}}},
        again={"inputs": counter, "expect": {"launches": {"values": [41]}}},
        undeclared={"inputs": counter, "expect_failure": "input_written"},
        staged={
            "inputs": counter,
            "attrs": {"staged": True},
            "expect": {"launches": {"values": [140]}},
            "expect_tiling": {"key": 2, "bounds.limit": 2, "format": 2},
        },
        no_reserve={
            "attrs": {"staged": True},
            "tiling": {"set": {"workspace_bytes": 8}},
            "expect_failure": "gm_overrun",
        },
    )
    result = aivsim.run(keep_masked(cases=cases), "--out", "out")
    assert result.code == 0, result.stdout
    by_name = {case["name"]: case for case in result.cases}
    assert by_name["right"]["outputs"]["y"]["shape"] == [2]
    assert list(by_name["right"]["outputs"]) == ["y", "total", "dropped"]
    assert "name that input under `outputs`" in by_name["undeclared"]["warnings"][0]
    assert "the first 16 MiB" in by_name["no_reserve"]["warnings"][0]
    dropped = np.load(aivsim.folder / "out/right/dropped.npy")
    assert dropped.dtype == bool
    assert dropped.tolist() == [False, True, False, True]


def test_a_format_picks_the_column(aivsim):
    case = keep_masked(expect_tiling={"format": 0})
    aivsim.write("case.yaml", case)
    assert aivsim("tile", "case.yaml", "--set", "inputs.x.format=nchw").code == 0
    assert "format is 2, expected 0" in aivsim("tile", "case.yaml").stdout


REFUSALS = [
    (div_list, "inputs.xs.dtype=int8", "xs[0] is int8, .* only: float32, float16"),
    (div_list, "inputs.xs.1.dtype=float16", "xs[1] is float16, but the first of its list"),
    (div_list, "inputs.xs=null", "needs the input xs, a list"),
    (div_list, "inputs.divisor=[{values: [1]}]", "divisor is one tensor, not a list"),
    (
        div_list,
        "inputs.divisor={values: [1], dtype: half}",
        "combination xs[0] float32, divisor float16. It has: xs[0] float32, divisor float32;",
    ),
    (div_list, "attrs.fault=refuse", "it logged:\n.*1 members are too few"),
    (div_list, "attrs.fault=throw", "no plan today"),
    (div_list, "attrs.big=9223372036854775808", "big must be one whole number that fits int64"),
    (div_list, "attrs.big=[1]", "big must be one whole number"),
    (div_list, "attrs.scale=1e39", "fits float32"),
    (div_list, "op=Other", "DivList"),
    (keep_masked, "device=null", "ascend910b.*`device: ascend910b`"),
    (keep_masked, "inputs.x.format=NHWC", "x is NHWC, .* only: ND, NCHW"),
    (keep_masked, "inputs.mask.values=[0, 1, 2, 0]", "'2' does not fit bool"),
    (keep_masked, "attrs.staged=null", "needs the attribute staged"),
    (keep_masked, "outputs.dropped=null", "no InferShape to give the shape of output dropped"),
    (keep_masked, "outputs.y=null", "give its largest shape"),
    (keep_masked, "outputs.total.shape=[2]", "cannot share the memory of total"),
    (keep_masked, "inputs.limit={values: null, shape: [1]}", "input 'limit' has no values"),
]


@pytest.mark.parametrize(("make", "setting", "pattern"), REFUSALS)
def test_refusals_say_why(aivsim, make, setting, pattern):
    result = aivsim.run(make(), "--set", setting)
    assert result.code == 2
    assert re.search(pattern.replace("[", r"\["), result.case["message"]), result.case["message"]


def test_a_crash_or_hang_in_host_code_fails_one_case_at_its_line(aivsim):
    aivsim.run(div_list(name="crash"), "--out", "out")
    assert len(list((aivsim.folder / "out/crash").iterdir())) == 2
    cases = [
        {"name": fault, "attrs": {"fault": fault}, "timeout": 0.5 if fault == "hang" else None}
        for fault in ("crash", "crash_early", "hang", "none")
    ]
    result = aivsim.run(div_list(cases=cases), "--out", "out")
    assert list(result.statuses.values()) == ["failed"] * 3 + ["passed"]
    said = messages(result)
    assert "tiling crashed with SIGSEGV" in said["crash"]
    assert place_of("the crash in tiling") in said["crash"]
    assert "shape inference crashed" in said["crash_early"]
    assert place_of("the crash in inference") in said["crash_early"]
    assert "tiling timed out" in said["hang"]
    assert "div_list.cpp:" in said["hang"]
    assert not list((aivsim.folder / "out/crash").iterdir())


def quotients(**keys):
    inputs = {
        "xs": [{"shape": [100], "log_uniform": [1e-3, 1]}],
        "divisor": {"shape": [100], "uniform": [1, 3]},
    }
    return div_list(inputs=inputs, reference={"op": "DIV"}, **keys)


def test_a_built_in_reference_and_its_tolerance(aivsim):
    tiny = {"xs": {"0": {"log_uniform": [1e-40, 1e-39]}}}
    cases = named(
        ordinary={},
        scaled={"attrs": {"scale": 1.00001}},
        flushed={"inputs": tiny},
        kept={"inputs": tiny, "precision": {"div": "PRECISION_0ULP_FTZ_FALSE"}},
        idle_rule={"precision": {"sites": {"div_list.cpp:1": "INTRINSIC"}}},
    )
    result = aivsim.run(quotients(cases=cases))
    assert list(result.statuses.values()) == ["passed", "failed", "failed", "passed", "passed"]
    assert "has no attribute scale" in result.cases[1]["warnings"][0]
    assert re.search(r"flushed at div_list\.cpp:\d+", messages(result)["flushed"])
    assert "no call of this case carries the site" in result.cases[4]["warnings"][0]


def test_the_case_can_turn_auto_sync_off(aivsim):
    case = quotients(device="ascend910b", kernel={"operator": str(DIV_LIST)})
    assert aivsim.run(case).code == 0
    result = aivsim.run(case, "--set", "kernel.auto_sync=false")
    assert result.case["findings"][0]["file"].endswith("div_list.cpp")
    assert result.code == 1


def test_the_other_commands(aivsim):
    aivsim.write("case.yaml", quotients())
    tiny = "inputs.xs.log_uniform=[1e-40, 1e-39]"
    advice = aivsim("advise", "case.yaml", "--set", tiny)
    assert re.search(r"div_list\.cpp:\d+.*FTZ_FALSE", advice.stdout), advice.stdout
    assert aivsim.json("bench", "case.yaml", "--repeat", 2).case["bench"]["runs"] == 2
    assert aivsim("run", "case.yaml", "--trace", "trace.json", "--html", "r.html").code == 0
    assert "div_list.cpp:" in (aivsim.folder / "trace.json").read_text()


def test_only_a_run_compiles_the_entry_that_the_case_names(aivsim):
    aivsim.write("other.cpp", "#error not ready\nvoid other() {}\n")
    kernel = {"operator": str(KEEP_MASKED), "entry": "other.cpp", "function": "other"}
    result = aivsim.run(keep_masked(kernel=kernel))
    assert result.code == 2
    assert "not ready" in result.case["message"]
    assert aivsim("tile", "case.yaml").code == 0


def test_ttk_rows_reach_a_folder_by_position(aivsim):
    aivsim.write(
        "rows.csv",
        "testcase_name;op_name;input_shapes;input_dtypes;output_shapes\n"
        "own;div_list;((5,), None);('fp32', 'fp32');((5,),)\n"
        "longer;div_list;((5,), None);('fp32', 'fp32');((6,),)\n"
        "other;div_lists;((5,),);('fp32',);((5,),)\n",
    )
    result = aivsim.json("run", "rows.csv", "--set", f"kernel={DIV_LIST}")
    assert result.statuses == {"own": "passed", "longer": "failed", "other": "skipped"}


def test_clang(aivsim):
    case = keep_masked(expect={"y": {"values": [BIG, -7]}})
    result = aivsim.run(case, env={"CXX": "clang++"})
    assert result.code == 0, result.stdout
