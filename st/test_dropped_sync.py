"""Removing any one flag, barrier or queue operation from an example kernel is caught."""

import os
import re
import shlex
import subprocess

import pytest
from conftest import BUILD, ROOT, Program

SYNC = re.compile(
    r"\baiv_(set_flag|wait_flag|set_wait_flag|pipe_barrier|alloc_tensor|enque|deque|free_tensor)\("
)
TEMPLATE = ROOT / "examples" / "template" / "my_kernel.c"
SOFTMAX = ROOT / "examples" / "softmax" / "softmax.c"
OUT_OF_TREE = ROOT / "examples" / "out_of_tree" / "quotients.c"

# The out-of-tree example has a main function, which this operator calls in place of a launch.
AS_OPERATOR = """
static aiv_status infer(aiv_call *call) { return AIV_OK; }
static aiv_status tile(aiv_call *call, void *plan) { return AIV_OK; }
static aiv_status launch(aiv_sim *sim, const aiv_call *call, const aiv_launch *first) {
    static float x[COUNT], y[COUNT];
    return run(sim, x, y);
}
static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER, .name = "quotients", .plan_size = sizeof(aiv_plan), .infer = infer,
    .tile = tile, .kernel = divide, .launch = launch};
AIV_EXPORT_OPERATOR(descriptor)
"""


def sync_lines(source):
    lines = source.read_text(encoding="utf-8").splitlines()
    calls = [len(SYNC.findall(line)) for line in lines]
    assert max(calls) == 1, f"{source} needs sync operations, each on a line of its own"
    return [number for number, count in enumerate(calls, 1) if count]


def build(program, source):
    """Compiles the example behind drop_sync.h, and returns the arguments that run its cases."""
    extra = AS_OPERATOR if source == OUT_OF_TREE else ""
    wrapper = program.write(
        f"wrapped_{source.name}", f'#include "drop_sync.h"\n#include "{source.name}"\n{extra}'
    )
    library = wrapper.with_suffix(".so")
    folders = [ROOT / "include", ROOT / "st" / "kernels", source.parent]
    compiler = shlex.split(os.environ.get("CC", "cc"))
    flags = ["-shared", "-fPIC", "-ffp-contract=off", *(f"-I{folder}" for folder in folders)]
    subprocess.run([*compiler, *flags, wrapper, "-o", library, "-lm"], check=True)
    cases = source.with_suffix(".yaml")
    if source == OUT_OF_TREE:
        cases = program.write("quotients.yaml", {"kernel": library.name, "verify": False})
    return [cases, "--set", f"kernel={library.name}"]


@pytest.fixture(scope="module")
def run_without(tmp_path_factory):
    program = Program(BUILD / "bin" / "aivsim", tmp_path_factory.mktemp("dropped"))
    arguments = {source: build(program, source) for source in (TEMPLATE, SOFTMAX, OUT_OF_TREE)}

    def run(source, line):
        result = program.json("run", *arguments[source], env={"DROPPED_LINE": str(line)})
        return result.code, [finding for case in result.cases for finding in case["findings"]]

    return run


@pytest.mark.parametrize("source", [TEMPLATE, SOFTMAX, OUT_OF_TREE], ids=lambda path: path.stem)
def test_the_whole_example_is_clean(run_without, source):
    assert run_without(source, 0) == (0, [])


@pytest.mark.parametrize(
    ("source", "line"),
    [
        pytest.param(source, line, id=f"{source.name}:{line}")
        for source in (TEMPLATE, SOFTMAX, OUT_OF_TREE)
        for line in sync_lines(source)
    ],
)
def test_dropping_one_operation_is_caught(run_without, source, line):
    code, findings = run_without(source, line)
    errors = [finding for finding in findings if finding["severity"] == "error"]
    assert code == 1
    assert errors
    assert {finding["file"] for finding in errors} <= {str(source), ""}
