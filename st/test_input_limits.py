"""Input past a limit is refused with status 2, and the message gives the limit."""

import pytest

BOMB = "x-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f"x-{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 10)}]\n" for i in range(1, 12)
)
FIVE_LEVELS = "".join(BOMB.splitlines(keepends=True)[:5])
DEEP_ALIASES = "x-0: &a0 [1]\n" + "".join(f"x-{i}: &a{i} [*a{i - 1}]\n" for i in range(1, 99))
HEADER = "op_name,input_shapes,input_dtypes,output_shapes\n"
SQRT = "op: sqrt\ninputs: {x: {shape: %s, constant: 1}}\n"
AXIS = list(range(22))

PAST_A_LIMIT = {
    "size.yaml": (lambda: "#" * (16 * 2**20 + 1), "16 MiB"),
    "flow.yaml": (lambda: "op: " + "[" * 200_000, "32 levels"),
    "block.yaml": (lambda: "- " * 200_000, "32 levels"),
    "alias_depth.yaml": (lambda: DEEP_ALIASES, "32 levels"),
    "aliases.yaml": (lambda: BOMB, "1000000 values"),
    "all_aliases.yaml": (lambda: FIVE_LEVELS + "cases:\n" + "- *a4\n" * 99, "3000000 values"),
    "keys.yaml": (lambda: "".join(f"k{i}: 1\n" for i in range(257)), "256 keys"),
    "scalar.yaml": (lambda: "name: " + "n" * 4097, "4096 bytes"),
    "matrix.yaml": (lambda: f"op: div\nmatrix: {{a: {AXIS}, b: {AXIS}, c: {AXIS}}}", "10000 cases"),
    "axes.yaml": (lambda: f"op: div\nmatrix: { {f'k{i}': [1] for i in range(17)} }", "16 keys"),
    "axis.yaml": (lambda: f"op: div\nmatrix: {{{'k' * 257}: [1]}}", "256 bytes"),
    "rank.yaml": (lambda: SQRT % ([1] * 9), "8 axes"),
    "elements.yaml": (lambda: SQRT % [2**40, 0, 2**40], "2^59 elements"),
    "memory.yaml": (lambda: SQRT % [2**45], "--max-memory"),
    "columns.csv": (lambda: HEADER + "," * 20_000, "16384 columns"),
    "cell.csv": (lambda: HEADER + "sqrt," + "1" * 65537, "65536 bytes"),
    "brackets.csv": (lambda: HEADER + "sqrt," + "(" * 17, "16 levels"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(aivsim, name):
    make, limit = PAST_A_LIMIT[name]
    aivsim.write(name, make())
    result = aivsim("run", name)
    assert result.code == 2
    assert limit in result.stdout + result.stderr
