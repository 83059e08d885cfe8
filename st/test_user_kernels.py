"""Users' own kernels: `new`, compiling and caching, goldens from commands, crashes and hangs."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

INPUTS = {"x": {"shape": [100], "uniform": [1, 2]}, "y": {"shape": [100], "uniform": [1, 2]}}
KERNEL_START = "    const plan *p = args->tiling;\n"


@pytest.fixture
def template(root):
    return (root / "examples/template/my_kernel.c").read_text()


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def case(kernel="k.c", **keys):
    return {"kernel": kernel, "inputs": INPUTS, **keys}


def test_new_writes_a_kernel_that_passes(aivsim):
    assert aivsim("new", "x").code == 0
    assert sorted(path.name for path in aivsim.folder.iterdir()) == ["x.c", "x.yaml"]
    result = aivsim.json("run", ".")
    assert (result.code, result.stderr) == (0, "")
    assert {case["op"] for case in result.cases} == {"x"}


def test_new_overwrites_nothing(aivsim):
    aivsim.write("x.yaml", "mine")
    result = aivsim("new", "x")
    assert result.code == 2 and "exists already" in result.stderr
    assert [path.read_text() for path in aivsim.folder.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["", "../x", 'a"b', "a b", "x.c"])
def test_new_refuses_names_that_would_need_quoting(aivsim, name):
    assert aivsim("new", name).code == 2
    assert not list(aivsim.folder.iterdir())


def test_the_examples_pass(aivsim, root):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    result = aivsim.json("run", root / "examples/softmax", env={"PATH": path})
    assert result.code == 0 and "numpy_golden" in result.statuses


def test_the_cache_follows_the_source_its_headers_and_the_flags(aivsim, template):
    cache = aivsim.folder / "cache"
    aivsim.write("k.c", '#include "name.h"\n' + edited(template, '"my_kernel",', "NAME,"))
    aivsim.write("headers/name.h", '#ifndef NAME\n#define NAME "first"\n#endif\n')

    def run(defines=(), **env):
        kernel = {"sources": ["k.c"], "include": ["headers"], "defines": list(defines)}
        name = aivsim.run(case(kernel), env={"AIVSIM_CACHE": str(cache), **env}).case["op"]
        return name, len(list(cache.glob("*.so")))

    assert run() == ("first", 1)
    inode = next(cache.glob("*.so")).stat().st_ino
    assert run() == ("first", 1)
    assert next(cache.glob("*.so")).stat().st_ino == inode
    aivsim.write("headers/name.h", '#ifndef NAME\n#define NAME "other"\n#endif\n')
    assert run() == ("other", 2)
    assert run(['NAME="defined; $(no shell)"']) == ("defined; $(no shell)", 3)
    assert run(CFLAGS="-O0") == ("other", 4)


def test_parallel_runs_share_a_cache(aivsim, template):
    aivsim.write("k.c", template)
    aivsim.write("case.yaml", case())
    env = {"AIVSIM_CACHE": str(aivsim.folder / "cache")}
    with ThreadPoolExecutor(4) as pool:
        codes = list(pool.map(lambda _: aivsim("run", "case.yaml", env=env).code, range(4)))
    assert codes == [0] * 4
    assert len(list((aivsim.folder / "cache").glob("*.record"))) == 1


def test_a_kernel_runs_without_a_cache_folder(aivsim, template):
    aivsim.write("k.c", template)
    (aivsim.folder / "tmp").mkdir()
    env = {"AIVSIM_CACHE": "/dev/null/cache", "TMPDIR": str(aivsim.folder / "tmp")}
    assert aivsim.run(case(), env=env).code == 0
    assert not list((aivsim.folder / "tmp").iterdir())


def test_several_sources_with_odd_names(aivsim, template):
    aivsim.write(
        "-k ü.c", "float twice(float);\n" + edited(template, "p->eps = ", "p->eps = twice(0) + ")
    )
    aivsim.write("sub dir/twice.c", "float twice(float x) { return 2 * x; }\n")
    assert aivsim.run(case({"sources": ["-k ü.c", "sub dir/twice.c"]})).code == 0


def test_a_shared_object_is_loaded_as_it_is(aivsim, template, root):
    aivsim.write("k.c", template)
    command = ["cc", "-shared", "-fPIC", f"-I{root}/include", "k.c", "-o", "k.so"]
    subprocess.run(command, cwd=aivsim.folder, check=True)
    assert aivsim.run(case("k.so"), env={"CC": "false"}).code == 0


@pytest.mark.parametrize(
    "old, new, env, message",
    [
        ("aiv_abs(core, z, y,", "aiv_abs(core, z, why,", {}, "why"),
        ("AIV_EXPORT_OPERATOR(descriptor)", "", {}, "exports no operator"),
        ("    AIV_OPERATOR_HEADER,\n", "", {}, "ABI version 0"),
        ("", "", {"CC": "no-such-compiler"}, "install a C compiler, or set CC"),
    ],
)
def test_a_kernel_that_cannot_be_loaded_is_refused(aivsim, template, old, new, env, message):
    aivsim.write("k.c", edited(template, old, new))
    result = aivsim.run(case(), env=env)
    assert (result.code, result.case["status"]) == (2, "error")
    assert result.case["message"].startswith("case.yaml:1:9: ")
    assert message in result.case["message"]


def test_plan_fields_can_be_set_by_hand(aivsim, template):
    aivsim.write("k.c", template)
    result = aivsim.run(case(tiling={"cores": 1, "set": {"chunk": 24}}))
    assert result.code == 0
    assert (result.case["tiling"]["chunks"], result.case["tiling"]["tail"]) == (5, 4)
    assert "no field 'chunck'" in aivsim.run(case(tiling={"set": {"chunck": 8}})).case["message"]
    assert "does not fit UB" in aivsim.run(case(tiling={"set": {"chunk": 10**6}})).case["message"]


def test_printf_and_dump_go_to_standard_error(aivsim, template):
    debug = 'aiv_printf(core, "count %d\\n", (int)count); aiv_dump_tensor(core, x, 4);\n'
    aivsim.write("k.c", edited(template, "    aiv_abs(", debug + "    aiv_abs("))
    result = aivsim.run(
        {"kernel": "k.c", "inputs": {"x": {"values": [1.5, -2]}, "y": {"values": [1, 1]}}}
    )
    assert result.code == 0
    assert "[core 0] count 2\n" in result.stderr
    assert "x, 4 x float32: 1.5 -2 ? ?\n" in result.stderr


SPIN = "while (aiv_get_value(core, args->inputs[X], 0) != 0) {}"
RECURSION = """static int deep(volatile char *up) {
    volatile char a[999];
    a[0] = *up;
    return a[0] ? deep(a) + a[1] : 0;
}
"""


@pytest.mark.parametrize(
    "statement, message",
    [
        ("*(volatile int *)args->tiling = *(volatile int *)8;", "Segmentation fault"),
        ('aiv_printf(core, "%d", deep(&(char){1}));', "stack"),
        ("for (;;) {}", "timed out"),
        (SPIN, "timed out"),
        ("exit(0);", "exit"),
    ],
)
def test_a_kernel_that_dies_fails_only_its_own_case(aivsim, template, statement, message):
    broken = edited(template, KERNEL_START, KERNEL_START + statement + "\n")
    aivsim.write("k.c", "#include <stdlib.h>\n" + RECURSION + broken)
    cases = [{"name": "bad", "kernel": "k.c", "timeout": 0.3}, {"name": "next", "op": "div"}]
    result = aivsim.run({"inputs": INPUTS, "cases": cases}, "--threads", 2)
    assert (result.code, result.statuses) == (1, {"bad": "failed", "next": "passed"})
    assert message in result.cases[0]["message"]


@pytest.mark.parametrize("cache", [{}, {"AIVSIM_CACHE": "/dev/null/cache"}])
@pytest.mark.parametrize("options", [[], ["--in-process"]])
def test_no_case_sees_the_statics_of_another(aivsim, template, cache, options):
    count = 'static int calls; aiv_printf(core, "call %d", ++calls);\n'
    aivsim.write("k.c", edited(template, KERNEL_START, KERNEL_START + count))
    cases = [{"name": "a"}, {"name": "b"}]
    result = aivsim.run(case(cases=cases, tiling={"cores": 1}), *options, env=cache)
    assert (result.code, result.stderr) == (0, "[core 0] call 1\n" * 2)


GOLDEN = """
import json, sys
import numpy as np
inputs, outputs = sys.argv[-2:]
assert sys.argv[1] == "a; b $HOME"
x, y = (np.load(f"{inputs}/{name}.npy").astype(np.float64) for name in "xy")
eps = json.load(open(f"{inputs}/attrs.json")).get("eps", 0)
"""


@pytest.mark.parametrize(
    "ending, status, message",
    [
        ("np.save(f'{outputs}/z.npy', x / (y + eps))", "passed", ""),
        ("np.save(f'{outputs}/z.npy', x / y)", "failed", "z: "),
        ("np.save(f'{outputs}/z.npy', x[1:])", "error", "has the shape [99]"),
        ("", "error", "left no z.npy"),
        ("raise ValueError('my bug')", "error", "ValueError: my bug"),
    ],
)
def test_a_command_can_be_the_reference(aivsim, template, ending, status, message):
    aivsim.write("sub/k.c", template)
    aivsim.write("sub/golden.py", GOLDEN + ending)
    reference = {"command": [sys.executable, "golden.py", "a; b $HOME"]}
    aivsim.write("sub/case.yaml", case(reference=reference, attrs={"eps": 0.5}))
    (aivsim.folder / "tmp").mkdir()
    result = aivsim.json("run", "sub", env={"TMPDIR": str(aivsim.folder / "tmp")})
    assert result.case["status"] == status and message in result.case["message"]
    assert not list((aivsim.folder / "tmp").iterdir())


def test_advise_asks_the_reference_once_for_each_case(aivsim):
    ending = "np.save(f'{outputs}/z.npy', x.astype(float) / y); open('calls', 'a').write('.')"
    aivsim.write("golden.py", GOLDEN + ending)
    reference = {"command": [sys.executable, "golden.py", "a; b $HOME"]}
    tiny = {**INPUTS, "x": {"shape": [100], "uniform": [1e-40, 2e-40]}}
    cases = [{"name": "ordinary", "inputs": INPUTS}, {"name": "tiny", "inputs": tiny}]
    content = {"op": "div", "reference": reference, "tolerance": {"max_ulp": 1}, "cases": cases}
    (advice,) = aivsim.json("advise", aivsim.write("case.yaml", content)).report["advice"]
    assert advice["sites"] == {"quotient": "PRECISION_1ULP_FTZ_FALSE"}
    assert (aivsim.folder / "calls").read_text() == ".."


def test_a_plan_without_cores_is_named_as_the_cause(aivsim, template):
    aivsim.write("k.c", edited(template, "p->base.cores = p->split.cores;", ""))
    (finding,) = aivsim.run(case()).case["findings"]
    assert finding["kind"] == "unwritten_output" and "base.cores" in finding["fix"]


def test_a_missing_workspace_is_named_as_the_cause(aivsim, template):
    fill = "aiv_init_output(core, args->workspace, 8, 0);\n"
    aivsim.write("k.c", edited(template, KERNEL_START, KERNEL_START + fill))
    (finding,) = aivsim.run(case()).case["findings"]
    assert finding["kind"] == "gm_overrun" and "workspace_bytes" in finding["fix"]


def test_a_command_gets_bfloat16_as_float32_and_can_judge_a_built_in(aivsim):
    aivsim.write("golden.py", GOLDEN + "np.save(f'{outputs}/z.npy', x / y)")
    inputs = {name: {**spec, "dtype": "bfloat16"} for name, spec in INPUTS.items()}
    reference = {"command": [sys.executable, "golden.py", "a; b $HOME"]}
    assert aivsim.run({"op": "div", "inputs": inputs, "reference": reference}).code == 0


@pytest.mark.skipif(shutil.which("gdb") is None, reason="gdb is not installed")
def test_gdb_stops_in_a_kernel_as_the_docs_say(aivsim):
    aivsim("new", "x")
    script = [
        "-ex",
        "set breakpoint pending on",
        "-ex",
        "break x.c:kernel",
        "-ex",
        "run",
        "-ex",
        "bt 1",
    ]
    command = [
        "gdb",
        "-batch",
        *script,
        "--args",
        aivsim.path,
        "run",
        "--in-process",
        "--threads",
        "1",
        "x.yaml",
    ]
    done = subprocess.run(command, cwd=aivsim.folder, capture_output=True, text=True, check=False)
    assert "#0  kernel (core=" in done.stdout
