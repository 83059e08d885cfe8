"""Copies and comparisons of arrays. One thread cannot use all of the memory's bandwidth."""

import concurrent.futures
import os
from typing import Any

import numpy as np

from ._binding import binding

_BYTES_PER_THREAD = 8 << 20
_MOST_THREADS = 8


def _threads_for(array: Any) -> int:
    return int(min(array.nbytes // _BYTES_PER_THREAD, _MOST_THREADS, len(os.sched_getaffinity(0))))


def _copy_strided(target: Any, source: Any) -> None:
    threads = _threads_for(source)
    axis = next((axis for axis, size in enumerate(source.shape) if size >= 4 * threads), 0)
    parts = (np.array_split(each, threads, axis) for each in (target, source))
    with concurrent.futures.ThreadPoolExecutor(threads) as pool:
        list(pool.map(np.copyto, *parts))


def copy(target: Any, source: Any) -> None:
    """They have one shape, and do not overlap."""
    if source.nbytes < _BYTES_PER_THREAD:
        np.copyto(target, source)
    elif target.flags.c_contiguous and source.flags.c_contiguous and target.dtype == source.dtype:
        ffi, lib = binding()
        buffers = (ffi.from_buffer(each.reshape(-1).view(np.uint8)) for each in (target, source))
        lib.aivpy_copy(*buffers, source.nbytes, _threads_for(source))
    else:
        _copy_strided(target, source)


def equal(first: Any, second: Any) -> bool:
    """They are flat bytes, of one size."""
    ffi, lib = binding()
    buffers = ffi.from_buffer(first), ffi.from_buffer(second)
    return bool(lib.aivpy_equal(*buffers, first.size, _threads_for(first)))
