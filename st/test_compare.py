"""aivsim compare: verdicts on two tensor files."""

import json

import numpy as np
import pytest

GOLDEN = np.random.default_rng(0).uniform(1, 2, (4, 250))
ROUNDED = GOLDEN.astype(np.float32)


def stepped(steps):
    return (ROUNDED.view(np.int32) + np.int32(steps)).view(np.float32)


@pytest.fixture
def save(aivsim):
    def write(**tensors):
        for name, values in tensors.items():
            np.save(aivsim.folder / f"{name}.npy", values)

    write(actual=ROUNDED, golden=GOLDEN)
    return write


def verdicts(result):
    return {
        item["standard"] + str(item.get("level", "")): item["passed"]
        for item in result.report["standards"]
    }


def test_histogram_and_worst_elements(aivsim, save):
    steps = np.zeros(GOLDEN.shape, np.int32)
    steps[0, :7], steps[2, 5], steps[3, 9] = 1, -4, 300
    save(actual=stepped(steps))
    result = aivsim.json("compare", "actual.npy", "golden.npy")
    output = result.report["output"]
    assert (result.code, output["rule"], output["max_ulp"]) == (0, "mix_tolerance", 300)
    assert output["ulp_histogram"] == {"0": 991, "1": 7, "3-4": 1, "257-4096": 1}
    assert [item["position"] for item in output["worst"]] == [[3, 9], [2, 5], [0, 0], [0, 1]]
    assert output["worst"][0]["expected"] == GOLDEN[3, 9]
    assert "[2, 5] is" in result.stdout and result.stdout.endswith("PASS  mix_tolerance\n")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("", 0),
        ("--standard mix_tolerance --rtol 1e-5", 1),
        ("--standard stat_rel_err", 1),
        ("--standard CLOSE", 1),
        ("--standard close --rtol 1e-3", 0),
        ("--max-ulp 1999", 1),
        ("--max-ulp 2000", 0),
        ("--rtol 2e-4", 1),
        ("--rtol 3e-4", 0),
        ("--atol 3e-4", 0),
    ],
)
def test_the_chosen_rule_sets_the_exit_status(aivsim, save, options, code):
    save(actual=stepped(2000))  # 2.4e-4 too large
    result = aivsim.json("compare", "actual.npy", "golden.npy", *options.split())
    assert (result.code, result.report["passed"]) == (code, code == 0)
    assert verdicts(result) == {"mix_tolerance": True, "stat_rel_err": False, "close": False}


def test_cross_check_at_each_level(aivsim, save):
    save(actual=stepped(1800), rival=stepped(1000))
    command = ("compare", "actual.npy", "golden.npy", "--competitor", "rival.npy")
    result = aivsim.json(*command)
    assert [verdicts(result)[f"cross_check{level}"] for level in range(3)] == [True, False, False]
    assert result.code == 1 and "FAIL  cross_check L1: MERE is 1.8 times" in result.stdout
    assert aivsim(*command, "--level", 0).code == 0
    assert aivsim(*command, "--max-ulp", 1800).code == 0


@pytest.mark.parametrize(
    ("words", "shape"),
    [
        ("actual.bin golden.npy --dtype fp32", [4, 250]),
        ("actual.npy golden.bin --dtype float64", [4, 250]),
        ("actual.bin golden.bin --dtype float32 --expected-dtype float64", [1000]),
        ("actual.bin golden.bin --dtype float32 --expected-dtype float64 --shape 8,125", [8, 125]),
        ("actual.bin actual.bin --dtype float32 --shape (2,500,)", [2, 500]),
        ("actual.bin actual.bin --dtype float32 --shape 10x100", [10, 100]),
    ],
)
def test_raw_files(aivsim, save, words, shape):
    ROUNDED.tofile(aivsim.folder / "actual.bin")
    GOLDEN.tofile(aivsim.folder / "golden.bin")
    result = aivsim.json("compare", *words.split(), "--max-ulp", 0)
    output = result.report["output"]
    assert (result.code, output["shape"], output["dtype"]) == (0, shape, "float32")
    assert output["expected_dtype"] == ("float64" if "golden" in words else "float32")


def test_bfloat16_saved_as_bits(aivsim, save):
    save(actual=(ROUNDED.view(np.uint32) >> 16).astype(np.uint16))
    output = aivsim.json("compare", "actual.npy", "golden.npy", "--dtype", "bf16").report["output"]
    assert (output["dtype"], output["max_ulp"]) == ("bfloat16", 1)


