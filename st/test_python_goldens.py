"""`reference: {python: ...}`: plain functions, TTK's conventions, and goldens that go wrong."""

import csv
import os
import sys
import time

import pytest
from conftest import ROOT

DIV_LIST = ROOT / "st/operators/div_list"
KEEP_MASKED = ROOT / "st/operators/keep_masked"
X = {"x": {"shape": [2, 50], "uniform": [1, 4]}}

FAULTY = """
import os, sys, time
import numpy as np
def right(x): return np.sqrt(x.astype(np.float64))
def wrong(x): return x
def raises(x): raise ValueError("坏 value")
def hangs(x): open("pid", "w").write(str(os.getpid())); time.sleep(600)
def floods(x):
    while True: print("y" * 5000)
def exits(x): sys.exit(0)
def dies(x): os._exit(3)
def crashes(x): os.kill(os.getpid(), 9)
def lacks(x): import no_such_module
def too_many(x): return x, x
def too_few(x): return []
def nothing(x): pass
def flat(x): return right(x).ravel()
def text(x): return "no"
"""
CAUSES = {
    "raises": "raised ValueError: 坏 value\n  at ",
    "hangs": "timed out after 2 s",
    "floods": "printed more than 16 MiB",
    "exits": "called exit(0)",
    "dies": "exited with status 3",
    "crashes": "was ended by a signal: Killed",
    "lacks": "needs the module no_such_module",
    "too_many": "returned 2 arrays, but there are 1 outputs",
    "too_few": "returned 0 arrays",
    "nothing": "returned nothing",
    "flat": "returned the shape [100] for y, which has [2, 50]",
    "text": "returned a value of type str for y",
    "absent": "has no function absent",
}


@pytest.fixture(autouse=True)
def interpreter(monkeypatch):
    monkeypatch.setenv("AIVSIM_PYTHON", sys.executable)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def by_name(result):
    return {case["name"]: case for case in result.cases}


def sqrt_cases(**references):
    cases = [{"name": name, "reference": {"python": to}} for name, to in references.items()]
    return {"op": "sqrt", "inputs": X, "cases": cases}


