"""`aivsim advise` on users' kernels, and against exhaustive search."""

import itertools
import re
import subprocess

import numpy as np
import pytest
import yaml

PROGRAMS = ["three_sites", "rows", "difference", "branch", "unlabelled", "race", "trap", "odd"]
EXACT, KEEPING = "PRECISION_0ULP_FTZ_TRUE", "PRECISION_1ULP_FTZ_FALSE"
DIV = ["INTRINSIC", EXACT, KEEPING, "PRECISION_0ULP_FTZ_FALSE"]
SQRT = ["INTRINSIC", KEEPING, "PRECISION_0ULP_FTZ_FALSE"]
BIASES = ["toward_zero", "away_from_zero"]


def draw(seed, rows=1):
    return np.random.default_rng(seed).uniform(1, 2, (rows, 64)).astype(np.float32).astype(float)


@pytest.fixture
def case(aivsim, root):
    """Makes a case of one of the programs, with its tensors in files."""

    def make(program, x, y, z, ulp):
        for name, values in {"x": x, "y": y, "z": z}.items():
            np.save(aivsim.folder / f"{name}.npy", values.astype(np.float32))
        return {
            "kernel": str(root / "st" / "kernels" / "advise" / "programs.c"),
            "attrs": {"program": PROGRAMS.index(program)},
            "inputs": {"x": {"file": "x.npy"}, "y": {"file": "y.npy"}},
            "expect": {"z": {"file": "z.npy", "max_ulp": ulp}},
        }

    return make


def advise(aivsim, content):
    aivsim.write("case.yaml", content)
    result = aivsim.json("advise", "case.yaml", "--no-probe")
    (advice,) = result.report["advice"]
    return result, advice


def stresses(sites):
    for model in ["fitted", "random", *BIASES]:
        yield dict.fromkeys(sites, model)
    for biased, (own, rest) in itertools.product(sites, [BIASES, BIASES[::-1]]):
        yield {site: own if site == biased else rest for site in sites}


def search_exhaustively(aivsim, content, modes):
    """The cost of each assignment that passes, by `aivsim run` alone."""
    costs = {}
    left = list(itertools.product(*modes.values()))
    for models in stresses(list(modes)):
        cases = []
        for i, algos in enumerate(left):
            pairs = zip(modes, algos, strict=True)
            sites = {site: {"algo": algo, "error_model": models[site]} for site, algo in pairs}
            cases.append({"name": f"c{i}", "precision": {"sites": sites}})
        records = aivsim.run({**content, "cases": cases}).cases
        costs = {
            algos: sum(site["estimated_cycles"] for site in record["sites"])
            for algos, record in zip(left, records, strict=True)
            if record["status"] == "passed"
        }
        left = list(costs)
    return costs


@pytest.mark.parametrize(("ulp", "scale"), [(2, 1.0), (3, 1.0), (4, 2.0**-126)])
def test_three_sites_agree_with_exhaustive_search(aivsim, case, ulp, scale):
    x, y = draw(1) * scale, draw(2)
    ratio = (x / y).astype(np.float32).astype(float)
    content = case("three_sites", x, y, np.sqrt(ratio) / y, ulp)
    modes = {"ratio": DIV, "root": SQRT, "scale": DIV}
    costs = search_exhaustively(aivsim, content, modes)
    assert 1 < len(costs) < 48
    _, advice = advise(aivsim, content)
    chosen = tuple(advice["sites"].values())
    assert costs[chosen] == min(costs.values())
    for index, detail in enumerate(advice["details"]):
        for row in detail["modes"]:
            changed = (*chosen[:index], row["algo"], *chosen[index + 1 :])
            assert row["passed"] == (changed in costs)


