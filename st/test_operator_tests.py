"""`aivsim test` on a small tree of operators, and --jobs."""

import os
import shutil
import signal
import subprocess
import sys
import time
import xml.etree.ElementTree as ET

import pytest
from conftest import BUILD, ROOT, Program

SOFTMAX = ROOT / "examples/row_softmax"
HEADER = "testcase_name,op_name,input_shapes,input_dtypes,output_shapes,output_dtypes,soc_series\n"
GOLDEN = """
import numpy as np
__golden__ = {"kernel": {"row_softmax": "softmax"}}
def softmax(x, **keywords):
    powers = np.exp(x.astype(np.float64))
    return (powers / powers.sum(axis=-1, keepdims=True) * FACTOR).astype(x.dtype)
"""
ROWS = [
    ("large", (9, 300), "float32"),
    ("small", (1, 8), "float32"),
    ("medium", (2, 16), "float32"),
    ("half", (4, 64), "float16"),
    ("integers", (1, 2), "int32"),
]
needs_two_cores = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core")


def csv_of(rows):
    lines = [
        f'{name},row_softmax,"({shape},)",{dtype!r},"({shape},)",{dtype!r},{"".join(series)}\n'
        for name, shape, dtype, *series in rows
    ]
    return HEADER + "".join(lines)


def add_operator(aivsim, folder, rows=None, golden=None, csv="st/arch35/ttk_kernel_rows.csv"):
    """A copy of the example, with tests of its own."""
    path = aivsim.folder / folder
    path.mkdir(parents=True)
    for half in ["op_host", "op_kernel"]:
        shutil.copytree(SOFTMAX / half, path / half)
    if rows is not None:
        aivsim.write(f"{folder}/tests/{csv}", csv_of(rows))
    if golden is not None:
        aivsim.write(f"{folder}/tests/assets/golden.py", GOLDEN.replace("FACTOR", golden))


def break_kernel(aivsim, folder, line):
    with (aivsim.folder / folder / "op_kernel/row_softmax.cpp").open("a") as source:
        source.write(line + "\n")


def table(result):
    return {line["folder"].split("/")[-1]: line for line in result.report["operators"]}


def judged(result):
    return [case["name"] for case in result.cases if case["status"] != "skipped"]


@pytest.fixture(scope="module", autouse=True)
def _python():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIVSIM_PYTHON", sys.executable)
        yield


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    aivsim = Program(BUILD / "bin/aivsim", tmp_path_factory.mktemp("tree"))
    add_operator(aivsim, "my ops/math/good", ROWS, "1")
    add_operator(aivsim, "my ops/math/wrong", ROWS[:3], "2")
    add_operator(aivsim, "my ops/math/raises", ROWS[:2], "undefined_name")
    add_operator(aivsim, "my ops/bare", ROWS[1:2])
    add_operator(aivsim, "my ops/elsewhere", [("old", (1, 8), "float32", "Ascend910B")], "1")
    add_operator(aivsim, "my ops/.hidden", ROWS, "2")
    add_operator(aivsim, "my ops/typo", ROWS[:4], "1")
    break_kernel(aivsim, "my ops/typo", "int broken = missing_name;")
    add_operator(aivsim, "my ops/lacking")
    break_kernel(aivsim, "my ops/lacking", 'static_assert(false, "aivsim does not support Warp");')
    aivsim.write("my ops/math/good/tests/ut/table.csv", "caseName,coreNum\na,1\n")
    aivsim.write("my ops/math/good/tests/st/atk.yaml", "name: other tool\ninputs: []\n")
    return aivsim


@pytest.fixture(scope="module")
def whole(tree):
    return tree.json("test", "my ops", "--jobs", 2, "--junit", "all.xml", "--html", "all.html")


