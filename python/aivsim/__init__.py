"""Runs Ascend C kernels on NumPy arrays and PyTorch tensors, with no SDK and no chip.

    op = aivsim.load("row_softmax")
    y = op(x, scale=0.5)
    aivsim.assert_close(y, golden(x), max_ulp=1)

The manual's page on Python says more.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._advice import Advice, advise
    from ._arrays import share
    from ._judge import assert_close
    from ._kernel import Kernel, Launch, Module, compile, out, workspace
    from ._operator import Operator, load
    from ._request import Case
    from ._results import BuildError, Error, Finding, Frame, KernelError, KernelWarning, Run, Site

__all__ = [
    "Advice", "BuildError", "Case", "Error", "Finding", "Frame", "Kernel", "KernelError",
    "KernelWarning", "Launch", "Module", "Operator", "Run", "Site", "advise", "assert_close",
    "compile", "load", "out", "share", "workspace",
]  # fmt: skip

if not TYPE_CHECKING:
    # The command and the pytest plugin start here too, and neither should wait for NumPy.
    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("._server", __name__).version()
        if name not in __all__:
            raise AttributeError(f"module 'aivsim' has no attribute {name!r}")
        for part in ("results", "arrays", "request", "advice", "judge", "operator", "kernel"):
            found = vars(importlib.import_module(f"._{part}", __name__))
            globals().update({key: found[key] for key in __all__ if key in found})
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
