"""`aivsim hunt` finds the faults that are planted in kernels/hunted*.c, and no others."""

import subprocess

import pytest
import yaml
from conftest import ROOT

NONE, RARE_TAIL, STALE_WEIGHTS, TWO_CORES, TILING_CRASH, NARROW_ONLY, HALF_ONLY = range(7)
LONG_LOOP, RACE, NEGATIVE_TAIL, GROWING_BUFFER = range(7, 11)
MANY_INDICES, RACE_AND_OVERRUN, ROUNDED_READ = range(1, 4)
SMALL = ["--max-elements", 50000, "--threads", 1]


def compiled(tmp_path_factory, name):
    path = tmp_path_factory.mktemp(name) / f"{name}.so"
    source = ROOT / f"st/kernels/{name}.c"
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{ROOT}/include", source, "-o", path], check=True)
    return str(path)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    return compiled(tmp_path_factory, "hunted")


@pytest.fixture(scope="module")
def rows_kernel(tmp_path_factory):
    return compiled(tmp_path_factory, "hunted_rows")


@pytest.fixture
def hunt_rows(aivsim, rows_kernel):
    def run(mode, most=0):
        inputs = {
            "table": {"shape": [20, 50], "uniform": [-2, 2]},
            "indices": {"shape": [19], "dtype": "int32", "uniform": [0, 19]},
            "fill": {"values": [1.5]},
        }
        attrs = {"mode": mode, "most": most}
        case = {"kernel": rows_kernel, "attrs": attrs, "inputs": inputs, "verify": False}
        aivsim.write("case.yaml", case)
        return aivsim.json("hunt", "case.yaml", "--count", 100, *SMALL)

    return run


@pytest.fixture
def hunt(aivsim, kernel):
    def run(mode, count, *args, shape=(6, 40), **keys):
        inputs = {
            "x": {"shape": list(shape), "uniform": [-2, 2]},
            "w": {"shape": [shape[1]], "uniform": [-2, 2]},
        }
        case = {"kernel": kernel, "attrs": {"mode": mode}, "inputs": inputs, **keys}
        aivsim.write("case.yaml", case)
        options = ["--count", count, "--save", "found.yaml", *SMALL, *args]
        return aivsim.json("hunt", "case.yaml", *options)

    return run


def saved(aivsim, name="found.yaml"):
    (case,) = yaml.safe_load((aivsim.folder / name).read_text())["cases"]
    return case


def test_a_correct_kernel_has_no_failure(aivsim, hunt):
    result = hunt(NONE, 60)
    assert result.code == 0 and result.stdout.endswith("0 failures in 60 runs\n")
    assert "x [S1, S2], w [S2]" in result.stdout and "60 judged by a reference" in result.stdout
    assert not (aivsim.folder / "found.yaml").exists()


def test_a_fault_of_one_size_in_128_is_found_shrunk_and_saved(aivsim, hunt):
    result = hunt(RARE_TAIL, 100)
    assert result.code == 1 and result.stdout.count("FAIL") == 1
    assert "it fails with the cores and UB that the ascend950 has" in result.stdout
    assert saved(aivsim)["inputs"]["x"]["shape"] == [1, 65]
    assert aivsim.json("run", "found.yaml").case["failure"] == "unwritten_output"
    assert aivsim("run", "found.yaml", "--set", f"attrs.mode={NONE}").code == 0


def test_a_finding_of_every_run_hides_no_other(hunt):
    statuses = hunt(RACE, 100).statuses
    assert statuses["hunted_pipe_race"] == statuses["hunted_unwritten_output"] == "failed"


def test_a_long_loop_is_reached_on_one_core(aivsim, hunt):
    result = hunt(LONG_LOOP, 100, shape=("N", 1), sweep={"dims": {"N": [1, 16385]}})
    assert result.code == 1 and "it needs 1 core" in result.stdout
    assert saved(aivsim)["inputs"]["x"]["shape"] == [16385, 1]


@pytest.mark.parametrize("seed", range(3))
def test_a_negative_tail_is_found_in_the_plans(hunt, seed):
    result = hunt(NEGATIVE_TAIL, 150, "--seed", seed)
    assert result.statuses["hunted_unwritten_output"] == "failed"
    assert "it fails with the cores and UB that the ascend950 has" in result.stdout


def test_the_longest_size_is_run_on_the_whole_chip(hunt):
    result = hunt(GROWING_BUFFER, 75)
    assert result.statuses["hunted_ub_budget"] == "failed"
    assert "it fails with the cores and UB that the ascend950 has" in result.stdout


