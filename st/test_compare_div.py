"""aivsim compare --div: from a dump of quotients back to the divider that made it."""

from fractions import Fraction

import numpy as np
import pytest
import yaml

COUNT = 9001
STEP = 2.0**-24


def ordinary(count=COUNT):
    return np.random.default_rng(1).uniform(1, 100, (2, count)).astype(np.float32)


def any_bits(dtype=np.float32):
    """Subnormals and NaNs are among them."""
    data = np.random.default_rng(2).bytes(2 * COUNT * np.dtype(dtype).itemsize)
    return np.frombuffer(data, dtype).reshape(2, COUNT)


def save(aivsim, x, y, **more):
    for name, values in {"x": x, "y": y, **more}.items():
        np.save(aivsim.folder / f"{name}.npy", values)


def simulate(aivsim, name, settings):
    inputs = {"x": {"file": "x.npy"}, "y": {"file": "y.npy"}}
    case = {"name": name, "op": "div", "inputs": inputs, "verify": False, **settings}
    result = aivsim.run(case, "--out", "out")
    assert result.code == 0, result.stdout
    return aivsim.folder / "out" / name / "z.npy"


def fit(aivsim, dump, *options):
    result = aivsim.json("compare", dump, "--div", "x.npy", "y.npy", *options)
    div = result.report["div"]
    assert result.code == (0 if div["explained"] else 1)
    return div, div["candidates"][0], result.stdout


def pasted_run(aivsim, text):
    """Runs the lines just as the terminal shows them."""
    profile, case = text.split("save as my_chip.yaml\n")[1].split("and add to your cases\n")
    aivsim.write("my_chip.yaml", profile)
    return simulate(aivsim, "again", yaml.safe_load(case.split("\n\n")[0]))


@pytest.mark.parametrize(
    ("dtype", "device", "algo", "threshold", "subnormals"),
    [
        (np.float32, "ascend950", "INTRINSIC", None, "flushed"),
        (np.float32, "ascend950", "PRECISION_1ULP_FTZ_TRUE", None, "flushed"),
        (np.float32, "ascend950", "PRECISION_1ULP_FTZ_FALSE", None, "kept"),
        (np.float32, "ascend950", "DIFF_COMPENSATION", None, "flushed"),
        (np.float32, "ascend950", "PRECISION_0ULP_FTZ_TRUE", None, "flushed"),
        (np.float32, "ascend950", "PRECISION_0ULP_FTZ_FALSE", None, "kept"),
        (np.float32, "ascend910b", "INTRINSIC", None, "kept"),
        (np.float32, "ascend950", "INTRINSIC", 0.7123, "flushed"),
        (np.float32, "ascend950", "PRECISION_1ULP_FTZ_FALSE", 0.51, "kept"),
        (np.float32, "ascend910b", "INTRINSIC", 1, "kept"),
        (np.float16, "ascend950", "INTRINSIC", None, "flushed"),
        (np.float16, "ascend950", "PRECISION_1ULP_FTZ_FALSE", None, "kept"),
        (np.float16, "ascend910b", "INTRINSIC", None, "kept"),
    ],
)
def test_a_dump_is_recognised_and_reproduced(aivsim, dtype, device, algo, threshold, subnormals):
    save(aivsim, *any_bits(dtype))
    aivsim.write(
        "chip.yaml", {"base": device} | ({"div_threshold": threshold} if threshold else {})
    )
    dump = simulate(aivsim, "dump", {"device": "chip.yaml", "precision": {"div": algo}})
    div, best, text = fit(aivsim, dump)
    assert div["explained"] and best["differing"] == 0 and div["examples"] == []
    assert best["device"] == device and algo in [best["algo"], *best["same_as"]]
    assert (div["subnormals"], div["notes"]) == (subnormals, [])
    assert ("threshold" in best) == (dtype == np.float32 and "0ULP" not in best["algo"])
    if "threshold" in best:
        found = best["threshold"]
        assert found["least"] <= (threshold or found["built_in"]) <= found["greatest"]
        assert found["greatest"] - found["least"] < 0.002
        assert (found["value"] == found["built_in"]) == (threshold is None)
    assert pasted_run(aivsim, text).read_bytes() == dump.read_bytes()


def test_the_range_ends_exactly_where_the_quotients_change(aivsim):
    save(aivsim, *ordinary())

    def run_at(threshold):
        aivsim.write("chip.yaml", f"{{base: ascend950, div_threshold: {threshold!r}}}")
        return simulate(aivsim, "at", {"device": "chip.yaml"})

    dump = run_at(0.8).read_bytes()
    found = fit(aivsim, "out/at/z.npy")[1]["threshold"]
    least, greatest = found["least"], found["greatest"]
    same = [
        run_at(t).read_bytes() == dump for t in (least - STEP, least, greatest, greatest + STEP)
    ]
    assert same == [False, True, True, False] and found["value"] == 0.8


