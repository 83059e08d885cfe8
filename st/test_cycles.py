"""The cycle estimate. It is arithmetic on the profile's constants, so none of this is timed."""

import json
import subprocess

import pytest
from conftest import BUILD

DIV = {name: {"shape": [1 << 18], "uniform": [1, 2]} for name in "xy"}


@pytest.fixture(scope="module")
def published_rows():
    text = subprocess.check_output([BUILD / "bench/timings", "1", "2", "3", "4"])
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("chip", ["ascend910b", "ascend950"])
def test_the_first_four_published_rows_come_out_in_order(published_rows, chip):
    first, second, third, fourth = (row for row in published_rows if row["chip"] == chip)
    assert first["estimate"] > second["estimate"] > third["estimate"] > fourth["estimate"]
    assert first["estimate"] == pytest.approx(first["published"], rel=0.05)


def cycles(aivsim, *options, **keys):
    return aivsim.run({"op": "div", "inputs": DIV, **keys}, *options).case["estimated_cycles"]


def test_dearer_modes_cost_more(aivsim):
    modes = [
        "INTRINSIC",
        "PRECISION_0ULP_FTZ_TRUE",
        "PRECISION_1ULP_FTZ_FALSE",
        "PRECISION_0ULP_FTZ_FALSE",
    ]
    costs = [cycles(aivsim, precision={"div": mode}) for mode in modes]
    assert costs == sorted(set(costs))
    assert cycles(aivsim, precision={"ftz": False}) == costs[2]


def test_the_estimate_depends_on_neither_the_checker_nor_the_threads(aivsim):
    assert cycles(aivsim, "--threads", 1) == cycles(aivsim, "--threads", 5, "--no-check")


def test_the_constants_come_from_the_profile(aivsim):
    aivsim.write("slow.yaml", {"base": "ascend950", "timing": {"gm_bytes_per_cycle": 10}})
    assert cycles(aivsim, device="slow.yaml") >= 3 * 4 * (1 << 18) / 10 > cycles(aivsim)
