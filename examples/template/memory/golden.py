"""The expected outputs. aivsim adds two arguments: the folder of inputs, and that for outputs."""

import sys
from pathlib import Path

import numpy as np

inputs, outputs = Path(sys.argv[1]), Path(sys.argv[2])
x = np.load(inputs / "x.npy").astype(np.float64)
y = np.load(inputs / "y.npy").astype(np.float64)
np.save(outputs / "z.npy", x / y)