def test_a_seed_repeats_the_search(hunt):
    first, again, other = (hunt(RARE_TAIL, 20, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other


def test_without_a_reference_two_plans_judge_each_other(aivsim, hunt):
    assert hunt(NONE, 60, verify=False).code == 0
    result = hunt(STALE_WEIGHTS, 200, verify=False)
    assert result.statuses["hunted_plans_differ"] == "failed"
    assert "0 judged by a reference" in result.stdout
    assert aivsim.json("run", "found.yaml").case["failure"] == "mismatch"


def test_it_says_when_a_failure_needs_other_limits(aivsim, hunt):
    result = hunt(TWO_CORES, 100)
    assert result.code == 1 and "it needs 2 cores, and was not seen with the 64" in result.stdout
    case = saved(aivsim)
    assert (case["tiling"], case["inputs"]["x"]["shape"]) == ({"cores": 2}, [5, 1])


def test_a_crash_of_the_tiling_is_shrunk_to_its_edge(aivsim, hunt):
    result = hunt(TILING_CRASH, 20)
    assert result.code == 1 and "SIGFPE" in result.stdout
    assert saved(aivsim)["inputs"]["x"]["shape"] == [1001, 1]


def test_a_refusal_is_no_failure(hunt):
    result = hunt(NARROW_ONLY, 30)
    assert result.code == 0 and "refused" in result.stdout and "(0 refused)" not in result.stdout


def test_other_dtypes_are_tried(aivsim, hunt):
    assert hunt(HALF_ONLY, 40).code == 1
    assert {tensor["dtype"] for tensor in saved(aivsim)["inputs"].values()} == {"float16"}


@pytest.mark.parametrize(("columns", "code"), [([1, 64], 0), ([66, 200], 1)])
def test_a_sweep_bounds_the_search_and_the_shrinking(aivsim, hunt, columns, code):
    sweep = {"dims": {"N": [2, 9], "C": columns}}
    assert hunt(RARE_TAIL, 100, shape=("N", "C"), sweep=sweep).code == code
    assert code == 0 or saved(aivsim)["inputs"]["x"]["shape"] == [2, 193]


def test_save_replaces_only_its_own_file(aivsim, hunt):
    assert hunt(HALF_ONLY, 40).code == hunt(HALF_ONLY, 40).code == 1
    aivsim.write("found.yaml", "op: div\n")
    result = aivsim("hunt", "case.yaml", "--save", "found.yaml")
    assert result.code == 2 and "no hunt has written" in result.stderr
    assert (aivsim.folder / "found.yaml").read_text() == "op: div\n"


@pytest.mark.parametrize("check", ["False", "x.shape == (6, 40)"])
def test_a_faulty_golden_is_an_error(aivsim, hunt, check):
    aivsim.write("g.py", f"def f(x, w):\n    assert {check}\n    return x + w\n")
    result = hunt(NONE, 20, reference={"python": "g.py:f"})
    assert result.code == 2 and "the golden failed more often" in result.cases[-1]["message"]


def test_a_case_that_cannot_start_is_an_error(hunt):
    result = hunt(NARROW_ONLY, 10, shape=(2, 500))
    assert result.code == 2 and "the rows are too long" in result.stdout


def test_the_count_of_indices_is_free_of_their_table(hunt_rows):
    result = hunt_rows(MANY_INDICES)
    assert "table [S1, S2], indices [S3]" in result.stdout
    assert result.statuses["rows_unwritten_output"] == "failed"


def test_an_attribute_that_gives_an_output_its_size_is_varied(hunt_rows):
    result = hunt_rows(MANY_INDICES, most=13)
    assert "indices int32 [9], fill as given, most 9" in result.stdout


def test_listed_values_suit_an_integer_dtype(hunt_rows):
    result = hunt_rows(NONE)
    assert result.code == 0 and "of 2 kernels" in result.stdout and "note:" not in result.stdout


def test_a_race_neither_fixes_a_size_nor_hides_an_overrun(hunt_rows):
    result = hunt_rows(RACE_AND_OVERRUN)
    assert "stayed at" not in result.stdout
    assert result.statuses["rows_core_race_doubtful"] == "skipped"
    assert result.statuses["rows_gm_overrun"] == "failed"


def test_a_warning_is_noted_once(hunt_rows):
    result = hunt_rows(ROUNDED_READ)
    assert result.code == 0 and result.stdout.count("had the warning gm_overrun at") == 1


def test_max_seconds_ends_a_search_with_what_it_has(hunt):
    result = hunt(RACE, 10**9, "--max-seconds", 1)
    assert "it stopped early, to keep to --max-seconds" in result.stdout
    assert result.statuses["hunted_pipe_race"] == "failed"


def test_an_ascend_c_example_has_no_failure(aivsim):
    case = [ROOT / "examples/gather_stats/cases.yaml", "--filter", "float32*950*"]
    result = aivsim("hunt", *case, "--count", 40, "--max-kernels", 1, *SMALL)
    assert result.code == 0 and "0 failures in 40 runs" in result.stdout, result.stdout
    assert "mean [S1, S2], invstd [S1, S2], counts [S1], running_mean [S2]" in result.stdout