def test_integers_must_be_equal(aivsim, save):
    save(
        actual=np.arange(10**6, 10**6 + 200),
        golden=np.arange(10**6, 10**6 + 200) + (np.arange(200) == 7),
    )
    result = aivsim.json("compare", "actual.npy", "golden.npy")
    assert result.code == 1 and not any(verdicts(result).values())
    assert "operator" not in result.stdout


@pytest.mark.parametrize(
    ("actual", "golden", "warning"),
    [
        ([1, 0, 0], [1, 1e-39, 1e-50], "1 of 3 elements are zero"),
        ([np.nan], [np.nan], "every expected value is NaN"),
        ([], [], "empty"),
    ],
)
def test_a_weak_pass_is_warned_of(aivsim, save, actual, golden, warning):
    save(actual=np.float32(actual), golden=np.float64(golden))
    result = aivsim.json("compare", "actual.npy", "golden.npy")
    assert result.code == 0 and warning in result.report["warnings"][0] and warning in result.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("actual.npy turned.npy", "turned.npy: its shape is [250, 4], but that of actual.npy is"),
        ("actual.npy golden.npy --competitor row.npy", "row.npy: its shape is [250]"),
        ("actual.npy golden.npy --shape 1000", "not the [1000] that was given"),
        ("actual.npy golden.npy --shape 4,-250", "--shape: each size"),
        ("actual.npy missing.npy", "missing.npy: "),
        ("actual.npy short.bin", "short.bin: a raw file has no header; give its type with --dtype"),
        ("actual.npy short.bin --dtype float32", "short.bin: the size is wrong: 6 bytes"),
        ("short.bin short.bin --dtype float32", "short.bin: the size is wrong: 6 bytes"),
        ("actual.npy short.bin --dtype flaot32", "did you mean 'float32'"),
        ("actual.npy", "needs EXPECTED, or --div"),
        ("actual.npy golden.npy --standard clos", "did you mean 'close'"),
        ("actual.npy golden.npy --standard cross_check", "--competitor"),
        ("actual.npy golden.npy --max-ulp 1 --rtol 1", "give one rule"),
        ("actual.npy golden.npy --standard stat_rel_err --atol 1", "take no --rtol"),
        ("actual.npy golden.npy --rtol nan", "--rtol must be"),
        ("actual.npy golden.npy --level 2", "--level needs cross_check"),
        ("actual.npy golden.npy --device ascend950", "--device needs --div"),
        ("actual.npy golden.npy --json golden.npy", "would overwrite"),
        ("--json row.npy actual.npy golden.npy", "would overwrite"),
        ("actual.npy golden.npy --json nowhere/report.json", "nowhere/report.json: "),
        ("actual.npy --div actual.npy", "--div needs X Y"),
        ("actual.npy --div actual.npy row.npy", "broadcast it first"),
        ("actual.npy --div actual.npy golden.npy", "golden.npy: it holds float64"),
        ("golden.npy --div golden.npy golden.npy", "only for float32 and float16"),
        ("empty.npy --div empty.npy empty.npy", "no quotients"),
        ("actual.npy --div actual.npy actual.npy --max-ulp 0", "needs EXPECTED"),
        ("actual.npy --div actual.npy actual.npy --device ascend95", "did you mean 'ascend950'"),
    ],
)
def test_refusals(aivsim, save, words, message):
    save(turned=GOLDEN.T, row=ROUNDED[0], empty=ROUNDED[:0])
    aivsim.write("short.bin", "123456")
    before = {path: path.read_bytes() for path in aivsim.folder.iterdir()}
    result = aivsim("compare", *words.split())
    assert result.code == 2 and message in result.stderr
    assert {path: path.read_bytes() for path in aivsim.folder.iterdir()} == before


def test_json_on_standard_output_and_names_that_stay_text(aivsim, save):
    name = 'a"\x1b[31m\nb'
    save(**{name: ROUNDED})
    result = aivsim("compare", f"{name}.npy", "golden.npy", "--json", "-")
    assert json.loads(result.stdout)["actual"] == f"{name}.npy"
    assert result.stderr.startswith('a"\\x1b[31m\\x0ab.npy: float32 [4, 250]')
