"""The 8-bit, 4-bit and complex types, in case files and tensor files and under the judge."""

import sys

import numpy as np
import pytest

FIVE = ["rint", "floor", "ceil", "round", "trunc"]
CASTS = [
    ("float32", "float8_e4m3fn", ["rint"]),
    ("float32", "float8_e5m2", ["rint"]),
    ("float32", "hifloat8", ["round", "hybrid"]),
    ("float16", "hifloat8", ["round", "hybrid"]),
    ("bfloat16", "float4_e2m1", FIVE),
    ("bfloat16", "float4_e1m2", FIVE),
    ("bfloat16", "float8_e8m0", ["none"]),
    ("float16", "int4", FIVE),
    ("complex64", "complex32", [*FIVE, "odd"]),
    ("int64", "float64", FIVE),
    ("float32", "float16", FIVE),
    ("bfloat16", "float16", FIVE),
    ("float64", "bfloat16", FIVE),
    ("int32", "uint8", ["none"]),
]


def cast(x, to, **keys):
    return {"op": "cast", "inputs": {"x": x}, "attrs": {"to": to}, **keys}


def test_casts_agree_with_the_reference(aivsim):
    cases = []
    for wide, narrow, modes in CASTS:
        span = [1, 1e18] if wide == "int64" else [1e-8, 1e6]
        x = {"shape": [3, 1402], "signed_log_uniform": span, "specials": True}
        for mode in modes:
            for saturate in (True, False):
                case = cast({**x, "dtype": wide}, narrow, name=f"{wide}_{narrow}_{mode}_{saturate}")
                case["attrs"].update(round_mode=mode, saturate=saturate)
                cases.append(case)
        if wide != "int32":
            cases.append(cast({**x, "dtype": narrow}, wide, name=f"back_{narrow}_{wide}"))
    cases = [case for case in cases if case["name"] != "back_bfloat16_float64"]
    result = aivsim.run({"cases": cases})
    assert {name: s for name, s in result.statuses.items() if s != "passed"} == {}
    assert len(result.cases) == len(cases)


def test_four_bit_files_are_packed_only_when_raw(aivsim):
    (aivsim.folder / "x.bin").write_bytes(bytes([0x21, 0xF7]))
    x = {"file": "x.bin", "shape": [4], "dtype": "float4_e2m1"}
    expect = {"y": {"values": [0.5, 1, 6, -6]}}
    assert aivsim.run(cast(x, "bfloat16", expect=expect)).code == 0

    wide = {"values": [0.5, 1, 6, -6], "dtype": "bfloat16"}
    assert aivsim.run(cast(wide, "float4_e2m1"), "--out", "o").code == 0
    (saved,) = (aivsim.folder / "o").rglob("y.npy")
    assert np.load(saved).view("u1").tolist() == [1, 2, 7, 15]
    x = {"file": str(saved), "dtype": "float4_e2m1"}
    assert aivsim.run(cast(x, "bfloat16", expect=expect)).code == 0
    assert "give the dtype" in aivsim.run(cast({"file": str(saved)}, "bfloat16")).case["message"]

    np.save(aivsim.folder / "packed.npy", np.uint8([0x21, 0xF7]))
    packed = aivsim.run(cast({"file": "packed.npy", "dtype": "float4_e2m1"}, "bfloat16"))
    assert "one to a byte" in packed.case["message"]


@pytest.mark.parametrize(
    ("x", "values"),
    [
        ({"dtype": "int4", "values": [-8, 7]}, [-8, 7]),
        ({"dtype": "int4", "constant": -3, "shape": [4]}, [-3] * 4),
        ({"dtype": "hifloat8", "bits": [0x2E, 0x88]}, [14, -1]),
    ],
)
def test_listed_values(aivsim, x, values):
    assert aivsim.run(cast(x, "float16", expect={"y": {"values": values}})).code == 0


def test_ulps_of_hifloat8_follow_its_values(aivsim):
    """15 and 16 are neighbours, though their codes are far apart."""
    case = cast({"values": [15]}, "hifloat8", expect={"y": {"values": [16]}})
    assert aivsim.run(case).code == 1
    assert aivsim.run({**case, "tolerance": {"max_ulp": 1}}).code == 0
    case["expect"] = {"y": {"values": [20]}}
    assert aivsim.run({**case, "tolerance": {"max_ulp": 1}}).code == 1


def test_both_parts_of_a_complex_number_are_judged(aivsim):
    np.save(aivsim.folder / "x.npy", np.array([1 + 2j, -3e-2j, 4], ">c8"))
    case = cast({"file": "x.npy"}, "complex32")
    assert aivsim.run({**case, "expect": {"y": {"values": ["1+2j", "-3e-2j", 4]}}}).code == 0
    wrong = aivsim.run({**case, "expect": {"y": {"values": ["1+2j", "-3e-2j", "(4+1j)"]}}})
    assert wrong.code == 1
    assert "[2, 1] is 0" in wrong.stdout
    real = aivsim.run({**case, "expect": {"y": {"values": [1, 0, 4], "dtype": "float32"}}})
    assert real.code == 1
    assert "expected float32" in real.stdout


def test_a_python_golden_gets_and_gives_complex_numbers(aivsim):
    aivsim.write("golden.py", "def same(x, **_): return x[..., 0] + 1j * x[..., 1]\n")
    x = {"dtype": "complex32", "shape": [5, 3], "uniform": [-2, 2]}
    case = cast(x, "complex64", reference={"python": "golden.py:same"})
    assert aivsim.run(case, env={"AIVSIM_PYTHON": sys.executable}).code == 0
    aivsim.write("golden.py", "def same(x, **_): return x[..., 0] - 1j * x[..., 1]\n")
    assert aivsim.run(case, env={"AIVSIM_PYTHON": sys.executable}).code == 1
