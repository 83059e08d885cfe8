"""Tests an Ascend C operator, and a bare kernel, against PyTorch. Run it with `pytest`."""

from pathlib import Path

import aivsim
import pytest
import torch

HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=["ascend950", "ascend910b"])
def softmax(request: pytest.FixtureRequest) -> aivsim.Operator:
    return aivsim.load(HERE.parent / "row_softmax", device=request.param)


@pytest.fixture(autouse=True)
def seed() -> None:
    torch.manual_seed(0)


@pytest.mark.parametrize("shape", [(1, 1), (3, 301), (4, 25, 1000)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
def test_softmax(softmax: aivsim.Operator, shape: tuple[int, ...], dtype: torch.dtype) -> None:
    x = torch.randn(shape, dtype=dtype)
    y = softmax(x, scale=0.5)
    assert y.dtype == dtype
    aivsim.assert_close(y, torch.softmax(0.5 * x.double(), -1))


def test_a_transposed_input_on_few_cores(softmax: aivsim.Operator) -> None:
    x = torch.randn(200, 33).T
    run = softmax.run(x, tiling={"cores": 3})
    assert run.tiling["cores"] == 3
    aivsim.assert_close(run.outputs["y"], torch.softmax(x, -1), standard="mix_tolerance")


def test_a_long_row_is_refused(softmax: aivsim.Operator) -> None:
    with pytest.raises(ValueError, match="not 20000"):
        softmax(torch.zeros(1, 20000))


def test_the_advice_makes_a_bare_kernel_exact() -> None:
    x, y, z = torch.randn(5000), torch.rand(5000) + 1, torch.empty(5000)
    launch = aivsim.compile(HERE / "scaled_div.asc").scaled_div[8]
    arguments = x, y, aivsim.out(z), 2.0, {"count": 5000, "tile": 256}

    advice = launch.advise(*arguments, expect={"z": 2 * x / y}, tolerance={"max_ulp": 0})
    launch(*arguments, precision=advice.precision)
    assert torch.equal(z, 2 * x / y)
