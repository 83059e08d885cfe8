"""Small cases for the tests of the command line."""

from typing import Any

ORDINARY: dict[str, Any] = {
    "op": "div",
    "inputs": {
        "x": {"shape": [3, 1001], "uniform": [1, 2]},
        "y": {"shape": [3, 1001], "uniform": [1, 2]},
    },
}

# The default Div flushes the second quotient, which is subnormal.
FLUSHED: dict[str, Any] = {
    "op": "div",
    "inputs": {"x": {"values": [[1, 2e-38]]}, "y": {"values": [[2, 4]]}},
}

REFUSED: dict[str, Any] = {
    "op": "div",
    "inputs": {"x": {"values": [1]}, "y": {"values": [1], "dtype": "float16"}},
}


def named(*names: str, case: dict[str, Any] = ORDINARY) -> dict[str, Any]:
    """A file that has the same case under each name."""
    return {**case, "cases": [{"name": name} for name in names]}


def suite(**cases: dict[str, Any]) -> dict[str, Any]:
    return {"cases": [{"name": name, **case} for name, case in cases.items()]}
