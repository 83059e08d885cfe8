"""The processes that run kernels. Each is an `aivsim serve`; host/cli/channel.h has the protocol.

A server takes one request at a time, so each thread that is in a call has its own.
"""

import array
import atexit
import codecs
import enum
import json
import os
import socket
import struct
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _memory, _paths
from ._results import Error, Json

MOST_FILES = 16  # of a request
_MOST_IDLE = 16
_REPLY_HEAD = struct.Struct("2q")
_REPLY_ANSWER = 1


class Kind(enum.IntEnum):
    SIGNATURE = 0
    CALL = 1
    ADVICE = 2
    NAMES = 3
    CASE = 4


class Request(NamedTuple):
    kind: Kind
    text_at: int = 0
    text_bytes: int = 0
    number: int = 0
    is_brief: bool = False
    is_repeat: bool = False


class Owner:
    """Has servers of its own, since a worker holds one build. They end some time after it."""

    def __init__(self, folder: str | None = None) -> None:
        self.folder = folder
        self.environment = _paths.environment()

    def __reduce__(self) -> tuple[Any, ...]:
        return Owner, (self.folder,)


class Server:
    def __init__(self, owner: Owner, arguments: Sequence[str]) -> None:
        self.owner = weakref.ref(owner)
        self.arguments = arguments
        self._log = open(_memory.create_file(), "rb")
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(None)
        theirs.settimeout(None)
        self._replies = self._socket.makefile("rb")
        try:
            # In a session of its own, it does not get the Ctrl-C that an idle prompt does.
            self._process = subprocess.Popen(
                ["aivsim", "serve", *arguments],
                executable=_paths.PROGRAM,
                stdin=subprocess.PIPE,
                stdout=theirs.fileno(),
                stderr=self._log,
                cwd=owner.folder,
                env=owner.environment,
                start_new_session=True,
            )
        except BaseException:
            self._close_links()
            raise
        finally:
            theirs.close()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def _read(self, size: int) -> bytes:
        data = self._replies.read(size)
        if len(data) < size:
            raise ConnectionResetError
        return data

    def _await_answer(self) -> Json:
        decoder = None
        while True:
            kind, size = _REPLY_HEAD.unpack(self._read(_REPLY_HEAD.size))
            data = self._read(size)
            if kind == _REPLY_ANSWER:
                return dict(json.loads(data))
            decoder = decoder or codecs.getincrementaldecoder("utf-8")("replace")
            if sys.stderr is not None:
                sys.stderr.write(decoder.decode(data))

    def ask(self, request: Request, files: Sequence[int]) -> Json:
        rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", files))] if files else []
        try:
            self._socket.sendmsg([struct.pack("6q", *request)], rights, socket.MSG_NOSIGNAL)
            return self._await_answer()
        except ConnectionError:
            self._process.terminate()
            status = self._process.wait()
            said = os.pread(self._log.fileno(), 1 << 16, 0).decode(errors="replace").strip()
            raise Error(said or f"the aivsim process ended with status {status}") from None

    def _close_links(self) -> None:
        self._socket.close()
        self._log.close()
        self._replies.raw.close()  # another thread may have held the buffer's lock at a fork

    def leave(self) -> None:
        """For a forked process, whose parent goes on using the server."""
        self._close_links()
        if self._process.stdin is not None:
            self._process.stdin.close()
        self._process.returncode = 0

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()
        self.leave()


# No fork may fall between the start of a server and the note of it.
_lock = threading.RLock()
_idle: list[Server] = []
_all: set[Server] = set()


def _stop(server: Server) -> None:
    server.stop()
    with _lock:
        _all.discard(server)


def _take(owner: Owner, arguments: Sequence[str]) -> Server:
    with _lock:
        for server in reversed(_idle):
            if server.owner() is owner and server.arguments == arguments and server.is_alive():
                _idle.remove(server)
                return server
        for server in list(_idle):
            if server.owner() is None or not server.is_alive() or len(_idle) >= _MOST_IDLE:
                _idle.remove(server)
                _stop(server)
        server = Server(owner, arguments)
        _all.add(server)
        return server


def ask(
    owner: Owner, arguments: Sequence[str], request: Request, files: Sequence[int] = ()
) -> Json:
    """The answer of a server with these arguments. An exception, such as Ctrl-C, ends its run."""
    server = _take(owner, arguments)
    try:
        answer = server.ask(request, files)
    except BaseException:
        _stop(server)
        raise
    with _lock:
        _idle.append(server)
    return answer


def stop_idle(owner: Owner | None = None) -> None:
    """Ends the idle servers of one owner, or of all."""
    with _lock:
        for server in [each for each in _idle if owner is None or each.owner() is owner]:
            _idle.remove(server)
            _stop(server)


def version() -> str:
    return subprocess.check_output([_paths.PROGRAM, "--version"], text=True).split()[1]


def _leave_to_parent() -> None:
    for server in _all:
        server.leave()
    _all.clear()
    _idle.clear()
    _lock.release()


atexit.register(stop_idle)
os.register_at_fork(
    before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_leave_to_parent
)
