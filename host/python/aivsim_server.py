"""The run's Python process. It imports the large libraries once, and runs no code of a user's.

For each golden file it forks a monitor, which forks the process that runs the golden. The monitor
tells aivsim how that process ended, and ends it once aivsim has hung up.
"""

import contextlib
import importlib
import json
import os
import re
import select
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

MOST_PACKET_BYTES = 8192
TICK_MS = 20
# These start no thread when they are imported, so a fork is safe afterwards.
SHARED = re.compile(rb"^\s*(?:import|from)\s+(ml_dtypes|scipy|torch)\b", re.MULTILINE)


def import_libraries(golden: Path) -> None:
    with contextlib.suppress(Exception):  # the golden's own import reports it
        for name in sorted(set(SHARED.findall(golden.read_bytes()))):
            importlib.import_module(name.decode())


def fork(work: Callable[..., None], *arguments: object) -> int:
    child = os.fork()
    if child == 0:
        try:
            work(*arguments)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    return child


def serve_golden(channel: socket.socket) -> None:
    from aivsim_golden import answer

    os.setpgid(0, 0)
    channel.send(b"ready")
    while files := socket.recv_fds(channel, MOST_PACKET_BYTES, 2)[1]:
        with open(files[0], "r+b") as text:
            text.seek(0)
            request = json.load(text)
            os.chdir(request["folder"])
            reply = json.dumps(answer(request, files[1])).encode()
            text.seek(0)
            text.truncate()
            text.write(reply)
        os.close(files[1])
        channel.send(b"done")


def monitor(requests: socket.socket, channel_file: int, output: int) -> None:
    requests.close()
    os.dup2(output, 1)
    os.dup2(output, 2)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    channel = socket.socket(fileno=channel_file)
    child = fork(serve_golden, channel)
    hangup = select.poll()
    hangup.register(channel, select.POLLHUP)
    while not hangup.poll(TICK_MS):
        if os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            break
    with contextlib.suppress(OSError):
        os.kill(child, signal.SIGKILL)
        os.killpg(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    ending = f"exited with status {code}"
    if code < 0:
        ending = f"was ended by a signal: {signal.strsignal(-code)}"
    with contextlib.suppress(OSError):
        channel.send(ending.encode())


def main(requests_file: int) -> None:
    os.closerange(3, requests_file)
    os.closerange(requests_file + 1, 4096)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = socket.socket(fileno=requests_file)
    while True:
        path, files, _, _ = socket.recv_fds(requests, MOST_PACKET_BYTES, 2)
        if not files:
            os._exit(0)
        import_libraries(Path(os.fsdecode(path)))
        sys.stdout.flush()
        fork(monitor, requests, *files)
        for file in files:
            os.close(file)
