"""Tensor files as they really come, held against NumPy."""

import io

import numpy as np
import pytest

VALUES = (np.arange(24).reshape(2, 3, 4) - 7.0) / 4
BFLOAT16_BITS = (VALUES.astype("<f4").view("<u4") >> 16).astype("<u2")


def npy(array, version=(1, 0)):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version=version)
    return stream.getvalue()


def as_float32(aivsim, content, file="x.npy", **keys):
    """Runs a case whose output is the file's values."""
    (aivsim.folder / file).write_bytes(content)
    x = {"file": file, **keys}
    return aivsim.run({"op": "cast", "attrs": {"to": "float32"}, "inputs": {"x": x}}, "--out", "o")


HALF = VALUES.astype("<f2")
READABLE = {
    "version_1": (npy(HALF), {}),
    "version_2": (npy(HALF, (2, 0)), {}),
    "version_3": (npy(HALF, (3, 0)), {}),
    "python_2": (npy(HALF).replace(b"(2, 3, 4)", b"(2L,3L,4)"), {}),
    "big_endian": (npy(VALUES.astype(">f2")), {}),
    "fortran": (npy(np.asfortranarray(VALUES.astype(">f8"))), {"dtype": "float16"}),
    "void": (npy(BFLOAT16_BITS.view("V2")), {}),
    "ml_dtypes": (npy(BFLOAT16_BITS.view("V2")).replace(b"|V2", b"<V2"), {}),
    "uint16_view": (npy(BFLOAT16_BITS), {"dtype": "bf16"}),
    "int16_view": (npy(BFLOAT16_BITS.view("<i2").astype(">i2")), {"dtype": "bfloat16"}),
    "raw": (HALF.tobytes(), {"file": "数据.bin", "shape": [2, 3, 4], "dtype": "half"}),
    "npy_named_bin": (npy(HALF), {"file": "x.bin"}),
}


@pytest.mark.parametrize("form", READABLE)
def test_every_form_gives_the_same_values(aivsim, form):
    content, keys = READABLE[form]
    result = as_float32(aivsim, content, **keys)
    assert result.code == 0, result.stdout
    np.testing.assert_array_equal(np.load(aivsim.folder / "o/case/y.npy"), VALUES)


@pytest.mark.parametrize("shape", [(), (1,), (0, 3)])
def test_small_shapes_come_back_as_numpy_writes_them(aivsim, shape):
    assert as_float32(aivsim, npy(np.full(shape, 1.5, "<f2"))).code == 0
    written = np.load(aivsim.folder / "o/case/y.npy")
    assert (written.shape, written.dtype) == (shape, np.float32)
    assert (written == 1.5).all()


@pytest.mark.parametrize(
    ("content", "keys", "message"),
    [
        (npy(HALF)[:-1], {}, "47 bytes of data, but float16 of shape [2, 3, 4] takes 48"),
        (npy(HALF)[:20], {}, "ends inside its header"),
        (npy(HALF) * 2, {}, "one array to a file"),
        (npy(HALF), {"shape": [24]}, "its shape is [2, 3, 4], not the [24]"),
        (npy(VALUES), {"dtype": "int32"}, "is -1.75, which is no int32 value"),
        (npy(BFLOAT16_BITS), {"dtype": "float16"}, "float16 values or their bits"),
        (npy(VALUES.astype("c16")), {}, "'<c16' is not supported"),
        (npy(np.zeros((1,) * 9, "f2")), {}, "limit of 8 axes"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff", {}, "passes the limit of 65535"),
        (b"\x93NUMPY\x04\x00\x00\x00", {}, "version 4"),
        (b"version https://git-lfs.github.com/spec/v1", {}, "git lfs pull"),
        (b"PK\x03\x04", {}, "zip archive"),
        (HALF.tobytes(), {"file": "x.bin"}, "needs shape and dtype"),
        (HALF.tobytes(), {"file": "x.bin", "shape": [25], "dtype": "half"}, "48 bytes of data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(aivsim, content, keys, message):
    result = as_float32(aivsim, content, **keys)
    assert result.code == 2
    assert message in result.case["message"]


def test_a_float64_input_needs_a_dtype(aivsim):
    np.save(aivsim.folder / "x.npy", VALUES)
    result = aivsim.run({"op": "sqrt", "inputs": {"x": {"file": "x.npy"}}})
    assert result.code == 2
    assert "add `dtype: float32`" in result.case["message"]


def test_a_float64_golden_is_not_rounded_unless_the_case_says_so(aivsim):
    np.save(aivsim.folder / "y.npy", np.array([2 + 1e-9]))
    case = "op: sqrt\ninputs: {x: {values: [4]}}\nexpect: {y: {file: y.npy, atol: 1e-10}}"
    assert aivsim.run(case).code == 1
    assert aivsim.run(case, "--set", "expect.y.dtype=float32").code == 0


def test_a_raw_golden_takes_the_outputs_shape_and_dtype(aivsim):
    np.array([2, 3], "<f4").tofile(aivsim.folder / "y.bin")
    case = "op: sqrt\ninputs: {x: {values: [[4], [9]]}}\nexpect: {y: {file: y.bin, max_ulp: 0}}"
    assert aivsim.run(case).code == 0


@pytest.mark.parametrize(
    ("dtype", "order", "kib"), [("f4", "C", 8), ("f4", "F", 12), ("f8", "C", 16), ("f8", "F", 20)]
)
def test_the_memory_limit_counts_the_copy_that_converts_a_file(aivsim, dtype, order, kib):
    np.save(aivsim.folder / "x.npy", np.ones((32, 32), dtype, order))
    case = {"op": "sqrt", "inputs": {"x": {"file": "x.npy", "dtype": "float32"}}}
    assert aivsim.run(case, "--max-memory", f"{kib}K").code == 0
    assert f"needs {kib} KiB" in aivsim.run(case, "--max-memory", f"{kib - 1}K").stderr
