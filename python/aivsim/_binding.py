"""The engine's functions that run in this process."""

import functools
import os
from typing import Any

import cffi

from . import _paths


@functools.cache
def binding() -> tuple[Any, Any]:
    """cffi's `ffi` and `lib`."""
    ffi = cffi.FFI()
    with open(os.path.join(_paths.BINDING, "binding.h"), encoding="utf-8") as header:
        ffi.cdef("".join(line for line in header if not line.startswith("#")))
    return ffi, ffi.dlopen(os.path.join(_paths.BINDING, "libaivsim_python.so"))
