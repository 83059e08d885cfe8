"""`sweep:` draws sizes, and makes a case of each draw."""

import re

import pytest

SWEPT = """\
name: s
op: div
sweep: {count: 300, dims: {N: [1, 4096], C: [1, 3000]}}
inputs:
  x: {shape: [N, C * 2], uniform: [1, 2]}
  y: {shape: [C * 2], uniform: [1, 2]}
"""


NAMES = ["s[draw=1,N=4096,C=2343]", "s[draw=2,N=216,C=6]", "s[draw=3,N=8,C=2880]"]


def tiled(aivsim, text, *args):
    aivsim.write("case.yaml", text)
    return aivsim.json("tile", "case.yaml", *args)


def sizes_of(case):
    return {name: int(size) for name, size in re.findall(r"([A-Z])=(\d+)", case["name"])}


def one_size(expression):
    return {
        "op": "sqrt",
        "sweep": {"count": 2, "dims": {"N": 7, "C": "N + 3"}},
        "inputs": {"x": {"shape": [expression], "constant": 1}},
    }


def shape_of(case):
    (output,) = case["outputs"].values()
    return output["shape"]


def test_draws_share_their_sizes_stay_in_range_and_favour_edges(aivsim):
    cases = tiled(aivsim, SWEPT).cases
    drawn = [sizes_of(case) for case in cases]
    assert [shape_of(case) for case in cases] == [[d["N"], 2 * d["C"]] for d in drawn]
    columns = [d["C"] for d in drawn]
    assert (len(columns), min(columns), max(columns)) == (300, 1, 3000)
    assert len(set(columns)) > 120
    # An even draw would put 14 of them there.
    assert sum(size > 1 and size % 64 in (63, 0, 1) for size in columns) > 60


def test_names_are_the_same_in_every_release(aivsim):
    assert list(tiled(aivsim, SWEPT, "--set", "sweep.count=3").statuses) == NAMES


def test_only_the_seed_and_its_own_range_move_a_size(aivsim):
    def columns(*args):
        return [sizes_of(case)["C"] for case in tiled(aivsim, SWEPT, *args).cases[:20]]

    assert columns() == columns("--set", "sweep.count=20", "--set", "sweep.dims.N=5")
    assert columns() != columns("--set", "seed=1")


def test_a_drawn_case_is_repeated_alone(aivsim):
    small = ["--set", "sweep.count=5", "--set", "sweep.dims.N=[1, 9]"]
    fourth = aivsim.run(SWEPT, *small).cases[3]
    for pattern in (fourth["name"], "s[draw=4,*]"):
        assert aivsim.run(SWEPT, *small, "--filter", pattern).case["outputs"] == fourth["outputs"]


def test_each_combination_of_a_matrix_gets_every_draw(aivsim):
    names = tiled(
        aivsim, SWEPT + "matrix: {tiling.cores: [1, 7]}", "--set", "sweep.count=3"
    ).statuses
    assert list(names) == [f"s[tiling.cores={n}]{name[1:]}" for n in (1, 7) for name in NAMES]


def test_sizes_reach_values_attributes_and_limits(aivsim):
    result = aivsim.run(
        """
        op: div
        sweep: {count: 10, dims: {N: [1, 9], C: [N, N * 2]}}
        tiling: {cores: N}
        inputs: {x: {shape: [4096], constant: N * C}, y: {values: [N]}}
        expect: {z: {constant: C, max_ulp: 1}}
        expect_tiling: {cores: N}
        """
    )
    assert result.code == 0, result.stdout
    assert all(d["N"] <= d["C"] <= 2 * d["N"] for d in map(sizes_of, result.cases))


@pytest.mark.parametrize(
    ("expression", "size"),
    [
        ("2 + N * C", 72),
        ("(2 + N) * C", 90),
        ("C - N - 1", 2),
        ("C / 4 * 4", 8),
        ("C + -N / 2", 6),
        ("-N % 4", 1),
        ("ceil_div(C, 4) + min(N, C) * max(N, C)", 73),
    ],
)
def test_expressions(aivsim, expression, size):
    assert shape_of(tiled(aivsim, one_size(expression)).cases[0]) == [size]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("inputs.x.shape=[M]", "unknown size 'M'"),
        ("inputs.x.shape=[N / 0]", "divides by 0"),
        ("inputs.x.shape=[N *]", "lacks a number or a name"),
        ("inputs.x.shape=[N N]", "is not whole numbers and names"),
        ("inputs.x.shape=[(N]", "lacks a ')'"),
        ("inputs.x.shape=[abs(N)]", "unknown function"),
        (f"inputs.x.shape=[N * {2**62}]", "does not fit 64 bits"),
        (f"inputs.x.shape=[{'(' * 99}N{')' * 99}]", "limit of 16 levels"),
        ("sweep.dims.N=[9, 1]", "N has the range [9, 1]"),
        ("sweep.dims.N=[1, C]", "unknown size 'C'"),
        ("sweep.dims.N=[1, 2, 3]", "[low, high], or one size"),
        ("sweep.dims.inf=1", "cannot name a size"),
        ("sweep.dims=null", "the sweep needs `dims`"),
        ("sweep.count=10001", "count"),
        ("sweep.cuont=1", "unknown key 'cuont'"),
    ],
)
def test_a_mistake_is_reported_once(aivsim, setting, message):
    result = tiled(aivsim, one_size("N"), "--set", setting)
    assert result.code == 2 and message in result.case["message"]