def test_each_operator_gets_its_result_and_its_counts(whole):
    lines = table(whole)
    assert {name: line["result"] for name, line in lines.items()} == {
        "bare": "no_golden",
        "elsewhere": "not_run",
        "lacking": "unsupported",
        "good": "passed",
        "raises": "faulty_golden",
        "wrong": "failed",
        "typo": "does_not_build",
    }
    assert (lines["good"]["passed"], lines["good"]["other_chip"]) == (4, 1)
    assert (lines["elsewhere"]["passed"], lines["elsewhere"]["other_chip"]) == (0, 1)
    assert lines["lacking"]["cause"] == "Warp"
    assert "missing_name" in lines["typo"]["cause"]
    assert "undefined_name" in lines["raises"]["cause"]
    assert [cause["cases"] for cause in whole.report["causes"]] == [4, 3, 2, 1]
    assert "7 operators: 1 passed, 1 failed, 1 does not build, 1 unsupported" in whole.stdout
    assert whole.code == 2


def test_rows_that_all_name_another_operator_are_an_error(aivsim):
    add_operator(aivsim, "renamed")
    rows = csv_of(ROWS[1:2]).replace("row_softmax", "other_op")
    aivsim.write("renamed/tests/st/arch35/ttk_kernel_rows.csv", rows)
    line = table(aivsim.json("test", "renamed"))["renamed"]
    assert line["result"] == "error" and "not other_op" in line["cause"]


def test_an_operator_that_does_not_build_is_tried_once(whole):
    cases = [case for case in whole.cases if case["folder"].endswith("typo")]
    assert [case["status"] for case in cases] == ["error"] * 4
    assert ["not tried" in "".join(case["warnings"]) for case in cases] == [False, True, True, True]
    assert whole.stdout.count("int broken") == 1


def test_the_other_reports_have_every_case_and_the_table(tree, whole):
    assert len(ET.parse(tree.folder / "all.xml").findall(".//testcase")) == len(whole.cases)
    assert (
        '<td>my ops/math/wrong</td><td class="bad">failed' in (tree.folder / "all.html").read_text()
    )


@pytest.mark.parametrize("name", ["wrong", "raises", "lacking"])
def test_the_repeat_command_meets_the_same_trouble(tree, whole, name):
    case = [case for case in whole.cases if case["folder"].endswith(name)][-1]
    done = subprocess.run(
        case["repeat"], shell=True, cwd=tree.folder, capture_output=True, text=True, check=False
    )
    assert done.returncode != 0
    assert {"wrong": "0 passed, 1 failed", "raises": "undefined_name", "lacking": "Warp"}[
        name
    ] in done.stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "  kernel: .\n  inputs: {q: {shape: [1]}}\n"),
        ("a.yaml", "kernal: .\ninputs: {x: {shape: [1]}}\nreference: {op: div}\n"),
        ("cases.yaml", "kernel：.\n"),
        ("a.csv", "testcase_name,op_name,input_shape,input_dtypes\na,row_softmax,8,float32\n"),
        ("a.csv", csv_of([("a", (1, 8), "flaot32")])),
        ("a.csv", csv_of([("a", (1, 8), "float32")]).replace("row_softmax", "row_softmix")),
    ],
)
def test_a_mistyped_file_is_not_passed_over(aivsim, name, text):
    add_operator(aivsim, "ops/good", [("a", (1, 8), "float32")], golden="1")
    add_operator(aivsim, "ops/typed")
    aivsim.write(f"ops/typed/{name}", text)
    result = aivsim("test", "ops", "--quiet")
    assert result.code == 2 and "\nops/typed " in result.stdout


def test_a_row_with_an_empty_output_comes_last(aivsim):
    add_operator(aivsim, "op", [("full", (2, 16), "float32")], golden="1")
    with (aivsim.folder / "op/tests/st/arch35/ttk_kernel_rows.csv").open("a") as rows:
        rows.write("""empty,row_softmax,"((1, 8),)",'float32',"((0, 8),)",'float32',\n""")
    assert judged(aivsim.json("test", "op", "--max-cases", 1)) == ["full"]


