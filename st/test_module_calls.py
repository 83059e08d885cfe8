"""The Python module's operators: arrays in and out, options, advice, and wrong arguments."""

import json
import re

import aivsim
import numpy as np
import pytest
from conftest import BUILD, ROOT, Program

SOFTMAX = ROOT / "examples/row_softmax"
EXACT = {"div": "PRECISION_0ULP_FTZ_FALSE"}
ONES = np.ones(8, np.float32)
TINY = np.array([1, 2e-38], np.float32), np.array([2, 4], np.float32)


def uniform(shape, dtype=np.float32, seed=0):
    return np.random.default_rng(seed).uniform(1, 2, shape).astype(dtype)


def golden_softmax(x, scale=1.0):
    powers = np.exp(scale * x.astype(np.float64))
    return powers / powers.sum(-1, keepdims=True)


@pytest.fixture(scope="module")
def div():
    return aivsim.load("div", precision=EXACT)


@pytest.fixture(scope="module")
def softmax():
    return aivsim.load(SOFTMAX)


@pytest.fixture(scope="module")
def div_list():
    return aivsim.load(ROOT / "st/operators/div_list")


def test_a_folder_gives_the_bits_of_the_command(softmax, tmp_path):
    x = uniform((5, 301))
    np.save(tmp_path / "x.npy", x)
    case = {"kernel": str(SOFTMAX), "inputs": {"x": {"file": "x.npy"}}, "attrs": {"scale": 0.5}}
    report = Program(BUILD / "bin/aivsim", tmp_path).run(case, "--out", "out").case
    run = softmax.run(x, scale=0.5)
    assert run.outputs["y"].tobytes() == np.load(tmp_path / "out/case/y.npy").tobytes()
    assert (run.tiling, run.estimated_cycles) == (report["tiling"], report["estimated_cycles"])
    assert [site.site for site in run.sites] == [site["site"] for site in report["sites"]] != []
    np.testing.assert_allclose(softmax(x=x, scale=0.5), golden_softmax(x, 0.5), rtol=1e-5)
    assert repr(softmax) == "<aivsim.Operator RowSoftmax(x, *, scale) -> y>"


def test_a_kernel_in_c():
    x = uniform((3, 7))
    y = aivsim.load(ROOT / "examples/softmax/softmax.c")(x)
    np.testing.assert_allclose(y, golden_softmax(x), rtol=1e-5)


def test_options_hold_for_one_call(softmax):
    x = uniform((100, 8))
    assert softmax.run(x, tiling={"cores": 3}).tiling["cores"] == 3
    assert softmax.run(x, device="ascend910b").report["device"] == "ascend910b"
    usual = softmax.run(x)
    assert usual.tiling["cores"] > 3 and usual.report["device"] == "ascend950"


def test_a_calls_precision_replaces_that_of_load(div):
    assert div(*TINY)[1] == (TINY[0] / TINY[1])[1] > 0
    run = div.run(*TINY, precision={"div": "INTRINSIC"})
    assert (run.outputs["z"][1], run.sites[0].flushed_outputs) == (0, 1)


