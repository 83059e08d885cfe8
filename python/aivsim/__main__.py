"""The aivsim command."""

import os
import signal
import sys

from . import _paths


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it
    os.execve(_paths.PROGRAM, ["aivsim", *sys.argv[1:]], _paths.environment())


if __name__ == "__main__":
    main()