def test_runs_grow_about_linearly_with_the_sites(aivsim, case):
    runs = {}
    for count in [4, 8, 16]:
        x, y = draw(1, count), draw(2, count)
        x[::2] *= 2.0**-126
        _, advice = advise(aivsim, case("rows", x, y, x / y, 1))
        assert list(advice["sites"].values()) == [KEEPING, "INTRINSIC"] * (count // 2)
        runs[count] = advice["runs"]
    assert runs[16] - runs[8] <= 2.2 * (runs[8] - runs[4])
    assert runs[16] <= 30 * 16


def test_errors_that_cancel_are_set_against_each_other(aivsim, case):
    result, advice = advise(aivsim, case("difference", draw(1), draw(2), np.zeros((1, 64)), 0))
    assert advice["sites"] == {"left": EXACT, "right": EXACT}
    failure = advice["assignments"][0]["failure"]
    assert failure["biased_site"] == "left"
    repeated = subprocess.run(
        failure["repeat"], shell=True, cwd=aivsim.folder, capture_output=True, check=False
    )
    assert repeated.returncode == 1
    assert [site["site"] for site in advice["unreached"]] == ["ratio", "root", "scale"]
    assert "no case reached: ratio, root, scale" in result.stdout
    assert "ratio" not in advice["paste"]["yaml"]


def test_a_site_that_only_another_mode_leads_to_is_found(aivsim, case):
    x, y = np.full((1, 64), 2.0**-120), np.full((1, 64), 2.0**10)
    _, advice = advise(aivsim, case("branch", x, y, np.sqrt(x / y), 1))
    assert advice["sites"] == {"ratio": KEEPING, "root": KEEPING}


def test_an_unlabelled_site_goes_by_its_line(aivsim, case, root):
    x, y = draw(1), draw(2)
    content = case("unlabelled", x, y, x / y, 0)
    _, advice = advise(aivsim, content)
    lines = (root / "st" / "kernels" / "advise" / "programs.c").read_text().splitlines()
    (line,) = (i for i, text in enumerate(lines, 1) if "aiv_site(NULL" in text)
    assert advice["sites"] == {f"programs.c:{line}": EXACT}
    assert f"DivConfig programs_c_{line}_config =" in advice["paste"]["ascend_c"]
    assert aivsim.run(content).code == 1
    assert aivsim.run(yaml.safe_dump(content) + advice["paste"]["yaml"]).code == 0


def test_a_checker_error_is_reported_as_such(aivsim, case):
    x, y = draw(1), draw(2)
    content = case("race", x, y, x / y, 1)
    result, advice = advise(aivsim, content)
    kind = result.case["findings"][0]["kind"]
    assert (result.code, advice["found"], advice["failure"]["kind"]) == (1, False, kind)
    assert f"has an error of its own ({kind})" in " ".join(result.stdout.split())
    assert aivsim("advise", "case.yaml", "--no-check", "--no-probe").code == 0


def test_a_crash_is_put_down_to_a_mode_only_if_one_cures_it(aivsim, case):
    x, y = np.full((1, 64), 2.0**-120), np.full((1, 64), 2.0**10)
    assert advise(aivsim, case("trap", x, y, x / y, 1))[1]["sites"] == {"ratio": KEEPING}
    result, advice = advise(aivsim, case("trap", 0 * x, y, 0 * x, 1))
    assert (result.code, advice["failure"]["kind"]) == (1, "crash")


def test_any_label_can_be_pasted(aivsim, case):
    x, y = draw(1), np.ones((1, 64))
    content = case("odd", x, y, np.sqrt(x), 0)
    _, advice = advise(aivsim, content)
    assert advice["sites"] == {'1 / "y": #': "INTRINSIC", "null": "PRECISION_0ULP_FTZ_FALSE"}
    assert yaml.safe_load(advice["paste"]["yaml"])["precision"]["sites"] == advice["sites"]
    pasted = yaml.safe_dump(content) + advice["paste"]["yaml"] + "  error_model: toward_zero\n"
    assert aivsim.run(pasted).code == 0
    configs = re.findall(r"constexpr (\w+)Config ([a-z]\w+) = ", advice["paste"]["ascend_c"])
    assert [kind for kind, _ in configs] == ["Div", "Div", "Sqrt"]
    assert len({name for _, name in configs}) == 3


def test_flipped_integers_are_counted(aivsim, root):
    quotients = [3, 5, 7, 11] * 16
    y = [2 * i + 3 for i in range(64)]
    x = [a * b - 2**-13 * (i % 2) for i, (a, b) in enumerate(zip(quotients, y, strict=True))]
    content = {
        "kernel": str(root / "st/kernels/advise/quantise.c"),
        "inputs": {"x": {"values": x}, "y": {"values": y}},
        "expect": {"q": {"values": quotients, "max_ulp": 1}},
    }
    aivsim.write("case.yaml", content)
    result = aivsim.json("advise", "case.yaml", "--no-probe", "--html", "r.html")
    for mode in result.report["advice"][0]["details"][0]["modes"]:
        run = aivsim.run(content, "--set", f"precision.div={mode['algo']}").case
        assert mode["integers"] == 64
        assert mode["flipped"] == run["outputs"]["q"]["ulp_histogram"]["1"] > 0
    default = result.report["advice"][0]["assignments"][0]["flipped"]
    assert f"flips {default} of 64 integers" in result.stdout
    assert f"{default} of 64" in (aivsim.folder / "r.html").read_text()
