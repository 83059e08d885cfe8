"""Softmax in NumPy. aivsim adds two arguments: the folder of inputs, and the folder for outputs."""

import sys
from pathlib import Path

import numpy as np

inputs, outputs = Path(sys.argv[1]), Path(sys.argv[2])
x = np.load(inputs / "x.npy").astype(np.float64)
powers = np.exp(x - x.max(axis=-1, keepdims=True))
np.save(outputs / "y.npy", powers / powers.sum(axis=-1, keepdims=True))
