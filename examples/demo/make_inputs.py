#!/usr/bin/env python3
"""Writes the demo's inputs into data/: what 32 ranks measured on 128 channels. It needs NumPy."""

from pathlib import Path

import numpy as np

RANKS = 32
CHANNELS = 128
TINY_CHANNELS = 16
EPS = 1e-5


def main() -> None:
    random = np.random.RandomState(0)
    centres = random.uniform(0.5, 2, CHANNELS) * random.choice([-1, 1], CHANNELS)
    spreads = random.uniform(0.5, 2, CHANNELS)
    counts = random.randint(50, 100, RANKS)
    batches = [random.normal(centres, spreads, (count, CHANNELS)) for count in counts]
    mean = np.stack([batch.mean(axis=0) for batch in batches])
    tiny_mean = mean.copy()
    tiny_mean[:, :TINY_CHANNELS] = random.uniform(0.8e-37, 1.2e-37, (RANKS, TINY_CHANNELS))
    tensors = {
        "mean": mean,
        "tiny_mean": tiny_mean,
        "invstd": np.stack([1 / np.sqrt(batch.var(axis=0) + EPS) for batch in batches]),
        "counts": counts,
        "running_mean": np.zeros(CHANNELS),
        "running_var": np.ones(CHANNELS),
    }
    folder = Path(__file__).resolve().parent / "data"
    folder.mkdir(exist_ok=True)
    for name, values in tensors.items():
        np.save(folder / f"{name}.npy", values.astype(np.float32))


if __name__ == "__main__":
    main()