def split(x, y):
    """The quotient rounded down, and the fraction of an ULP that this drops."""
    exact = Fraction(float(x)) / Fraction(float(y))
    below = x / y if Fraction(float(x / y)) <= exact else np.nextafter(x / y, np.float32(0))
    return below, (exact - Fraction(float(below))) / Fraction(float(np.spacing(below)))


def test_a_noisy_divider_gets_the_threshold_that_a_full_search_finds(aivsim):
    x, y = ordinary(600)
    below, fractions = zip(*map(split, x, y), strict=True)
    fraction = np.array(fractions, np.float64)
    up = fraction >= np.random.default_rng(3).uniform(0.45, 0.9, x.size)
    save(aivsim, x, y, z=(np.array(below).view(np.int32) + up).view(np.float32))
    least = min(np.sum((fraction >= t) != up) for t in [*fraction[fraction >= 0.5], 0.5, 1])
    div, best, text = fit(aivsim, "z.npy")
    assert 0 < best["differing"] == least < best["threshold"]["built_in_differing"]
    assert np.sum(np.load(pasted_run(aivsim, text)) != np.load(aivsim.folder / "z.npy")) == least
    assert div["against_ieee"] == {
        "equal": np.sum(up == (fraction > 0.5)),
        "toward_zero": np.sum(~up & (fraction > 0.5)),
        "away_from_zero": np.sum(up & (fraction < 0.5)),
        "other": 0,
    }


def test_multiplying_by_the_reciprocal_is_not_explained(aivsim):
    x, y = ordinary()
    z = x * (np.float32(1) / y)
    z[5000] = 0
    save(aivsim, x, y, z=z)
    div, best, text = fit(aivsim, "z.npy")
    assert not div["explained"] and best["differing"] > COUNT / 5 and "not explained" in text
    assert len(div["examples"]) == 4 and div["examples"][0]["index"] == 5000
    for item in div["examples"]:
        i = item["index"]
        assert (item["x"], item["y"], item["value"]) == (x[i], y[i], z[i])
        assert item["bits"] != item["expected_bits"] and item["x_bits"] in text


@pytest.mark.parametrize("device", ["ascend950", "ascend910b"])
def test_ordinary_operands_cannot_show_flushing(aivsim, device):
    save(aivsim, *ordinary())
    div, best, text = fit(aivsim, simulate(aivsim, "dump", {"device": device}))
    assert (best["device"], best["algo"], div["subnormals"]) == (device, "INTRINSIC", "unknown")
    assert len(div["notes"]) == 1 and "cannot tell flushing from keeping" in text


def test_exact_quotients_cannot_show_anything(aivsim):
    save(aivsim, np.float32([6, 1]), np.float32([3, 4]), z=np.float32([2, 0.25]))
    div, best, _ = fit(aivsim, "z.npy")
    assert (best["threshold"]["least"], best["threshold"]["greatest"]) == (0.5, 1)
    assert len(div["notes"]) == 3
    div, _, _ = fit(aivsim, "z.npy", "--device", "ascend910b")
    assert [item["device"] for item in div["candidates"]] == ["ascend910b"]


def test_with_expected_both_must_pass(aivsim):
    x, y = ordinary()
    save(aivsim, x, y, golden=x / y)
    command = ("compare", simulate(aivsim, "dump", {}), "golden.npy", "--div", "x.npy")
    assert aivsim(*command, "y.npy", "--max-ulp", 1).code == 0
    assert aivsim(*command, "y.npy", "--max-ulp", 0).code == 1
    assert aivsim(*command, "x.npy", "--max-ulp", 1).code == 1


def test_the_bits_of_nans_do_not_hide_a_wrong_number(aivsim):
    x, y = any_bits()
    with np.errstate(all="ignore"):
        quotients = x / y
    quotients.view(np.uint32)[np.isnan(quotients)] = 0x7FC12345
    save(aivsim, x, y, z=quotients)
    div, _, text = fit(aivsim, "z.npy")
    assert not div["explained"] and "only the bits of NaNs" in text

    last = np.flatnonzero(np.isfinite(quotients) & (abs(quotients) > 1))[-1]
    quotients.view(np.uint32)[last] += 2
    save(aivsim, x, y, z=quotients)
    div, _, text = fit(aivsim, "z.npy")
    assert div["examples"][0]["index"] == last and "only the bits of NaNs" not in text
