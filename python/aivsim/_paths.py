"""Where the compiled parts are."""

import os
import sys

NATIVE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_native")
PROGRAM = os.path.join(NATIVE, "bin", "aivsim")
BINDING = os.path.join(NATIVE, "lib", "aivsim")

if not os.path.exists(PROGRAM):
    raise ImportError(
        f"{PROGRAM} is missing; install aivsim with pip, or build it and put build/python in "
        "PYTHONPATH"
    )


def environment() -> dict[str, str]:
    """For the program. Goldens run in this interpreter's environment, unless another is named."""
    return {"AIVSIM_PYTHON": sys.executable, **os.environ}
