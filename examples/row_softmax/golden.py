"""RowSoftmax in NumPy. aivsim adds two arguments: the folder of inputs, and that for outputs."""

import json
import sys
from pathlib import Path

import numpy as np

inputs, outputs = map(Path, sys.argv[1:])
scale = json.loads((inputs / "attrs.json").read_text())["scale"]
logits = scale * np.load(inputs / "x.npy").astype(np.float64)
powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
np.save(outputs / "y.npy", powers / powers.sum(axis=-1, keepdims=True))
