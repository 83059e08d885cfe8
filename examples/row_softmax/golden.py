"""RowSoftmax in NumPy. Inputs come by position, and attributes by keyword."""

import numpy as np


def softmax(x: np.ndarray, scale: float) -> np.ndarray:
    logits = scale * x.astype(np.float64)
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