LAYOUTS = {
    "transposed": lambda x: x.T,
    "reversed": lambda x: x[::-1, ::-2],
    "broadcast": lambda x: np.broadcast_to(x[0], x.shape),
    "big_endian": lambda x: x.astype(">f4"),
    "unaligned": lambda x: np.frombuffer(b"." + x.tobytes(), x.dtype, offset=1),
    "empty": lambda x: x[:0],
    "number": lambda x: x[0, 0],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(div, layout):
    x, y = (LAYOUTS[layout](uniform((6, 10), seed=seed)) for seed in (1, 2))
    z = div(x, y)
    assert (z.shape, z.dtype) == (x.shape, (x / y).dtype) and np.array_equal(z, x / y)


@pytest.mark.parametrize("count", [(1 << 18) + 1, (1 << 22) + 12345])
def test_large_outputs_stay_their_own(div, count):
    x = uniform(count)
    kept = [div(x, np.full_like(x, 2))]
    kept[0][0] = -1
    div(x, np.full_like(x, 8))  # whose memory the next call takes
    kept.append(div(x[::-1], np.full_like(x, 4)))
    assert kept[0][0] == -1 and np.array_equal(kept[0][1:], x[1:] / 2)
    assert np.array_equal(kept[1], x[::-1] / 4)


def refuse_to_copy(*_):
    raise AssertionError("an input was copied")


@pytest.mark.parametrize("count", [1 << 18, (1 << 20) + 12345])
def test_a_shared_input_is_read_where_it_lies(div, monkeypatch, count):
    x, y = aivsim.share(uniform(count)), aivsim.share(uniform(count, seed=1))
    monkeypatch.setattr("aivsim._arrays.Tensor.store", refuse_to_copy)
    assert np.array_equal(div(x, y), x / y)
    x[-1] = 7
    assert np.array_equal(div(x[None], y[None]), x[None] / y)
    assert (div(x, x) == 1).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_can_be_shared_and_taken_from_a_shared_array(div, layout):
    x = uniform((1000, 600))
    part, shared = LAYOUTS[layout](x), aivsim.share(LAYOUTS[layout](x))
    assert np.array_equal(shared, part) and not np.shares_memory(shared, x)
    for given in (shared, LAYOUTS[layout](aivsim.share(x))):
        assert np.array_equal(div(given, np.full(part.shape, 2, np.float32)), part / 2)


def test_float16(softmax):
    x = uniform((3, 33), np.float16)
    y = softmax(x)
    assert y.dtype == np.float16
    aivsim.assert_close(y, golden_softmax(x), max_ulp=1)


def test_ml_dtypes():
    div = aivsim.load("div")
    bfloat16 = pytest.importorskip("ml_dtypes").bfloat16
    x = uniform((4, 33), bfloat16).T
    z = div(x, np.full_like(x, 2))
    assert z.dtype == bfloat16 and np.array_equal(z, x / bfloat16(2))


def test_torch_gives_torch():
    div = aivsim.load("div")
    torch = pytest.importorskip("torch")
    for dtype in (torch.float32, torch.float16, torch.bfloat16):
        x = torch.from_numpy(uniform((4, 33))).to(dtype).requires_grad_().T
        z = div(x, torch.full_like(x, 2))
        assert z.dtype == dtype and torch.equal(z, x / 2)
        shared = aivsim.share(x.repeat(100, 200))
        assert torch.equal(div(shared, torch.full_like(shared, 2)), x.repeat(100, 200) / 2)
    with pytest.raises(ValueError, match=r"^y is on the device meta"):
        div(x, x.to("meta"))


def test_lists_and_each_kind_of_attribute(div_list):
    xs = [np.array([2, 4, 6], np.float32), np.array([[8], [10]], np.float32)]
    attrs = {"big": 2**63 - 1, "flag": np.True_, "sizes": np.arange(4), "rows": [[1], (2, 5)]}
    run = div_list.run(xs, scale=np.float32(0.5), **attrs)
    assert [y.tolist() for y in run.outputs["ys"]] == [[1, 2, 3], [[4], [5]]]
    assert all(value in run.tiling.values() for value in (2**63 - 1, 3, 5))


def test_text_stays_text(div_list):
    for text in ('"}, {\n', "null", "算子 😀", "\x7f\x85\u2028"):
        assert div_list([ONES], fault=text)[0].tolist() == ONES.tolist()


def test_several_outputs_and_an_updated_input():
    op = aivsim.load(ROOT / "st/operators/keep_masked", device="ascend910b")
    x, total = np.array([2**62 + 1, 5, -7, 9]), np.array([10])
    mask = np.array([True, False, True, True])
    outputs = {"y": x, "dropped": {"shape": [4], "dtype": np.bool_}}
    y, new_total, dropped = op(x, mask, np.array([2]), total, staged=False, outputs=outputs)
    assert (y.tolist(), dropped.tolist()) == ([2**62 + 1, -7], [False, True, False, True])
    assert (total[0], new_total[0]) == (10, 10 + y.sum())


def test_advice_can_be_passed_on():
    op = aivsim.load("div")
    advice = aivsim.advise(op.case(ONES, ONES), op.case(*TINY, tolerance={"max_ulp": 1}))
    assert list(advice.sites.values()) == ["PRECISION_1ULP_FTZ_FALSE"]
    assert "PRECISION_1ULP_FTZ_FALSE" in str(advice) and op(*TINY)[1] == 0
    assert op(*TINY, precision=advice.precision)[1] > 0
    wrong = op.advise(ONES, ONES, expect=2 * ONES, probe=False)
    assert not wrong.found
    with pytest.raises(ValueError, match="there is no advice"):
        op(ONES, ONES, precision=wrong.precision)


WRONG_CALLS = [
    (TypeError, "x", ([1.0], ONES), {}),
    (TypeError, "y", (ONES,), {}),
    (TypeError, "x", (ONES, ONES), {"x": ONES}),
    (TypeError, "y", (ONES, np.array(["a"])), {}),
    (TypeError, "y", (ONES, np.ma.array(ONES)), {}),
    (TypeError, "x, y", (ONES, ONES, ONES), {}),
    (TypeError, "precison.*precision", (ONES, ONES), {"precison": EXACT}),
    (TypeError, "check", (ONES, ONES), {"check": "no"}),
    (TypeError, "tiling", (ONES, ONES), {"tiling": {"cores": object()}}),
    (ValueError, "y", (ONES, ONES[:3]), {}),
    (ValueError, "y", (ONES, ONES.astype(np.float16)), {}),
    (ValueError, "x", (ONES.astype(np.float64),) * 2, {}),
    (ValueError, "x", (np.ones((1,) * 20, np.float32), ONES), {}),
    (ValueError, "precision.*FAST", (ONES, ONES), {"precision": {"div": "FAST"}}),
    (ValueError, "precision", (ONES, ONES), {"precision": "a\0b"}),
    (ValueError, "precision", (ONES, ONES), {"precision": "\udc80"}),
    (ValueError, "device", (ONES, ONES), {"device": "ascend1"}),
    (ValueError, "tiling", (ONES, ONES), {"tiling": {"cores": -1}}),
    (ValueError, "timeout", (ONES, ONES), {"timeout": -1}),
    (ValueError, "threads", (ONES, ONES), {"threads": 0}),
    (ValueError, "outputs", (ONES, ONES), {"outputs": {"w": ONES}}),
    (ValueError, "formats", (ONES, ONES), {"formats": {"w": "NCHW"}}),
]


@pytest.mark.parametrize("kind, name, args, keywords", WRONG_CALLS)
def test_a_wrong_argument_is_named(div, kind, name, args, keywords):
    with pytest.raises(kind, match=rf"\b{name}\b") as caught:
        div(*args, **keywords)
    assert "<call>" not in str(caught.value)


def test_share_names_a_wrong_argument():
    with pytest.raises(TypeError, match=r"^array must be a NumPy array"):
        aivsim.share([1.0])


def test_a_folders_wrong_arguments(softmax, div_list):
    with pytest.raises(TypeError, match=r"\bx\b.*int32"):
        softmax(ONES.astype(np.int32))
    for kind, wrong in [(TypeError, "0.5"), (TypeError, 1j), (ValueError, [1, 2])]:
        with pytest.raises(kind, match=r"\bscale\b"):
            softmax(ONES, scale=wrong)
    with pytest.raises(ValueError, match="elements, not 20000"):
        softmax(np.zeros((1, 20000), np.float32))
    with pytest.raises(TypeError, match=r"^xs must be a list"):
        div_list(ONES)


@pytest.mark.parametrize(
    "kind, pattern, kernel, keywords",
    [
        (ValueError, "kernel.*dvi.*div", "dvi", {}),
        (ValueError, "kernel.*no file", "no/such", {}),
        (TypeError, "kernel", 3, {}),
        (ValueError, "device", "div", {"device": "ascend1"}),
        (ValueError, "defines", "div", {"defines": {"A": 1}}),
        (TypeError, "devise.*device", "div", {"devise": "ascend950"}),
        (ValueError, 'device="ascend910b"', ROOT / "st/operators/keep_masked", {}),
        (ValueError, "aivsim.compile", ROOT / "st/python/kernels.asc", {}),
    ],
)
def test_a_wrong_load(kind, pattern, kernel, keywords):
    with pytest.raises(kind, match=pattern):
        aivsim.load(kernel, **keywords)


def test_a_source_that_does_not_compile(tmp_path):
    (tmp_path / "broken.c").write_text("\nnot C\n")
    with pytest.raises(aivsim.BuildError, match=r"broken\.c:2"):
        aivsim.load(tmp_path / "broken.c")


def steps_off(steps):
    return (ONES.view(np.int32) + np.array(steps, np.int32)).view(np.float32)


@pytest.mark.parametrize(
    "passing, failing",
    [
        ({"max_ulp": 2}, {"max_ulp": 1}),
        ({"max_ulp": 2, "inexact_share": 0.25}, {"max_ulp": 2, "inexact_share": 0.2}),
        ({"rtol": 3e-7}, {"rtol": 2e-7}),
        ({"atol": 3e-7}, {"atol": 2e-7}),
        ({"standard": "mix_tolerance"}, {"standard": "binary_equal"}),
        ({"standard": "stat_rel_err"}, {"standard": "close", "rtol": 1e-7, "atol": 0, "share": 0}),
    ],
)
def test_assert_close_has_each_rule(passing, failing):
    actual = steps_off([0, 0, 0, 2, 0, 1, 0, 0])
    aivsim.assert_close(actual, ONES, **passing)
    with pytest.raises(AssertionError, match=r"\[3\]"):
        aivsim.assert_close(actual, ONES, **failing)


def test_assert_close_by_default_sees_a_flushed_value_and_a_nan():
    exact = TINY[0].astype(np.float64) / TINY[1]
    aivsim.assert_close(exact.astype(np.float32), exact)
    for wrong in ([0.5, 0], [np.nan, exact[1]], [0.501, exact[1]]):
        with pytest.raises(AssertionError):
            aivsim.assert_close(np.array(wrong, np.float32), exact)


def test_assert_close_compares_shapes_and_large_integers():
    with pytest.raises(AssertionError, match=re.escape("(8,), but expected has (1, 8)")):
        aivsim.assert_close(ONES, ONES[None])
    with pytest.raises(AssertionError):
        aivsim.assert_close(np.array([2**62]), np.array([2**62 + 1]))


def test_assert_close_against_a_competitor():
    exact = uniform(4096, np.float64)
    rounded = exact.astype(np.float32)
    aivsim.assert_close(rounded, exact, competitor=rounded)
    with pytest.raises(AssertionError):
        aivsim.assert_close(rounded * np.float32(1.01), exact, competitor=rounded, level=2)


@pytest.mark.parametrize(
    "keywords",
    [{"max_ulp": -1}, {"rtol": "tight"}, {"standard": "strict"}, {"level": 1}, {"share": 0.5}],
    ids=json.dumps,
)
def test_assert_close_names_a_wrong_keyword(keywords):
    with pytest.raises(ValueError, match=next(iter(keywords))):
        aivsim.assert_close(ONES, ONES, **keywords)


def test_each_public_name_is_documented():
    page = (ROOT / "docs/python.md").read_text()
    for name in aivsim.__all__:
        assert getattr(aivsim, name).__doc__ and re.search(rf"`(aivsim\.)?{name}\b", page), name