@pytest.mark.usefixtures("whole")
class TestSelection:
    def test_max_cases_covers_the_dtypes_that_the_chip_takes_first(self, tree):
        for count, names in [(2, ["small", "half"]), (3, ["small", "half", "medium"])]:
            result = tree.json("test", "my ops/math/good", "--max-cases", count)
            assert (result.code, judged(result)) == (0, names)
            assert table(result)["good"]["left_out"] == 4 - count

    def test_what_is_left_out_never_passes(self, tree):
        assert judged(tree.json("test", "my ops/math/good", "--max-elements", 64)) == [
            "small",
            "medium",
        ]
        result = tree.json("test", "my ops/math/wrong", "--max-elements", 15)
        assert (result.code, table(result)["wrong"]["result"]) == (2, "not_run")
        assert {case["left_out"] for case in result.cases} == {"max_elements"}

    def test_a_filter_lists_only_its_operators_and_set_wins(self, tree):
        other = "reference.python=my ops/math/good/tests/assets/golden.py"
        assert list(table(tree.json("test", "my ops/math", "--filter", "half"))) == ["good"]
        assert tree("test", "my ops/math/wrong").code == 1
        assert tree("test", "my ops/math/wrong", "--set", other).code == 0

    def test_a_standard_reaches_the_rows(self, tree):
        result = tree.json(
            "test", "my ops/math/good", "--filter", "small", "--standard", "mix_tolerance"
        )
        assert result.case["outputs"]["y"]["rule"] == "mix_tolerance"

    def test_shards_take_whole_operators(self, tree):
        shards = [tree.json("test", "my ops/math", "--shard", f"{i}/4") for i in range(1, 5)]
        assert sorted(name for shard in shards for name in table(shard)) == [
            "good",
            "raises",
            "wrong",
        ]
        assert sum(len(shard.cases) for shard in shards) == 10
        assert {shard.code for shard in shards if not shard.cases} == {0}

    def test_the_jobs_do_not_change_the_output(self, tree):
        one, two = (tree("test", "my ops/math", "--max-cases", 3, "--jobs", n) for n in [1, 2])
        assert (one.code, one.stdout, one.stderr) == (two.code, two.stdout, two.stderr)

    def test_quiet_explains_a_cause_once_and_counts_it(self, tree):
        result = tree.json("test", "my ops/math/wrong", "my ops/math/good", "--quiet")
        assert result.stdout.count("FAIL") == 1
        assert "and 2 more cases have one cause: mismatch" in result.stdout
        assert "math/good " not in result.stdout
        assert sum("repeat" in case for case in result.cases) == 3


def test_empty_rows_come_last_and_prove_nothing(aivsim):
    add_operator(aivsim, "op", [("empty", (0, 8), "float32"), *ROWS[1:3]], "1")
    assert judged(aivsim.json("test", "op", "--max-cases", 2)) == ["small", "medium"]
    result = aivsim.json("test", "op", "--filter", "empty")
    assert (result.case["status"], table(result)["op"]["result"]) == ("passed", "no_golden")


def test_rows_run_on_their_own_chip_unless_one_is_given(aivsim):
    rows = [("fits", (1, 8), "float32"), ("long", (1, 9000), "float32")]
    add_operator(aivsim, "op", golden="1")

    def outcome(name, content, *args):
        path = aivsim.write(f"op/{name}", content)
        cases = aivsim.json("test", "op", *args).cases
        path.unlink()
        return [case.get("left_out") or (case["status"], case["device"]) for case in cases]

    old = ("passed", "ascend910b")
    assert outcome("arch35/rows.csv", csv_of(rows), "--device", "ascend910b") == [old, "chip"]
    assert outcome("arch22/rows.csv", csv_of(rows)) == [old, ("error", "ascend910b")]
    assert outcome("rows.csv", csv_of([(*rows[0], "Ascend910B")])) == [old]
    older = csv_of([("no_api_name", *rows[0][1:])]).replace("input_shapes", "stc_inputs")
    assert outcome("arch22/rows.csv", older) == [old]
    case = {"kernel": ".", "device": "ascend910b", "inputs": {"x": {"values": [0, 0]}}}
    assert outcome("case.yaml", case) == [old]
    assert outcome("case.yaml", case, "--device", "ascend950") == ["chip"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["absent"], "absent: cannot search this folder"),
        (["."], "there is no operator folder here"),
        ([SOFTMAX, "--device", "ascend1"], "ascend1"),
        ([SOFTMAX, "--search", "absent"], "cannot open this tree"),
        ([SOFTMAX, "--max-cases", 0], "--max-cases needs a whole number"),
        ([SOFTMAX, "--filter", "nothing"], "--filter matches none"),
    ],
)
def test_bad_usage_is_refused(aivsim, args, message):
    result = aivsim("test", *args)
    assert result.code == 2
    assert message in result.stderr


