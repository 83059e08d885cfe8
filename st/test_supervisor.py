"""A case that dies or hangs fails alone, and an interrupt leaves nothing behind."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from samples import ORDINARY, suite

# Two million chunks of one block each: seconds of work in little memory.
TENSOR = {"shape": [1 << 25], "dtype": "float16", "constant": 1}
SLOW = {
    "op": "div",
    "inputs": {"x": TENSOR, "y": TENSOR},
    "tiling": {"cores": 1, "set": {"chunk": 16}},
}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


def parent_of(pid):
    """None once the process has ended."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[:2]
    except OSError:
        return None
    return None if state == "Z" else int(parent)


@pytest.fixture
def busy(aivsim):
    """A run whose worker has finished one case, and is in a slow one."""
    aivsim.write("case.yaml", suite(before=ORDINARY, slow=SLOW, after=ORDINARY))
    aivsim.write("r.json", "old")
    # A shell's background job, which this test may be, starts with SIGINT ignored.
    command = ["env", "--default-signal=INT", aivsim.path, "run", "case.yaml"]
    command += ["--json", "r.json", "--junit", "r.xml"]
    with subprocess.Popen(command, cwd=aivsim.folder, stdout=subprocess.PIPE) as run:
        assert b"before" in run.stdout.readline()
        (worker,) = (
            int(p.name) for p in Path("/proc").glob("[0-9]*") if parent_of(p.name) == run.pid
        )
        wait_for(lambda: int(Path(f"/proc/{worker}/statm").read_text().split()[1]) > 20000)
        yield run, worker
        run.kill()


def test_a_time_out_says_where_the_kernel_was(aivsim):
    slow = {**SLOW, "timeout": 0.1}
    result = aivsim.run(suite(slow=slow, known={**slow, "expect_failure": "timeout"}, b=ORDINARY))
    assert (result.code, result.statuses) == (
        1,
        {"slow": "failed", "known": "passed", "b": "passed"},
    )
    case = result.cases[0]
    assert (case["failure"], case["op"], case["stopped"]["core"]) == ("timeout", "div", 0)
    assert re.search(r"kernels/.*\.c:\d+$", case["stopped"]["last_call"])
    assert "timed out after 0.1 s" in case["message"]


@pytest.mark.parametrize("number", [signal.SIGSEGV, signal.SIGKILL])
def test_a_crash_fails_its_own_case(aivsim, busy, number):
    run, worker = busy
    os.kill(worker, number)
    assert run.wait() == 1
    before, slow, after = json.loads((aivsim.folder / "r.json").read_text())["cases"]
    assert (before["status"], slow["failure"], after["status"]) == ("passed", "crash", "passed")
    assert slow["stopped"]["signal"] == number and number.name in slow["message"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupt_leaves_no_process_and_no_partial_report(aivsim, busy, number):
    run, worker = busy
    run.send_signal(number)
    assert run.wait() == -number
    wait_for(lambda: parent_of(worker) is None)
    assert sorted(os.listdir(aivsim.folder)) == ["case.yaml", "r.json"]
    assert (aivsim.folder / "r.json").read_text() == "old"


@pytest.mark.parametrize("number", [None, signal.SIGTERM, signal.SIGKILL])
def test_a_reference_command_that_is_cut_short_leaves_no_folder(aivsim, number):
    temporary = aivsim.folder / "tmp"
    temporary.mkdir()
    kept = aivsim.write("kept/file", "text")
    script = 'ln -s "$PWD/kept" "$1/link" && touch started && exec sleep 60'
    case = {**ORDINARY, "reference": {"command": ["sh", "-c", script]}}
    aivsim.write("case.yaml", {**case, "timeout": 60 if number else 1})
    env = {**os.environ, "TMPDIR": str(temporary)}
    with subprocess.Popen([aivsim.path, "run", "case.yaml"], cwd=aivsim.folder, env=env) as run:
        if number:
            wait_for((aivsim.folder / "started").exists)
            assert os.listdir(temporary)
            run.send_signal(number)
        assert run.wait() == (-number if number else 1)
    wait_for(lambda: not os.listdir(temporary))
    assert kept.exists()
