"""Copies and comparisons of arrays. One thread cannot use all of the memory's bandwidth."""

import concurrent.futures
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from ._binding import binding

_BYTES_PER_THREAD = 8 << 20
_MOST_THREADS = 8


def _in_parts(job: Callable[[Any, Any], Any], first: Any, second: Any) -> list[Any]:
    threads = min(first.nbytes // _BYTES_PER_THREAD, _MOST_THREADS, len(os.sched_getaffinity(0)))
    axis = next((axis for axis, size in enumerate(first.shape) if size >= 4 * threads), 0)
    own, *others = zip(*(np.array_split(a, threads, axis) for a in (first, second)), strict=True)
    with concurrent.futures.ThreadPoolExecutor(threads) as pool:
        futures = [pool.submit(job, *part) for part in others]
        return [job(*own), *(future.result() for future in futures)]


def _native(name: str) -> Callable[[Any, Any], Any]:
    ffi, lib = binding()
    return lambda a, b: getattr(lib, name)(ffi.from_buffer(a), ffi.from_buffer(b), a.size)


def copy(target: Any, source: Any) -> None:
    """They have one shape, and do not overlap."""
    if source.nbytes < _BYTES_PER_THREAD:
        np.copyto(target, source)
    elif target.flags.c_contiguous and source.flags.c_contiguous and target.dtype == source.dtype:
        _in_parts(_native("aivpy_copy"), *(a.reshape(-1).view(np.uint8) for a in (target, source)))
    else:
        _in_parts(np.copyto, target, source)


def equal(first: Any, second: Any) -> bool:
    """They are flat bytes, of one size."""
    job = _native("aivpy_equal")
    return all(
        [job(first, second)] if first.size < _BYTES_PER_THREAD else _in_parts(job, first, second)
    )
