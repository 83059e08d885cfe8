"""What the benchmark's Ascend C operators compute."""

from typing import Any

import numpy as np


def softmax(x: Any) -> Any:
    powers = np.exp(x.astype(np.float64) - x.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def rms_norm(x: Any, gamma: Any) -> Any:
    wide = x.astype(np.float64)
    return wide / np.sqrt((wide * wide).mean(axis=1, keepdims=True) + 1e-6) * gamma


def gather(x: Any, index: Any) -> Any:
    return np.take_along_axis(x, index, axis=1)
