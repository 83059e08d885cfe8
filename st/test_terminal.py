"""What happens around a run, to its readers or its job, never becomes a case's verdict."""

import contextlib
import json
import os
import pty
import signal
import subprocess
import time
from pathlib import Path

import pytest
from test_supervisor import parent_of, wait_for
from test_user_kernels import KERNEL_START, case, edited

LINES = 20000
BODY = f"""
    for (int i = 0; aiv_get_block_idx(core) == 0 && (FOR_EVER || i < {LINES}); i++) {{
        PRINT;
    }}
"""
PRINTS = ['aiv_printf(core, "line %d\\n", i)', 'printf("line %d\\n", i)']


@pytest.fixture
def start(aivsim, root):
    """Starts a run of a kernel that prints, with a time limit of a second."""

    def start_run(statement=PRINTS[0], for_ever=0, timeout=1, **options):
        template = (root / "examples/template/my_kernel.c").read_text()
        body = BODY.replace("PRINT", statement).replace("FOR_EVER", str(for_ever))
        aivsim.write(
            "k.c", "#include <stdio.h>\n" + edited(template, KERNEL_START, KERNEL_START + body)
        )
        aivsim.write("case.yaml", case(timeout=timeout))
        command = [aivsim.path, "run", "case.yaml", "--json", "r.json"]
        return subprocess.Popen(command, cwd=aivsim.folder, **options)

    return start_run


def reported(aivsim):
    return json.loads((aivsim.folder / "r.json").read_text())["cases"][0]


@pytest.mark.parametrize("statement", PRINTS)
def test_a_slow_reader_is_no_time_out(start, statement):
    with start(statement, stderr=subprocess.PIPE) as run:
        assert run.stderr.readline().endswith(b"line 0\n")
        time.sleep(1.5)
        assert len(run.stderr.readlines()) == LINES - 1
        assert run.wait() == 0


def test_a_kernel_that_prints_for_ever_times_out(aivsim, start):
    with start(for_ever=1, timeout=0.2, stderr=subprocess.DEVNULL) as run:
        assert run.wait(60) == 1
    assert reported(aivsim)["failure"] == "timeout"


@pytest.mark.parametrize("ignores_sigpipe", [False, True])
def test_a_closed_reader_is_no_crash(aivsim, start, ignores_sigpipe):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start(timeout=60, restore_signals=not ignores_sigpipe, **pipes) as run:
        run.stderr.readline()
        run.stderr.close()
        assert b"FAIL" not in run.stdout.read()
        assert run.wait() == (0 if ignores_sigpipe else -signal.SIGPIPE)
    assert (aivsim.folder / "r.json").exists() == ignores_sigpipe


def state_of(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]


def test_ctrl_z_stops_the_worker_and_its_clock(start):
    with start(stderr=subprocess.PIPE, process_group=0) as run:
        run.stderr.readline()
        (worker,) = (p.name for p in Path("/proc").glob("[0-9]*") if parent_of(p.name) == run.pid)
        for _ in range(2):
            os.killpg(run.pid, signal.SIGTSTP)
            wait_for(lambda: state_of(run.pid) == state_of(worker) == "T")
            time.sleep(0.6)
            os.killpg(run.pid, signal.SIGCONT)
            wait_for(lambda: state_of(worker) != "T")
        run.stderr.read()
        assert run.wait() == 0


def test_output_erases_the_progress_line_first(start):
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm"}
    shown = b""
    with start(timeout=60, stdout=theirs, stderr=theirs, env=env) as run:
        os.close(theirs)
        with contextlib.suppress(OSError):  # which is how a terminal ends
            while piece := os.read(ours, 1 << 16):
                shown += piece
        assert run.wait() == 0
    os.close(ours)
    assert b"[0 done, 0 failed]" in shown
    visible = [line.rpartition(b"\r\x1b[K")[2] for line in shown.split(b"\r\n")]
    assert visible[:LINES] == [b"[core 0] line %d" % i for i in range(LINES)]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_cancelled_compile_leaves_no_file_and_no_child(aivsim, start, number):
    """The compiler stands for gcc, which keeps its own files in TMPDIR."""
    script = '#!/bin/sh\ncase "$*" in *k.c*) mktemp; echo $$ >"$MARK"; exec sleep 60;; esac\n'
    compiler = aivsim.write("slow_cc", script + 'exec cc "$@"\n')
    compiler.chmod(0o755)
    mark, folder = aivsim.folder / "mark", aivsim.folder / "tmp"
    folder.mkdir()
    env = {"CC": compiler, "MARK": mark, "TMPDIR": folder, "AIVSIM_CACHE": folder / "cache"}
    with start(env={**os.environ, **env}) as run:
        child = wait_for(lambda: mark.exists() and mark.read_text().strip())
        run.send_signal(number)
        assert run.wait() == -number
    wait_for(lambda: parent_of(child) is None)
    assert [path for path in folder.rglob("*") if path.is_file()] == []
