"""Which cases run: folders, repeated names, filters and shards."""

import subprocess

import pytest
from samples import FLUSHED, ORDINARY, named, suite


def test_a_folder_is_searched_in_order_and_each_file_once(aivsim):
    for name in ("s/b.yml", "s/a/z.yaml", "s/c.yaml", "s/.git/x.yaml", "s/.x.yaml", "s/d.txt"):
        aivsim.write(name, ORDINARY)
    aivsim.write("s/chip.yaml", {"base": "ascend950", "cores": 2})
    (aivsim.folder / "s/loop").symlink_to(".")
    result = aivsim.json("run", "s", "s/c.yaml")
    assert (result.code, [case["name"] for case in result.cases]) == (0, ["z", "b", "c"])
    assert "device profile" in aivsim("run", "s/chip.yaml").stderr


def test_an_empty_folder_is_no_pass(aivsim):
    result = aivsim("run", ".")
    assert result.code == 2 and "no case ran" in result.stderr


def test_an_unusable_file_is_reported_under_any_filter(aivsim):
    aivsim.write("a.yaml", "cases: [")
    aivsim.write("b.yaml", ORDINARY)
    result = aivsim.json("run", "a.yaml", "b.yaml", "--filter", "b")
    assert (result.code, result.statuses) == (2, {"a.yaml": "error", "b": "passed"})


def test_a_case_file_can_be_a_pipe(aivsim):
    text = aivsim.write("a.yaml", named("a", "b")).read_text()
    assert aivsim.json("run", "/dev/stdin", input=text).statuses == {"a": "passed", "b": "passed"}


def test_a_name_that_two_files_use_is_qualified(aivsim):
    aivsim.write("p/x.yaml", named("same", "own"))
    aivsim.write("q/x.yaml", named("same"))
    result = aivsim.json("run", "p", "q", "--out", "out")
    assert list(result.statuses) == ["p/x.yaml:same", "own", "q/x.yaml:same"]
    assert len(list(aivsim.folder.glob("out/*/z.npy"))) == 3
    assert len(aivsim.json("run", "p", "q", "--filter", "same").cases) == 2
    assert len(aivsim.json("run", "p", "q", "--filter", "q/*").cases) == 1
    aivsim.write("r.yaml", named("q/x.yaml:same"))
    assert len(aivsim.json("run", "p", "q", "r.yaml").statuses) == 4


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        (["a*"], ["a1", "a2"]),
        (["a[2-9]"], ["a2"]),
        (["a1", "ms"], ["a1", "ms"]),
        (["m"], ["m[seed=1]", "m[seed=2]"]),
        (["m[seed=1]"], ["m[seed=1]"]),
        (["m[seed=*]"], ["m[seed=1]", "m[seed=2]"]),
        (["*=2]"], ["m[seed=2]"]),
    ],
)
def test_filter(aivsim, filters, names):
    cases = suite(a1=ORDINARY, a2=ORDINARY, ms=ORDINARY, m={**ORDINARY, "matrix": {"seed": [1, 2]}})
    assert list(aivsim.run(cases, *(f"--filter={glob}" for glob in filters)).statuses) == names


def shards(aivsim, count, *args):
    return [aivsim.json("tile", *args, "--shard", f"{i + 1}/{count}") for i in range(count)]


def test_shards_are_disjoint_complete_and_stable(aivsim):
    aivsim.write("a.yaml", named(*"abcdefg"))
    aivsim.write("b.yaml", {**ORDINARY, "matrix": {"seed": list(range(300))}})
    parts = [list(result.statuses) for result in shards(aivsim, 3, "a.yaml", "b.yaml")]
    everything = aivsim.json("tile", "a.yaml", "b.yaml").statuses
    assert sorted(name for part in parts for name in part) == sorted(everything)
    assert min(map(len, parts)) > 80

    aivsim.write("moved.yaml", named("new", *"gfedcba"))
    again = shards(aivsim, 3, aivsim.folder / "b.yaml", "moved.yaml")
    assert [set(result.statuses) - {"new"} for result in again] == list(map(set, parts))


def test_an_idle_shard_passes_only_if_another_has_work(aivsim):
    aivsim.write("a.yaml", suite(a=ORDINARY, b={"skip": "later"}))
    results = shards(aivsim, 4, "a.yaml")
    assert [result.code for result in results] == [0] * 4
    assert sum("nothing to run" in result.stderr for result in results) == 3
    for glob in ("b", "c"):
        assert [result.code for result in shards(aivsim, 4, "a.yaml", "--filter", glob)] == [2] * 4


def test_an_unusable_file_fails_the_first_shard(aivsim):
    aivsim.write("a.yaml", "cases: [")
    assert [result.code for result in shards(aivsim, 2, "a.yaml")] == [2, 0]


def test_the_repeat_command_runs_just_its_case(aivsim):
    names = ["a*", "ab", "a[b]", "it's $HOME `id`", "--help", "back\\slash", "two\nlines", "均值"]
    cases = named(*names, case=FLUSHED)
    cases["cases"].append({"name": "m", "matrix": {"inputs.x.values": [[[1, 2e-38]]]}})
    aivsim.write("my cases.yaml", cases)
    result = aivsim.json("run", "my cases.yaml", "--set", "tiling={cores: 1}", "--no-check")
    assert len(result.cases) == len(names) + 1
    for case in result.cases:
        assert f"repeat: {case['repeat']}\n" in result.stdout
        assert case["repeat"].endswith("--set 'tiling={cores: 1}' --no-check")
        again = subprocess.run(
            ["bash", "-c", case["repeat"]], cwd=aivsim.folder, capture_output=True, check=False
        )
        assert again.stdout.endswith(b"\n0 passed, 1 failed\n"), case["repeat"]