def test_refusals_that_differ_only_in_sizes_are_one_cause(aivsim):
    cases = [{"inputs": {"x": {"shape": [1, columns]}}} for columns in [20000, 300000]]
    aivsim.write("long.yaml", {"kernel": str(SOFTMAX), "cases": cases})
    result = aivsim("tile", "long.yaml", "--quiet", "--search", ROOT / "st/operators")
    assert result.stdout.count("ERROR") == 1
    assert "and 1 more case have one cause: a row must have N to N elements" in result.stdout
    assert f"--search {ROOT}/st/operators" in result.stdout


def test_run_gives_the_same_report_with_jobs(aivsim):
    aivsim.write("broken.yaml", "cases: 3")
    paths = [ROOT / "examples/template/my_kernel.yaml", "broken.yaml"]
    one, two = (aivsim.json("run", *paths, "--jobs", n) for n in [1, 2])
    for case in one.cases + two.cases:
        del case["seconds"], case["kernel_seconds"]
    assert len(one.cases) > 3
    assert (one.code, one.stdout, one.report) == (two.code, two.stdout, two.report)


SPY = """#!/bin/sh
case "$*" in *-shared*)
    echo $$ >> "$LOG"
    [ "$(wc -l < "$LOG")" -gt "${UNDELAYED:-0}" ] || DELAY=0
    exec sh -c 'sleep "$DELAY" && exec cc "$@"' cc "$@";;
esac
exec cc "$@"
"""


@pytest.fixture
def spied(aivsim):
    """Two files that need one kernel, and the environment of a slow compiler that keeps a log."""
    aivsim.write("cc", SPY).chmod(0o755)
    (aivsim.folder / "tmp").mkdir()
    aivsim("new", "scale")
    shutil.copy(aivsim.folder / "scale.yaml", aivsim.folder / "again.yaml")
    names = {"CC": "cc", "LOG": "log", "TMPDIR": "tmp", "AIVSIM_CACHE": "cache"}
    return {key: str(aivsim.folder / name) for key, name in names.items()}


@needs_two_cores
def test_two_workers_compile_one_object_once(aivsim, spied):
    assert aivsim("run", ".", "--jobs", 2, env={**spied, "DELAY": "0.5"}).code == 0
    assert len((aivsim.folder / "log").read_text().split()) == 1


@needs_two_cores
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interrupted_jobs_leave_no_process_and_no_file(aivsim, spied, number):
    log = aivsim.folder / "log"
    with subprocess.Popen(
        [aivsim.path, "run", ".", "--jobs", "2"],
        cwd=aivsim.folder,
        env={**os.environ, **spied, "DELAY": "600"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (log.exists() and log.read_text()):
            time.sleep(0.05)
        process.send_signal(number)
    assert process.returncode == -number
    for compiler in log.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(compiler), 0)
    assert list((aivsim.folder / "tmp").iterdir()) == []


def test_an_interrupted_run_keeps_what_it_has_compiled(aivsim, spied):
    aivsim("new", "second")
    files = ["scale.yaml", "second.yaml"]
    log = aivsim.write("log", "")
    with subprocess.Popen(
        [aivsim.path, "run", *files],
        cwd=aivsim.folder,
        env={**os.environ, **spied, "DELAY": "600", "UNDELAYED": "1"},
    ) as process:
        while process.poll() is None and len(log.read_text().split()) < 2:
            time.sleep(0.05)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert aivsim("run", *files, env={**spied, "DELAY": "0"}).code == 0
    assert len(log.read_text().split()) == 3  # only the second kernel is compiled again