def run_rows(aivsim, folder, rows, *args):
    with open(aivsim.folder / "rows.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    sets = ["--set", f"kernel={folder}", "--set", "reference.python=assets/golden.py"]
    return by_name(aivsim.json("run", "rows.csv", *sets, *args))


def test_a_faulty_golden_is_told_from_a_wrong_kernel(aivsim):
    aivsim.write("g.py", FAULTY)
    content = sqrt_cases(**{name: f"g.py:{name}" for name in [*CAUSES, "wrong", "right"]})
    content["cases"][1]["timeout"] = 2
    result = aivsim.run(content)
    cases = by_name(result)
    for name, cause in CAUSES.items():
        assert (cases[name]["status"], cases[name]["cause"]) == ("error", "golden"), name
        assert f"the golden g.py:{name} {cause}" in cases[name]["message"]
    assert cases["wrong"]["failure"] == "mismatch" and "cause" not in cases["wrong"]
    assert cases["right"]["status"] == "passed"
    assert len(result.stdout + result.stderr) < 300_000
    hung = f"/proc/{(aivsim.folder / 'pid').read_text()}"
    for _ in range(200):
        time.sleep(0.05 * os.path.exists(hung))
    assert not os.path.exists(hung)


@pytest.mark.parametrize("python", ["no-such-python", "false"])
def test_an_interpreter_that_does_not_run(aivsim, python):
    aivsim.write("g.py", FAULTY)
    result = aivsim.run(sqrt_cases(a="g.py:right", b="g.py:right"), env={"AIVSIM_PYTHON": python})
    assert [case["cause"] for case in result.cases] == ["golden"] * 2
    assert all(f"could not be run by '{python}'" in case["message"] for case in result.cases)


@pytest.mark.parametrize("options", [[], ["--in-process"]])
def test_imports_are_paid_once_and_goldens_are_kept_apart(aivsim, options):
    log = aivsim.folder / "imports"
    note = f"open({str(log)!r}, 'a').write(__name__ + ' ')\n"
    aivsim.write("site/torch.py", note)
    for folder, power in [("算子 a", 0.5), ("b", 1)]:
        aivsim.write(f"{folder}/helper.py", f"POWER = {power}")
        body = "import torch, helper\ndef f(x): return x.astype(float) ** helper.POWER"
        aivsim.write(f"{folder}/golden.py", note + body)
    content = sqrt_cases(a="算子 a/golden.py:f", again="算子 a/golden.py:f", b="b/golden.py:f")
    result = aivsim.run(content, *options, env={"PYTHONPATH": str(aivsim.folder / "site")})
    assert result.statuses == {"a": "passed", "again": "passed", "b": "failed"}
    assert log.read_text().split() == ["torch", "golden", "golden"]
    assert list(aivsim.folder.rglob("__pycache__")) == []


def test_a_named_golden_gets_bfloat16_as_float32(aivsim):
    aivsim.write("g.py", "def f(x):\n    assert x.dtype == 'float32'\n    return x ** 0.5")
    content = {**sqrt_cases(a="g.py:f"), "tolerance": {"max_ulp": 1}}
    assert aivsim.run(content, "--set", "inputs.x.dtype=bfloat16").case["status"] == "passed"


LISTS = """
import numpy as np
__spec__ = {"div_list": "Spec"}
class Spec:
    tolerance = {"float32": {"standard": "binary_equal"}}
    def customize_inputs(xs, divisor, **kwargs):
        return [np.round(x) + 10 for x in xs], divisor
    def golden(xs, divisor, scale=1, off=0, **kwargs):
        assert divisor is None and all((x == np.round(x)).all() and x.min() > 5 for x in xs)
        assert kwargs["input_dtypes"] == (("float32",) * len(xs), None)
        assert kwargs["output_ori_shapes"] == (tuple(x.shape for x in xs),)
        assert kwargs["short_soc_version"] == "Ascend950" and "big" not in kwargs
        if kwargs["testcase_name"] == "label":
            assert kwargs["input_formats"][0][0] == "NCHW" and kwargs["fault"] == "none"
        scale = kwargs.get("scale_in__", scale)
        if kwargs["testcase_name"] == "bad_golden":
            return xs[0][:3]
        return [x.astype(float) * scale * (1 + off) for x in xs]
"""


def list_row(name, shapes="(3,), (2, 4)", **cells):
    return {
        "testcase_name": name,
        "op_name": "div_list",
        "input_shapes": f"(({shapes}), None)",
        "input_dtypes": "(('float32',), 'float32')",
        "output_shapes": f"(({shapes}),)",
        "output_dtypes": "(('float32',),)",
        **cells,
    }


def test_rows_with_lists_a_spec_and_each_standard(aivsim):
    aivsim.write("assets/golden.py", LISTS)
    rows = [
        list_row("plain", attributes="{'scale': 0.5}"),
        list_row("reserved", attributes="{'scale_in__': 0.5}"),
        list_row("many", shapes="(5,), " * 20),
        list_row("label", input_formats="('NCHW', 'ND')", attributes="{'fault': 'no' 'ne'}"),
        list_row("in_place", output_inplace_indexes="(0, 1)"),
        {**list_row("too_long"), "output_shapes": "(((6,), (2, 4)),)"},
        {**list_row("too_short"), "output_shapes": "(((3,), (2, 1)),)"},
        list_row("bad_golden", shapes="(4,),"),
        list_row("near", attributes="{'off': 5e-5}"),
        list_row("far", attributes="{'off': 5e-4}"),
        list_row("lone_pair", attributes="{'off': 5e-4}", precision_tolerances="((1e-3, 0),)"),
        {**list_row("dtype"), "input_dtypes": "int32", "output_dtypes": "int32"},
    ]

    def failing(*args):
        cases = run_rows(aivsim, DIV_LIST, rows, *args)
        assert cases.pop("dtype")["cause"] == "signature"
        assert "returned the shape [3] for ys[0]" in cases.pop("bad_golden")["message"]
        assert [c["message"] for c in cases.values() if c["status"] == "error"] == []
        assert "has no attribute off" in cases["near"]["warnings"][0]
        assert "InferShape's [3] was used" in cases["too_long"]["warnings"][0]
        return {name for name, case in cases.items() if case["status"] != "passed"}

    assert failing() == {"far"}
    assert failing("--standard", "stat_rel_err") == {"far", "lone_pair"}
    assert failing("--standard", "mix_tolerance") == set()
    assert failing("--standard", "spec") == {"near", "far", "lone_pair"}
    assert "did you mean 'close'" in aivsim("run", "rows.csv", "--standard", "clos").stderr


SORTED = """
import numpy as np
__spec__ = {"div_list": "Spec"}
class Spec:
    def golden(xs, divisor, off=0, **kwargs):
        return [x[::-1] + off for x in xs]
    def pre_compare(ys, goldens):
        return [np.sort(y, axis=0) for y in ys], [np.sort(g, axis=0) for g in goldens]
"""
COMPARE = """
    def compare(ys, goldens, compare_context):
        assert len(compare_context.input_tensors[0]) == len(ys) == 2
        if compare_context.testcase_name == "broken":
            return None
        limit = compare_context.attributes.get("limit", 0)
        gaps = [np.abs(y - golden).max() for y, golden in zip(ys, goldens)]
        return [{"pass": gap <= limit, "precision": 0, "error_info": "too far"} for gap in gaps]
"""


def test_a_spec_prepares_and_compares_the_outputs(aivsim):
    rows = [
        list_row("same"),
        list_row("near", attributes="{'off': 1e-6}", input_data_ranges="((1, 2),)"),
        list_row("far", attributes="{'off': 0.5, 'limit': 1}"),
        list_row("broken"),
    ]

    def statuses(golden, *args):
        aivsim.write("assets/golden.py", golden)
        cases = run_rows(aivsim, DIV_LIST, rows, *args)
        return [case["status"] for case in cases.values()], cases

    assert statuses(SORTED)[0] == ["passed", "passed", "failed", "passed"]
    longer = SORTED.replace("np.sort(y, axis=0)", "np.tile(np.sort(y, axis=0), 500)")
    found, cases = statuses(
        longer.replace("np.sort(g, axis=0)", "np.tile(np.sort(g, axis=0), 500)")
    )
    assert found == ["passed", "passed", "failed", "passed"]
    assert "core" not in cases["far"]["outputs"]["ys[0]"]["first_mismatch"]
    found, cases = statuses(SORTED + COMPARE)
    assert found == ["passed", "failed", "passed", "error"]
    assert "the golden's compare fails it: too far" in cases["near"]["message"]
    assert "the golden's own compare gave the verdict" in cases["far"]["warnings"]
    assert cases["broken"]["cause"] == "golden"
    assert statuses(SORTED + COMPARE, "--standard", "close")[0] == ["failed"] * 4


def test_a_share_that_lets_most_elements_differ_is_pointed_out(aivsim):
    aivsim.write("assets/golden.py", LISTS)
    row = list_row("row", attributes="{'off': 1}", precision_tolerances="((0, 1),)")
    case = run_rows(aivsim, DIV_LIST, [row])["row"]
    assert "ys[0]: 3 of 3 elements are outside the tolerance" in case["warnings"][1]


def test_parameters_in_another_order_are_pointed_out(aivsim):
    golden = "__golden__ = {'kernel': {'div_list': lambda divisor, xs: divisor}}"
    aivsim.write("assets/golden.py", golden)
    case = run_rows(aivsim, DIV_LIST, [list_row("row")])["row"]
    assert case["warnings"][0].endswith("so it takes xs as divisor, divisor as xs")


MASKED = """
import numpy as np
__golden__ = {"kernel": {"keep_masked": "golden"}}
def golden(x, mask, limit, total, launches, *, staged):
    assert mask.dtype == bool and staged is False and limit == 3
    total += 1  # it must count once, though int() makes NumPy 2.4 start the golden again
    kept = np.flatnonzero(mask)[: int(limit)]
    dropped = ~np.isin(np.arange(x.size), kept)
    return x[kept] / 1, total - 1 + x[kept].sum(), dropped
"""
HOOK = """
__input__ = {"kernel": {"keep_masked": "inputs"}}
def inputs(x, mask, limit, total, launches, **kwargs):
    return x, mask, limit + 1, total, launches
"""


def test_a_row_with_a_const_input_a_hook_and_a_computed_shape(aivsim):
    aivsim.write("assets/golden.py", MASKED)
    aivsim.write("assets/input.py", HOOK)
    row = {
        "testcase_name": "row",
        "op_name": "keep_masked",
        "stc_inputs": "((40,), (40,), (1,), (1,), (1,))",
        "stc_input_dtypes": "('int64', 'bool', 'int64', 'int64', 'int64')",
        "stc_outputs": "((40,), (1,), (40,), None)",
        "output_dtypes": "('int64', 'int64', 'bool', 'int64')",
        "attributes": "{'staged': False, 'limit': [2]}",
    }
    case = run_rows(aivsim, KEEP_MASKED, [row], "--set", "device=ascend910b")["row"]
    assert case["status"] == "passed", case["message"]
    assert case["outputs"]["y"]["shape"] == [3]
    aivsim.write("assets/golden.py", MASKED.replace(", dropped\n", "\n"))
    case = run_rows(aivsim, KEEP_MASKED, [row], "--set", "device=ascend910b")["row"]
    assert case["status"] == "passed" and "dropped" in case["message"]
    assert "updates the input launches" in case["warnings"][0]
    assert run_rows(aivsim, KEEP_MASKED, [row])["row"]["cause"] == "chip"
    aivsim.write("assets/golden.py", MASKED.replace("/ 1", "+ 0.5"))
    case = run_rows(aivsim, KEEP_MASKED, [row], "--set", "device=ascend910b")["row"]
    assert "returned float64 for y, which is int64" in case["message"]

    older = {
        **row,
        "stc_inputs": "((40,), (40,), (1,), (1,))",
        "stc_input_dtypes": "('int64', 'bool', 'int64', 'int64')",
        "const_input_indexes": "(2,)",
        "dyn_inputs": "((-1,), (-1,), (1,), (-1,), (-1,))",
        "dyn_input_dtypes": row["stc_input_dtypes"],
    }
    again = run_rows(aivsim, KEEP_MASKED, [older], "--set", "device=ascend910b")["row"]
    assert again["outputs"] == case["outputs"], again["message"]


@pytest.mark.parametrize(("seen", "status"), [(0, "failed"), (1, "passed")])
def test_a_row_lists_an_updated_input_after_the_outputs(aivsim, seen, status):
    golden = MASKED.replace("limit == 3", "limit == 50")
    aivsim.write("assets/golden.py", f"{golden.rstrip()}, None, launches + {seen}")
    row = {
        "testcase_name": "row",
        "op_name": "keep_masked",
        "input_shapes": "((40,), (40,), (1,), (1,), (1,))",
        "input_dtypes": "('int64', 'bool', 'int64', 'int64', 'int64')",
        "output_shapes": "((40,), (1,), (40,), None, (1,))",
        "output_dtypes": "('int64', 'int64', 'bool', 'int64', 'int64')",
        "output_inplace_indexes": "(None, 3, None, None, 4)",
        "attributes": "{'staged': False, 'limit': [50]}",
    }
    case = run_rows(aivsim, KEEP_MASKED, [row], "--set", "device=ascend910b")["row"]
    assert case["status"] == status, case["message"]
    assert case["message"].startswith("launches:") == (status == "failed")


def test_a_command_that_floods_its_output_is_stopped(aivsim):
    command = [sys.executable, "-c", "while True: print('y' * 5000)"]
    case = aivsim.run({"op": "sqrt", "inputs": X, "reference": {"command": command}}).case
    assert case["cause"] == "golden" and "printed more than 16 MiB" in case["message"]
