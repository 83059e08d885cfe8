"""The Python module beside threads, forks and signals, and as a pytest plugin."""

import concurrent.futures
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import aivsim
import numpy as np
import pytest
from conftest import BUILD, ROOT, Program
from samples import FLUSHED, ORDINARY, REFUSED, suite
from test_supervisor import parent_of, wait_for

DIV_LIST = ROOT / "st/operators/div_list"
ONES = np.ones(8, np.float32)
ENVIRONMENT = {"PYTHONPATH": str(BUILD / "python"), "OPENBLAS_NUM_THREADS": "1"}
HANGING = """
import sys, aivsim, numpy as np
op, xs = aivsim.load(sys.argv[1]), [np.ones(8, np.float32)]
try:
    print("loaded", flush=True)
    op(xs, fault="hang")
except KeyboardInterrupt:
    print(op(xs, scale=3)[0][0])
"""


@pytest.fixture(scope="module")
def div():
    return aivsim.load("div", precision={"div": "PRECISION_0ULP_FTZ_FALSE"})


@pytest.fixture
def python(tmp_path):
    return Program(Path(sys.executable), tmp_path)


def halves(op, value, count=64):
    x = np.full(count, value, np.float32)
    z = op(x, np.full_like(x, 2))
    aivsim.assert_close(z, x / 2, max_ulp=0)
    return z


def children(pid):
    return [int(p.name) for p in Path("/proc").glob("[0-9]*") if parent_of(p.name) == pid]


def test_threads_share_an_operator(div):
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda i: halves(div, i, 1 << 18 if i % 8 else 64), range(24)))
    assert [set(np.unique(z)) for z in results] == [{i / 2} for i in range(24)]


def test_after_a_fork_neither_process_disturbs_the_others_arrays(div):
    kept = [halves(div, 2, 1 << 18), halves(div, 4, 1 << 18)]
    context = multiprocessing.get_context("fork")
    has_called = context.Event()

    def in_child():
        has_called.wait()
        kept.pop(0)
        halves(div, 6, 1 << 18)
        assert (kept[0] == 2).all()

    child = context.Process(target=in_child)
    child.start()
    kept.pop()
    halves(div, 8, 1 << 18)
    has_called.set()
    child.join()
    assert child.exitcode == 0 and (kept[0] == 1).all()
    assert halves(div, 10)[0] == 5


def test_operators_and_errors_can_be_pickled(div):
    assert halves(pickle.loads(pickle.dumps(div)), 6)[0] == 3
    op = aivsim.load(DIV_LIST)
    with pytest.raises(aivsim.KernelError, match=r"div_list\.cpp:\d+") as caught:
        op([ONES], fault="crash")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.failure, str(copy)) == ("crash", str(caught.value))
    assert op([ONES], scale=2)[0][0] == 2


def test_many_operators_and_outputs_leave_few_processes_and_files(div):
    files = len(os.listdir("/proc/self/fd"))
    kept = [halves(div, i, 1 << 18) for i in range(12)]
    assert len(os.listdir("/proc/self/fd")) <= files + 8 and kept[0][0] == 0
    before = len(children(os.getpid()))
    for _ in range(4):
        aivsim.load("exp")
    assert len(children(os.getpid())) <= before + 1


def test_a_server_that_was_killed_is_replaced():
    others = set(children(os.getpid()))
    op = aivsim.load("div")
    (server,) = set(children(os.getpid())) - others
    os.kill(server, signal.SIGKILL)
    os.waitid(os.P_PID, server, os.WEXITED | os.WNOWAIT)
    assert halves(op, 4)[0] == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_hang_ends_with_the_call_or_the_interpreter(number, tmp_path):
    command = ["env", "--default-signal=INT", sys.executable, "-c", HANGING, DIV_LIST]
    env = {**os.environ, **ENVIRONMENT, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env, cwd=tmp_path) as run:
        assert run.stdout.readline() == b"loaded\n"
        (server,) = children(run.pid)
        (worker,) = children(server)
        # It has the call's two files of shared memory.
        wait_for(lambda: len(list(lent_files(worker))) == 2)
        run.send_signal(number)
        assert run.stdout.read() == (b"3.0\n" if number == signal.SIGINT else b"")
    wait_for(lambda: parent_of(server) is None and parent_of(worker) is None)
    assert os.listdir(tmp_path) == []


def lent_files(pid):
    links = (os.path.realpath(path) for path in Path(f"/proc/{pid}/fd").iterdir())
    return (link for link in links if link.startswith("/memfd:aivsim "))


def test_the_module_runs_the_command(python):
    shown = python("-m", "aivsim", "--version", env=ENVIRONMENT).stdout
    assert shown.startswith(f"aivsim {aivsim.__version__} ")
    refused = python("-m", "aivsim", "serve", env=ENVIRONMENT)
    assert refused.code == 2 and "import aivsim" in refused.stderr


def run_pytest(python, *args):
    command = ["-m", "pytest", "-p", "aivsim.pytest_plugin", "-p", "no:cacheprovider", "-v"]
    return python(*command, *args, env={**ENVIRONMENT, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})


def test_the_plugin_makes_a_test_of_each_case_under_xdist(python):
    faulty = {
        "kernel": str(DIV_LIST),
        "inputs": {"xs": [{"values": [1, 2]}]},
        "tiling": {"set": {"members": 0}},
    }
    skipped = {**ORDINARY, "skip": "not today"}
    python.write("cases.yaml", suite(good=ORDINARY, faulty=faulty, no=REFUSED, later=skipped))
    python.write("other.yaml", "name: no case file")
    result = run_pytest(python, "-p", "xdist.plugin", "-n2")
    assert result.code == 1 and "2 failed, 1 passed, 1 skipped" in result.stdout, result.stdout
    assert "PASSED cases.yaml::good" in result.stdout
    assert "unwritten_output" in result.stdout and "aivsim run cases.yaml" in result.stdout


def test_the_plugin_overrides_keys_and_reports_a_broken_file(python):
    python.write("flushed.yaml", FLUSHED)
    python.write("broken.yaml", "op: div\ninputs: [")
    exact = "--aivsim-set=precision.div=PRECISION_0ULP_FTZ_FALSE"
    result = run_pytest(python, exact, "--continue-on-collection-errors")
    assert "1 passed, 1 error" in result.stdout and "broken.yaml:" in result.stdout, result.stdout


def test_the_example_against_pytorch(python):
    pytest.importorskip("torch")
    result = run_pytest(python, ROOT / "examples/python")
    assert result.code == 0, result.stdout


def test_it_works_in_a_python_that_has_no_memfd_create():
    script = """import os; del os.memfd_create
import aivsim, numpy as np
print(aivsim.load("sqrt")(np.float32([9]))[0])"""
    environment = {**os.environ, **ENVIRONMENT}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert done.stdout == b"3.0\n", done.stderr
