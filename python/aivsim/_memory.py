"""Files of shared memory. They are used again, because fresh pages cost more than filling them."""

import collections
import itertools
import mmap
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._binding import binding

_KEPT_FILES = 3
_KEPT_BYTES = 512 << 20  # of each
_LEAST_MAPPED = 1 << 20
_GM_ALIGNMENT = 512
_HUGE_PAGE = 2 << 20


def _round_up(size: int, step: int) -> int:
    return -(-size // step) * step


def create_file() -> int:
    """The descriptor of an empty file in memory."""
    ffi, lib = binding()
    descriptor: int = lib.aivpy_create_file()
    if descriptor < 0:
        raise OSError(ffi.errno, os.strerror(ffi.errno))
    return descriptor


class SharedFile:
    """It has no name, and ends with its last descriptor or mapping."""

    def __init__(self) -> None:
        self.descriptor = -1  # should the next line fail
        self.descriptor = create_file()
        self._view: Any = np.empty(0, np.uint8)

    def __del__(self, close: Any = os.close) -> None:
        if self.descriptor >= 0:
            close(self.descriptor)

    def view(self, size: int) -> Any:
        """At least that many bytes, to write."""
        if size > self._view.size:
            self._view = self.map(_round_up(size, _HUGE_PAGE), True)
        return self._view

    def map(self, size: int, is_shared: bool, at_end: Callable[[], None] | None = None) -> Any:
        """Gives the file that size, and returns its bytes."""
        ffi, lib = binding()

        unmap = lib.aivpy_unmap  # cffi cannot look it up while the interpreter ends

        def release(memory: Any) -> None:
            if at_end is not None:
                at_end()  # while no other array can have these addresses
            unmap(memory, size)

        os.ftruncate(self.descriptor, size)
        memory = lib.aivpy_map(self.descriptor, size, is_shared)
        if memory == ffi.NULL:
            raise MemoryError(f"cannot map {size} bytes: {os.strerror(ffi.errno)}")
        return np.frombuffer(ffi.buffer(ffi.gc(memory, release), size), np.uint8)

    def read(self, offset: int, size: int) -> Any:
        """A copy of a small part."""
        data = np.empty(size, np.uint8)
        if os.preadv(self.descriptor, [data], offset) != size:
            raise OSError("an output is missing from the shared memory")
        return data


class Pool:
    """The idle files. Any thread, and the garbage collector, may use it without a lock."""

    def __init__(self) -> None:
        self.files: collections.deque[SharedFile] = collections.deque(maxlen=_KEPT_FILES)

    def take(self) -> SharedFile:
        try:
            return self.files.pop()
        except IndexError:
            return SharedFile()

    def give(self, file: SharedFile) -> None:
        if os.fstat(file.descriptor).st_size <= _KEPT_BYTES:
            self.files.append(file)


inputs = Pool()
outputs = Pool()
# The newest files that arrays still use. Keeping them all would run out of descriptors.
_in_use: dict[int, SharedFile] = {}
_serials = itertools.count()
_allocated: dict[tuple[int, int], SharedFile] = {}  # by the address and size of their bytes


def place(end: int, size: int) -> int:
    """The offset of a tensor after `end`. A worker can map one that lies as it does in GM."""
    start = _round_up(end, mmap.PAGESIZE if size < _HUGE_PAGE else _HUGE_PAGE)
    return start + -size % mmap.PAGESIZE // _GM_ALIGNMENT * _GM_ALIGNMENT


def _hand_over(file: SharedFile, size: int) -> Any:
    """The file's first bytes, as an array that behaves like any other: writes stay private."""
    serial = next(_serials)
    _in_use[serial] = file
    for old in list(_in_use)[:-_KEPT_FILES]:
        _in_use.pop(old, None)

    def give_back(in_use: dict[int, SharedFile] = _in_use) -> None:
        if (idle := in_use.pop(serial, None)) is not None:
            outputs.give(idle)

    return file.map(size, False, give_back)


def take_outputs(file: SharedFile, parts: Sequence[tuple[int, int]]) -> list[Any]:
    """The flat bytes at each offset and size. Small ones are copies, which hold no file."""
    data = [file.read(offset, size) if size < _LEAST_MAPPED else None for offset, size in parts]
    ends = [offset + size for offset, size in parts if size >= _LEAST_MAPPED]
    if not ends:
        outputs.give(file)
        return data
    whole = _hand_over(file, max(ends))
    return [
        whole[offset : offset + size] if small is None else small
        for small, (offset, size) in zip(data, parts, strict=True)
    ]


def allocate(size: int) -> Any:
    """Flat bytes that a worker can map. Small ones are ordinary, since it copies them anyway."""
    if size < _LEAST_MAPPED:
        return np.empty(size, np.uint8)
    file, start = SharedFile(), place(0, size)

    def forget(allocated: dict[tuple[int, int], SharedFile] = _allocated) -> None:
        allocated.pop(key, None)

    data = file.map(start + size, True, forget)[start:]
    key = data.ctypes.data, size
    _allocated[key] = file
    return data


def file_of(array: Any) -> SharedFile | None:
    """For a contiguous array that has the whole of what `allocate` gave."""
    if array.nbytes < _LEAST_MAPPED:
        return None
    return _allocated.get((array.ctypes.data, array.nbytes))


def _leave_to_parent() -> None:
    inputs.files.clear()
    outputs.files.clear()
    _in_use.clear()


# Both processes have the arrays now, so neither may write to those files again.
os.register_at_fork(after_in_parent=_in_use.clear, after_in_child=_leave_to_parent)
